#include "roads/through_streets.h"

/* About how far apart they are along a main road. */
#define GATE_SPACING_M 520.0f

size_t cnb_list_gates(const cnb_district *district, uint32_t gates[CNB_MOST_GATES]) {
    size_t count = 0;
    for (uint32_t first = 0, end = 1; first < district->border_count; first = end++) {
        while (end < district->border_count && !district->border[end].is_junction)
            end++;
        const cnb_position a = district->border[first].station.at;
        const cnb_position b = district->border[end % district->border_count].station.at;
        const bool is_reversed = a.x_mm != b.x_mm ? a.x_mm > b.x_mm : a.y_mm > b.y_mm;
        const uint64_t stream = cnb_scramble((uint64_t)((int64_t)a.x_mm + b.x_mm + a.y_mm + b.y_mm));
        const int32_t pieces = (int32_t)(end - first);
        const int32_t wanted = cnb_nearest((float)pieces * district->measures->station_m / GATE_SPACING_M);
        for (int32_t i = 0; i < wanted && count < CNB_MOST_GATES; i++) {
            const int32_t gate = is_reversed ? wanted - 1 - i : i;
            const float share = ((float)gate + 0.5f + 0.18f * cnb_draw_signed(stream, (uint64_t)gate)) / (float)wanted;
            const int32_t piece = (int32_t)(share * (float)pieces);
            gates[count] = (first + (uint32_t)(is_reversed ? pieces - piece : piece)) % district->border_count;
            count += cnb_may_set_out(district, gates[count], cnb_inward_way(&district->graph, gates[count]));
        }
    }
    return count;
}

/* Where it meets another, it may go on across. */
static void lay_through_street(cnb_grower *grow, uint32_t gate, uint32_t goal) {
    const cnb_street_graph *graph = &grow->district->graph;
    const cnb_joining joining = {.reach_m = cnb_max(grow->habit.snap_m, 2.4f * grow->room_m),
                                 .step_m = grow->step_m,
                                 .most_slant = 1,
                                 .seeks_crossing = true,
                                 .node_count = UINT32_MAX,
                                 .goal = goal};
    cnb_path path;
    cnb_start_path(graph, gate, cnb_inward_way(graph, gate), &path);
    for (;; cnb_start_path(graph, path.to, path.way, &path)) {
        cnb_widen_path(grow->district, &path);
        cnb_make_for(grow, &path, goal);
        if (path.count < 3 || !cnb_lay_joined(grow->district, &path, joining))
            return;
        cnb_update_nearness(&grow->nearness, graph);
        if (path.to < grow->district->border_count || graph->nodes[goal].degree > 2 ||
            cnb_chance(grow) > 0.3f + grow->habit.crossing)
            return;
    }
}

void cnb_lay_through_streets(cnb_grower *grow, const uint32_t *gates, size_t count) {
    const cnb_street_graph *graph = &grow->district->graph;
    /* Each sets out a good way round the border from the last, for a gate that is roughly opposite. */
    const size_t first = (size_t)(cnb_chance(grow) * (float)count), stride = count % 3 ? 3 : 1;
    for (size_t i = 0, laid = 0; count > 1 && i < count && laid < grow->habit.through; i++) {
        const size_t gate = (first + i * stride) % count;
        const size_t goal = gate + (size_t)((float)count * (0.35f + 0.3f * cnb_chance(grow)) + 0.5f);
        if (graph->nodes[gates[gate]].degree == 2)
            lay_through_street(grow, gates[gate], gates[goal % count]);
        laid += graph->nodes[gates[gate]].degree > 2;
    }
}
