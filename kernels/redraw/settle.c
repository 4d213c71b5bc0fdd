/* Each new road is tried against its neighbours by one rule after another. A rule that finds a fault mends it by
 * replacing roads, and those are tried in their turn. What a scene draws moves least. */
#include "redraw/steps.h"

/* Drawn roads that meet more sharply than this are on top of each other. The corner between them would be over 300 m
 * from their junction, which is more than a kerb can be from its node. */
#define COS_SHARPEST_DRAWN 0.978f
/* Any other road that meets one at under 25 degrees joins it farther on, at about 63. */
#define COS_SHARPEST 0.906f
#define JOINING_SLANT 0.5f
/* In node gaps, how near to a drawn road an old junction must be to move on to it. */
#define PULL 1.5f

enum { SHORE_STEPS = 12, MENDS_A_ROAD = 200, MOST_ROADS_ADDED = 1 << 22 };

typedef enum { SOUND, MENDED, ON_TOP } verdict;

typedef struct {
    cnb_sketch *sketch;
    uint32_t indices[2];
    cnb_sketch_road roads[2]; /* copies, since mending moves the list */
    float road_gap_m, node_gap_m;
} road_pair;

static cnb_node_rank rank_of(const cnb_sketch *sketch, uint32_t node) {
    return sketch->nodes.items[node].rank;
}

static void move_roads(cnb_sketch *sketch, uint32_t from, uint32_t to) {
    for (uint32_t half;
         from != to && !sketch->failed && (half = sketch->nodes.items[from].first_half) != CNB_NOTHING;) {
        const cnb_sketch_road road = sketch->roads.items[half / 2];
        cnb_remove_road(sketch, half / 2);
        cnb_add_road(sketch, half % 2 ? road.halves[0].from : to, half % 2 ? to : road.halves[1].from, road);
    }
}

static bool merge_if_near(const road_pair *pair, uint32_t a, uint32_t b) {
    cnb_sketch *sketch = pair->sketch;
    const cnb_node_rank ranks[] = {rank_of(sketch, a), rank_of(sketch, b)};
    if (a == b || (ranks[0] == CNB_OLD_NODE && ranks[1] == CNB_OLD_NODE) ||
        cnb_length(cnb_span_between(cnb_node_at(sketch, a), cnb_node_at(sketch, b))) >= pair->node_gap_m)
        return false;
    const bool first_stays = ranks[0] != ranks[1] ? ranks[0] > ranks[1] : a < b;
    move_roads(sketch, first_stays ? b : a, first_stays ? a : b);
    return true;
}

/* A road is paired with itself too, which finds it if it is too short. */
static verdict merge_near_nodes(const road_pair *pair) {
    for (int i = 0; i < 4; i++)
        if (merge_if_near(pair, pair->roads[0].halves[i / 2].from, pair->roads[1].halves[i % 2].from))
            return MENDED;
    return SOUND;
}

static bool were_drawn_alongside(const road_pair *pair) {
    return pair->roads[0].kind == CNB_DRAWN_LINE && pair->roads[1].kind == CNB_DRAWN_LINE &&
           fabsf(cnb_dot(pair->roads[0].drawn_way, pair->roads[1].drawn_way)) > COS_SHARPEST_DRAWN;
}

/* Which of the two gives way. */
static int weaker_of(const road_pair *pair) {
    int strength[2];
    for (int i = 0; i < 2; i++)
        strength[i] = 2 * (pair->roads[i].kind == CNB_DRAWN_LINE) + pair->roads[i].is_kept;
    if (strength[0] != strength[1])
        return strength[1] < strength[0];
    return cnb_length(cnb_span_of(pair->sketch, 2 * pair->indices[1])) <
           cnb_length(cnb_span_of(pair->sketch, 2 * pair->indices[0]));
}

static verdict merge_doubles(const road_pair *pair) {
    const cnb_sketch_road *roads = pair->roads;
    if (pair->indices[0] == pair->indices[1] || !cnb_ends_at(&roads[0], roads[1].halves[0].from) ||
        !cnb_ends_at(&roads[0], roads[1].halves[1].from))
        return SOUND;
    if (were_drawn_alongside(pair))
        return ON_TOP;
    const int lost = weaker_of(pair);
    for (int hand = 0; hand < 2; hand++) { /* the face that was between them has gone */
        uint32_t *land = &pair->sketch->roads.items[pair->indices[!lost]].halves[hand].land;
        if (*land == CNB_UNKNOWN_LAND || *land == roads[lost].halves[!hand].land)
            *land = roads[lost].halves[hand].land;
    }
    if (roads[lost].built.head == CNB_WHOLE_ROAD && roads[!lost].built.head != CNB_WHOLE_ROAD && !roads[!lost].is_kept)
        pair->sketch->roads.items[pair->indices[!lost]].built = CNB_WHOLE_PASSAGE;
    cnb_remove_road(pair->sketch, pair->indices[lost]);
    return MENDED;
}

