/* Keeps footprints clear of their lots' edges, as they are turned or spaced. */
#include "buildings/curves.h"
#include "simd/quads.h"

/* A lot's edge, moved in by the margin. */
typedef struct {
    vpoint start, way;
    float margin_m;
} limit;

static inline limit limit_of(const cnb_quads *lots, int edge, size_t row, float margin_m) {
    const vpoint start = vpoint_load(lots, edge, row);
    return (limit){start, vpoint_toward(start, vpoint_load(lots, (edge + 1) % 4, row)), margin_m};
}

static inline vfloat room_within(const limit *edge, vpoint at) {
    return vpoint_seen(vpoint_sub(at, edge->start), edge->way).y - edge->margin_m;
}

static inline vfloat shortest_side_squared(const vpoint corner[4]) {
    return vfloat_min(
        vfloat_min(vpoint_distance_squared(corner[0], corner[1]), vpoint_distance_squared(corner[1], corner[2])),
        vfloat_min(vpoint_distance_squared(corner[2], corner[3]), vpoint_distance_squared(corner[3], corner[0])));
}

static inline vmask is_roomy(vfloat side_squared) {
    return vfloat_less(vfloat_splat(CNB_LEAST_FOOTPRINT_SIDE_M * CNB_LEAST_FOOTPRINT_SIDE_M), side_squared);
}

void CNB_KERNEL(space_footprints)(size_t count, const cnb_quads *lots, float margin_m, const cnb_quads *footprints,
                                  uint8_t *use) {
    const cnb_quads in = *lots, out = *footprints;
    const vfloat zero = vfloat_splat(0);
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4];
        for (int c = 0; c < 4; c++)
            corner[c] = vpoint_load(&out, c, row);
        vmask fits = vuint_has(vuint_load_8(use + row), CNB_LOT_BUILT);
        for (int wall = 0; wall < 4; wall++) {
            const limit edge = limit_of(&in, wall, row, margin_m);
            const int ends[2] = {wall, (wall + 1) % 4}, behind[2] = {(wall + 3) % 4, (wall + 2) % 4};
            vfloat slide = zero;
            for (int i = 0; i < 2; i++) {
                const vfloat lack_m = vfloat_max(-room_within(&edge, corner[ends[i]]), zero);
                const vfloat spare_m = room_within(&edge, corner[behind[i]]);
                fits = vmask_and(fits, vfloat_less(zero, spare_m));
                slide = vfloat_max(slide, lack_m / (lack_m + vfloat_max(spare_m, zero + 1e-6f)));
            }
            for (int i = 0; i < 2; i++)
                corner[ends[i]] = vpoint_mix(corner[ends[i]], corner[behind[i]], slide);
        }
        fits = vmask_and(fits, is_roomy(shortest_side_squared(corner)));
        for (int c = 0; c < 4; c++)
            vpoint_store(&out, c, row, vpoint_select(fits, corner[c], vpoint_load(&out, c, row)));
        vuint_store_8(use + row, vuint_select(fits, vuint_splat(CNB_LOT_BUILT), vuint_splat(CNB_LOT_EMPTY)));
    }
}

/* Cosine and sine by their series, which are within 4e-6 up to 45 degrees. */
static inline vpoint direction_at(vfloat radians) {
    const vfloat square = radians * radians;
    return (vpoint){1.0f + square * (-0.5f + square * (1 / 24.0f + square * (-1 / 720.0f))),
                    radians * (1.0f + square * (-1 / 6.0f + square * (1 / 120.0f + square * (-1 / 5040.0f))))};
}

/* The greatest scale, up to 1, at which corners at these offsets from `centre` are within the limit. */
static inline vfloat scale_within(const limit *edge, vpoint centre, const vpoint offset[4]) {
    const vfloat room_m = vfloat_max(room_within(edge, centre), vfloat_splat(1e-6f));
    vfloat reach_m = room_m;
    for (int c = 0; c < 4; c++)
        reach_m = vfloat_max(reach_m, -vpoint_seen(offset[c], edge->way).y);
    return room_m / reach_m;
}

CNB_WHOLLY_INLINED void CNB_KERNEL(turn_footprints)(size_t count, const cnb_quads *lots, const cnb_turn_rules *rules,
                                                    const cnb_quads *footprints) {
    const cnb_quads in = *lots, out = *footprints;
    const cnb_turn_rules turns = *rules;
    const vpoint zero = {vfloat_splat(0), vfloat_splat(0)};
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vuint random = vuint_hash(vuint_count_from(row) + turns.seed);
        const vmask chosen = vfloat_less(vfloat_unit(random, 0, 16), vfloat_splat(turns.share));
        if (!vmask_bits(chosen))
            continue;
        const vfloat radians = turns.most_radians * along_curve(turns.curve, vfloat_unit(random, 17, 15));
        const vpoint way = direction_at(vfloat_select(vuint_has(random, 1 << 16), -radians, radians));
        vpoint corner[4], offset[4];
        for (int c = 0; c < 4; c++)
            corner[c] = vpoint_load(&out, c, row);
        const vpoint centre = {0.25f * (corner[0].x + corner[1].x + corner[2].x + corner[3].x),
                               0.25f * (corner[0].y + corner[1].y + corner[2].y + corner[3].y)};
        for (int c = 0; c < 4; c++)
            offset[c] = vpoint_placed(zero, way, corner[c].x - centre.x, corner[c].y - centre.y);
        vfloat scale = vfloat_splat(1);
        for (int e = 0; e < 4; e++) {
            const limit edge = limit_of(&in, e, row, turns.margin_m);
            scale = vfloat_min(scale_within(&edge, centre, offset), scale);
        }
        const vmask turned = vmask_and(chosen, is_roomy(scale * scale * shortest_side_squared(corner)));
        for (int c = 0; c < 4; c++)
            vpoint_store(&out, c, row, vpoint_select(turned, vpoint_step(centre, offset[c], scale), corner[c]));
    }
}
