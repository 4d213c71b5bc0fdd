/* From the plan's tables to a sketch, and back. */
#include "base/random.h"
#include "redraw/steps.h"

#include <stdlib.h>

static void load_district(cnb_sketch *sketch, const cnb_tables *plan, size_t row) {
    const cnb_districts *districts = &plan->districts;
    const uint32_t first = districts->border_first[row];
    const cnb_sketch_district district = {districts->key[row],
                                          {districts->x_mm[row], districts->y_mm[row], 0},
                                          districts->type[row],
                                          districts->quota[row],
                                          2 * plan->borders.main_road[first] + plan->borders.reversed[first],
                                          districts->border_count[row],
                                          cnb_district_area_m2(plan, row),
                                          districts->fringe_m[row]};
    for (uint32_t i = first; i < first + district.half_count; i++)
        cnb_half(sketch, 2 * plan->borders.main_road[i] + plan->borders.reversed[i])->holds = plan->borders.held[i];
    CNB_SKETCH_PUSH(sketch, sketch->districts, district);
}

void cnb_load_plan(cnb_sketch *sketch, const cnb_tables *plan) {
    const cnb_junctions *junctions = &plan->junctions;
    for (size_t row = 0; row < junctions->count; row++)
        CNB_SKETCH_PUSH(sketch, sketch->nodes,
                        (cnb_sketch_node){{junctions->key[row], {junctions->x_mm[row], junctions->y_mm[row], 0}},
                                          CNB_OLD_NODE,
                                          CNB_NOTHING});
    const cnb_main_roads *roads = &plan->main_roads;
    for (size_t row = 0; !sketch->failed && row < roads->count; row++) {
        const cnb_route route = cnb_stored_route(plan, (uint32_t)row);
        cnb_insert_road(sketch,
                        (cnb_sketch_road){{{.from = roads->from[row], .land = roads->left[row], .apex = route.apex[0]},
                                           {.from = roads->to[row], .land = roads->right[row], .apex = route.apex[1]}},
                                          CNB_OLD_LINE,
                                          route.width_cm,
                                          route.built,
                                          CNB_NOTHING,
                                          .is_kept = true});
    }
    sketch->old_road_count = sketch->roads.count;
    for (size_t row = 0; !sketch->failed && row < plan->districts.count; row++)
        load_district(sketch, plan, row);
}

static bool is_unchanged(const cnb_sketch *sketch, const cnb_sketch_district *old) {
    bool has_first = false, is_old = sketch->face.count == old->half_count;
    for (size_t i = 0; i < sketch->face.count; i++) {
        has_first |= sketch->face.items[i] == old->first_half;
        is_old &= sketch->face.items[i] / 2 < sketch->old_road_count;
    }
    return has_first && is_old;
}

static uint64_t key_of(const cnb_sketch *sketch, uint32_t half) {
    return sketch->nodes.items[cnb_half(sketch, half)->from].junction.key;
}

/* Its border begins at its lowest key, which is a template's junction if it has one. */
static cnb_sketch_district describe_new_face(const cnb_sketch *sketch, cnb_face_size size) {
    const cnb_vec middle = cnb_scale(cnb_add(size.box.least, size.box.most), 0.5f);
    cnb_sketch_district facts = {.origin = {1000 * cnb_nearest(middle.x), 1000 * cnb_nearest(middle.y), 0},
                                 .first_half = sketch->face.items[0],
                                 .half_count = (uint32_t)sketch->face.count,
                                 .area_m2 = size.area_m2};
    for (size_t i = 0; i < sketch->face.count; i++) {
        const uint32_t half = sketch->face.items[i];
        const uint64_t from = key_of(sketch, half), to = key_of(sketch, half ^ 1),
                       lowest = key_of(sketch, facts.first_half);
        facts.key += cnb_draw(cnb_scramble(from), to);
        if (from < lowest || (from == lowest && to < key_of(sketch, facts.first_half ^ 1)))
            facts.first_half = half;
    }
    facts.key |= CNB_REDRAWN_KEY;
    return facts;
}

static bool is_enclosed(const cnb_sketch *sketch) {
    bool is_whole = true;
    for (size_t i = 0; i < sketch->face.count; i++)
        is_whole &= sketch->roads.items[sketch->face.items[i] / 2].built.head == CNB_WHOLE_ROAD;
    return is_whole;
}

static cnb_position downtown_of(const cnb_tables *plan) {
    return (cnb_position){plan->world.downtown_x_mm[0], plan->world.downtown_y_mm[0], 0};
}

