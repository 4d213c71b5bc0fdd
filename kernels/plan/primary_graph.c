#include "plan/primary_graph.h"

#include "base/random.h"
#include "base/sort.h"

#include <string.h>

#define ABSENT UINT32_MAX

/* Finds a table's row by key, with open addressing. The keys stay in the table. */
typedef struct {
    uint32_t *rows;
    size_t mask;
} row_index;

typedef struct {
    const cnb_measures *measures;
    cnb_tables *plan;
    row_index junctions, main_roads;
} graph_builder;

static row_index take_index(size_t most_rows, cnb_arena *arena) {
    size_t slots = 16;
    while (slots <= most_rows)
        slots *= 2;
    const row_index index = {CNB_TAKE(arena, uint32_t, slots), slots - 1};
    if (index.rows)
        memset(index.rows, 0xff, slots * sizeof *index.rows);
    return index;
}

uint32_t cnb_store_junction(cnb_tables *plan, cnb_junction junction) {
    cnb_junctions *junctions = &plan->junctions;
    const size_t row = junctions->count++;
    junctions->key[row] = junction.key;
    junctions->x_mm[row] = junction.at.x_mm;
    junctions->y_mm[row] = junction.at.y_mm;
    junctions->width_cm[row] = 0;
    return (uint32_t)row;
}

uint32_t cnb_store_main_road(cnb_tables *plan, uint32_t from, uint32_t to, const cnb_route *route) {
    cnb_main_roads *roads = &plan->main_roads;
    const size_t row = roads->count++;
    roads->from[row] = from;
    roads->to[row] = to;
    roads->left[row] = roads->right[row] = CNB_NO_DISTRICT;
    roads->width_cm[row] = route->width_cm;
    for (int hand = 0; hand < 2; hand++) {
        uint16_t *widest_cm = &plan->junctions.width_cm[hand ? to : from];
        const bool is_built = (hand ? route->built.tail : route->built.head) > 0;
        *widest_cm = is_built && route->width_cm > *widest_cm ? route->width_cm : *widest_cm;
        roads->along_m[hand][row] = route->apex[hand].along_m;
        roads->aside_m[hand][row] = route->apex[hand].aside_m;
    }
    roads->head[row] = route->built.head;
    roads->tail[row] = route->built.tail;
    return (uint32_t)row;
}

void cnb_store_district(cnb_tables *plan, const cnb_params *params, uint64_t key, cnb_position origin, uint8_t type,
                        uint32_t quota) {
    cnb_districts *districts = &plan->districts;
    const size_t row = districts->count++;
    districts->key[row] = key;
    districts->type[row] = type;
    districts->pattern[row] = (uint8_t)cnb_pattern_for(params, (cnb_pattern)params->pattern, type);
    districts->seed[row] = params->seed;
    districts->x_mm[row] = origin.x_mm;
    districts->y_mm[row] = origin.y_mm;
    districts->quota[row] = quota;
    districts->fringe_m[row] = 0;
    districts->border_first[row] = (uint32_t)plan->borders.count;
    districts->border_count[row] = 0;
}

void cnb_store_border(cnb_tables *plan, uint32_t road, bool reversed, bool held) {
    const size_t district = plan->districts.count - 1, row = plan->borders.count++;
    plan->borders.main_road[row] = road;
    plan->borders.reversed[row] = reversed;
    plan->borders.held[row] = held;
    plan->districts.border_count[district]++;
    (reversed ? plan->main_roads.right : plan->main_roads.left)[road] = (uint32_t)district;
}

static uint32_t junction_row(graph_builder *builder, cnb_junction junction) {
    const row_index index = builder->junctions;
    size_t slot = cnb_scramble(junction.key) & index.mask;
    for (; index.rows[slot] != ABSENT; slot = (slot + 1) & index.mask)
        if (builder->plan->junctions.key[index.rows[slot]] == junction.key)
            return index.rows[slot];
    return index.rows[slot] = cnb_store_junction(builder->plan, junction);
}

