/* The grain of a district: at each place, the pair of square directions that its streets would rather run in. It
 * spreads from the roads that are laid first. Directions are kept at four
 * times their angle, so that all four of a cross are the same vector (after Chen and others, "Interactive procedural
 * street modeling", 2008). */
#pragma once

#include "roads/street_graph.h"

enum { CNB_GRAIN_SIDE = 20 };

typedef struct {
    cnb_vec cross[CNB_GRAIN_SIDE][CNB_GRAIN_SIDE]; /* each a quarter long */
    float reach_m, cells_a_metre;
} cnb_grain;

static inline cnb_vec cnb_cross_of(cnb_vec way) {
    const cnb_vec doubled = cnb_rotate(way, way);
    return cnb_rotate(doubled, doubled);
}

/* From all the links that the graph has so far, and from quarters that have a direction of their own by chance. */
void cnb_find_grain(const cnb_street_graph *graph, float quarters_a_km2, uint64_t stream, cnb_grain *grain);

static inline int32_t cnb_grain_cell(const cnb_grain *grain, float place_m) {
    return (int32_t)cnb_clamp((place_m + grain->reach_m) * grain->cells_a_metre, 0, CNB_GRAIN_SIDE - 1);
}

/* About the angle, in radians to the left, from a unit direction to the nearest of the grain's. */
static inline float cnb_turn_to_grain(const cnb_grain *grain, cnb_vec at, cnb_vec way) {
    return cnb_cross(cnb_cross_of(way), grain->cross[cnb_grain_cell(grain, at.y)][cnb_grain_cell(grain, at.x)]);
}
