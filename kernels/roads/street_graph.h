/* One district's streets, border included, as a planar graph that stays sound by construction: a link is added only
 * if it passes the gate. */
#pragma once

#include "base/arena.h"
#include "plan/measures.h"

#include <conurb/kernels.h>

enum { CNB_MAX_DEGREE = 4 };
#define CNB_NO_NODE UINT32_MAX
/* In clearances. A point this far from every bead is a clearance from every link. */
#define CNB_NEW_NODE_ROOM 1.42f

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

/* Tiles of ground, each marked if anything in it or in those around it is blocked or may be too steep for a street. */
typedef struct {
    const uint8_t *is_rough; /* NULL if none is */
    int32_t columns, rows;
    cnb_vec origin;
    float tiles_a_metre;
    float reach_m; /* a street can do as it likes within this distance of a point in an unmarked tile */
} cnb_calm;

typedef struct {
    float clearance_m;
    const cnb_site *site; /* or NULL if no ground is blocked */
    float half_width_m;   /* of a street */
    float extra_m;        /* of clearance that cnb_may_link keeps, for streets that may be widened later */
    float verge_m;        /* from a street's middle to the back of its sidewalk */

    const cnb_site *relief; /* or NULL if the ground is level */
    cnb_calm calm;
    float most_grade;
    const float *station_z_m; /* the first nodes have heights of their own, unless the ground is level */
    uint32_t station_count;

    cnb_street_node *nodes;
    cnb_half_link *halves;
    cnb_bead *beads;
    uint32_t node_count, half_count, bead_count;
    size_t most_nodes;

    /* A square of cells indexes the beads. */
    float reach_m, cells_a_metre;
    int32_t side;
    uint8_t *has_bead;    /* a bit a cell: a byte for each row of eight columns, and then those of the next eight */
    uint32_t *first_bead; /* of each cell that has one */
} cnb_street_graph;

/* Room for `most_nodes` nodes within `reach_m` of the origin on each axis. False when out of memory. */
bool cnb_street_graph_init(cnb_street_graph *graph, float clearance_m, float reach_m, size_t most_nodes,
                           cnb_arena *arena);

/* These two trust the caller, for what has passed the gate or cannot fail it. */
uint32_t cnb_add_node(cnb_street_graph *graph, cnb_vec at);
void cnb_add_wide_link(cnb_street_graph *graph, uint32_t from, uint32_t to, float half_width_m);

/* A bead off the line of a wide link, which keeps away all that do not end at one of two different nodes. It takes the
 * room of a node. */
void cnb_add_guard(cnb_street_graph *graph, cnb_vec at, uint32_t from, uint32_t to);

static inline void cnb_add_link(cnb_street_graph *graph, uint32_t from, uint32_t to) {
    cnb_add_wide_link(graph, from, to, graph->half_width_m);
}

/* Whether no bead lies in a circle. */
bool cnb_is_empty(const cnb_street_graph *graph, cnb_vec centre, float radius_m);
/* Lists up to `most` of the nodes in a circle, and returns how many. */
size_t cnb_nodes_within(const cnb_street_graph *graph, cnb_vec centre, float radius_m, size_t most, uint32_t *nodes);

/* For a graph that has its relief and its grade. False when out of memory. */
bool cnb_find_calm(cnb_street_graph *graph, cnb_arena *arena);

static inline bool cnb_is_calm(const cnb_calm *calm, cnb_vec at) {
    if (!calm->is_rough)
        return true;
    const cnb_vec tile = cnb_step(calm->origin, at, calm->tiles_a_metre);
    const int32_t column = (int32_t)cnb_clamp(tile.x, 0, (float)(calm->columns - 1));
    return !calm->is_rough[(int32_t)cnb_clamp(tile.y, 0, (float)(calm->rows - 1)) * calm->columns + column];
}

/* The rise a metre to the east and to the north, over two cells. */
cnb_vec cnb_ground_slope(const cnb_site *site, cnb_vec at);
bool cnb_is_blocked(const cnb_site *site, cnb_vec at);
bool cnb_ground_takes_node(const cnb_street_graph *graph, cnb_vec at);
bool cnb_uneven_ground_takes_link(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to,
                                  cnb_vec end);

/* Whether it is unblocked and nowhere too steep. An end that has no node yet is CNB_NO_NODE. */
static inline bool cnb_ground_takes_link(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to,
                                         cnb_vec end) {
    return (!graph->calm.is_rough && from >= graph->station_count && to >= graph->station_count) ||
           cnb_uneven_ground_takes_link(graph, from, start, to, end);
}

/* Whether a link in a unit direction would keep a node's angles at 55 degrees or more, and its degree at 4 or less. */
bool cnb_has_room_to_leave(const cnb_street_graph *graph, uint32_t node, cnb_vec way);

typedef struct {
    uint32_t from, to; /* CNB_NO_NODE for a new one. A new start must have passed as the end of another link. */
    cnb_vec start, end;
    float extra_m;  /* of clearance, for a link that is wider than a street */
    bool is_footed; /* the ground is known to take it */
} cnb_proposal;

/* The gate: whether a link has room to leave its nodes, and the clearance from all else, on ground that takes it. */
bool cnb_passes_gate(const cnb_street_graph *graph, const cnb_proposal *link);

/* For a street from a node to node `to`, or to a new node at `end` if that is CNB_NO_NODE. */
static inline bool cnb_may_link(const cnb_street_graph *graph, uint32_t from, uint32_t to, cnb_vec end) {
    return cnb_passes_gate(graph, &(cnb_proposal){from, to, graph->nodes[from].at, end, graph->extra_m});
}
