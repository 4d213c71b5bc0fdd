#include "land/lattice.h"

typedef struct {
    const float *at; /* the first of the coarse points in hand */
    ptrdiff_t stride;
    vuint column; /* on the fine lattice */
    uint32_t row, seed;
    float amplitude;
} squares;

static inline vfloat corner(const squares *s, int east, int north) {
    return vfloat_load(s->at + north * s->stride + east);
}

static inline vfloat displace(const squares *s, vfloat mean, int east, int north) {
    return mean +
           s->amplitude * vfloat_signed(hash_point(s->column + (uint32_t)east, s->row + (uint32_t)north, s->seed), 22);
}

static inline vfloat centre(const squares *s, int east, int north) {
    const vfloat sum = (corner(s, east, north) + corner(s, east + 1, north)) +
                       (corner(s, east, north + 1) + corner(s, east + 1, north + 1));
    return displace(s, 0.25f * sum, 2 * east + 1, 2 * north + 1);
}

static inline void interleave(float *to, vfloat even, vfloat odd) {
    float evens[CNB_LANES], odds[CNB_LANES];
    vfloat_store(evens, even);
    vfloat_store(odds, odd);
    for (size_t lane = 0; lane < CNB_LANES; lane++) {
        to[2 * lane] = evens[lane];
        to[2 * lane + 1] = odds[lane];
    }
}

void CNB_KERNEL(subdivide)(const cnb_field *coarse, bool diamonds, float amplitude, uint32_t seed,
                           const cnb_field *fine) {
    const cnb_window from = coarse->at;
    for (size_t row = 1; row + 1 < from.rows; row++) {
        for (size_t column = 1; column + 1 < from.columns; column += CNB_LANES) {
            const squares s = {coarse->values + row * from.stride + column,
                               (ptrdiff_t)from.stride,
                               (vuint_count_from(column) + (uint32_t)from.column) * 2,
                               2 * ((uint32_t)row + (uint32_t)from.row),
                               seed,
                               amplitude};
            const vfloat kept = corner(&s, 0, 0), middle = centre(&s, 0, 0);
            vfloat south = 0.5f * (kept + corner(&s, 1, 0)), west = 0.5f * (kept + corner(&s, 0, 1));
            if (diamonds) {
                south = 0.5f * south + 0.25f * (middle + centre(&s, 0, -1));
                west = 0.5f * west + 0.25f * (middle + centre(&s, -1, 0));
            }
            float *out = fine->values + 2 * (row - 1) * fine->at.stride + 2 * (column - 1);
            interleave(out, kept, displace(&s, south, 1, 0));
            interleave(out + fine->at.stride, displace(&s, west, 0, 1), middle);
        }
    }
}
