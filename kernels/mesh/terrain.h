/* A piece of ground inside or outside some outlines, with only as many points as its shape needs. */
#pragma once

#include "base/plane.h"
#include "mesh/delaunay.h"

#include <conurb/mesh.h>

static inline cnb_vec cnb_span_m(cnb_point_cm from, cnb_point_cm to) {
    return (cnb_vec){0.01f * (float)((int64_t)to.x - from.x), 0.01f * (float)((int64_t)to.y - from.y)};
}

/* Zero if they are the same. */
static inline cnb_vec cnb_heading(cnb_point_cm from, cnb_point_cm to) {
    const cnb_vec span = cnb_span_m(from, to);
    return cnb_scale(span, 1 / cnb_max(cnb_length(span), 1e-3f));
}

static inline cnb_point_cm cnb_moved(cnb_point_cm from, cnb_vec span_m) {
    return (cnb_point_cm){from.x + cnb_nearest(100 * span_m.x), from.y + cnb_nearest(100 * span_m.y)};
}

/* The ground between the centre line and the edge of a deck or a tube takes no more points. */
enum { CNB_ON_CENTRE_LINE = 1, CNB_ON_EDGE = 2 };

/* From the city's centre. */
typedef struct {
    cnb_point_cm at;
    float z_m, depth_m, slope[2], moisture, celsius;
    uint8_t held; /* one of the above, or 0 */
} cnb_ground_point;

/* How far a piece may stray from the points that it is offered. With a z_m of 0 it takes them all. */
typedef struct {
    float z_m, slope;
    float margin_m; /* no point is taken this near to an outline, whose cut or fill needs the room */
} cnb_tolerance;

/* A triangle repeats its last vertex. */
typedef struct {
    uint32_t vertices[4];
} cnb_facet;

typedef struct {
    uint32_t from, to;
} cnb_fence;

/* Zero-initialise one, and use it again and again. */
typedef struct {
    cnb_delaunay triangles;
    CNB_LIST(cnb_ground_point) points; /* one a vertex */
    CNB_LIST(cnb_fence) fences;
    CNB_LIST(uint32_t) bands;
    CNB_LIST(cnb_facet) facets;
} cnb_terrain_piece;

/* These go in order, and are false when out of memory. */

bool cnb_terrain_start(cnb_terrain_piece *piece, const cnb_ground_point *least, const cnb_ground_point *most);
/* A closed outline with the ground on its left. Points may repeat. */
bool cnb_terrain_add_outline(cnb_terrain_piece *piece, const cnb_ground_point *points, size_t count);
/* `reaches_out` says whether the ground goes on to the corners. */
bool cnb_terrain_close_outlines(cnb_terrain_piece *piece, bool reaches_out);
/* Takes the point if it is on the ground and the piece would be too far off without it. */
bool cnb_terrain_offer(cnb_terrain_piece *piece, const cnb_ground_point *point, const cnb_tolerance *tolerance);
/* Pairs the triangles into `facets`. */
bool cnb_terrain_finish(cnb_terrain_piece *piece);
/* Adds one facet to a mesh, or two if the shore crosses it. */
bool cnb_terrain_emit(const cnb_terrain_piece *piece, cnb_facet facet, uint8_t material, cnb_mesh *mesh);

void cnb_terrain_free(cnb_terrain_piece *piece);

/* Offers a grid's points from coarse to fine, each once. It stops, with false, when `offer` does. */
bool cnb_visit_coarse_first(uint32_t columns, uint32_t rows,
                            bool (*offer)(void *context, uint32_t column, uint32_t row), void *context);
