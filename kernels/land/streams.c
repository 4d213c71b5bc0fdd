#include "land/streams.h"

#include "base/random.h"
#include "land/course.h"
#include "land/drainage.h"

#include <string.h>

#define NONE UINT32_MAX
enum { LEAST_POINTS = 5 };

typedef struct {
    cnb_landscape *land;
    const cnb_field *coarse;
    cnb_drainage drainage;
    uint32_t *main_donor; /* of the points that drain to each, the one with most flow */
    float greatest_flow, least_width_m, most_width_m;
} basin;

static void find_main_donors(const basin *lie) {
    const cnb_drainage *drainage = &lie->drainage;
    memset(lie->main_donor, 0xff, cnb_window_values(&lie->coarse->at) * sizeof *lie->main_donor);
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t point = drainage->order[i], receiver = drainage->receiver[point];
        uint32_t *donor = &lie->main_donor[receiver];
        if (drainage->receiver[receiver] != receiver &&
            (*donor == NONE || drainage->flow[point] > drainage->flow[*donor]))
            *donor = point;
    }
}

/* A stream is named by its last point before it meets a greater one. Greatest first, so each comes after what it joins.
 */
static size_t choose_mouths(const basin *lie, size_t wanted, uint32_t *mouths) {
    const cnb_drainage *drainage = &lie->drainage;
    size_t count = 0;
    for (size_t i = 0; i < drainage->count; i++) {
        const uint32_t point = drainage->order[i], receiver = drainage->receiver[point];
        if (receiver == point || lie->main_donor[receiver] == point)
            continue;
        size_t place = count;
        for (; place > 0 && drainage->flow[mouths[place - 1]] < drainage->flow[point]; place--)
            mouths[place] = mouths[place - 1];
        mouths[place] = point;
        count += count < wanted;
    }
    return count;
}

static cnb_vec place_of(const basin *lie, uint32_t point) {
    const cnb_window *at = &lie->coarse->at;
    return (cnb_vec){cnb_window_place(at, 0, point % at->stride), cnb_window_place(at, 1, point / at->stride)};
}

static float width_at(const basin *lie, uint32_t point) {
    return cnb_mix(lie->least_width_m, lie->most_width_m, sqrtf(lie->drainage.flow[point] / lie->greatest_flow));
}

/* The nearest point of the waters so far, which the last step of a tributary aims at; a little way in, for a lake. */
static cnb_vec nearest_water(const cnb_landscape *land, cnb_vec from) {
    const cnb_water_points *points = &land->tables.water_points;
    cnb_vec gap = {1e7f, 0};
    bool is_lake = false;
    for (size_t row = 0; row < points->count; row++) {
        const cnb_vec other = cnb_sub(cnb_water_point(points, row), from);
        if (cnb_dot(other, other) < cnb_dot(gap, gap)) {
            gap = other;
            is_lake = points->width_dm[row] == 0;
        }
    }
    return cnb_step(from, gap, is_lake ? 1 + CNB_BANK_M / (cnb_length(gap) + 1) : 1);
}

/* A course's corners are on the field's points, so they are eased off them before it is rounded. */
static void ease_corners(const cnb_course *course) {
    float *axes[] = {course->points.x, course->points.y};
    for (int pass = 0; pass < 4; pass++) {
        float *values = axes[pass % 2], before = values[0];
        for (size_t i = 1; i + 1 < course->points.count; i++) {
            const float own = values[i];
            values[i] = 0.5f * own + 0.25f * (before + values[i + 1]);
            before = own;
        }
    }
}

