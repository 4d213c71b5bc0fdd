#include "roads/course.h"

/* The share of the way to the grain that a street turns at each bend. */
#define GRAIN_PULL 0.6f
/* On this slope the contours count for as much as the grain, and on any they pull harder by this factor. */
#define TELLING_GRADE 0.09f
#define CONTOUR_PULL 1.8f
/* In radians: a street runs straight rather than turn by less. */
#define LEAST_TURN 0.06f
/* Of the steepest grade allowed, what a street aims to stay under. */
#define EASY_SHARE 0.8f
#define MOST_SWERVE 0.55f
/* In clearances: the length of the links that round a corner. */
#define CORNER_STEP 1.1f
/* A through street swings to and fro in about this distance. */
#define SWAY_LENGTH_M 600.0f

static cnb_vec slope_at(const cnb_grower *grow, cnb_vec at) {
    return cnb_ground_slope(grow->district->graph.relief, at);
}

static bool heeds_ground(const cnb_grower *grow, cnb_vec at) {
    return grow->is_hilly || !cnb_is_calm(&grow->district->graph.calm, at);
}

float cnb_steepness(const cnb_grower *grow, cnb_vec at, cnb_vec way) {
    const cnb_street_graph *graph = &grow->district->graph;
    return heeds_ground(grow, at) ? fabsf(cnb_dot(slope_at(grow, at), way)) / graph->most_grade : 0;
}

/* Turns towards the contour by as much as the grade needs, if a bend can do that. */
static cnb_vec ease_climb(const cnb_street_graph *graph, cnb_vec way, cnb_vec slope) {
    const float grade = cnb_dot(slope, way), excess = fabsf(grade) - EASY_SHARE * graph->most_grade;
    if (excess <= 0)
        return way;
    const float leftward = cnb_cross(way, slope);
    return cnb_turned(way, copysignf(cnb_min(excess / (fabsf(leftward) + 0.05f), MOST_SWERVE), -grade * leftward));
}

/* A street is near the one that it has just left. */
static bool has_room(const cnb_grower *grow, const cnb_path *path, cnb_vec at, float step_m) {
    return cnb_nearest_street_m(&grow->nearness, at) >= cnb_min(grow->room_m, 0.66f * (path->length_m + step_m));
}

static inline bool is_footed(const cnb_grower *grow, const cnb_path *path, cnb_vec end) {
    return cnb_ground_takes_link(&grow->district->graph, path->count == 1 ? path->from : CNB_NO_NODE,
                                 cnb_path_end(path), CNB_NO_NODE, end);
}

/* Turns `way` aside to where the ground will take it. If it climbs, the only hope is towards the contour. */
static bool swerve(const cnb_grower *grow, const cnb_path *path, float step_m, cnb_vec *way) {
    static const float swerves[] = {0.45f * MOST_SWERVE, MOST_SWERVE, -MOST_SWERVE};
    const cnb_vec start = cnb_path_end(path), slope = slope_at(grow, cnb_step(start, *way, step_m / 2));
    const float grade = cnb_dot(slope, *way), side = copysignf(1, -grade * cnb_cross(*way, slope));
    const bool climbs = fabsf(grade) > EASY_SHARE * grow->district->graph.most_grade;
    for (size_t i = 0; i < CNB_COUNT_OF(swerves) && !(climbs && swerves[i] < 0); i++) {
        const cnb_vec swerved = cnb_turned(*way, side * swerves[i]), end = cnb_step(start, swerved, step_m);
        if (has_room(grow, path, end, step_m) && is_footed(grow, path, end)) {
            *way = swerved;
            return true;
        }
    }
    return false;
}

static inline bool take_step(const cnb_grower *grow, cnb_path *path, cnb_vec way, float step_m) {
    const cnb_vec end = cnb_step(cnb_path_end(path), way, step_m);
    if (cnb_path_is_full(path) || !has_room(grow, path, end, step_m))
        return false;
    if (!is_footed(grow, path, end) && !swerve(grow, path, step_m, &way))
        return false;
    path->footed = path->count;
    cnb_extend_path(path, way, step_m);
    return true;
}

static inline cnb_vec bend(const cnb_grower *grow, cnb_vec way, float turn) {
    return cnb_turned(way, cnb_clamp(turn, -grow->most_turn, grow->most_turn) * (float)(fabsf(turn) >= LEAST_TURN));
}

/* The steeper the ground, the more a turn to the grain gives way to one to the contour. */
static float turn_to_land(float to_grain, cnb_vec way, cnb_vec slope) {
    const float telling = TELLING_GRADE * TELLING_GRADE, square = cnb_dot(slope, slope) / telling;
    const float to_contour = -CONTOUR_PULL / telling * cnb_dot(slope, way) * cnb_cross(way, slope) * square;
    return (to_grain + to_contour) * (1 / (1 + square * square));
}

