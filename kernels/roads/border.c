#include "roads/border.h"

/* A street runs straight to its station if that turns it by no more than the angle of this cosine. */
#define COS_MOST_SKEW 0.965f
/* In stations: how much farther a street goes to reach a favoured one. */
#define FAVOUR 0.3f
/* In clearances: how far from the border a dog-leg turns. */
#define DOG_LEG 1.6f

typedef struct {
    float distance_m;
    float place;   /* counted in border nodes */
    cnb_vec along; /* the border's direction there */
} border_hit;

bool cnb_start_streets(cnb_district *district, size_t inner_nodes) {
    float *z_m = CNB_TAKE(district->arena, float, district->border_count);
    if (!z_m || !cnb_start_street_graph(district, inner_nodes))
        return false;
    cnb_street_graph *graph = &district->graph;
    graph->half_width_m = cnb_street_half_width(district->measures, district->brief.type);
    if (!district->ground.steps)
        return true;
    for (uint32_t node = 0; node < district->border_count; node++)
        z_m[node] = 0.001f * (float)(district->border[node].station.at.z_mm - district->ground.code.base_mm);
    graph->relief = &district->site;
    graph->most_grade = (float)district->measures->params->street_grade;
    graph->station_z_m = z_m;
    graph->station_count = district->border_count;
    const bool is_gentle = district->steepest < 0.9f * graph->most_grade;
    return (is_gentle && !graph->site) || cnb_find_calm(graph, district->arena);
}

/* Where a ray from inside first leaves the district. */
static border_hit cast_ray(const cnb_district *district, cnb_vec from, cnb_vec way) {
    border_hit hit = {.distance_m = INFINITY};
    const size_t count = district->outline.count;
    float start_side = cnb_cross(way, cnb_sub(cnb_outline_point(district, count - 1), from));
    for (size_t to = 0, leg = count - 1; to < count; leg = to++) {
        const float end_side = cnb_cross(way, cnb_sub(cnb_outline_point(district, to), from));
        if (start_side <= 0 && end_side > 0) {
            const float share = start_side / (start_side - end_side);
            const cnb_vec start = cnb_outline_point(district, leg);
            const cnb_vec span = cnb_sub(cnb_outline_point(district, to), start);
            const float distance = cnb_dot(way, cnb_sub(cnb_step(start, span, share), from));
            const uint32_t first = district->outline_nodes[leg], pieces = district->outline_nodes[leg + 1] - first;
            if (distance > 0 && distance < hit.distance_m)
                hit = (border_hit){distance, (float)first + share * (float)pieces,
                                   district->graph.halves[2 * (size_t)first].way};
        }
        start_side = end_side;
    }
    return hit;
}

/* On a road over dry land. Not a junction of main roads, and not so near one, or another street, as to leave a sliver
 * between them. */
static bool is_open(const cnb_district *district, uint32_t station) {
    const cnb_street_graph *graph = &district->graph;
    const uint32_t count = district->border_count;
    const uint32_t nearby[3] = {station, station ? station - 1 : count - 1, station + 1 < count ? station + 1 : 0};
    if (district->border[nearby[0]].way != CNB_WAY_ROAD || district->border[nearby[1]].way != CNB_WAY_ROAD)
        return false;
    for (int i = 0; i < 3; i++) {
        const bool taken = district->border[nearby[i]].is_junction || graph->nodes[nearby[i]].degree > 2;
        if (taken && cnb_length(cnb_sub(graph->nodes[nearby[i]].at, graph->nodes[station].at)) < 2 * graph->clearance_m)
            return false;
    }
    return true;
}

/* The stations on either side of a place on the border, the better first. */
static void nearest_stations(const cnb_district *district, float place, uint32_t stations[2]) {
    const float count = (float)district->border_count, wrapped = place < 0 ? place + count : place;
    const uint32_t before = (uint32_t)wrapped % district->border_count, after = (before + 1) % district->border_count;
    const float bias =
        FAVOUR / 2 * (float)(district->border[before].station.favoured - district->border[after].station.favoured);
    const bool before_first = wrapped - (float)(uint32_t)wrapped < 0.5f + bias;
    stations[0] = before_first ? before : after;
    stations[1] = before_first ? after : before;
}

