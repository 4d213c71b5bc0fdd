#include "pipeline/growth.h"

#include "base/random.h"
#include "pipeline/prospect.h"
#include "plan/radial.h"

#include <conurb/generate.h>

#include <stdlib.h>
#include <string.h>

/* A cell's mark: a bit for each junction to its north-east that roads have reached, two flags, and its zone plus 1. */
enum { REACHED = 3, QUEUED = 4, TRIED = 8, ZONE_SHIFT = 4 };
enum { MOST_STARTS = 24 };

#define LEAST_SHARE 0.16f
#define STARTING_SHARE 0.45f
/* In cells, how far a face's corners can lie from its origin on each axis. */
#define FACE_REACH 0.9f
#define RADIAL_FACE_REACH 1.2f

static bool is_reached(const cnb_growth *growth, cnb_junction junction) {
    return *cnb_mark_of(growth, cnb_junction_cell(junction.key)) >> (junction.key & 1) & 1;
}

static void reach(const cnb_growth *growth, cnb_junction junction) {
    *cnb_mark_of(growth, cnb_junction_cell(junction.key)) |= 1U << (junction.key & 1);
}

/* On flat land the outline is a circle with waves of 2, 3, 4 and 5 lobes. */
static void draw_waves(cnb_growth *growth) {
    static const float heights[CNB_OUTLINE_WAVES] = {0.1f, 0.07f, 0.03f, 0.03f};
    const uint64_t stream = cnb_stream(growth->measures->params->seed, 0, CNB_FOR_OUTLINE);
    for (size_t i = 0; i < CNB_OUTLINE_WAVES; i++)
        growth->waves[i] = cnb_scale(cnb_draw_direction(cnb_draw(stream, i)), heights[i]);
}

static float remoteness(const cnb_growth *growth, cnb_vec place) {
    const float distance = cnb_length(place);
    const cnb_vec bearing = cnb_scale(place, 1 / cnb_max(distance, 1e-6f));
    float stretch = 1;
    cnb_vec multiple = bearing;
    for (size_t i = 0; i < CNB_OUTLINE_WAVES; i++) {
        multiple = cnb_rotate(multiple, bearing);
        stretch += cnb_dot(multiple, growth->waves[i]);
    }
    return distance * stretch;
}

static cnb_box box_of(const cnb_measures *measures, cnb_position origin, float cells) {
    const cnb_vec at = cnb_on_map(origin);
    const cnb_vec reach_m = {cells * (float)measures->cell_m[0], cells * (float)measures->cell_m[1]};
    return (cnb_box){cnb_sub(at, reach_m), cnb_add(at, reach_m)};
}

/* Dear where it is far out, broken or high. */
static cnb_candidate appraise(const cnb_growth *growth, cnb_cell cell) {
    const cnb_landscape *land = growth->land;
    const cnb_position origin = cnb_cell_origin(growth->measures, cell);
    const cnb_box point = box_of(growth->measures, origin, 0),
                  around =
                      box_of(growth->measures, origin, cnb_grows_in_rings(growth) ? RADIAL_FACE_REACH : FACE_REACH);
    cnb_candidate found = {remoteness(growth, cnb_sub(point.least, growth->heart)), 1, cell, false};
    if (land->is_level)
        return found;
    found.is_rough =
        cnb_hides_slopes(land) || cnb_free_share(land, around) < 1 || cnb_waters_reach(&land->waters, around);
    found.share = found.is_rough ? cnb_free_share(land, box_of(growth->measures, origin, 0.5f)) : 1;
    const float z_m =
        0.001f * (float)land->tables.land.z_mm[cnb_land_row_at(&land->tables.world, point.least.x, point.least.y)];
    const float height = (z_m - land->lowest_m) / cnb_max(0.5f * (land->highest_m - land->lowest_m), 30);
    found.cost *= 1 + 0.7f * (1 - found.share) + 0.45f * cnb_clamp(height, 0, 2);
    return found;
}

