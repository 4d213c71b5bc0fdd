/* Settles the land's extent, and runs the steps that make it. */
#include "land/stages.h"

/* Coordinates are int32 millimetres. */
#define MOST_REACH_M 2e6f
/* Around a city of set size, there is land at least this far. */
#define COUNTRY_M 4000.0
/* Relief that is higher than this share of its size leaves some places with no room for a town. */
#define RUGGED_SHARE 0.04

static bool is_island(const cnb_params *params) {
    return params->coast == CNB_COAST_ISLAND;
}

/* Whether the land is made first and the city put on the best of it, though the city's size is set. */
static bool seeks_site(const cnb_params *params) {
    const bool is_dry_and_rugged = params->rivers + cnb_count_land_drawings(&params->drawings) == 0 &&
                                   !params->ground.read && params->land_size_m[0] == 0 &&
                                   params->relief_m > RUGGED_SHARE * params->relief_size_m;
    return (params->coast != CNB_COAST_NONE || is_dry_and_rugged) && params->buildings > 0;
}

/* Half the land's size each way, and whether that was left open. */
static bool choose_reach(const cnb_params *params, double side_m, double reach_m[2]) {
    const bool sized = params->size_m[0] > 0, is_all = params->buildings == 0 || params->buildings == CNB_ALL_THAT_FIT;
    for (int axis = 0; axis < 2; axis++) {
        const double half_m = params->size_m[axis] / 2;
        if (params->land_size_m[0] > 0)
            reach_m[axis] = params->land_size_m[axis] / 2;
        else if (sized && !seeks_site(params))
            reach_m[axis] = half_m + (params->buildings == 0 ? 0 : fmax(COUNTRY_M, 0.4 * half_m));
        else
            reach_m[axis] = is_all && !sized ? INFINITY : side_m / 2;
    }
    return params->land_size_m[0] == 0 && !sized && !is_all && side_m < CNB_MOST_LAND_M;
}

static cnb_box box_within(const double reach_m[2]) {
    const cnb_vec most = {(float)fmin(reach_m[0], MOST_REACH_M), (float)fmin(reach_m[1], MOST_REACH_M)};
    return (cnb_box){cnb_scale(most, -1), most};
}

static bool read_real_ground(cnb_landscape *land, const double reach_m[2], cnb_error *error) {
    const cnb_ground_source source = land->params->ground;
    cnb_height_grid grid;
    if (!source.read(source.context, reach_m, &grid, error) || !cnb_adopt_ground(land, &grid, error))
        return false;
    const cnb_box real = cnb_window_box(&land->relief.at), asked = land->bounds;
    land->bounds = (cnb_box){{cnb_max(real.least.x, asked.least.x), cnb_max(real.least.y, asked.least.y)},
                             {cnb_min(real.most.x, asked.most.x), cnb_min(real.most.y, asked.most.y)}};
    land->can_grow &= !grid.is_whole || !cnb_box_holds(asked, real);
    const cnb_vec size_m = cnb_box_size(land->bounds);
    return cnb_min(size_m.x, size_m.y) >= 1 ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "the real ground around the centre is under a metre across; is its cell size right?");
}

static uint32_t count_land_cells(const cnb_landscape *land) {
    const cnb_vec size_m = cnb_box_size(land->bounds);
    const float side_m = cnb_max(size_m.x, size_m.y);
    const cnb_params *params = land->params;
    if (params->land_cells > 0)
        return (uint32_t)cnb_min((float)params->land_cells - 1, cnb_max(side_m / land->ground_cell_m, 31));
    if (land->is_level)
        return 31;
    return params->buildings == 0 ? 767 : (uint32_t)cnb_clamp(1.5f * sqrtf(side_m), 63, 1023);
}

static cnb_window coarse_window(const cnb_landscape *land, uint32_t land_cells) {
    cnb_window window = cnb_window_over(land->bounds, land_cells / 2 + 1);
    window.stride = cnb_stride_for(window.columns + 1);
    if (is_island(land->params)) { /* its rim of sea is at the window's edge, which must be the land's */
        window.cell_m[0] = cnb_box_size(land->bounds).x / (float)(window.columns - 1);
        window.cell_m[1] = cnb_box_size(land->bounds).y / (float)(window.rows - 1);
    }
    return window;
}

/* A city goes where it will do best, which then becomes the centre. */
static bool move_to_site(cnb_landscape *land, float city_m) {
    const cnb_params *params = land->params;
    const bool has_valley = params->rivers > 0 && isinf(land->sea_level_m);
    if ((params->size_m[0] > 0 && !seeks_site(params)) || params->buildings == 0 || has_valley || land->is_level)
        return true;
    cnb_vec site;
    if (!cnb_find_site(land, &land->relief.at, city_m, is_island(params) ? 0.1f : 4, &site))
        return false;
    site = (cnb_vec){roundf(site.x), roundf(site.y)};
    land->bounds = (cnb_box){cnb_sub(land->bounds.least, site), cnb_sub(land->bounds.most, site)};
    cnb_field *fields[] = {&land->relief, &land->hill_heights, &land->cliffs};
    for (size_t i = 0; i < CNB_COUNT_OF(fields); i++) {
        fields[i]->at.origin_m[0] = land->bounds.least.x;
        fields[i]->at.origin_m[1] = land->bounds.least.y;
    }
    return true;
}

