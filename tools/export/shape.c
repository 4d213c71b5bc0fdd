#include "shape.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

/* Several times the step of a written coordinate. */
#define GRAIN_MM 0.5
#define NO_SHELL SIZE_MAX

void cnb_shape_clear(cnb_shape *shape) {
    shape->points.count = shape->rings.count = shape->open = 0;
}

void cnb_shape_free(cnb_shape *shape) {
    free(shape->points.items);
    free(shape->rings.items);
}

void cnb_shape_exchange(cnb_shape *shape, cnb_shape *spare) {
    const cnb_shape old = *shape;
    *shape = *spare;
    *spare = old;
}

static bool coincide(cnb_coords a, cnb_coords b) {
    return fabs(a.x - b.x) < GRAIN_MM && fabs(a.y - b.y) < GRAIN_MM;
}

void cnb_shape_add(cnb_shape *shape, cnb_coords point) {
    if (shape->points.count > shape->open && coincide(point, shape->points.items[shape->points.count - 1]))
        return;
    if (CNB_MAKE_ROOM(shape->points, 1))
        shape->points.items[shape->points.count++] = point;
    else
        shape->starved = true;
}

double cnb_ring_area(const cnb_coords *points, size_t count) {
    double twice = 0;
    for (size_t i = 2; i < count; i++)
        twice += (points[i - 1].x - points[0].x) * (points[i].y - points[0].y) -
                 (points[i - 1].y - points[0].y) * (points[i].x - points[0].x);
    return twice / 2;
}

static bool is_sliver(const cnb_coords *points, size_t count, double area) {
    double around = 0;
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        around += fabs(points[i].x - points[before].x) + fabs(points[i].y - points[before].y);
    return fabs(area) <= around * GRAIN_MM / 2;
}

void cnb_shape_close(cnb_shape *shape) {
    size_t count = shape->points.count - shape->open;
    shape->points.count = shape->open;
    if (count < 3)
        return;
    const cnb_coords *points = shape->points.items + shape->open;
    count -= coincide(points[0], points[count - 1]);
    const double area = cnb_ring_area(points, count);
    if (is_sliver(points, count, area))
        return;
    if (!CNB_MAKE_ROOM(shape->rings, 1)) {
        shape->starved = true;
        return;
    }
    shape->rings.items[shape->rings.count++] = (cnb_ring){shape->open, count, area, shape->open};
    shape->points.count = shape->open += count;
}

void cnb_shape_add_ring(cnb_shape *shape, const cnb_coords *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        cnb_shape_add(shape, points[i]);
    cnb_shape_close(shape);
}

bool cnb_ring_encloses(const cnb_coords *points, size_t count, cnb_coords spot) {
    bool inside = false;
    for (size_t i = 0, before = count - 1; i < count; before = i++) {
        const cnb_coords a = points[before], b = points[i];
        if ((a.y < spot.y) != (b.y < spot.y))
            inside ^= spot.x < a.x + (b.x - a.x) * (spot.y - a.y) / (b.y - a.y);
    }
    return inside;
}

/* The smallest that holds the hole. It tries the middle of a side, since a corner may touch the shell. */
static size_t find_shell(const cnb_shape *shape, const cnb_ring *hole) {
    const cnb_coords *side = shape->points.items + hole->first;
    const cnb_coords spot = {(side[0].x + side[1].x) / 2, (side[0].y + side[1].y) / 2};
    const cnb_ring *best = NULL;
    for (const cnb_ring *ring = shape->rings.items; ring < shape->rings.items + shape->rings.count; ring++)
        if (ring->area > -hole->area && (!best || ring->area < best->area) &&
            cnb_ring_encloses(shape->points.items + ring->first, ring->count, spot))
            best = ring;
    return best ? best->first : NO_SHELL;
}

static int compare_rings(const void *left, const void *right) {
    const cnb_ring *a = left, *b = right;
    if (a->shell_first != b->shell_first)
        return a->shell_first < b->shell_first ? -1 : 1;
    if ((a->area > 0) != (b->area > 0))
        return a->area > 0 ? -1 : 1;
    return (a->first > b->first) - (a->first < b->first);
}

void cnb_shape_nest(cnb_shape *shape) {
    cnb_ring *rings = shape->rings.items;
    for (size_t i = 0; i < shape->rings.count; i++)
        rings[i].shell_first = rings[i].area > 0 ? rings[i].first : find_shell(shape, &rings[i]);
    if (shape->rings.count > 1)
        qsort(rings, shape->rings.count, sizeof *rings, compare_rings);
    while (shape->rings.count > 0 && rings[shape->rings.count - 1].shell_first == NO_SHELL)
        shape->rings.count--;
}

size_t cnb_polygon_end(const cnb_shape *shape, size_t shell) {
    size_t end = shell + 1;
    while (end < shape->rings.count && shape->rings.items[end].area < 0)
        end++;
    return end;
}
