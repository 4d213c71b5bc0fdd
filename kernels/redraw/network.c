#include "redraw/steps.h"
#include "routes/main_roads.h"

#include <stdlib.h>

/* How many times a sketch is made again for either reason. */
enum { MOST_TRIMS = 6, MOST_RELINKS = 12 };

static bool find_passage(const cnb_sketch *sketch, uint32_t index) {
    cnb_sketch_road *road = &sketch->roads.items[index];
    if (road->is_gone || road->is_kept || road->built.head + road->built.tail == 0)
        return true;
    cnb_border_road roads[2];
    cnb_passage passages[2] = {CNB_WHOLE_PASSAGE};
    cnb_district district = cnb_district_of_road(sketch, index, roads);
    const bool done =
        sketch->crew->land->is_level || (cnb_view_district(&district) && cnb_find_passages(&district, passages));
    if (passages[0].head != CNB_WHOLE_ROAD)
        passages[0] = (cnb_passage){road->built.head ? passages[0].head : 0, road->built.tail ? passages[0].tail : 0};
    road->built = passages[0];
    return done;
}

/* The root of the set of nodes that has the most road. */
static uint32_t find_largest_network(cnb_sketch *sketch, uint32_t *parents) {
    double *length_m = calloc(sketch->nodes.count + 1, sizeof *length_m);
    sketch->failed |= !length_m;
    for (const cnb_sketch_road *road = sketch->roads.items; road < sketch->roads.items + sketch->roads.count; road++)
        if (!road->is_gone && road->built.head == CNB_WHOLE_ROAD)
            parents[cnb_root_of(parents, road->halves[0].from)] = cnb_root_of(parents, road->halves[1].from);
    uint32_t largest = 0;
    for (uint32_t half = 0; length_m && half < 2 * sketch->roads.count; half++) {
        const cnb_sketch_road *road = &sketch->roads.items[half / 2];
        const uint32_t root = cnb_root_of(parents, cnb_half(sketch, half)->from);
        const float pieces = (float)(half % 2 ? road->built.tail : road->built.head);
        if (!road->is_gone)
            length_m[root] +=
                cnb_min(pieces * sketch->crew->measures->station_m, cnb_length(cnb_span_of(sketch, half)) / 2);
        largest = length_m[root] > length_m[largest] ? root : largest;
    }
    free(length_m);
    return largest;
}

/* True if that cuts off some of a drawn road. */
static bool keep_one_network(cnb_sketch *sketch) {
    uint32_t *parents = cnb_separate_nodes(sketch);
    const uint32_t largest = parents ? find_largest_network(sketch, parents) : 0;
    bool cuts_off = false;
    for (cnb_sketch_road *road = sketch->roads.items; parents && road < sketch->roads.items + sketch->roads.count;
         road++) {
        const cnb_passage kept = {cnb_root_of(parents, road->halves[0].from) == largest ? road->built.head : 0,
                                  cnb_root_of(parents, road->halves[1].from) == largest ? road->built.tail : 0};
        cuts_off |= !road->is_gone && road->kind == CNB_DRAWN_LINE &&
                    kept.head + kept.tail < road->built.head + road->built.tail;
        road->built = kept;
    }
    free(parents);
    return cuts_off;
}

/* The first drawn road of which nothing is built, or the count of drawings. */
static size_t find_unbuilt_drawing(cnb_sketch *sketch) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    enum { MERGED_AWAY, UNBUILT, BUILT };
    uint8_t *states = calloc(drawings->count + 1, sizeof *states);
    sketch->failed |= !states;
    for (const cnb_sketch_road *road = sketch->roads.items; states && road < sketch->roads.items + sketch->roads.count;
         road++)
        if (!road->is_gone && road->kind == CNB_DRAWN_LINE && states[road->drawing] != BUILT)
            states[road->drawing] = road->built.head + road->built.tail > 0 ? BUILT : UNBUILT;
    size_t item = 0;
    while (item < drawings->count && (!states || states[item] != UNBUILT))
        item++;
    free(states);
    return item;
}

static bool expect_every_drawing(cnb_sketch *sketch, const char *cause, cnb_error *error) {
    const cnb_drawings *drawings = &sketch->crew->measures->params->drawings;
    const size_t item = find_unbuilt_drawing(sketch);
    return item == drawings->count ||
           CNB_FAIL(error, CNB_BAD_INPUT, "%s: %s", cnb_place_of_drawing(drawings, item).text, cause);
}

static bool trim(cnb_sketch *sketch) {
    const bool is_trimmed = sketch->draft->trims < MOST_TRIMS && cnb_trim_strokes(sketch);
    sketch->draft->trims += is_trimmed;
    return is_trimmed;
}

bool cnb_build_network(cnb_sketch *sketch, bool *is_to_be_redone, cnb_error *error) {
    bool done = true;
#pragma omp parallel for num_threads(sketch->crew->threads) schedule(dynamic, 4) reduction(&& : done)
    for (uint32_t index = 0; index < (uint32_t)sketch->roads.count; index++)
        done = find_passage(sketch, index) && done;
    sketch->failed |= !done;
    if (!expect_every_drawing(sketch,
                              "no part of this road can be built: from each of its nodes, the land is too steep, under "
                              "water or kept clear; move it",
                              error))
        return false;
    *is_to_be_redone = trim(sketch) || (keep_one_network(sketch) && sketch->draft->relinks++ < MOST_RELINKS &&
                                        cnb_bar_broken_links(sketch));
    if (*is_to_be_redone)
        return true;
    if (!expect_every_drawing(sketch,
                              "this road cannot be joined to the others: the land between is too steep, under water "
                              "or kept clear; draw a road to it by another way, or move it",
                              error))
        return false;
    *is_to_be_redone = trim(sketch);
    return true;
}
