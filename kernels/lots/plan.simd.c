/* Gives each frontage a strip of land that meets its neighbours' with no gap. */
#include "simd/quads.h"

#define MOST_LEAN 1.0f
/* A step in the street's edge that is shorter than this, such as the flare of a bulb, has no lot of its own. */
#define LONGEST_STEP_M 7.0f

typedef struct {
    vpoint way;
    vfloat length_m;
    vmask has_road;
} vfrontage;

static inline vfrontage load_frontage(const cnb_strips *strips, size_t row) {
    return (vfrontage){{vfloat_load(strips->east + row), vfloat_load(strips->north + row)},
                       vfloat_load(strips->length_m + row),
                       vuint_has(vuint_load_8(strips->flags + row), CNB_FRONTAGE_HAS_ROAD)};
}

/* The cosine and sine of the turn from one frontage to a later one. The sine is positive if it is into the block. */
static inline vpoint turn_between(const vfrontage *before, const vfrontage *after) {
    return vpoint_seen(after->way, before->way);
}

static inline vmask is_inward(vpoint turn) {
    return vfloat_less(vfloat_splat(0), turn.y);
}

/* Whether the middle one of three is a step, or a chamfer too short for a lot, between two that run much the same way.
 */
static inline vmask is_stub(const vfrontage three[3]) {
    const vpoint in = turn_between(&three[0], &three[1]), out = turn_between(&three[1], &three[2]);
    const vfloat longest_m = vfloat_select(vmask_or(is_inward(in), is_inward(out)), vfloat_splat(LONGEST_STEP_M),
                                           vfloat_splat(CNB_LEAST_LOT_FRONT_M));
    const vmask is_gentle = vmask_and(vfloat_less(vfloat_splat(0.5f), vfloat_min(in.x, out.x)),
                                      vfloat_less(vfloat_splat(0.1f), turn_between(&three[0], &three[2]).x));
    return vmask_without(vmask_and(is_gentle, vfloat_less(three[1].length_m, longest_m)),
                         vmask_and(is_inward(in), is_inward(out)));
}

/* The least of two frontages takes the corner between them: the shorter, if it is long enough for a lot. */
static inline vfloat rank_at_corner(const vfrontage *frontage, float width_m) {
    const vmask is_short = vfloat_less(frontage->length_m, vfloat_splat(0.6f * width_m));
    return vfloat_select(frontage->has_road, vfloat_select(is_short, 1e5f - frontage->length_m, frontage->length_m),
                         vfloat_splat(INFINITY));
}

/* How a strip meets the next. Both lengths count toward the strip's middle. */
typedef struct {
    vfloat trim_m, lean;
    vmask has_street;
} strip_end;

/* Of a frontage's two ends, `three` are it and the next two beyond that end, in their order round the block. */
static inline strip_end plan_end(const vfrontage three[3], int end, cnb_lot_size size) {
    const vfrontage *before = &three[1 - end], *after = before + 1;
    const vpoint turn = turn_between(before, after), across = turn_between(&three[0], &three[2]);
    const vmask is_bridged = is_stub(three);
    const vmask is_corner =
        vmask_without(vmask_and(is_inward(turn), vfloat_less(turn.x, vfloat_splat(CNB_COS_SHARPEST_BEND))), is_bridged);

    /* A side halves the turn, or that of the two frontages across a stub. It goes through the stub's inward corner, or
     * the middle of a chamfer, so a strip reaches past outward corners only. */
    const vfloat cosine = vfloat_select(is_bridged, across.x, turn.x),
                 sine = vfloat_select(is_bridged, across.y, turn.y);
    const vfloat fanned = vfloat_max(sine / vfloat_max(1 + cosine, vfloat_splat(1e-3f)), vfloat_splat(-MOST_LEAN));
    const vmask is_step = is_inward(turn_between(&three[end], &three[end + 1]));
    const vfloat pivot_m = vfloat_select(is_step, three[1].length_m, 0.5f * three[1].length_m);
    const vfloat reach_m = vfloat_select(vmask_without(is_bridged, is_inward(turn)),
                                         pivot_m * (turn.x + fanned * turn.y), vfloat_splat(0));

    /* At a street corner both strips end parallel to the other's street, but not in the point of a sharp wedge. */
    const vfloat per_sine = 1.0f / vfloat_max(turn.y, vfloat_splat(1e-3f)), parallel = -turn.x * per_sine;
    const vmask before_wins = vfloat_less(rank_at_corner(before, size.width_m), rank_at_corner(after, size.width_m));
    const vmask wins = end ? vmask_and(is_corner, before_wins) : vmask_without(is_corner, before_wins);
    const vfloat ceded =
        vfloat_max(parallel - MOST_LEAN, vfloat_splat(0)) + vfloat_select(wins, vfloat_splat(0), per_sine);
    return (strip_end){vfloat_select(is_corner, ceded * size.depth_m, -reach_m),
                       vfloat_select(is_corner, vfloat_min(parallel, vfloat_splat(MOST_LEAN)), fanned),
                       vmask_and(wins, vmask_and(before->has_road, after->has_road))};
}

