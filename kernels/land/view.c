#include "land/view.h"

#include <stdlib.h>
#include <string.h>

cnb_window cnb_land_window(const cnb_world *world) {
    const float cell_m = (float)(0.001 * world->land_cell_mm[0]);
    return (cnb_window){0,
                        0,
                        world->land_columns[0],
                        world->land_rows[0],
                        cnb_stride_for(world->land_columns[0]),
                        {(float)(0.001 * world->west_mm[0]), (float)(0.001 * world->south_mm[0])},
                        {cell_m, cell_m}};
}

size_t cnb_land_row_at(const cnb_world *world, double x_m, double y_m) {
    const double column = round((1000 * x_m - world->west_mm[0]) / world->land_cell_mm[0]);
    const double row = round((1000 * y_m - world->south_mm[0]) / world->land_cell_mm[0]);
    return (size_t)fmin(fmax(row, 0), world->land_rows[0] - 1) * world->land_columns[0] +
           (size_t)fmin(fmax(column, 0), world->land_columns[0] - 1);
}

cnb_extent cnb_land_extent(const cnb_tables *city) {
    const cnb_world *world = &city->world;
    const double west = 0.001 * world->west_mm[0], south = 0.001 * world->south_mm[0],
                 cell_m = 0.001 * world->land_cell_mm[0];
    return (cnb_extent){west, south, west + cell_m * (world->land_columns[0] - 1),
                        south + cell_m * (world->land_rows[0] - 1)};
}

cnb_extent cnb_city_extent(const cnb_tables *city) {
    const cnb_main_roads *roads = &city->main_roads;
    int32_t west = INT32_MAX, south = INT32_MAX, east = INT32_MIN, north = INT32_MIN;
    for (size_t end = 0; end < 2 * roads->count; end++) {
        if ((end % 2 ? roads->tail : roads->head)[end / 2] == 0)
            continue;
        const size_t row = (end % 2 ? roads->to : roads->from)[end / 2];
        const int32_t x = city->junctions.x_mm[row], y = city->junctions.y_mm[row];
        west = x < west ? x : west;
        east = x > east ? x : east;
        south = y < south ? y : south;
        north = y > north ? y : north;
    }
    if (west > east)
        return cnb_land_extent(city);
    return (cnb_extent){0.001 * west, 0.001 * south, 0.001 * east, 0.001 * north};
}

cnb_ground_grid cnb_district_ground(const cnb_tables *city, size_t district) {
    const cnb_districts *districts = &city->districts;
    const uint32_t points = districts->rows[CNB_GROUND][district], columns = districts->ground_columns[district];
    return (cnb_ground_grid){.steps = points ? city->ground.steps + districts->first[CNB_GROUND][district] : NULL,
                             .depth_cm = districts->rows[CNB_DEPTHS][district]
                                             ? city->depths.depth_cm + districts->first[CNB_DEPTHS][district]
                                             : NULL,
                             .column = districts->ground_column[district],
                             .row = districts->ground_row[district],
                             .columns = columns,
                             .rows = points ? points / columns : 0,
                             .cells_a_mm = 1.0 / city->world.ground_cell_mm[0],
                             .code = {city->world.ground_base_mm[0], city->world.ground_step_mm[0]},
                             .level_mm = districts->z_mm[district]};
}

static void unpack_land(const cnb_land_view *view) {
    const cnb_window *at = &view->beds.at;
    const cnb_land *land = &view->city->land;
    for (size_t row = 0; row < at->rows; row++) {
        for (size_t column = 0; column < at->stride; column++) {
            const size_t from = row * at->columns + (column < at->columns ? column : 0), to = row * at->stride + column;
            view->depths.values[to] = 0.001f * (float)land->depth_mm[from];
            view->beds.values[to] = 0.001f * (float)land->z_mm[from] - cnb_max(view->depths.values[to], 0);
            view->moisture.values[to] = (float)land->moisture[from] / 255;
            view->celsius.values[to] = 0.1f * (float)land->temperature_dc[from];
        }
    }
}

