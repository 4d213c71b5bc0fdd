/* A district: each block's roads and ground, and its buildings. */
#include "mesh/buildings/massing.h"
#include "mesh/furnishing.h"
#include "mesh/paving.h"
#include "mesh/roadside.h"
#include "plan/measures.h"

#include <stdlib.h>

/* A paved block has backland if its area is more than its perimeter times this share of its lots' depth. */
#define BACKLAND_SHARE 0.7f

struct cnb_mesh_scratch {
    cnb_road_index index;
    cnb_verges nodes, verges; /* of the block in hand */
    cnb_ground_points outline;
    cnb_terrain_piece ground;
    float lot_depth_m; /* in the district in hand */
};

void cnb_mesh_free(cnb_mesh *mesh) {
    if (mesh->scratch) {
        free(mesh->scratch->nodes.items);
        cnb_index_free(&mesh->scratch->index);
        free(mesh->scratch->verges.items);
        free(mesh->scratch->outline.items);
        cnb_terrain_free(&mesh->scratch->ground);
    }
    free(mesh->scratch);
    free(mesh->half_roads.items);
    free(mesh->patches.items);
    free(mesh->tiles.items);
    free(mesh->parts.items);
    cnb_furniture_free(&mesh->furniture);
    *mesh = (cnb_mesh){0};
}

void cnb_mesh_clear(cnb_mesh *mesh) {
    mesh->half_roads.count = mesh->patches.count = mesh->tiles.count = mesh->parts.count = 0;
    cnb_furniture_clear(&mesh->furniture);
}

size_t cnb_likely_mesh_bytes(const cnb_tables *city, size_t district, cnb_detail detail) {
    uint32_t *const *rows = city->districts.rows;
    const size_t kerbs = rows[CNB_KERBS][district], points = rows[CNB_GROUND][district];
    return (kerbs + points / 27) * sizeof(cnb_half_road) + (kerbs / 3 + points / 16) * sizeof(cnb_tile) +
           cnb_likely_building_bytes(rows[CNB_BUILDINGS][district], detail) +
           (detail == CNB_DETAIL_FULL ? cnb_likely_furniture_bytes(city, district) : 0);
}

static bool place_nodes(const cnb_tables *rows, size_t block, const cnb_ground_reader *ground, cnb_verges *nodes) {
    const cnb_kerbs *kerbs = &rows->kerbs;
    nodes->count = 0;
    if (!CNB_MAKE_ROOM(*nodes, rows->blocks.kerb_count[block]))
        return false;
    for (size_t row = rows->blocks.kerb_first[block]; nodes->count < rows->blocks.kerb_count[block]; row++) {
        const cnb_point_cm at = cnb_node_point(&rows->nodes, kerbs->node[row]);
        nodes->items[nodes->count++] = (cnb_verge){at,
                                                   {at.x + kerbs->dx_cm[row], at.y + kerbs->dy_cm[row]},
                                                   {at.x + kerbs->back_dx_cm[row], at.y + kerbs->back_dy_cm[row]},
                                                   0.001f * (float)rows->nodes.z_mm[kerbs->node[row]],
                                                   .way = kerbs->way[row],
                                                   .is_node = true,
                                                   .ground = ground};
    }
    return true;
}

/* The points of a district's ground that lie within a block's bounds. */
typedef struct {
    cnb_terrain_piece *piece;
    const cnb_ground_reader *ground;
    int64_t column, row;
    cnb_tolerance tolerance;
} block_grid;

static bool offer_grid_point(void *context, uint32_t column, uint32_t row) {
    const block_grid *block = context;
    const double cell_cm = 0.1 / block->ground->grid.cells_a_mm;
    const cnb_point_cm at = {(int32_t)lrint((double)(block->column + column) * cell_cm),
                             (int32_t)lrint((double)(block->row + row) * cell_cm)};
    cnb_delaunay *triangles = &block->piece->triangles;
    if (!triangles->edges.items[cnb_delaunay_find(triangles, at)].is_kept)
        return true;
    const cnb_ground_point point = cnb_read_ground(block->ground, at);
    return cnb_terrain_offer(block->piece, &point, &block->tolerance);
}

static bool refine_block(const cnb_ground_reader *ground, cnb_point_cm least, cnb_point_cm most, cnb_block_use use,
                         cnb_terrain_piece *piece) {
    const cnb_ground_grid *grid = &ground->grid;
    const double cells_a_cm = 10 * grid->cells_a_mm;
    const double column = fmax(ceil(least.x * cells_a_cm), grid->column),
                 row = fmax(ceil(least.y * cells_a_cm), grid->row);
    const double columns = fmin(floor(most.x * cells_a_cm) + 1, (double)grid->column + grid->columns) - column;
    const double rows = fmin(floor(most.y * cells_a_cm) + 1, (double)grid->row + grid->rows) - row;
    block_grid block = {
        piece, ground, (int64_t)column, (int64_t)row, {0.4f, use == CNB_BLOCK_WILD ? 0.15f : INFINITY, 2}};
    return !grid->steps ||
           cnb_visit_coarse_first((uint32_t)fmax(columns, 0), (uint32_t)fmax(rows, 0), offer_grid_point, &block);
}

