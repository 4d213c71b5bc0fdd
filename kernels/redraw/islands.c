/* A group of drawn roads that meets no other is joined to the nearest that it can reach. The link ends at a junction if
 * that road is kept, so the district on its far side does not change. */
#include "redraw/steps.h"

#include <stdlib.h>

/* A link would rather carry on from a loose end. */
#define FROM_A_TIP 0.6f

typedef struct {
    float cost;
    uint32_t from, road;
    float share; /* of the way along that road */
} link;

uint32_t *cnb_separate_nodes(cnb_sketch *sketch) {
    uint32_t *parents = malloc((sketch->nodes.count + 1) * sizeof *parents);
    for (uint32_t node = 0; parents && node < sketch->nodes.count; node++)
        parents[node] = node;
    sketch->failed |= !parents;
    return parents;
}

static bool is_road(const cnb_sketch_road *road) {
    return !road->is_gone && road->built.head + road->built.tail > 0;
}

static void try_links(const cnb_sketch *sketch, uint32_t *groups, uint32_t node, link *best) {
    const cnb_position at = cnb_node_at(sketch, node);
    const float weight = cnb_is_tip(sketch, node) ? FROM_A_TIP : 1;
    for (uint32_t index = 0; index < sketch->roads.count; index++) {
        const cnb_sketch_road *road = &sketch->roads.items[index];
        if (!is_road(road) || cnb_root_of(groups, road->halves[0].from) == cnb_root_of(groups, node))
            continue;
        const cnb_position from = cnb_start_of(sketch, 2 * index), to = cnb_start_of(sketch, 2 * index + 1);
        float share = cnb_nearest_share(from, to, at);
        if (road->kind == CNB_OLD_LINE)
            share = road->built.head == 0 || (road->built.tail > 0 && share > 0.5f) ? 1 : 0;
        const float cost = weight * cnb_length(cnb_step(cnb_span_between(at, from), cnb_span_between(from, to), share));
        if (cost < best->cost)
            *best = (link){cost, node, index, share};
    }
}

/* Its far end is a new node, which then snaps to the road. */
static void add_link(cnb_sketch *sketch, link chosen) {
    const cnb_route route = cnb_route_of(sketch, chosen.road);
    const uint32_t end =
        chosen.share > 0 && chosen.share < 1
            ? cnb_add_sketch_node(sketch, cnb_part_way(route.from, route.to, chosen.share), CNB_JOINING_NODE)
            : sketch->roads.items[chosen.road].halves[chosen.share > 0].from;
    cnb_add_line(sketch, chosen.from, end, cnb_blank_road(sketch, CNB_PLANNED_LINE, CNB_UNKNOWN_LAND));
}

void cnb_link_islands(cnb_sketch *sketch) {
    uint32_t *islands = cnb_separate_nodes(sketch), *groups = cnb_separate_nodes(sketch);
    const size_t nodes = sketch->failed ? 0 : sketch->nodes.count;
    uint32_t mainland = CNB_NOTHING;
    for (const cnb_sketch_road *road = sketch->roads.items; nodes && road < sketch->roads.items + sketch->roads.count;
         road++) {
        if (!is_road(road))
            continue;
        islands[cnb_root_of(islands, road->halves[0].from)] = cnb_root_of(islands, road->halves[1].from);
        mainland = mainland == CNB_NOTHING ? road->halves[0].from : mainland;
    }
    for (uint32_t node = 0; node < nodes; node++)
        groups[node] = islands[node] = cnb_root_of(islands, node);

    CNB_LIST(link) links = {0};
    for (uint32_t island = 0; mainland != CNB_NOTHING && island < nodes; island++) {
        bool has_road = false;
        for (uint32_t half = sketch->nodes.items[island].first_half; half != CNB_NOTHING;
             half = cnb_half(sketch, half)->sibling)
            has_road |= is_road(&sketch->roads.items[half / 2]);
        if (islands[island] != island || island == islands[mainland] || !has_road)
            continue;
        link best = {.cost = INFINITY};
        for (uint32_t node = 0; node < nodes; node++)
            if (islands[node] == island)
                try_links(sketch, groups, node, &best);
        if (best.cost < INFINITY && CNB_SKETCH_PUSH(sketch, links, best))
            groups[cnb_root_of(groups, island)] = cnb_root_of(groups, sketch->roads.items[best.road].halves[0].from);
    }
    for (size_t i = 0; i < links.count; i++)
        add_link(sketch, links.items[i]);
    free(links.items);
    free(islands);
    free(groups);
}
