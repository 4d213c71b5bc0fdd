/* Polygons with holes, in the scene's millimetres. */
#pragma once

#include "base/list.h"

typedef struct {
    double x, y;
} cnb_coords;

typedef struct {
    double west, south, east, north;
} cnb_rectangle;

/* Its first point is not repeated. A shell runs anticlockwise and has a positive area; a hole is the reverse. */
typedef struct {
    size_t first, count;
    double area;
    size_t shell_first; /* once nested: where its shell's points begin */
} cnb_ring;

/* Zero-initialise one. */
typedef struct {
    CNB_LIST(cnb_coords) points;
    CNB_LIST(cnb_ring) rings;
    size_t open;  /* the first point that is in no ring yet */
    bool starved; /* it once ran out of memory */
} cnb_shape;

void cnb_shape_clear(cnb_shape *shape);
void cnb_shape_free(cnb_shape *shape);
void cnb_shape_exchange(cnb_shape *shape, cnb_shape *spare);

/* Adds to the open ring, unless the point is too near the last one to be written apart from it. */
void cnb_shape_add(cnb_shape *shape, cnb_coords point);
/* Ends the open ring, and drops it if it is too thin to survive rounding. */
void cnb_shape_close(cnb_shape *shape);
void cnb_shape_add_ring(cnb_shape *shape, const cnb_coords *points, size_t count);
/* Ends an open ring that may double back or cross itself, keeping its main loop if that is a shell. */
void cnb_shape_close_tidily(cnb_shape *shape);

/* Orders the rings so that each shell is followed by its holes. */
void cnb_shape_nest(cnb_shape *shape);
/* The ring after the last hole of a nested shape's shell. */
size_t cnb_polygon_end(const cnb_shape *shape, size_t shell);

/* Keeps what is inside the rectangle, nested. `spare` is working room. */
void cnb_shape_clip(cnb_shape *shape, cnb_rectangle keep, cnb_shape *spare);

/* Takes another shape out of one that is a single ring, and nests it. No point of either may lie on a side of the
 * other.
 */
void cnb_shape_subtract(cnb_shape *shape, const cnb_shape *taken, cnb_shape *spare);

bool cnb_ring_encloses(const cnb_coords *points, size_t count, cnb_coords spot);
double cnb_ring_area(const cnb_coords *points, size_t count);

static inline bool cnb_rectangles_meet(cnb_rectangle a, cnb_rectangle b) {
    return a.west <= b.east && b.west <= a.east && a.south <= b.north && b.south <= a.north;
}

/* The west and south sides are inside, so a point is in just one of a set of tiles. */
static inline bool cnb_rectangle_holds(cnb_rectangle rectangle, double x, double y) {
    return x >= rectangle.west && x < rectangle.east && y >= rectangle.south && y < rectangle.north;
}
