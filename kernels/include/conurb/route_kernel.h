/* The kernel that finds a main road's way across the land. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { CNB_MOST_SWERVE = 15, CNB_MOST_LANE = 120, CNB_TRELLIS_STRIDE = 2 * (CNB_MOST_LANE + CNB_MOST_SWERVE + 33) };

/* The depth that stands for what no road may cross. */
#define CNB_FORBIDDEN_M 1000.0f
/* Land counts as water by degrees, from this far above it. Above the second, water makes no difference. */
#define CNB_SHORE_M 3.0f
#define CNB_ALOFT_M 9.0f

/* Heights and depths on a lattice. */
typedef struct {
    const float *z_m, *depth_m; /* the second is NULL if all is dry and free */
    uint32_t stride;
    int32_t first; /* where in them the point lies that places are counted from; it may be far outside */
} cnb_lie;

/* The places that a road may pass through: rungs across its straight line, with a place for each lane. It runs from
 * lane 0 of the first rung to lane 0 of the last, and moves by up to `swerve` lanes in a step. */
typedef struct {
    size_t steps;
    int32_t swerve;
    const int32_t *least_lane, *most_lane; /* of each rung; 0 is always among them, and alone at the ends */
    const float *shift;                    /* in lanes, from the straight line to each rung's lane 0 */
    float step_m, lane_m;
    float start[2], step[2], lane[2]; /* in the lie's cells, where no place is negative */
} cnb_trellis;

/* A step costs `turn` times the square of the change in its heading's sine, plus `height` times step_m times how far it
 * ends above the start, plus its length times 1
 *   + grade × (its grade - the one wanted)² + steep × (its grade's excess over `easy_grade`)², but no more than `most`
 *   + water × its share that is wet, where forbidden land counts CNB_FORBIDDEN_COST times.
 * The grade wanted is the rest of the climb over the rest of the distance, within `most_wanted` either way. In the
 * CNB_SHORE_M below CNB_ALOFT_M a road becomes a bridge, where grades cost nothing and turns cost more. */
typedef struct {
    float turn, height, grade, most_wanted, steep, easy_grade, most, water;
} cnb_route_costs;

#define CNB_FORBIDDEN_COST 30.0f
#define CNB_BRIDGE_STIFFNESS 30.0f

/* Gives each rung's lane on the cheapest way. Each place keeps only the best step into it, so turns are judged by that.
 * If height costs nothing, and lane 0 is dry and easy throughout, that is taken with no search.
 * `scratch` has CNB_TRELLIS_STRIDE bytes a rung. */
typedef void cnb_find_route_fn(const cnb_lie *lie, const cnb_trellis *trellis, const cnb_route_costs *costs,
                               uint8_t *scratch, int32_t *lanes);
