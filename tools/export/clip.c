/* Clips polygons a side at a time. Rings are cut into the arcs that lie inside, and those are joined along the side,
 * so a polygon that falls into pieces leaves no bridges between them. */
#include "shape.h"

#include <math.h>
#include <stdlib.h>

/* A straight line in the scene is a curve in degrees, so a cut has a point at each multiple of this. */
#define CUT_STEP_MM 32000.0
#define CUT_MARGIN_MM 100.0

typedef struct {
    bool is_meridian; /* it bounds x, and not y */
    double limit;
    double inward; /* 1 or -1 */
} clip_side;

/* A run of a ring's points that are inside. Places on the side grow in the direction that has the inside on its left.
 */
typedef struct {
    const cnb_ring *ring;
    size_t first, count;
    double entry, exit;
    size_t next;
    bool is_joined;
} arc;

typedef struct {
    double place;
    size_t arc;
} arc_end;

/* A point on the side itself counts as outside. */
static double depth_of(clip_side side, cnb_coords point) {
    return side.inward * ((side.is_meridian ? point.x : point.y) - side.limit);
}

static double place_of(clip_side side, cnb_coords point) {
    return side.is_meridian ? -side.inward * point.y : side.inward * point.x;
}

static cnb_coords point_at(clip_side side, double place) {
    return side.is_meridian ? (cnb_coords){side.limit, -side.inward * place}
                            : (cnb_coords){side.inward * place, side.limit};
}

/* Worked from the western or southern end, so that the region beyond gets the same point. */
static double crossing(clip_side side, cnb_coords inside, cnb_coords outside) {
    if (depth_of(side, outside) == 0)
        return place_of(side, outside);
    const cnb_coords a = side.inward > 0 ? outside : inside, b = side.inward > 0 ? inside : outside;
    const double share = depth_of(side, a) / (depth_of(side, a) - depth_of(side, b));
    return place_of(side, a) + (place_of(side, b) - place_of(side, a)) * share;
}

/* Stores the ring's arcs, and returns how many there are. */
static size_t find_arcs(const cnb_shape *shape, const cnb_ring *ring, clip_side side, arc *arcs) {
    const cnb_coords *points = shape->points.items + ring->first;
    size_t found = 0;
    for (size_t i = 0, before = ring->count - 1; i < ring->count; before = i++) {
        if (depth_of(side, points[before]) > 0 || depth_of(side, points[i]) <= 0)
            continue;
        size_t count = 1;
        while (depth_of(side, points[(i + count) % ring->count]) > 0)
            count++;
        const cnb_coords last = points[(i + count - 1) % ring->count], beyond = points[(i + count) % ring->count];
        arcs[found++] = (arc){ring, i, count, crossing(side, points[i], points[before]), crossing(side, last, beyond)};
    }
    return found;
}

static int compare_ends(const void *left, const void *right) {
    const arc_end *a = left, *b = right;
    return a->place != b->place ? (a->place < b->place ? -1 : 1) : (a->arc > b->arc) - (a->arc < b->arc);
}

/* Exits and entries alternate along the side, so the nth exit leads to the nth entry. */
static void link_arcs(arc *arcs, size_t count, arc_end *ends) {
    arc_end *exits = ends, *entries = ends + count;
    for (size_t i = 0; i < count; i++) {
        exits[i] = (arc_end){arcs[i].exit, i};
        entries[i] = (arc_end){arcs[i].entry, i};
    }
    qsort(exits, count, sizeof *exits, compare_ends);
    qsort(entries, count, sizeof *entries, compare_ends);
    for (size_t i = 0; i < count; i++)
        arcs[exits[i].arc].next = entries[i].arc;
}

static void join_arcs(const cnb_shape *from, arc *arcs, size_t first, clip_side side, cnb_shape *to) {
    for (arc *part = &arcs[first]; !part->is_joined; part = &arcs[part->next]) {
        part->is_joined = true;
        cnb_shape_add(to, point_at(side, part->entry));
        for (size_t i = 0; i < part->count; i++)
            cnb_shape_add(to, from->points.items[part->ring->first + (part->first + i) % part->ring->count]);
        cnb_shape_add(to, point_at(side, part->exit));
        const long end = lrint(ceil((arcs[part->next].entry - CUT_MARGIN_MM) / CUT_STEP_MM));
        for (long step = lrint(floor((part->exit + CUT_MARGIN_MM) / CUT_STEP_MM)) + 1; step < end; step++)
            cnb_shape_add(to, point_at(side, (double)step * CUT_STEP_MM));
    }
    cnb_shape_close(to);
}

static void clip_to_side(const cnb_shape *from, clip_side side, cnb_shape *to) {
    const size_t most_arcs = from->points.count / 2 + 1;
    arc *arcs = calloc(most_arcs, sizeof *arcs);
    arc_end *ends = malloc(2 * most_arcs * sizeof *ends);
    if (arcs && ends) {
        size_t count = 0;
        for (const cnb_ring *ring = from->rings.items; ring < from->rings.items + from->rings.count; ring++) {
            const size_t found = find_arcs(from, ring, side, arcs + count);
            if (found == 0 && depth_of(side, from->points.items[ring->first]) > 0)
                cnb_shape_add_ring(to, from->points.items + ring->first, ring->count);
            count += found;
        }
        link_arcs(arcs, count, ends);
        for (size_t i = 0; i < count; i++)
            join_arcs(from, arcs, i, side, to);
    } else {
        to->starved = true;
    }
    free(arcs);
    free(ends);
}

/* A hole that touched a side at one point has become a loop in its shell, which must be a ring again.
 * This overwrites the points of `from`. */
static void split_pinches(cnb_shape *from, cnb_rectangle keep, cnb_shape *to) {
    for (const cnb_ring *ring = from->rings.items; ring < from->rings.items + from->rings.count; ring++) {
        cnb_coords *points = from->points.items + ring->first;
        size_t kept = 0;
        for (size_t i = 0; i < ring->count; i++) {
            const cnb_coords at = points[i];
            const bool on_side = at.x == keep.west || at.x == keep.east || at.y == keep.south || at.y == keep.north;
            size_t same = on_side ? 0 : kept;
            while (same < kept && (points[same].x != at.x || points[same].y != at.y))
                same++;
            cnb_shape_add_ring(to, points + same, kept - same);
            points[same] = at;
            kept = same + 1;
        }
        cnb_shape_add_ring(to, points, kept);
    }
}

static bool passes(const cnb_shape *shape, clip_side side) {
    bool beyond = false;
    for (size_t i = 0; i < shape->points.count; i++)
        beyond |= depth_of(side, shape->points.items[i]) < 0;
    return beyond;
}

void cnb_shape_clip(cnb_shape *shape, cnb_rectangle keep, cnb_shape *spare) {
    const clip_side sides[] = {
        {true, keep.west, 1}, {true, keep.east, -1}, {false, keep.south, 1}, {false, keep.north, -1}};
    bool was_cut = false;
    for (int i = 0; i < 4; i++) {
        if (!passes(shape, sides[i]))
            continue;
        cnb_shape_clear(spare);
        clip_to_side(shape, sides[i], spare);
        cnb_shape_exchange(shape, spare);
        was_cut = true;
    }
    if (was_cut) {
        cnb_shape_clear(spare);
        split_pinches(shape, keep, spare);
        cnb_shape_exchange(shape, spare);
        cnb_shape_nest(shape);
    }
}
