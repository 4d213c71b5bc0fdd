/* Streets in a grid at the district's own angle. */
#include "base/random.h"
#include "roads/path.h"
#include "roads/patterns.h"

/* Of districts whose grid pays no heed to any main road. */
#define ASKEW_SHARE 0.35f
/* Of grids whose lines change direction at one cross street, and the tangent of the most that they do. */
#define KINKED_SHARE 0.6f
#define MOST_KINK 0.24f
/* The cosines of the most that a wide street turns at a junction, and of its sharpest angle with a main road. */
#define COS_WIDE_TURN 0.9f
#define COS_WIDE_ARRIVAL 0.5f
/* Through streets are at least this far apart along a main road. */
#define THROUGH_SPACING_M 380.0f

enum { BOTH_AXES = -1, PLACES_A_BLOCK = 12 };

typedef struct {
    cnb_vec anchor, way[2]; /* axis 0 runs along the blocks' length */
    float pitch_m[2];
    float unevenness, gap_share;
    uint64_t gap_stream;
    float kink[2], kink_m[2]; /* past this distance, lines along each axis slant to the side by this much a metre */
    int only_axis;            /* or BOTH_AXES */
    uint32_t lines[2];
    float *line_m[2]; /* each line's distance from the anchor */
    cnb_points points;
    float *inside_m;
    uint32_t *node;     /* at each point, or CNB_NO_NODE */
    uint32_t shore_end; /* the nodes after the border's and before this one are on embankments */
} street_grid;

/* The border node that begins the main road of most stations, and the one that ends it. */
static void find_longest_road(const cnb_district *district, size_t *from, size_t *to) {
    *from = *to = 0;
    for (size_t r = 0, first = 0; r < district->brief.road_count; r++) {
        const size_t last = first + district->brief.roads[r].route.pieces;
        if (last - first > *to - *from) {
            *from = first;
            *to = last;
        }
        first = last;
    }
    *to = *to < district->border_count ? *to : 0;
}

/* Most line up with their longest main road, lengthwise or end on. In the grid layout, all line up with the city. */
static street_grid orient_grid(const cnb_district *district, const cnb_vec *contour) {
    const cnb_district_type *type = district->brief.type;
    const cnb_vec pitch = cnb_street_pitch(district->measures, type);
    street_grid grid = {
        .anchor = cnb_outline_point(district, 0), .way = {{1, 0}, {0, 1}}, .pitch_m = {pitch.x, pitch.y}};
    if (district->measures->params->layout == CNB_LAYOUT_GRID)
        return grid;

    size_t from, to;
    find_longest_road(district, &from, &to);
    const uint64_t stream = cnb_district_stream(district, CNB_FOR_STREET_GRID);
    grid.anchor = cnb_local_point(district, district->border[from].station.at);
    const cnb_vec along = cnb_unit(cnb_sub(cnb_local_point(district, district->border[to].station.at), grid.anchor));
    grid.way[0] = cnb_draw_unit(stream, 0) < 0.6f ? along : cnb_left(along);
    if (cnb_draw_unit(stream, 3) < ASKEW_SHARE)
        grid.way[0] = cnb_rotate(grid.way[0], cnb_unit((cnb_vec){1, cnb_draw_signed(stream, 4)}));
    grid.way[0] = contour ? *contour : grid.way[0];
    grid.way[1] = cnb_left(grid.way[0]);
    for (int axis = 0; axis < 2; axis++) {
        const uint64_t own = cnb_draw(stream, 5 + (uint64_t)axis);
        grid.pitch_m[axis] *= 1 + 0.12f * cnb_draw_unit(own, 0);
        grid.kink[axis] = cnb_draw_unit(own, 1) < KINKED_SHARE ? MOST_KINK * cnb_draw_signed(own, 2) : 0;
        grid.kink_m[axis] = 0.4f * district->reach_m * cnb_draw_signed(own, 3) - cnb_dot(grid.anchor, grid.way[axis]);
    }
    grid.unevenness = type->unevenness;
    grid.gap_share = type->gap_share;
    grid.gap_stream = cnb_district_stream(district, CNB_FOR_STREET_GAPS);
    return grid;
}

