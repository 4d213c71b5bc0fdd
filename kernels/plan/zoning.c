#include "plan/zoning.h"

#include "base/random.h"
#include "base/sort.h"

enum { SCORES = 4096, UNZONED = CNB_MAX_DISTRICT_TYPES };

/* Lower for the cells that the type would rather have. Half of the chance is shared with neighbours, to form clumps. */
static uint32_t score(const cnb_district_type *type, uint64_t stream, cnb_cell cell, float from_downtown,
                      float from_heart) {
    if (from_downtown == 0 && type->ring == 0)
        return 0;
    const float ring = type->ring == 0 ? from_downtown : from_heart;
    const cnb_cell clump = {cell.column >> 1, cell.row >> 1};
    const float clumping = type->built ? 0.6f : 0;
    const float chance = clumping * cnb_draw_unit(~stream, cnb_cell_key(clump)) +
                         (1 - clumping) * cnb_draw_unit(stream, cnb_cell_key(cell));
    return 1 + (uint32_t)((SCORES - 3) * (fabsf(ring - type->ring) + type->scatter * chance) / (1 + type->scatter));
}

/* How many of the cells still free a type gets: its share, and at least one if the city has room for every type. */
static size_t fair_share(const cnb_params *params, int type, size_t free_cells) {
    const double *mix = params->mix;
    double weight = 0;
    size_t types = 0;
    for (int other = 0; other < cnb_type_count(params); other++) {
        if (mix[other] > 0 && cnb_type_of(params, other)->pick >= cnb_type_of(params, type)->pick) {
            weight += mix[other];
            types++;
        }
    }
    const double share = round((double)free_cells * (mix[type] / weight));
    return (size_t)(free_cells < types ? share : fmin(fmax(share, 1), (double)(free_cells - types + 1)));
}

static int type_with_pick(const cnb_params *params, int pick) {
    int type = 0;
    while (cnb_type_of(params, type)->pick != pick)
        type++;
    return type;
}

/* For each zone, the share of them that are nearer the downtown. NULL when out of memory. */
static const float *rank_from_downtown(const cnb_zoning *zoning, cnb_vec downtown, cnb_arena *arena) {
    const size_t count = zoning->count;
    float *shares = CNB_TAKE(arena, float, count), farthest_m = 1;
    uint32_t *keys = CNB_TAKE(arena, uint32_t, count), *order = CNB_TAKE(arena, uint32_t, count);
    uint32_t *ends = CNB_TAKE(arena, uint32_t, SCORES);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        shares[i] = cnb_length(cnb_sub(cnb_on_map(zoning->zones[i].face.origin), downtown));
        farthest_m = cnb_max(shares[i], farthest_m);
    }
    for (size_t i = 0; i < count; i++)
        keys[i] = (uint32_t)((SCORES - 2) * shares[i] / farthest_m);
    cnb_sort_by_key(count, keys, SCORES, ends, order);
    for (size_t i = 0; i < count; i++)
        shares[order[i]] = (float)i / (float)count;
    return shares;
}

bool cnb_zone_cells(const cnb_measures *measures, const cnb_zoning *zoning, cnb_vec downtown, cnb_arena *arena) {
    const size_t count = zoning->count;
    uint32_t *scores = CNB_TAKE(arena, uint32_t, count), *order = CNB_TAKE(arena, uint32_t, count);
    uint32_t *ends = CNB_TAKE(arena, uint32_t, SCORES);
    const float *from_downtown = rank_from_downtown(zoning, downtown, arena);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < count; i++)
        zoning->zones[i].type = UNZONED;

    size_t free_cells = count;
    for (int pick = 0; pick < cnb_type_count(measures->params); pick++) {
        const int type = type_with_pick(measures->params, pick);
        if (measures->params->mix[type] <= 0)
            continue;
        const uint64_t stream = cnb_stream(measures->params->seed, (uint64_t)type, CNB_FOR_ZONING);
        for (size_t i = 0; i < count; i++)
            scores[i] = zoning->zones[i].type == UNZONED
                            ? score(cnb_type_of(measures->params, type), stream, zoning->zones[i].cell,
                                    from_downtown[i], (float)i / (float)count)
                            : SCORES - 1;
        cnb_sort_by_key(count, scores, SCORES, ends, order);
        const size_t share = fair_share(measures->params, type, free_cells);
        for (size_t i = 0; i < share; i++)
            zoning->zones[order[i]].type = (uint8_t)type;
        free_cells -= share;
    }
    return true;
}

uint8_t cnb_commonest_built_type(const cnb_params *params) {
    int best = 0;
    for (int type = 0; type < cnb_type_count(params); type++)
        best = cnb_type_of(params, type)->built && params->mix[type] > params->mix[best] ? type : best;
    return (uint8_t)best;
}

uint8_t cnb_type_for_place(const cnb_measures *measures, cnb_vec place, float breadth_m) {
    const float reach = cnb_length(place) / breadth_m;
    const float ring =
        cnb_min((float)M_PI * reach * reach, 1); /* the share of a round city that is nearer its middle */
    const cnb_cell cell = {cnb_nearest(place.x / (float)measures->cell_m[0]),
                           cnb_nearest(place.y / (float)measures->cell_m[1])};
    const uint64_t stream = cnb_stream(measures->params->seed, cnb_cell_key(cell), CNB_FOR_ZONING);
    uint8_t chosen = CNB_PARK;
    float total = 0;
    for (int index = 0; index < cnb_type_count(measures->params); index++) {
        const cnb_district_type *type = cnb_type_of(measures->params, index);
        const float miss = (ring - type->ring) / (0.1f + 0.5f * type->scatter);
        const float weight = type->built ? (float)measures->params->mix[index] / (1 + miss * miss * miss * miss) : 0;
        total += weight;
        chosen = cnb_draw_unit(stream, (uint64_t)index) * total < weight ? (uint8_t)index : chosen;
    }
    return chosen;
}
