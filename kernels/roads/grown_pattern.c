/* Streets that grow, the greatest first. Through streets cross the district between stations that its neighbours pick
 * too. Then every long run of kerb gets a side street near its middle, which follows the grain until it joins another
 * or ends, and whose own kerbs get their turn. */
#include "roads/patterns.h"
#include "roads/through_streets.h"

/* The cosine of the sharpest bend that a run of kerb goes round. */
#define COS_CORNER 0.75f
/* Grades of the ground, as shares of the steepest that a street may have. */
#define CLIMBING 0.42f
#define TOO_STEEP_TO_SWERVE 1.2f

/* clang-format off */
static const cnb_habit habits[CNB_PATTERN_COUNT] = {
    [CNB_PATTERN_GRID] = {
        .segment_m = 34, .deviation_degrees = 10, .branching = 0.5f, .snap_m = 120, .loops = 0.97f,
        .room = 0.74f, .crossing = 0.8f, .through = 1, .longest = 30,
        .corner_links = 1, .access = 1, .shortest_end = 0.8f},
    [CNB_PATTERN_ORGANIC] = {
        .segment_m = 31, .deviation_degrees = 24, .branching = 0.5f, .snap_m = 100, .loops = 0.74f,
        .room = 0.72f, .quarters = 10, .crossing = 0.27f, .wobble = 0.3f, .through = 3, .sway = 1.2f, .longest = 12,
        .turning = 0.12f, .returning = 0.3f, .corner_links = 1, .access = 1.7f, .shortest_end = 0.4f},
    [CNB_PATTERN_SUBURB] = {
        .segment_m = 37, .deviation_degrees = 18, .branching = 0.3f, .snap_m = 140, .loops = 0.26f,
        .room = 0.82f, .quarters = 1, .crossing = 0.15f, .through = 2, .sway = 2.6f, .longest = 5,
        .turning = 0.7f, .returning = 0.8f, .corner_links = 2, .access = 4, .shortest_end = 0.6f},
    [CNB_PATTERN_INDUSTRIAL] = {
        .segment_m = 38, .deviation_degrees = 0, .branching = 0.3f, .snap_m = 200, .loops = 0.35f,
        .room = 0.8f, .crossing = 0.05f, .through = 1, .longest = 6,
        .turning = 0.4f, .returning = 0.7f, .corner_links = 1, .access = 5, .shortest_end = 0.6f}};
/* clang-format on */

/* Half-links that follow each other along one side of a street, with their land on the left. */
typedef struct {
    uint32_t first, count;
} kerb_run;

typedef struct {
    cnb_grower grow;
    cnb_street_graph *graph;
    float block_m2; /* the least that is worth cutting in two */
    kerb_run *runs; /* in the order that they get their turn */
    size_t run_count;
    uint32_t least_run_links; /* a shorter run has no room for a side street */
    uint32_t half_count;      /* that have been put in runs */
} growth;

/* A street's links are laid in order, so its even halves run one way and its odd ones back. */
static uint32_t half_in(kerb_run run, uint32_t place) {
    return run.first % 2 ? run.first - 2 * place : run.first + 2 * place;
}

static void queue_run(growth *town, kerb_run run) {
    town->runs[town->run_count] = run;
    town->run_count += run.count >= town->least_run_links;
}

static void note_new_streets(growth *town) {
    const uint32_t first = town->half_count, end = town->graph->half_count;
    queue_run(town, (kerb_run){first, (end - first) / 2});
    queue_run(town, (kerb_run){end - 1, (end - first) / 2});
    town->half_count = end;
    cnb_update_nearness(&town->grow.nearness, town->graph);
}

/* Square to the left of a half-link's street, where it begins. */
static cnb_vec side_way(const cnb_street_graph *graph, uint32_t before, uint32_t half) {
    return cnb_left(cnb_unit(cnb_add(graph->halves[before].way, graph->halves[half].way)));
}

/* Returns the side that it turned to, or 0. */
static float turn_either_way(cnb_grower *grow, cnb_path *path, float side) {
    return cnb_turn_corner(grow, path, side) ? side : cnb_turn_corner(grow, path, -side) ? -side : 0;
}

