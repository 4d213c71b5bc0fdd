/* A main road's stations, which the districts on both sides compute alike from its junctions and its corridor. */
#include "routes/curve.h"
#include "routes/main_roads.h"
#include "routes/memo.h"
#include "routes/steering.h"

#include <string.h>

typedef struct {
    cnb_vec way;
    cnb_corridor corridor;
    cnb_course course;
    bool is_known;
} tracing;

static cnb_vec in_metres(int32_t x_mm, int32_t y_mm) {
    return (cnb_vec){0.001f * (float)x_mm, 0.001f * (float)y_mm};
}

/* Like every node, stations lie on whole centimetres, so that kerbs measured from different nodes can coincide. */
static cnb_position moved(cnb_position from, cnb_vec span_m) {
    return (cnb_position){from.x_mm + 10 * cnb_nearest(100 * span_m.x), from.y_mm + 10 * cnb_nearest(100 * span_m.y)};
}

/* Where a road's stations go: the first, and the step from each to the next. */
typedef struct {
    cnb_border_node *first;
    ptrdiff_t sense;
} node_run;

static void set_station(node_run run, size_t station, cnb_position at, bool bends) {
    cnb_station *own = &run.first[run.sense * (ptrdiff_t)station].station;
    own->at = at;
    own->bends = bends;
    own->favoured = station % 2 == 0;
}

static void fill_leg(cnb_bend start, cnb_bend end, node_run run) {
    const cnb_position from = {start.x_mm, start.y_mm, 0};
    const uint32_t pieces = end.station - start.station;
    const cnb_vec piece = cnb_scale(in_metres(end.x_mm - start.x_mm, end.y_mm - start.y_mm), 1 / (float)pieces);
    for (uint32_t i = 0; i < pieces; i++)
        set_station(run, start.station + i, moved(from, cnb_scale(piece, (float)i)), i == 0);
}

static void place_stations(const cnb_route *route, cnb_course course, node_run run) {
    cnb_bend start = {route->from.x_mm, route->from.y_mm, 0};
    for (size_t i = 0; i + 1 < course.count; start = course.bends[i++])
        fill_leg(start, course.bends[i], run);
    fill_leg(start, (cnb_bend){route->to.x_mm, route->to.y_mm, route->pieces}, run);
    set_station(run, route->pieces, route->to, true);
}

/* In the grid layout, a straight road's stations stand where the streets of both sides arrive. */
static uint16_t count_pieces(const cnb_measures *measures, const tracing *road) {
    if (road->course.count > 0)
        return (uint16_t)road->course.bends[road->course.count - 1].station;
    const int axis = road->way.x == 0;
    const bool is_on_grid = measures->params->layout == CNB_LAYOUT_GRID && road->way.x * road->way.y == 0 &&
                            fabs(road->corridor.length_m - measures->cell_m[axis]) < 0.1;
    return (uint16_t)(is_on_grid ? (float)measures->grid_pieces[axis]
                                 : cnb_max(road->corridor.length_m / measures->station_m, 1));
}

static bool find_course(const cnb_district *district, const cnb_steering *steering, const cnb_lie_field *lie,
                        const cnb_route *route, tracing *road) {
    cnb_arena *arena = district->arena;
    const cnb_curve line = cnb_steer(district->kernels, steering, &road->corridor, lie, route->from, road->way, arena);
    const cnb_curve curve = line.points ? cnb_smooth_line(line, district->measures->station_m, arena) : line;
    cnb_course *course = &road->course;
    *course = (cnb_course){0, CNB_TAKE(arena, cnb_bend, curve.pieces)};
    if (!curve.points || arena->failed)
        return false;
    for (size_t last = 0; last < curve.pieces;) {
        last = cnb_end_of_leg(curve, last);
        const cnb_position end =
            last < curve.pieces ? moved(route->from, cnb_rotate(curve.points[last], road->way)) : route->to;
        course->bends[course->count++] = (cnb_bend){end.x_mm, end.y_mm, (uint32_t)last};
    }
    course->count = course->count > 1 ? course->count : 0;
    cnb_remember_course(district->land->courses, route, *course);
    return true;
}

