#include "simd/quads.h"

/* Stores cut number `index` of a strip as the left or right side of a lot. Lots on both sides of a cut compute it
 * alike, so they meet exactly. */
static inline vuint store_cut(const cnb_strip *strip, vuint index, uint32_t seed, int side, const cnb_quads *quads,
                              size_t row) {
    const vfloat even = vfloat_from((vint)index);
    const vmask is_end =
        side ? vfloat_less(vfloat_splat((float)strip->lot_count - 0.5f), even) : vfloat_less(even, vfloat_splat(0.5f));
    const vfloat jitter = (vfloat_unit(vuint_hash(index + seed), 16, 16) - 0.5f) * (2 * CNB_LOT_JITTER);
    const vfloat along = vfloat_select(is_end, vfloat_splat(side ? strip->length_m : 0),
                                       strip->first_m + (even + jitter) * strip->pitch_m);
    const vfloat drift = vfloat_select(is_end, vfloat_splat(strip->lean[side] * strip->depth_m), vfloat_splat(0));
    const vpoint way = {vfloat_splat(strip->east), vfloat_splat(strip->north)};
    const vpoint front = vpoint_step((vpoint){vfloat_splat(strip->x), vfloat_splat(strip->y)}, way, along);
    vpoint_store(quads, side, row, front);
    vpoint_store(quads, 3 - side, row, vpoint_placed(front, way, drift, vfloat_splat(strip->depth_m)));
    const uint32_t street = strip->side_streets & (side ? CNB_STREET_ON_RIGHT : CNB_STREET_ON_LEFT);
    return vuint_select(is_end, vuint_splat(street << 16), vuint_splat(0));
}

size_t CNB_KERNEL(slice_strips)(const cnb_strips *strips, uint32_t seed, const cnb_slices *slices) {
    const cnb_slices out = *slices;
    size_t first = 0;
    for (const cnb_strip *next = strips->items, *end = next + strips->count; next < end; next++) {
        const cnb_strip strip = *next;
        for (size_t lot = 0; lot < strip.lot_count; lot += CNB_LANES) {
            const vuint index = vuint_count_from(lot);
            const vuint left = store_cut(&strip, index, seed + (uint32_t)first, 0, &out.quads, first + lot);
            const vuint right = store_cut(&strip, index + 1, seed + (uint32_t)first, 1, &out.quads, first + lot);
            vuint_store(out.tag + first + lot, left | right | (uint32_t)strip.frontage);
        }
        first += strip.lot_count;
    }
    return first;
}
