#include "roads/path.h"

#include <string.h>

enum { MOST_NEAR = 32, MOST_TRIES = 3, ROUGH_HINGE = 2 };

/* What a choice of node costs, in metres of street: each metre to one side, and a junction of the wrong kind. */
#define ASIDE_COST 2.5f
#define WRONG_JUNCTION_COST 40.0f
#define GOAL_WORTH 200.0f
#define COS_IN_LINE 0.8f

void cnb_start_path(const cnb_street_graph *graph, uint32_t from, cnb_vec way, cnb_path *path) {
    path->from = from;
    path->to = CNB_NO_NODE;
    path->count = 1;
    path->hinge = path->footed = 0;
    path->way = way;
    path->length_m = 0;
    path->half_width_m = graph->half_width_m;
    path->at[0] = graph->nodes[from].at;
}

/* Of the narrowest link at a node. */
static float half_width_at(const cnb_street_graph *graph, uint32_t node) {
    float least_m = INFINITY;
    for (uint32_t i = 0; i < graph->nodes[node].degree; i++)
        least_m = cnb_min(least_m, graph->halves[graph->nodes[node].out[i]].half_width_m);
    return least_m;
}

void cnb_widen_path(const cnb_district *district, cnb_path *path) {
    if (half_width_at(&district->graph, path->from) >= district->measures->through_half_width_m)
        path->half_width_m = district->measures->through_half_width_m;
}

static bool may_meet(const cnb_district *district, uint32_t node, cnb_vec other_end) {
    return node >= district->border_count || cnb_may_arrive(district, node, other_end);
}

/* The link that ends at a point. */
static bool passes_gate(const cnb_district *district, const cnb_path *path, uint32_t point) {
    const cnb_street_graph *graph = &district->graph;
    const cnb_proposal link = {point == 1 ? path->from : CNB_NO_NODE,
                               point + 1 == path->count ? path->to : CNB_NO_NODE,
                               path->at[point - 1],
                               path->at[point],
                               path->half_width_m - graph->half_width_m,
                               point <= path->footed};
    return may_meet(district, link.from, link.end) && may_meet(district, link.to, link.start) &&
           cnb_passes_gate(graph, &link);
}

/* The gate knows only what is laid, so a path must keep the clearance from itself. Where it turns by no more than a
 * right angle, a link parts its two neighbours; points that are farther apart along it are measured. */
static bool keeps_clear_of_itself(const cnb_street_graph *graph, const cnb_path *path) {
    const cnb_vec chord = cnb_sub(cnb_path_end(path), path->at[0]);
    float longest_m2 = 0;
    bool is_direct = true, doubles_back = false;
    cnb_vec before = {0, 0};
    for (uint32_t i = 1; i < path->count; i++) {
        const cnb_vec span = cnb_sub(path->at[i], path->at[i - 1]);
        longest_m2 = cnb_max(longest_m2, cnb_dot(span, span));
        is_direct &= cnb_dot(span, chord) > fabsf(cnb_cross(span, chord));
        doubles_back |= cnb_dot(span, before) < -0.1f * fabsf(cnb_cross(span, before));
        before = span;
    }
    if (is_direct || doubles_back)
        return is_direct;
    const float clearance_m = graph->clearance_m + 2 * (path->half_width_m - graph->half_width_m);
    const float least_m2 = cnb_max(clearance_m * clearance_m + longest_m2 / 4, longest_m2 / 2);
    int32_t clashes = 0;
    for (size_t i = 3; i < path->count; i++) {
        for (size_t j = 0; j + 3 <= i; j++) {
            const cnb_vec gap = cnb_sub(path->at[i], path->at[j]);
            clashes += cnb_dot(gap, gap) <= least_m2;
        }
    }
    return clashes == 0;
}

static bool lay_if_it_fits(cnb_street_graph *graph, const cnb_path *path) {
    if (graph->node_count + path->count > graph->most_nodes || !keeps_clear_of_itself(graph, path))
        return false;
    for (uint32_t i = 1, before = path->from; i < path->count; i++) {
        const bool is_new = i + 1 < path->count || path->to == CNB_NO_NODE;
        const uint32_t node = is_new ? cnb_add_node(graph, path->at[i]) : path->to;
        cnb_add_wide_link(graph, before, node, path->half_width_m);
        before = node;
    }
    return true;
}

bool cnb_lay_dead_end(cnb_district *district, cnb_path *path, uint32_t least_links) {
    if (path->count <= least_links)
        return false;
    path->half_width_m = district->graph.half_width_m;
    uint32_t count = 1;
    while (count < path->count && passes_gate(district, path, count))
        count++;
    while (count > least_links && !cnb_ground_takes_node(&district->graph, path->at[count - 1]))
        count--;
    path->count = count;
    return count > least_links && lay_if_it_fits(&district->graph, path);
}