static void offer(cnb_growth *growth, cnb_cell cell) {
    if (!cnb_is_on_land(growth, cell) || *cnb_mark_of(growth, cell) & ~(uint32_t)REACHED)
        return;
    *cnb_mark_of(growth, cell) |= QUEUED;
    const cnb_candidate candidate = appraise(growth, cell);
    growth->failed |= !CNB_MAKE_ROOM(growth->frontier, 1);
    if (candidate.share < LEAST_SHARE || growth->failed)
        return;
    size_t place = growth->frontier.count++;
    for (; place > 0 && growth->frontier.items[(place - 1) / 2].cost > candidate.cost; place = (place - 1) / 2)
        growth->frontier.items[place] = growth->frontier.items[(place - 1) / 2];
    growth->frontier.items[place] = candidate;
}

static cnb_candidate pop_cheapest(cnb_growth *growth) {
    cnb_candidate *heap = growth->frontier.items;
    const cnb_candidate cheapest = heap[0], last = heap[--growth->frontier.count];
    size_t place = 0;
    for (size_t child = 1; child < growth->frontier.count; child = 2 * place + 1) {
        child += child + 1 < growth->frontier.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost)
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return cheapest;
}

/* One side of a face, as its road runs. */
typedef struct {
    cnb_junction from, to;
    bool is_whole, is_settled; /* by the zone on its other side */
} side_road;

static side_road survey_side(const cnb_growth *growth, cnb_zone *zone, size_t side) {
    const cnb_junction start = zone->face.corners[side], end = zone->face.corners[(side + 1) % zone->face.corner_count];
    side_road road = {start.key < end.key ? start : end, start.key < end.key ? end : start};
    const uint32_t other = *cnb_mark_of(growth, cnb_cell_across(zone, side)) >> ZONE_SHIFT;
    if (other)
        cnb_copy_passage(&growth->zones.items[other - 1], end.key, &zone->built[side]);
    road.is_settled = other > 0;
    road.is_whole = !other && zone->built[side].head == CNB_WHOLE_ROAD;
    return road;
}

/* The first zone's roads begin at the end of the longest. */
static void plant(const cnb_growth *growth, const cnb_zone *zone, const side_road *roads) {
    cnb_junction root = roads[0].from;
    size_t best = 0;
    for (size_t side = 0; side < zone->face.corner_count; side++) {
        const cnb_passage built = zone->built[side];
        const size_t worth = built.head > built.tail ? built.head : built.tail;
        if (worth > best)
            root = built.head > built.tail ? roads[side].from : roads[side].to;
        best = worth > best ? worth : best;
    }
    if (best > 0)
        reach(growth, root);
}

/* Builds what joins the network, and returns whether the zone then has any road. */
static bool build_roads(cnb_growth *growth, cnb_zone *zone) {
    const size_t sides = zone->face.corner_count;
    side_road roads[CNB_MAX_CELL_CORNERS] = {0};
    for (size_t side = 0; side < sides; side++)
        roads[side] = survey_side(growth, zone, side);
    if (growth->zones.count == 0)
        plant(growth, zone, roads);
    for (bool spreading = true; spreading;) {
        spreading = false;
        for (const side_road *road = roads; road < roads + sides; road++) {
            if (road->is_whole && is_reached(growth, road->from) != is_reached(growth, road->to)) {
                reach(growth, road->from);
                reach(growth, road->to);
                spreading = true;
            }
        }
    }
    bool has_road = false;
    for (size_t side = 0; side < sides; side++) {
        cnb_passage *built = &zone->built[side];
        if (!roads[side].is_settled)
            *built = (cnb_passage){is_reached(growth, roads[side].from) ? built->head : 0,
                                   is_reached(growth, roads[side].to) ? built->tail : 0};
        has_road |= built->head + built->tail > 0;
    }
    return has_road;
}