static inline cnb_vec bend_to_grain(cnb_grower *grow, cnb_vec at, cnb_vec way) {
    const float wobble = grow->habit.wobble > 0 ? grow->habit.wobble * grow->most_turn * cnb_signed_chance(grow) : 0;
    const float to_grain = cnb_turn_to_grain(&grow->grain, at, way);
    if (!heeds_ground(grow, at))
        return bend(grow, way, GRAIN_PULL * to_grain + wobble);
    const cnb_vec slope = slope_at(grow, at);
    return ease_climb(&grow->district->graph, bend(grow, way, GRAIN_PULL * turn_to_land(to_grain, way, slope) + wobble),
                      slope);
}

void cnb_follow_grain(cnb_grower *grow, cnb_path *path, float length_m) {
    const int32_t steps = (int32_t)cnb_max(length_m / grow->step_m, 1);
    /* Only a short leg is worth stretching to its length. */
    const float step_m = steps > 3 ? grow->step_m : cnb_max(length_m / (float)steps, grow->step_m);
    for (uint32_t step = 0, to_bend = grow->steps_a_segment; step < (uint32_t)steps; step++, to_bend--) {
        cnb_vec way = path->way;
        if (to_bend == 0) {
            way = bend_to_grain(grow, cnb_path_end(path), way);
            to_bend = grow->steps_a_segment;
        }
        if (!take_step(grow, path, way, step_m))
            return;
    }
}

/* Each bend of a corner, by its number of links. */
static const cnb_vec corner_bends[] = {{0, 1}, {(float)M_SQRT1_2, (float)M_SQRT1_2}, {0.8660254f, 0.5f}};

float cnb_corner_m(const cnb_grower *grow) {
    const int links = grow->habit.corner_links;
    const cnb_vec turn = corner_bends[links];
    return 0.5f * (float)links * (turn.x + turn.y) * CORNER_STEP * grow->district->graph.clearance_m;
}

static bool round_corner(cnb_grower *grow, cnb_path *path, float side) {
    const int links = grow->habit.corner_links;
    const cnb_vec turn = {corner_bends[links].x, side * corner_bends[links].y};
    for (int link = 0; link < links; link++)
        if (!take_step(grow, path, cnb_rotate(path->way, turn), CORNER_STEP * grow->district->graph.clearance_m))
            return false;
    path->way = cnb_rotate(path->way, turn);
    return has_room(grow, path, cnb_step(cnb_path_end(path), path->way, grow->step_m), grow->step_m);
}

bool cnb_turn_corner(cnb_grower *grow, cnb_path *path, float side) {
    const uint32_t count = path->count;
    const cnb_vec end = cnb_path_end(path), way = path->way;
    const float length_m = path->length_m;
    for (uint32_t back = 0; back < 2 && count > path->hinge + 1 + back; back++) {
        path->count -= back;
        if (round_corner(grow, path, side)) {
            path->hinge = path->count - 1;
            return true;
        }
        path->count = count;
        path->footed = count - 1;
        path->at[count - 1] = end;
        path->length_m = length_m;
        path->way = way;
    }
    return false;
}

void cnb_make_for(cnb_grower *grow, cnb_path *path, uint32_t station) {
    const cnb_street_graph *graph = &grow->district->graph;
    const cnb_vec goal = graph->nodes[station].at, inward = cnb_inward_way(graph, station);
    const float segment_m = grow->step_m * (float)grow->steps_a_segment;
    const cnb_vec swing = cnb_unit((cnb_vec){SWAY_LENGTH_M * (0.7f + 0.6f * cnb_chance(grow)), 6.3f * segment_m});
    cnb_vec phase = cnb_draw_direction(cnb_draw(grow->stream, grow->draws++)), way = path->way;
    for (uint32_t to_bend = grow->steps_a_segment; take_step(grow, path, way, grow->step_m);) {
        way = path->way;
        if (--to_bend > 0)
            continue;
        to_bend = grow->steps_a_segment;
        phase = cnb_rotate(phase, swing);
        const cnb_vec at = cnb_path_end(path);
        const float left_m = cnb_length(cnb_sub(goal, at));
        const cnb_vec aim = cnb_sub(cnb_step(goal, inward, cnb_min(0.45f * left_m, 0.2f * SWAY_LENGTH_M)), at);
        const float sway = grow->habit.sway * grow->most_turn * phase.y * cnb_min(2 * left_m / SWAY_LENGTH_M, 1);
        const float off = cnb_cross(way, aim) / (cnb_length(aim) + 1);
        way = bend(grow, way, 0.3f * (off + sway));
        way = heeds_ground(grow, at) ? ease_climb(graph, way, slope_at(grow, at)) : way;
    }
}
