#include "redraw/redraw.h"

#include "redraw/steps.h"

#define MOST_DRAWN_M 2e7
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

static bool check_on_land(const cnb_landscape *land, const cnb_drawing *road, cnb_error *error) {
    const cnb_box bounds = land->bounds;
    for (size_t i = 0; i < road->count; i++)
        if (!cnb_box_holds(bounds, cnb_box_around(cnb_drawn_point(road, i), 0)))
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "this road's point %zu, [%.0f, %.0f], is outside the land, which runs from [%.0f, %.0f] to "
                            "[%.0f, %.0f]; move it%s",
                            i + 1, road->points_m[i][0], road->points_m[i][1], bounds.least.x, bounds.least.y,
                            bounds.most.x, bounds.most.y, land->is_real ? "" : ", or raise \"land_size\"");
    return true;
}

static bool is_within(cnb_position a, cnb_position b, float distance_m) {
    return cnb_length(cnb_span_between(a, b)) < distance_m;
}

/* A point too near to the node before it, or to the road's end that follows it, is passed over. */
static bool draw_road(cnb_sketch *sketch, uint32_t item, double *drawn_m, cnb_error *error) {
    const cnb_drawing *drawing = &sketch->crew->measures->params->drawings.items[item];
    cnb_sketch_road road = cnb_blank_road(sketch, CNB_DRAWN_LINE, CNB_UNKNOWN_LAND);
    road.drawing = item;
    road.width_cm = drawing->width_m > 0 ? (uint16_t)lrint(100 * drawing->width_m) : road.width_cm;
    const float gap_m = cnb_node_gap_m(sketch, road.width_cm);
    const size_t last = drawing->count - 1, roads_before = sketch->roads.count;
    uint32_t node = cnb_add_sketch_node(sketch, cnb_drawn_position(drawing, 0), CNB_DRAWN_NODE);
    for (size_t i = 1; i <= last && !sketch->failed; i++) {
        const cnb_position from = cnb_node_at(sketch, node), to = cnb_drawn_position(drawing, i);
        if (is_within(from, to, gap_m) || (i < last && is_within(to, cnb_drawn_position(drawing, last), gap_m)))
            continue;
        *drawn_m += cnb_length(cnb_span_between(from, to));
        if (*drawn_m > MOST_DRAWN_M)
            return CNB_FAIL(error, CNB_BAD_INPUT, "a scene may draw %.0f km of road at most", MOST_DRAWN_M / 1000);
        const uint32_t next = cnb_add_sketch_node(sketch, to, CNB_DRAWN_NODE);
        road.drawn_way = cnb_unit(cnb_span_between(from, to));
        cnb_add_line(sketch, node, next, road);
        node = next;
    }
    return sketch->roads.count > roads_before || sketch->failed ||
           CNB_FAIL(
               error, CNB_BAD_INPUT,
               "this road is too short; it must reach %.0f m from its first point, and points are [x, y] in metres",
               ceilf(gap_m));
}

static bool draw_roads(cnb_sketch *sketch, cnb_error *error) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    double drawn_m = 0;
    for (uint32_t item = 0; item < drawings->count; item++)
        if (drawings->items[item].kind == CNB_DRAWN_ROAD &&
            (!check_on_land(sketch->crew->land, &drawings->items[item], error) ||
             !draw_road(sketch, item, &drawn_m, error)))
            return CNB_FAIL_IN(error, "%s", cnb_place_of_drawing(drawings, item).text);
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

static bool redraw(const cnb_crew *crew, bool has_drawings, cnb_city *city, cnb_error *error) {
    cnb_sketch sketch = {crew, .has_drawings = has_drawings};
    if (!cnb_start_sketch(&sketch, city->tables.main_roads.count)) {
        cnb_free_sketch(&sketch);
        return CNB_OUT_OF_MEMORY(error, "the plan");
    }
    cnb_load_plan(&sketch, &city->tables);
    bool done = !sketch.failed && (!has_drawings || (draw_roads(&sketch, error) && check_town(&sketch, error))) &&
                !sketch.failed && cnb_split_faces(&sketch, error) && !sketch.failed;
    if (done)
        cnb_find_corridors(&sketch);
    done = done && cnb_build_network(&sketch, error) && !sketch.failed && cnb_store_plan(&sketch, city, error);
    done = sketch.failed ? CNB_OUT_OF_MEMORY(error, "the plan") : done;
    cnb_free_sketch(&sketch);
    return done;
}

static bool has_large_face(const cnb_tables *plan) {
    for (size_t district = 0; district < plan->districts.count; district++)
        if (cnb_district_area_m2(plan, district) > CNB_LARGEST_FACE_M2)
            return true;
    return false;
}

bool cnb_redraw_plan(const cnb_crew *crew, cnb_city *city, cnb_error *error) {
    const cnb_params *params = crew->measures->params;
    return params->buildings == 0 ||
           ((!has_large_face(&city->tables) || redraw(crew, false, city, error)) &&
            (cnb_count_drawings(&params->drawings, CNB_DRAWN_ROAD) == 0 || redraw(crew, true, city, error)) &&
            cnb_apply_choices(crew, &city->tables, error));
}
