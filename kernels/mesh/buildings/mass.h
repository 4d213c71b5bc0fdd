/* A piece of a building that its style's rules are still shaping, and the building that it belongs to. */
#pragma once

#include "base/random.h"

#include <conurb/mesh.h>

/* Convex and anticlockwise, in metres from the building's centre. Its first side is its front. */
typedef struct {
    cnb_vec corners[4];
} cnb_plan;

enum { CNB_FRONT_WALL = 1, CNB_RIGHT_WALL = 2, CNB_BACK_WALL = 4, CNB_LEFT_WALL = 8, CNB_ALL_WALLS = 15 };

typedef struct {
    cnb_plan plan;
    float foot_m, eaves_m; /* its first floor and its last ceiling, above the building's ground floor */
    uint32_t floors;
    uint32_t solid;
    float rounding;
    uint32_t blank_walls;
    uint32_t number; /* 0 for the main mass. Each draws its own amounts. */
    bool is_wing, is_repeated;
} cnb_mass;

typedef struct {
    const cnb_style *style;
    cnb_detail detail;
    cnb_part model; /* what all its parts share */
    float height_m;
    bool is_snowy;
    uint32_t masses;
    cnb_mesh *mesh;
    bool failed; /* for want of memory */
} cnb_building;

/* From 0 up to 1. Topics below CNB_FIRST_FREE_TOPIC are the rules'. */
static inline float cnb_mass_draw(const cnb_building *building, const cnb_mass *mass, uint32_t topic) {
    return (float)(int32_t)(cnb_stir(building->model.seed + 0x632be5abU * (mass->number * 256 + topic + 1)) >> 8) *
           0x1p-24f;
}

enum { CNB_TOPICS_A_RULE = 5, CNB_FIRST_FREE_TOPIC = CNB_TOPICS_A_RULE * CNB_MAX_RULES };

static inline cnb_vec cnb_plan_point(const cnb_plan *plan, float along, float across) {
    const cnb_vec *c = plan->corners;
    const cnb_vec front = cnb_step(c[0], cnb_sub(c[1], c[0]), along), back = cnb_step(c[3], cnb_sub(c[2], c[3]), along);
    return cnb_step(front, cnb_sub(back, front), across);
}

/* The piece between those shares of its width and of its depth. */
static inline cnb_plan cnb_plan_piece(const cnb_plan *plan, float left, float right, float front, float back) {
    return (cnb_plan){{cnb_plan_point(plan, left, front), cnb_plan_point(plan, right, front),
                       cnb_plan_point(plan, right, back), cnb_plan_point(plan, left, back)}};
}

/* Its width and depth, each where it is least. */
static inline cnb_vec cnb_plan_size(const cnb_plan *plan) {
    float squares[4];
    for (int side = 0; side < 4; side++) {
        const cnb_vec span = cnb_sub(plan->corners[(side + 1) % 4], plan->corners[side]);
        squares[side] = cnb_dot(span, span);
    }
    return (cnb_vec){sqrtf(cnb_min(squares[0], squares[2])), sqrtf(cnb_min(squares[1], squares[3]))};
}

/* The same, with its right side for its front. */
static inline cnb_plan cnb_plan_turned(const cnb_plan *plan) {
    return (cnb_plan){{plan->corners[1], plan->corners[2], plan->corners[3], plan->corners[0]}};
}

/* A part with blank walls, in the building's skins. The pointer is good until the next. Once memory has run out, it is
 * to a spare. */
cnb_part *cnb_add_part(cnb_building *building, const cnb_plan *plan, uint32_t solid, float foot_m, float height_m);
void cnb_set_part(cnb_part *part, float first, float second);
void cnb_clad_part(cnb_part *part, uint8_t skin);

/* A mass's walls, with their storeys. `is_crowned` gives them the top's skin. */
void cnb_add_walls(cnb_building *building, const cnb_mass *mass, float parapet_m, bool is_crowned);