bool cnb_land_view_create(const cnb_tables *city, const cnb_kernels *kernels, cnb_land_view **view, cnb_error *error) {
    cnb_land_view *made = *view = aligned_alloc(_Alignof(cnb_land_view), sizeof **view);
    if (!made)
        return CNB_OUT_OF_MEMORY(error, "the land");
    *made = (cnb_land_view){city, kernels};
    const cnb_window window = cnb_land_window(&city->world);
    cnb_field *fields[] = {&made->beds, &made->depths, &made->moisture, &made->celsius};
    for (size_t i = 0; i < CNB_COUNT_OF(fields); i++)
        *fields[i] = cnb_take_field(&made->arena, &window);
    if (!cnb_index_waters(city, 0, 0, &made->arena, &made->waters)) {
        cnb_land_view_free(made);
        *view = NULL;
        return CNB_OUT_OF_MEMORY(error, "the land");
    }
    unpack_land(made);
    return true;
}

void cnb_land_view_free(cnb_land_view *view) {
    if (view)
        cnb_arena_free(&view->arena);
    free(view);
}

/* Heights and depths over a window with one more point on every side, from which slopes are taken. */
typedef struct {
    cnb_window at;
    float *z_m, *depth_m;
    float *inside_m; /* its district; or NULL */
} patch;

static cnb_window part_with_margin(const cnb_window *window, cnb_index_range columns, cnb_index_range rows) {
    cnb_window part = *window;
    part.column += (int32_t)columns.first - 1;
    part.row += (int32_t)rows.first - 1;
    part.columns = (uint32_t)(columns.end - columns.first + 2);
    part.rows = (uint32_t)(rows.end - rows.first + 2);
    part.stride = cnb_stride_for(part.columns);
    return part;
}

/* With `claims`, only the points that it has a better claim to. */
static void copy_patch(const patch *from, const cnb_window *window, float *claims, const cnb_land_samples *samples) {
    const size_t stride = from->at.stride;
    for (size_t row = 1; row + 1 < from->at.rows; row++) {
        const size_t first = (size_t)(from->at.row + (int32_t)row - window->row) * window->stride +
                             (size_t)(from->at.column + 1 - window->column);
        const float *z_m = from->z_m + row * stride + 1;
        for (size_t i = 0; i + 2 < from->at.columns; i++) {
            const size_t own = row * stride + 1 + i;
            if (claims && from->inside_m[own] < claims[first + i])
                continue;
            if (claims)
                claims[first + i] = from->inside_m[own];
            samples->depth_m[first + i] = from->depth_m[own];
            samples->z_m[first + i] = z_m[i];
            samples->slope[0][first + i] = (z_m[i + 1] - (z_m - 1)[i]) / (2 * window->cell_m[0]);
            samples->slope[1][first + i] = (z_m[i + stride] - (z_m - stride)[i]) / (2 * window->cell_m[1]);
        }
    }
}

static bool sample_open_land(const cnb_land_view *view, const cnb_window *window, cnb_arena *arena,
                             const cnb_land_samples *samples) {
    const cnb_window at =
        part_with_margin(window, (cnb_index_range){0, window->columns}, (cnb_index_range){0, window->rows});
    const cnb_beds beds = {cnb_resampled(view->kernels, &view->beds, &at, arena).values,
                           cnb_resampled(view->kernels, &view->depths, &at, arena).values};
    if (arena->failed || !cnb_carve_window(view->kernels, &view->waters, &at, arena, &beds))
        return false;
    for (size_t i = 0; i < cnb_window_values(&at); i++)
        beds.bed_m[i] += cnb_max(beds.depth_m[i], 0);
    copy_patch(&(patch){at, beds.bed_m, beds.depth_m}, window, NULL, samples);
    return true;
}

