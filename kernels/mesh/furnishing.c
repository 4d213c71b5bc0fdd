#include "mesh/furnishing.h"

#include "mesh/furniture/avenues.h"
#include "mesh/furniture/lamps.h"
#include "mesh/furniture/parking.h"
#include "mesh/furniture/planting.h"
#include "mesh/furniture/yards.h"

#include <stdlib.h>
#include <string.h>

static bool furnish_roads(const cnb_tables *city, const cnb_obstacles *obstacles, cnb_mesh *mesh) {
    bool done = true;
    for (size_t i = 0; done && i < mesh->half_roads.count; i++) {
        const cnb_kerbside side = cnb_kerbside_of(&mesh->half_roads.items[i]);
        done = cnb_add_lamps(&side, mesh) && cnb_line_with_trees(city, &side, obstacles, mesh) &&
               cnb_park_at_kerb(&side, obstacles, mesh);
    }
    return done;
}

bool cnb_furnish_district(const cnb_tables *city, size_t district, cnb_mesh *mesh) {
    const cnb_tables rows = cnb_district_rows(city, district);
    cnb_arena arena = {0};
    cnb_obstacles obstacles;
    const bool done = cnb_lay_out_yards(&rows, &arena, mesh) &&
                      cnb_find_obstacles(mesh, &rows.buildings, &arena, &obstacles) &&
                      furnish_roads(city, &obstacles, mesh) && cnb_plant_tiles(&obstacles, NULL, mesh);
    cnb_arena_free(&arena);
    return done;
}

bool cnb_furnish_rim(const cnb_tables *city, cnb_mesh *mesh) {
    return furnish_roads(city, &(cnb_obstacles){.index.bounds = CNB_EMPTY_BOX}, mesh);
}

bool cnb_furnish_country(const cnb_hinterland *hinterland, cnb_mesh *mesh) {
    cnb_obstacles roads = hinterland->roads;
    roads.index.found = malloc((roads.count + 1) * sizeof *roads.index.found); /* other threads share the rest */
    roads.offset = cnb_origin_m(mesh);
    const bool done = roads.index.found && cnb_plant_tiles(&roads, hinterland, mesh);
    free(roads.index.found);
    return done;
}

/* The bytes a building and a block are fitted to the presets. Gardens take the most, and more so where trees thrive. */
size_t cnb_likely_furniture_bytes(const cnb_tables *city, size_t district) {
    const cnb_tables rows = cnb_district_rows(city, district);
    const size_t land =
        cnb_land_row_at(&city->world, 0.001 * city->districts.x_mm[district], 0.001 * city->districts.y_mm[district]);
    const float thrives =
        cnb_woods_thrive((float)city->land.moisture[land] / 255, 0.1f * (float)city->land.temperature_dc[land]);
    const bool has_gardens = rows.blocks.count > 0 && memchr(rows.blocks.use, CNB_BLOCK_GARDENS, rows.blocks.count);
    const size_t for_lots = rows.buildings.count * (has_gardens ? 66 + (size_t)(45 * thrives) : 48);
    const size_t for_streets = rows.blocks.count * 1200;
    return for_lots > for_streets ? for_lots : for_streets;
}

void cnb_furniture_clear(cnb_furniture *furniture) {
    furniture->trees.count = furniture->lamps.count = furniture->cars.count = 0;
    furniture->yards.count = furniture->lights.count = 0;
}

void cnb_furniture_free(cnb_furniture *furniture) {
    free(furniture->trees.items);
    free(furniture->lamps.items);
    free(furniture->cars.items);
    free(furniture->yards.items);
    free(furniture->lights.items);
}
