/* The ground at any spacing, from the landscape. */
#include "base/random.h"
#include "land/landscape.h"

#include <string.h>

#define HILL_GAIN 0.4f

bool cnb_region_has_filter(const cnb_params *params, cnb_filter filter, int32_t column, int32_t row) {
    const uint64_t stream = cnb_stream(params->seed, filter, CNB_FOR_REGIONS);
    return cnb_draw_unit(stream, (uint64_t)(uint32_t)row << 32 | (uint32_t)column) < params->filter_share[filter];
}

/* Of a lattice of half regions: whether every region that a point touches has the filter. */
static bool is_within_filter(const cnb_params *params, cnb_filter filter, int32_t column, int32_t row) {
    for (int32_t north = row >> 1; north <= (row + 1) >> 1; north++)
        for (int32_t east = column >> 1; east <= (column + 1) >> 1; east++)
            if (!cnb_region_has_filter(params, filter, east, north))
                return false;
    return true;
}

/* Resampling that lattice gives outlines that are rounded, that merge, and that fade out just inside their regions. */
static void apply_filter(const cnb_landscape *land, cnb_filter filter, const cnb_window *window, cnb_arena *arena,
                         float *hills) {
    const float half_region_m = 0.5f * (float)land->params->region_size_m * land->shrink;
    if (half_region_m < window->cell_m[0])
        return; /* too fine to show */
    const cnb_window under = cnb_window_under(window, half_region_m);
    const cnb_field regions = cnb_take_field(arena, &under);
    bool any = false;
    for (uint32_t row = 0; regions.values && row < under.rows; row++) {
        for (uint32_t column = 0; column < under.columns; column++) {
            const bool has =
                is_within_filter(land->params, filter, under.column + (int32_t)column, under.row + (int32_t)row);
            regions.values[row * under.stride + column] = has ? 1 : 0.48f;
            any |= has;
        }
    }
    const float *weights = any ? cnb_resampled(land->kernels, &regions, window, arena).values : NULL;
    if (weights)
        land->kernels->filter_hills(cnb_window_values(window), filter, weights, hills);
}

static float *sample_hills(const cnb_landscape *land, const cnb_window *window, cnb_arena *arena) {
    const cnb_params *params = land->params;
    const cnb_fractal fractal = {params->terrain, (float)params->hill_size_m * land->shrink, HILL_GAIN,
                                 (uint32_t)cnb_stream(params->seed, 0, CNB_FOR_HILLS)};
    const bool has_hills = params->hills_m > 0;
    float *hills =
        has_hills ? cnb_sample_fractal(land->kernels, &fractal, window, arena) : cnb_take_values(arena, window);
    if (hills && !has_hills)
        memset(hills, 0, cnb_window_values(window) * sizeof *hills);
    for (int filter = 0; hills && has_hills && filter < CNB_FILTER_COUNT; filter++)
        if (params->filter_share[filter] > 0)
            apply_filter(land, filter, window, arena, hills);
    return hills;
}

static const float *resample_if_any(const cnb_landscape *land, const cnb_field *field, const cnb_window *window,
                                    cnb_arena *arena, const float *otherwise) {
    return field->values ? cnb_resampled(land->kernels, field, window, arena).values : otherwise;
}

bool cnb_shape_land(const cnb_landscape *land, const cnb_window *window, cnb_arena *arena, cnb_beds *beds) {
    *beds =
        (cnb_beds){cnb_resampled(land->kernels, &land->relief, window, arena).values, cnb_take_values(arena, window)};
    const float *hills = sample_hills(land, window, arena);
    const float *hills_m = resample_if_any(land, &land->hill_heights, window, arena, hills);
    const float *cliffs_m = resample_if_any(land, &land->cliffs, window, arena, NULL);
    if (arena->failed)
        return false;
    for (size_t i = 0; land->is_real && i < cnb_window_values(window); i++)
        beds->bed_m[i] = cnb_clamp(beds->bed_m[i], land->real_range_m[0], land->real_range_m[1]);
    /* A cliff that is narrower than the cells would come out in steps. */
    const float foot_m = cnb_max(0.7f, 0.035f * window->cell_m[0]);
    land->kernels->shape_ground(cnb_window_values(window), hills, hills_m, cliffs_m, foot_m, land->sea_level_m, beds);
    if (land->real_depths.values)
        land->kernels->resample(&land->real_depths, window, beds->depth_m);
    return true;
}

