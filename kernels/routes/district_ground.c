/* A district's own ground, at full detail, and its border on it. */
#include "routes/main_roads.h"

/* Between two samples, at the sharpest bend in the district. */
#define MOST_BULGE_M 0.6f
/* Samples of ground that can be built on need never be nearer than it takes to rise this far. */
#define FINEST_RISE_M 1.7f

/* Whole cells of the one lattice that all districts share, with one to spare around the outline. */
static cnb_window window_for(const cnb_district *district) {
    const int32_t cell_mm = (int32_t)district->land->tables.world.ground_cell_mm[0];
    int32_t least[2] = {INT32_MAX, INT32_MAX}, most[2] = {INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < district->outline.count; i++) {
        const cnb_position at = district->border[district->outline_nodes[i]].station.at;
        const int32_t place[2] = {at.x_mm, at.y_mm};
        for (int axis = 0; axis < 2; axis++) {
            const int32_t cell = place[axis] / cell_mm - (place[axis] < 0);
            least[axis] = cell - 1 < least[axis] ? cell - 1 : least[axis];
            most[axis] = cell + 2 > most[axis] ? cell + 2 : most[axis];
        }
    }
    const uint32_t columns = (uint32_t)(most[0] - least[0] + 1), rows = (uint32_t)(most[1] - least[1] + 1);
    const float cell_m = district->land->ground_cell_m;
    return (cnb_window){least[0], least[1], columns, rows, cnb_stride_for(columns), {0, 0}, {cell_m, cell_m}};
}

/* The ground, while it is still in floats. */
typedef struct {
    cnb_window window;
    cnb_beds beds;
    uint8_t *blocked;
} raw_ground;

/* Judges the ground, and stores it in new rows. */
static bool settle_ground(cnb_district *district, const raw_ground *raw) {
    const cnb_landscape *land = district->land;
    const cnb_window *window = &raw->window;
    const size_t points = (size_t)window->columns * window->rows;
    cnb_take_table(district, CNB_GROUND, points);
    cnb_ground_facts facts;
    if (district->arena->failed || !cnb_block_ground(land, window, &raw->beds, district->arena, raw->blocked, &facts))
        return false;

    cnb_tables *rows = &district->rows;
    int16_t *depth_cm = facts.deepest_m > CNB_DRY_M ? rows->depths.depth_cm : NULL;
    rows->ground.count = points;
    rows->depths.count = depth_cm ? points : 0;
    land->kernels->pack_ground(window, &raw->beds, land->code, rows->ground.steps, depth_cm);

    const double cells_a_mm = 1.0 / land->tables.world.ground_cell_mm[0];
    const cnb_position origin = district->brief.origin;
    district->ground = (cnb_ground_grid){rows->ground.steps, depth_cm,     window->column, window->row,
                                         window->columns,    window->rows, cells_a_mm,     land->code};
    district->site = (cnb_site){.steps = rows->ground.steps,
                                .blocked = facts.any_blocked ? raw->blocked : NULL,
                                .columns = window->columns,
                                .rows = window->rows,
                                .origin_cells = {(float)(origin.x_mm * cells_a_mm - window->column),
                                                 (float)(origin.y_mm * cells_a_mm - window->row)},
                                .cells_a_metre = 1 / window->cell_m[0],
                                .step_mm = land->code.step_mm};
    district->steepest = facts.steepest + 0.0015f * (float)land->code.step_mm / window->cell_m[0];
    const float smooth_m = sqrtf(8 * MOST_BULGE_M / (facts.sharpest_bend + 1e-6f));
    district->even_m =
        cnb_max(smooth_m * cnb_min(smooth_m / window->cell_m[0], 1), FINEST_RISE_M / (float)land->params->max_grade);
    return true;
}

static bool make_ground(cnb_district *district, raw_ground *raw) {
    const cnb_landscape *land = district->land;
    cnb_arena *arena = district->arena;
    raw->window = window_for(district);
    raw->blocked = CNB_TAKE(arena, uint8_t, cnb_window_values(&raw->window));
    cnb_take_table(district, CNB_DEPTHS, (size_t)raw->window.columns * raw->window.rows);
    return cnb_shape_land(land, &raw->window, arena, &raw->beds) &&
           cnb_carve_window(land->kernels, &land->waters, &raw->window, arena, &raw->beds) &&
           settle_ground(district, raw);
}

static bool view_district(cnb_district *district, raw_ground *raw) {
    district->ground.level_mm = 10 * cnb_nearest(100 * district->land->lowest_m);
    if (!cnb_trace_border(district) || (!district->land->is_level && !make_ground(district, raw)))
        return false;
    district->untouched = district->ground;
    for (cnb_border_node *node = district->border; node < district->border + district->border_count; node++)
        node->land_z_mm = node->station.at.z_mm =
            cnb_ground_z_mm(&district->untouched, node->station.at.x_mm, node->station.at.y_mm);
    return true;
}

bool cnb_view_district(cnb_district *district) {
    return view_district(district, &(raw_ground){0});
}

bool cnb_shape_district(cnb_district *district) {
    raw_ground raw = {0};
    if (!view_district(district, &raw) || !cnb_level_border(district))
        return false;
    const bool is_worked = cnb_needs_earthworks(district);
    if (is_worked && !(cnb_move_earth(district, &raw.window, &raw.beds) && settle_ground(district, &raw)))
        return false;
    if (district->ground.steps && (is_worked || district->even_m < 2 * district->measures->station_m))
        cnb_mark_banked_roads(district);
    if (district->brief.fringe_m > 0 && raw.blocked) {
        district->site.blocked = raw.blocked;
        if (!cnb_keep_to_fringe(district, &raw.window, raw.blocked))
            return false;
    }
    cnb_position *origin = &district->brief.origin;
    origin->z_mm = cnb_ground_z_mm(&district->ground, origin->x_mm, origin->y_mm) / 10 * 10;
    return true;
}
