#include "land/course.h"

#include "base/random.h"

enum { ROUNDINGS = 3, MOST_POINTS = 8192 };

/* A river is followed out until the sea is this deep. */
#define ESTUARY_DEPTH_M 2.5f

cnb_course cnb_take_course(cnb_arena *arena, size_t capacity) {
    return (cnb_course){{0, CNB_TAKE(arena, float, capacity), CNB_TAKE(arena, float, capacity)},
                        CNB_TAKE(arena, float, capacity),
                        CNB_TAKE(arena, float, capacity),
                        CNB_TAKE(arena, float, capacity)};
}

void cnb_extend_course(cnb_course *course, cnb_vec at, float width_m) {
    const size_t row = course->points.count++;
    course->points.x[row] = at.x;
    course->points.y[row] = at.y;
    course->width_m[row] = width_m;
}

static cnb_vec span_of(const cnb_course *course, size_t from) {
    return cnb_sub(cnb_course_point(course, from + 1), cnb_course_point(course, from));
}

static void extend_along(cnb_course *to, const cnb_course *from, size_t index, float share) {
    cnb_extend_course(to, cnb_step(cnb_course_point(from, index), span_of(from, index), share),
                      cnb_mix(from->width_m[index], from->width_m[index + 1], share));
}

/* Chaikin's corner cutting, keeping the ends. */
static cnb_course cut_corners(const cnb_course *course, float most_cut_m, cnb_arena *arena) {
    const size_t spans = course->points.count - 1;
    cnb_course cut = cnb_take_course(arena, 2 * spans);
    for (size_t i = 0; !arena->failed && i < spans; i++) {
        const float share = cnb_min(0.25f, most_cut_m / (cnb_length(span_of(course, i)) + 1e-3f));
        extend_along(&cut, course, i, i == 0 ? 0 : share);
        extend_along(&cut, course, i, i + 1 == spans ? 1 : 1 - share);
    }
    return cut;
}

cnb_course cnb_smooth_course(const cnb_course *rough, float most_cut_m, cnb_arena *arena) {
    cnb_course course = *rough;
    for (int round = 0; !arena->failed && round < ROUNDINGS; round++)
        course = cut_corners(&course, most_cut_m / (float)(1 << round), arena);
    double length_m = 0;
    for (size_t i = 0; !arena->failed && i + 1 < course.points.count; i++)
        length_m += cnb_length(span_of(&course, i));
    const double spacing_m = 0.5 * rough->width_m[rough->points.count - 1] + 6;
    const size_t spans = (size_t)fmin(length_m / spacing_m + 1, fmax(MOST_POINTS, 4.0 * (double)rough->points.count));
    cnb_course even = cnb_take_course(arena, spans + 1);
    double passed_m = 0;
    for (size_t i = 0; !arena->failed && i + 1 < course.points.count; i++) {
        const double span_m = cnb_length(span_of(&course, i));
        for (double next_m; even.points.count < spans &&
                            (next_m = length_m * (double)even.points.count / (double)spans) < passed_m + span_m;)
            extend_along(&even, &course, i, (float)((next_m - passed_m) / span_m));
        passed_m += span_m;
    }
    if (!arena->failed)
        extend_along(&even, &course, course.points.count - 2, 1);
    return even;
}

static float swing_knot(uint64_t stream, int32_t knot) {
    return (knot & 1 ? 1.0f : -1.0f) * (1.15f * cnb_draw_unit(stream, (uint64_t)knot) - 0.15f);
}

float cnb_swing(uint64_t stream, float phase) {
    const float knot = floorf(2 * phase), t = 2 * phase - knot;
    return cnb_mix(swing_knot(stream, (int32_t)knot), swing_knot(stream, (int32_t)knot + 1), t * t * (3 - 2 * t));
}

void cnb_meander(const cnb_course *course, uint64_t stream) {
    const size_t count = course->points.count;
    const float spacing_m = cnb_length(span_of(course, 0)) + 1e-3f;
    cnb_vec before = cnb_course_point(course, 0);
    float phase = 0, calm = 0;
    for (size_t i = 1; i + 1 < count; i++) {
        const float wave_m = cnb_max(11 * course->width_m[i] + 160, 8 * spacing_m);
        const float grade = fabsf(course->ground_m[i + 1] - course->ground_m[i - 1]) / (2 * spacing_m);
        const float to_end_m = spacing_m * (float)(i < count - 1 - i ? i : count - 1 - i);
        calm = cnb_mix(calm, 1 / (1 + 25 * grade), 2 * spacing_m / wave_m);
        phase += spacing_m / wave_m * (1 + 0.45f * cnb_swing(~stream, 0.37f * phase));
        const cnb_vec at = cnb_course_point(course, i), along = cnb_sub(cnb_course_point(course, i + 1), before);
        const float aside_m = 0.21f * calm * cnb_min(wave_m, 1.5f * to_end_m) * cnb_swing(stream, phase);
        const cnb_vec moved = cnb_step(at, cnb_left(along), aside_m / (2 * spacing_m));
        course->points.x[i] = moved.x;
        course->points.y[i] = moved.y;
        before = at;
    }
}

/* Brings the levels down to `level_m` at one point, gently near it, and keeps those above it no lower. */
static void pin_level(const cnb_course *course, size_t first, size_t pinned, float level_m) {
    float upstream_m = 0;
    for (size_t i = pinned + 1; i-- > first;) {
        course->level_m[i] =
            cnb_clamp(course->level_m[i], level_m, level_m + upstream_m * (0.002f + 0.0003f * upstream_m));
        upstream_m += i > 0 ? cnb_length(span_of(course, i - 1)) : 0;
    }
}

