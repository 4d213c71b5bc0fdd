#include "pipeline/outskirts.h"

#include "pipeline/prospect.h"
#include "pipeline/survey.h"

#include <string.h>

enum { MOST_SAMPLES = 28, MOST_ROUNDS = 5 };

/* In cells. */
#define USUAL_DEPTH 0.2
#define GREATEST_DEPTH 0.55
#define LEAST_DEPTH_M 20.0

double cnb_outskirts_share(size_t districts) {
    return fmin(4.5 * USUAL_DEPTH / sqrt((double)districts), 0.2);
}

/* Here a cell's mark is its zone plus 1: the town's first, and then the outskirts'. */
typedef struct {
    const cnb_growth *growth;
    size_t town;
    cnb_outskirts *outskirts;
} survey;

static const cnb_zone *zone_across(const survey *edge, const cnb_zone *zone, size_t side) {
    const uint32_t mark = *cnb_mark_of(edge->growth, cnb_cell_across(zone, side));
    if (mark == 0)
        return NULL;
    return mark <= edge->town ? &edge->growth->zones.items[mark - 1] : &edge->outskirts->zones[mark - 1 - edge->town];
}

/* They carry on the district beside them, but towers and parks give way to houses. */
static uint8_t type_beside(const cnb_params *params, uint8_t type) {
    if (cnb_type_of(params, type)->built && cnb_type_of(params, type)->ring > 0.5f)
        return type;
    return params->mix[CNB_SUBURB] > 0 ? CNB_SUBURB : cnb_commonest_built_type(params);
}

static void list_cells(const survey *edge) {
    const cnb_growth *growth = edge->growth;
    cnb_outskirts *outskirts = edge->outskirts;
    for (const cnb_zone *zone = growth->zones.items; zone < growth->zones.items + edge->town; zone++) {
        for (size_t side = 0; side < zone->face.corner_count; side++) {
            const cnb_cell cell = cnb_cell_across(zone, side);
            if (zone->built[side].head + zone->built[side].tail == 0 || !cnb_is_on_land(growth, cell) ||
                *cnb_mark_of(growth, cell))
                continue;
            outskirts->zones[outskirts->count++] = (cnb_zone){cell, type_beside(growth->measures->params, zone->type)};
            *cnb_mark_of(growth, cell) = (uint32_t)(edge->town + outskirts->count);
        }
    }
}

static bool is_built_at(const cnb_zone *zone, size_t side, size_t corner) {
    const cnb_junction *corners = zone->face.corners;
    const uint64_t other = corners[corner == side ? (side + 1) % zone->face.corner_count : side].key;
    return (corners[corner].key < other ? zone->built[side].head : zone->built[side].tail) > 0;
}

/* Whether a road of a neighbour in the town ends at the junction. */
static bool is_reached(const survey *edge, const cnb_zone *zone, uint64_t key) {
    for (size_t side = 0; side < zone->face.corner_count; side++) {
        const cnb_zone *other = zone_across(edge, zone, side);
        const size_t corners = other && other->fringe_m == 0 ? other->face.corner_count : 0;
        for (size_t i = 0; i < corners; i++)
            if (other->face.corners[i].key == key &&
                (is_built_at(other, i, i) || is_built_at(other, (i + corners - 1) % corners, i)))
                return true;
    }
    return false;
}

/* A road that the town reaches at both ends is built as any other. One that it reaches at one end is a spur. */
static void settle_roads(const survey *edge, cnb_zone *zone, const cnb_passage *spurs) {
    const cnb_face *face = &zone->face;
    for (size_t side = 0; side < face->corner_count; side++) {
        const uint64_t start = face->corners[side].key, end = face->corners[(side + 1) % face->corner_count].key;
        const cnb_zone *other = zone_across(edge, zone, side);
        if (other && (other->fringe_m == 0 || other < zone)) {
            cnb_copy_passage(other, end, &zone->built[side]);
            continue;
        }
        const bool has_head = is_reached(edge, zone, start < end ? start : end);
        const bool has_tail = is_reached(edge, zone, start < end ? end : start);
        if (!has_head || !has_tail)
            zone->built[side] = (cnb_passage){has_head ? spurs[side].head : 0, has_tail ? spurs[side].tail : 0};
    }
}

