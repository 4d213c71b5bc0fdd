#include "blocks/inset.h"

#include <string.h>

/* Where side `b` begins once both have moved, and how that drifts for each metre more. Worked from b's start, to keep
 * the precision of gentle bends. */
static inline cnb_vec mitre(const cnb_side *a, const cnb_side *b, float extra_m, cnb_vec *drift) {
    const cnb_vec on_a = cnb_step(cnb_sub(a->to, b->from), cnb_left(a->way), a->offset_m + extra_m);
    const cnb_vec on_b = cnb_scale(cnb_left(b->way), b->offset_m + extra_m);
    const float turn = cnb_cross(a->way, b->way), per_turn = fabsf(turn) > 1e-3f ? 1 / turn : 0;
    *drift = cnb_step(cnb_left(b->way), b->way, cnb_cross(a->way, cnb_left(cnb_sub(a->way, b->way))) * per_turn);
    return cnb_add(b->from, cnb_step(on_b, b->way, cnb_cross(a->way, cnb_sub(on_a, on_b)) * per_turn));
}

/* The place in `inset` of the side that is most reversed, or its count if none is. */
static size_t find_swallowed(const cnb_side *sides, const cnb_inset *inset) {
    size_t swallowed = inset->count;
    float shortest = 0.05f;
    for (size_t i = inset->count - 1, next = 0; next < inset->count; i = next++) {
        const float length = cnb_dot(cnb_sub(inset->start[next], inset->start[i]), sides[inset->side[i]].way);
        if (length < shortest) {
            shortest = length;
            swallowed = i;
        }
    }
    return swallowed;
}

void cnb_inset_sides(const cnb_side *sides, float extra_m, cnb_inset *inset) {
    while (inset->count >= 3) {
        const size_t count = inset->count;
        for (size_t i = 0, before = count - 1; i < count; before = i++)
            inset->start[i] = mitre(&sides[inset->side[before]], &sides[inset->side[i]], extra_m, &inset->drift[i]);
        const size_t lost = find_swallowed(sides, inset);
        if (lost == count)
            return;

        /* If its neighbours turn through half a circle between them, they have passed through each other. */
        const cnb_vec before = sides[inset->side[(lost + count - 1) % count]].way, way = sides[inset->side[lost]].way;
        const cnb_vec after = sides[inset->side[(lost + 1) % count]].way;
        if (cnb_cross(before, way) > 0 && cnb_cross(way, after) > 0 && cnb_cross(before, after) <= 1e-3f &&
            cnb_dot(before, after) < 0)
            break;
        memmove(inset->side + lost, inset->side + lost + 1, (count - lost - 1) * sizeof *inset->side);
        inset->count--;
    }
    inset->count = 0;
}

void cnb_inset_further(const cnb_side *sides, const cnb_inset *from, float extra_m, cnb_inset *inset) {
    inset->count = from->count;
    for (size_t i = 0; i < from->count; i++) {
        inset->side[i] = from->side[i];
        inset->start[i] = cnb_step(from->start[i], from->drift[i], extra_m);
    }
    if (inset->count > 0 && find_swallowed(sides, inset) < inset->count)
        cnb_inset_sides(sides, extra_m, inset);
}
