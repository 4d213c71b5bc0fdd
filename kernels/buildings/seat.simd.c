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

static inline vfloat share_at(const sampling *plan, int axis, int part) {
    return vfloat_min(plan->step[axis] * (float)part, vfloat_splat(1));
}

static inline vpoint sample_at(const sampling *plan, int across, int back) {
    const vfloat depth = share_at(plan, 1, back);
    return vpoint_mix(vpoint_mix(plan->corner[0], plan->corner[3], depth),
                      vpoint_mix(plan->corner[1], plan->corner[2], depth), share_at(plan, 0, across));
}

static inline vsquare square_under(const cnb_site *site, vpoint at, size_t stride) {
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
                    ground.blocked,
                    square_under(&ground, sample_at(&plan, across, back), cnb_stride_for(ground.columns)).first);
        vuint_store_8(blocked + row, found);
    }
}

enum { BATCH = 16 };

/* The lowest and highest steps at any sample, which are read a batch at a time. */
typedef struct {
    vfloat lowest, highest;
    vfloat east[BATCH], north[BATCH];
    uint32_t first[BATCH * CNB_LANES];
    const uint32_t *sides;
} soundings;

static inline void read_soundings(soundings *found, size_t count) {
    uint64_t squares[BATCH * CNB_LANES];
    for (size_t i = 0; i < count * CNB_LANES; i += CNB_LANES)
        cnb_fetch_pairs(found->sides, found->first + i, squares + i);
    for (size_t i = 0; i < count; i++) {
        const vuint west = vuint_of_pairs(squares + i * CNB_LANES, 0),
                    east = vuint_of_pairs(squares + i * CNB_LANES, 1);
        const vfloat south =
            vfloat_mix(vfloat_from((vint)(west & 0xffff)), vfloat_from((vint)(east & 0xffff)), found->east[i]);
        const vfloat north =
            vfloat_mix(vfloat_from((vint)(west >> 16)), vfloat_from((vint)(east >> 16)), found->east[i]);
        const vfloat steps = vfloat_mix(south, north, found->north[i]);
        found->lowest = vfloat_min(found->lowest, steps);
        found->highest = vfloat_max(found->highest, steps);
    }
}

/* Takes the count of samples that wait to be read, and returns the new one. */
static inline size_t sound(const cnb_site *site, soundings *found, size_t waiting, vpoint at) {
    const vsquare square = square_under(site, at, site->columns);
    vuint_store(found->first + waiting * CNB_LANES, square.first);
    found->east[waiting] = square.east;
    found->north[waiting] = square.north;
    if (waiting + 1 == BATCH)
        read_soundings(found, BATCH);
    return (waiting + 1) % BATCH;
}

enum { STREET_POINTS = 3 };

static inline void find_streets(const cnb_quads *lots, const vpoint footprint[4], size_t row, vuint side_streets,
                                float street_m, vpoint street[STREET_POINTS]) {
    const vpoint start = vpoint_load(lots, 0, row), way = vpoint_toward(start, vpoint_load(lots, 1, row));
    for (int side = 0; side < 2; side++) {
        const vmask has_street = vuint_has(side_streets, side ? CNB_STREET_ON_RIGHT : CNB_STREET_ON_LEFT);
        const vfloat aside_m = vfloat_splat(side ? street_m : -street_m);
        const vfloat along_m = vpoint_seen(vpoint_sub(footprint[side], start), way).x;
        street[side] =
            vpoint_placed(start, way, vfloat_select(has_street, along_m + aside_m, along_m), vfloat_splat(-street_m));
        street[2] = vpoint_select(has_street, vpoint_step(vpoint_load(lots, 3 - side, row), way, aside_m),
                                  street[side ? 2 : 0]);
    }
}

/* Gives each square its west side, south | north << 16, so that one load reads all four corners. */
static inline void pair_rows(const cnb_site *site, uint32_t *sides) {
    const size_t count = (size_t)site->columns * (site->rows - 1);
    size_t i = 0;
    for (; i + CNB_LANES <= count; i += CNB_LANES)
        vuint_store(sides + i, vuint_load_16(site->steps + i) | vuint_load_16(site->steps + site->columns + i) << 16);
    for (; i < count; i++)
        sides[i] = site->steps[i] | (uint32_t)site->steps[site->columns + i] << 16;
}

CNB_WHOLLY_INLINED void CNB_KERNEL(seat_buildings)(size_t count, const cnb_quads *lots, const cnb_quads *footprints,
                                                   const uint8_t *side_streets, const cnb_site *site, uint32_t *scratch,
                                                   uint32_t *seat, uint8_t *use) {
    const cnb_site ground = *site;
    const cnb_quads lot = *lots, footprint = *footprints;
    pair_rows(&ground, scratch);
    for (size_t row = 0; row < count; row += CNB_LANES) {
        vpoint corner[4], street[STREET_POINTS];
        for (int c = 0; c < 4; c++)
            corner[c] = vpoint_load(&footprint, c, row);
        const vmask built = vuint_has(vuint_load_8(use + row), CNB_LOT_BUILT);
        const sampling plan = plan_sampling(&ground, corner, vmask_and(built, vmask_rows(row, count)));
        find_streets(&lot, corner, row, vuint_load_8(side_streets + row), ground.street_m, street);

        soundings found;
        found.sides = scratch;
        found.lowest = vfloat_splat(INFINITY);
        found.highest = vfloat_splat(0);
        size_t waiting = 0;
        for (int i = 0; i < STREET_POINTS; i++)
            waiting = sound(&ground, &found, waiting, in_cells(&ground, street[i]));
        for (int back = 0; back <= plan.parts[1]; back++)
            for (int across = 0; across <= plan.parts[0]; across++)
                waiting = sound(&ground, &found, waiting, sample_at(&plan, across, back));
        read_soundings(&found, waiting);
        const vfloat lowest = found.lowest, highest = found.highest;
        const vfloat plinth_dm =
            (highest - lowest) * (0.01f * (float)ground.step_mm) + 10 * (CNB_DOORSTEP_M + CNB_FOOTING_M);
        const vmask too_steep = vfloat_less(vfloat_splat(10 * CNB_TALLEST_PLINTH_M), plinth_dm);
        vuint_store(seat + row, (vuint)vint_nearest(highest) | (vuint)vint_nearest(vfloat_clamp(plinth_dm, 0, 255))
                                                                   << 16);
        vuint_store_8(use + row, vuint_select(too_steep, vuint_splat(CNB_LOT_EMPTY), vuint_load_8(use + row)));
    }
}
