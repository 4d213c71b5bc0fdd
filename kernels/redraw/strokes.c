/* The straight strokes that a scene's roads are drawn from. What the land refuses is taken out of them, so that the
 * next sketch has no line there to cut a district. */
#include "redraw/steps.h"
#include "routes/main_roads.h"

#include <stdio.h>
#include <stdlib.h>

#define MOST_DRAWN_M 2e7
/* A road that passes a point in water by more than this has lost part of its shape. */
#define MOST_SHORTCUT_M 100.0f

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

static float distance_m(cnb_position a, cnb_position b) {
    return cnb_length(cnb_span_between(a, b));
}

static uint16_t width_of(const cnb_sketch *sketch, uint32_t item) {
    const double width_m = sketch->crew->measures->params->drawings.items[item].width_m;
    return width_m > 0 ? (uint16_t)lrint(100 * width_m) : cnb_main_road_width_cm(sketch->crew->measures);
}

typedef struct {
    cnb_sketch *sketch;
    uint32_t item;
    cnb_position at, end;
    float gap_m;
    size_t wet_first, wet_count; /* the points in water since the last stroke */
} pen;

static void note_loss(cnb_loss *loss, float length_m, cnb_position at) {
    loss->length_m += length_m;
    if (length_m > loss->longest_m) {
        loss->longest_m = length_m;
        loss->at = at;
    }
}

static void note_shortcut(pen *nib, cnb_position to) {
    const cnb_drawing *drawing = &nib->sketch->crew->measures->params->drawings.items[nib->item];
    for (; nib->wet_count > 0; nib->wet_count--) {
        const cnb_position wet = cnb_drawn_position(drawing, nib->wet_first++);
        const float miss_m = cnb_distance_from(nib->at, to, wet);
        if (miss_m > MOST_SHORTCUT_M)
            note_loss(&nib->sketch->draft->losses.items[nib->item], miss_m, wet);
    }
}

/* A point too near to the one before it, or to the road's end that follows it, is passed over. */
static void draw_to(pen *nib, cnb_position to, bool is_end) {
    if (distance_m(nib->at, to) < nib->gap_m || (!is_end && distance_m(to, nib->end) < nib->gap_m))
        return;
    CNB_SKETCH_PUSH(nib->sketch, nib->sketch->draft->strokes,
                    (cnb_stroke){{nib->at, to}, cnb_unit(cnb_span_between(nib->at, to)), nib->item});
    note_shortcut(nib, to);
    nib->at = to;
}

static void draw_to_shore(pen *nib, cnb_position wet, cnb_position towards) {
    const float length_m = distance_m(wet, towards);
    for (int step = 1; (float)step * CNB_SHORE_STEP_M < length_m; step++) {
        const cnb_position at = cnb_part_way(wet, towards, (float)step * CNB_SHORE_STEP_M / length_m);
        if (cnb_is_ashore(nib->sketch, at)) {
            draw_to(nib, at, false);
            return;
        }
    }
}

/* No node can stand in water, so an inner point there gives way to the shore on either side of it. */
static bool list_road(cnb_sketch *sketch, uint32_t item, double *drawn_m, cnb_error *error) {
    const cnb_drawing *drawing = &sketch->crew->measures->params->drawings.items[item];
    const size_t last = drawing->count - 1, strokes_before = sketch->draft->strokes.count;
    pen nib = {sketch, item, cnb_drawn_position(drawing, 0), cnb_drawn_position(drawing, last),
               cnb_node_gap_m(sketch, width_of(sketch, item))};
    for (size_t i = 1; i <= last && !sketch->failed; i++) {
        const cnb_position before = cnb_drawn_position(drawing, i - 1), at = cnb_drawn_position(drawing, i);
        *drawn_m += distance_m(before, at);
        if (*drawn_m > MOST_DRAWN_M)
            return CNB_FAIL(error, CNB_BAD_INPUT, "a scene may draw %.0f km of road at most", MOST_DRAWN_M / 1000);
        if (i == last || cnb_is_ashore(sketch, at)) {
            draw_to(&nib, at, i == last);
        } else {
            draw_to_shore(&nib, at, before);
            nib.wet_first = i - nib.wet_count++;
            draw_to_shore(&nib, at, cnb_drawn_position(drawing, i + 1));
        }
    }
    note_shortcut(&nib, nib.at);
    return sketch->draft->strokes.count > strokes_before || sketch->failed ||
           CNB_FAIL(
               error, CNB_BAD_INPUT,
               "this road is too short; it must reach %.0f m from its first point, and points are [x, y] in metres",
               ceilf(nib.gap_m));
}

bool cnb_list_strokes(cnb_sketch *sketch, cnb_error *error) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    double drawn_m = 0;
    for (uint32_t item = 0; item < drawings->count; item++) {
        CNB_SKETCH_PUSH(sketch, sketch->draft->losses, (cnb_loss){0});
        if (drawings->items[item].kind == CNB_DRAWN_ROAD &&
            (!check_on_land(sketch->crew->land, &drawings->items[item], error) ||
             !list_road(sketch, item, &drawn_m, error)))
            return CNB_FAIL_IN(error, "%s", cnb_place_of_drawing(drawings, item).text);
    }
    return true;
}