/* Draws a crescent, a loop or an elbow, as far as there is room. True if it turned back towards its own street. */
static bool draw_turns(cnb_grower *grow, cnb_path *path) {
    /* In spacings, from its own street and along it. */
    static const struct {
        float deep, wide;
    } shapes[] = {{1, 2}, {1, 3}, {1, 3}, {1, 4}, {2, 1.1f}, {2, 2}, {2, 3}, {3, 1.1f}};
    const size_t shape = cnb_draw(grow->stream, grow->draws++) % CNB_COUNT_OF(shapes);
    const float corner_m = cnb_corner_m(grow);
    cnb_follow_grain(grow, path, shapes[shape].deep * grow->spacing_m - corner_m);
    const float side = path->count > 1 ? turn_either_way(grow, path, copysignf(1, cnb_signed_chance(grow))) : 0;
    if (side == 0 || cnb_chance(grow) >= grow->habit.returning)
        return false;
    cnb_follow_grain(grow, path, shapes[shape].wide * grow->spacing_m - 2 * corner_m);
    return cnb_turn_corner(grow, path, side);
}

/* If what lies ahead cannot be joined, as a slope or a bridge cannot, it turns along that and tries again. */
static bool lay_to_another(cnb_grower *grow, cnb_path *path) {
    const cnb_joining joining = {.reach_m = grow->habit.snap_m,
                                 .step_m = grow->step_m,
                                 .most_slant = 0.8f,
                                 .seeks_crossing = cnb_chance(grow) < grow->habit.crossing,
                                 .node_count = UINT32_MAX,
                                 .goal = CNB_NO_NODE};
    if (cnb_lay_joined(grow->district, path, joining))
        return true;
    if (turn_either_way(grow, path, copysignf(1, cnb_signed_chance(grow))) == 0)
        return false;
    cnb_follow_grain(grow, path, grow->habit.longest * grow->spacing_m);
    return cnb_lay_joined(grow->district, path, joining);
}

static bool lay_to_dead_end(cnb_grower *grow, cnb_path *path) {
    /* A corner just before the end would make a hook of it. */
    if (path->hinge > 0 && path->count <= path->hinge + 2)
        path->count = path->hinge + 1 - (uint32_t)grow->habit.corner_links;
    /* On rough ground it must be longer, or stubs would fringe every slope and shore. */
    const uint32_t links = (uint32_t)(grow->habit.shortest_end * grow->spacing_m / grow->step_m) + 1;
    return cnb_lay_dead_end(grow->district, path,
                            links + !cnb_is_calm(&grow->district->graph.calm, cnb_path_end(path)));
}

/* `kerb_m` is the length of the run that it divides. Returns the node that it joined, its own first if it has a dead
 * end, or CNB_NO_NODE if it was not laid. */
static uint32_t grow_street(growth *town, cnb_path *path, float kerb_m) {
    cnb_grower *grow = &town->grow;
    const cnb_habit *habit = &grow->habit;
    const bool returns = cnb_chance(grow) < habit->turning && draw_turns(grow, path);
    cnb_follow_grain(grow, path, habit->longest * grow->spacing_m * (0.5f + cnb_chance(grow)));
    if (path->count == 1 || kerb_m * (path->length_m + grow->room_m) < town->block_m2)
        return CNB_NO_NODE;
    /* A street that has come far, or has turned back, is loth to end with nothing. */
    const float loops = habit->loops * (returns ? 4 : 1 + path->length_m / (10 * grow->spacing_m));
    if (!(cnb_chance(grow) < loops && lay_to_another(grow, path)) && !lay_to_dead_end(grow, path))
        return CNB_NO_NODE;
    note_new_streets(town);
    return path->to == CNB_NO_NODE ? path->from : path->to;
}

/* Whether a street could get as far as `distance_m` from a node and still have its room. */
static inline bool is_open_beside(const growth *town, uint32_t node, cnb_vec way, float distance_m) {
    const cnb_vec at = cnb_step(town->graph->nodes[node].at, way, distance_m);
    return cnb_nearest_street_m(&town->grow.nearness, at) >= cnb_min(town->grow.room_m, 0.8f * distance_m) &&
           !(town->graph->site && cnb_is_blocked(town->graph->site, at));
}

