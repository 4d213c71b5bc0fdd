/* What lots and buildings need to know of the ground under them. */
#include "land/lattice.h"
#include "simd/quads.h"

static inline vpoint in_cells(const cnb_site *site, vpoint local) {
    return (vpoint){local.x * site->cells_a_metre + site->origin_cells[0],
                    local.y * site->cells_a_metre + site->origin_cells[1]};
}

/* One of the points that divide a quad into site->splits parts each way. */
static inline vsquare square_under(const cnb_site *site, const vpoint corner[4], uint32_t across, uint32_t back,
                                   size_t stride) {
    const vfloat u = vfloat_splat((float)across / (float)site->splits[0]);
    const vpoint at = vpoint_mix(vpoint_mix(corner[0], corner[1], u), vpoint_mix(corner[3], corner[2], u),
                                 vfloat_splat((float)back / (float)site->splits[1]));
    return vsquare_at(at.x, at.y, site->columns, site->rows, stride);
}

void CNB_KERNEL(screen_lots)(size_t count, const cnb_quads *lots, const cnb_site *site, uint8_t *blocked) {
    const cnb_site ground = *site;
    if (!ground.blocked) {
        memset(blocked, 0, count);
        return;
    }
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4];
        for (int c = 0; c < 4; c++)
            corner[c] = in_cells(&ground, vpoint_load(lots, c, row));
        vuint found = vuint_splat(0);
        for (uint32_t back = 0; back <= ground.splits[1]; back++)
            for (uint32_t across = 0; across <= ground.splits[0]; across++)
                found |= vuint_gather_bytes(
                    ground.blocked, square_under(&ground, corner, across, back, cnb_stride_for(ground.columns)).first);
        vuint_store_8(blocked + row, found);
    }
}

static inline vfloat between_pair(const uint16_t *steps, vsquare square) {
    const vuint pair = vuint_gather_bytes(steps, square.first * 2);
    return vfloat_mix(vfloat_from((vint)(pair & 0xffff)), vfloat_from((vint)(pair >> 16)), square.east);
}

/* From the middle of the street to the back of the footprint; at a corner, of both streets to the back of the lot. */
static inline void find_standing(const cnb_quads *lots, const cnb_quads *footprints, size_t row, vfloat side_street,
                                 float street_m, vpoint corner[4]) {
    const vpoint left = vpoint_load(lots, 0, row), right = vpoint_load(lots, 1, row), side = vpoint_load(lots, 3, row);
    const vfloat per_front = street_m / vpoint_distance(left, right);
    const vfloat per_side = side_street * street_m / vpoint_distance(left, side);
    const vpoint out = {(right.y - left.y) * per_front, (left.x - right.x) * per_front};
    const vpoint aside = {(left.y - side.y) * per_side, (side.x - left.x) * per_side};
    const vpoint back_left = vpoint_mix(vpoint_load(footprints, 3, row), side, side_street);
    corner[0] = (vpoint){left.x + out.x + aside.x, left.y + out.y + aside.y};
    corner[1] = (vpoint){right.x + out.x, right.y + out.y};
    corner[2] = vpoint_mix(vpoint_load(footprints, 2, row), vpoint_load(lots, 2, row), side_street);
    corner[3] = (vpoint){back_left.x + aside.x, back_left.y + aside.y};
}

void CNB_KERNEL(seat_buildings)(size_t count, const cnb_quads *lots, const cnb_quads *footprints,
                                const uint8_t *side_street, const cnb_site *site, uint32_t *seat, uint8_t *use) {
    const cnb_site ground = *site;
    const cnb_quads lot = *lots, footprint = *footprints;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4];
        find_standing(&lot, &footprint, row, vfloat_from((vint)vuint_load_8(side_street + row)), ground.street_m,
                      corner);
        for (int c = 0; c < 4; c++)
            corner[c] = in_cells(&ground, corner[c]);
        vfloat lowest = vfloat_splat(INFINITY), highest = vfloat_splat(0);
        for (uint32_t back = 0; back <= ground.splits[1]; back++) {
            for (uint32_t across = 0; across <= ground.splits[0]; across++) {
                const vsquare square = square_under(&ground, corner, across, back, ground.columns);
                const vfloat steps = vfloat_mix(between_pair(ground.steps, square),
                                                between_pair(ground.steps + ground.columns, square), square.north);
                lowest = vfloat_min(lowest, steps);
                highest = vfloat_max(highest, steps);
            }
        }
        const vfloat plinth_dm =
            (highest - lowest) * (0.01f * (float)ground.step_mm) + 10 * (CNB_DOORSTEP_M + CNB_FOOTING_M);
        const vmask too_steep = vfloat_less(vfloat_splat(10 * CNB_TALLEST_PLINTH_M), plinth_dm);
        vuint_store(seat + row, (vuint)vint_nearest(highest) | (vuint)vint_nearest(vfloat_clamp(plinth_dm, 0, 255))
                                                                   << 16);
        vuint_store_8(use + row, vuint_select(too_steep, vuint_splat(CNB_LOT_EMPTY), vuint_load_8(use + row)));
    }
}
