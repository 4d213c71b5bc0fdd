#include "simd/quads.h"

#define FARTHEST_SETBACK_M 20.0f
/* A detached building is no deeper than this many times the width that it has room for. */
#define DEEPEST_TO_WIDTH 1.1f
/* A detached building is at most about this many times as wide as its type is deep. */
#define WIDEST_TO_DEPTH 1.6f
/* A terraced building on a corner fills its side street, up to this many times its type's depth. */
#define DEEPEST_CORNER 2.0f

/* `typical`, give or take `looseness` of it, by one byte of a hash. */
static inline vfloat vary(float typical, float looseness, vuint random, int byte) {
    return typical * (1 - looseness) + vfloat_unit(random, 8 * byte, 8) * (2 * typical * looseness);
}

/* A lot's side, seen from its front: at depth y it is start_m + lean × y along. */
typedef struct {
    vfloat start_m, lean, depth_m;
} lot_side;

static inline lot_side see_side(vpoint front, vpoint back, vpoint way, vfloat start_m) {
    const vpoint seen = vpoint_seen(vpoint_sub(back, front), way);
    return (lot_side){start_m, seen.x / seen.y, seen.y};
}

/* A footprint's corners, along and behind its lot's front. */
typedef struct {
    vfloat x[4], setback_m, rear_m[2];
} outline;

/* Wall to wall with its neighbours, whatever way the sides run. It stops short of where they nearly meet. */
static inline outline fit_terraced(const cnb_district_type *type, const lot_side side[2], vmask on_corner,
                                   vuint random) {
    outline fit;
    const vfloat shallower_m = vfloat_min(side[0].depth_m, side[1].depth_m);
    const vfloat narrowing = vfloat_max(side[0].lean - side[1].lean, vfloat_splat(1e-3f));
    fit.setback_m = vfloat_min(vary(type->setback_m, type->looseness, random, 0), 0.25f * shallower_m);
    const vfloat depth_m =
        vfloat_select(on_corner, vfloat_splat(DEEPEST_CORNER * type->depth_m), vary(type->depth_m, 0.25f, random, 1));
    const vfloat rear_gap_m = vfloat_select(on_corner, vfloat_splat(type->side_gap_m), vfloat_splat(type->rear_gap_m));
    const vfloat wanted_m =
        vfloat_min(fit.setback_m + depth_m, (side[1].start_m - 1.25f * CNB_LEAST_FOOTPRINT_SIDE_M) / narrowing);
    const vfloat room_m[2] = {vfloat_min(wanted_m, side[0].depth_m - rear_gap_m),
                              vfloat_min(wanted_m, side[1].depth_m - rear_gap_m)};
    /* Sides that would end nearly level end level, which keeps most buildings rectangular. */
    const vfloat least_m = vfloat_min(room_m[0], room_m[1]);
    const vmask level = vfloat_less(0.6f * vfloat_max(room_m[0], room_m[1]), least_m);
    for (int s = 0; s < 2; s++) {
        fit.rear_m[s] = vfloat_select(level, least_m, room_m[s]);
        fit.x[s] = side[s].start_m + side[s].lean * fit.setback_m;
        fit.x[3 - s] = side[s].start_m + side[s].lean * fit.rear_m[s];
    }
    return fit;
}

/* A rectangle. Where the lot fans out it stands back to where there is room; where the lot closes in, it comes forward
 * and is shallower. */
static inline outline fit_detached(const cnb_district_type *type, const lot_side side[2], vuint random) {
    outline fit;
    const vfloat zero = vfloat_splat(0), width_m = side[1].start_m, depth_m = vary(type->depth_m, 0.25f, random, 1);
    const vfloat room_m = vfloat_min(side[0].depth_m, side[1].depth_m) - type->rear_gap_m;
    const vfloat widening = vfloat_max(side[1].lean - side[0].lean, zero);
    const vfloat per_closing = 1.0f / (vfloat_max(side[0].lean, zero) - vfloat_min(side[1].lean, zero) + 1e-3f);
    const vfloat lacking_m = vfloat_max(0.9f * type->depth_m + 2 * type->side_gap_m - width_m, zero);
    const vfloat usual_m =
        vfloat_min(vary(type->setback_m, type->looseness, random, 0),
                   vfloat_min(vfloat_max(room_m - 0.75f * depth_m, 0.15f * room_m), 0.1f * width_m * per_closing));
    const vfloat roomy_m = vfloat_min(lacking_m / (widening + 1e-3f), vfloat_min(widening, zero + 0.5f) * room_m);
    fit.setback_m = vfloat_max(usual_m, vfloat_min(roomy_m, vfloat_splat(FARTHEST_SETBACK_M)));
    const vfloat rear_m = vfloat_min(vfloat_min(fit.setback_m + depth_m, room_m),
                                     (0.42f * width_m + widening * fit.setback_m) * per_closing);
    const vfloat from_m = vfloat_max(side[0].lean * fit.setback_m, side[0].lean * rear_m);
    const vfloat to_m = width_m + vfloat_min(side[1].lean * fit.setback_m, side[1].lean * rear_m);
    const vfloat spare_m =
        0.5f * vfloat_max(to_m - from_m - (WIDEST_TO_DEPTH * type->depth_m + 2 * type->side_gap_m), zero);
    fit.x[0] = fit.x[3] = from_m + spare_m;
    fit.x[1] = fit.x[2] = to_m - spare_m;
    fit.rear_m[0] = fit.rear_m[1] = vfloat_min(rear_m, fit.setback_m + DEEPEST_TO_WIDTH * (to_m - from_m));
    return fit;
}

