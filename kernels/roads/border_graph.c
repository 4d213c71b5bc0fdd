/* A district's border, as the start of its street graph. */
#include "roads/border.h"

bool cnb_start_street_graph(cnb_district *district, size_t inner_nodes) {
    cnb_street_graph *graph = &district->graph;
    const uint32_t count = district->border_count;
    /* Each station may bring a dog-leg's node with it. */
    if (!cnb_street_graph_init(graph, district->measures->clearance_m, district->reach_m,
                               2 * (size_t)count + inner_nodes, district->arena))
        return false;
    graph->site = district->site.blocked ? &district->site : NULL;
    graph->half_width_m = district->measures->half_width_m[CNB_STREET];
    graph->verge_m = district->measures->half_width_m[CNB_STREET] + district->measures->sidewalk_m;
    for (uint32_t node = 0; node < count; node++)
        cnb_add_node(graph, cnb_local_point(district, district->border[node].station.at));
    for (uint32_t node = 0; node < count; node++)
        cnb_add_wide_link(graph, node, node + 1 < count ? node + 1 : 0,
                          0.005f * (float)district->border[node].road->route.width_cm);
    return true;
}
