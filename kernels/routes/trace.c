#include "routes/main_roads.h"

static uint16_t count_pieces(const cnb_measures *measures, const cnb_route *route) {
    const double east = (double)route->to.x_mm - route->from.x_mm, north = (double)route->to.y_mm - route->from.y_mm;
    return (uint16_t)(measures->params->layout == CNB_LAYOUT_GRID && east * north == 0
                          ? measures->grid_pieces[east == 0]
                          : fmax(1, 0.001 * sqrt(east * east + north * north) / measures->station_m));
}

static void place_stations(const cnb_route *route, cnb_station *stations) {
    const double east = (double)route->to.x_mm - route->from.x_mm, north = (double)route->to.y_mm - route->from.y_mm;
    for (int i = 0; i <= route->pieces; i++)
        stations[i] = (cnb_station){{route->from.x_mm + 10 * (int32_t)lrint(0.1 * east * i / route->pieces),
                                     route->from.y_mm + 10 * (int32_t)lrint(0.1 * north * i / route->pieces), 0},
                                    i % route->pieces == 0,
                                    i % 2 == 0};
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
    size_t count = 0;
    for (size_t r = 0; r < brief->road_count; r++)
        count += brief->roads[r].route.pieces = count_pieces(district->measures, &brief->roads[r].route);
    cnb_arena *arena = district->arena;
    cnb_station *stations = CNB_TAKE(arena, cnb_station, count + 1);
    district->border = CNB_TAKE(arena, cnb_border_node, count);
    district->outline = (cnb_points){0, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    district->outline_nodes = CNB_TAKE(arena, uint32_t, count + 1);
    if (arena->failed)
        return false;

    for (const cnb_border_road *road = brief->roads; road < brief->roads + brief->road_count; road++) {
        place_stations(&road->route, stations);
        for (size_t i = 0; i < road->route.pieces; i++)
            add_border_node(district,
                            (cnb_border_node){.station = stations[road->reversed ? road->route.pieces - i : i],
                                              .is_junction = i == 0,
                                              .road = road});
    }
    district->outline_nodes[district->outline.count] = district->border_count;
    return true;
}