/* Some go on across the streets that they meet. */
static bool branch(growth *town, uint32_t node, cnb_vec way, float kerb_m) {
    cnb_grower *grow = &town->grow;
    const uint32_t stations = grow->district->border_count;
    way = cnb_turned(way, grow->habit.wobble * grow->most_turn * cnb_signed_chance(grow));
    if (!cnb_may_set_out(grow->district, node, way) ||
        cnb_steepness(grow, town->graph->nodes[node].at, way) > TOO_STEEP_TO_SWERVE)
        return false;
    cnb_path path;
    cnb_start_path(town->graph, node, way, &path);
    uint32_t met = grow_street(town, &path, kerb_m);
    const bool has_grown = met != CNB_NO_NODE;
    while (met != CNB_NO_NODE && met != path.from && met >= stations && cnb_chance(grow) < grow->habit.crossing &&
           is_open_beside(town, met, path.way, grow->room_m)) {
        cnb_start_path(town->graph, met, path.way, &path);
        met = grow_street(town, &path, INFINITY);
    }
    return has_grown;
}

/* Cuts a run short at its first corner, and queues the rest. Returns its length. */
static float trim_to_corner(growth *town, kerb_run *run) {
    const cnb_half_link *halves = town->graph->halves;
    float length_m = halves[run->first].length_m;
    for (uint32_t place = 1; place < run->count; place++) {
        const uint32_t half = half_in(*run, place);
        const cnb_half_link *before = &halves[half_in(*run, place - 1)];
        if (before->next != half || cnb_dot(before->way, halves[half].way) < COS_CORNER) {
            queue_run(town, (kerb_run){half, run->count - place});
            run->count = place;
            break;
        }
        length_m += halves[half].length_m;
    }
    return length_m;
}

/* The place that leaves a whole number of spacings on each side, or one beside it that makes a better junction. */
static uint32_t choose_place(growth *town, kerb_run run, float spacings) {
    const float whole = (float)(int32_t)spacings;
    const float before = (float)(int32_t)(0.5f + whole * (0.3f + 0.4f * cnb_chance(&town->grow)));
    const int32_t even = cnb_nearest(cnb_clamp((float)run.count * before / whole, 1, (float)(run.count - 1)));
    const bool seeks_crossing = cnb_chance(&town->grow) < town->grow.habit.crossing;
    static const int32_t shifts[] = {0, 1, -1};
    for (size_t i = 0; i < CNB_COUNT_OF(shifts); i++) {
        const int32_t place = even + shifts[i];
        if (i > 0 && (place < 2 || place + 2 > (int32_t)run.count))
            continue;
        const uint32_t node = town->graph->halves[half_in(run, (uint32_t)place)].from;
        if (node < town->grow.district->border_count ? town->grow.district->border[node].station.favoured
                                                     : (town->graph->nodes[node].degree == 3) == seeks_crossing)
            return (uint32_t)place;
    }
    return (uint32_t)even;
}

static void divide_run(growth *town, kerb_run run) {
    const float length_m = trim_to_corner(town, &run);
    const bool on_border = run.first < 2 * town->grow.district->border_count;
    const float spacings = length_m / (town->grow.spacing_m * (on_border ? town->grow.habit.access : 1)) + 0.25f;
    if (spacings < 2 || run.count < 2)
        return;
    const uint32_t place = choose_place(town, run, spacings), half = half_in(run, place);
    const uint32_t node = town->graph->halves[half].from;
    const cnb_vec way = side_way(town->graph, half_in(run, place - 1), half);
    /* Land that is one block deep, or that slopes away, is crossed only if it is long. */
    if (length_m * town->grow.spacing_m < town->block_m2 && !is_open_beside(town, node, way, 0.9f * town->grow.room_m))
        return;
    if (length_m * town->grow.spacing_m < 2 * town->block_m2 &&
        cnb_steepness(&town->grow, town->graph->nodes[node].at, way) > CLIMBING)
        return;
    branch(town, node, way, length_m);
    queue_run(town, (kerb_run){run.first, place});
    queue_run(town, (kerb_run){half, run.count - place});
}

static void divide_runs(growth *town) {
    for (size_t run = 0; run < town->run_count; run++)
        divide_run(town, town->runs[run]);
    town->run_count = 0;
}

static inline void fill_space(growth *town, uint32_t before) {
    const cnb_half_link *halves = town->graph->halves;
    const uint32_t node = halves[before ^ 1].from, half = halves[before].next;
    if (is_open_beside(town, node, cnb_left(halves[before].way), 1.25f * town->grow.room_m) &&
        cnb_dot(halves[before].way, halves[half].way) > COS_CORNER &&
        branch(town, node, side_way(town->graph, before, half), INFINITY))
        divide_runs(town);
}

