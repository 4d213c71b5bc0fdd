#include "land/lattice.h"

/* Air that is lifted by this much, or that has sunk this far behind a ridge, has lost about half of its rain. */
#define WRINGING_M 1500.0f
#define SHADOW_M 330.0f

/* A row of what the air carries, with a value to spare before it. */
typedef struct {
    float *humidity, *ceiling_m;
} air_row;

static inline vfloat upwind(const float *row, size_t column, float drift) {
    return vfloat_mix(vfloat_load(row + column), vfloat_load(row + column + (drift > 0 ? -1 : 1)),
                      vfloat_splat(fabsf(drift)));
}

static void cross_row(const float *ground, size_t columns, const cnb_wind *wind, air_row before, air_row after,
                      float *rain) {
    const vfloat zero = vfloat_splat(0);
    for (size_t column = 0; column < columns; column += CNB_LANES) {
        const vfloat height = vfloat_load(ground + column), z = vfloat_max(height, zero);
        const vfloat humidity = upwind(before.humidity, column, wind->drift);
        const vfloat ceiling = upwind(before.ceiling_m, column, wind->drift) - wind->sinking_m;
        const vfloat lift = vfloat_max(z - ceiling - wind->sinking_m, zero), sunk = vfloat_max(ceiling - z, zero);
        const vfloat over_land = humidity * (1 - wind->drying) / (1.0f + lift * (0.7f / WRINGING_M));
        const vfloat kept =
            vfloat_select(vfloat_less(zero, height), over_land, humidity + (1.0f - humidity) * wind->recovery);
        const vfloat upslope = vfloat_min(lift * (0.25f / wind->sinking_m), vfloat_splat(0.5f));
        vfloat_store(after.humidity + column, kept);
        vfloat_store(after.ceiling_m + column, vfloat_max(ceiling, z));
        vfloat_store(rain + column, humidity * (1.0f + upslope) / (1.0f + sunk * (1 / SHADOW_M)));
    }
}

static void repeat_ends(float *row, size_t columns) {
    row[-1] = row[0];
    row[columns] = row[columns - 1];
}

void CNB_KERNEL(carry_rain)(const cnb_field *ground, const cnb_wind *wind, float *air, float *rain) {
    const cnb_window at = ground->at;
    const size_t spacing = at.stride + 32;
    const air_row rows[2] = {{air + 1, air + 1 + spacing}, {air + 1 + 2 * spacing, air + 1 + 3 * spacing}};
    memset(air, 0, 4 * spacing * sizeof *air);
    for (size_t column = 0; column < at.columns; column++) {
        rows[0].humidity[column] = 1;
        rows[0].ceiling_m[column] = ground->values[column] > 0 ? ground->values[column] : 0;
    }
    for (size_t row = 0; row < at.rows; row++) {
        repeat_ends(rows[row & 1].humidity, at.columns);
        repeat_ends(rows[row & 1].ceiling_m, at.columns);
        cross_row(ground->values + row * at.stride, at.stride, wind, rows[row & 1], rows[~row & 1],
                  rain + row * at.stride);
    }
}

static inline void lean_towards(float *row, const float *other, size_t count, float share) {
    for (size_t i = 0; i < count; i += CNB_LANES)
        vfloat_store(row + i, vfloat_mix(vfloat_load(row + i), vfloat_load(other + i), vfloat_splat(share)));
}

void CNB_KERNEL(blur_columns)(const cnb_field *field, float share) {
    const size_t stride = field->at.stride, rows = field->at.rows;
    for (size_t row = 1; row < rows; row++)
        lean_towards(field->values + row * stride, field->values + (row - 1) * stride, stride, share);
    for (size_t row = rows; row > 1; row--)
        lean_towards(field->values + (row - 2) * stride, field->values + (row - 1) * stride, stride, share);
}
