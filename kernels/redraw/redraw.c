#include "redraw/redraw.h"

#include "redraw/steps.h"

#define MOST_NEW_TOWN_M2 1e10

bool cnb_blame_nearest_road(const cnb_sketch *sketch, cnb_position at, cnb_error *error) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    size_t nearest = drawings->count;
    float least_m = INFINITY;
    for (size_t item = 0; item < drawings->count; item++) {
        const cnb_drawing *road = &drawings->items[item];
        for (size_t i = 1; road->kind == CNB_DRAWN_ROAD && i < road->count; i++) {
            const float distance_m =
                cnb_distance_from(cnb_drawn_position(road, i - 1), cnb_drawn_position(road, i), at);
            nearest = distance_m < least_m ? item : nearest;
            least_m = cnb_min(distance_m, least_m);
        }
    }
    return nearest < drawings->count && CNB_FAIL_IN(error, "%s", cnb_place_of_drawing(drawings, nearest).text);
}

static bool draw_roads(cnb_sketch *sketch, cnb_error *error) {
    if (sketch->draft->sketches++ == 0 && !cnb_list_strokes(sketch, error))
        return false;
    cnb_draw_strokes(sketch);
    static void (*const edits[])(cnb_sketch *) = {cnb_beach_junctions, cnb_link_islands};
    bool done = cnb_settle_roads(sketch, sketch->old_road_count, error);
    for (size_t i = 0; done && i < CNB_COUNT_OF(edits); i++) {
        const size_t settled = sketch->roads.count;
        edits[i](sketch);
        done = cnb_settle_roads(sketch, settled, error);
    }
    if (done)
        cnb_label_faces(sketch);
    return done;
}

/* Of the land that the roads enclose, and of the part that the template did not have. */
static void measure_town(const cnb_sketch *sketch, double *all_m2, double *new_m2) {
    *all_m2 = *new_m2 = 0;
    for (uint32_t half = 0; half < 2 * sketch->roads.count; half++) {
        const uint32_t land = sketch->roads.items[half / 2].is_gone ? CNB_OPEN_LAND : cnb_half(sketch, half)->land;
        const double swept_m2 =
            cnb_triangle_area_m2((cnb_position){0}, cnb_start_of(sketch, half), cnb_start_of(sketch, half ^ 1));
        *all_m2 += land == CNB_OPEN_LAND ? 0 : swept_m2;
        *new_m2 += land == CNB_NEW_TOWN ? swept_m2 : 0;
    }
}

static bool check_town(const cnb_sketch *sketch, cnb_error *error) {
    double all_m2, new_m2;
    measure_town(sketch, &all_m2, &new_m2);
    if (all_m2 < 1)
        cnb_error_set(
            error, CNB_BAD_INPUT,
            "the roads enclose no land, so there is no district; close a loop, or choose a \"layout\" other than none");
    else if (new_m2 > MOST_NEW_TOWN_M2)
        cnb_error_set(error, CNB_BAD_INPUT,
                      "the roads enclose %.0f square km beyond the layout, and the limit is %.0f; raise \"size\" or "
                      "\"buildings\" for so large a city",
                      1e-6 * new_m2, 1e-6 * MOST_NEW_TOWN_M2);
    else
        return true;
    return cnb_blame_nearest_road(sketch, (cnb_position){0}, error);
}

static bool make_sketch(cnb_sketch *sketch, const cnb_tables *plan, bool *is_to_be_redone, cnb_error *error) {
    sketch->failed = !cnb_start_sketch(sketch, plan->main_roads.count);
    if (!sketch->failed)
        cnb_load_plan(sketch, plan);
    if (sketch->failed || (sketch->has_drawings && !(draw_roads(sketch, error) && check_town(sketch, error))) ||
        sketch->failed || !cnb_split_faces(sketch, error) || sketch->failed)
        return false;
    cnb_find_corridors(sketch);
    return cnb_build_network(sketch, is_to_be_redone, error) && !sketch->failed;
}

static bool redraw(const cnb_crew *crew, bool has_drawings, cnb_city *city, cnb_warner warner, cnb_error *error) {
    cnb_draft draft = {0};
    bool done = true;
    for (bool is_to_be_redone = true; done && is_to_be_redone;) {
        cnb_sketch sketch = {crew, &draft, .has_drawings = has_drawings};
        done = make_sketch(&sketch, &city->tables, &is_to_be_redone, error);
        if (done && !is_to_be_redone && has_drawings)
            cnb_warn_of_losses(&sketch, warner);
        done = done && (is_to_be_redone || cnb_store_plan(&sketch, city, error));
        done = sketch.failed ? CNB_OUT_OF_MEMORY(error, "the plan") : done;
        cnb_free_sketch(&sketch);
    }
    cnb_free_draft(&draft);
    return done;
}

static bool has_large_face(const cnb_tables *plan) {
    for (size_t district = 0; district < plan->districts.count; district++)
        if (cnb_district_area_m2(plan, district) > CNB_LARGEST_FACE_M2)
            return true;
    return false;
}

bool cnb_redraw_plan(const cnb_crew *crew, cnb_city *city, cnb_warner warner, cnb_error *error) {
    const cnb_params *params = crew->measures->params;
    return params->buildings == 0 ||
           ((!has_large_face(&city->tables) || redraw(crew, false, city, warner, error)) &&
            (cnb_count_drawings(&params->drawings, CNB_DRAWN_ROAD) == 0 || redraw(crew, true, city, warner, error)) &&
            cnb_apply_choices(crew, &city->tables, error));
}