static uint32_t main_road_row(graph_builder *builder, uint32_t from, uint32_t to, const cnb_zone *zone, size_t side) {
    const cnb_main_roads *roads = &builder->plan->main_roads;
    const row_index index = builder->main_roads;
    size_t slot = cnb_scramble((uint64_t)from << 32 | to) & index.mask;
    for (; index.rows[slot] != ABSENT; slot = (slot + 1) & index.mask)
        if (roads->from[index.rows[slot]] == from && roads->to[index.rows[slot]] == to)
            return index.rows[slot];

    cnb_route route = cnb_template_route(builder->measures, zone->cell, &zone->face, side);
    route.built = zone->built[side];
    return index.rows[slot] = cnb_store_main_road(builder->plan, from, to, &route);
}

/* Districts come in key order, and the first to meet a road holds it. */
static void add_district(graph_builder *builder, const cnb_zone *zone) {
    const cnb_face *face = &zone->face;
    cnb_tables *plan = builder->plan;
    cnb_store_district(plan, builder->measures->params, cnb_cell_key(zone->cell), face->origin, zone->type,
                       zone->quota);
    plan->districts.fringe_m[plan->districts.count - 1] = zone->fringe_m;
    const uint32_t first = junction_row(builder, face->corners[0]);
    for (uint32_t i = 1, start = first; i <= face->corner_count; i++) {
        const uint32_t end = i < face->corner_count ? junction_row(builder, face->corners[i]) : first;
        const bool forward = plan->junctions.key[start] < plan->junctions.key[end];
        const size_t known = plan->main_roads.count;
        const uint32_t road = main_road_row(builder, forward ? start : end, forward ? end : start, zone, i - 1);
        cnb_store_border(plan, road, !forward, road == known);
        start = end;
    }
}

/* The zones' indices by ascending key, which is by row and then by column. NULL when out of memory. */
static uint32_t *order_by_key(const cnb_zoning *zoning, cnb_arena *arena) {
    cnb_cell least = zoning->count ? zoning->zones[0].cell : (cnb_cell){0}, most = least;
    for (size_t i = 0; i < zoning->count; i++) {
        const cnb_cell cell = zoning->zones[i].cell;
        least = (cnb_cell){cell.column < least.column ? cell.column : least.column,
                           cell.row < least.row ? cell.row : least.row};
        most = (cnb_cell){cell.column > most.column ? cell.column : most.column,
                          cell.row > most.row ? cell.row : most.row};
    }
    const int32_t columns = most.column - least.column + 1;
    const size_t places = (size_t)columns * (size_t)(most.row - least.row + 1);
    uint32_t *place = CNB_TAKE(arena, uint32_t, zoning->count), *order = CNB_TAKE(arena, uint32_t, zoning->count);
    uint32_t *ends = CNB_TAKE(arena, uint32_t, places);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < zoning->count; i++) {
        const cnb_cell cell = zoning->zones[i].cell;
        place[i] = (uint32_t)((cell.row - least.row) * columns + cell.column - least.column);
    }
    cnb_sort_by_key(zoning->count, place, places, ends, order);
    return order;
}

bool cnb_build_plan(const cnb_measures *measures, const cnb_tables *land, const cnb_zoning *zoning, cnb_arena *arena,
                    cnb_city *city, cnb_error *error) {
    size_t corners = 0;
    for (size_t i = 0; i < zoning->count; i++)
        corners += zoning->zones[i].face.corner_count;
    const uint32_t *order = order_by_key(zoning, arena);
    graph_builder builder = {measures, &city->tables, take_index(corners, arena), take_index(corners, arena)};
    if (!order || arena->failed)
        return CNB_OUT_OF_MEMORY(error, "the plan");
    size_t capacity[CNB_TABLE_COUNT] = {[CNB_JUNCTIONS] = corners,
                                        [CNB_MAIN_ROADS] = corners,
                                        [CNB_BORDERS] = corners,
                                        [CNB_DISTRICTS] = zoning->count};
    for (int table = 0; table < CNB_JUNCTIONS; table++)
        capacity[table] = cnb_row_count(land, table);
    if (!cnb_city_reserve(city, CNB_PLAN_TABLES, capacity, error))
        return false;
    for (int table = 0; table < CNB_JUNCTIONS; table++) {
        cnb_copy_rows(&city->tables, 0, land, table);
        cnb_set_row_count(&city->tables, table, capacity[table]);
    }
    for (size_t i = 0; i < zoning->count; i++)
        add_district(&builder, &zoning->zones[order[i]]);
    return true;
}