void CNB_KERNEL(fit_footprints)(size_t count, const cnb_quads *lots, const uint8_t *side_streets,
                                const cnb_footprint_rules *rules, const cnb_quads *footprints, uint8_t *use) {
    const cnb_quads in = *lots, out = *footprints;
    const cnb_footprint_rules asked = *rules;
    const bool is_terraced = asked.type->side_gap_m < CNB_DETACHED_GAP_M;
    cnb_district_type type = *asked.type;
    type.side_gap_m = asked.side_gap_m;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vuint random = vuint_hash(vuint_count_from(row) + asked.seed);
        const vpoint left = vpoint_load(&in, 0, row), right = vpoint_load(&in, 1, row);
        const vfloat width_m = vpoint_distance(left, right);
        const vpoint way = vpoint_toward(left, right);
        const lot_side side[2] = {see_side(left, vpoint_load(&in, 3, row), way, vfloat_splat(0)),
                                  see_side(right, vpoint_load(&in, 2, row), way, width_m)};
        const vmask on_corner = vuint_has(vuint_load_8(side_streets + row), CNB_STREET_ON_LEFT | CNB_STREET_ON_RIGHT);
        const outline fit =
            is_terraced ? fit_terraced(&type, side, on_corner, random) : fit_detached(&type, side, random);

        /* The gaps at the sides are cut off by chords, so the footprint stays inside any convex lot. */
        const vpoint front[2] = {vpoint_placed(left, way, fit.x[0], fit.setback_m),
                                 vpoint_placed(left, way, fit.x[1], fit.setback_m)};
        const vpoint back[2] = {vpoint_placed(left, way, fit.x[3], fit.rear_m[0]),
                                vpoint_placed(left, way, fit.x[2], fit.rear_m[1])};
        const vfloat front_m = fit.x[1] - fit.x[0], per_front = 1.0f / front_m, most = vfloat_splat(0.2f);
        const vfloat from = vfloat_min(vary(type.side_gap_m, type.looseness, random, 2) * per_front, most);
        const vfloat to = 1.0f - vfloat_min(vary(type.side_gap_m, type.looseness, random, 3) * per_front, most);
        vpoint_store(&out, 0, row, vpoint_mix(front[0], front[1], from));
        vpoint_store(&out, 1, row, vpoint_mix(front[0], front[1], to));
        vpoint_store(&out, 2, row, vpoint_mix(back[0], back[1], to));
        vpoint_store(&out, 3, row, vpoint_mix(back[0], back[1], from));

        const vfloat ends_m[2] = {front_m * (to - from), (fit.x[2] - fit.x[3]) * (to - from)};
        const vfloat deep_m = vfloat_min(fit.rear_m[0], fit.rear_m[1]) - fit.setback_m;
        const vfloat shortest_m = vfloat_min(vfloat_min(ends_m[0], ends_m[1]), vfloat_min(front_m, deep_m));
        const vmask roomy = vmask_and(vfloat_less(vfloat_splat(CNB_LEAST_FOOTPRINT_SIDE_M), shortest_m),
                                      vfloat_less(vfloat_splat(2 * asked.least_m2), (ends_m[0] + ends_m[1]) * deep_m));
        vuint_store_8(use + row, vuint_select(roomy, vuint_splat(CNB_LOT_BUILT), vuint_splat(CNB_LOT_EMPTY)));
    }
}

void CNB_KERNEL(pack_footprints)(size_t count, const cnb_quads *footprints, cnb_position origin,
                                 const cnb_drafts *drafts) {
    const cnb_quads in = *footprints;
    const cnb_drafts out = *drafts;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vpoint corner[4] = {vpoint_load(&in, 0, row), vpoint_load(&in, 1, row), vpoint_load(&in, 2, row),
                                  vpoint_load(&in, 3, row)};
        const vint x_cm = nearest_cm((corner[0].x + corner[1].x + corner[2].x + corner[3].x) * 0.25f);
        const vint y_cm = nearest_cm((corner[0].y + corner[1].y + corner[2].y + corner[3].y) * 0.25f);
        vint_store(out.x_mm + row, world_mm(origin.x_mm, x_cm));
        vint_store(out.y_mm + row, world_mm(origin.y_mm, y_cm));
        for (int c = 0; c < 4; c++) {
            const vuint dx_cm = (vuint)nearest_cm(corner[c].x) - (vuint)x_cm;
            const vuint dy_cm = (vuint)nearest_cm(corner[c].y) - (vuint)y_cm;
            vuint_store(out.corner[c] + row, (dx_cm & 0xffff) | dy_cm << 16);
        }
    }
}
