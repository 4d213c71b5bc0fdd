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

static inline vfloat between_pair(const uint32_t *pairs, vfloat east) {
    const vuint pair = vuint_load(pairs);
    return vfloat_mix(vfloat_from((vint)(pair & 0xffff)), vfloat_from((vint)(pair >> 16)), east);
}

/* The lowest and highest steps at any sample. */
static inline void find_extremes(const cnb_site *site, const sampling *plan, vfloat *lowest, vfloat *highest) {
    enum { BATCH = 16 };
    *lowest = vfloat_splat(INFINITY);
    *highest = vfloat_splat(0);
    for (int across = 0, back = 0; back <= plan->parts[1];) {
        uint32_t first[BATCH * CNB_LANES], pairs[2][BATCH * CNB_LANES];
        vfloat east[BATCH], north[BATCH];
        size_t count = 0;
        for (; count < BATCH && back <= plan->parts[1]; count++) {
            const vsquare square = square_under(site, plan, across, back, site->columns);
            vuint_store(first + count * CNB_LANES, square.first);
            east[count] = square.east;
            north[count] = square.north;
            back += across == plan->parts[0];
            across = across == plan->parts[0] ? 0 : across + 1;
        }
        for (size_t i = 0; i < count * CNB_LANES; i += CNB_LANES) {
            cnb_fetch_words(site->steps, first + i, sizeof *site->steps, pairs[0] + i);
            cnb_fetch_words(site->steps + site->columns, first + i, sizeof *site->steps, pairs[1] + i);
        }
        for (size_t i = 0; i < count; i++) {
            const vfloat steps = vfloat_mix(between_pair(pairs[0] + i * CNB_LANES, east[i]),
                                            between_pair(pairs[1] + i * CNB_LANES, east[i]), north[i]);
            *lowest = vfloat_min(*lowest, steps);
            *highest = vfloat_max(*highest, steps);
        }
    }
}

/* The footprint, with its sides carried on to the middle of the street. Where the lot has a street along a side, that
 * side is used instead, and moved out by as far. */
static inline void find_standing(const cnb_quads *lots, const cnb_quads *footprints, size_t row, vuint side_streets,
                                 float street_m, vpoint corner[4]) {
    const vpoint start = vpoint_load(lots, 0, row), way = vpoint_toward(start, vpoint_load(lots, 1, row));
    vfloat aside_m[2];
    for (int side = 0; side < 2; side++) {
        const vmask has_street = vuint_has(side_streets, side ? CNB_STREET_ON_RIGHT : CNB_STREET_ON_LEFT);
        const vpoint front =
            vpoint_select(has_street, vpoint_load(lots, side, row), vpoint_load(footprints, side, row));
        const vpoint back = corner[3 - side] =
            vpoint_select(has_street, vpoint_load(lots, 3 - side, row), vpoint_load(footprints, 3 - side, row));
        const vpoint run = vpoint_sub(front, back);
        const vfloat ahead = (vpoint_seen(vpoint_sub(front, start), way).y + street_m) / -vpoint_seen(run, way).y;
        aside_m[side] = vfloat_select(has_street, vfloat_splat(side ? street_m : -street_m), vfloat_splat(0));
        corner[side] = vpoint_step(vpoint_step(front, run, ahead), way, aside_m[side]);
    }
    const vpoint back_way = vpoint_toward(corner[3], corner[2]);
    for (int side = 0; side < 2; side++)
        corner[3 - side] = vpoint_step(corner[3 - side], back_way, aside_m[side]);
}

void CNB_KERNEL(seat_buildings)(size_t count, const cnb_quads *lots, const cnb_quads *footprints,
                                const uint8_t *side_streets, const cnb_site *site, uint32_t *seat, uint8_t *use) {
    const cnb_site ground = *site;
    const cnb_quads lot = *lots, footprint = *footprints;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4];
        find_standing(&lot, &footprint, row, vuint_load_8(side_streets + row), ground.street_m, corner);
        const vmask built = vuint_has(vuint_load_8(use + row), CNB_LOT_BUILT);
        const sampling plan = plan_sampling(&ground, corner, vmask_and(built, vmask_rows(row, count)));
        vfloat lowest, highest;
        find_extremes(&ground, &plan, &lowest, &highest);
        const vfloat plinth_dm =
            (highest - lowest) * (0.01f * (float)ground.step_mm) + 10 * (CNB_DOORSTEP_M + CNB_FOOTING_M);
        const vmask too_steep = vfloat_less(vfloat_splat(10 * CNB_TALLEST_PLINTH_M), plinth_dm);
        vuint_store(seat + row, (vuint)vint_nearest(highest) | (vuint)vint_nearest(vfloat_clamp(plinth_dm, 0, 255))
                                                                   << 16);
        vuint_store_8(use + row, vuint_select(too_steep, vuint_splat(CNB_LOT_EMPTY), vuint_load_8(use + row)));
    }
}