static bool is_beside_junction(const cnb_street_graph *graph, uint32_t node) {
    const uint32_t *out = graph->nodes[node].out;
    return (graph->nodes[graph->halves[out[0] ^ 1].from].degree > 2) |
           (graph->nodes[graph->halves[out[1] ^ 1].from].degree > 2);
}

static float cost_of(const cnb_district *district, const cnb_path *path, const cnb_joining *joining, uint32_t node) {
    const cnb_street_graph *graph = &district->graph;
    const cnb_vec span = cnb_sub(graph->nodes[node].at, cnb_path_end(path));
    const float ahead_m = cnb_dot(span, path->way), aside_m = fabsf(cnb_cross(span, path->way));
    const uint32_t degree = graph->nodes[node].degree;
    if (aside_m > joining->most_slant * ahead_m || node == path->from || node >= joining->node_count)
        return INFINITY;
    if (path->half_width_m > graph->half_width_m && half_width_at(graph, node) < path->half_width_m)
        return INFINITY;
    if (degree == 1 && cnb_dot(graph->halves[graph->nodes[node].out[0]].way, path->way) < COS_IN_LINE)
        return INFINITY;
    const bool is_wrong = degree == 2 ? joining->seeks_crossing || is_beside_junction(graph, node)
                                      : degree == 3 && !joining->seeks_crossing;
    return ahead_m + ASIDE_COST * aside_m + WRONG_JUNCTION_COST * (float)is_wrong -
           GOAL_WORTH * (float)(node == joining->goal);
}

/* Goes straight on until it is level with the node, and then shears what follows the hinge over to it, which keeps
 * straight runs straight. */
static void bend_to(const cnb_street_graph *graph, const cnb_path *path, float step_m, uint32_t node, cnb_path *bent) {
    memcpy(bent, path, offsetof(cnb_path, at) + path->count * sizeof *path->at);
    const cnb_vec end = graph->nodes[node].at;
    const float ahead_m = cnb_dot(cnb_sub(end, cnb_path_end(path)), path->way);
    const int32_t steps = (int32_t)cnb_min(ahead_m / step_m + 0.08f, CNB_MOST_JOINING_POINTS);
    for (int32_t step = 0; step < steps; step++)
        cnb_extend_path(bent, path->way, ahead_m / (float)steps);
    if (bent->count == bent->hinge + 1)
        cnb_extend_path(bent, path->way, ahead_m);
    const uint32_t last = bent->count - 1;
    /* What the ground has let by may not be moved far. */
    const bool is_rough = !cnb_is_calm(&graph->calm, end) || !cnb_is_calm(&graph->calm, bent->at[bent->hinge]);
    const uint32_t hinge = is_rough && last > bent->hinge + ROUGH_HINGE ? last - ROUGH_HINGE : bent->hinge;
    const cnb_vec miss = cnb_sub(end, bent->at[last]), chord = cnb_sub(bent->at[last], bent->at[hinge]);
    const cnb_vec share_a_metre = cnb_scale(chord, 1 / cnb_max(cnb_dot(chord, chord), 1));
    for (uint32_t i = hinge + 1; i < last; i++)
        bent->at[i] = cnb_step(bent->at[i], miss, cnb_dot(cnb_sub(bent->at[i], bent->at[hinge]), share_a_metre));
    bent->at[last] = end;
    bent->to = node;
    bent->footed = path->footed < hinge ? path->footed : hinge;
    bent->footed = bent->footed < path->count ? bent->footed : path->count - 1;
}

/* From the far end, which is the likelier to fail. */
static bool all_pass_gate(const cnb_district *district, const cnb_path *path) {
    for (uint32_t point = path->count - 1; point > 0; point--)
        if (!passes_gate(district, path, point))
            return false;
    return true;
}

bool cnb_lay_joined(cnb_district *district, cnb_path *path, cnb_joining joining) {
    cnb_street_graph *graph = &district->graph;
    uint32_t near[MOST_NEAR];
    float cost[MOST_NEAR];
    const size_t count = cnb_nodes_within(graph, cnb_step(cnb_path_end(path), path->way, 0.55f * joining.reach_m),
                                          0.45f * joining.reach_m, MOST_NEAR, near);
    for (size_t i = 0; i < count; i++)
        cost[i] = cost_of(district, path, &joining, near[i]);
    for (size_t tries = 0; tries < MOST_TRIES && tries < count; tries++) {
        size_t best = 0;
        for (size_t i = 1; i < count; i++)
            best = cost[i] < cost[best] ? i : best;
        if (cost[best] == INFINITY)
            break;
        cost[best] = INFINITY;
        cnb_path bent;
        bend_to(graph, path, joining.step_m, near[best], &bent);
        if (all_pass_gate(district, &bent) && lay_if_it_fits(graph, &bent)) {
            path->to = bent.to;
            path->way = graph->halves[graph->half_count - 2].way;
            return true;
        }
    }
    return false;
}