/* Every few stations are outline enough to say whose earthworks a point has. */
static void measure_claim(const cnb_land_view *view, size_t district, cnb_arena *arena, const patch *fine) {
    enum { STATIONS_A_SIDE = 4 };
    const cnb_tables *city = view->city;
    const cnb_nodes nodes = cnb_district_rows(city, district).nodes;
    size_t stations = 0;
    for (size_t i = 0; i < city->districts.border_count[district]; i++)
        stations += city->main_roads.pieces[city->borders.main_road[city->districts.border_first[district] + i]];
    cnb_points outline = {0, CNB_TAKE(arena, float, stations), CNB_TAKE(arena, float, stations)};
    const cnb_spots spots = cnb_window_spots(&fine->at, arena);
    for (size_t node = 0; !arena->failed && node < stations; node += STATIONS_A_SIDE, outline.count++) {
        outline.x[outline.count] = 0.001f * (float)nodes.x_mm[node];
        outline.y[outline.count] = 0.001f * (float)nodes.y_mm[node];
    }
    if (!arena->failed)
        cnb_measure_spots(view->kernels, &spots, &outline, spots.box, fine->inside_m);
}

static bool overlay_ground(const cnb_land_view *view, size_t district, const cnb_window *window, float *claims,
                           cnb_arena *arena, const cnb_land_samples *samples) {
    const cnb_ground_grid ground = cnb_district_ground(view->city, district), *grid = &ground;
    const float cell_m = (float)(0.001 / grid->cells_a_mm);
    const cnb_window own = {grid->column,  grid->row, grid->columns,   grid->rows,
                            grid->columns, {0, 0},    {cell_m, cell_m}};
    const cnb_box box =
        cnb_box_grown(cnb_window_box(&own), -cell_m - 2 * cnb_max(window->cell_m[0], window->cell_m[1]));
    const cnb_index_range columns = cnb_window_range(window, 0, box.least.x, box.most.x);
    const cnb_index_range rows = cnb_window_range(window, 1, box.least.y, box.most.y);
    if (!grid->steps || columns.first >= columns.end || rows.first >= rows.end)
        return true;
    cnb_arena_reset(arena);
    const cnb_field beds = cnb_take_field(arena, &own), depths = cnb_take_field(arena, &own);
    for (size_t i = 0; !arena->failed && i < cnb_window_values(&own); i++) {
        depths.values[i] = grid->depth_cm ? 0.01f * (float)grid->depth_cm[i] : CNB_FAR_FROM_WATER_M;
        beds.values[i] = (float)(0.001 * ((double)grid->steps[i] * grid->code.step_mm + grid->code.base_mm)) -
                         cnb_max(depths.values[i], 0);
    }
    const cnb_window at = part_with_margin(window, columns, rows);
    const patch fine = {at, cnb_take_values(arena, &at), cnb_take_values(arena, &at), cnb_take_values(arena, &at)};
    measure_claim(view, district, arena, &fine);
    if (arena->failed)
        return false;
    view->kernels->resample(&beds, &at, fine.z_m);
    view->kernels->resample(&depths, &at, fine.depth_m);
    for (size_t i = 0; i < cnb_window_values(&at); i++)
        fine.z_m[i] += cnb_max(fine.depth_m[i], 0);
    copy_patch(&fine, window, claims, samples);
    return true;
}

bool cnb_sample_land(const cnb_land_view *view, const cnb_window *window, const cnb_land_samples *samples,
                     cnb_error *error) {
    view->kernels->resample(&view->moisture, window, samples->moisture);
    view->kernels->resample(&view->celsius, window, samples->celsius);
    cnb_arena arena = {0};
    bool done = sample_open_land(view, window, &arena, samples);
    const bool is_fine = window->cell_m[0] < 0.5f * view->beds.at.cell_m[0];
    float *claims = is_fine ? malloc(cnb_window_values(window) * sizeof *claims) : NULL;
    done &= claims || !is_fine;
    for (size_t i = 0; claims && i < cnb_window_values(window); i++)
        claims[i] = -INFINITY;
    for (size_t district = 0; done && is_fine && district < view->city->districts.count; district++)
        done = overlay_ground(view, district, window, claims, &arena, samples);
    free(claims);
    cnb_arena_free(&arena);
    return done || CNB_OUT_OF_MEMORY(error, "the land");
}
