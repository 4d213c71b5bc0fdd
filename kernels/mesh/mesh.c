/* A district: each block's roads and ground, and its buildings. */
#include "mesh/verges.h"

#include <stdlib.h>
#include <string.h>

/* The cosine of the least turn that a road makes at a junction. */
#define COS_JUNCTION_TURN 0.82f
/* A road that is cut into a slope takes the ground beside it lower than a plinth allows for. */
#define CUTTING_ALLOWANCE 2.0f

typedef struct {
    float reach_m;
    uint32_t corners;
} node_junction;

struct cnb_mesh_scratch {
    cnb_verges nodes; /* for each kerb row */
    CNB_LIST(node_junction) junctions;
    cnb_verges verges; /* of the block in hand */
    cnb_ground_points outline;
    cnb_terrain_piece ground;
};

void cnb_mesh_free(cnb_mesh *mesh) {
    if (mesh->scratch) {
        free(mesh->scratch->nodes.items);
        free(mesh->scratch->junctions.items);
        free(mesh->scratch->verges.items);
        free(mesh->scratch->outline.items);
        cnb_terrain_free(&mesh->scratch->ground);
    }
    free(mesh->scratch);
    free(mesh->patches.items);
    free(mesh->tiles.items);
    free(mesh->prisms.items);
    *mesh = (cnb_mesh){0};
}

cnb_mesh_size cnb_likely_mesh_size(const cnb_tables *city, size_t district) {
    uint32_t *const *rows = city->districts.rows;
    const size_t kerbs = rows[CNB_KERBS][district], points = rows[CNB_GROUND][district];
    return (cnb_mesh_size){3 * kerbs + points / 9, kerbs / 3 + points / 16, rows[CNB_BUILDINGS][district]};
}

static float metres_from(int32_t origin_mm, int32_t world_mm) {
    return 0.001f * (float)((int64_t)world_mm - origin_mm);
}

static bool add_prisms(const cnb_buildings *buildings, cnb_mesh *mesh) {
    const cnb_position origin = mesh->origin;
    if (!CNB_MAKE_ROOM(mesh->prisms, buildings->count))
        return false;
    for (size_t row = 0; row < buildings->count; row++) {
        cnb_prism prism = {.base = {metres_from(origin.x_mm, buildings->x_mm[row]),
                                    metres_from(origin.y_mm, buildings->y_mm[row]),
                                    metres_from(origin.z_mm, buildings->z_mm[row])},
                           .height_dm = buildings->height_dm[row],
                           .floors = buildings->floors[row],
                           .style = buildings->style[row],
                           .seed = buildings->seed[row],
                           .plinth_m = CUTTING_ALLOWANCE * 0.1f * (float)buildings->plinth_dm[row]};
        for (int corner = 0; corner < 4; corner++) {
            prism.corners_cm[corner][0] = buildings->dx_cm[corner][row];
            prism.corners_cm[corner][1] = buildings->dy_cm[corner][row];
        }
        mesh->prisms.items[mesh->prisms.count++] = prism;
    }
    return true;
}

/* A junction is a node that is a corner of two blocks, or of one block between two wide roads. */
static void find_junctions(const cnb_verge *block, size_t count, const uint16_t *nodes, node_junction *junctions) {
    for (size_t i = 0; i < count; i++) {
        const cnb_verge *before = &block[(i + count - 1) % count], *row = &block[i];
        const cnb_vec in = cnb_heading(before->centre, row->centre),
                      out = cnb_heading(row->centre, block[(i + 1) % count].centre);
        if (cnb_cross(in, out) <= 0 || cnb_dot(in, out) > COS_JUNCTION_TURN || before->way == CNB_WAY_UNBUILT ||
            row->way == CNB_WAY_UNBUILT)
            continue;
        const cnb_vec kerb = cnb_span_m(row->centre, row->kerb);
        node_junction *junction = &junctions[nodes[i]];
        junction->reach_m = cnb_max(junction->reach_m, cnb_max(cnb_dot(kerb, out), -cnb_dot(kerb, in)));
        junction->corners += cnb_min(cnb_cross(in, kerb), cnb_cross(out, kerb)) >= CNB_LANED_HALF_WIDTH_M ? 2 : 1;
    }
}