static cnb_position junction_at(const cnb_tables *plan, uint32_t row) {
    return (cnb_position){plan->junctions.x_mm[row], plan->junctions.y_mm[row], 0};
}

cnb_route cnb_stored_route(const cnb_tables *plan, uint32_t road) {
    const cnb_main_roads *roads = &plan->main_roads;
    return (cnb_route){
        junction_at(plan, roads->from[road]),
        junction_at(plan, roads->to[road]),
        {{roads->along_m[0][road], roads->aside_m[0][road]}, {roads->along_m[1][road], roads->aside_m[1][road]}},
        roads->width_cm[road],
        {roads->head[road], roads->tail[road]}};
}

double cnb_district_area_m2(const cnb_tables *plan, size_t district) {
    const cnb_position origin = {plan->districts.x_mm[district], plan->districts.y_mm[district], 0};
    const size_t first = plan->districts.border_first[district];
    double area_m2 = 0;
    for (size_t i = first; i < first + plan->districts.border_count[district]; i++) {
        const cnb_route route = cnb_stored_route(plan, plan->borders.main_road[i]);
        area_m2 += (plan->borders.reversed[i] ? -1 : 1) * cnb_triangle_area_m2(origin, route.from, route.to);
    }
    return area_m2;
}

bool cnb_brief_district(const cnb_params *params, const cnb_tables *plan, size_t district, cnb_arena *arena,
                        cnb_brief *brief) {
    const cnb_districts *districts = &plan->districts;
    *brief =
        (cnb_brief){.key = districts->key[district],
                    .type = cnb_type_of(params, districts->type[district]),
                    .pattern = districts->pattern[district],
                    .seed = districts->seed[district],
                    .origin = {districts->x_mm[district], districts->y_mm[district], 0},
                    .quota = districts->quota[district],
                    .fringe_m = districts->fringe_m[district],
                    .skyline = cnb_skyline_grid_of(plan),
                    .road_count = districts->border_count[district],
                    .roads = CNB_TAKE(arena, cnb_border_road, districts->border_count[district]),
                    .heart = {0.001f * (float)plan->world.heart_x_mm[0], 0.001f * (float)plan->world.heart_y_mm[0]}};
    for (size_t i = 0; brief->roads && i < brief->road_count; i++) {
        const size_t row = districts->border_first[district] + i;
        const uint32_t road = plan->borders.main_road[row];
        const bool reversed = plan->borders.reversed[row];
        brief->roads[i] =
            (cnb_border_road){cnb_stored_route(plan, road), reversed, plan->borders.held[row],
                              plan->junctions.width_cm[(reversed ? plan->main_roads.to : plan->main_roads.from)[road]]};
    }
    return brief->roads != NULL;
}

bool cnb_brief_zone(const cnb_measures *measures, const cnb_zone *zone, cnb_arena *arena, cnb_brief *brief) {
    const cnb_face *face = &zone->face;
    *brief =
        (cnb_brief){.key = cnb_cell_key(zone->cell),
                    .type = cnb_type_of(measures->params, zone->type),
                    .pattern = cnb_pattern_for(measures->params, (cnb_pattern)measures->params->pattern, zone->type),
                    .seed = measures->params->seed,
                    .origin = face->origin,
                    .quota = zone->quota,
                    .fringe_m = zone->fringe_m,
                    .road_count = face->corner_count,
                    .roads = CNB_TAKE(arena, cnb_border_road, face->corner_count)};
    for (size_t i = 0; brief->roads && i < brief->road_count; i++) {
        const cnb_junction start = face->corners[i], end = face->corners[(i + 1) % face->corner_count];
        const bool reversed = start.key > end.key;
        /* Holding about half of its roads, as most districts do. */
        brief->roads[i] = (cnb_border_road){cnb_template_route(measures, zone->cell, face, i), reversed, reversed};
        brief->roads[i].route.built = zone->built[i];
    }
    return brief->roads != NULL;
}
