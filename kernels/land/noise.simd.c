#include "simd/vector.h"

/* Cells come from the integer coordinates, so the field is as smooth far from the origin as near it. */
static inline vfloat octave(vint x_mm, vint y_mm, int cell_bits, uint32_t seed) {
    const uint32_t east = 0x9e3779b1U, north = 0x85ebca77U;
    const vuint cell = (vuint)(x_mm >> cell_bits) * east + (vuint)(y_mm >> cell_bits) * north + seed;
    const vfloat across = vfloat_ease(vfloat_unit((vuint)x_mm, 0, cell_bits));
    const vfloat up = vfloat_ease(vfloat_unit((vuint)y_mm, 0, cell_bits));
    const vfloat south_west = vfloat_unit(vuint_hash(cell), 16, 16);
    const vfloat south_east = vfloat_unit(vuint_hash(cell + east), 16, 16);
    const vfloat north_west = vfloat_unit(vuint_hash(cell + north), 16, 16);
    const vfloat north_east = vfloat_unit(vuint_hash(cell + (east + north)), 16, 16);
    return vfloat_mix(vfloat_mix(south_west, south_east, across), vfloat_mix(north_west, north_east, across), up);
}

void CNB_KERNEL(sample_noise)(size_t count, const int32_t *x_mm, const int32_t *y_mm, uint32_t seed, float *noise) {
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vint x = vint_load(x_mm + row), y = vint_load(y_mm + row);
        vfloat_store(noise + row, 0.7f * octave(x, y, 19, seed) + 0.3f * octave(x, y, 17, ~seed));
    }
}
