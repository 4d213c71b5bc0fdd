/* Invented land: its coast, uplands and valleys. */
#include "base/random.h"
#include "land/drainage.h"
#include "land/stages.h"

enum { UPLANDS, RIDGES, COAST, CLIFFS, SEAWARD };

/* How fast streams cut, and the least slope that is left in a hollow that has silted up. */
#define EROSION 0.3f
#define SILTED_GRADE 0.002f
/* Of the relief, the most that such slopes add up to across the land. */
#define SILTED_SHARE 0.25f

static float *sample_layer(cnb_landscape *land, const cnb_window *window, int layer, float size_m, float gain) {
    const cnb_fractal fractal = {land->params->terrain, size_m, gain,
                                 (uint32_t)cnb_stream(land->params->seed, (uint64_t)layer, CNB_FOR_RELIEF)};
    return cnb_sample_fractal(land->kernels, &fractal, window, &land->arena);
}

static cnb_relief_rules rules_for(const cnb_landscape *land, cnb_vec size_m, float *coast_size_m) {
    const cnb_params *params = land->params;
    const float relief_m = (float)params->relief_m * land->shrink, relief_size_m = (float)params->relief_size_m;
    const float side_m = cnb_min(size_m.x, size_m.y);
    *coast_size_m = params->coast == CNB_COAST_ISLAND ? cnb_clamp(3 * relief_size_m, 0.4f * side_m, 0.6f * side_m)
                                                      : 1.6f * relief_size_m;
    if (params->coast == CNB_COAST_ISLAND)
        return (cnb_relief_rules){.middle = 0.6f,
                                  .bowl = 1.2f,
                                  .wobble = 0.7f,
                                  .rim = 4,
                                  .shelf_m = 60 + 0.02f * relief_m,
                                  .relief_m = relief_m};
    if (params->coast == CNB_COAST_NONE) /* lifted, so that heights stay positive */
        return (cnb_relief_rules){
            .middle = 1, .base_m = 0.15f * cnb_min(relief_m, 100) + (float)params->hills_m, .relief_m = relief_m};
    const cnb_vec inland = cnb_draw_direction(cnb_stream(params->seed, SEAWARD, CNB_FOR_RELIEF));
    return (cnb_relief_rules){
        .middle = 0.15f,
        .tilt = {inland.x * 0.7f * size_m.x / relief_size_m, inland.y * 0.7f * size_m.y / relief_size_m},
        .wobble = 0.8f,
        .shelf_m = 60,
        .relief_m = relief_m};
}

/* One implicit step of the stream power law (Braun and Willett, 2013), which cuts branching valleys. */
static bool erode(cnb_landscape *land) {
    const cnb_field *relief = &land->relief;
    const float coast_m = land->params->coast == CNB_COAST_NONE ? -INFINITY : 0;
    const float relief_m = (float)land->params->relief_m;
    const float silt_m = cnb_min(SILTED_GRADE * relief->at.cell_m[0] * cnb_min(relief_m / 300, 1),
                                 SILTED_SHARE * relief_m / (float)(relief->at.columns + relief->at.rows));
    cnb_drainage drainage;
    if (!cnb_drain(relief, coast_m, NULL, NULL, &land->arena, &drainage))
        return false;
    for (size_t i = 0; i < drainage.count; i++) {
        const uint32_t point = drainage.order[i], receiver = drainage.receiver[point];
        const float below_m = cnb_max(relief->values[receiver], coast_m), power = EROSION * sqrtf(drainage.flow[point]);
        if (receiver != point)
            relief->values[point] = below_m + cnb_max((relief->values[point] - below_m) / (1 + power), silt_m);
    }
    return cnb_blur(land->kernels, relief, 0.4f * relief->at.cell_m[0], &land->arena);
}

bool cnb_raise_land(cnb_landscape *land, const cnb_window *window) {
    const float size_m = (float)land->params->relief_size_m * land->shrink;
    float coast_size_m;
    const cnb_relief_rules rules = rules_for(land, cnb_box_size(cnb_window_box(window)), &coast_size_m);
    const float *uplands = sample_layer(land, window, UPLANDS, 1.5f * size_m, 0.48f);
    const float *ridges = sample_layer(land, window, RIDGES, size_m, 0.5f);
    const float *coast = rules.wobble > 0 ? sample_layer(land, window, COAST, coast_size_m, 0.55f) : uplands;
    land->relief = cnb_take_field(&land->arena, window);
    if (land->arena.failed)
        return false;
    land->kernels->raise_relief(window, &rules, uplands, ridges, coast, land->relief.values);
    return rules.relief_m == 0 || erode(land);
}

static bool raise_cliffs(cnb_landscape *land, const cnb_field *coarse) {
    const cnb_params *params = land->params;
    const float size_m = cnb_max(0.7f * (float)params->relief_size_m * land->shrink, 4 * coarse->at.cell_m[0]);
    land->cliffs = (cnb_field){coarse->at, sample_layer(land, &coarse->at, CLIFFS, size_m, 0.3f)};
    const float height_m = cnb_min(18 + 0.04f * (float)params->relief_m * land->shrink, 75);
    for (size_t i = 0; land->cliffs.values && i < cnb_window_values(&coarse->at); i++) {
        /* About even from 0 to 1, so that a threshold is a share. */
        const float noise = land->cliffs.values[i], rank = 0.5f + 0.5f * noise / sqrtf(noise * noise + 0.1f);
        const float strength = cnb_clamp((1.25f * (float)params->cliff_share - rank) * 4, 0, 1);
        const float near_shore = cnb_clamp(1 - fabsf(coarse->values[i] - land->sea_level_m) / (5 * height_m), 0, 1);
        land->cliffs.values[i] = height_m * strength * near_shore;
    }
    return land->cliffs.values != NULL;
}

/* Hills are low on plains and by the sea, and there are none far out in it. */
bool cnb_roughen_land(cnb_landscape *land, const cnb_field *coarse) {
    const cnb_params *params = land->params;
    const float hills_m = (float)params->hills_m * land->shrink, relief_m = (float)params->relief_m * land->shrink;
    if (hills_m > 0)
        land->hill_heights = cnb_take_field(&land->arena, &coarse->at);
    float least_m, most_m;
    cnb_field_range(coarse, &least_m, &most_m);
    const float plain_m = cnb_max(least_m, land->sea_level_m), contrast = relief_m / (relief_m + 3 * hills_m + 1);
    const float shore_m = land->real_depths.values ? 0 : 10;
    for (size_t i = 0; land->hill_heights.values && i < cnb_window_values(&coarse->at); i++) {
        const float upland = cnb_clamp((coarse->values[i] - plain_m) / (0.45f * relief_m + 1), 0, 1);
        const float ashore =
            cnb_clamp((coarse->values[i] - land->sea_level_m + shore_m) / (shore_m + 1.5f * hills_m), 0, 1);
        land->hill_heights.values[i] = hills_m * cnb_mix(1, 0.25f + 1.5f * upland, contrast) * ashore;
    }
    return !land->arena.failed &&
           (params->coast == CNB_COAST_NONE || params->cliff_share == 0 || raise_cliffs(land, coarse));
}