static bool make_relief(cnb_landscape *land, uint32_t land_cells, float city_m, cnb_field *coarse) {
    const cnb_window window = coarse_window(land, land_cells);
    if (land->is_real) {
        *coarse = cnb_resampled(land->kernels, &land->relief, &window, &land->arena);
        return coarse->values && cnb_roughen_land(land, coarse);
    }
    const cnb_vec size_m = cnb_box_size(land->bounds);
    if (is_island(land->params))
        land->shrink =
            cnb_min(cnb_min(size_m.x, size_m.y) / (float)(CNB_UPLANDS_A_SIDE * land->params->relief_size_m), 1);
    const bool done =
        cnb_raise_land(land, &window) && cnb_roughen_land(land, &land->relief) && move_to_site(land, city_m);
    *coarse = land->relief;
    return done;
}

static bool check_drawings(const cnb_landscape *land, cnb_error *error) {
    size_t seen[CNB_DRAWING_KIND_COUNT] = {0};
    for (size_t i = 0; i < land->params->drawings.count; i++) {
        const cnb_drawing *drawing = &land->params->drawings.items[i];
        const cnb_box bounds = land->bounds;
        seen[drawing->kind]++;
        if (drawing->kind < CNB_DRAWN_ROAD && !cnb_boxes_meet(cnb_drawn_box(drawing), bounds))
            return CNB_FAIL(
                error, CNB_BAD_INPUT,
                "item %zu of \"%s\" is off the land, which runs from [%.0f, %.0f] to [%.0f, %.0f]; move it%s",
                seen[drawing->kind], cnb_drawing_keys[drawing->kind], bounds.least.x, bounds.least.y, bounds.most.x,
                bounds.most.y, land->is_real ? "" : ", or set \"land_size\"");
    }
    return true;
}

static bool list_clearings(cnb_landscape *land) {
    const cnb_drawings *drawings = &land->params->drawings;
    land->clearings = CNB_TAKE(&land->arena, cnb_clearing, drawings->count);
    for (size_t d = 0; !land->arena.failed && d < drawings->count; d++) {
        const cnb_drawing *drawing = &drawings->items[d];
        if (drawing->kind != CNB_DRAWN_CLEARING)
            continue;
        const cnb_points outline = {drawing->count, CNB_TAKE(&land->arena, float, drawing->count),
                                    CNB_TAKE(&land->arena, float, drawing->count)};
        for (size_t i = 0; !land->arena.failed && i < drawing->count; i++) {
            outline.x[i] = cnb_drawn_point(drawing, i).x;
            outline.y[i] = cnb_drawn_point(drawing, i).y;
        }
        land->clearings[land->clearing_count++] = (cnb_clearing){outline, cnb_drawn_box(drawing)};
    }
    return !land->arena.failed;
}

static bool take_tables(cnb_landscape *land, const cnb_window *window) {
    const cnb_table_range range = {CNB_WORLD, CNB_WATER_POINTS + 1};
    const size_t capacity[CNB_TABLE_COUNT] = {[CNB_WORLD] = 1,
                                              [CNB_LAND] = (size_t)window->columns * window->rows,
                                              [CNB_WATERS] = land->params->rivers + land->params->drawings.count};
    unsigned char *memory = cnb_arena_take(&land->arena, cnb_tables_bytes(range, capacity));
    if (memory)
        cnb_tables_lay_out(&land->tables, range, capacity, memory);
    return memory != NULL;
}

/* Hills too small for the land's grid, or real ground finer than it, are steeper than the plan can see. */
static float hidden_grade(const cnb_landscape *land) {
    const cnb_params *params = land->params;
    const bool filtered =
        params->filter_share[CNB_CRATERS] + params->filter_share[CNB_PEAKS] + params->filter_share[CNB_CRACKS] > 0;
    return land->is_real ? INFINITY : (float)((filtered ? 40 : 8) * params->hills_m / params->hill_size_m);
}

bool cnb_make_landscape(const cnb_params *params, const cnb_kernels *kernels, double side_m, double city_m, int threads,
                        cnb_arena *arenas, cnb_landscape *land, cnb_error *error) {
    double reach_m[2];
    land->params = params;
    land->kernels = kernels;
    land->can_grow = choose_reach(params, side_m, reach_m);
    land->bounds = box_within(reach_m);
    land->is_real = params->ground.read;
    land->sea_level_m = (float)cnb_sea_level_m(params);
    land->shrink = 1;
    land->ground_cell_m = (float)(floor(1000 * cnb_ground_cell_m(params)) / 1000);
    land->hidden_grade = hidden_grade(land);
    land->is_level = !land->is_real && params->relief_m + params->hills_m == 0 && params->coast == CNB_COAST_NONE &&
                     params->rivers + cnb_count_land_drawings(&params->drawings) == 0 &&
                     land->sea_level_m < -CNB_FREEBOARD_M && params->land_size_m[0] == 0;
    if (params->elevation[0] && !land->is_real)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "\"elevation\" names a file that has not been opened; see cnb_elevation_open");
    if (land->is_real && !read_real_ground(land, reach_m, error))
        return false;

    const uint32_t land_cells = count_land_cells(land);
    cnb_field coarse;
    if (!make_relief(land, land_cells, (float)city_m, &coarse))
        return CNB_OUT_OF_MEMORY(error, "the land");
    const cnb_window window = cnb_window_over(land->bounds, land_cells);
    cnb_climate climate;
    return check_drawings(land, error) &&
           ((list_clearings(land) && take_tables(land, &window) && cnb_make_climate(land, &coarse, &climate) &&
             cnb_make_waters(land, &coarse, &climate) && cnb_bake_land(land, &window, &climate, threads, arenas)) ||
            CNB_OUT_OF_MEMORY(error, "the land"));
}

void cnb_free_landscape(cnb_landscape *land) {
    cnb_arena_free(&land->arena);
    *land = (cnb_landscape){0};
}