/* A cell that no road has reached may be offered again, but one with too little room stays marked. */
static void take(cnb_growth *growth, const cnb_zone *chosen) {
    if (!CNB_MAKE_ROOM(growth->zones, 1)) {
        growth->failed = true;
        return;
    }
    if (chosen->share < LEAST_SHARE)
        return;
    *cnb_mark_of(growth, chosen->cell) &= ~(uint32_t)QUEUED;
    cnb_zone *zone = &growth->zones.items[growth->zones.count];
    *zone = *chosen;
    if (!build_roads(growth, zone))
        return;
    const bool is_clear = cnb_box_holds(growth->land->bounds, box_of(growth->measures, zone->face.origin, 2));
    growth->clear_count += is_clear && growth->clear_count == growth->zones.count;
    growth->room_m2 += cnb_zone_room(zone);
    *cnb_mark_of(growth, zone->cell) |= (uint32_t)++growth->zones.count << ZONE_SHIFT;
    for (size_t side = 0; side < zone->face.corner_count; side++)
        offer(growth, cnb_cell_across(zone, side));
}

/* A batch is a small part of the city, so taking cells a batch at a time hardly changes their order. */
static void prospect_batch(cnb_growth *growth) {
    const size_t wanted = (size_t)fmin(1 + 0.5 * sqrt((double)growth->zones.count), CNB_MOST_PROSPECTS);
    size_t count = 0;
    for (; count < wanted && growth->frontier.count > 0; count++) {
        const cnb_candidate cheapest = pop_cheapest(growth);
        growth->prospects[count].cell = cheapest.cell;
        growth->prospects[count].is_rough = cheapest.is_rough;
    }
    const bool is_worth_sharing = count > 8 && !growth->land->is_level;
    bool done = true;
#pragma omp parallel for num_threads(growth->crew->threads) schedule(dynamic) reduction(&& : done) if (is_worth_sharing)
    for (size_t i = 0; i < count; i++)
        done = cnb_prospect(growth->crew, &growth->prospects[i]) && done;
    growth->failed |= !done;
    growth->next_prospect = 0;
    growth->prospect_count = count;
}

void cnb_grow(cnb_growth *growth, double room_m2) {
    while (cnb_can_grow(growth) && growth->room_m2 < room_m2 && growth->zones.count <= CNB_MAX_DISTRICTS &&
           !growth->failed) {
        if (growth->next_prospect == growth->prospect_count)
            prospect_batch(growth);
        else
            take(growth, &growth->prospects[growth->next_prospect++]);
    }
}

static void find_cells(cnb_growth *growth) {
    const cnb_measures *measures = growth->measures;
    const cnb_box bounds = growth->land->bounds;
    const float per_m[2] = {1 / (float)measures->cell_m[0], 1 / (float)measures->cell_m[1]};
    growth->first = (cnb_cell){(int32_t)(bounds.least.x * per_m[0]), (int32_t)(bounds.least.y * per_m[1])};
    growth->end = (cnb_cell){(int32_t)(bounds.most.x * per_m[0]) + 1, (int32_t)(bounds.most.y * per_m[1]) + 1};
    if (cnb_grows_in_rings(growth)) {
        const int32_t bands = cnb_count_bands(measures, cnb_length(cnb_box_size(bounds)) / 2);
        growth->first = (cnb_cell){0, 0};
        growth->end = (cnb_cell){cnb_radial_columns(bands), bands};
    } else if (measures->cells[0] > 0) {
        growth->first = (cnb_cell){0, 0};
        growth->end = (cnb_cell){measures->cells[0], measures->cells[1]};
    }
}

/* Takes the cell for the start if it is better, and no start has led to it. Returns whether it is on the land. */
static bool consider_start(const cnb_growth *growth, cnb_cell cell, float least_share, cnb_candidate *start) {
    if (!cnb_is_on_land(growth, cell))
        return false;
    const cnb_candidate candidate = *cnb_mark_of(growth, cell) < TRIED ? appraise(growth, cell) : *start;
    *start = candidate.share >= least_share && candidate.cost < start->cost ? candidate : *start;
    return true;
}

