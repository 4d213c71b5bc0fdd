/* Points and directions in the plane, in metres. Only exactly rounded operations, so every machine agrees. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    float x, y;
} cnb_vec;

/* clang-format off */
/* Not fminf and fmaxf, whose rules for NaN make them library calls. */
static inline float cnb_min(float a, float b) { return a < b ? a : b; }
static inline float cnb_max(float a, float b) { return a > b ? a : b; }
static inline float cnb_clamp(float a, float least, float most) { return cnb_min(cnb_max(a, least), most); }
static inline int32_t cnb_nearest(float a) { return (int32_t)lrintf(a); }

static inline cnb_vec cnb_add(cnb_vec a, cnb_vec b) { return (cnb_vec){a.x + b.x, a.y + b.y}; }
static inline cnb_vec cnb_sub(cnb_vec a, cnb_vec b) { return (cnb_vec){a.x - b.x, a.y - b.y}; }
static inline cnb_vec cnb_scale(cnb_vec a, float factor) { return (cnb_vec){a.x * factor, a.y * factor}; }
static inline cnb_vec cnb_step(cnb_vec from, cnb_vec way, float far) { return cnb_add(from, cnb_scale(way, far)); }
static inline cnb_vec cnb_left(cnb_vec a) { return (cnb_vec){-a.y, a.x}; }
static inline float cnb_dot(cnb_vec a, cnb_vec b) { return a.x * b.x + a.y * b.y; }
/* Positive when `b` points to the left of `a`. */
static inline float cnb_cross(cnb_vec a, cnb_vec b) { return a.x * b.y - a.y * b.x; }
static inline float cnb_length(cnb_vec a) { return sqrtf(cnb_dot(a, a)); }
static inline cnb_vec cnb_unit(cnb_vec a) { return cnb_scale(a, 1 / cnb_length(a)); }
/* Turns `a` by the angle that the unit vector `turn` makes with east. */
static inline cnb_vec cnb_rotate(cnb_vec a, cnb_vec turn) { return cnb_step(cnb_scale(a, turn.x), cnb_left(a), turn.y); }
/* clang-format on */

/* The point nearest to `target` on the segment that runs `length` from `start` in the unit direction `way`. */
static inline cnb_vec cnb_nearest_on(cnb_vec start, cnb_vec way, float length, cnb_vec target) {
    return cnb_step(start, way, cnb_clamp(cnb_dot(cnb_sub(target, start), way), 0, length));
}

static inline float cnb_mix(float a, float b, float share) {
    return a + (b - a) * share;
}

typedef struct {
    cnb_vec least, most;
} cnb_box;

#define CNB_EMPTY_BOX ((cnb_box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline cnb_box cnb_box_around(cnb_vec at, float reach) {
    return (cnb_box){{at.x - reach, at.y - reach}, {at.x + reach, at.y + reach}};
}

static inline cnb_box cnb_box_grown(cnb_box box, float reach) {
    return (cnb_box){{box.least.x - reach, box.least.y - reach}, {box.most.x + reach, box.most.y + reach}};
}

static inline cnb_box cnb_box_joined(cnb_box a, cnb_box b) {
    return (cnb_box){{cnb_min(a.least.x, b.least.x), cnb_min(a.least.y, b.least.y)},
                     {cnb_max(a.most.x, b.most.x), cnb_max(a.most.y, b.most.y)}};
}

static inline bool cnb_boxes_meet(cnb_box a, cnb_box b) {
    return a.least.x <= b.most.x && b.least.x <= a.most.x && a.least.y <= b.most.y && b.least.y <= a.most.y;
}

static inline bool cnb_box_holds(cnb_box box, cnb_box other) {
    return box.least.x <= other.least.x && other.most.x <= box.most.x && box.least.y <= other.least.y &&
           other.most.y <= box.most.y;
}

static inline cnb_vec cnb_box_size(cnb_box box) {
    return cnb_sub(box.most, box.least);
}
