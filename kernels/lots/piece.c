/* Cutting a piece along a chord, which always leaves two simple polygons. */
#include "lots/piece.h"

/* Places on an outline that are this near are the same. */
#define TOUCHING_M 0.002f

float cnb_cast_ray(cnb_piece piece, cnb_vec from, cnb_vec way, cnb_landing *landing) {
    const size_t own_edge = landing->edge;
    float nearest_m = INFINITY, end_side = cnb_cross(way, cnb_sub(piece.edges[0].start, from));
    for (size_t i = piece.count; i-- > 0;) {
        const cnb_frontage *edge = &piece.edges[i];
        const float start_side = cnb_cross(way, cnb_sub(edge->start, from));
        if (start_side <= 0 && end_side > 0 && i != own_edge) {
            const cnb_landing here = {i, edge->length_m * start_side / (start_side - end_side)};
            const float far_m = cnb_dot(way, cnb_sub(cnb_place_of(piece, here), from));
            if (far_m > -TOUCHING_M && far_m < nearest_m) {
                nearest_m = far_m;
                *landing = here;
            }
        }
        end_side = start_side;
    }
    return nearest_m;
}

/* Appends the outline from one place round to another, which is on a different edge. */
static cnb_frontage *copy_outline(cnb_piece piece, cnb_landing from, cnb_landing to, cnb_frontage *out) {
    *out = piece.edges[from.edge];
    out->start = cnb_place_of(piece, from);
    out->length_m -= from.along_m;
    out += out->length_m > TOUCHING_M;
    for (size_t i = cnb_edge_after(piece, from.edge); i != to.edge; i = cnb_edge_after(piece, i))
        *out++ = piece.edges[i];
    *out = piece.edges[to.edge];
    out->length_m = to.along_m;
    return out + (out->length_m > TOUCHING_M);
}

bool cnb_cut_piece(cnb_piece piece, cnb_cut cut, cnb_frontage *room, cnb_piece parts[2]) {
    cnb_landing to = cut.from;
    cnb_frontage legs[2] = {{cnb_place_of(piece, cut.from), cut.way}};
    size_t leg_count = 1;
    legs[0].length_m = cnb_cast_ray(piece, legs[0].start, cut.way, &to);
    const cnb_vec square = cnb_scale(cnb_left(piece.edges[to.edge].way), -1);
    const float cosine = cnb_dot(square, cut.way);
    if (cut.arrives_square && piece.edges[to.edge].has_road && cosine < 0.995f && legs[0].length_m < INFINITY) {
        legs[0].length_m *= cnb_max(cosine, 0.2f) / (1 + cosine);
        legs[1] = (cnb_frontage){cnb_step(legs[0].start, cut.way, legs[0].length_m), square};
        to.edge = piece.count; /* having turned, it may come back to the edge that it left */
        legs[1].length_m = cnb_cast_ray(piece, legs[1].start, square, &to);
        if (to.edge == cut.from.edge || to.edge == piece.count)
            return false;
        leg_count = 2;
    }
    for (size_t leg = 0; leg < leg_count; leg++)
        if (!(legs[leg].length_m > TOUCHING_M && legs[leg].length_m < INFINITY))
            return false;

    cnb_frontage *out = copy_outline(piece, cut.from, to, room);
    for (size_t leg = leg_count; leg-- > 0;)
        *out++ = (cnb_frontage){cnb_step(legs[leg].start, legs[leg].way, legs[leg].length_m),
                                cnb_scale(legs[leg].way, -1), legs[leg].length_m};
    parts[0] = (cnb_piece){room, (size_t)(out - room)};
    parts[1].edges = out;
    out = copy_outline(piece, to, cut.from, out);
    for (size_t leg = 0; leg < leg_count; leg++)
        *out++ = legs[leg];
    parts[1].count = (size_t)(out - parts[1].edges);
    return true;
}
