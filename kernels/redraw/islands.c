/* A group of drawn roads that meets no other is joined to the nearest that it can reach. The link ends at a junction if
 * that road is kept, so the district on its far side does not change. */
#include "redraw/steps.h"

#include <stdlib.h>

/* A link would rather carry on from a loose end. */
#define FROM_A_TIP 0.6f
/* Added to the cost of a link that is unlikely to be built. An island must have one, even so. */
#define LAST_RESORT_M 1e5f
/* Two links are alike if their ends are within this share of their length. */
#define ALIKE_SHARE 0.1f

typedef struct {
    float cost;
    uint32_t from, half;
    float share; /* of the way along that road */
} link;

uint32_t *cnb_separate_nodes(cnb_sketch *sketch) {
    uint32_t *parents = malloc((sketch->nodes.count + 1) * sizeof *parents);
    for (uint32_t node = 0; parents && node < sketch->nodes.count; node++)
        parents[node] = node;
    sketch->failed |= !parents;
    return parents;
}

static bool is_built_from(const cnb_sketch *sketch, uint32_t half) {
    const cnb_sketch_road *road = &sketch->roads.items[half / 2];
    return !road->is_gone && (half % 2 ? road->built.tail : road->built.head) > 0;
}

static cnb_position end_of(const cnb_sketch *sketch, link way) {
    return cnb_part_way(cnb_start_of(sketch, way.half), cnb_start_of(sketch, way.half ^ 1), way.share);
}

/* It does not end in water, and no link near to it has failed. */
static bool is_worth_trying(cnb_sketch *sketch, link way) {
    const cnb_position from = cnb_node_at(sketch, way.from), to = end_of(sketch, way);
    const float near_m = ALIKE_SHARE * cnb_length(cnb_span_between(from, to));
    for (size_t i = 0; i < sketch->draft->links.count; i++) {
        const cnb_position *ends = sketch->draft->links.items[i].ends;
        if (cnb_length(cnb_span_between(ends[0], from)) <= near_m &&
            cnb_length(cnb_span_between(ends[1], to)) <= near_m)
            return false;
    }
    return way.share == 0 || cnb_is_ashore(sketch, to);
}

static void try_links(cnb_sketch *sketch, uint32_t *groups, uint32_t node, link *best) {
    const cnb_position at = cnb_node_at(sketch, node);
    const float penalty_m = cnb_is_ashore(sketch, at) ? 0 : LAST_RESORT_M;
    const float weight = cnb_is_tip(sketch, node) ? FROM_A_TIP : 1;
    for (uint32_t half = 0; half < 2 * sketch->roads.count; half++) {
        if (!is_built_from(sketch, half) ||
            cnb_root_of(groups, cnb_half(sketch, half)->from) == cnb_root_of(groups, node))
            continue;
        const cnb_position from = cnb_start_of(sketch, half), to = cnb_start_of(sketch, half ^ 1);
        const float share = sketch->roads.items[half / 2].kind == CNB_OLD_LINE ? 0 : cnb_nearest_share(from, to, at);
        link way = {weight * cnb_length(cnb_step(cnb_span_between(at, from), cnb_span_between(from, to), share)), node,
                    half, share};
        way.cost += penalty_m;
        if (way.cost < best->cost && !is_worth_trying(sketch, way))
            way.cost += 2 * LAST_RESORT_M;
        if (way.cost < best->cost && share < 1)
            *best = way;
    }
}

/* An end beside a road splits it, so that a link too short to last draws that road to the island. If another link has
 * split it already, the end snaps to it later. */
static void add_link(cnb_sketch *sketch, link chosen) {
    const cnb_position at = end_of(sketch, chosen);
    cnb_sketch_road road = cnb_blank_road(sketch, CNB_PLANNED_LINE, CNB_UNKNOWN_LAND);
    road.stroke = (uint32_t)sketch->draft->links.count;
    CNB_SKETCH_PUSH(sketch, sketch->draft->links, (cnb_stroke){{cnb_node_at(sketch, chosen.from), at}});
    const uint32_t end =
        chosen.share > 0 ? cnb_add_sketch_node(sketch, at, CNB_JOINING_NODE) : cnb_half(sketch, chosen.half)->from;
    if (chosen.share > 0 && !sketch->roads.items[chosen.half / 2].is_gone)
        cnb_split_road(sketch, chosen.half / 2, end);
    cnb_add_line(sketch, chosen.from, end, road);
}

/* Gives each node that a road is built from the number of one node of its island, and any other CNB_NOTHING. */
static void find_islands(const cnb_sketch *sketch, uint32_t *groups, uint32_t *islands) {
    for (const cnb_sketch_road *road = sketch->roads.items; road < sketch->roads.items + sketch->roads.count; road++)
        if (!road->is_gone && road->built.head == CNB_WHOLE_ROAD)
            groups[cnb_root_of(groups, road->halves[0].from)] = cnb_root_of(groups, road->halves[1].from);
    for (uint32_t node = 0; node < sketch->nodes.count; node++)
        islands[node] = CNB_NOTHING;
    for (uint32_t half = 0; half < 2 * sketch->roads.count; half++)
        if (is_built_from(sketch, half))
            islands[cnb_half(sketch, half)->from] = cnb_root_of(groups, cnb_half(sketch, half)->from);
}

/* The island of the first node, which is the template's if there is one, waits for the others to come to it. */
void cnb_link_islands(cnb_sketch *sketch) {
    uint32_t *islands = cnb_separate_nodes(sketch), *groups = cnb_separate_nodes(sketch);
    const size_t nodes = islands && groups ? sketch->nodes.count : 0;
    if (nodes > 0)
        find_islands(sketch, groups, islands);
    sketch->draft->links.count = cnb_keep_strokes(sketch->draft->links.items, sketch->draft->links.count, true);
    CNB_LIST(link) links = {0};
    for (uint32_t island = 0, mainland = CNB_NOTHING; island < nodes; island++) {
        mainland = mainland == CNB_NOTHING ? islands[island] : mainland;
        if (islands[island] != island || island == mainland)
            continue;
        link best = {.cost = INFINITY};
        for (uint32_t node = 0; node < nodes; node++)
            if (islands[node] == island)
                try_links(sketch, groups, node, &best);
        if (best.cost < INFINITY && CNB_SKETCH_PUSH(sketch, links, best))
            groups[cnb_root_of(groups, island)] = cnb_root_of(groups, cnb_half(sketch, best.half)->from);
    }
    for (size_t i = 0; i < links.count; i++)
        add_link(sketch, links.items[i]);
    free(links.items);
    free(islands);
    free(groups);
}

bool cnb_bar_broken_links(cnb_sketch *sketch) {
    bool has_any = false;
    for (const cnb_sketch_road *road = sketch->roads.items; road < sketch->roads.items + sketch->roads.count; road++)
        if (!road->is_gone && road->kind == CNB_PLANNED_LINE && road->stroke != CNB_NOTHING &&
            road->built.head != CNB_WHOLE_ROAD)
            has_any = sketch->draft->links.items[road->stroke].has_failed = true;
    return has_any;
}
