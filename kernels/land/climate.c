/* Rain from the wind and the relief, and warmth from the latitude and the sea. Reaches are shares of the land's size,
 * so a small island has as much variety as a large one. */
#include "land/stages.h"

enum { MOST_CELLS = 128 };

static void reverse_rows(const cnb_field *field) {
    for (size_t row = 0; row < field->at.rows / 2; row++) {
        float *a = field->values + row * field->at.stride,
              *b = field->values + (field->at.rows - 1 - row) * field->at.stride;
        for (size_t column = 0; column < field->at.stride; column++) {
            const float kept = a[column];
            a[column] = b[column];
            b[column] = kept;
        }
    }
}

static cnb_wind wind_for(const cnb_field *ground, int quarter, float veer_degrees) {
    float least_m, most_m;
    cnb_field_range(ground, &least_m, &most_m);
    const float rows = (float)ground->at.rows, t = veer_degrees / 45;
    const float tangent = t * (0.785f + 0.215f * t * t);
    return (cnb_wind){.drift = quarter == 1 || quarter == 2 ? tangent : -tangent,
                      .drying = 0.3f / rows,
                      .recovery = cnb_min(5 / rows, 1),
                      .sinking_m =
                          cnb_max(0.02f * ground->at.cell_m[0], (most_m - cnb_max(least_m, 0)) / (0.75f * rows))};
}

/* The kernel's wind blows up the rows, so the field is turned to face it and the rain turned back. */
static bool let_it_rain(cnb_landscape *land, const cnb_field *ground, const cnb_field *rain) {
    const int turns = cnb_nearest((float)land->params->wind_degrees / 90), quarter = turns % 4;
    const bool sideways = quarter % 2, backward = quarter < 2;
    const cnb_window facing_at = sideways ? cnb_window_transposed(&ground->at) : ground->at;
    const cnb_field facing = sideways ? cnb_take_field(&land->arena, &facing_at) : *ground;
    const cnb_field fallen = sideways ? cnb_take_field(&land->arena, &facing_at) : *rain;
    float *air = CNB_TAKE(&land->arena, float, 4 * facing_at.stride + 128);
    if (land->arena.failed)
        return false;
    if (sideways)
        cnb_transpose(ground, &facing);
    if (backward)
        reverse_rows(&facing);
    const cnb_wind wind = wind_for(&facing, quarter, (float)land->params->wind_degrees - 90 * (float)turns);
    land->kernels->carry_rain(&facing, &wind, air, fallen.values);
    if (backward)
        reverse_rows(&fallen);
    if (sideways)
        cnb_transpose(&fallen, rain);
    return true;
}

/* Turns the share of sea around each point into its temperature. */
static void set_warmth(const cnb_landscape *land, const cnb_field *field) {
    const float south = (float)land->params->south_celsius, north = (float)land->params->north_celsius;
    const float sea_celsius = 0.5f * (0.5f * (south + north) + 12);
    for (size_t row = 0, i = 0; row < field->at.rows; row++) {
        const float northing =
            (cnb_window_place(&field->at, 1, row) - land->bounds.least.y) / cnb_box_size(land->bounds).y;
        for (size_t column = 0; column < field->at.stride; column++, i++)
            field->values[i] =
                cnb_mix(cnb_mix(south, north, cnb_min(northing, 1)), sea_celsius, 0.25f * field->values[i]);
    }
}

bool cnb_make_climate(cnb_landscape *land, const cnb_field *coarse, cnb_climate *climate) {
    const uint32_t longer = coarse->at.columns > coarse->at.rows ? coarse->at.columns : coarse->at.rows;
    const uint32_t cells = longer / 2 < MOST_CELLS ? longer / 2 : MOST_CELLS;
    const cnb_window at = cnb_window_over(land->bounds, cells);
    const cnb_field ground = cnb_resampled(land->kernels, coarse, &at, &land->arena);
    *climate = (cnb_climate){cnb_take_field(&land->arena, &at), cnb_take_field(&land->arena, &at)};
    if (land->arena.failed)
        return false;
    float least_m, most_m;
    cnb_field_range(&ground, &least_m, &most_m);
    const float zero_m = cnb_max(land->sea_level_m, least_m - 1), side_m = at.cell_m[0] * (float)cells;
    /* Higher ranges would wring all the rain out. Real ground is where the user says how wet it is, so it keeps more.
     */
    const float scale = cnb_min((land->is_real ? 600.0f : 2200.0f) / cnb_max(most_m - zero_m, 1), 1);
    for (size_t i = 0; i < cnb_window_values(&at); i++) {
        ground.values[i] = (ground.values[i] - zero_m) * scale;
        climate->lowland_celsius.values[i] = (float)(ground.values[i] <= 0);
    }
    if (!let_it_rain(land, &ground, &climate->moisture) ||
        !cnb_blur(land->kernels, &climate->moisture, side_m / 28, &land->arena) ||
        !cnb_blur(land->kernels, &climate->lowland_celsius, side_m / 20, &land->arena))
        return false;
    for (size_t i = 0; i < cnb_window_values(&at); i++)
        climate->moisture.values[i] = cnb_min(1.15f * (float)land->params->moisture * climate->moisture.values[i], 1);
    set_warmth(land, &climate->lowland_celsius);
    return true;
}
