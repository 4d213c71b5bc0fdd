#include "mesh/rim.h"

#include <stdlib.h>

#define SIN_GOOD_CORNER 0.45f
#define SIN_SHARPEST_CORNER 0.1f
/* Of outward corners. */
#define COS_SHARPEST_MITRE (-0.3f)

/* A main road on the rim, against its district's border. */
typedef struct {
    uint32_t district, from, to; /* the last two are junctions */
    uint32_t first_node, pieces, border_nodes;
    float half_width_m;
    uint32_t other; /* another that leaves the same junction, counted from 1; or 0 */
    bool is_traced;
} rim_road;

typedef struct {
    const cnb_city *city;
    cnb_rim *rim;
    CNB_LIST(rim_road) roads;
    uint32_t *leaving;             /* for each junction, a road counted from 1; or 0 */
    cnb_verges nodes;              /* of the run in hand */
    CNB_LIST(float) half_widths_m; /* from each of those to the next */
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
        const bool reversed = plan->borders.reversed[plan->districts.border_first[district] + i];
        const uint32_t from = reversed ? roads->from[road] : roads->to[road],
                       to = reversed ? roads->to[road] : roads->from[road];
        if ((reversed ? roads->left[road] : roads->right[road]) == CNB_NO_DISTRICT) {
            trace->roads.items[trace->roads.count++] = (rim_road){district,
                                                                  from,
                                                                  to,
                                                                  node,
                                                                  roads->pieces[road],
                                                                  .half_width_m = 0.005f * (float)roads->width_cm[road],
                                                                  .other = trace->leaving[from]};
            trace->leaving[from] = (uint32_t)trace->roads.count;
        }
        node += roads->pieces[road];
    }
    for (size_t i = first_listed; i < trace->roads.count; i++)
        trace->roads.items[i].border_nodes = node;
    return true;
}

static cnb_vec heading_of(const tracer *trace, const rim_road *road) {
    const cnb_junctions *at = &trace->city->tables.junctions;
    return cnb_heading((cnb_point_cm){at->x_mm[road->from] / 10, at->y_mm[road->from] / 10},
                       (cnb_point_cm){at->x_mm[road->to] / 10, at->y_mm[road->to] / 10});
}

/* Where districts touch only at a corner, the rim turns as far to the left as it can. */
static rim_road *road_after(const tracer *trace, const rim_road *road) {
    const cnb_vec way = heading_of(trace, road);
    rim_road *next = NULL;
    float most = -INFINITY;
    for (uint32_t other = trace->leaving[road->to]; other; other = trace->roads.items[other - 1].other) {
        const cnb_vec onward = heading_of(trace, &trace->roads.items[other - 1]);
        const float turn = copysignf(1 - cnb_dot(way, onward), cnb_cross(way, onward));
        next = turn > most ? &trace->roads.items[other - 1] : next;
        most = cnb_max(turn, most);
    }
    return next;
}

