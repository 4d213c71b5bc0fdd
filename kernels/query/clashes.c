#include "query/clashes.h"

#include "query/faults.h"
#include "query/shapes.h"

/* Corners are rounded to centimetres, and a kerb runs straight past nodes a few centimetres out of line. */
#define ROUNDING_M 0.03f
#define KERB_SLACK_M 0.08f
#define FARTHEST_FROM_ROAD_M 80.0f
/* Floats that count from the centre of the largest city are this coarse, with room to spare. */
#define BOUNDS_MARGIN_M 1.0f

typedef struct {
    cnb_line line;
    cnb_plot paving;
    uint32_t district;
    uint16_t nodes[2];
    bool is_main;
} road;

typedef struct {
    const cnb_city *city;
    size_t district;
    cnb_anchor origin;
    cnb_tables rows;
    const uint32_t *nearby; /* the districts within reach, this one included */
    size_t nearby_count;
    cnb_box reach; /* what lies outside it cannot matter here */
    cnb_arena *arena;
    cnb_faults *faults;
} inspection;

typedef struct {
    size_t count;
    cnb_plot *plots;
    cnb_box_index index;
} plot_set;

typedef struct {
    size_t count;
    road *roads;
    cnb_box_index index;
} road_set;

static void note(const inspection *site, cnb_fault_kind kind, cnb_vec at, float size) {
    cnb_note_fault(&site->faults[kind], cnb_fault_at(site->origin, at, size));
}

static cnb_box road_box(const cnb_tables *rows, size_t row, cnb_anchor origin) {
    return cnb_box_grown(cnb_line_box(cnb_line_of(rows, row, origin)),
                         0.005f * (float)rows->roads.width_cm[row] + ROUNDING_M);
}

cnb_box cnb_district_bounds(const cnb_tables *city, size_t district) {
    const cnb_tables rows = cnb_district_rows(city, district);
    cnb_box bounds = CNB_EMPTY_BOX;
    for (size_t row = 0; row < rows.roads.count; row++)
        bounds = cnb_box_joined(bounds, road_box(&rows, row, (cnb_anchor){0}));
    for (size_t row = 0; row < rows.lots.count; row++) {
        const cnb_plot plot = cnb_plot_of(&rows, CNB_LOTS, row, (cnb_anchor){0});
        bounds = cnb_box_joined(bounds, cnb_plot_box(&plot));
    }
    for (size_t row = 0; row < rows.buildings.count; row++) {
        const cnb_plot plot = cnb_plot_of(&rows, CNB_BUILDINGS, row, (cnb_anchor){0});
        bounds = cnb_box_joined(bounds, cnb_plot_box(&plot));
    }
    return cnb_box_grown(bounds, BOUNDS_MARGIN_M);
}

static bool gather_plots(const inspection *site, int table, plot_set *set) {
    set->count = cnb_row_count(&site->rows, table);
    set->plots = CNB_TAKE(site->arena, cnb_plot, set->count);
    cnb_box *boxes = CNB_TAKE(site->arena, cnb_box, set->count);
    if (site->arena->failed)
        return false;
    for (size_t row = 0; row < set->count; row++) {
        set->plots[row] = cnb_plot_of(&site->rows, table, row, site->origin);
        boxes[row] = cnb_plot_box(&set->plots[row]);
        if (!cnb_plot_is_convex(&set->plots[row]))
            note(site, CNB_MISSHAPEN_PLOT, cnb_plot_middle(&set->plots[row]), 0);
    }
    return cnb_index_boxes(boxes, set->count, site->arena, &set->index);
}

/* Against the set's plots before row `end`. */
static void check_plot(const inspection *site, const plot_set *set, size_t end, const cnb_plot *plot,
                       cnb_fault_kind kind) {
    const size_t count = cnb_find_boxes(&set->index, cnb_plot_box(plot), set->index.found);
    for (const uint32_t *row = set->index.found; row < set->index.found + count; row++) {
        const float depth_m = *row < end ? cnb_plot_overlap(plot, &set->plots[*row], ROUNDING_M) : 0;
        if (depth_m > 0)
            note(site, kind, cnb_plot_middle(plot), depth_m);
    }
}

static void check_overlaps(const inspection *site, int table, const plot_set *set, cnb_fault_kind kind) {
    for (size_t row = 0; row < set->count; row++)
        check_plot(site, set, row, &set->plots[row], kind);
    for (const uint32_t *other = site->nearby; other < site->nearby + site->nearby_count; other++) {
        if (*other <= site->district)
            continue;
        const cnb_tables rows = cnb_district_rows(&site->city->tables, *other);
        const size_t count = cnb_row_count(&rows, table);
        for (size_t row = 0; row < count; row++) {
            const cnb_plot plot = cnb_plot_of(&rows, table, row, site->origin);
            if (cnb_boxes_meet(cnb_plot_box(&plot), set->index.bounds))
                check_plot(site, set, set->count, &plot, kind);
        }
    }
}