static void place_lines(const cnb_district *district, int axis, street_grid *grid) {
    float least = 0, most = 0;
    for (size_t i = 0; i < district->outline.count; i++) {
        const float reach = cnb_dot(cnb_sub(cnb_outline_point(district, i), grid->anchor), grid->way[axis]);
        least = cnb_min(least, reach);
        most = cnb_max(most, reach);
    }
    const float pitch = grid->pitch_m[axis], slant_m = grid->kink[!axis] * 1.4f * district->reach_m;
    least -= cnb_max(slant_m, 0);
    most -= cnb_min(slant_m, 0);
    const float shift = axis == grid->only_axis ? 0.5f : 0;
    const int32_t first = (int32_t)(least / pitch - shift), last = (int32_t)(most / pitch);
    grid->lines[axis] = (uint32_t)(last - first + 1);
    grid->line_m[axis] = CNB_TAKE(district->arena, float, grid->lines[axis]);

    /* Neighbouring lines stay two clearances apart, however they stray. */
    const float stray = cnb_min(grid->unevenness * pitch, pitch / 2 - district->measures->clearance_m);
    const uint64_t stream = cnb_draw(cnb_district_stream(district, CNB_FOR_STREET_LINES), (uint64_t)axis);
    for (uint32_t line = 0; grid->line_m[axis] && line < grid->lines[axis]; line++)
        grid->line_m[axis][line] =
            ((float)(first + (int32_t)line) + shift) * pitch + stray * cnb_draw_signed(stream, line);
}

/* How far a kink has taken the lines along an axis to the side, where they cross a line. They run true on the anchor's
 * side of it, and so still meet the longest main road squarely. */
static float kinked_m(const street_grid *grid, int axis, size_t line) {
    const float past_m = grid->line_m[axis][line] - grid->kink_m[axis];
    return grid->kink[axis] * cnb_max(grid->kink_m[axis] < 0 ? -past_m : past_m, 0);
}

