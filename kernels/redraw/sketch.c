#include "redraw/sketch.h"

#include "base/random.h"
#include "pipeline/prospect.h"

#include <stdlib.h>
#include <string.h>

#define SQUARE_M 512.0f
#define LONGEST_ROAD_M 1500.0f

bool cnb_start_sketch(cnb_sketch *sketch, size_t likely_roads) {
    size_t buckets = 1 << 14;
    while (buckets < 4 * likely_roads)
        buckets *= 2;
    if (!CNB_MAKE_ROOM(sketch->buckets, buckets) || !CNB_MAKE_ROOM(sketch->nodes, likely_roads + 1) ||
        !CNB_MAKE_ROOM(sketch->roads, likely_roads + 1))
        return false;
    sketch->buckets.count = buckets;
    memset(sketch->buckets.items, 0xff, buckets * sizeof *sketch->buckets.items);
    return true;
}

void cnb_free_sketch(cnb_sketch *sketch) {
    void *lists[] = {sketch->nodes.items,   sketch->roads.items,   sketch->districts.items, sketch->bulges.items,
                     sketch->buckets.items, sketch->entries.items, sketch->near.items,      sketch->face.items};
    for (size_t i = 0; i < CNB_COUNT_OF(lists); i++)
        free(lists[i]);
}

cnb_position cnb_part_way(cnb_position from, cnb_position to, double share) {
    return (cnb_position){10 * (int32_t)lrint(0.1 * (from.x_mm + share * ((double)to.x_mm - from.x_mm))),
                          10 * (int32_t)lrint(0.1 * (from.y_mm + share * ((double)to.y_mm - from.y_mm))), 0};
}

float cnb_nearest_share(cnb_position from, cnb_position to, cnb_position at) {
    const cnb_vec span = cnb_span_between(from, to);
    return cnb_clamp(cnb_dot(cnb_span_between(from, at), span) / cnb_max(cnb_dot(span, span), 1e-6f), 0, 1);
}

float cnb_distance_from(cnb_position from, cnb_position to, cnb_position at) {
    return cnb_length(
        cnb_step(cnb_span_between(at, from), cnb_span_between(from, to), cnb_nearest_share(from, to, at)));
}

double cnb_crossing_share(cnb_position from, cnb_position to, cnb_position other_from, cnb_position other_to) {
    const double start = cnb_triangle_area_m2(other_from, other_to, from),
                 end = cnb_triangle_area_m2(other_from, other_to, to);
    const bool crosses =
        start * end < 0 && cnb_triangle_area_m2(from, to, other_from) * cnb_triangle_area_m2(from, to, other_to) < 0;
    return crosses ? start / (start - end) : -1;
}

/* Room for a turning bulb at the node, and a little land between the two sidewalks. */
float cnb_road_gap_m(const cnb_sketch *sketch, uint16_t width_cm) {
    const cnb_measures *measures = sketch->crew->measures;
    const float verge_m = cnb_max(0.005f * (float)width_cm, measures->half_width_m[CNB_PRIMARY]) + measures->sidewalk_m;
    return cnb_max(2.11f * verge_m + CNB_BULB_FLARE_M + 2, 1.3f * measures->clearance_m);
}

bool cnb_is_ashore(cnb_sketch *sketch, cnb_position at) {
    cnb_arena *arena = cnb_start_district(sketch->crew).arena;
    const bool is_dry = cnb_is_dry(sketch->crew->land, at, arena);
    sketch->failed |= arena->failed;
    return is_dry;
}

cnb_sketch_road cnb_blank_road(const cnb_sketch *sketch, cnb_line_kind kind, uint32_t land) {
    return (cnb_sketch_road){{{.land = land, .holds = true}, {.land = land}},
                             kind,
                             kind == CNB_SEAM ? CNB_SEAM_WIDTH_CM : cnb_main_road_width_cm(sketch->crew->measures),
                             kind == CNB_SEAM ? (cnb_passage){0, 0} : CNB_WHOLE_PASSAGE,
                             CNB_NOTHING,
                             .stroke = CNB_NOTHING};
}