static bool place_nodes(const cnb_tables *rows, const cnb_ground_reader *ground, cnb_mesh_scratch *scratch) {
    const cnb_kerbs *kerbs = &rows->kerbs;
    if (!CNB_MAKE_ROOM(scratch->nodes, kerbs->count) || !CNB_MAKE_ROOM(scratch->junctions, rows->nodes.count))
        return false;
    cnb_verge *verges = scratch->nodes.items;
    for (size_t row = 0; row < kerbs->count; row++) {
        const size_t node = kerbs->node[row];
        const cnb_point_cm at = {rows->nodes.x_mm[node] / 10, rows->nodes.y_mm[node] / 10};
        verges[row] = (cnb_verge){at,
                                  {at.x + kerbs->dx_cm[row], at.y + kerbs->dy_cm[row]},
                                  {at.x + kerbs->back_dx_cm[row], at.y + kerbs->back_dy_cm[row]},
                                  0.001f * (float)rows->nodes.z_mm[node],
                                  .way = kerbs->way[row],
                                  .is_node = true,
                                  .ground = ground};
    }
    node_junction *junctions = memset(scratch->junctions.items, 0, rows->nodes.count * sizeof *junctions);
    for (size_t block = 0; block < rows->blocks.count; block++) {
        const size_t first = rows->blocks.kerb_first[block];
        find_junctions(verges + first, rows->blocks.kerb_count[block], kerbs->node + first, junctions);
    }
    for (size_t row = 0; row < kerbs->count; row++)
        verges[row].junction_m = junctions[kerbs->node[row]].corners >= 2 ? junctions[kerbs->node[row]].reach_m : -1;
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

static bool add_block_ground(const cnb_ground_reader *ground, cnb_block_use use, cnb_mesh *mesh) {
    static const uint8_t materials[CNB_BLOCK_USE_COUNT] = {CNB_MATERIAL_YARD, CNB_MATERIAL_GARDEN, CNB_MATERIAL_PARK,
                                                           CNB_MATERIAL_COUNTRY};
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
    for (size_t i = 0; done && i < piece->facets.count; i++)
        done = cnb_terrain_emit(piece, piece->facets.items[i], materials[use], mesh);
    return done;
}

static bool add_block(const cnb_blocks *blocks, size_t block, const cnb_ground_reader *ground, cnb_mesh *mesh) {
    cnb_verges *verges = &mesh->scratch->verges;
    verges->count = 0;
    bool done =
        cnb_follow_ground(mesh->scratch->nodes.items + blocks->kerb_first[block], blocks->kerb_count[block], verges);
    const size_t count = verges->count;
    for (size_t i = 0; done && i < count; i++)
        done =
            cnb_pave(&verges->items[(i + count - 1) % count], &verges->items[i], &verges->items[(i + 1) % count], mesh);
    return done && (count == 0 || (cnb_trace_ground(verges->items, count, &mesh->scratch->outline) &&
                                   add_block_ground(ground, blocks->use[block], mesh)));
}

bool cnb_mesh_district(const cnb_tables *city, size_t district, cnb_mesh *mesh, cnb_error *error) {
    const cnb_tables rows = cnb_district_rows(city, district);
    const cnb_ground_reader ground = {city, cnb_district_ground(city, district)};
    const cnb_districts *districts = &city->districts;
    mesh->origin = (cnb_position){districts->x_mm[district], districts->y_mm[district], districts->z_mm[district]};
    mesh->patches.count = mesh->tiles.count = mesh->prisms.count = 0;
    if (!mesh->scratch)
        mesh->scratch = calloc(1, sizeof *mesh->scratch);
    bool done = mesh->scratch && place_nodes(&rows, &ground, mesh->scratch) && add_prisms(&rows.buildings, mesh);
    for (size_t block = 0; done && block < rows.blocks.count; block++)
        done = add_block(&rows.blocks, block, &ground, mesh);
    return done || CNB_OUT_OF_MEMORY(error, "a district's mesh");
}