/* A narrow street that meets a wide road at a slant has a kerb corner some way along that road, which must not be
 * round a bend. */
bool cnb_may_arrive(const cnb_district *district, uint32_t station, cnb_vec from) {
    const cnb_street_graph *graph = &district->graph;
    const bool is_inside =
        cnb_cross(graph->halves[2 * (size_t)station].way, cnb_sub(from, graph->nodes[station].at)) > 0;
    if (!is_inside || !is_open(district, station))
        return false;
    if (!district->border[station].station.bends)
        return true;
    const cnb_street_node *node = &graph->nodes[station];
    const cnb_vec way = cnb_unit(cnb_sub(node->at, from));
    const cnb_vec along = cnb_unit(cnb_sub(graph->halves[node->out[0]].way, graph->halves[node->out[1]].way));
    return fabsf(cnb_dot(way, along)) * graph->halves[2 * (size_t)station].half_width_m <= graph->half_width_m;
}

static bool join_straight(cnb_district *district, uint32_t node, cnb_vec way, uint32_t station) {
    cnb_street_graph *graph = &district->graph;
    const cnb_vec end = graph->nodes[station].at, span = cnb_sub(end, graph->nodes[node].at);
    if (cnb_dot(span, way) < COS_MOST_SKEW * cnb_length(span) ||
        !cnb_may_arrive(district, station, graph->nodes[node].at) || !cnb_may_link(graph, node, station, end))
        return false;
    cnb_add_link(graph, node, station);
    return true;
}

/* Keeps straight on until it is opposite the station, then turns to meet the border squarely. */
static bool join_by_dog_leg(cnb_district *district, uint32_t node, cnb_vec way, cnb_vec along, uint32_t station) {
    cnb_street_graph *graph = &district->graph;
    const cnb_vec start = graph->nodes[node].at, end = graph->nodes[station].at;
    const float approach = cnb_cross(way, along);
    const float leg_m = DOG_LEG * graph->clearance_m + cnb_road_excess_m(district, district->border[station].road);
    const float turn_m = (cnb_cross(along, cnb_sub(start, end)) - leg_m) / approach;
    if (turn_m < 1.5f * graph->clearance_m) { /* no room for a bend, so the junction itself is the bend */
        const cnb_vec aim = cnb_unit(cnb_sub(end, start));
        return cnb_dot(aim, way) > 0.5f && join_straight(district, node, aim, station);
    }
    const cnb_vec elbow = cnb_step(start, way, turn_m);
    if (cnb_dot(cnb_sub(end, elbow), way) <= 0 || !cnb_may_arrive(district, station, elbow) ||
        !cnb_may_link(graph, node, CNB_NO_NODE, elbow) || !cnb_may_link(graph, station, CNB_NO_NODE, elbow))
        return false;
    const uint32_t bend = cnb_add_node(graph, elbow);
    cnb_add_link(graph, node, bend);
    cnb_add_link(graph, bend, station);
    return true;
}

bool cnb_join_border(cnb_district *district, uint32_t node, cnb_vec way, float most_m) {
    const cnb_street_graph *graph = &district->graph;
    const border_hit hit = cast_ray(district, graph->nodes[node].at, way);
    if (hit.distance_m > most_m)
        return false;
    uint32_t stations[2];
    nearest_stations(district, hit.place, stations);
    if (join_straight(district, node, way, stations[0]) || join_straight(district, node, way, stations[1]))
        return true;

    const float approach = cnb_cross(way, hit.along);
    if (approach < 0.25f)
        return false; /* running beside the border, not towards it */
    const float turn_m = cnb_max(hit.distance_m - DOG_LEG * graph->clearance_m / approach, 0);
    const float back_m = (hit.distance_m - turn_m) * cnb_dot(way, hit.along);
    nearest_stations(district, hit.place - back_m / district->measures->station_m, stations);
    return join_by_dog_leg(district, node, way, hit.along, stations[0]) ||
           join_by_dog_leg(district, node, way, hit.along, stations[1]);
}