uint32_t cnb_add_sketch_node(cnb_sketch *sketch, cnb_position at, cnb_node_rank rank) {
    const uint64_t key = CNB_REDRAWN_KEY | cnb_draw((uint32_t)at.x_mm, cnb_scramble((uint32_t)at.y_mm));
    const bool added = CNB_SKETCH_PUSH(sketch, sketch->nodes, (cnb_sketch_node){{key, at}, rank, CNB_NOTHING});
    return added ? (uint32_t)sketch->nodes.count - 1 : 0;
}

typedef struct {
    int32_t west, south, east, north;
} square_range;

static square_range squares_of(cnb_box box) {
    return (square_range){(int32_t)floorf(box.least.x / SQUARE_M), (int32_t)floorf(box.least.y / SQUARE_M),
                          (int32_t)floorf(box.most.x / SQUARE_M), (int32_t)floorf(box.most.y / SQUARE_M)};
}

static uint32_t *bucket_of(const cnb_sketch *sketch, int32_t column, int32_t row) {
    const uint64_t square = (uint64_t)(uint32_t)row << 32 | (uint32_t)column;
    return &sketch->buckets.items[cnb_scramble(square) & (sketch->buckets.count - 1)];
}

static cnb_box box_between(cnb_position from, cnb_position to, float reach_m) {
    return cnb_box_joined(cnb_box_around(cnb_on_map(from), reach_m), cnb_box_around(cnb_on_map(to), reach_m));
}

cnb_vec cnb_apex_offset(cnb_vec span, cnb_apex apex, int hand) {
    return cnb_rotate((cnb_vec){apex.along_m, (float)(hand ? -apex.aside_m : apex.aside_m)}, cnb_unit(span));
}

static cnb_box box_of(const cnb_sketch *sketch, uint32_t road) {
    const cnb_position from = cnb_start_of(sketch, 2 * road), to = cnb_start_of(sketch, 2 * road + 1);
    cnb_box box = box_between(from, to, 0);
    for (int hand = 0; sketch->roads.items[road].is_kept && hand < 2; hand++) {
        const cnb_vec apex =
            cnb_apex_offset(cnb_span_between(from, to), sketch->roads.items[road].halves[hand].apex, hand);
        box = cnb_box_joined(box, cnb_box_around(cnb_add(cnb_on_map(from), apex), 0));
    }
    return box;
}

void cnb_insert_road(cnb_sketch *sketch, cnb_sketch_road road) {
    const cnb_sketch_half first = road.halves[0], second = road.halves[1];
    if (sketch->nodes.items[first.from].junction.key > sketch->nodes.items[second.from].junction.key) {
        road.halves[0] = second;
        road.halves[1] = first;
        road.built = (cnb_passage){road.built.tail, road.built.head};
    }
    const uint32_t index = (uint32_t)sketch->roads.count;
    if (sketch->failed || first.from == second.from || !CNB_SKETCH_PUSH(sketch, sketch->roads, road))
        return;
    for (uint32_t half = 2 * index; half < 2 * index + 2; half++) {
        cnb_sketch_node *node = &sketch->nodes.items[cnb_half(sketch, half)->from];
        cnb_half(sketch, half)->sibling = node->first_half;
        node->first_half = half;
    }
    const square_range range = squares_of(box_of(sketch, index));
    for (int32_t row = range.south; row <= range.north; row++) {
        for (int32_t column = range.west; column <= range.east; column++) {
            uint32_t *bucket = bucket_of(sketch, column, row);
            if (CNB_SKETCH_PUSH(sketch, sketch->entries, (cnb_sketch_entry){index, *bucket}))
                *bucket = (uint32_t)sketch->entries.count - 1;
        }
    }
}