/* Any bend that still has a wide space beside it gets a street; but a main road only if no street can. */
static void fill_spaces(growth *town) {
    const uint32_t border_halves = 2 * town->grow.district->border_count;
    for (uint32_t half = border_halves; half < town->graph->half_count; half++)
        fill_space(town, half);
    for (uint32_t half = 0; half < border_halves; half += 2)
        fill_space(town, half);
}

static float given_or(double given, float usual) {
    return isnan(given) ? usual : (float)given;
}

static cnb_habit habit_for(const cnb_params *params, cnb_pattern pattern) {
    cnb_habit habit = habits[pattern];
    /* No lot reaches round a bend. */
    habit.segment_m = given_or(params->segment_length_m, cnb_max(habit.segment_m, 1.5f * cnb_spacing_room_m(params)));
    habit.deviation_degrees = given_or(params->deviation_degrees, habit.deviation_degrees);
    habit.branching = given_or(params->branching, habit.branching);
    habit.snap_m = given_or(params->snap_distance_m, habit.snap_m);
    habit.loops = given_or(params->loops, habit.loops);
    return habit;
}

static bool start_growth(cnb_district *district, cnb_pattern pattern, growth *town) {
    const float clearance_m = district->measures->clearance_m, least_step_m = CNB_LEAST_STEP * clearance_m;
    const cnb_vec pitch = cnb_street_pitch(district->measures, district->brief.type);
    cnb_grower *grow = &town->grow;
    grow->district = district;
    grow->habit = habit_for(district->measures->params, pattern);
    grow->spacing_m = cnb_max(cnb_min(cnb_min(pitch.x, pitch.y), 0.6f * district->reach_m), 2 * clearance_m);
    grow->room_m = grow->habit.room * grow->spacing_m;
    grow->steps_a_segment = (uint32_t)cnb_max(grow->habit.segment_m / least_step_m, 1);
    grow->step_m = cnb_max(grow->habit.segment_m / (float)grow->steps_a_segment, least_step_m);
    grow->most_turn = grow->habit.deviation_degrees * (float)(M_PI / 180);
    grow->stream = cnb_district_stream(district, CNB_FOR_STREET_LINES);
    grow->draws = 0;
    town->graph = &district->graph;
    town->block_m2 = pitch.x * pitch.y * (2.6f - 2 * grow->habit.branching);
    town->run_count = 0;
    town->least_run_links = (uint32_t)cnb_max(1.6f * grow->spacing_m / grow->step_m + 1, 2);
    town->half_count = 2 * district->border_count;

    const size_t side = (size_t)(2 * district->reach_m / least_step_m) + 2;
    if (!cnb_start_streets(district, side * side))
        return false;
    /* Each run that is queued ends or begins at a place where none did before. */
    town->runs = CNB_TAKE(district->arena, kerb_run, town->graph->most_nodes * 2 * CNB_MAX_DEGREE + 1);
    return town->runs && cnb_nearness_init(&grow->nearness, district->reach_m, grow->room_m, district->arena);
}

bool cnb_grow_streets(cnb_district *district, cnb_pattern pattern, bool is_hilly) {
    growth town;
    town.grow.is_hilly = is_hilly;
    if (!start_growth(district, pattern, &town))
        return false;
    cnb_lay_embankments(district);
    cnb_update_nearness(&town.grow.nearness, town.graph);
    uint32_t gates[CNB_MOST_GATES];
    const size_t count = cnb_list_gates(district, gates);
    cnb_lay_through_streets(&town.grow, gates, count);
    note_new_streets(&town);
    cnb_find_grain(town.graph, town.grow.habit.quarters, cnb_district_stream(district, CNB_FOR_STREET_GRID),
                   &town.grow.grain);
    /* A district with one spine takes its direction from that alone. */
    for (size_t i = 0; town.grow.habit.through > 1 && i < count; i++)
        if (town.graph->nodes[gates[i]].degree == 2)
            branch(&town, gates[i], cnb_inward_way(town.graph, gates[i]), INFINITY);
    queue_run(&town, (kerb_run){0, district->border_count});
    divide_runs(&town);
    fill_spaces(&town);
    return true;
}