/* Cuts are evenly spaced at half the depth, so that lots have like areas; but an end lot keeps some front and back. */
static inline vfloat margin_m(vfloat lean, cnb_lot_size size) {
    const vfloat drift_m = lean * size.depth_m;
    return vfloat_max(vfloat_max(0.5f * drift_m, drift_m - 0.4f * size.width_m), vfloat_splat(-0.25f * size.width_m));
}

static inline void store_strips(const cnb_strips *strips, size_t row, const vfrontage *own, const strip_end ends[2],
                                vmask has_lots, cnb_lot_size size) {
    const vfloat zero = vfloat_splat(0);
    const vfloat end_m[2] = {vfloat_select(has_lots, ends[0].trim_m, zero),
                             own->length_m - vfloat_select(has_lots, ends[1].trim_m, zero)};
    const vfloat lean[2] = {vfloat_select(has_lots, ends[0].lean, zero), vfloat_select(has_lots, -ends[1].lean, zero)};
    const vfloat first_m = end_m[0] + margin_m(ends[0].lean, size);
    const vfloat span_m = end_m[1] - margin_m(ends[1].lean, size) - first_m;
    const vfloat lots = vfloat_floor(vfloat_clamp(span_m * (1 / size.width_m) + 0.5f, 1, UINT16_MAX));
    const vfloat closed_m = (end_m[1] - end_m[0] - CNB_LEAST_LOT_BACK_M) / vfloat_max(lean[0] - lean[1], zero + 1e-3f);
    const vfloat depth_m = vfloat_select(has_lots, vfloat_min(vfloat_splat(size.depth_m), closed_m), zero);
    vfloat_store(strips->depth_m + row, depth_m);
    vfloat_store(strips->first_m + row, first_m);
    vfloat_store(strips->pitch_m + row, span_m / lots);
    vuint_store(strips->lot_count + row, (vuint)vint_truncate(vfloat_select(has_lots, lots, zero)));
    vuint_store(strips->side_streets + row,
                vuint_select(ends[0].has_street, vuint_splat(CNB_STREET_ON_LEFT), vuint_splat(0)) |
                    vuint_select(ends[1].has_street, vuint_splat(CNB_STREET_ON_RIGHT), vuint_splat(0)));

    const vpoint start = {vfloat_load(strips->x + row), vfloat_load(strips->y + row)};
    vbox box = vbox_around(start, vpoint_step(start, own->way, own->length_m));
    for (int end = 0; end < 2; end++) {
        const vpoint front = vpoint_step(start, own->way, end_m[end]);
        box = vbox_joined(box, vbox_around(front, vpoint_placed(front, own->way, lean[end] * depth_m, depth_m)));
        vfloat_store(strips->end_m[end] + row, end_m[end]);
        vfloat_store(strips->lean[end] + row, lean[end]);
    }
    vfloat_store(strips->least[0] + row, box.least.x);
    vfloat_store(strips->least[1] + row, box.least.y);
    vfloat_store(strips->most[0] + row, box.most.x);
    vfloat_store(strips->most[1] + row, box.most.y);
}

CNB_WHOLLY_INLINED void CNB_KERNEL(plan_strips)(const cnb_strips *strips, cnb_lot_size size) {
    const cnb_strips all = *strips;
    for (size_t row = CNB_REPEATED_FRONTAGES; row + CNB_REPEATED_FRONTAGES < all.count; row += CNB_LANES) {
        const vfrontage five[5] = {load_frontage(&all, row - 2), load_frontage(&all, row - 1), load_frontage(&all, row),
                                   load_frontage(&all, row + 1), load_frontage(&all, row + 2)};
        const vfrontage *own = &five[2];
        const strip_end ends[2] = {plan_end(five, 0, size), plan_end(five + 2, 1, size)};
        const vmask is_long =
            vfloat_less(vfloat_splat(CNB_LEAST_LOT_FRONT_M), own->length_m - ends[0].trim_m - ends[1].trim_m);
        const vmask is_repeat = vuint_has(vuint_load_8(all.flags + row), CNB_FRONTAGE_IS_REPEAT);
        store_strips(&all, row, own, ends,
                     vmask_without(vmask_and(own->has_road, is_long), vmask_or(is_repeat, is_stub(five + 1))), size);
    }
}