/* A street's paving stops at the far kerb of a narrower main road, so its ends are cut short by `trim_m`. */
static cnb_plot paving_of(cnb_line line, float half_width_m, float trim_m) {
    const cnb_vec span = cnb_sub(line.ends[1], line.ends[0]);
    const float length_m = cnb_max(cnb_length(span), ROUNDING_M), cut_m = cnb_min(trim_m, length_m / 4);
    const cnb_vec way = cnb_scale(span, 1 / length_m), left = cnb_scale(cnb_left(way), half_width_m);
    const cnb_vec start = cnb_step(line.ends[0], way, cut_m), end = cnb_step(line.ends[1], way, -cut_m);
    return (cnb_plot){{cnb_sub(start, left), cnb_sub(end, left), cnb_add(end, left), cnb_add(start, left)}};
}

static bool gather_roads(const inspection *site, road_set *set) {
    const float narrowest_m = (float)cnb_narrowest_main_road_m(&site->city->params);
    size_t most = 0;
    for (size_t i = 0; i < site->nearby_count; i++)
        most += site->city->tables.districts.rows[CNB_ROADS][site->nearby[i]];
    *set = (road_set){.roads = CNB_TAKE(site->arena, road, most)};
    cnb_box *boxes = CNB_TAKE(site->arena, cnb_box, most);
    if (site->arena->failed)
        return false;
    for (const uint32_t *district = site->nearby; district < site->nearby + site->nearby_count; district++) {
        const cnb_tables rows = cnb_district_rows(&site->city->tables, *district);
        for (size_t row = 0; row < rows.roads.count; row++) {
            const cnb_box box = road_box(&rows, row, site->origin);
            if (!cnb_boxes_meet(box, site->reach))
                continue;
            const cnb_line line = cnb_line_of(&rows, row, site->origin);
            const float overhang_m = cnb_max(0.01f * (float)rows.roads.width_cm[row] - narrowest_m, 0) / 2;
            const float trim_m = rows.roads.road_class[row] == CNB_STREET ? 1.25f * overhang_m : 0;
            const cnb_plot paving = paving_of(line, 0.005f * (float)rows.roads.width_cm[row], trim_m);
            boxes[set->count] = box;
            set->roads[set->count++] = (road){line,
                                              paving,
                                              *district,
                                              {rows.roads.from[row], rows.roads.to[row]},
                                              rows.roads.road_class[row] == CNB_PRIMARY};
        }
    }
    return cnb_index_boxes(boxes, set->count, site->arena, &set->index);
}

/* Two nodes of one district are two junctions, even in one place. */
static bool ends_join(const road *a, int a_end, const road *b, int b_end) {
    const cnb_vec p = a->line.ends[a_end], q = b->line.ends[b_end];
    return a->district == b->district ? a->nodes[a_end] == b->nodes[b_end] : p.x == q.x && p.y == q.y;
}

static void check_road_pair(const inspection *site, const road *a, const road *b) {
    cnb_vec contacts[4] = {0}, at;
    int count = 0;
    bool joined = false;
    for (int end = 0; end < 2; end++) {
        joined |= ends_join(a, end, b, 0) || ends_join(a, end, b, 1);
        if (cnb_distance_to_line(a->line.ends[end], b->line) <= ROUNDING_M)
            contacts[count++] = a->line.ends[end];
        if (cnb_distance_to_line(b->line.ends[end], a->line) <= ROUNDING_M)
            contacts[count++] = b->line.ends[end];
    }
    float shared_m = 0;
    for (int i = 1; i < count; i++)
        for (int j = 0; j < i; j++)
            shared_m = cnb_max(shared_m, cnb_length(cnb_sub(contacts[i], contacts[j])));
    if (shared_m > 2 * ROUNDING_M)
        note(site, CNB_DOUBLED_ROAD, contacts[0], shared_m);
    else if (!joined && count > 0)
        note(site, CNB_CROSSING_WITHOUT_JUNCTION, contacts[0], 0);
    else if (!joined && cnb_lines_cross(a->line, b->line, &at))
        note(site, CNB_CROSSING_WITHOUT_JUNCTION, at, 0);
}

static void check_roads(const inspection *site, const road_set *set) {
    for (const road *own = set->roads; own < set->roads + set->count; own++) {
        if (own->district != site->district)
            continue;
        const size_t count = cnb_find_boxes(&set->index, cnb_line_box(own->line), set->index.found);
        for (size_t i = 0; i < count; i++) {
            const road *other = &set->roads[set->index.found[i]];
            if (other->district == own->district ? other > own : other->district > own->district)
                check_road_pair(site, own, other);
        }
    }
}

