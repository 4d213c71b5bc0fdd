/* Streets that grow. Each runs from a node that has open land beside it, a segment at a time, until it comes up to
 * another street, which it joins or stops short of. Its own nodes then get their turn. */
#include "base/random.h"
#include "roads/patterns.h"

/* The cosine of the most that a street turns to join another. */
#define COS_WIDEST_SNAP 0.72f
/* A street that climbs more than this looks for a gentler way. */
#define EASY_GRADE 0.04f
#define MOST_SWERVE 0.5f

typedef struct {
    float segment_m, deviation_degrees, branching, snap_m, loops;
    float crossing; /* the share of streets that go on across a junction */
    float room;     /* that a street needs ahead of it, in blocks' widths */
    float longest;  /* in blocks' lengths */
} habit;

static const habit habits[CNB_PATTERN_COUNT] = {[CNB_PATTERN_ORGANIC] = {32, 26, 0.6f, 100, 0.92f, 0.3f, 0.6f, 5},
                                                [CNB_PATTERN_SUBURB] = {44, 26, 0.4f, 120, 0.56f, 0.12f, 0.7f, 4}};

typedef struct {
    cnb_district *district;
    cnb_street_graph *graph;
    habit rules;
    float room_m, longest_m, most_turn;
    uint64_t stream, draws;
} grower;

static float chance(grower *grow) {
    return cnb_draw_unit(grow->stream, grow->draws++);
}

static cnb_vec turned(cnb_vec way, float tangent) {
    return cnb_unit(cnb_step(way, cnb_left(way), tangent));
}

/* The streets at the node itself do not count. */
static bool has_room_ahead(const grower *grow, cnb_vec from, cnb_vec way, float room_m) {
    return cnb_is_empty(grow->graph, cnb_step(from, way, room_m + 0.4f * grow->graph->clearance_m), room_m, from,
                        1.25f * grow->rules.segment_m);
}

static bool may_meet(const grower *grow, uint32_t node, cnb_vec other_end) {
    return node >= grow->district->border_count || cnb_may_arrive(grow->district, node, other_end);
}

static bool is_beside_junction(const cnb_street_graph *graph, uint32_t node) {
    for (uint32_t i = 0; i < graph->nodes[node].degree; i++)
        if (graph->nodes[graph->halves[graph->nodes[node].out[i] ^ 1].from].degree > 2)
            return true;
    return false;
}

/* Links to the best node ahead that the gate allows, and returns it; or CNB_NO_NODE. */
static uint32_t snap(grower *grow, uint32_t from, cnb_vec way) {
    enum { MOST_NEAR = 48, MOST_TRIES = 4 };
    cnb_street_graph *graph = grow->graph;
    const cnb_vec start = graph->nodes[from].at;
    uint32_t near[MOST_NEAR];
    float cost[MOST_NEAR];
    const size_t count = cnb_nodes_within(graph, cnb_step(start, way, 0.55f * grow->rules.snap_m),
                                          0.45f * grow->rules.snap_m, MOST_NEAR, near);
    for (size_t i = 0; i < count; i++) {
        const cnb_vec span = cnb_sub(graph->nodes[near[i]].at, start);
        const float length = cnb_length(span), straightness = cnb_dot(span, way) / length;
        cost[i] = straightness < COS_WIDEST_SNAP
                      ? INFINITY
                      : length * (3 - 2 * straightness) * (is_beside_junction(graph, near[i]) ? 1.3f : 1);
    }
    for (size_t tries = 0; tries < MOST_TRIES && tries < count; tries++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = cost[i] < cost[best] ? i : best;
        const cnb_vec end = graph->nodes[near[best]].at;
        if (cost[best] < INFINITY && may_meet(grow, near[best], start) && may_meet(grow, from, end) &&
            cnb_may_link(graph, from, near[best], end)) {
            cnb_add_link(graph, from, near[best]);
            return near[best];
        }
        cost[best] = INFINITY;
    }
    return CNB_NO_NODE;
}

static float height_m(const cnb_district *district, cnb_vec at) {
    const cnb_position origin = district->brief.origin;
    return 0.001f * (float)cnb_ground_z_mm(&district->ground, origin.x_mm + cnb_nearest(1000 * at.x),
                                           origin.y_mm + cnb_nearest(1000 * at.y));
}

/* On a slope, bends towards the contour. */
static cnb_vec ease_climb(const grower *grow, cnb_vec from, cnb_vec way) {
    if (!grow->district->ground.steps)
        return way;
    const float step_m = grow->rules.segment_m, z_m = height_m(grow->district, from);
    const float grade = (height_m(grow->district, cnb_step(from, way, step_m)) - z_m) / step_m;
    if (fabsf(grade) < EASY_GRADE)
        return way;
    const float leftward = (height_m(grow->district, cnb_step(from, cnb_left(way), step_m)) - z_m) / step_m;
    return turned(way, copysignf(cnb_min(7 * (fabsf(grade) - EASY_GRADE), MOST_SWERVE), -grade * leftward));
}

/* Adds a segment, and returns its new node; or CNB_NO_NODE. */
static uint32_t extend(grower *grow, uint32_t from, cnb_vec way) {
    cnb_street_graph *graph = grow->graph;
    const cnb_vec end = cnb_step(graph->nodes[from].at, way, grow->rules.segment_m * (1 + 0.2f * chance(grow)));
    if (!may_meet(grow, from, end) || !cnb_ground_takes_node(graph, end) ||
        !cnb_may_link(graph, from, CNB_NO_NODE, end))
        return CNB_NO_NODE;
    const uint32_t node = cnb_add_node(graph, end);
    cnb_add_link(graph, from, node);
    return node;
}

