/* A district's border, as the start of its street graph. */
#include "roads/border.h"

/* The cosine of the sharpest turn at which a drawn road or a ring only bends, and streets may join it as at a station.
 */
#define COS_MERE_BEND 0.93f

enum { GUARDS_ROUND_A_CORNER = 4 };

static uint32_t node_after(const cnb_district *district, uint32_t node) {
    return node + 1 < district->border_count ? node + 1 : 0;
}

static uint32_t node_before(const cnb_district *district, uint32_t node) {
    return (node ? node : district->border_count) - 1;
}

/* Each side of a dead end has its own nodes. Their beads name both, so that neither is in the way of the other's
 * streets. */
static void pair_dead_ends(cnb_district *district) {
    cnb_border_node *border = district->border;
    for (uint32_t later = 1; later < district->border_count; later++) {
        const bool may_repeat =
            border[later].is_junction || border[later - 1].is_junction || border[later - 1].first_visit < later - 1;
        uint32_t earlier = may_repeat ? 0 : later;
        while (earlier < later && !cnb_is_same_place(border[earlier].station.at, border[later].station.at))
            earlier++;
        if (earlier < later) {
            border[later].first_visit = earlier;
            district->graph.beads[earlier].ends[1] = later;
            district->graph.beads[later].ends[1] = earlier;
        }
    }
}

static void open_bends(cnb_district *district) {
    const cnb_half_link *halves = district->graph.halves;
    for (uint32_t node = 0; node < district->border_count; node++) {
        const uint32_t before = node_before(district, node);
        const cnb_border_road *in = district->border[before].road, *out = district->border[node].road;
        district->border[node].is_junction &=
            cnb_dot(halves[2 * (size_t)before].way, halves[2 * (size_t)node].way) < COS_MERE_BEND ||
            in->route.width_cm != out->route.width_cm || out->junction_width_cm > out->route.width_cm;
    }
}

/* Moves the edge that streets keep clear of inward from each wide road, and round its ends. */
static void guard_wide_roads(cnb_district *district) {
    cnb_street_graph *graph = &district->graph;
    for (uint32_t node = 0; node < district->border_count; node++) {
        const cnb_border_node *station = &district->border[node];
        cnb_border_road widest = *station->road;
        widest.route.width_cm = station->is_junction ? widest.junction_width_cm : widest.route.width_cm;
        const float excess_m = cnb_road_excess_m(district, &widest);
        const uint32_t twin = graph->beads[node].ends[1], other = twin != node ? twin : CNB_NO_NODE - 1;
        cnb_vec aside = cnb_scale(cnb_left(graph->halves[2 * (size_t)node].way), excess_m);
        for (int i = 0; excess_m > 0 && i < (station->is_junction ? GUARDS_ROUND_A_CORNER : 1);
             i++, aside = cnb_left(aside))
            cnb_add_guard(graph, cnb_add(graph->nodes[node].at, aside), node, other);
    }
}

bool cnb_start_street_graph(cnb_district *district, size_t inner_nodes) {
    cnb_street_graph *graph = &district->graph;
    const uint32_t count = district->border_count;
    const bool is_redrawn = district->brief.key >= CNB_REDRAWN_KEY;
    /* Each station may bring a dog-leg's node with it. */
    if (!cnb_street_graph_init(graph, district->measures->clearance_m, district->reach_m,
                               (is_redrawn ? 3 + GUARDS_ROUND_A_CORNER : 2) * (size_t)count + inner_nodes,
                               district->arena))
        return false;
    graph->site = district->site.blocked ? &district->site : NULL;
    graph->half_width_m = district->measures->half_width_m[CNB_STREET];
    graph->verge_m = district->measures->half_width_m[CNB_STREET] + district->measures->sidewalk_m;
    for (uint32_t node = 0; node < count; node++)
        district->border[node].first_visit =
            cnb_add_node(graph, cnb_local_point(district, district->border[node].station.at));
    for (uint32_t node = 0; node < count; node++)
        cnb_add_wide_link(graph, node, node_after(district, node),
                          0.005f * (float)district->border[node].road->route.width_cm);
    if (is_redrawn)
        pair_dead_ends(district);
    if (is_redrawn || district->measures->params->layout == CNB_LAYOUT_RADIAL)
        open_bends(district);
    if (is_redrawn)
        guard_wide_roads(district);
    return true;
}
