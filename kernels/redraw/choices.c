/* The districts that a scene sets, each picked by a point inside the border that it really has. */
#include "redraw/redraw.h"
#include "redraw/sketch.h"
#include "routes/main_roads.h"

#include <stdlib.h>

/* No road strays farther than this from its district's origin, on either axis. */
#define DISTRICT_REACH_M 5000.0f

static bool may_hold(const cnb_brief *brief, cnb_position at) {
    cnb_box box = CNB_EMPTY_BOX;
    for (const cnb_border_road *road = brief->roads; road < brief->roads + brief->road_count; road++) {
        const cnb_vec from = cnb_span_between(at, road->route.from),
                      span = cnb_span_between(road->route.from, road->route.to);
        box = cnb_box_joined(box, cnb_box_joined(cnb_box_around(from, 1), cnb_box_around(cnb_add(from, span), 1)));
        for (int hand = 0; hand < 2; hand++)
            box = cnb_box_joined(box,
                                 cnb_box_around(cnb_add(from, cnb_apex_offset(span, road->route.apex[hand], hand)), 1));
    }
    return cnb_box_holds(box, cnb_box_around((cnb_vec){0, 0}, 0));
}

/* From the stations' own coordinates, so a point on a border is in just one of its two districts. */
static bool border_holds(const cnb_district *district, cnb_position at) {
    bool is_inside = false;
    for (uint32_t to = 0, from = district->border_count - 1; to < district->border_count; from = to++) {
        const cnb_position a = district->border[from].station.at, b = district->border[to].station.at;
        if ((a.y_mm <= at.y_mm) != (b.y_mm <= at.y_mm))
            is_inside ^= (a.y_mm < b.y_mm ? cnb_triangle_area_m2(at, a, b) : cnb_triangle_area_m2(at, b, a)) > 0;
    }
    return is_inside;
}

static bool find_district(const cnb_crew *crew, const cnb_tables *plan, const cnb_drawing *drawing, size_t *found,
                          cnb_error *error) {
    const cnb_districts *districts = &plan->districts;
    const cnb_position at = cnb_drawn_position(drawing, 0);
    for (*found = 0; *found < districts->count; ++*found) {
        const cnb_vec away = cnb_span_between(at, (cnb_position){districts->x_mm[*found], districts->y_mm[*found], 0});
        if (cnb_max(fabsf(away.x), fabsf(away.y)) > DISTRICT_REACH_M)
            continue;
        cnb_district district = cnb_start_district(crew);
        if (!cnb_brief_district(crew->measures->params, plan, *found, district.arena, &district.brief))
            return CNB_OUT_OF_MEMORY(error, "the plan");
        if (!may_hold(&district.brief, at))
            continue;
        if (!cnb_trace_border(&district))
            return CNB_OUT_OF_MEMORY(error, "the plan");
        if (border_holds(&district, at))
            return true;
    }
    return CNB_FAIL(error, CNB_BAD_INPUT, "[%.0f, %.0f] is in no district; `conurb map` shows where they are",
                    drawing->points_m[0][0], drawing->points_m[0][1]);
}

static bool set_district(const cnb_params *params, cnb_district_choice choice, const cnb_districts *districts,
                         size_t row, cnb_error *error) {
    if (choice.has_type) {
        districts->type[row] = (uint8_t)choice.type;
        districts->fringe_m[row] = 0;
        districts->quota[row] = districts->quota[row] ? districts->quota[row] : UINT32_MAX;
    }
    districts->pattern[row] = (uint8_t)cnb_pattern_for(
        params, choice.has_pattern ? choice.pattern : (cnb_pattern)params->pattern, districts->type[row]);
    districts->seed[row] = choice.has_seed ? choice.seed : districts->seed[row];
    const cnb_district_type *type = cnb_type_of(params, districts->type[row]);
    return type->built || !(choice.has_pattern || choice.has_seed) ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "this district is a %s, which has no streets for a \"%s\" to change; give it another \"type\"",
                    type->name, choice.has_pattern ? "pattern" : "seed");
}

bool cnb_apply_choices(const cnb_crew *crew, cnb_tables *plan, cnb_error *error) {
    const cnb_params *params = crew->measures->params;
    const cnb_drawings *drawings = &params->drawings;
    if (cnb_count_drawings(drawings, CNB_DRAWN_DISTRICT) == 0)
        return true;
    size_t *set_by = calloc(plan->districts.count + 1, sizeof *set_by); /* the item, counted from 1 */
    bool done = set_by || CNB_OUT_OF_MEMORY(error, "the plan");
    for (size_t item = 0, row = 0; done && item < drawings->count; item++) {
        const cnb_drawing *drawing = &drawings->items[item];
        if (drawing->kind != CNB_DRAWN_DISTRICT)
            continue;
        done = (find_district(crew, plan, drawing, &row, error) &&
                (!set_by[row] || CNB_FAIL(error, CNB_BAD_INPUT, "this district is already set by %s; keep one entry",
                                          cnb_place_of_drawing(drawings, set_by[row] - 1).text)) &&
                set_district(params, drawing->choice, &plan->districts, row, error)) ||
               CNB_FAIL_IN(error, "%s", cnb_place_of_drawing(drawings, item).text);
        set_by[row] = item + 1;
    }
    free(set_by);
    return done;
}
