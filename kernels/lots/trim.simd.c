/* Keeps a block's lots apart. The land in a strip that is nearer to its frontage than to a lot's own is convex, with
 * three sides: the strip's two ends, and the line midway between the frontages. The lot is cut back to whichever of
 * them leaves it most. Any point in two strips is then given up by one lot or the other, so no pair need agree. */
#include "simd/quads.h"

/* Rounding must not cut back a lot that shares a side with a strip, nor let two in line both pass as the nearer. */
#define SLACK_M 0.004f

enum { FEW_STRIPS = 8, BATCH = 64 };

/* A vector of lots. Each side runs from its front corner for a share of its full run. */
typedef struct {
    vpoint front[2], run[2];
    vfloat share[2];
    vfloat strip;
    vbox box;
} vlots;

static inline vlots load_lots(const cnb_slices *slices, size_t row, vmask exists) {
    vlots lots;
    vbox sides[2];
    for (int side = 0; side < 2; side++) {
        const vpoint front = vpoint_load(&slices->quads, side, row), back = vpoint_load(&slices->quads, 3 - side, row);
        lots.front[side] = front;
        lots.run[side] = vpoint_sub(back, front);
        lots.share[side] = vfloat_splat(1);
        sides[side] = vbox_around(front, back);
    }
    lots.strip = vfloat_from((vint)(vuint_load(slices->tag + row) >> 2));
    lots.box = vbox_where(exists, vbox_joined(sides[0], sides[1]));
    return lots;
}

/* The lots that might reach into a strip. */
static inline vmask find_near(const vlots *lots, const cnb_strips *strips, cnb_strip_ring ring, uint32_t s) {
    const vfloat half_round = vfloat_splat(0.5f * (float)(int32_t)ring.count);
    const vfloat apart = vfloat_abs(lots->strip - (float)(int32_t)s);
    const vbox box = {{vfloat_splat(strips->least[0][s]), vfloat_splat(strips->least[1][s])},
                      {vfloat_splat(strips->most[0][s]), vfloat_splat(strips->most[1][s])}};
    return vmask_and(vfloat_less(vfloat_abs(apart - half_round), half_round - 1.5f), vboxes_meet(lots->box, box));
}

/* A bit for each of `count` strips that some lot might reach into. Finding them all first saves many a branch. */
static inline uint64_t sift(const vlots *lots, const cnb_strips *strips, cnb_strip_ring ring, uint32_t first,
                            uint32_t count) {
    uint64_t around = count <= FEW_STRIPS ? UINT64_MAX : 0, near = 0;
    if (count > FEW_STRIPS) {
        const vbox each = lots->box;
        const vbox whole = {{vfloat_splat(-vfloat_most(-each.least.x)), vfloat_splat(-vfloat_most(-each.least.y))},
                            {vfloat_splat(vfloat_most(each.most.x)), vfloat_splat(vfloat_most(each.most.y))}};
        for (uint32_t s = first; s < first + count; s += CNB_LANES) {
            const vbox box = {{vfloat_load(strips->least[0] + s), vfloat_load(strips->least[1] + s)},
                              {vfloat_load(strips->most[0] + s), vfloat_load(strips->most[1] + s)}};
            around |= (uint64_t)vmask_bits(vboxes_meet(whole, box)) << (s - first);
        }
    }
    for (around &= UINT64_MAX >> (BATCH - count); around; around &= around - 1) {
        const int bit = __builtin_ctzll(around);
        near |= (uint64_t)(vmask_bits(find_near(lots, strips, ring, first + bit)) != 0) << bit;
    }
    return near;
}

/* Cuts the lots back to a line, and keeps that in `best` where it leaves more. Each front corner is `clear_m` from the
 * line, and its side's full run takes it `closing_m` nearer. */
static inline void try_line(const vlots *lots, const vfloat clear_m[2], const vfloat closing_m[2], vfloat best[2]) {
    vfloat share[2];
    for (int side = 0; side < 2; side++)
        share[side] = vfloat_min(lots->share[side], clear_m[side] / vfloat_max(closing_m[side], vfloat_splat(1e-4f)));
    const vmask better = vmask_and(vfloat_less(vfloat_splat(0), vfloat_min(share[0], share[1])),
                                   vfloat_less(best[0] * best[1], share[0] * share[1]));
    for (int side = 0; side < 2; side++)
        best[side] = vfloat_select(better, share[side], best[side]);
}

/* The lots' sides as seen from a frontage: x along it, and y into the block. */
typedef struct {
    vpoint front[2], run[2];
} seen_lots;

/* What a lot must keep out of, seen in the same way: a strip, or only its frontage. */
typedef struct {
    float end_m[2], lean[2];
    float rivalry_m; /* the depth of the lots, if it has lots of its own */
} claim;