/* Swerves if the ground straight on will not take it. */
static uint32_t advance(grower *grow, uint32_t from, cnb_vec *way) {
    static const float swerves[] = {0, MOST_SWERVE, -MOST_SWERVE};
    for (size_t i = 0; i < (grow->graph->site ? CNB_COUNT_OF(swerves) : 1); i++) {
        const uint32_t node = extend(grow, from, turned(*way, swerves[i]));
        if (node != CNB_NO_NODE) {
            *way = turned(*way, swerves[i]);
            return node;
        }
    }
    return CNB_NO_NODE;
}

static void grow_street(grower *grow, uint32_t node, cnb_vec way) {
    const cnb_street_graph *graph = grow->graph;
    float curve = grow->most_turn * (2 * chance(grow) - 1);
    const int segments = (int)(grow->longest_m * (0.4f + chance(grow)) / grow->rules.segment_m) + 1;
    for (int made = 0; node != CNB_NO_NODE; made++) {
        const cnb_vec at = graph->nodes[node].at;
        if (made > 0) {
            curve = 0.65f * curve + 0.6f * grow->most_turn * (2 * chance(grow) - 1);
            way = ease_climb(grow, at, turned(way, curve));
        }
        if (made < segments && has_room_ahead(grow, at, way, grow->room_m)) {
            node = advance(grow, node, &way);
            continue;
        }
        const uint32_t met = chance(grow) < grow->rules.loops ? snap(grow, node, way) : CNB_NO_NODE;
        if (met == CNB_NO_NODE && graph->nodes[node].degree == 1 && has_room_ahead(grow, at, way, 0.7f * grow->room_m))
            extend(grow, node, way);
        if (met == CNB_NO_NODE || met < grow->district->border_count || chance(grow) >= grow->rules.crossing ||
            !has_room_ahead(grow, graph->nodes[met].at, way, grow->room_m))
            return;
        node = met;
    }
}

/* At first only some nodes branch, which makes long blocks; then every one that has a wide space beside it. */
static void branch(grower *grow, uint32_t node, bool is_filling) {
    const cnb_street_graph *graph = grow->graph;
    const cnb_street_node *at = &graph->nodes[node];
    const bool on_border = node < grow->district->border_count;
    if (at->degree != 2 ||
        (!is_filling && (chance(grow) >= grow->rules.branching || is_beside_junction(graph, node))) ||
        (on_border && !is_filling && !grow->district->border[node].station.favoured))
        return;
    const cnb_vec along = cnb_unit(cnb_sub(graph->halves[at->out[1]].way, graph->halves[at->out[0]].way));
    const bool border_runs_on = on_border && at->out[1] == 2 * node;
    cnb_vec way = cnb_scale(cnb_left(along), (on_border ? border_runs_on : chance(grow) < 0.5f) ? 1.0f : -1.0f);
    way = turned(way, 0.8f * grow->most_turn * (2 * chance(grow) - 1));
    for (int side = 0; side < 2 - on_border; side++, way = cnb_scale(way, -1))
        if ((at->degree == 2 || chance(grow) < grow->rules.crossing) &&
            has_room_ahead(grow, at->at, way, grow->room_m * (is_filling ? 1.15f : 1)))
            grow_street(grow, node, way);
}

static float given_or(double given, float usual) {
    return isnan(given) ? usual : (float)given;
}

static habit habit_for(const cnb_measures *measures, cnb_pattern pattern) {
    const cnb_params *params = measures->params;
    habit rules = habits[pattern];
    rules.segment_m = cnb_max(given_or(params->segment_length_m, rules.segment_m), 1.5f * measures->clearance_m);
    rules.deviation_degrees = given_or(params->deviation_degrees, rules.deviation_degrees);
    rules.branching = given_or(params->branching, rules.branching);
    rules.snap_m = given_or(params->snap_distance_m, rules.snap_m);
    rules.loops = given_or(params->loops, rules.loops);
    return rules;
}

bool cnb_grow_streets(cnb_district *district, cnb_pattern pattern) {
    const cnb_vec pitch = cnb_street_pitch(district->measures, district->brief.type);
    const habit rules = habit_for(district->measures, pattern);
    grower grow = {district,
                   &district->graph,
                   rules,
                   .room_m = cnb_min(rules.room * cnb_min(pitch.x, pitch.y), 0.4f * district->reach_m),
                   .longest_m = rules.longest * cnb_max(pitch.x, pitch.y),
                   .most_turn = rules.deviation_degrees * (float)(M_PI / 180),
                   .stream = cnb_district_stream(district, CNB_FOR_STREET_LINES)};
    /* The gate keeps nodes over 1.4 clearances apart. */
    const size_t side = (size_t)(2 * district->reach_m / (1.3f * district->measures->clearance_m)) + 2;
    if (!cnb_start_streets(district, side * side))
        return false;
    const uint32_t stations = district->border_count, stride = stations % 37 ? 37 : 41;
    for (int pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < district->graph.node_count;
             i++) /* stations out of order, so that no side comes first */
            branch(&grow, i < stations ? i * stride % stations : i, pass);
    return true;
}