/* Returns the set's count if there is none. */
static size_t find_road_near(const road_set *set, const cnb_plot *building) {
    const cnb_box around = cnb_box_grown(cnb_plot_box(building), FARTHEST_FROM_ROAD_M);
    const size_t count = cnb_find_boxes(&set->index, around, set->index.found);
    for (size_t i = 0; i < count; i++)
        if (cnb_plot_is_near(building, set->roads[set->index.found[i]].line, FARTHEST_FROM_ROAD_M))
            return set->index.found[i];
    return set->count;
}

/* A wide main road's paving stops at another main road that it meets, even one that is not built. */
static bool is_screened(const inspection *site, const road_set *set, const road *own, const cnb_plot *building) {
    const cnb_line sight = {{cnb_plot_middle(&own->paving), cnb_plot_middle(building)}};
    cnb_vec at;
    for (const road *other = set->roads; own->is_main && other < set->roads + set->count; other++)
        if (other != own && other->is_main && cnb_lines_cross(sight, other->line, &at))
            return true;
    const cnb_main_roads *lines = &site->city->tables.main_roads;
    const cnb_junctions *ends = &site->city->tables.junctions;
    for (size_t row = 0; own->is_main && row < lines->count; row++) {
        const uint32_t from = lines->from[row], to = lines->to[row];
        const cnb_line line = {{cnb_offset_from(site->origin, ends->x_mm[from], ends->y_mm[from]),
                                cnb_offset_from(site->origin, ends->x_mm[to], ends->y_mm[to])}};
        if (lines->head[row] + lines->tail[row] == 0 && cnb_lines_cross(sight, line, &at))
            return true;
    }
    return false;
}

static void check_access(const inspection *site, const plot_set *buildings, const road_set *set) {
    size_t serving = set->count; /* the last building's road, which often serves the next too */
    for (const cnb_plot *building = buildings->plots; building < buildings->plots + buildings->count; building++) {
        const size_t count = cnb_find_boxes(&set->index, cnb_plot_box(building), set->index.found);
        float deepest_m = 0;
        for (size_t i = 0; i < count; i++) {
            serving = set->index.found[i];
            const float depth_m = cnb_plot_overlap(&set->roads[serving].paving, building, KERB_SLACK_M);
            if (depth_m > deepest_m && !is_screened(site, set, &set->roads[serving], building))
                deepest_m = depth_m;
        }
        if (deepest_m > 0)
            note(site, CNB_ROAD_THROUGH_BUILDING, cnb_plot_middle(building), deepest_m);
        if (serving == set->count || !cnb_plot_is_near(building, set->roads[serving].line, FARTHEST_FROM_ROAD_M))
            serving = find_road_near(set, building);
        if (serving == set->count)
            note(site, CNB_REMOTE_BUILDING, cnb_plot_middle(building), 0);
    }
}

bool cnb_find_clashes(const cnb_city *city, const cnb_box_index *districts, size_t district, cnb_arena *arena,
                      cnb_faults faults[CNB_FAULT_KIND_COUNT]) {
    const cnb_tables *tables = &city->tables;
    uint32_t *nearby = CNB_TAKE(arena, uint32_t, tables->districts.count);
    if (!nearby)
        return false;
    const cnb_anchor origin = {tables->districts.x_mm[district], tables->districts.y_mm[district]};
    const cnb_vec centre = cnb_offset_from(origin, 0, 0);
    const cnb_box reach = cnb_box_grown(districts->boxes[district], FARTHEST_FROM_ROAD_M);
    const inspection site = {.city = city,
                             .district = district,
                             .origin = origin,
                             .rows = cnb_district_rows(tables, district),
                             .nearby = nearby,
                             .nearby_count = cnb_find_boxes(districts, reach, nearby),
                             .reach = {cnb_add(reach.least, centre), cnb_add(reach.most, centre)},
                             .arena = arena,
                             .faults = faults};
    plot_set lots, buildings;
    road_set roads;
    if (!gather_plots(&site, CNB_LOTS, &lots) || !gather_plots(&site, CNB_BUILDINGS, &buildings) ||
        !gather_roads(&site, &roads))
        return false;
    check_overlaps(&site, CNB_LOTS, &lots, CNB_OVERLAPPING_LOTS);
    check_overlaps(&site, CNB_BUILDINGS, &buildings, CNB_OVERLAPPING_BUILDINGS);
    check_roads(&site, &roads);
    check_access(&site, &buildings, &roads);
    return true;
}