void cnb_draw_strokes(cnb_sketch *sketch) {
    cnb_sketch_road road = cnb_blank_road(sketch, CNB_DRAWN_LINE, CNB_UNKNOWN_LAND);
    for (uint32_t i = 0, node = 0; i < sketch->draft->strokes.count && !sketch->failed; i++) {
        const cnb_stroke *stroke = &sketch->draft->strokes.items[i];
        const bool carries_on =
            stroke->drawing == road.drawing && cnb_is_same_place(cnb_node_at(sketch, node), stroke->ends[0]);
        const uint32_t from = carries_on ? node : cnb_add_sketch_node(sketch, stroke->ends[0], CNB_DRAWN_NODE);
        node = cnb_add_sketch_node(sketch, stroke->ends[1], CNB_DRAWN_NODE);
        road.width_cm = width_of(sketch, stroke->drawing);
        road.drawing = stroke->drawing;
        road.drawn_way = stroke->way;
        road.stroke = i;
        cnb_add_line(sketch, from, node, road);
    }
}

static bool is_drawn(const cnb_sketch_road *road) {
    return !road->is_gone && road->kind == CNB_DRAWN_LINE;
}

/* Built or not, the edge of a new town stays, since there would be no district without it. */
static bool is_to_be_trimmed(const cnb_sketch_road *road) {
    bool has_town = false, has_country = false;
    for (int hand = 0; hand < 2; hand++) {
        has_town |= road->halves[hand].land == CNB_NEW_TOWN;
        has_country |= road->halves[hand].land == CNB_OPEN_LAND || road->halves[hand].land == CNB_ROADSIDE;
    }
    return is_drawn(road) && road->built.head != CNB_WHOLE_ROAD && !(has_town && has_country);
}

/* Finds where a road that is not whole stops, from either end, and counts what lies between as lost. */
static void note_gap(cnb_sketch *sketch, uint32_t index, cnb_position stops[2]) {
    const cnb_sketch_road *road = &sketch->roads.items[index];
    cnb_border_road roads[2];
    cnb_district district = cnb_district_of_road(sketch, index, roads);
    const bool is_traced = cnb_trace_border(&district);
    sketch->failed |= !is_traced;
    stops[0] = is_traced ? district.border[road->built.head].station.at : roads[0].route.from;
    stops[1] = is_traced ? district.border[roads[0].route.pieces - road->built.tail].station.at : roads[0].route.to;
    note_loss(&sketch->draft->losses.items[road->drawing], distance_m(stops[0], stops[1]),
              cnb_part_way(stops[0], stops[1], 0.5));
}

static void keep_built_parts(cnb_sketch *sketch, uint32_t index) {
    const cnb_sketch_road *road = &sketch->roads.items[index];
    const cnb_position ends[] = {cnb_start_of(sketch, 2 * index), cnb_start_of(sketch, 2 * index + 1)};
    cnb_position stops[] = {ends[1], ends[1]};
    if (is_to_be_trimmed(road))
        note_gap(sketch, index, stops);
    for (int end = 0; end < 2; end++)
        if (distance_m(ends[end], stops[end]) >= cnb_node_gap_m(sketch, road->width_cm))
            CNB_SKETCH_PUSH(sketch, sketch->draft->strokes,
                            (cnb_stroke){{ends[end], stops[end]}, road->drawn_way, road->drawing});
}

size_t cnb_keep_strokes(cnb_stroke *strokes, size_t count, bool has_failed) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (strokes[i].has_failed == has_failed)
            strokes[kept++] = strokes[i];
    return kept;
}

bool cnb_trim_strokes(cnb_sketch *sketch) {
    cnb_draft *draft = sketch->draft;
    const cnb_sketch_road *roads = sketch->roads.items;
    for (size_t index = 0; index < sketch->roads.count; index++)
        if (is_to_be_trimmed(&roads[index]))
            draft->strokes.items[roads[index].stroke].has_failed = true;
    for (uint32_t index = 0; index < sketch->roads.count; index++)
        if (is_drawn(&roads[index]) && draft->strokes.items[roads[index].stroke].has_failed)
            keep_built_parts(sketch, index);
    const size_t count = draft->strokes.count;
    draft->strokes.count = cnb_keep_strokes(draft->strokes.items, count, false);
    return draft->strokes.count < count;
}

void cnb_warn_of_losses(cnb_sketch *sketch, cnb_warner warner) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    cnb_loss *losses = sketch->draft->losses.items;
    for (uint32_t index = 0; index < sketch->roads.count; index++) {
        const cnb_sketch_road *road = &sketch->roads.items[index];
        if (is_drawn(road))
            losses[road->drawing].has_road = true;
        if (is_drawn(road) && road->built.head != CNB_WHOLE_ROAD)
            note_gap(sketch, index, (cnb_position[2]){{0}});
    }
    for (size_t item = 0; warner.warn && item < drawings->count; item++) {
        const cnb_loss *loss = &losses[item];
        if (drawings->items[item].kind != CNB_DRAWN_ROAD || (loss->has_road && loss->length_m == 0))
            continue;
        const cnb_drawing_place place = cnb_place_of_drawing(drawings, item);
        char message[sizeof place.text + 256];
        if (loss->length_m == 0)
            snprintf(message, sizeof message,
                     "%s: this road is not built, since it snaps on to the roads beside it; move it farther from them",
                     place.text);
        else
            snprintf(message, sizeof message,
                     "%s: about %.0f m of this road is not built, the longest gap being near [%.0f, %.0f]: the land "
                     "there, or on the way to it, is too steep, under water or kept clear; move it",
                     place.text, loss->length_m, cnb_on_map(loss->at).x, cnb_on_map(loss->at).y);
        warner.warn(warner.context, message);
    }
}

void cnb_free_draft(cnb_draft *draft) {
    free(draft->strokes.items);
    free(draft->links.items);
    free(draft->losses.items);
}