/* A drawn road's loose end, or an old junction beside a drawn road, moves on to the road. Any other node bends it. */
static bool join_if_near(const road_pair *pair, uint32_t node, int other) {
    cnb_sketch *sketch = pair->sketch;
    const cnb_sketch_road *road = &pair->roads[other];
    const bool is_old = rank_of(sketch, node) == CNB_OLD_NODE;
    if (cnb_ends_at(road, node) || (is_old && road->is_kept))
        return false;
    const bool moves = is_old ? road->kind == CNB_DRAWN_LINE : cnb_is_tip(sketch, node);
    const float reach_m = moves ? (is_old ? PULL : 1) * pair->node_gap_m : pair->road_gap_m;
    const cnb_position from = cnb_node_at(sketch, road->halves[0].from), to = cnb_node_at(sketch, road->halves[1].from);
    const float share = cnb_nearest_share(from, to, cnb_node_at(sketch, node));
    const bool is_beside = share > 0 && share < 1;
    if (cnb_distance_from(from, to, cnb_node_at(sketch, node)) >= reach_m || (!is_beside && !moves))
        return false;
    uint32_t meeting = is_beside ? node : road->halves[share > 0].from;
    if (is_beside && moves)
        meeting = cnb_add_sketch_node(sketch, cnb_part_way(from, to, share), CNB_JOINING_NODE);
    if (is_beside)
        cnb_split_road(sketch, pair->indices[other], meeting);
    move_roads(sketch, node, meeting);
    return true;
}

static verdict join_near_misses(const road_pair *pair) {
    for (int i = 0; i < 4; i++)
        if (join_if_near(pair, pair->roads[i / 2].halves[i % 2].from, !(i / 2)))
            return MENDED;
    return SOUND;
}

static verdict join_crossings(const road_pair *pair) {
    cnb_sketch *sketch = pair->sketch;
    const cnb_route a = cnb_route_of(sketch, pair->indices[0]), b = cnb_route_of(sketch, pair->indices[1]);
    const double share = cnb_crossing_share(a.from, a.to, b.from, b.to);
    if (share < 0)
        return SOUND;
    const bool is_drawn = pair->roads[0].kind == CNB_DRAWN_LINE && pair->roads[1].kind == CNB_DRAWN_LINE;
    const uint32_t node =
        cnb_add_sketch_node(sketch, cnb_part_way(a.from, a.to, share), is_drawn ? CNB_CROSSING_NODE : CNB_JOINING_NODE);
    cnb_split_road(sketch, pair->indices[0], node);
    cnb_split_road(sketch, pair->indices[1], node);
    return MENDED;
}

/* The two halves leave one node. The first now leaves the second's road, nearly opposite its own far end. */
static void join_farther_on(const road_pair *pair, uint32_t yielding, uint32_t staying) {
    cnb_sketch *sketch = pair->sketch;
    const cnb_vec span = cnb_span_of(sketch, staying), way = cnb_unit(span), far_end = cnb_span_of(sketch, yielding);
    const float along_m = cnb_dot(far_end, way) - JOINING_SLANT * fabsf(cnb_cross(way, far_end));
    const cnb_sketch_road road = sketch->roads.items[yielding / 2];
    uint32_t ends[] = {road.halves[0].from, road.halves[1].from};
    ends[yielding % 2] = cnb_half(sketch, staying ^ 1)->from;
    if (along_m < cnb_length(span) - pair->node_gap_m) {
        const cnb_position at =
            cnb_part_way(cnb_start_of(sketch, staying), cnb_start_of(sketch, staying ^ 1), along_m / cnb_length(span));
        ends[yielding % 2] = cnb_add_sketch_node(sketch, at, CNB_JOINING_NODE);
        cnb_split_road(sketch, staying / 2, ends[yielding % 2]);
    }
    cnb_remove_road(sketch, yielding / 2);
    cnb_add_road(sketch, ends[0], ends[1], road);
}

static verdict widen_angles(const road_pair *pair) {
    const bool is_drawn = pair->roads[0].kind == CNB_DRAWN_LINE && pair->roads[1].kind == CNB_DRAWN_LINE;
    for (uint32_t i = 0; i < 4 && pair->indices[0] != pair->indices[1]; i++) {
        const uint32_t halves[] = {2 * pair->indices[0] + i / 2, 2 * pair->indices[1] + i % 2};
        if (cnb_half(pair->sketch, halves[0])->from != cnb_half(pair->sketch, halves[1])->from ||
            cnb_dot(cnb_unit(cnb_span_of(pair->sketch, halves[0])), cnb_unit(cnb_span_of(pair->sketch, halves[1]))) <=
                (is_drawn ? COS_SHARPEST_DRAWN : COS_SHARPEST))
            continue;
        if (were_drawn_alongside(pair))
            return ON_TOP;
        const int weaker = weaker_of(pair);
        join_farther_on(pair, halves[weaker], halves[!weaker]);
        return MENDED;
    }
    return SOUND;
}

