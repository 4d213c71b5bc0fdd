#include "scope.h"

#include <stdlib.h>

/* Wider land has its water traced more coarsely than its districts' ground. */
enum { MOST_WATER_CELLS = 8192 };

static const int layer_tables[CNB_WATER_LAYER] = {
    [CNB_DISTRICT_LAYER] = CNB_DISTRICTS, [CNB_BUILDING_LAYER] = CNB_BUILDINGS, [CNB_ROAD_LAYER] = CNB_ROADS,
    [CNB_LOT_LAYER] = CNB_LOTS,           [CNB_BLOCK_LAYER] = CNB_BLOCKS,       [CNB_PARK_LAYER] = CNB_BLOCKS};

uint64_t cnb_feature_id(const cnb_export_scope *scope, cnb_export_layer layer, size_t part, size_t row) {
    return scope->first_id[layer] + row +
           (layer == CNB_WATER_LAYER ? part * CNB_IDS_A_WATER_TILE : scope->before[part].rows[layer_tables[layer]]);
}

static bool number_features(cnb_export_scope *scope) {
    const cnb_districts *districts = &scope->city->districts;
    cnb_rows_before *before = scope->before = calloc(districts->count + 1, sizeof *before);
    if (!before)
        return false;
    for (size_t d = 0; d < districts->count; d++) {
        before[d + 1].rows[CNB_DISTRICTS] = d + 1;
        for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
            before[d + 1].rows[table] = before[d].rows[table] + districts->rows[table][d];
    }
    scope->first_id[0] = 1;
    for (int layer = 0; layer < CNB_WATER_LAYER; layer++)
        scope->first_id[layer + 1] = scope->first_id[layer] + before[districts->count].rows[layer_tables[layer]];
    return true;
}

static bool append(cnb_index_list *list, size_t index) {
    if (!CNB_MAKE_ROOM(*list, 1))
        return false;
    list->items[list->count++] = index;
    return true;
}

static cnb_rectangle bounds_of(const cnb_nodes *nodes) {
    int32_t west = INT32_MAX, south = INT32_MAX, east = INT32_MIN, north = INT32_MIN;
    for (size_t node = 0; node < nodes->count; node++) {
        const int32_t x = nodes->x_mm[node], y = nodes->y_mm[node];
        west = x < west ? x : west;
        east = x > east ? x : east;
        south = y < south ? y : south;
        north = y > north ? y : north;
    }
    return (cnb_rectangle){west, south, east, north};
}

static bool list_districts(cnb_export_scope *scope) {
    for (size_t district = 0; district < scope->city->districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(scope->city, district);
        if (cnb_rectangles_meet(bounds_of(&rows.nodes), scope->region) && !append(&scope->districts, district))
            return false;
    }
    return true;
}

static bool list_tiles(cnb_export_scope *scope, cnb_rectangle land) {
    cnb_water_tiles *water = &scope->water;
    water->cell_mm = scope->city->world.ground_cell_mm[0];
    while (fmax(land.east - land.west, land.north - land.south) > MOST_WATER_CELLS * water->cell_mm)
        water->cell_mm *= 2;
    const double side = CNB_WATER_TILE_CELLS * water->cell_mm;
    water->column = (int32_t)floor(land.west / side);
    water->row = (int32_t)floor(land.south / side);
    water->columns = (size_t)(ceil(land.east / side) - water->column);
    water->rows = (size_t)(ceil(land.north / side) - water->row);

    const cnb_rectangle wanted = scope->land_region;
    if (wanted.west >= wanted.east || wanted.south >= wanted.north)
        return true;
    for (size_t row = 0; row < water->rows; row++) {
        for (size_t column = 0; column < water->columns; column++) {
            const double west = side * (water->column + (double)column), south = side * (water->row + (double)row);
            if (cnb_rectangles_meet((cnb_rectangle){west, south, west + side, south + side}, wanted) &&
                !append(&scope->tiles, row * water->columns + column))
                return false;
        }
    }
    return true;
}

static cnb_rectangle in_millimetres(cnb_extent extent) {
    return (cnb_rectangle){round(1000 * extent.west), round(1000 * extent.south), round(1000 * extent.east),
                           round(1000 * extent.north)};
}

bool cnb_scope_create(const cnb_city *whole, const cnb_export_request *request, cnb_export_scope *scope,
                      cnb_error *error) {
    const cnb_tables *city = &whole->tables;
    const cnb_rectangle land = in_millimetres(cnb_land_extent(city));
    const cnb_rectangle region = request->has_region ? in_millimetres(request->region)
                                                     : (cnb_rectangle){-INFINITY, -INFINITY, INFINITY, INFINITY};
    *scope = (cnb_export_scope){.city = city,
                                .catalogue = cnb_catalogue_of(&whole->params),
                                .globe = cnb_globe_of(&city->world),
                                .threads = request->threads,
                                .region = region,
                                .land_region = {fmax(land.west, region.west), fmax(land.south, region.south),
                                                fmin(land.east, region.east), fmin(land.north, region.north)}};
    if (!number_features(scope) || !list_districts(scope) || !list_tiles(scope, land))
        return CNB_OUT_OF_MEMORY(error, "the export");
    return cnb_land_view_create(city, request->kernels, &scope->land, error);
}

void cnb_scope_free(cnb_export_scope *scope) {
    cnb_land_view_free(scope->land);
    free(scope->before);
    free(scope->districts.items);
    free(scope->tiles.items);
}
