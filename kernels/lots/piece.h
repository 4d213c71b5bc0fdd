/* A piece of a block on its way to being a lot: a simple polygon, anticlockwise, that need not be convex. */
#pragma once

#include "lots/methods.h"

/* Each edge runs to the start of the next. */
typedef struct {
    cnb_frontage *edges;
    size_t count;
} cnb_piece;

static inline size_t cnb_edge_after(cnb_piece piece, size_t edge) {
    return edge + 1 < piece.count ? edge + 1 : 0;
}

static inline size_t cnb_edge_before(cnb_piece piece, size_t edge) {
    return (edge ? edge : piece.count) - 1;
}

/* A place on a piece's outline. */
typedef struct {
    size_t edge;
    float along_m;
} cnb_landing;

static inline cnb_vec cnb_place_of(cnb_piece piece, cnb_landing landing) {
    return cnb_step(piece.edges[landing.edge].start, piece.edges[landing.edge].way, landing.along_m);
}

/* A cut from the outline, in a unit direction, to where it first meets the outline again. */
typedef struct {
    cnb_landing from;
    cnb_vec way;
    bool arrives_square; /* it bends half-way, if it would meet a street at a slant */
} cnb_cut;

/* How far a ray runs before it leaves the piece, and where it does. Infinite if it never does. It is known not to
 * leave by the edge that `landing` has to begin with. */
float cnb_cast_ray(cnb_piece piece, cnb_vec from, cnb_vec way, cnb_landing *landing);

/* A cut adds at most this many edges. */
enum { CNB_EDGES_A_CUT = 6 };

/* Writes the two parts one after the other, from `room`. False if the cut misses the outline, or returns to its own
 * edge. */
bool cnb_cut_piece(cnb_piece piece, cnb_cut cut, cnb_frontage *room, cnb_piece parts[2]);

/* The largest lot whose corners are a convex piece's, or lie on lines between them, and that is not much deeper than
 * `size`. False if the piece has no frontage or is a sliver. */
bool cnb_fit_lot(cnb_piece piece, cnb_lot_size size, cnb_vec corners[4], uint8_t *side_streets);