static bool place_points(const cnb_district *district, street_grid *grid) {
    place_lines(district, 0, grid);
    place_lines(district, 1, grid);
    cnb_arena *arena = district->arena;
    const size_t count = (size_t)grid->lines[0] * grid->lines[1];
    grid->points = (cnb_points){count, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    grid->inside_m = CNB_TAKE(arena, float, count);
    grid->node = CNB_TAKE(arena, uint32_t, count);
    if (arena->failed)
        return false;
    for (size_t j = 0, point = 0; j < grid->lines[1]; j++) {
        const cnb_vec row =
            cnb_step(cnb_step(grid->anchor, grid->way[1], grid->line_m[1][j]), grid->way[0], kinked_m(grid, 1, j));
        for (size_t i = 0; i < grid->lines[0]; i++, point++) {
            const cnb_vec at =
                cnb_step(cnb_step(row, grid->way[0], grid->line_m[0][i]), grid->way[1], kinked_m(grid, 0, i));
            grid->points.x[point] = at.x;
            grid->points.y[point] = at.y;
        }
    }
    district->kernels->measure_inside(&grid->points, &district->outline, grid->inside_m);
    const float excess_m = cnb_border_excess_m(district);
    for (size_t point = 0; excess_m > 0 && point < count; point++)
        grid->inside_m[point] -= excess_m;
    return true;
}

/* Keeps room for a row of lots between a crossing and the border. */
static float border_margin(const cnb_district *district, const street_grid *grid) {
    return cnb_max(1.9f * district->measures->clearance_m, 0.5f * cnb_min(grid->pitch_m[0], grid->pitch_m[1]));
}

static bool has_room(const street_grid *grid, float margin_m) {
    for (size_t point = 0; point < grid->points.count; point++)
        if (grid->inside_m[point] >= margin_m)
            return true;
    return false;
}

/* A district one block long or wide has no crossing. Its streets run one way only, from points halfway along them. */
static bool find_points(const cnb_district *district, float margin_m, street_grid *grid) {
    for (grid->only_axis = BOTH_AXES; place_points(district, grid); grid->only_axis++)
        if (grid->only_axis == 1 || has_room(grid, margin_m))
            return true;
    return false;
}

/* Is given each point that has a node, and its neighbour one line on, or no_point if that has none. */
typedef void neighbour_visitor(cnb_district *district, const street_grid *grid, size_t point, size_t other, int axis,
                               float sense);

static size_t no_point(const street_grid *grid) {
    return grid->points.count;
}

static inline void visit_neighbours(cnb_district *district, const street_grid *grid, int axis, int sense,
                                    neighbour_visitor *visit) {
    if (grid->only_axis == !axis)
        return;
    const size_t stride = axis ? grid->lines[0] : 1, edge = sense > 0 ? grid->lines[axis] - 1 : 0;
    for (size_t j = 0, point = 0; j < grid->lines[1]; j++) {
        for (size_t i = 0; i < grid->lines[0]; i++, point++) {
            if (grid->node[point] == CNB_NO_NODE)
                continue;
            const size_t other = sense > 0 ? point + stride : point - stride;
            const bool exists = (axis ? j : i) != edge && grid->node[other] != CNB_NO_NODE;
            visit(district, grid, point, exists ? other : no_point(grid), axis, (float)sense);
        }
    }
}

static void link_neighbours(cnb_district *district, const street_grid *grid, size_t point, size_t other, int axis,
                            float sense) {
    if (other == no_point(grid))
        return;
    /* Cross streets go missing more often than long ones, which would leave land with no frontage. */
    const float gap_share = grid->gap_share * (axis ? 1.6f : 0.4f);
    if (gap_share > 0 && cnb_draw_unit(grid->gap_stream, 2 * point + (size_t)axis) < gap_share)
        return;
    cnb_street_graph *graph = &district->graph;
    const uint32_t from = grid->node[point], to = grid->node[other];
    /* The grid keeps its own links apart, so only the ground can stop one, or an embankment, or a border that is near.
     */
    const float length = cnb_length(cnb_sub(graph->nodes[to].at, graph->nodes[from].at));
    const bool far_inside =
        grid->inside_m[point] + grid->inside_m[other] - length > 2 * (graph->clearance_m + graph->extra_m) &&
        grid->shore_end == district->border_count;
    const cnb_vec end = graph->nodes[to].at;
    if (far_inside ? cnb_ground_takes_link(graph, from, graph->nodes[from].at, to, end)
                   : cnb_may_link(graph, from, to, end))
        cnb_add_link(graph, from, to);
}

static void join_loose_end(cnb_district *district, const street_grid *grid, size_t point, size_t other, int axis,
                           float sense) {
    if (other != no_point(grid))
        return;
    const float line_m = grid->line_m[axis][axis ? point / grid->lines[0] : point % grid->lines[0]];
    const float outward = copysignf(1, grid->kink_m[axis]);
    const bool is_kinked = outward * (line_m - grid->kink_m[axis]) > 0;
    const cnb_vec slanted = cnb_step(grid->way[axis], grid->way[!axis], is_kinked ? outward * grid->kink[axis] : 0);
    const cnb_vec way = cnb_scale(cnb_unit(slanted), sense);
    const float reach_m = 1.3f * grid->pitch_m[axis] + 3 * border_margin(district, grid);
    if (!cnb_join_border(district, grid->node[point], way, reach_m) && grid->shore_end > district->border_count) {
        cnb_path path;
        cnb_start_path(&district->graph, grid->node[point], way, &path);
        cnb_lay_joined(district, &path,
                       (cnb_joining){.reach_m = reach_m,
                                     .step_m = reach_m,
                                     .most_slant = 0.3f,
                                     .node_count = grid->shore_end,
                                     .goal = CNB_NO_NODE});
    }
}

/* A drawn road across the grid layout leaves wedges that hold no crossing, and so would get no street. */
static bool may_have_wedges(const cnb_district *district) {
    const cnb_params *params = district->measures->params;
    return params->layout == CNB_LAYOUT_GRID && district->brief.key >= CNB_REDRAWN_KEY &&
           cnb_count_drawings(&params->drawings, CNB_DRAWN_ROAD) > 0;
}

/* The places along a row at which a wedge's street may start, from one block before its first point. */
static size_t count_row_places(const street_grid *grid) {
    return PLACES_A_BLOCK * ((size_t)grid->lines[0] + 1);
}

/* To the row's next crossing, or else to the border. */
static void run_along_row(cnb_district *district, const street_grid *grid, size_t row, uint32_t node, float sense) {
    cnb_street_graph *graph = &district->graph;
    const cnb_vec way = cnb_scale(grid->way[0], sense);
    for (size_t column = 0; column < grid->lines[0]; column++) {
        const uint32_t other = grid->node[row * grid->lines[0] + column];
        if (other == CNB_NO_NODE)
            continue;
        const float ahead_m = cnb_dot(cnb_sub(graph->nodes[other].at, graph->nodes[node].at), way);
        if (ahead_m > 0 && ahead_m < grid->pitch_m[0] && cnb_may_link(graph, node, other, graph->nodes[other].at)) {
            cnb_add_link(graph, node, other);
            return;
        }
    }
    cnb_join_border(district, node, way, 2 * grid->pitch_m[0]);
}

/* Starts a street from each place on the row that is far from all others, the farthest from the border first. */
static void fill_row(cnb_district *district, const street_grid *grid, size_t row, cnb_points places, float *inside_m) {
    cnb_street_graph *graph = &district->graph;
    const cnb_vec start = cnb_step(grid->anchor, grid->way[1], grid->line_m[1][row]);
    for (size_t i = 0; i < places.count; i++) {
        const cnb_vec at =
            cnb_step(start, grid->way[0], grid->line_m[0][0] + ((float)i / PLACES_A_BLOCK - 1) * grid->pitch_m[0]);
        places.x[i] = at.x;
        places.y[i] = at.y;
    }
    district->kernels->measure_inside(&places, &district->outline, inside_m);
    const float room_m = cnb_max(CNB_NEW_NODE_ROOM * graph->clearance_m, 0.5f * grid->pitch_m[1]);
    for (;;) {
        size_t best = 0;
        for (size_t i = 1; i < places.count; i++)
            best = inside_m[i] > inside_m[best] ? i : best;
        if (inside_m[best] < room_m + cnb_border_excess_m(district))
            return;
        inside_m[best] = 0;
        const cnb_vec at = {places.x[best], places.y[best]};
        if (!cnb_is_empty(graph, at, room_m) || !cnb_ground_takes_node(graph, at))
            continue;
        const uint32_t node = cnb_add_node(graph, at);
        run_along_row(district, grid, row, node, 1);
        run_along_row(district, grid, row, node, -1);
    }
}

static bool fill_wedges(cnb_district *district, const street_grid *grid) {
    cnb_arena *arena = district->arena;
    const size_t count = count_row_places(grid);
    const cnb_points places = {count, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    float *inside_m = CNB_TAKE(arena, float, count);
    for (size_t row = 0; !arena->failed && row < grid->lines[1]; row++)
        fill_row(district, grid, row, places, inside_m);
    return !arena->failed;
}

/* The half-link that carries a street on, nearly straight, from the end of this one; or CNB_NO_NODE. */
static uint32_t onward(const cnb_street_graph *graph, uint32_t half) {
    const cnb_street_node *node = &graph->nodes[graph->halves[half ^ 1].from];
    for (uint32_t i = 0; i < node->degree; i++)
        if (cnb_dot(graph->halves[node->out[i]].way, graph->halves[half].way) > COS_WIDE_TURN)
            return node->out[i];
    return CNB_NO_NODE;
}

/* Of a half-link that leaves a station. */
static bool is_square(const cnb_street_graph *graph, uint32_t half) {
    return fabsf(cnb_dot(graph->halves[half].way, graph->halves[2 * (size_t)graph->halves[half].from].way)) <
           COS_WIDE_ARRIVAL;
}

/* Sets the width of a street from a station, but only if it runs on to another, since a width cannot change midway. */
static bool widen(cnb_district *district, uint32_t first, float half_width_m) {
    cnb_street_graph *graph = &district->graph;
    uint32_t last = first;
    while (last != CNB_NO_NODE && graph->halves[last ^ 1].from >= district->border_count)
        last = onward(graph, last);
    if (last == CNB_NO_NODE || !is_square(graph, first) || !is_square(graph, last ^ 1))
        return false;
    for (uint32_t half = first;; half = onward(graph, half)) {
        graph->halves[half].half_width_m = graph->halves[half ^ 1].half_width_m = half_width_m;
        if (half == last)
            return true;
    }
}

/* In the grid layout every street that runs north is an avenue. In any other, one in every few is a through street. */
static void widen_streets(cnb_district *district, const street_grid *grid) {
    const cnb_street_graph *graph = &district->graph;
    const cnb_measures *measures = district->measures;
    const bool has_avenues = measures->params->layout == CNB_LAYOUT_GRID;
    const uint32_t apart = has_avenues ? 0 : (uint32_t)(THROUGH_SPACING_M / measures->station_m);
    for (uint32_t station = apart / 2; station < district->border_count; station++) {
        const cnb_street_node *node = &graph->nodes[station];
        if (node->degree < 3 || node->out[2] < 2 * district->border_count)
            continue;
        const cnb_vec way = graph->halves[node->out[2]].way;
        const bool sets_out =
            cnb_dot(way, grid->way[1]) > COS_WIDE_TURN || (!has_avenues && cnb_dot(way, grid->way[0]) > COS_WIDE_TURN);
        if (sets_out &&
            widen(district, node->out[2], has_avenues ? measures->avenue_half_width_m : measures->through_half_width_m))
            station += apart;
    }
}

bool cnb_lay_grid(cnb_district *district, const cnb_vec *contour) {
    street_grid grid = orient_grid(district, contour);
    const float margin = border_margin(district, &grid);
    cnb_street_graph *graph = &district->graph;
    const bool has_wedges = may_have_wedges(district);
    if (!find_points(district, margin, &grid) ||
        !cnb_start_streets(district, grid.points.count + 2 * (size_t)district->border_count +
                                         (has_wedges ? grid.lines[1] * count_row_places(&grid) : 0)))
        return false;
    const cnb_measures *measures = district->measures;
    if (measures->params->layout != CNB_LAYOUT_GRID)
        graph->extra_m = measures->through_half_width_m - measures->half_width_m[CNB_STREET];
    cnb_lay_embankments(district);
    grid.shore_end = graph->node_count;
    for (size_t point = 0; point < grid.points.count; point++) {
        const cnb_vec at = {grid.points.x[point], grid.points.y[point]};
        const bool has_node =
            grid.inside_m[point] >= margin && cnb_ground_takes_node(graph, at) &&
            (grid.shore_end == district->border_count || cnb_is_empty(graph, at, 1.8f * graph->clearance_m));
        grid.node[point] = has_node ? cnb_add_node(graph, at) : CNB_NO_NODE;
    }
    for (int axis = 0; axis < 2; axis++)
        visit_neighbours(district, &grid, axis, 1, link_neighbours);
    for (int axis = 0; axis < 2; axis++) {
        visit_neighbours(district, &grid, axis, 1, join_loose_end);
        visit_neighbours(district, &grid, axis, -1, join_loose_end);
    }
    if (has_wedges && !fill_wedges(district, &grid))
        return false;
    widen_streets(district, &grid);
    return true;
}
