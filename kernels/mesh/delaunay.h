/* A constrained Delaunay triangulation of points on whole centimetres, built a point at a time. Which side of a line a
 * point lies on is exact, so it never folds over. */
#pragma once

#include "base/list.h"

#include <stdint.h>

/* Within 1e9 of the centre. */
typedef struct {
    int32_t x, y;
} cnb_point_cm;

#define CNB_NO_EDGE UINT32_MAX

/* Triangle t has half-edges 3t to 3t + 2, anticlockwise. */
typedef struct {
    uint32_t from, twin;
    bool is_fixed;
    bool is_kept; /* the same for all three, and handed on to the triangles that replace them */
} cnb_half_edge;

typedef struct {
    cnb_point_cm at;
    uint32_t edge; /* one that leaves it */
} cnb_vertex;

/* Zero-initialise one, and use it again and again. */
typedef struct {
    CNB_LIST(cnb_vertex) vertices;
    CNB_LIST(cnb_half_edge) edges;
    CNB_LIST(uint32_t) pending;
    uint32_t last_edge, chance;
} cnb_delaunay;

static inline uint32_t cnb_next_edge(uint32_t edge) {
    return edge % 3 == 2 ? edge - 2 : edge + 1;
}

static inline uint32_t cnb_edge_before(uint32_t edge) {
    return edge % 3 == 0 ? edge + 2 : edge - 1;
}

static inline cnb_point_cm cnb_edge_start(const cnb_delaunay *mesh, uint32_t edge) {
    return mesh->vertices.items[mesh->edges.items[edge].from].at;
}

/* Twice the area: positive if the three run anticlockwise. */
static inline int64_t cnb_turn(cnb_point_cm a, cnb_point_cm b, cnb_point_cm c) {
    return ((int64_t)b.x - a.x) * ((int64_t)c.y - a.y) - ((int64_t)b.y - a.y) * ((int64_t)c.x - a.x);
}

static inline bool cnb_same_point(cnb_point_cm a, cnb_point_cm b) {
    return a.x == b.x && a.y == b.y;
}

/* Those that return a bool are false when out of memory. */

/* Starts afresh with a rectangle, whose corners are vertices 0 to 3. Every point must lie strictly inside it. */
bool cnb_delaunay_start(cnb_delaunay *mesh, cnb_point_cm least, cnb_point_cm most);
void cnb_delaunay_free(cnb_delaunay *mesh);

/* The first half-edge of a triangle that holds the point. It is quick if the point is near the last. */
uint32_t cnb_delaunay_find(cnb_delaunay *mesh, cnb_point_cm at);
/* Gives the new vertex, or the one that was there. */
bool cnb_delaunay_add(cnb_delaunay *mesh, cnb_point_cm at, uint32_t *vertex);
/* Makes the line between two vertices an edge for good, unless it would cross such an edge. */
bool cnb_delaunay_fix(cnb_delaunay *mesh, uint32_t from, uint32_t to);
