#include "simd/quads.h"

/* Notes each strip's first slice, and tags each slice with its strip. Returns how many there are. */
static inline uint32_t number_slices(const cnb_strips *strips, const cnb_slices *slices) {
    uint32_t count = 0, s = CNB_REPEATED_FRONTAGES;
    for (; s + CNB_REPEATED_FRONTAGES < strips->count; s++) {
        const uint32_t end = count + strips->lot_count[s];
        slices->first[s] = count;
        do
            vuint_store(slices->tag + count, vuint_splat(s));
        while ((count += CNB_LANES) < end);
        count = end;
    }
    return slices->first[s] = count;
}

/* Slices a vector of rows whose strips lie within a vector of `base`, and returns their tags. */
static inline vuint slice(const cnb_strips *strips, const cnb_slices *slices, uint32_t seed, size_t row, uint32_t base,
                          vuint offset) {
    const vpoint start = {vfloat_pick(strips->x + base, offset), vfloat_pick(strips->y + base, offset)};
    const vpoint way = {vfloat_pick(strips->east + base, offset), vfloat_pick(strips->north + base, offset)};
    const vfloat depth_m = vfloat_pick(strips->depth_m + base, offset);
    const vfloat number = vfloat_from((vint)(vuint_count_from(row) - vuint_pick(slices->first + base, offset)));
    const vfloat count = vfloat_from((vint)vuint_pick(strips->lot_count + base, offset));
    const vmask is_end[2] = {vfloat_less(number, vfloat_splat(0.5f)), vfloat_less(count - 1.5f, number)};
    vuint ends = vuint_splat(0);
    /* Lots on both sides of a cut compute it alike, so they meet exactly. */
    for (int side = 0; side < 2; side++) {
        const vuint random = vuint_hash(vuint_count_from(row + side) + seed);
        const vfloat jitter = (vfloat_unit(random, 16, 16) - 0.5f) * (2 * CNB_LOT_JITTER);
        const vfloat cut_m = vfloat_pick(strips->first_m + base, offset) +
                             (number + (float)side + jitter) * vfloat_pick(strips->pitch_m + base, offset);
        const vfloat along_m = vfloat_select(is_end[side], vfloat_pick(strips->end_m[side] + base, offset), cut_m);
        const vfloat lean =
            vfloat_select(is_end[side], vfloat_pick(strips->lean[side] + base, offset), vfloat_splat(0));
        const vpoint front = vpoint_step(start, way, along_m);
        vpoint_store(&slices->quads, side, row, front);
        vpoint_store(&slices->quads, 3 - side, row, vpoint_placed(front, way, lean * depth_m, depth_m));
        ends |=
            vuint_select(is_end[side], vuint_splat(side ? CNB_STREET_ON_RIGHT : CNB_STREET_ON_LEFT), vuint_splat(0));
    }
    return (vuint_pick(strips->side_streets + base, offset) & ends) | (offset + base) << 2;
}

void CNB_KERNEL(slice_strips)(const cnb_strips *strips, uint32_t seed, const cnb_slices *slices) {
    const cnb_strips in = *strips;
    const cnb_slices out = *slices;
    const uint32_t count = number_slices(&in, &out);
    for (size_t row = 0; row < count;) {
        const uint32_t base = out.tag[row];
        const vuint strip = vuint_load(out.tag + row);
        /* Strips with no lots may put the last of these out of reach, and then they wait for the next turn. */
        const vmask done =
            vmask_and(vmask_rows(row, count), vfloat_less(vfloat_from((vint)(strip - base)), vfloat_splat(CNB_LANES)));
        vuint_store(out.tag + row, vuint_select(done, slice(&in, &out, seed, row, base, strip - base), strip));
        row += (size_t)__builtin_popcount(vmask_bits(done));
    }
}
