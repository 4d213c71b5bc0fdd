#include "routes/junctions.h"

#include "routes/lie.h"
#include "routes/memo.h"

/* In cells: how far a junction may move, and how far off the junctions are that it leads to. */
#define LEEWAY 0.14f
#define NEIGHBOURHOOD 0.95f

/* Costs are in metres of height. */
#define MOVE_COST 0.01f
#define SLOPE_COST_M 30.0f
#define WET_COST_M 200.0f
/* How much steeper than its height over its size broad land can be, between the points of the land's grid. */
#define RELIEF_STEEPNESS 4.0
/* Differences of height up to this grade over a cell are no reason to move. */
#define EASY_GRADE 0.005f

static cnb_vec in_metres(cnb_position at) {
    return (cnb_vec){0.001f * (float)at.x_mm, 0.001f * (float)at.y_mm};
}

static float land_z_m(const cnb_landscape *land, cnb_vec at) {
    return 0.001f * (float)land->tables.land.z_mm[cnb_land_row_at(&land->tables.world, at.x, at.y)];
}

/* About where the junctions that it leads to are. */
static float height_around(const cnb_landscape *land, cnb_vec at, float cell_m) {
    static const cnb_vec ways[] = {{1, 0}, {0, 1}, {1, 0.3f}, {0.3f, 1}, {1, -0.3f}, {-0.3f, 1}};
    const size_t count = CNB_COUNT_OF(ways);
    float sum_m = 0;
    for (size_t i = 0; i < count; i++) {
        const cnb_vec span = cnb_scale(ways[i], NEIGHBOURHOOD * cell_m);
        sum_m += 0.5f * (land_z_m(land, cnb_add(at, span)) + land_z_m(land, cnb_sub(at, span)));
    }
    return sum_m / (float)count;
}

static float cost_at(const cnb_lie_field *field, ptrdiff_t point, float wanted_m, float easy_m) {
    const ptrdiff_t stride = field->values.stride;
    const float *z_m = field->values.z_m + point;
    const cnb_vec rise = {z_m[1] - z_m[-1], z_m[stride] - z_m[-stride]};
    float cost =
        cnb_max(fabsf(*z_m - wanted_m), easy_m) + SLOPE_COST_M * cnb_length(rise) / (2 * field->window.cell_m[0]);
    const ptrdiff_t around[] = {0, 0, 0, -1, 1, -stride, stride};
    for (size_t i = 0; field->values.depth_m && i < CNB_COUNT_OF(around); i++)
        cost += WET_COST_M * cnb_clamp(1 + field->values.depth_m[point + around[i]] / (2 * CNB_SHORE_M), 0, 1);
    return cost;
}

static ptrdiff_t nearest_point(const cnb_lie_field *field, cnb_position at) {
    const ptrdiff_t column = lrint((double)at.x_mm / field->cell_mm), row = lrint((double)at.y_mm / field->cell_mm);
    return (row - field->window.row) * (ptrdiff_t)field->values.stride + column - field->window.column;
}

/* Moves by whole cells of the lie. */
static cnb_position best_move(const cnb_lie_field *field, const cnb_knot *knot, float wanted_m, float cell_m) {
    const float lie_cell_m = field->window.cell_m[0], leeway_m = LEEWAY * cell_m;
    const int32_t reach = (int32_t)(leeway_m / lie_cell_m);
    const ptrdiff_t points[] = {nearest_point(field, knot->at[0]), nearest_point(field, knot->at[knot->count - 1])};
    cnb_position best = {0};
    float least = INFINITY;
    for (int32_t north = -reach; north <= reach; north++) {
        for (int32_t east = -reach; east <= reach; east++) {
            const float move_m = lie_cell_m * cnb_length((cnb_vec){(float)east, (float)north});
            float cost = move_m > leeway_m ? INFINITY : MOVE_COST * move_m * (float)knot->count;
            for (size_t i = 0; cost < least && i < knot->count; i++)
                cost += cost_at(field, points[i > 0] + north * (ptrdiff_t)field->values.stride + east, wanted_m,
                                EASY_GRADE * cell_m);
            best = cost < least ? (cnb_position){east * field->cell_mm, north * field->cell_mm} : best;
            least = cnb_min(cost, least);
        }
    }
    return best;
}

static bool find_move(const cnb_landscape *land, const cnb_measures *measures, uint64_t key, cnb_arena *arena,
                      cnb_position *move) {
    *move = (cnb_position){0};
    const cnb_knot knot = cnb_template_knot(measures, key);
    if (knot.count == 0)
        return true;
    const float cell_m = (float)fmin(measures->cell_m[0], measures->cell_m[1]);
    const cnb_vec first = in_metres(knot.at[0]), last = in_metres(knot.at[knot.count - 1]);
    const cnb_box box = cnb_box_joined(cnb_box_around(first, 0), cnb_box_around(last, 0));
    const cnb_box near = cnb_box_grown(box, 2 * CNB_BANK_M);
    if (land->hidden_grade < land->params->main_road_grade && cnb_free_share(land, near) == 1 &&
        !cnb_waters_reach(&land->waters, near))
        return true;
    /* To the memo, it is a road from the junction to itself with one bend. */
    const cnb_route name = {knot.at[0], knot.at[0]};
    cnb_bend bends[CNB_MOST_REMEMBERED_BENDS];
    cnb_course course = {1, bends};
    if (!cnb_recall_course(land->courses, &name, &course)) {
        cnb_lie_field field;
        if (!cnb_find_lie(land, cnb_box_grown(box, LEEWAY * cell_m + 1), arena, &field))
            return false;
        const float wanted_m = height_around(land, cnb_scale(cnb_add(first, last), 0.5f), cell_m);
        const cnb_position best = best_move(&field, &knot, wanted_m, cell_m);
        bends[0] = (cnb_bend){best.x_mm, best.y_mm};
        cnb_remember_course(land->courses, &name, course);
    }
    *move = (cnb_position){bends[0].x_mm, bends[0].y_mm};
    return true;
}

bool cnb_settle_junctions(const cnb_landscape *land, const cnb_measures *measures, cnb_arena *arena, cnb_face *face) {
    cnb_position move = {0};
    for (size_t i = 0; !land->is_level && i < face->corner_count; i++) {
        cnb_junction *corner = &face->corners[i];
        if ((i == 0 || corner->key >> 1 != corner[-1].key >> 1) &&
            !find_move(land, measures, corner->key, arena, &move))
            return false;
        corner->at.x_mm += move.x_mm;
        corner->at.y_mm += move.y_mm;
    }
    return true;
}

bool cnb_may_be_too_steep(const cnb_landscape *land, const cnb_face *face) {
    const cnb_params *params = land->params;
    const double limit = fmin(params->main_road_grade, 0.5 * params->street_grade);
    if (RELIEF_STEEPNESS * params->relief_m > limit * params->relief_size_m)
        return true;
    const float most_grade = (float)limit - 0.6f * land->hidden_grade;
    for (size_t i = 0; !land->is_level && i < face->corner_count; i++) {
        const cnb_vec a = in_metres(face->corners[i].at), b = in_metres(face->corners[(i + 1) % face->corner_count].at);
        if (!(fabsf(land_z_m(land, a) - land_z_m(land, b)) < 0.7f * most_grade * cnb_length(cnb_sub(a, b))))
            return true;
    }
    return false;
}
