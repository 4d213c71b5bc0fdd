/* What lots and buildings need to know of the ground under them. */
#include "land/lattice.h"
#include "simd/quads.h"

static inline vpoint in_cells(const cnb_site *site, vpoint local) {
    return (vpoint){local.x * site->cells_a_metre + site->origin_cells[0],
                    local.y * site->cells_a_metre + site->origin_cells[1]};
}

/* The points that divide each of a vector of quads into even parts. One with fewer parts repeats its last points. */
typedef struct {
    vpoint corner[4]; /* in cells */
    vfloat step[2];   /* as a share of its front, and of its side */
    int parts[2];     /* the most that any has */
} sampling;

/* Lanes that do not matter may hold anything, and must not slow the rest. */
static inline sampling plan_sampling(const cnb_site *site, const vpoint corner[4], vmask matters) {
    enum { MOST_PARTS = 64 };
    sampling plan;
    for (int c = 0; c < 4; c++)
        plan.corner[c] = in_cells(site, corner[c]);
    for (int axis = 0; axis < 2; axis++) {
        const vfloat longer_m =
            vfloat_sqrt(vfloat_max(vpoint_distance_squared(corner[axis], corner[axis + 1]),
                                   vpoint_distance_squared(corner[axis + 2], corner[(axis + 3) % 4])));
        const vfloat parts = vfloat_select(
            matters, vfloat_floor(vfloat_clamp(longer_m * (1 / site->spacing_m) + 1, 1, MOST_PARTS)), vfloat_splat(1));
        plan.step[axis] = 1.000001f / parts; /* so that the last is never just short */
        plan.parts[axis] = (int)vfloat_most(parts);
    }
    return plan;
}

static inline vsquare square_under(const cnb_site *site, const sampling *plan, int across, int back, size_t stride) {
    const vfloat u = vfloat_min(plan->step[0] * (float)across, vfloat_splat(1));
    const vfloat v = vfloat_min(plan->step[1] * (float)back, vfloat_splat(1));
    const vpoint at =
        vpoint_mix(vpoint_mix(plan->corner[0], plan->corner[3], v), vpoint_mix(plan->corner[1], plan->corner[2], v), u);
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
            corner[c] = vpoint_load(lots, c, row);
        const sampling plan = plan_sampling(&ground, corner, vmask_rows(row, count));
        vuint found = vuint_splat(0);
        for (int back = 0; back <= plan.parts[1]; back++)
            for (int across = 0; across <= plan.parts[0]; across++)
                found |= vuint_gather_bytes(
                    ground.blocked, square_under(&ground, &plan, across, back, cnb_stride_for(ground.columns)).first);
        vuint_store_8(blocked + row, found);
    }
}

static inline vfloat between_pair(const uint16_t *steps, vsquare square) {
    const vuint pair = vuint_gather_bytes(steps, square.first * 2);
    return vfloat_mix(vfloat_from((vint)(pair & 0xffff)), vfloat_from((vint)(pair >> 16)), square.east);
}

/* The footprint, with its sides carried on to the middle of the street. A side with a street goes to the middle of
 * that. */
static inline void find_standing(const cnb_quads *lots, const cnb_quads *footprints, size_t row, vuint side_streets,
                                 float street_m, vpoint corner[4]) {
    _Static_assert(CNB_STREET_ON_LEFT == 1 << 0 && CNB_STREET_ON_RIGHT == 1 << 1, "a side's bit is its front corner");
    const vpoint start = vpoint_load(lots, 0, row), frontage = vpoint_sub(vpoint_load(lots, 1, row), start);
    const vfloat street = street_m * vfloat_length(frontage.x, frontage.y); /* as depths are scaled below */
    for (int side = 0; side < 2; side++) {
        const vfloat has_street = vfloat_from((vint)(side_streets >> side & 1));
        const vpoint front = vpoint_mix(vpoint_load(footprints, side, row), vpoint_load(lots, side, row), has_street);
        const vpoint back =
            vpoint_mix(vpoint_load(footprints, 3 - side, row), vpoint_load(lots, 3 - side, row), has_street);
        const vpoint run = vpoint_sub(back, front), right = {run.y, -run.x};
        const vfloat aside = has_street * (side ? street_m : -street_m) / vfloat_length(run.x, run.y);
        const vfloat ahead =
            (vpoint_seen(vpoint_sub(front, start), frontage).y + street) / vpoint_seen(run, frontage).y;
        corner[side] = vpoint_step(vpoint_step(front, run, -ahead), right, aside);
        corner[3 - side] = vpoint_step(back, right, aside);
    }
}

void CNB_KERNEL(seat_buildings)(size_t count, const cnb_quads *lots, const cnb_quads *footprints,
                                const uint8_t *side_streets, const cnb_site *site, uint32_t *seat, uint8_t *use) {
    const cnb_site ground = *site;
    const cnb_quads lot = *lots, footprint = *footprints;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4];
        find_standing(&lot, &footprint, row, vuint_load_8(side_streets + row), ground.street_m, corner);
        const vmask built = vfloat_less(vfloat_splat(CNB_LOT_EMPTY), vfloat_from((vint)vuint_load_8(use + row)));
        const sampling plan = plan_sampling(&ground, corner, vmask_and(built, vmask_rows(row, count)));
        vfloat lowest = vfloat_splat(INFINITY), highest = vfloat_splat(0);
        for (int back = 0; back <= plan.parts[1]; back++) {
            for (int across = 0; across <= plan.parts[0]; across++) {
                const vsquare square = square_under(&ground, &plan, across, back, ground.columns);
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
