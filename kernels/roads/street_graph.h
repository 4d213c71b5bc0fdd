/* One district's streets, border included, as a planar graph that stays sound by construction: a link is added only
 * if it passes the gate. */
#pragma once

#include "base/arena.h"
#include "plan/measures.h"

#include <conurb/kernels.h>

enum { CNB_MAX_DEGREE = 4 };
#define CNB_NO_NODE UINT32_MAX

typedef struct {
    cnb_vec at;
    uint32_t degree;
    uint32_t out[CNB_MAX_DEGREE]; /* the half-links that leave it */
} cnb_street_node;

/* One direction of a straight link. Half-link h has its twin at h ^ 1. */
typedef struct {
    uint32_t from;
    uint32_t next; /* around the face on its left; at a dead end, its twin */
    cnb_vec way;
    float length_m, half_width_m;
    float bearing; /* rises from 0 to 4 as `way` turns anticlockwise from east */
} cnb_half_link;

/* A point on the graph. Every link has one at each end and at most two clearances apart, so a link that comes near
 * another comes near one of its beads. */
typedef struct {
    cnb_vec at;
    uint32_t ends[2]; /* of its link, or its node twice */
    uint32_t next;    /* in its cell */
} cnb_bead;

typedef struct {
    float clearance_m;
    const cnb_site *site; /* or NULL if no ground is blocked */
    float half_width_m;   /* of a street */
    float verge_m;        /* from a street's middle to the back of its sidewalk */

    const cnb_site *relief; /* or NULL if the ground is level */
    bool is_steep;          /* whether any of it may be steeper than `most_grade` */
    float most_grade;
    const float *station_z_m; /* the first nodes have heights of their own, unless the ground is level */
    uint32_t station_count;

    cnb_street_node *nodes;
    cnb_half_link *halves;
    cnb_bead *beads;
    uint32_t node_count, half_count, bead_count;

    cnb_vec corner; /* of the cells that index the beads */
    float cells_a_metre;
    int32_t columns, rows;
    uint32_t *first_bead;
} cnb_street_graph;

/* Room for `most_nodes` nodes within `reach_m` of the origin on each axis. False when out of memory. */
bool cnb_street_graph_init(cnb_street_graph *graph, float clearance_m, float reach_m, size_t most_nodes,
                           cnb_arena *arena);

/* These two trust the caller, for what has passed the gate or cannot fail it. */
uint32_t cnb_add_node(cnb_street_graph *graph, cnb_vec at);
void cnb_add_wide_link(cnb_street_graph *graph, uint32_t from, uint32_t to, float half_width_m);

static inline void cnb_add_link(cnb_street_graph *graph, uint32_t from, uint32_t to) {
    cnb_add_wide_link(graph, from, to, graph->half_width_m);
}

/* Whether no bead lies in a circle, but for those within `spared_m` of another point. */
bool cnb_is_empty(const cnb_street_graph *graph, cnb_vec centre, float radius_m, cnb_vec spared, float spared_m);
/* Lists up to `most` of the nodes in a circle, and returns how many. */
size_t cnb_nodes_within(const cnb_street_graph *graph, cnb_vec centre, float radius_m, size_t most, uint32_t *nodes);

/* Above the base of the ground's code. */
float cnb_ground_height_m(const cnb_site *site, cnb_vec at);
bool cnb_is_blocked(const cnb_site *site, cnb_vec at);
bool cnb_ground_takes_node(const cnb_street_graph *graph, cnb_vec at);
/* Whether it is unblocked and nowhere too steep. An end that has no node yet is CNB_NO_NODE. */
bool cnb_ground_takes_link(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to, cnb_vec end);

/* The gate: whether a link from a node would keep junction angles at 55 degrees or more, degrees at 4 or less, and
 * the clearance from all else, on ground that takes it. It ends at node `to`, or at a new node at `end` if that is
 * CNB_NO_NODE. */
bool cnb_may_link(const cnb_street_graph *graph, uint32_t from, uint32_t to, cnb_vec end);