/* It has no points if it would be too short to be worth having. */
static cnb_course trace_stream(const basin *lie, uint32_t mouth, const uint8_t *sinks) {
    const cnb_drainage *drainage = &lie->drainage;
    const float spring_flow = cnb_max(drainage->flow[mouth], 0.1f * lie->greatest_flow) / 70;
    uint32_t source = mouth;
    size_t count = 1;
    for (; lie->main_donor[source] != NONE && drainage->flow[lie->main_donor[source]] > spring_flow; count++)
        source = lie->main_donor[source];
    cnb_course course = cnb_take_course(&lie->land->arena, count + 1);
    if (lie->land->arena.failed || count < LEAST_POINTS)
        return course;
    for (uint32_t point = source; course.points.count < count; point = drainage->receiver[point])
        cnb_extend_course(&course, place_of(lie, point), width_at(lie, point));

    const uint32_t outlet = drainage->receiver[mouth];
    const cnb_vec last = place_of(lie, mouth), step = cnb_sub(place_of(lie, outlet), last);
    const bool joins = drainage->receiver[outlet] != outlet || (sinks && sinks[outlet]);
    const bool is_sea = lie->coarse->values[outlet] <= lie->land->sea_level_m;
    /* A shore is often shallow, so a river is carried on to where the sea is sure to be. */
    const float onward = is_sea ? 2 + 250 / lie->coarse->at.cell_m[0] : 1;
    cnb_extend_course(&course, joins ? nearest_water(lie->land, place_of(lie, outlet)) : cnb_step(last, step, onward),
                      width_at(lie, mouth));
    ease_corners(&course);
    return course;
}

static bool add_stream(const basin *lie, uint32_t mouth, const uint8_t *sinks) {
    cnb_landscape *land = lie->land;
    const cnb_course rough = trace_stream(lie, mouth, sinks);
    cnb_course course = rough.points.count > 0 ? cnb_smooth_course(&rough, INFINITY, &land->arena) : rough;
    if (land->arena.failed || course.points.count < 2)
        return !land->arena.failed;
    const cnb_points *points = &course.points;
    land->kernels->probe_field(lie->coarse, points->count, points->x, points->y, course.ground_m);
    cnb_meander(&course, cnb_stream(land->params->seed, mouth, CNB_FOR_RIVERS));
    land->kernels->probe_field(&land->relief, points->count, points->x, points->y, course.ground_m);
    cnb_mouth end = cnb_level_course(land, &course, true);
    for (size_t count = points->count; end == CNB_TO_NOTHING && count > 1; count--) {
        if (course.ground_m[count - 1] <= land->sea_level_m) { /* it has crossed a shallow sea */
            course.points.count = count;
            end = CNB_TO_SEA;
        }
    }
    const bool is_river = points->count >= LEAST_POINTS && end != CNB_TO_NOTHING;
    return is_river ? cnb_store_course(land, &course, CNB_RIVER, end) && cnb_reindex_waters(land) : !land->arena.failed;
}

bool cnb_add_streams(cnb_landscape *land, const cnb_field *coarse, const cnb_field *moisture, const uint8_t *sinks,
                     size_t count, float width_m) {
    cnb_arena *arena = &land->arena;
    const float least_width_m = (float)CNB_CELLS_ACROSS_A_RIVER * land->ground_cell_m;
    basin lie = {land, coarse, .main_donor = CNB_TAKE(arena, uint32_t, cnb_window_values(&coarse->at)),
                 .least_width_m = least_width_m, .most_width_m = cnb_max(width_m, least_width_m)};
    uint32_t *mouths = CNB_TAKE(arena, uint32_t, 2 * count + 1);
    float *rain = cnb_resampled(land->kernels, moisture, &coarse->at, arena).values;
    for (size_t i = 0; rain && i < cnb_window_values(&coarse->at); i++)
        rain[i] = 0.02f + rain[i] * rain[i];
    if (arena->failed || !cnb_drain(coarse, land->sea_level_m, sinks, rain, arena, &lie.drainage))
        return false;
    find_main_donors(&lie);
    /* Some turn out too short, so there are spares. */
    const size_t found = choose_mouths(&lie, 2 * count, mouths), full = land->tables.waters.count + count;
    lie.greatest_flow = found ? lie.drainage.flow[mouths[0]] : 0;
    for (size_t i = 0; i < found && land->tables.waters.count < full; i++)
        if (!add_stream(&lie, mouths[i], sinks))
            return false;
    return true;
}
