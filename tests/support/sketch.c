#include "support/sketch.h"

#include "support/support.h"

#include <conurb/land.h>

enum { DISTRICTS = 2, ROOM = 1024, CELL_M = 10, REACH = 20, SIDE = 2 * REACH + 1, POINTS = SIDE * SIDE };

static int32_t in_mm(double metres) {
    return (int32_t)lrint(1000 * metres);
}

cnb_city *blank_sketch(void) {
    const cnb_params params = cnb_params_default();
    cnb_city *city = cnb_city_create(&params);
    size_t capacity[CNB_TABLE_COUNT];
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        capacity[table] = (size_t)DISTRICTS * ROOM;
    EXPECT_OK(city && cnb_city_reserve(city, CNB_PLAN_TABLES, capacity, &error) &&
              cnb_city_reserve(city, CNB_DISTRICT_TABLES, capacity, &error));
    city->tables.world.ground_cell_mm[0] = 1000 * CELL_M;
    city->tables.world.ground_step_mm[0] = 10;
    for (size_t row = 0; row < POINTS; row++)
        city->tables.depths.depth_cm[row] = -500;
    cnb_districts *districts = &city->tables.districts;
    districts->count = DISTRICTS;
    for (size_t d = 0; d < DISTRICTS; d++) {
        districts->x_mm[d] = d ? 70000 : -30000;
        districts->ground_column[d] = districts->ground_row[d] = -REACH;
        districts->ground_columns[d] = SIDE;
        districts->rows[CNB_GROUND][d] = districts->rows[CNB_DEPTHS][d] = POINTS;
        for (int table = CNB_NODES; table < CNB_TABLE_COUNT; table++)
            districts->first[table][d] = d * ROOM;
    }
    return city;
}

void sketch_height(cnb_city *city, int x, double z_m) {
    for (int row = 0; row < SIDE; row++)
        city->tables.ground.steps[row * SIDE + REACH + x / CELL_M] = (uint16_t)lrint(100 * z_m);
}

void sketch_water(cnb_city *city, int x, double depth_m) {
    for (int row = 0; row < SIDE; row++)
        city->tables.depths.depth_cm[row * SIDE + REACH + x / CELL_M] = (int16_t)lrint(100 * depth_m);
}

static size_t add_row(cnb_city *city, size_t district, int table) {
    assert_true(city->tables.districts.rows[table][district] < ROOM);
    return district * ROOM + city->tables.districts.rows[table][district]++;
}

static uint16_t node_at(cnb_city *city, size_t district, point at) {
    const cnb_nodes nodes = cnb_district_rows(&city->tables, district).nodes;
    for (size_t node = 0; node < nodes.count; node++)
        if (nodes.x_mm[node] == in_mm(at.x) && nodes.y_mm[node] == in_mm(at.y))
            return (uint16_t)node;
    const cnb_ground_grid ground = cnb_district_ground(&city->tables, district);
    const size_t node = add_row(city, district, CNB_NODES) % ROOM;
    nodes.x_mm[node] = in_mm(at.x);
    nodes.y_mm[node] = in_mm(at.y);
    nodes.z_mm[node] = cnb_ground_z_mm(&ground, in_mm(at.x), in_mm(at.y));
    return (uint16_t)node;
}

size_t sketch_street(cnb_city *city, size_t district, point from, point to) {
    const cnb_roads *roads = &city->tables.roads;
    const size_t row = add_row(city, district, CNB_ROADS);
    roads->from[row] = node_at(city, district, from);
    roads->to[row] = node_at(city, district, to);
    roads->width_cm[row] = 800;
    roads->road_class[row] = CNB_STREET;
    return row;
}

size_t sketch_lot(cnb_city *city, size_t district, point centre) {
    const cnb_lots *lots = &city->tables.lots;
    const size_t row = add_row(city, district, CNB_LOTS);
    lots->x_mm[row] = in_mm(centre.x - 5);
    lots->y_mm[row] = in_mm(centre.y - 5);
    lots->dx_cm[0][row] = lots->dx_cm[1][row] = lots->dy_cm[1][row] = lots->dy_cm[2][row] = 1000;
    return row;
}

size_t sketch_building(cnb_city *city, size_t district, point centre) {
    const cnb_buildings *buildings = &city->tables.buildings;
    const size_t row = add_row(city, district, CNB_BUILDINGS);
    buildings->x_mm[row] = in_mm(centre.x);
    buildings->y_mm[row] = in_mm(centre.y);
    buildings->plinth_dm[row] = 5;
    for (int c = 0; c < 4; c++) {
        buildings->dx_cm[c][row] = c == 1 || c == 2 ? 500 : -500;
        buildings->dy_cm[c][row] = c >= 2 ? 500 : -500;
    }
    return row;
}
