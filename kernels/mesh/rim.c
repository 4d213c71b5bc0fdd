#include "mesh/rim.h"

#include <stdlib.h>

/* A main road on the rim, against its district's border. */
typedef struct {
    uint32_t district, from, to; /* the last two are junctions */
    uint32_t first_node, pieces, border_nodes;
    uint32_t other; /* another that leaves the same junction, counted from 1; or 0 */
    bool is_traced;
} rim_road;

typedef struct {
    const cnb_city *city;
    cnb_rim *rim;
    CNB_LIST(rim_road) roads;
    uint32_t *leaving; /* for each junction, a road counted from 1; or 0 */
    cnb_verges nodes;  /* of the run in hand */
} tracer;

static bool list_roads(tracer *trace, uint32_t district) {
    const cnb_tables *plan = &trace->city->tables;
    const cnb_main_roads *roads = &plan->main_roads;
    const size_t first_listed = trace->roads.count;
    uint32_t node = 0;
    if (!CNB_MAKE_ROOM(trace->roads, plan->districts.border_count[district]))
        return false;
    for (size_t i = 0; i < plan->districts.border_count[district]; i++) {
        const uint32_t road = plan->borders.main_road[plan->districts.border_first[district] + i];
        const bool reversed = roads->right[road] == district;
        const uint32_t from = reversed ? roads->from[road] : roads->to[road],
                       to = reversed ? roads->to[road] : roads->from[road];
        if ((reversed ? roads->left[road] : roads->right[road]) == CNB_NO_DISTRICT) {
            trace->roads.items[trace->roads.count++] =
                (rim_road){district, from, to, node, roads->pieces[road], .other = trace->leaving[from]};
            trace->leaving[from] = (uint32_t)trace->roads.count;
        }
        node += roads->pieces[road];
    }
    for (size_t i = first_listed; i < trace->roads.count; i++)
        trace->roads.items[i].border_nodes = node;
    return true;
}

/* Where two districts touch only at a corner, the rim passes from one to the other. */
static rim_road *road_after(const tracer *trace, const rim_road *road) {
    if (!trace->leaving[road->to])
        return NULL;
    rim_road *next = &trace->roads.items[trace->leaving[road->to] - 1];
    return next->other && next->district == road->district ? &trace->roads.items[next->other - 1] : next;
}

static bool add_nodes(tracer *trace, const rim_road *road) {
    const cnb_tables *city = &trace->city->tables;
    const cnb_tables rows = cnb_district_rows(city, road->district);
    if (!CNB_MAKE_ROOM(trace->nodes, road->pieces))
        return false;
    cnb_ground_reader *ground = &trace->rim->grounds.items[trace->rim->grounds.count++];
    *ground = (cnb_ground_reader){city, cnb_district_ground(city, road->district)};
    cnb_verge *verges = trace->nodes.items + trace->nodes.count;
    const uint32_t end = road->first_node + road->pieces;
    for (uint32_t i = 0; i < road->pieces; i++) {
        const size_t node = end - i < road->border_nodes ? end - i : 0;
        verges[i] = (cnb_verge){{rows.nodes.x_mm[node] / 10, rows.nodes.y_mm[node] / 10},
                                .centre_z_m = 0.001f * (float)rows.nodes.z_mm[node],
                                .junction_m = -1,
                                .is_node = true,
                                .ground = ground};
    }
    /* Of the kerbs at a station, only that of the piece which leaves it can be other than a road. */
    for (size_t row = 0; row < rows.kerbs.count; row++) {
        const uint32_t node = rows.kerbs.node[row];
        if (node >= road->first_node && node < end && rows.kerbs.way[row] != CNB_WAY_ROAD)
            verges[end - 1 - node].way = rows.kerbs.way[row];
    }
    trace->nodes.count += road->pieces;
    return true;
}

static void mitre_run(const cnb_params *params, cnb_verge *nodes, size_t count) {
    const float kerb_m = (float)params->main_road_width_m / 2, back_m = kerb_m + (float)params->sidewalk_width_m;
    for (size_t i = 0; i < count; i++) {
        const cnb_vec in = cnb_heading(nodes[(i + count - 1) % count].centre, nodes[i].centre);
        const cnb_vec out = cnb_heading(nodes[i].centre, nodes[(i + 1) % count].centre);
        const cnb_vec mitre = cnb_scale(cnb_left(cnb_add(in, out)), 1 / cnb_max(1 + cnb_dot(in, out), 0.4f));
        nodes[i].kerb = cnb_moved(nodes[i].centre, cnb_scale(mitre, kerb_m));
        nodes[i].back = cnb_moved(nodes[i].centre, cnb_scale(mitre, back_m));
    }
}

static bool trace_run(tracer *trace, rim_road *first) {
    cnb_rim *rim = trace->rim;
    trace->nodes.count = 0;
    for (rim_road *road = first; road && !road->is_traced; road = road_after(trace, road)) {
        road->is_traced = true;
        if (!add_nodes(trace, road))
            return false;
    }
    mitre_run(&trace->city->params, trace->nodes.items, trace->nodes.count);
    if (!cnb_follow_ground(trace->nodes.items, trace->nodes.count, &rim->verges) || !CNB_MAKE_ROOM(rim->run_ends, 1))
        return false;
    rim->run_ends.items[rim->run_ends.count++] = rim->verges.count;
    return true;
}

bool cnb_trace_rim(const cnb_city *city, cnb_rim *rim) {
    tracer trace = {city, rim, .leaving = calloc(city->tables.junctions.count + 1, sizeof *trace.leaving)};
    bool done = trace.leaving;
    for (uint32_t district = 0; done && district < city->tables.districts.count; district++)
        done = list_roads(&trace, district);
    done = done && CNB_MAKE_ROOM(rim->grounds, trace.roads.count); /* once, since verges point into it */
    for (size_t i = 0; done && i < trace.roads.count; i++)
        done = trace.roads.items[i].is_traced || trace_run(&trace, &trace.roads.items[i]);
    free(trace.roads.items);
    free(trace.leaving);
    free(trace.nodes.items);
    return done;
}

void cnb_rim_free(cnb_rim *rim) {
    free(rim->verges.items);
    free(rim->run_ends.items);
    free(rim->grounds.items);
}
