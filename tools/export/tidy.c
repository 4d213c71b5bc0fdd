/* Outlines are stored to the centimetre, so they repeat points, wander along straight sides, and may touch themselves.
 * A valid polygon does none of that. */
#include "shape.h"

#include <math.h>
#include <string.h>

/* A point this near to the line through its neighbours is off it only by rounding. */
#define STRAIGHT_MM 15.0
/* Sides this near to each other could cross once they are projected. */
#define TOUCH_MM 3.0

static double turn(cnb_coords a, cnb_coords b, cnb_coords c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

static double squared_distance(cnb_coords a, cnb_coords b) {
    return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
}

/* Whether b is on a straight run, or is the tip of a spike with no width. */
static bool is_idle(cnb_coords a, cnb_coords b, cnb_coords c) {
    const double twice_area = turn(a, b, c), limit = twice_area * twice_area / (STRAIGHT_MM * STRAIGHT_MM);
    return limit <= squared_distance(a, c) || limit <= squared_distance(a, b) || limit <= squared_distance(b, c);
}

static size_t drop_idle_points(cnb_coords *points, size_t count) {
    size_t first = 0, end = 0;
    for (size_t i = 0; i < count; i++) {
        while (end >= 2 && is_idle(points[end - 2], points[end - 1], points[i]))
            end--;
        points[end++] = points[i];
    }
    while (end - first >= 3) {
        if (is_idle(points[end - 2], points[end - 1], points[first]))
            end--;
        else if (is_idle(points[end - 1], points[first], points[first + 1]))
            first++;
        else
            break;
    }
    memmove(points, points + first, (end - first) * sizeof *points);
    return end - first;
}

static cnb_coords between(cnb_coords a, cnb_coords b, double share) {
    return (cnb_coords){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static bool touches(cnb_coords spot, cnb_coords a, cnb_coords b) {
    const double along = (spot.x - a.x) * (b.x - a.x) + (spot.y - a.y) * (b.y - a.y), whole = squared_distance(a, b);
    const cnb_coords nearest = along <= 0 ? a : along >= whole ? b : between(a, b, along / whole);
    return squared_distance(spot, nearest) < TOUCH_MM * TOUCH_MM;
}

static bool are_apart(double a, double b, double c, double d) {
    return (a < b ? b : a) + TOUCH_MM < (c < d ? c : d) || (c < d ? d : c) + TOUCH_MM < (a < b ? a : b);
}

/* Every point ends some side, so trying the ends of ab and cd finds every touch. */
static bool sides_meet(cnb_coords a, cnb_coords b, cnb_coords c, cnb_coords d, cnb_coords *meeting) {
    if (are_apart(a.x, b.x, c.x, d.x) || are_apart(a.y, b.y, c.y, d.y))
        return false;
    const double from = turn(c, d, a), to = turn(c, d, b);
    if (from * to < 0 && turn(a, b, c) * turn(a, b, d) < 0) {
        *meeting = between(a, b, from / (from - to));
        return true;
    }
    const bool first_touches = touches(b, c, d);
    *meeting = first_touches ? b : d;
    return first_touches || touches(d, a, b);
}

/* Sides i and j meet, which makes two loops. Keeps the one of greater area, and returns its count. */
static size_t keep_main_loop(cnb_coords *points, size_t count, size_t i, size_t j, cnb_coords meeting) {
    const double whole = cnb_ring_area(points, count);
    const cnb_coords start = points[i];
    points[i] = meeting;
    if (2 * cnb_ring_area(points + i, j - i + 1) > whole) {
        memmove(points, points + i, (j - i + 1) * sizeof *points);
        return j - i + 1;
    }
    points[i] = start;
    points[j] = meeting;
    memmove(points + i + 1, points + j, (count - j) * sizeof *points);
    return count - (j - i - 1);
}

/* Returns a smaller count, or the same one if no sides meet. */
static size_t drop_a_loop(cnb_coords *points, size_t count) {
    for (size_t i = 0; i + 2 < count; i++) {
        for (size_t j = i + 2; j < count - (i == 0); j++) {
            cnb_coords meeting;
            if (sides_meet(points[i], points[i + 1], points[j], points[j + 1 < count ? j + 1 : 0], &meeting))
                return keep_main_loop(points, count, i, j, meeting);
        }
    }
    return count;
}

void cnb_shape_close_tidily(cnb_shape *shape) {
    size_t count = shape->points.count - shape->open;
    if (count >= 3) {
        cnb_coords *points = shape->points.items + shape->open;
        size_t before;
        do {
            before = drop_idle_points(points, count);
            count = drop_a_loop(points, before);
        } while (count < before);
        shape->points.count = shape->open + (cnb_ring_area(points, count) > 0 ? count : 0);
    }
    cnb_shape_close(shape);
}
