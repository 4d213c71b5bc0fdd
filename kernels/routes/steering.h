/* Finding a main road's way across the land. Points are metres along its straight line, and to the left of that. */
#pragma once

#include "plan/routes.h"
#include "routes/curve.h"
#include "routes/lie.h"

/* What the parameters ask of every road. */
typedef struct {
    bool is_straight;
    float step_m, lane_a_step;
    int32_t swerve;
    float lead_m;   /* that a road keeps to its straight line at each end */
    float margin_m; /* that it keeps from the sides of its triangles */
    cnb_route_costs costs;
    bool wanders;
    uint64_t seed;
} cnb_steering;

cnb_steering cnb_steering_for(const cnb_measures *measures);

/* One side of a corridor: it allows what is within both lines, which are distances aside at 0 m along and their rise in
 * a metre. */
typedef struct {
    float base_m[2], slope[2];
} cnb_corridor_side;

typedef struct {
    float length_m;
    cnb_corridor_side sides[2]; /* left and right */
    cnb_vec widest[2];          /* its farthest point on each side */
} cnb_corridor;

cnb_corridor cnb_corridor_of(const cnb_steering *steering, const cnb_route *route, float length_m);

static inline bool cnb_is_narrow(const cnb_corridor *corridor) {
    return corridor->widest[0].y - corridor->widest[1].y < 1;
}

/* The line from one junction to the other. `way` is the unit
 * direction of the straight line. It has no points when out of memory. */
cnb_curve cnb_steer(const cnb_kernels *kernels, const cnb_steering *steering, const cnb_corridor *corridor,
                    const cnb_lie_field *field, cnb_position from, cnb_vec way, cnb_arena *arena);
