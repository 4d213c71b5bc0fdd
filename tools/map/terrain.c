#include "terrain.h"

#include <stdlib.h>

#define SHADOW 0x1c2238u
#define SUNLIGHT 0xfffdf2u
/* Gentle land is steepened toward this mean slope, so that its shape shows. */
#define SHADED_SLOPE 0.2f
#define MOST_EXAGGERATION 5.0f
/* Beyond this many pixels from a shore, no neighbour is on its other side. */
#define SHORE_REACH 0.72f

bool cnb_samples_create(size_t count, cnb_land_samples *samples) {
    float **others[] = {&samples->depth_m, &samples->slope[0], &samples->slope[1], &samples->moisture,
                        &samples->celsius};
    samples->z_m = aligned_alloc(CNB_COLUMN_ALIGNMENT, (1 + CNB_COUNT_OF(others)) * count * sizeof(float));
    for (size_t i = 0; samples->z_m && i < CNB_COUNT_OF(others); i++)
        *others[i] = samples->z_m + (1 + i) * count;
    return samples->z_m != NULL;
}

void cnb_samples_free(cnb_land_samples *samples) {
    free(samples->z_m);
}

/* Lit from the north-west, 45 degrees up. Level ground keeps its tint, which is therefore the legend's. */
static cnb_ink shaded(cnb_ink tint, float rise_east, float rise_north, float strength) {
    const float light =
        (1 + 0.7071f * (rise_east - rise_north)) / sqrtf(1 + rise_east * rise_east + rise_north * rise_north) - 1;
    const cnb_ink dark = cnb_ink_mix(tint, cnb_ink_of(SHADOW), strength * cnb_within(-0.8f * light, 0, 0.7f));
    const cnb_ink lit = cnb_ink_mix(tint * 1.5f, cnb_ink_of(SUNLIGHT), tint[1] * (1.0f / 255));
    return cnb_ink_mix(dark, lit, strength * cnb_most(light, 0));
}

/* Every fifth is heavier, and they fade where they would crowd. */
static float contour_share(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    const float interval_m = (float)sheet->contour_m, scale = (float)sheet->layout.scale;
    const float spacing = interval_m / cnb_most(spot->slope * (float)sheet->layout.metres_a_pixel, 1e-6f);
    const float level = (spot->z_m + 0.0123f) / interval_m; /* a plain at a round height is not one great contour */
    const long nearest = lrintf(level);
    const bool is_heavy = nearest % 5 == 0;
    const float line = (is_heavy ? 0.6f : 0.4f) * scale + 0.5f - fabsf(level - (float)nearest) * spacing;
    return cnb_within(line, 0, 1) * (is_heavy ? 0.5f : 0.3f * cnb_within(spacing / (3 * scale) - 0.5f, 0, 1));
}

/* One over the pixels to where the depth passes through zero along one axis, or 0 if it does not. */
static float shore_nearness(const float *depth_m, ptrdiff_t step) {
    float nearness = 0;
    for (ptrdiff_t side = -step; side <= step; side += 2 * step)
        if ((depth_m[side] > 0) != (depth_m[0] > 0))
            nearness = cnb_most(nearness, 1 + fabsf(depth_m[side]) / cnb_most(fabsf(depth_m[0]), 1e-6f));
    return nearness;
}

static cnb_ink land_ink(const cnb_map_sheet *sheet, const cnb_land_samples *samples, size_t i, const double place_m[2],
                        float exaggeration) {
    cnb_map_spot spot = cnb_spot_at(samples, i);
    spot.x_m = place_m[0];
    spot.y_m = place_m[1];
    spot.depth_m = cnb_least(spot.depth_m, 0);
    const cnb_ink ink = shaded(sheet->layer->land(sheet, &spot), exaggeration * samples->slope[0][i],
                               exaggeration * samples->slope[1][i], sheet->layer->shading);
    return sheet->contour_m > 0 ? cnb_ink_mix(ink, cnb_ink_of(CNB_CONTOUR), contour_share(sheet, &spot)) : ink;
}

static cnb_ink terrain_ink(const cnb_map_sheet *sheet, const cnb_land_samples *samples, size_t i, size_t stride,
                           const double place_m[2], float exaggeration) {
    const bool is_wet = samples->depth_m[i] > 0;
    const float across = shore_nearness(samples->depth_m + i, 1);
    const float up = shore_nearness(samples->depth_m + i, (ptrdiff_t)stride);
    if (!is_wet && across + up == 0)
        return land_ink(sheet, samples, i, place_m, exaggeration);
    cnb_map_spot spot = cnb_spot_at(samples, i);
    spot.depth_m = cnb_most(spot.depth_m, 0);
    const cnb_ink water = sheet->layer->water(sheet, &spot);
    if (across + up == 0)
        return water;
    const float distance = 1 / sqrtf(across * across + up * up);
    const cnb_ink mixed = cnb_ink_mix(land_ink(sheet, samples, i, place_m, exaggeration), water,
                                      cnb_within(0.5f + (is_wet ? distance : -distance), 0, 1));
    return cnb_ink_mix(mixed, sheet->layer->shore(sheet, &spot), cnb_most(0.9f * (1 - distance / SHORE_REACH), 0));
}

bool cnb_paint_terrain(const cnb_map_sheet *sheet, const cnb_land_samples *samples, cnb_raster_pen *tile,
                       cnb_error *error) {
    const cnb_map_layout *layout = &sheet->layout;
    const cnb_pixel_box box = tile->box;
    const double cell_m = layout->metres_a_pixel;
    const cnb_window window = {box.left - 1,
                               layout->panel.height - box.top - box.height - 1,
                               (uint32_t)box.width + 2,
                               (uint32_t)box.height + 2,
                               cnb_stride_for((size_t)box.width + 2),
                               {(float)(layout->region.west + cell_m / 2), (float)(layout->region.south + cell_m / 2)},
                               {(float)cell_m, (float)cell_m}};
    if (!cnb_sample_land(sheet->land, &window, samples, error))
        return false;
    const cnb_extent land = cnb_land_extent(&sheet->city->tables);
    const float exaggeration =
        cnb_within(SHADED_SLOPE / cnb_most(sheet->survey.mean_slope, 1e-6f), 0.8f, MOST_EXAGGERATION);
    for (int row = 0; row < box.height; row++) {
        const double y = layout->region.north - (box.top + row + 0.5) * cell_m;
        const size_t first = (size_t)(box.height - row) * window.stride + 1;
        for (int column = 0; column < box.width; column++) {
            const double x = layout->region.west + (box.left + column + 0.5) * cell_m;
            tile->pixels[row][column] =
                x < land.west || x > land.east || y < land.south || y > land.north
                    ? cnb_ink_of(CNB_BEYOND_THE_LAND)
                    : terrain_ink(sheet, samples, first + column, window.stride, (double[]){x, y}, exaggeration);
        }
    }
    return true;
}
