/* Keeps a block's lots apart. The land in a strip that is nearer to its frontage than to a lot's own is convex, with
 * three sides: the strip's two ends, and the line midway between the frontages. The lot is cut back to whichever of
 * them leaves it most. Of two lots that would share a point, at least one is then clear of it, so no pair need agree.
 */
#include "simd/quads.h"

/* Lots that share a side with a strip must not be cut back by rounding. */
#define SLACK_M 0.004f

/* A vector of lots. Each side runs from its front corner for a share of its full run. */
typedef struct {
    vpoint front[2], run[2];
    vfloat share[2];
    vfloat west, south, east, north, frontage;
    vmask exists;
} vlots;

static inline vlots load_lots(const cnb_slices *slices, size_t row, size_t count) {
    vlots lots = {.frontage = vfloat_from((vint)(vuint_load(slices->tag + row) & 0xffff)),
                  .exists = vmask_rows(row, count)};
    vpoint least[2], most[2];
    for (int side = 0; side < 2; side++) {
        const vpoint front = vpoint_load(&slices->quads, side, row), back = vpoint_load(&slices->quads, 3 - side, row);
        lots.front[side] = front;
        lots.run[side] = vpoint_sub(back, front);
        lots.share[side] = vfloat_splat(1);
        least[side] = (vpoint){vfloat_min(front.x, back.x), vfloat_min(front.y, back.y)};
        most[side] = (vpoint){vfloat_max(front.x, back.x), vfloat_max(front.y, back.y)};
    }
    const vfloat far = vfloat_splat(INFINITY);
    lots.west = vfloat_select(lots.exists, vfloat_min(least[0].x, least[1].x), far);
    lots.south = vfloat_select(lots.exists, vfloat_min(least[0].y, least[1].y), far);
    lots.east = vfloat_select(lots.exists, vfloat_max(most[0].x, most[1].x), -far);
    lots.north = vfloat_select(lots.exists, vfloat_max(most[0].y, most[1].y), -far);
    return lots;
}

static inline vmask spans_meet(vfloat least, vfloat most, vfloat other_least, vfloat other_most) {
    return vmask_and(vfloat_less(least, other_most), vfloat_less(other_least, most));
}

/* The lots that a strip might overlap. */
static inline vmask find_near(const vlots *lots, const cnb_strips *strips, size_t s) {
    const vfloat half_round = vfloat_splat(0.5f * (float)strips->frontage_count);
    const vfloat apart = vfloat_abs(lots->frontage - (float)strips->items[s].frontage);
    return vmask_and(
        vfloat_less(vfloat_abs(apart - half_round), half_round - 1.5f),
        vmask_and(
            spans_meet(lots->west, lots->east, vfloat_splat(strips->west[s]), vfloat_splat(strips->east[s])),
            spans_meet(lots->south, lots->north, vfloat_splat(strips->south[s]), vfloat_splat(strips->north[s]))));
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

static inline void yield_to(vlots *lots, vmask near, const cnb_strip *strip, float depth_m) {
    const vpoint start = {vfloat_splat(strip->x), vfloat_splat(strip->y)};
    const vpoint way = {vfloat_splat(strip->east), vfloat_splat(strip->north)};
    const vpoint front[2] = {vpoint_seen(vpoint_sub(lots->front[0], start), way),
                             vpoint_seen(vpoint_sub(lots->front[1], start), way)};
    /* A lot behind the strip has only to keep off its street. */
    const vmask is_behind = vfloat_less(front[0].y + front[1].y, vfloat_splat(0));
    const float rivalry_m = strip->depth_m > 0 ? depth_m : 0;
    vfloat clear_m[3][2], closing_m[3][2], best[2] = {vfloat_splat(0), vfloat_splat(0)};
    for (int side = 0; side < 2; side++) {
        const vpoint run = vpoint_seen(lots->run[side], way);
        clear_m[0][side] = vfloat_select(is_behind, -front[side].y, front[side].y) + SLACK_M;
        closing_m[0][side] = vfloat_select(is_behind, run.y, rivalry_m - run.y);
        clear_m[1][side] = strip->lean[0] * front[side].y - front[side].x + SLACK_M;
        closing_m[1][side] = run.x - strip->lean[0] * run.y;
        clear_m[2][side] = front[side].x - strip->lean[1] * front[side].y + (SLACK_M - strip->length_m);
        closing_m[2][side] = strip->lean[1] * run.y - run.x;
    }
#pragma GCC unroll 3
    for (int line = 0; line < 3; line++)
        try_line(lots, clear_m[line], closing_m[line], best);
    for (int side = 0; side < 2; side++)
        lots->share[side] = vfloat_select(near, best[side], lots->share[side]);
}

static inline void yield_to_strips(vlots *lots, const cnb_strips *strips, float depth_m) {
    enum { BATCH = 64 };
    const vfloat west = vfloat_splat(-vfloat_most(-lots->west)), east = vfloat_splat(vfloat_most(lots->east));
    const vfloat south = vfloat_splat(-vfloat_most(-lots->south)), north = vfloat_splat(vfloat_most(lots->north));
    for (size_t first = 0; first < strips->count; first += BATCH) {
        const size_t count = strips->count - first < BATCH ? strips->count - first : BATCH;
        uint64_t around = 0, near = 0;
        for (size_t s = first; s < first + count; s += CNB_LANES) {
            const vmask meets =
                vmask_and(spans_meet(west, east, vfloat_load(strips->west + s), vfloat_load(strips->east + s)),
                          spans_meet(south, north, vfloat_load(strips->south + s), vfloat_load(strips->north + s)));
            around |= (uint64_t)vmask_bits(meets) << (s - first);
        }
        /* Sifting first costs less than the branches that it saves. */
        for (around &= UINT64_MAX >> (BATCH - count); around; around &= around - 1) {
            const int bit = __builtin_ctzll(around);
            near |= (uint64_t)(vmask_bits(find_near(lots, strips, first + bit)) != 0) << bit;
        }
        for (; near; near &= near - 1) {
            const size_t s = first + __builtin_ctzll(near);
            yield_to(lots, find_near(lots, strips, s), &strips->items[s], depth_m);
        }
    }
}

size_t CNB_KERNEL(trim_lots)(size_t count, const cnb_slices *slices, const cnb_strips *strips, float depth_m,
                             size_t first, const cnb_quads *lots, uint8_t *side_streets) {
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vlots trimmed = load_lots(slices, row, count);
        yield_to_strips(&trimmed, strips, depth_m);
        vpoint corner[4];
        vmask kept = trimmed.exists;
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
        vuint_store_8(side_streets + first, vuint_compress(kept, vuint_load(slices->tag + row) >> 16));
        first += (size_t)__builtin_popcount(vmask_bits(kept));
    }
    return first;
}