static bool lay_roads(const survey *edge, cnb_arena *arena) {
    const cnb_crew *crew = edge->growth->crew;
    cnb_outskirts *outskirts = edge->outskirts;
    cnb_passage *spurs = CNB_TAKE(arena, cnb_passage, outskirts->count * CNB_MAX_CELL_CORNERS);
    if (!spurs)
        return false;
    bool done = true;
#pragma omp parallel for num_threads(crew->threads) schedule(dynamic) reduction(&& : done)
    for (size_t i = 0; i < outskirts->count; i++) {
        done = cnb_prospect_spurs(crew, &outskirts->zones[i], spurs + i * CNB_MAX_CELL_CORNERS) && done;
        outskirts->zones[i].fringe_m = 1;
    }
    for (size_t i = 0; done && i < outskirts->count; i++)
        settle_roads(edge, &outskirts->zones[i], spurs + i * CNB_MAX_CELL_CORNERS);
    return done;
}

static bool estimate_rows(const cnb_crew *crew, uint16_t depth_m, cnb_outskirts *outskirts) {
    for (size_t i = 0; i < outskirts->count; i++)
        outskirts->zones[i].fringe_m = depth_m;
    const size_t count = outskirts->count < MOST_SAMPLES ? outskirts->count : MOST_SAMPLES;
    cnb_sample samples[MOST_SAMPLES];
    bool done = true;
#pragma omp parallel for num_threads(crew->threads) schedule(dynamic) reduction(&& : done)
    for (size_t i = 0; i < count; i++)
        done = cnb_take_sample(crew, &outskirts->zones[i * outskirts->count / count], &samples[i]) && done;
    memset(outskirts->rows, 0, sizeof outskirts->rows);
    for (size_t i = 0; done && i < count; i++)
        for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
            outskirts->rows[table] += samples[i].rows[table] * (double)outskirts->count / (double)count;
    return done;
}

static bool fit_depth(const cnb_crew *crew, double buildings, double tolerance, cnb_outskirts *outskirts) {
    const double cell_m = sqrt(crew->measures->cell_m[0] * crew->measures->cell_m[1]);
    double room_a_m = 0;
    for (const cnb_zone *zone = outskirts->zones; zone < outskirts->zones + outskirts->count; zone++)
        room_a_m += 1.15 * cell_m * zone->share *
                    cnb_nominal_density(crew->measures, cnb_type_of(crew->measures->params, zone->type));
    double depth_m = buildings / fmax(room_a_m, 1e-9), tried_m = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        depth_m = ceil(fmin(fmax(depth_m, LEAST_DEPTH_M), GREATEST_DEPTH * cell_m));
        if (depth_m == tried_m)
            break;
        if (!estimate_rows(crew, (uint16_t)(tried_m = depth_m), outskirts))
            return false;
        if (fabs(outskirts->rows[CNB_BUILDINGS] - buildings) <= tolerance)
            break;
        depth_m *= buildings / fmax(outskirts->rows[CNB_BUILDINGS], 1);
    }
    return true;
}

bool cnb_find_outskirts(cnb_growth *growth, size_t town, size_t zoned, double buildings, double tolerance,
                        cnb_arena *arena, cnb_outskirts *outskirts) {
    const survey edge = {growth, town, outskirts};
    memset(growth->marks, 0, cnb_count_marks(growth) * sizeof *growth->marks);
    for (size_t i = 0; i < town; i++)
        *cnb_mark_of(growth, growth->zones.items[i].cell) = (uint32_t)i + 1;
    size_t open_sides = 0;
    for (const cnb_zone *zone = growth->zones.items; zone < growth->zones.items + town; zone++)
        for (size_t side = 0; side < zone->face.corner_count; side++)
            open_sides += *cnb_mark_of(growth, cnb_cell_across(zone, side)) == 0;
    *outskirts = (cnb_outskirts){0, CNB_TAKE(arena, cnb_zone, open_sides)};
    if (!outskirts->zones)
        return false;
    list_cells(&edge);
    for (const cnb_zone *zone = growth->zones.items + town; zone < growth->zones.items + zoned; zone++)
        if (*cnb_mark_of(growth, zone->cell))
            outskirts->zones[*cnb_mark_of(growth, zone->cell) - 1 - town].type = zone->type;
    return lay_roads(&edge, arena) && fit_depth(growth->crew, buildings, tolerance, outskirts);
}