static cnb_sketch_district describe_face(const cnb_sketch *sketch, const cnb_tables *plan, cnb_face_size size,
                                         uint32_t land) {
    const cnb_sketch_district *old = land < sketch->districts.count ? &sketch->districts.items[land] : NULL;
    if (old && is_unchanged(sketch, old))
        return *old;
    cnb_sketch_district facts = describe_new_face(sketch, size);
    facts.quota = land == CNB_ROADSIDE ? 0 : UINT32_MAX;
    facts.fringe_m = old && !is_enclosed(sketch) ? old->fringe_m : 0;
    if (old && old->quota < UINT32_MAX)
        facts.quota = (uint32_t)ceil(old->quota * fmin(size.area_m2 / old->area_m2, 1));
    if (land == CNB_NEW_TOWN)
        facts.type = cnb_type_for_place(sketch->crew->measures, cnb_span_between(downtown_of(plan), facts.origin),
                                        (float)plan->world.breadth_m[0]);
    else
        facts.type = old ? old->type : CNB_PARK;
    return facts;
}

static int by_key(const void *a, const void *b) {
    const uint64_t key = ((const cnb_sketch_district *)a)->key, other = ((const cnb_sketch_district *)b)->key;
    return (key > other) - (key < other);
}

/* Afterwards the sketch's districts are the new ones, in key order. */
static void list_faces(cnb_sketch *sketch, const cnb_tables *plan) {
    CNB_LIST(cnb_sketch_district) faces = {0};
    cnb_forget_walks(sketch);
    for (uint32_t half = 0; half < 2 * sketch->roads.count && !sketch->failed; half++) {
        const uint32_t land = cnb_half(sketch, half)->land;
        if (cnb_half(sketch, half)->is_walked || land == CNB_OPEN_LAND)
            continue;
        const cnb_face_size size = cnb_walk_face(sketch, half);
        cnb_mark_face(sketch, land);
        CNB_SKETCH_PUSH(sketch, faces, describe_face(sketch, plan, size, land));
    }
    if (faces.count > 0)
        qsort(faces.items, faces.count, sizeof *faces.items, by_key);
    free(sketch->districts.items);
    sketch->districts.items = faces.items;
    sketch->districts.count = faces.count;
    sketch->districts.capacity = faces.capacity;
}

static void store_roads(const cnb_sketch *sketch, cnb_tables *plan, uint32_t *node_rows, uint32_t *road_rows) {
    for (uint32_t node = 0; node < sketch->nodes.count; node++)
        if (sketch->nodes.items[node].first_half != CNB_NOTHING)
            node_rows[node] = cnb_store_junction(plan, sketch->nodes.items[node].junction);
    for (uint32_t index = 0; index < sketch->roads.count; index++) {
        const cnb_sketch_road *road = &sketch->roads.items[index];
        const cnb_route route = cnb_route_of(sketch, index);
        if (!road->is_gone)
            road_rows[index] =
                cnb_store_main_road(plan, node_rows[road->halves[0].from], node_rows[road->halves[1].from], &route);
    }
}

static void store_districts(cnb_sketch *sketch, cnb_tables *plan, const uint32_t *road_rows) {
    for (const cnb_sketch_district *face = sketch->districts.items;
         face < sketch->districts.items + sketch->districts.count; face++) {
        cnb_store_district(plan, sketch->crew->measures->params, face->key, face->origin, face->type, face->quota);
        plan->districts.fringe_m[plan->districts.count - 1] = face->fringe_m;
        cnb_walk_face(sketch, face->first_half);
        for (size_t i = 0; i < sketch->face.count; i++) {
            const uint32_t half = sketch->face.items[i];
            cnb_store_border(plan, road_rows[half / 2], half % 2,
                             cnb_half(sketch, half)->holds || cnb_half(sketch, half ^ 1)->land == CNB_OPEN_LAND);
        }
    }
}

bool cnb_store_plan(cnb_sketch *sketch, cnb_city *city, cnb_error *error) {
    cnb_tables *plan = &city->tables;
    list_faces(sketch, plan);
    if (sketch->crew->measures->params->layout == CNB_LAYOUT_NONE)
        cnb_zone_town(sketch, downtown_of(plan));
    size_t capacity[CNB_TABLE_COUNT] = {[CNB_JUNCTIONS] = sketch->nodes.count,
                                        [CNB_MAIN_ROADS] = sketch->roads.count,
                                        [CNB_BORDERS] = 2 * sketch->roads.count,
                                        [CNB_DISTRICTS] = sketch->districts.count};
    for (int table = 0; table < CNB_FIRST_DISTRICT_TABLE; table++) {
        if (table < CNB_JUNCTIONS)
            capacity[table] = cnb_row_count(plan, table);
        else
            cnb_set_row_count(plan, table, 0);
    }
    uint32_t *rows = malloc((sketch->nodes.count + sketch->roads.count + 1) * sizeof *rows);
    const bool done =
        (rows || CNB_OUT_OF_MEMORY(error, "the plan")) && cnb_city_reserve(city, CNB_PLAN_TABLES, capacity, error);
    if (done) {
        store_roads(sketch, plan, rows, rows + sketch->nodes.count);
        store_districts(sketch, plan, rows + sketch->nodes.count);
    }
    free(rows);
    return done;
}
