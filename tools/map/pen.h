/* What draws a map's features, whether into pixels or as SVG. Points are pixels from the panel's top left. */
#pragma once

#include "ink.h"

#include <math.h>
#include <stdbool.h>

typedef struct {
    float x, y;
} cnb_pixel;

typedef struct {
    float left, top, right, bottom;
} cnb_bounds;

static inline bool cnb_bounds_meet(cnb_bounds a, cnb_bounds b) {
    return a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
}

static inline cnb_bounds cnb_bounds_grown(cnb_bounds bounds, float by) {
    return (cnb_bounds){bounds.left - by, bounds.top - by, bounds.right + by, bounds.bottom + by};
}

/* Of one or more points. */
static inline cnb_bounds cnb_bounds_of(size_t count, const cnb_pixel *points) {
    cnb_bounds bounds = {points[0].x, points[0].y, points[0].x, points[0].y};
    for (size_t i = 1; i < count; i++)
        bounds = (cnb_bounds){cnb_least(bounds.left, points[i].x), cnb_least(bounds.top, points[i].y),
                              cnb_most(bounds.right, points[i].x), cnb_most(bounds.bottom, points[i].y)};
    return bounds;
}

enum { CNB_MOST_CORNERS = UINT16_MAX };

/* Shapes come in coats. Within a coat their order means nothing, and each coat covers those before it. */
typedef struct cnb_pen cnb_pen;
struct cnb_pen {
    /* Three or more corners, anticlockwise as seen on the map. */
    void (*fill)(cnb_pen *pen, size_t count, const cnb_pixel *corners, cnb_colour colour);
    /* With round ends. */
    void (*line)(cnb_pen *pen, cnb_pixel from, cnb_pixel to, float width, cnb_colour colour);
    cnb_bounds clip;    /* nothing beyond this shows */
    cnb_pixel *outline; /* room for CNB_MOST_CORNERS, for callers to use */
};

/* A line with square ends, as corners to fill. */
static inline void cnb_band_corners(cnb_pixel from, cnb_pixel to, float width, cnb_pixel corners[4]) {
    const float dx = to.x - from.x, dy = to.y - from.y;
    const float scale = 0.5f * width / cnb_most(sqrtf(dx * dx + dy * dy), 1e-6f);
    const cnb_pixel side = {-dy * scale, dx * scale};
    corners[0] = (cnb_pixel){from.x + side.x, from.y + side.y};
    corners[1] = (cnb_pixel){to.x + side.x, to.y + side.y};
    corners[2] = (cnb_pixel){to.x - side.x, to.y - side.y};
    corners[3] = (cnb_pixel){from.x - side.x, from.y - side.y};
}