static bool add_nodes(tracer *trace, const rim_road *road) {
    const cnb_tables *city = &trace->city->tables;
    const cnb_tables rows = cnb_district_rows(city, road->district);
    if (!CNB_MAKE_ROOM(trace->nodes, road->pieces) || !CNB_MAKE_ROOM(trace->half_widths_m, road->pieces))
        return false;
    cnb_ground_reader *ground = &trace->rim->grounds.items[trace->rim->grounds.count++];
    *ground = (cnb_ground_reader){city, cnb_district_ground(city, road->district)};
    cnb_verge *verges = trace->nodes.items + trace->nodes.count;
    const uint32_t end = road->first_node + road->pieces;
    for (uint32_t i = 0; i < road->pieces; i++) {
        const size_t node = end - i < road->border_nodes ? end - i : 0;
        verges[i] = (cnb_verge){{rows.nodes.x_mm[node] / 10, rows.nodes.y_mm[node] / 10},
                                .centre_z_m = 0.001f * (float)rows.nodes.z_mm[node],
                                .is_node = true,
                                .ground = ground};
        trace->half_widths_m.items[trace->half_widths_m.count++] = road->half_width_m;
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

/* Where the two sides' edges meet, from their node. Unless they make a good inward corner, the narrower widens to it.
 */
static cnb_vec mitre(cnb_vec in, cnb_vec out, float in_m, float out_m) {
    const float sine = cnb_cross(in, out), cosine = cnb_dot(in, out);
    if (sine > SIN_GOOD_CORNER || (sine > 0 && cosine < 0))
        return cnb_step(cnb_scale(cnb_left(out), out_m), out,
                        (in_m - out_m * cosine) / cnb_max(sine, SIN_SHARPEST_CORNER));
    return cnb_scale(cnb_left(cnb_add(in, out)), cnb_max(in_m, out_m) / (1 + cosine));
}

static void add_corner(tracer *trace, cnb_verge node, cnb_vec in, cnb_vec out, const float half_widths_m[2]) {
    const float sidewalk_m = (float)trace->city->params.sidewalk_width_m;
    node.kerb = cnb_moved(node.centre, mitre(in, out, half_widths_m[0], half_widths_m[1]));
    node.back = cnb_moved(node.centre, mitre(in, out, half_widths_m[0] + sidewalk_m, half_widths_m[1] + sidewalk_m));
    trace->rim->verges.items[trace->rim->verges.count++] = node;
}

/* Adds the nodes to the rim, with their kerbs. A sharp outward corner is there twice. */
static bool mitre_run(tracer *trace) {
    const cnb_verge *nodes = trace->nodes.items;
    const size_t count = trace->nodes.count;
    if (!CNB_MAKE_ROOM(trace->rim->verges, 2 * count))
        return false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const cnb_vec in = cnb_heading(nodes[before].centre, nodes[i].centre);
        const cnb_vec out = cnb_heading(nodes[i].centre, nodes[(i + 1) % count].centre);
        const float half_widths_m[] = {trace->half_widths_m.items[before], trace->half_widths_m.items[i]};
        if (cnb_cross(in, out) > 0 || cnb_dot(in, out) > COS_SHARPEST_MITRE) {
            add_corner(trace, nodes[i], in, out, half_widths_m);
            continue;
        }
        const cnb_vec across = cnb_unit(cnb_left(cnb_sub(out, in)));
        add_corner(trace, nodes[i], in, across, half_widths_m);
        add_corner(trace, nodes[i], across, out, half_widths_m);
    }
    return true;
}

/* A corner takes the points of the stations on one side of it whose own it has passed, as that of a wedge does. */
static void swallow_stations(cnb_verge *run, size_t count, size_t corner, size_t step) {
    const cnb_verge *from = &run[corner];
    const cnb_vec way = cnb_heading(from->centre, run[(corner + step) % count].centre);
    const float back_m = cnb_dot(cnb_span_m(from->centre, from->back), way);
    const float kerb_m = cnb_dot(cnb_span_m(from->centre, from->kerb), way);
    float passed_m = 0;
    for (size_t i = (corner + step) % count; i != corner; i = (i + step) % count) {
        const float along_m = cnb_dot(cnb_span_m(from->centre, run[i].centre), way);
        if (along_m <= passed_m || along_m >= back_m)
            return;
        run[i].back = from->back;
        run[i].kerb = along_m < kerb_m ? from->kerb : run[i].kerb;
        passed_m = along_m;
    }
}

static void close_wedges(cnb_verge *run, size_t count) {
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const cnb_vec in = cnb_heading(run[before].centre, run[i].centre);
        if (cnb_cross(in, cnb_heading(run[i].centre, run[(i + 1) % count].centre)) > SIN_SHARPEST_CORNER) {
            swallow_stations(run, count, i, 1);
            swallow_stations(run, count, i, count - 1);
        }
    }
}

static bool trace_run(tracer *trace, rim_road *first) {
    cnb_rim *rim = trace->rim;
    trace->nodes.count = trace->half_widths_m.count = 0;
    for (rim_road *road = first; road && !road->is_traced; road = road_after(trace, road)) {
        road->is_traced = true;
        if (!add_nodes(trace, road))
            return false;
    }
    const size_t start = rim->verges.count;
    if (!mitre_run(trace) || !CNB_MAKE_ROOM(rim->run_ends, 1))
        return false;
    close_wedges(rim->verges.items + start, rim->verges.count - start);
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
    free(trace.half_widths_m.items);
    return done;
}

void cnb_rim_free(cnb_rim *rim) {
    free(rim->verges.items);
    free(rim->run_ends.items);
    free(rim->grounds.items);
}