void cnb_add_road(cnb_sketch *sketch, uint32_t from, uint32_t to, cnb_sketch_road like) {
    cnb_insert_road(sketch,
                    (cnb_sketch_road){{{.from = from, .land = like.halves[0].land, .holds = like.halves[0].holds},
                                       {.from = to, .land = like.halves[1].land, .holds = like.halves[1].holds}},
                                      like.kind,
                                      like.width_cm,
                                      like.built,
                                      like.drawing,
                                      like.drawn_way,
                                      like.stroke,
                                      .is_in_country = like.is_in_country});
}

/* No junction can stand in water, so each node looks a little way along the line for dry ground. */
void cnb_add_line(cnb_sketch *sketch, uint32_t from, uint32_t to, cnb_sketch_road like) {
    static const double shifts[] = {0, 0.15, -0.15, 0.3, -0.3, 0.42, -0.42};
    const cnb_position start = cnb_node_at(sketch, from), end = cnb_node_at(sketch, to);
    const int parts = (int)(cnb_length(cnb_span_between(start, end)) / LONGEST_ROAD_M) + 1;
    for (int part = 1; part < parts; part++) {
        size_t tried = 0;
        while (like.kind != CNB_SEAM && tried < CNB_COUNT_OF(shifts) &&
               !cnb_is_ashore(sketch, cnb_part_way(start, end, (part + shifts[tried]) / parts)))
            tried++;
        const cnb_position at = cnb_part_way(start, end, (part + shifts[tried % CNB_COUNT_OF(shifts)]) / parts);
        const uint32_t node = cnb_add_sketch_node(sketch, at, CNB_JOINING_NODE);
        cnb_add_road(sketch, from, node, like);
        from = node;
    }
    cnb_add_road(sketch, from, to, like);
}

void cnb_remove_road(cnb_sketch *sketch, uint32_t road) {
    sketch->roads.items[road].is_gone = true;
    for (uint32_t half = 2 * road; half < 2 * road + 2; half++) {
        uint32_t *link = &sketch->nodes.items[cnb_half(sketch, half)->from].first_half;
        while (*link != half)
            link = &cnb_half(sketch, *link)->sibling;
        *link = cnb_half(sketch, half)->sibling;
    }
}

void cnb_split_road(cnb_sketch *sketch, uint32_t road, uint32_t node) {
    cnb_sketch_road part = sketch->roads.items[road];
    const cnb_passage built = part.built;
    const uint16_t middle = built.head == CNB_WHOLE_ROAD ? CNB_WHOLE_ROAD : 0;
    cnb_remove_road(sketch, road);
    part.built = (cnb_passage){built.head, middle};
    cnb_add_road(sketch, part.halves[0].from, node, part);
    part.built = (cnb_passage){middle, built.tail};
    cnb_add_road(sketch, node, part.halves[1].from, part);
}

static void consider(cnb_sketch *sketch, uint32_t road, cnb_box box) {
    cnb_sketch_road *found = &sketch->roads.items[road];
    if (!found->is_gone && found->last_search != sketch->searches && cnb_boxes_meet(box_of(sketch, road), box))
        CNB_SKETCH_PUSH(sketch, sketch->near, road);
    found->last_search = sketch->searches;
}

void cnb_find_roads(cnb_sketch *sketch, cnb_position from, cnb_position to, float reach_m) {
    const cnb_box box = box_between(from, to, reach_m + 1);
    const square_range range = squares_of(box);
    sketch->searches++;
    sketch->near.count = 0;
    for (int32_t row = range.south; row <= range.north; row++)
        for (int32_t column = range.west; column <= range.east; column++)
            for (uint32_t entry = *bucket_of(sketch, column, row); entry != CNB_NOTHING;
                 entry = sketch->entries.items[entry].next)
                consider(sketch, sketch->entries.items[entry].road, box);
}

cnb_route cnb_route_of(const cnb_sketch *sketch, uint32_t road) {
    const cnb_sketch_road *found = &sketch->roads.items[road];
    return (cnb_route){cnb_start_of(sketch, 2 * road),
                       cnb_start_of(sketch, 2 * road + 1),
                       {found->halves[0].apex, found->halves[1].apex},
                       found->width_cm,
                       found->built};
}