static uint8_t material_of(cnb_block_use use, const cnb_ground_points *outline, float lot_depth_m) {
    static const uint8_t materials[CNB_BLOCK_USE_COUNT] = {CNB_MATERIAL_YARD, CNB_MATERIAL_GARDEN, CNB_MATERIAL_PARK,
                                                           CNB_MATERIAL_COUNTRY};
    float twice_area = 0, perimeter_m = 0;
    for (size_t to = 0, from = outline->count - 1; use == CNB_BLOCK_PAVED && to < outline->count; from = to++) {
        const cnb_vec side = cnb_span_m(outline->items[from].at, outline->items[to].at);
        twice_area += cnb_cross(cnb_span_m(outline->items[0].at, outline->items[from].at), side);
        perimeter_m += cnb_length(side);
    }
    return twice_area > 2 * BACKLAND_SHARE * lot_depth_m * perimeter_m ? CNB_MATERIAL_BACKLAND : materials[use];
}

static bool add_block_ground(const cnb_ground_reader *ground, cnb_block_use use, cnb_mesh *mesh) {
    const cnb_ground_points *outline = &mesh->scratch->outline;
    cnb_terrain_piece *piece = &mesh->scratch->ground;
    cnb_point_cm least = outline->items[0].at, most = least;
    for (const cnb_ground_point *point = outline->items; point < outline->items + outline->count; point++) {
        least = (cnb_point_cm){point->at.x < least.x ? point->at.x : least.x,
                               point->at.y < least.y ? point->at.y : least.y};
        most = (cnb_point_cm){point->at.x > most.x ? point->at.x : most.x, point->at.y > most.y ? point->at.y : most.y};
    }
    const int32_t room = (most.x - least.x) / 2 + (most.y - least.y) / 2 + 100;
    bool done = cnb_terrain_start(piece, &(cnb_ground_point){{least.x - room, least.y - room}},
                                  &(cnb_ground_point){{most.x + room, most.y + room}}) &&
                cnb_terrain_add_outline(piece, outline->items, outline->count) &&
                cnb_terrain_close_outlines(piece, false) && refine_block(ground, least, most, use, piece) &&
                cnb_terrain_finish(piece);
    const uint8_t material = material_of(use, outline, mesh->scratch->lot_depth_m);
    for (size_t i = 0; done && i < piece->facets.count; i++)
        done = cnb_terrain_emit(piece, piece->facets.items[i], material, mesh);
    return done;
}

static bool add_block(const cnb_tables *rows, size_t block, const cnb_ground_reader *ground, cnb_mesh *mesh) {
    cnb_verges *nodes = &mesh->scratch->nodes, *verges = &mesh->scratch->verges;
    verges->count = 0;
    bool done = place_nodes(rows, block, ground, nodes) &&
                cnb_shape_run(&mesh->scratch->index, nodes->items, nodes->count, verges);
    const size_t count = verges->count;
    for (size_t i = 0; done && i < count; i++)
        done = cnb_pave(cnb_stretch_at(verges->items, count, i), mesh);
    return done && (count == 0 || (cnb_trace_ground(verges->items, count, &mesh->scratch->outline) &&
                                   add_block_ground(ground, rows->blocks.use[block], mesh)));
}

bool cnb_mesh_district(const cnb_city *whole, size_t district, cnb_detail detail, cnb_mesh *mesh, cnb_error *error) {
    const cnb_tables *city = &whole->tables;
    const cnb_tables rows = cnb_district_rows(city, district);
    const cnb_ground_reader ground = {city, cnb_district_ground(city, district)};
    const cnb_districts *districts = &city->districts;
    mesh->origin = (cnb_position){districts->x_mm[district], districts->y_mm[district], districts->z_mm[district]};
    cnb_mesh_clear(mesh);
    if (!mesh->scratch)
        mesh->scratch = calloc(1, sizeof *mesh->scratch);
    if (!mesh->scratch)
        return CNB_OUT_OF_MEMORY(error, "a district's mesh");
    const cnb_measures measures = cnb_measure(&whole->params, INFINITY);
    mesh->scratch->lot_depth_m = cnb_lot_depth(&measures, cnb_type_of(&whole->params, districts->type[district]));
    bool done =
        cnb_index_district(&mesh->scratch->index, district, &ground) && cnb_add_buildings(whole, &rows, detail, mesh);
    for (size_t block = 0; done && block < rows.blocks.count; block++)
        done = add_block(&rows, block, &ground, mesh);
    done = done && (detail != CNB_DETAIL_FULL || cnb_furnish_district(city, district, mesh));
    return done || CNB_OUT_OF_MEMORY(error, "a district's mesh");
}
