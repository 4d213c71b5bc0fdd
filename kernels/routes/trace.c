/* A main road's stations, which the districts on both sides compute alike from its junctions and its corridor. */
#include "routes/curve.h"
#include "routes/main_roads.h"
#include "routes/steering.h"

typedef struct {
    cnb_vec way;
    cnb_corridor corridor;
    cnb_station *stations; /* of which the first and last are the junctions */
} course;

static cnb_vec in_metres(int32_t x_mm, int32_t y_mm) {
    return (cnb_vec){0.001f * (float)x_mm, 0.001f * (float)y_mm};
}

/* Like every node, stations lie on whole centimetres, so that kerbs measured from different nodes can coincide. */
static cnb_position moved(cnb_position from, cnb_vec span_m) {
    return (cnb_position){from.x_mm + 10 * cnb_nearest(100 * span_m.x), from.y_mm + 10 * cnb_nearest(100 * span_m.y)};
}

static void fill_leg(cnb_position start, cnb_position end, size_t first, size_t last, cnb_station *stations) {
    const cnb_vec piece = cnb_scale(in_metres(end.x_mm - start.x_mm, end.y_mm - start.y_mm), 1 / (float)(last - first));
    for (size_t i = first; i < last; i++)
        stations[i] = (cnb_station){moved(start, cnb_scale(piece, (float)(i - first))), i == first, i % 2 == 0};
    stations[last] = (cnb_station){end, true, false};
}

/* In the grid layout, stations stand where the streets of both sides arrive. */
static bool lay_straight(const cnb_district *district, cnb_route *route, course *road) {
    const cnb_measures *measures = district->measures;
    const int axis = route->from.x_mm == route->to.x_mm;
    const bool is_on_grid = measures->params->layout == CNB_LAYOUT_GRID && road->way.x * road->way.y == 0 &&
                            fabs(road->corridor.length_m - measures->cell_m[axis]) < 0.1;
    route->pieces = (uint16_t)(is_on_grid ? (float)measures->grid_pieces[axis]
                                          : cnb_max(road->corridor.length_m / measures->station_m, 1));
    road->stations = CNB_TAKE(district->arena, cnb_station, route->pieces + 1U);
    if (road->stations)
        fill_leg(route->from, route->to, 0, route->pieces, road->stations);
    return road->stations != NULL;
}

static bool lay_road(const cnb_district *district, const cnb_steering *steering, const cnb_lie_field *lie,
                     cnb_route *route, course *road) {
    if (!lie->values.z_m || cnb_is_narrow(&road->corridor))
        return lay_straight(district, route, road);
    const cnb_curve line =
        cnb_steer(district->kernels, steering, &road->corridor, lie, route->from, road->way, district->arena);
    const cnb_curve curve = line.points ? cnb_smooth_line(line, district->measures->station_m, district->arena) : line;
    if (!curve.points)
        return false;
    if (curve.pieces == 0 || cnb_end_of_leg(curve, 0) == curve.pieces)
        return lay_straight(district, route, road);

    route->pieces = (uint16_t)curve.pieces;
    road->stations = CNB_TAKE(district->arena, cnb_station, curve.pieces + 1);
    cnb_position start = route->from;
    for (size_t first = 0, last; road->stations && first < curve.pieces; first = last) {
        last = cnb_end_of_leg(curve, first);
        const cnb_position end =
            last < curve.pieces ? moved(route->from, cnb_rotate(curve.points[last], road->way)) : route->to;
        fill_leg(start, end, first, last, road->stations);
        start = end;
    }
    return road->stations != NULL;
}

static bool lay_roads(const cnb_district *district, course *roads) {
    const cnb_brief *brief = &district->brief;
    const cnb_steering steering = cnb_steering_for(district->measures);
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t r = 0; r < brief->road_count; r++) {
        const cnb_route *route = &brief->roads[r].route;
        const cnb_vec span = in_metres(route->to.x_mm - route->from.x_mm, route->to.y_mm - route->from.y_mm);
        roads[r] = (course){cnb_unit(span), cnb_corridor_of(&steering, route, cnb_length(span))};
        const cnb_corridor *corridor = &roads[r].corridor;
        const cnb_vec corners[] = {{0, 0}, corridor->widest[0], corridor->widest[1], {corridor->length_m, 0}};
        for (size_t i = 0; !cnb_is_narrow(corridor) && i < CNB_COUNT_OF(corners); i++) {
            const cnb_vec at =
                cnb_add(in_metres(route->from.x_mm, route->from.y_mm), cnb_rotate(corners[i], roads[r].way));
            box = cnb_box_joined(box, cnb_box_around(at, 0));
        }
    }
    cnb_lie_field lie = {0};
    bool done = district->land->is_level || box.least.x > box.most.x ||
                cnb_find_lie(district->land, box, district->arena, &lie);
    for (size_t r = 0; done && r < brief->road_count; r++)
        done = lay_road(district, &steering, &lie, &brief->roads[r].route, &roads[r]);
    return done;
}

static void add_border_node(cnb_district *district, cnb_border_node node) {
    if (node.station.bends) {
        const cnb_vec at = cnb_local_point(district, node.station.at);
        district->outline.x[district->outline.count] = at.x;
        district->outline.y[district->outline.count] = at.y;
        district->outline_nodes[district->outline.count++] = district->border_count;
        district->reach_m = cnb_max(district->reach_m, cnb_max(fabsf(at.x), fabsf(at.y)));
    }
    district->border[district->border_count++] = node;
}

bool cnb_trace_border(cnb_district *district) {
    const cnb_brief *brief = &district->brief;
    cnb_arena *arena = district->arena;
    course *roads = CNB_TAKE(arena, course, brief->road_count);
    if (!roads || !lay_roads(district, roads))
        return false;
    size_t count = 0;
    for (size_t r = 0; r < brief->road_count; r++)
        count += brief->roads[r].route.pieces;
    district->border = CNB_TAKE(arena, cnb_border_node, count);
    district->outline = (cnb_points){0, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    district->outline_nodes = CNB_TAKE(arena, uint32_t, count + 1);
    if (arena->failed)
        return false;

    for (size_t r = 0; r < brief->road_count; r++) {
        const cnb_border_road *road = &brief->roads[r];
        for (size_t i = 0; i < road->route.pieces; i++)
            add_border_node(district, (cnb_border_node){roads[r].stations[road->reversed ? road->route.pieces - i : i],
                                                        i == 0, road});
    }
    district->outline_nodes[district->outline.count] = district->border_count;
    return true;
}
