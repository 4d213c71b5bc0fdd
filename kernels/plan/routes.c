#include "plan/routes.h"

/* Of its length, the most that a ring or a spoke's corridor reaches aside, so that they keep their shape. */
#define RADIAL_ROOM 0.12f

static cnb_apex apex_at(const cnb_measures *measures, const cnb_route *route, cnb_position site) {
    const cnb_vec span = cnb_span_between(route->from, route->to), way = cnb_unit(span);
    const cnb_vec offset = cnb_span_between(route->from, site);
    cnb_vec apex = {cnb_dot(way, offset), fabsf(cnb_cross(way, offset))};
    if (measures->params->layout == CNB_LAYOUT_RADIAL) {
        const float length_m = cnb_length(span), share = cnb_min(RADIAL_ROOM * length_m / apex.y, 1);
        apex = (cnb_vec){cnb_mix(length_m / 2, apex.x, share), share * apex.y};
    }
    return (cnb_apex){(int16_t)cnb_nearest(apex.x), (int16_t)apex.y};
}

/* Every corner of a cell can be seen from its site, so the sites on both sides serve as apexes. */
cnb_route cnb_template_route(const cnb_measures *measures, cnb_cell cell, const cnb_face *face, size_t side) {
    const cnb_junction start = face->corners[side], end = face->corners[(side + 1) % face->corner_count];
    const cnb_cell other = {cell.column + face->across[side][0], cell.row + face->across[side][1]};
    const bool reversed = start.key > end.key;
    cnb_route route = {reversed ? end.at : start.at, reversed ? start.at : end.at,
                       .width_cm = cnb_main_road_width_cm(measures), .built = CNB_WHOLE_PASSAGE};
    route.apex[reversed] = apex_at(measures, &route, face->origin);
    if (cnb_has_cell(measures, other))
        route.apex[!reversed] = apex_at(measures, &route, cnb_cell_origin(measures, other));
    return route;
}