/* Searches rings about the centre, from `ring` on. They are square unless the template's own are round. */
static bool find_start(const cnb_growth *growth, float least_share, double rings, int32_t *ring, cnb_candidate *start) {
    const cnb_cell middle = {growth->measures->cells[0] / 2, growth->measures->cells[1] / 2};
    *start = (cnb_candidate){.cost = INFINITY};
    for (bool on_land = true; on_land && *ring <= rings; ++*ring) {
        on_land = false;
        for (int32_t sector = 0; cnb_grows_in_rings(growth) && sector < cnb_count_sectors(*ring); sector++)
            on_land |= consider_start(growth, (cnb_cell){sector, *ring}, least_share, start);
        for (int32_t north = -*ring; !cnb_grows_in_rings(growth) && north <= *ring; north++)
            for (int32_t east = -*ring; east <= *ring; east += abs(north) == *ring ? 1 : 2 * *ring)
                on_land |=
                    consider_start(growth, (cnb_cell){middle.column + east, middle.row + north}, least_share, start);
        if (start->cost < INFINITY)
            return true;
    }
    return false;
}

static void grow_from(cnb_growth *growth, cnb_candidate start, double room_m2) {
    for (const cnb_zone *zone = growth->zones.items; zone && zone < growth->zones.items + growth->zones.count; zone++) {
        for (size_t corner = 0; corner < zone->face.corner_count; corner++)
            *cnb_mark_of(growth, cnb_junction_cell(zone->face.corners[corner].key)) &= ~(uint32_t)REACHED;
        *cnb_mark_of(growth, zone->cell) = TRIED;
    }
    growth->zones.count = growth->clear_count = 0;
    growth->room_m2 = 0;
    growth->heart = (cnb_vec){0, 0};
    const cnb_box around = box_of(growth->measures, cnb_cell_origin(growth->measures, start.cell), 1.5f);
    if (!cnb_box_holds(around, cnb_box_around((cnb_vec){0, 0}, 0)))
        growth->heart = cnb_scale(cnb_add(around.least, around.most), 0.5f);
    cnb_zone first = {.cell = start.cell, .is_rough = start.is_rough};
    growth->failed |= !cnb_prospect(growth->crew, &first);
    take(growth, &first);
    *cnb_mark_of(growth, start.cell) |= TRIED;
    cnb_grow(growth, room_m2);
}

void cnb_start_growth(cnb_growth *growth, double reach_m, double room_m2) {
    draw_waves(growth);
    find_cells(growth);
    growth->marks = calloc(cnb_count_marks(growth), sizeof *growth->marks);
    growth->failed = !growth->marks;
    cnb_candidate start, best = {0};
    double best_m2 = 0;
    const double cell_m2 = growth->measures->cell_m[0] * growth->measures->cell_m[1];
    float least_share = STARTING_SHARE;
    for (int32_t tries = 0, ring = 0; tries < MOST_STARTS && !growth->failed; tries++) {
        if (!find_start(growth, least_share, reach_m / sqrt(cell_m2), &ring, &start)) {
            if (best_m2 > 0 || least_share == LEAST_SHARE)
                break;
            least_share = LEAST_SHARE;
            ring = 0;
            continue;
        }
        grow_from(growth, start, room_m2);
        if (cnb_can_grow(growth) || growth->room_m2 >= fmin(room_m2, 0.5 * cell_m2 * (double)cnb_count_marks(growth)))
            return;
        best = growth->room_m2 > best_m2 ? start : best;
        best_m2 = fmax(best_m2, growth->room_m2);
    }
    if (best_m2 > growth->room_m2 && !growth->failed) {
        growth->zones.count = 0;
        memset(growth->marks, 0, cnb_count_marks(growth) * sizeof *growth->marks);
        grow_from(growth, best, room_m2);
    }
}

void cnb_free_growth(cnb_growth *growth) {
    free(growth->zones.items);
    free(growth->marks);
    free(growth->frontier.items);
}