static bool refuse_overlap(const road_pair *pair, cnb_error *error) {
    const cnb_drawings *drawings = &pair->sketch->crew->measures->params->drawings;
    const bool is_later = pair->roads[0].drawing > pair->roads[1].drawing;
    const uint32_t own = pair->roads[!is_later].drawing, other = pair->roads[is_later].drawing;
    const cnb_route route = cnb_route_of(pair->sketch, pair->indices[weaker_of(pair)]);
    const cnb_vec at = cnb_on_map(cnb_part_way(route.from, route.to, 0.5));
    return CNB_FAIL(
        error, CNB_BAD_INPUT,
        "%s: this road runs on top of %s%s near [%.0f, %.0f]; keep roads %.0f m apart, and let them meet at "
        "12 degrees or more",
        cnb_place_of_drawing(drawings, own).text, own == other ? "itself" : "the one at ",
        own == other ? "" : cnb_place_of_drawing(drawings, other).text, at.x, at.y, ceilf(pair->node_gap_m));
}

/* Stops at the first fault, and leaves `pair` as the two that had it. */
static verdict try_road(cnb_sketch *sketch, uint32_t road, road_pair *pair) {
    static verdict (*const rules[])(const road_pair *) = {merge_near_nodes, merge_doubles, join_near_misses,
                                                          join_crossings, widen_angles};
    cnb_find_roads(sketch, cnb_start_of(sketch, 2 * road), cnb_start_of(sketch, 2 * road + 1),
                   PULL * cnb_node_gap_m(sketch, (uint16_t)(100 * CNB_MOST_ROAD_WIDTH_M)));
    for (size_t rule = 0; rule < CNB_COUNT_OF(rules); rule++) {
        for (size_t i = 0; i < sketch->near.count; i++) {
            const uint32_t other = sketch->near.items[i];
            const cnb_sketch_road *a = &sketch->roads.items[road], *b = &sketch->roads.items[other];
            const uint16_t width_cm = a->width_cm > b->width_cm ? a->width_cm : b->width_cm;
            *pair = (road_pair){
                sketch, {road, other}, {*a, *b}, cnb_road_gap_m(sketch, width_cm), cnb_node_gap_m(sketch, width_cm)};
            const verdict found = rules[rule](pair);
            if (found != SOUND)
                return found;
        }
    }
    return SOUND;
}

bool cnb_settle_roads(cnb_sketch *sketch, size_t first, cnb_error *error) {
    const size_t allowed = MENDS_A_ROAD * (sketch->roads.count - first + 50);
    const size_t most_roads = first + (allowed < MOST_ROADS_ADDED ? allowed : MOST_ROADS_ADDED);
    for (uint32_t road = (uint32_t)first; road < sketch->roads.count && !sketch->failed;) {
        road_pair pair;
        const verdict found = sketch->roads.items[road].is_gone ? SOUND : try_road(sketch, road, &pair);
        if (found == ON_TOP)
            return refuse_overlap(&pair, error);
        if (sketch->roads.count > most_roads) {
            const cnb_position at = cnb_start_of(sketch, 2 * road);
            cnb_error_set(error, CNB_BAD_INPUT, "too many roads meet near [%.0f, %.0f]; move some apart",
                          cnb_on_map(at).x, cnb_on_map(at).y);
            return cnb_blame_nearest_road(sketch, at, error);
        }
        road += found == SOUND;
    }
    return true;
}

/* The nearest dry place along the drawn roads that leave a node, short of their other ends. */
static bool find_shore(cnb_sketch *sketch, uint32_t node, cnb_position *shore) {
    for (int step = 1; step <= SHORE_STEPS; step++) {
        for (uint32_t half = sketch->nodes.items[node].first_half; half != CNB_NOTHING;
             half = cnb_half(sketch, half)->sibling) {
            const float share = (float)step * CNB_SHORE_STEP_M / cnb_length(cnb_span_of(sketch, half));
            *shore = cnb_part_way(cnb_start_of(sketch, half), cnb_start_of(sketch, half ^ 1), cnb_min(share, 1));
            if (sketch->roads.items[half / 2].kind == CNB_DRAWN_LINE && share < 1 && cnb_is_ashore(sketch, *shore))
                return true;
        }
    }
    return false;
}

void cnb_beach_junctions(cnb_sketch *sketch) {
    for (uint32_t node = 0, count = (uint32_t)sketch->nodes.count; node < count; node++) {
        const cnb_node_rank rank = rank_of(sketch, node);
        cnb_position shore;
        if ((rank == CNB_JOINING_NODE || rank == CNB_CROSSING_NODE) &&
            sketch->nodes.items[node].first_half != CNB_NOTHING && !cnb_is_ashore(sketch, cnb_node_at(sketch, node)) &&
            find_shore(sketch, node, &shore))
            move_roads(sketch, node, cnb_add_sketch_node(sketch, shore, CNB_CROSSING_NODE));
    }
}