static cnb_box corridor_box(const cnb_route *route, const tracing *road) {
    const cnb_corridor *corridor = &road->corridor;
    const cnb_vec corners[] = {{0, 0}, corridor->widest[0], corridor->widest[1], {corridor->length_m, 0}};
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t i = 0; i < CNB_COUNT_OF(corners); i++) {
        const cnb_vec at = cnb_add(in_metres(route->from.x_mm, route->from.y_mm), cnb_rotate(corners[i], road->way));
        box = cnb_box_joined(box, cnb_box_around(at, 0));
    }
    return box;
}

static bool find_courses(const cnb_district *district, tracing *roads) {
    const cnb_brief *brief = &district->brief;
    const cnb_steering steering = cnb_steering_for(district->measures);
    cnb_bend *recalled = CNB_TAKE(district->arena, cnb_bend, brief->road_count * CNB_MOST_REMEMBERED_BENDS);
    for (size_t r = 0; r < brief->road_count; r++)
        cnb_expect_course(district->land->courses, &brief->roads[r].route);
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t r = 0; recalled && r < brief->road_count; r++) {
        const cnb_route *route = &brief->roads[r].route;
        const cnb_vec span = in_metres(route->to.x_mm - route->from.x_mm, route->to.y_mm - route->from.y_mm);
        tracing *road = &roads[r];
        *road = (tracing){cnb_unit(span),
                          cnb_corridor_of(&steering, route, cnb_length(span)),
                          {0, recalled + r * CNB_MOST_REMEMBERED_BENDS}};
        road->is_known = district->land->is_level || cnb_is_narrow(&road->corridor) ||
                         cnb_recall_course(district->land->courses, route, &road->course);
        box = road->is_known ? box : cnb_box_joined(box, corridor_box(route, road));
    }
    cnb_lie_field lie = {0};
    bool done = recalled && (box.least.x > box.most.x || cnb_find_lie(district->land, box, district->arena, &lie));
    for (size_t r = 0; done && r < brief->road_count; r++)
        done = roads[r].is_known || find_course(district, &steering, &lie, &brief->roads[r].route, &roads[r]);
    return done;
}

static void find_outline(cnb_district *district) {
    cnb_points outline = district->outline;
    for (uint32_t node = 0; node < district->border_count; node++) {
        const cnb_vec at = cnb_local_point(district, district->border[node].station.at);
        outline.x[outline.count] = at.x;
        outline.y[outline.count] = at.y;
        district->outline_nodes[outline.count] = node;
        outline.count += district->border[node].station.bends;
    }
    district->outline_nodes[outline.count] = district->border_count;
    district->outline = outline;
    for (size_t i = 0; i < outline.count; i++)
        district->reach_m = cnb_max(district->reach_m, cnb_max(fabsf(outline.x[i]), fabsf(outline.y[i])));
}

bool cnb_trace_border(cnb_district *district) {
    const cnb_brief *brief = &district->brief;
    cnb_arena *arena = district->arena;
    tracing *roads = CNB_TAKE(arena, tracing, brief->road_count);
    if (!roads || !find_courses(district, roads))
        return false;
    size_t count = 0;
    for (size_t r = 0; r < brief->road_count; r++)
        count += brief->roads[r].route.pieces = count_pieces(district->measures, &roads[r]);
    district->border = CNB_TAKE(arena, cnb_border_node, count + 1);
    district->outline = (cnb_points){0, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    district->outline_nodes = CNB_TAKE(arena, uint32_t, count + 1);
    if (arena->failed)
        return false;

    cnb_border_node *nodes = memset(district->border, 0, count * sizeof *nodes);
    for (size_t r = 0; r < brief->road_count; nodes += brief->roads[r++].route.pieces) {
        const cnb_border_road *road = &brief->roads[r];
        const node_run run = road->reversed ? (node_run){nodes + road->route.pieces, -1} : (node_run){nodes, 1};
        place_stations(&road->route, roads[r].course, run);
        nodes->is_junction = true;
        for (size_t i = 0; i < road->route.pieces; i++)
            nodes[i].road = road;
    }
    district->border_count = (uint32_t)count;
    find_outline(district);
    return true;
}
