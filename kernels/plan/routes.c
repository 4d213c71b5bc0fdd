#include "plan/routes.h"

#include "base/random.h"

enum { PIECES_A_LEG = 4, LEAST_WINDING_PIECES = 4 * PIECES_A_LEG };

/* Shares of the length that winds. They keep it in a corridor where it can meet no other. */
#define MOST_BOW 0.045
#define MOST_SWAY 0.018

static double distance_m(cnb_position a, cnb_position b) {
    const double east = (double)b.x_mm - a.x_mm, north = (double)b.y_mm - a.y_mm;
    return 0.001 * sqrt(east * east + north * north);
}

cnb_route cnb_route_between(const cnb_measures *measures, cnb_junction a, cnb_junction b) {
    const cnb_junction from = a.key < b.key ? a : b, to = a.key < b.key ? b : a;
    cnb_route route = {.from = from.at, .to = to.at};
    if (measures->params->layout == CNB_LAYOUT_GRID) {
        route.pieces = (uint16_t)measures->grid_pieces[from.at.x_mm == to.at.x_mm];
        route.built = (cnb_passage){route.pieces, route.pieces};
        return route;
    }
    const double length_m = distance_m(from.at, to.at);
    route.pieces = (uint16_t)fmax(1, length_m / measures->station_m);
    route.built = (cnb_passage){route.pieces, route.pieces};
    const bool on_axis = from.at.x_mm == to.at.x_mm || from.at.y_mm == to.at.y_mm; /* as around a city of set size */
    if (route.pieces >= LEAST_WINDING_PIECES && !on_axis) {
        const double winding_m = length_m * (route.pieces - 2 * PIECES_A_LEG) / route.pieces;
        const uint64_t stream = cnb_stream(measures->params->seed, cnb_draw(from.key, to.key), CNB_FOR_ROUTES);
        route.bow_cm = (int16_t)(100 * winding_m * MOST_BOW * cnb_draw_signed(stream, 0));
        route.sway_cm = (int16_t)(100 * winding_m * MOST_SWAY * cnb_draw_signed(stream, 1));
    }
    return route;
}

/* Like every node, stations lie on whole centimetres, so that kerbs measured from different nodes can coincide. */
static int32_t whole_cm(double mm) {
    return 10 * (int32_t)lrint(0.1 * mm);
}

static int32_t between(int32_t from, int32_t to, double share) {
    return from + whole_cm(((double)to - from) * share);
}

static cnb_position position_between(cnb_position from, cnb_position to, double share) {
    return (cnb_position){between(from.x_mm, to.x_mm, share), between(from.y_mm, to.y_mm, share), 0};
}

/* The point `share` of the way along the road, and `t` of the way through its curve. */
static cnb_position course(const cnb_route *route, double share, double t) {
    const double bow = 16 * t * t * (1 - t) * (1 - t), sway = 3.5 * bow * (2 * t - 1);
    const double aside = 0.01 * (route->bow_cm * bow + route->sway_cm * sway) / distance_m(route->from, route->to);
    cnb_position at = position_between(route->from, route->to, share);
    at.x_mm -= whole_cm(aside * ((double)route->to.y_mm - route->from.y_mm));
    at.y_mm += whole_cm(aside * ((double)route->to.x_mm - route->from.x_mm));
    return at;
}

void cnb_route_stations(const cnb_route *route, cnb_station *stations) {
    const bool straight = (route->bow_cm == 0 && route->sway_cm == 0) || route->pieces < LEAST_WINDING_PIECES;
    const int legs = straight ? 1 : route->pieces / PIECES_A_LEG;
    cnb_position start = route->from;
    for (int leg = 0, first = 0; leg < legs; leg++) {
        const int last = (leg + 1) * route->pieces / legs;
        /* The first and last legs keep to the straight line, so the angles at junctions stay the template's. */
        const cnb_position end = course(route, (double)last / route->pieces, leg + 2 < legs ? leg / (legs - 2.0) : 1);
        const double per_piece = 1.0 / (last - first);
        for (int i = first; i < last; i++)
            stations[i] = (cnb_station){position_between(start, end, (i - first) * per_piece), i == first, i % 2 == 0};
        start = end;
        first = last;
    }
    stations[route->pieces] = (cnb_station){route->to, true, false};
}