static cnb_mouth water_at(const cnb_landscape *land, const cnb_course *course, const cnb_banks *banks, size_t i) {
    if (banks->shore_m[i] < 0)
        return CNB_TO_RIVER;
    return course->ground_m[i] < land->sea_level_m - ESTUARY_DEPTH_M ? CNB_TO_SEA : CNB_TO_NOTHING;
}

static bool is_in_lake(cnb_landscape *land, cnb_vec at) {
    cnb_tables lakes = land->tables;
    while (lakes.waters.count > 0 && lakes.waters.kind[lakes.waters.count - 1] != CNB_LAKE)
        lakes.waters.count--;
    float x[CNB_MAX_LANES] = {at.x}, y[CNB_MAX_LANES] = {at.y};
    const cnb_spots spot = cnb_scattered_spots((cnb_points){1, x, y});
    cnb_water_index index;
    cnb_banks banks;
    return lakes.waters.count > 0 && cnb_index_waters(&lakes, 0, 0, &land->arena, &index) &&
           cnb_find_banks(land->kernels, &index, &spot, &land->arena, &banks) && banks.shore_m[0] < 0;
}

static cnb_mouth name_mouth(cnb_landscape *land, const cnb_course *course, const cnb_banks *banks) {
    const size_t last = course->points.count - 1;
    const cnb_vec end = cnb_course_point(course, last);
    if (banks->shore_m[last] < 0)
        return is_in_lake(land, end) ? CNB_TO_LAKE : CNB_TO_RIVER;
    if (course->ground_m[last] <= land->sea_level_m)
        return CNB_TO_SEA;
    return cnb_box_holds(land->bounds, cnb_box_around(end, course->width_m[last])) ? CNB_TO_NOTHING : CNB_TO_EDGE;
}

cnb_mouth cnb_level_course(cnb_landscape *land, cnb_course *course, bool stops) {
    const cnb_spots spots = cnb_scattered_spots(course->points);
    cnb_banks banks;
    if (!cnb_find_banks(land->kernels, &land->waters, &spots, &land->arena, &banks))
        return CNB_TO_NOTHING;
    float level_m = INFINITY, pinned_m = INFINITY;
    for (size_t i = 0, unpinned = 0; i < course->points.count; i++) {
        level_m = cnb_max(cnb_min(level_m, course->ground_m[i] - CNB_BANK_HEIGHT_M), land->sea_level_m);
        course->level_m[i] = level_m;
        const cnb_mouth met = water_at(land, course, &banks, i);
        if (met == CNB_TO_NOTHING)
            continue;
        level_m = pinned_m =
            cnb_min(pinned_m, met == CNB_TO_SEA ? land->sea_level_m : banks.weighted_level_m[i] / banks.weight[i]);
        pin_level(course, unpinned, i, level_m);
        unpinned = i + 1;
        course->points.count = stops ? i + 1 : course->points.count;
    }
    return name_mouth(land, course, &banks);
}

static bool make_room(cnb_landscape *land, size_t more) {
    const cnb_table_range range = {CNB_WATER_POINTS, CNB_WATER_POINTS + 1};
    const cnb_tables old = land->tables;
    if (old.water_points.count + more <= land->water_point_capacity)
        return true;
    land->water_point_capacity = 2 * (old.water_points.count + more);
    const size_t capacity[CNB_TABLE_COUNT] = {[CNB_WATER_POINTS] = land->water_point_capacity};
    unsigned char *memory = cnb_arena_take(&land->arena, cnb_tables_bytes(range, capacity));
    if (memory) {
        cnb_tables_lay_out(&land->tables, range, capacity, memory);
        cnb_copy_rows(&land->tables, 0, &old, CNB_WATER_POINTS);
    }
    return memory != NULL;
}

bool cnb_store_course(cnb_landscape *land, const cnb_course *course, cnb_water_kind kind, cnb_mouth mouth) {
    if (land->arena.failed || !make_room(land, course->points.count))
        return false;
    cnb_waters *waters = &land->tables.waters;
    cnb_water_points *points = &land->tables.water_points;
    const size_t water = waters->count++;
    waters->kind[water] = (uint8_t)kind;
    waters->mouth[water] = (uint8_t)mouth;
    waters->point_first[water] = (uint32_t)points->count;
    waters->point_count[water] = (uint32_t)course->points.count;
    const float hills_m = (float)land->params->hills_m * land->shrink;
    for (size_t i = 0; i < course->points.count; i++) {
        const size_t row = points->count++;
        const float earthworks_m =
            fabsf(cnb_max(course->ground_m[i], land->sea_level_m) - course->level_m[i] - CNB_BANK_HEIGHT_M);
        points->x_mm[row] = (int32_t)lrint(1000.0 * course->points.x[i]);
        points->y_mm[row] = (int32_t)lrint(1000.0 * course->points.y[i]);
        points->z_mm[row] = cnb_nearest(1000 * course->level_m[i]);
        points->width_dm[row] = (uint16_t)cnb_nearest(10 * course->width_m[i]);
        points->valley_m[row] = (uint16_t)cnb_min(
            70 + 0.7f * course->width_m[i] + CNB_VALLEY_SPREAD * earthworks_m + hills_m, CNB_WIDEST_VALLEY_M);
    }
    return true;
}
