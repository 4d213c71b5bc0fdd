/* One shape less another, after Weiler and Atherton: the outline runs forward along the first from one crossing to the
 * next, and then backward along the second. */
#include "shape.h"

#include <stdlib.h>

typedef struct {
    cnb_coords at;
    double places[2];     /* along each shape, counted in its points */
    const cnb_ring *ring; /* of the shape that is taken */
    bool comes_out;       /* of that shape, going forward along the other */
    bool is_joined;
} crossing;

typedef CNB_LIST(crossing) crossing_list;

static double side_of(cnb_coords from, cnb_coords to, cnb_coords at) {
    return (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
}

static cnb_coords point_of(const cnb_shape *shape, const cnb_ring *ring, size_t index) {
    return shape->points.items[ring->first + index % ring->count];
}

static void find_crossings(cnb_shape *shape, const cnb_shape *taken, const cnb_ring *ring, crossing_list *found) {
    for (size_t i = 0; i < shape->rings.items->count; i++) {
        const cnb_coords a = point_of(shape, shape->rings.items, i), b = point_of(shape, shape->rings.items, i + 1);
        for (size_t j = 0; j < ring->count; j++) {
            const cnb_coords c = point_of(taken, ring, j), d = point_of(taken, ring, j + 1);
            const double own[] = {side_of(c, d, a), side_of(c, d, b)}, other[] = {side_of(a, b, c), side_of(a, b, d)};
            if ((own[0] > 0) == (own[1] > 0) || (other[0] > 0) == (other[1] > 0))
                continue;
            const double share = own[0] / (own[0] - own[1]);
            if (CNB_MAKE_ROOM(*found, 1))
                found->items[found->count++] =
                    (crossing){{a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)},
                               {(double)i + share, (double)j + other[0] / (other[0] - other[1])},
                               ring,
                               own[0] > 0};
            else
                shape->starved = true;
        }
    }
}

/* Adds a crossing and the points up to the next, which it returns. */
static crossing *follow(const cnb_shape *along, bool is_taken, const crossing_list *all, crossing *from,
                        cnb_shape *to) {
    const cnb_ring *ring = is_taken ? from->ring : along->rings.items;
    const double sense = is_taken ? -1 : 1, start = from->places[is_taken];
    crossing *next = from;
    double least = (double)ring->count;
    for (crossing *other = all->items; other < all->items + all->count; other++) {
        const double apart = sense * (other->places[is_taken] - start);
        const double ahead = apart < 0 ? apart + (double)ring->count : apart;
        if (other->comes_out == is_taken && (!is_taken || other->ring == ring) && ahead < least) {
            next = other;
            least = ahead;
        }
    }
    from->is_joined = true;
    cnb_shape_add(to, from->at);
    const size_t base = (size_t)start;
    const double first_step = is_taken ? start - (double)base : (double)base + 1 - start;
    for (size_t step = 0; first_step + (double)step < least; step++)
        cnb_shape_add(to, point_of(along, ring, is_taken ? base + ring->count - step : base + 1 + step));
    return next;
}

static bool holds(const cnb_shape *shape, cnb_coords spot) {
    bool is_inside = false;
    for (size_t i = 0; i < shape->rings.count; i++)
        is_inside ^=
            cnb_ring_encloses(shape->points.items + shape->rings.items[i].first, shape->rings.items[i].count, spot);
    return is_inside;
}

void cnb_shape_subtract(cnb_shape *shape, const cnb_shape *taken, cnb_shape *spare) {
    crossing_list all = {0};
    cnb_shape_clear(spare);
    for (size_t i = 0; i < taken->rings.count; i++) {
        const cnb_ring *ring = &taken->rings.items[i];
        const size_t before = all.count;
        find_crossings(shape, taken, ring, &all);
        if (all.count > before || !holds(shape, point_of(taken, ring, 0)))
            continue;
        for (size_t left = ring->count; left > 0; left--)
            cnb_shape_add(spare, point_of(taken, ring, left));
        cnb_shape_close(spare);
    }
    if (all.count == 0 && !holds(taken, point_of(shape, shape->rings.items, 0)))
        cnb_shape_add_ring(spare, shape->points.items + shape->rings.items->first, shape->rings.items->count);
    for (size_t i = 0; i < all.count; i++) {
        for (crossing *at = &all.items[i]; at->comes_out && !at->is_joined;)
            at = follow(taken, true, &all, follow(shape, false, &all, at, spare), spare);
        cnb_shape_close(spare);
    }
    free(all.items);
    cnb_shape_exchange(shape, spare);
    cnb_shape_nest(shape);
}
