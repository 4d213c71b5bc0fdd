/* A district's border, and how streets join it. */
#pragma once

#include "pipeline/district.h"

/* Starts the street graph with the border, leaving room for `inner_nodes` of the street pattern's. */
bool cnb_start_street_graph(cnb_district *district, size_t inner_nodes);

/* The same, for a district that is to have streets, which have its own width and keep to their grade. */
bool cnb_start_streets(cnb_district *district, size_t inner_nodes);

/* Whether a street from a point inside may meet the border at a station. The gate must allow it too. */
bool cnb_may_arrive(const cnb_district *district, uint32_t station, cnb_vec from);

/* Whether a street may leave any node in a unit direction, so far as the node has a say. */
static inline bool cnb_may_set_out(const cnb_district *district, uint32_t node, cnb_vec way) {
    return cnb_has_room_to_leave(&district->graph, node, way) &&
           (node >= district->border_count ||
            cnb_may_arrive(district, node, cnb_add(district->graph.nodes[node].at, way)));
}

/* Square to the border, from a station. */
static inline cnb_vec cnb_inward_way(const cnb_street_graph *graph, uint32_t station) {
    return cnb_left(graph->halves[2 * (size_t)station].way);
}

/* Carries a street on from `node` in the unit direction `way` to a station, if the border is within `most_m` and the
 * gate allows. One that would arrive too obliquely gets a dog-leg. False if it was not. */
bool cnb_join_border(cnb_district *district, uint32_t node, cnb_vec way, float most_m);

/* How much farther than the clearance allows for a street must keep from a main road, which a scene may draw wide. */
static inline float cnb_road_excess_m(const cnb_district *district, const cnb_border_road *road) {
    return 1.11f * cnb_max(0.005f * (float)(road->route.width_cm - cnb_main_road_width_cm(district->measures)), 0);
}

static inline float cnb_border_excess_m(const cnb_district *district) {
    float excess_m = 0;
    for (size_t i = 0; i < district->brief.road_count; i++)
        excess_m = cnb_max(excess_m, cnb_road_excess_m(district, &district->brief.roads[i]));
    return excess_m;
}

static inline cnb_vec cnb_outline_point(const cnb_district *district, size_t index) {
    return (cnb_vec){district->outline.x[index], district->outline.y[index]};
}

static inline cnb_vec cnb_local_point(const cnb_district *district, cnb_position at) {
    const cnb_position origin = district->brief.origin;
    return (cnb_vec){0.001f * (float)(at.x_mm - origin.x_mm), 0.001f * (float)(at.y_mm - origin.y_mm)};
}