static inline void yield_to_claim(vlots *lots, vmask near, const seen_lots *seen, claim other) {
    /* A lot behind the strip has only to keep off its street. */
    const vmask is_behind = vfloat_less(seen->front[0].y, -seen->front[1].y);
    vfloat clear_m[3][2], closing_m[3][2], best[2] = {vfloat_splat(0), vfloat_splat(0)};
    for (int side = 0; side < 2; side++) {
        const vpoint front = seen->front[side], run = seen->run[side];
        clear_m[0][side] = vfloat_select(is_behind, -front.y, front.y) - SLACK_M;
        closing_m[0][side] = vfloat_select(is_behind, run.y, other.rivalry_m - run.y);
        clear_m[1][side] = other.lean[0] * front.y - front.x + (SLACK_M + other.end_m[0]);
        closing_m[1][side] = run.x - other.lean[0] * run.y;
        clear_m[2][side] = front.x - other.lean[1] * front.y + (SLACK_M - other.end_m[1]);
        closing_m[2][side] = other.lean[1] * run.y - run.x;
    }
#pragma GCC unroll 3
    for (int line = 0; line < 3; line++)
        try_line(lots, clear_m[line], closing_m[line], best);
    for (int side = 0; side < 2; side++)
        lots->share[side] = vfloat_select(near, best[side], lots->share[side]);
}

static inline void yield_to_strip(vlots *lots, const cnb_strips *strips, cnb_strip_ring ring, uint32_t s) {
    const vmask near = find_near(lots, strips, ring, s);
    const vpoint start = {vfloat_splat(strips->x[s]), vfloat_splat(strips->y[s])};
    const vpoint way = {vfloat_splat(strips->east[s]), vfloat_splat(strips->north[s])};
    const seen_lots seen = {
        {vpoint_seen(vpoint_sub(lots->front[0], start), way), vpoint_seen(vpoint_sub(lots->front[1], start), way)},
        {vpoint_seen(lots->run[0], way), vpoint_seen(lots->run[1], way)}};
    const claim land = {{strips->end_m[0][s], strips->end_m[1][s]},
                        {strips->lean[0][s], strips->lean[1][s]},
                        (float)(strips->lot_count[s] != 0) * ring.depth_m};
    yield_to_claim(lots, near, &seen, land);

    /* A strip may leave some of its frontage to a corner lot. That stops only the lots that straddle its line. */
    const vbox fronts = vbox_around(seen.front[0], seen.front[1]);
    const vbox backs = vbox_around(vpoint_step(seen.front[0], seen.run[0], lots->share[0]),
                                   vpoint_step(seen.front[1], seen.run[1], lots->share[1]));
    const vbox box = vbox_joined(fronts, backs);
    const vmask straddles = vmask_and(near, vfloat_less(box.least.y * box.most.y, vfloat_splat(0)));
    const float length_m = strips->length_m[s];
    if ((vmask_bits(straddles) != 0) & ((land.end_m[0] > 0) | (land.end_m[1] < length_m)))
        yield_to_claim(lots, straddles, &seen, (claim){{0, length_m}});
}

static inline void yield_to_ring(vlots *lots, const cnb_strips *strips, cnb_strip_ring ring) {
    for (uint32_t first = ring.first, end = first + ring.count; first < end; first += BATCH)
        for (uint64_t near = sift(lots, strips, ring, first, end - first < BATCH ? end - first : BATCH); near;
             near &= near - 1)
            yield_to_strip(lots, strips, ring, first + __builtin_ctzll(near));
}

CNB_WHOLLY_INLINED size_t CNB_KERNEL(trim_lots)(const cnb_strips *strips, const cnb_slices *slices, cnb_strip_ring ring,
                                                size_t first, const cnb_quads *lots, uint8_t *side_streets) {
    const size_t end = slices->first[ring.first + ring.count];
    for (size_t row = slices->first[ring.first]; row < end; row += CNB_LANES) {
        vmask kept = vmask_rows(row, end);
        vlots trimmed = load_lots(slices, row, kept);
        yield_to_ring(&trimmed, strips, ring);
        vpoint corner[4];
        for (int side = 0; side < 2; side++) {
            corner[side] = trimmed.front[side];
            corner[3 - side] = vpoint_step(corner[side], trimmed.run[side], trimmed.share[side]);
            kept = vmask_and(kept, vfloat_less(vfloat_splat(CNB_LEAST_LOT_DEPTH_M * CNB_LEAST_LOT_DEPTH_M),
                                               vpoint_distance_squared(corner[side], corner[3 - side])));
        }
        const vfloat reach_squared =
            vfloat_max(vpoint_distance_squared(corner[0], corner[1]), vpoint_distance_squared(corner[0], corner[2]));
        kept = vmask_and(kept, vfloat_less(reach_squared, vfloat_splat(CNB_LONGEST_LOT_M * CNB_LONGEST_LOT_M)));
        for (int c = 0; c < 4; c++)
            vpoint_store(lots, c, first,
                         (vpoint){vfloat_compress(kept, corner[c].x), vfloat_compress(kept, corner[c].y)});
        vuint_store_8(side_streets + first, vuint_compress(kept, vuint_load(slices->tag + row) & 3));
        first += (size_t)__builtin_popcount(vmask_bits(kept));
    }
    return first;
}