/* A square that a clearing touches has a corner within this many cells of it. */
#define CORNER_REACH 0.71f

static bool is_all_free(const cnb_landscape *land, const cnb_window *window) {
    const cnb_box box = cnb_window_box(window);
    bool is_free = cnb_box_holds(cnb_box_grown(land->bounds, CORNER_REACH * window->cell_m[0]), box);
    for (size_t i = 0; i < land->clearing_count; i++)
        is_free &= !cnb_boxes_meet(land->clearings[i].box, cnb_box_grown(box, window->cell_m[0]));
    return is_free;
}

float *cnb_find_hazards(const cnb_landscape *land, const cnb_window *window, float *depth_m, float forbidden_m,
                        cnb_arena *arena) {
    if (is_all_free(land, window))
        return depth_m;
    const cnb_spots spots = cnb_window_spots(window, arena);
    float *hazard_m = cnb_take_values(arena, window), *inside_m = cnb_take_values(arena, window);
    if (arena->failed)
        return NULL;
    const float reach_m = CORNER_REACH * window->cell_m[0];
    const cnb_box bounds = cnb_box_grown(land->bounds, reach_m);
    for (size_t i = 0; i < spots.points.count; i++)
        hazard_m[i] = cnb_box_holds(bounds, cnb_box_around((cnb_vec){spots.points.x[i], spots.points.y[i]}, 0))
                          ? depth_m[i]
                          : forbidden_m;
    for (const cnb_clearing *area = land->clearings; area < land->clearings + land->clearing_count; area++) {
        const cnb_box box = cnb_box_grown(area->box, reach_m);
        if (!cnb_boxes_meet(box, spots.box))
            continue;
        cnb_measure_spots(land->kernels, &spots, &area->outline, box, inside_m);
        for (size_t i = 0; i < spots.points.count; i++)
            hazard_m[i] = inside_m[i] > -reach_m ? forbidden_m : hazard_m[i];
    }
    return hazard_m;
}

bool cnb_block_ground(const cnb_landscape *land, const cnb_window *window, const cnb_beds *beds, cnb_arena *arena,
                      uint8_t *blocked, cnb_ground_facts *facts) {
    const cnb_beds graded = {beds->bed_m, cnb_find_hazards(land, window, beds->depth_m, 0, arena)};
    if (graded.depth_m)
        *facts = land->kernels->grade_ground(window, &graded, (float)land->params->max_grade, blocked);
    return graded.depth_m != NULL;
}

float cnb_free_share(const cnb_landscape *land, cnb_box box) {
    const cnb_window *at = &land->beds.at;
    const float per_m = 1 / at->cell_m[0];
    const int32_t west = (int32_t)floorf((box.least.x - at->origin_m[0]) * per_m),
                  east = (int32_t)floorf((box.most.x - at->origin_m[0]) * per_m) + 1;
    const int32_t south = (int32_t)floorf((box.least.y - at->origin_m[1]) * per_m),
                  north = (int32_t)floorf((box.most.y - at->origin_m[1]) * per_m) + 1;
    const int32_t last_column = (int32_t)at->columns - 1, end = east < last_column ? east : last_column;
    int32_t free_squares = 0;
    for (int32_t row = south > 0 ? south : 0; row < north && row + 1 < (int32_t)at->rows; row++) {
        const uint8_t *blocked = land->blocked + (size_t)row * at->stride;
        for (int32_t column = west > 0 ? west : 0; column < end; column++)
            free_squares += 1 - blocked[column];
    }
    return (float)free_squares / ((float)(east - west) * (float)(north - south));
}
