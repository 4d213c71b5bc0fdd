/* A whole street, drawn before any of it is laid, so that it can be bent to meet another or given up. */
#pragma once

#include "roads/border.h"

enum { CNB_MOST_PATH_POINTS = 96, CNB_MOST_JOINING_POINTS = 8 };
/* In clearances: the shortest step that takes a street clear of the one that it leaves. */
#define CNB_LEAST_STEP 1.5f

typedef struct {
    uint32_t from, to; /* `to` is CNB_NO_NODE until it is laid to a node */
    uint32_t count;
    uint32_t hinge;  /* the points after this one may move to meet a node */
    uint32_t footed; /* the ground is known to take the links up to this point, if it has so many */
    cnb_vec way;     /* at its end */
    float length_m, half_width_m;
    cnb_vec at[CNB_MOST_PATH_POINTS];
} cnb_path;

void cnb_start_path(const cnb_street_graph *graph, uint32_t from, cnb_vec way, cnb_path *path);

static inline cnb_vec cnb_path_end(const cnb_path *path) {
    return path->at[path->count - 1];
}

static inline bool cnb_path_is_full(const cnb_path *path) {
    return path->count + CNB_MOST_JOINING_POINTS >= CNB_MOST_PATH_POINTS;
}

static inline void cnb_extend_path(cnb_path *path, cnb_vec way, float step_m) {
    path->at[path->count] = cnb_step(cnb_path_end(path), way, step_m);
    path->count++;
    path->way = way;
    path->length_m += step_m;
}

/* Turns a unit direction to the left by about an angle in radians, which should be under one. */
static inline cnb_vec cnb_turned(cnb_vec way, float angle) {
    const float quarter_square = 0.25f * angle * angle, scale = 1 / (1 + quarter_square);
    return cnb_rotate(way, (cnb_vec){(1 - quarter_square) * scale, angle * scale});
}

/* Makes it as wide as a through street, if the road that it leaves is. It can then join only roads as wide. */
void cnb_widen_path(const cnb_district *district, cnb_path *path);

typedef struct {
    float reach_m, step_m;
    float most_slant;    /* the tangent of the most that it turns aside */
    bool seeks_crossing; /* rather than a T-junction */
    uint32_t node_count; /* it may join only this many of the first nodes */
    uint32_t goal;       /* a node that it would go out of its way for, or CNB_NO_NODE */
} cnb_joining;

/* Carries the path on to the best node ahead of it and lays it, if the gate allows all of it. */
bool cnb_lay_joined(cnb_district *district, cnb_path *path, cnb_joining joining);
/* Lays as much of it as the gate allows, as a street with a dead end, if that has at least `least_links`. */
bool cnb_lay_dead_end(cnb_district *district, cnb_path *path, uint32_t least_links);
