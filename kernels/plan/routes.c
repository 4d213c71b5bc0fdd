#include "plan/routes.h"

static cnb_vec span_m(cnb_position from, cnb_position to) {
    return (cnb_vec){0.001f * (float)(to.x_mm - from.x_mm), 0.001f * (float)(to.y_mm - from.y_mm)};
}

static cnb_apex apex_at(const cnb_route *route, cnb_position site) {
    const cnb_vec way = cnb_unit(span_m(route->from, route->to)), offset = span_m(route->from, site);
    return (cnb_apex){(int16_t)cnb_nearest(cnb_dot(way, offset)), (int16_t)fabsf(cnb_cross(way, offset))};
}

static bool is_within_size(const cnb_measures *measures, cnb_cell cell) {
    return measures->cells[0] == 0 ||
           (cell.column >= 0 && cell.column < measures->cells[0] && cell.row >= 0 && cell.row < measures->cells[1]);
}

/* Every corner of a cell can be seen from its site, so the sites on both sides serve as apexes. */
cnb_route cnb_template_route(const cnb_measures *measures, cnb_cell cell, const cnb_face *face, size_t side) {
    const cnb_junction start = face->corners[side], end = face->corners[(side + 1) % face->corner_count];
    const cnb_cell other = {cell.column + face->across[side][0], cell.row + face->across[side][1]};
    const bool reversed = start.key > end.key;
    cnb_route route = {reversed ? end.at : start.at, reversed ? start.at : end.at,
                       .width_cm = (uint16_t)cnb_nearest(200 * measures->half_width_m[CNB_PRIMARY]),
                       .built = CNB_WHOLE_PASSAGE};
    route.apex[reversed] = apex_at(&route, face->origin);
    if (is_within_size(measures, other))
        route.apex[!reversed] = apex_at(&route, cnb_cell_origin(measures, other));
    return route;
}
