/* Each block's outline gives three rings (centre line, kerb, back of the sidewalk), and the surfaces lie between. */
#include "mesh/surfaces.h"

#include "base/plane.h"
#include "mesh/triangulate.h"

#include <string.h>

/* The cosine of the least turn that a road makes at a junction. */
#define COS_JUNCTION_TURN 0.82f

typedef struct {
    cnb_vec centre, kerb, back;
    float z;
} outline_row;

typedef struct {
    float reach_m;
    uint32_t corners;
} node_junction;

typedef struct {
    const cnb_tables *rows;
    cnb_mesh *mesh;
    outline_row *outline;     /* for each kerb row */
    cnb_point_cm *back_cm;    /* likewise */
    node_junction *junctions; /* for each node */
    uint32_t *ring;
    uint32_t (*triangles)[3];
} surface_builder;

size_t cnb_surface_scratch_bytes(const cnb_tables *rows) {
    return rows->kerbs.count * (sizeof(outline_row) + sizeof(cnb_point_cm) + 4 * sizeof(uint32_t)) +
           rows->nodes.count * sizeof(node_junction);
}

static cnb_point_cm node_cm(const surface_builder *builder, size_t node) {
    const cnb_nodes *nodes = &builder->rows->nodes;
    return (cnb_point_cm){(int32_t)(((int64_t)nodes->x_mm[node] - builder->mesh->origin.x_mm) / 10),
                          (int32_t)(((int64_t)nodes->y_mm[node] - builder->mesh->origin.y_mm) / 10)};
}

static cnb_vec in_metres(cnb_point_cm point) {
    return (cnb_vec){0.01f * (float)point.x, 0.01f * (float)point.y};
}

static float node_z(const surface_builder *builder, size_t node) {
    return 0.001f * (float)((int64_t)builder->rows->nodes.z_mm[node] - builder->mesh->origin.z_mm);
}

static void place_outlines(const surface_builder *builder) {
    const cnb_kerbs *kerbs = &builder->rows->kerbs;
    for (size_t row = 0; row < kerbs->count; row++) {
        const cnb_point_cm node = node_cm(builder, kerbs->node[row]);
        const cnb_point_cm kerb = {node.x + kerbs->dx_cm[row], node.y + kerbs->dy_cm[row]};
        builder->back_cm[row] = (cnb_point_cm){node.x + kerbs->back_dx_cm[row], node.y + kerbs->back_dy_cm[row]};
        builder->outline[row] = (outline_row){in_metres(node), in_metres(kerb), in_metres(builder->back_cm[row]),
                                              node_z(builder, kerbs->node[row])};
    }
}

static cnb_vec direction(cnb_vec from, cnb_vec to) {
    return cnb_scale(cnb_sub(to, from), 1 / cnb_max(cnb_length(cnb_sub(to, from)), 1e-3f));
}

/* A junction is a node that is a corner of two blocks, or of one block between two wide roads. */
static void find_junctions(const surface_builder *builder, size_t first, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const outline_row *row = &builder->outline[first + i];
        const cnb_vec in = direction(builder->outline[first + (i + count - 1) % count].centre, row->centre);
        const cnb_vec out = direction(row->centre, builder->outline[first + (i + 1) % count].centre);
        if (cnb_cross(in, out) <= 0 || cnb_dot(in, out) > COS_JUNCTION_TURN)
            continue;
        const cnb_vec kerb = cnb_sub(row->kerb, row->centre);
        node_junction *junction = &builder->junctions[builder->rows->kerbs.node[first + i]];
        junction->reach_m = cnb_max(junction->reach_m, cnb_max(cnb_dot(kerb, out), -cnb_dot(kerb, in)));
        junction->corners += cnb_min(cnb_cross(in, kerb), cnb_cross(out, kerb)) >= CNB_LANED_HALF_WIDTH_M ? 2 : 1;
    }
}

static float junction_reach(const surface_builder *builder, size_t row) {
    const node_junction junction = builder->junctions[builder->rows->kerbs.node[row]];
    return junction.corners >= 2 ? junction.reach_m : -1;
}

static bool same_place(cnb_vec a, cnb_vec b) {
    return a.x == b.x && a.y == b.y;
}

typedef struct {
    cnb_vec from, to;
    float from_z, to_z;
} edge;

/* The patch between two edges that run the same way, with the far one on the near one's left. */
static cnb_patch *add_band(cnb_mesh *mesh, uint32_t material, edge near, edge far) {
    cnb_patch *patch = &mesh->patches[mesh->patch_count++];
    *patch = (cnb_patch){.corners = {{near.from.x, near.from.y, near.from_z},
                                     {near.to.x, near.to.y, near.to_z},
                                     {far.to.x, far.to.y, far.to_z},
                                     {far.from.x, far.from.y, far.from_z}},
                         .material = material};
    return patch;
}

static void add_street_side(const surface_builder *builder, size_t row, size_t next) {
    const outline_row a = builder->outline[row], b = builder->outline[next];
    const edge centre = {a.centre, b.centre, a.z, b.z}, gutter = {a.kerb, b.kerb, a.z, b.z};
    const edge kerb = {a.kerb, b.kerb, a.z + CNB_KERB_HEIGHT_M, b.z + CNB_KERB_HEIGHT_M};
    const edge back = {a.back, b.back, kerb.from_z, kerb.to_z};

    const bool in_bulb = same_place(a.centre, b.centre);
    cnb_patch *road = add_band(builder->mesh, in_bulb ? CNB_MATERIAL_ASPHALT : CNB_MATERIAL_ROAD, centre, gutter);
    const cnb_vec way = direction(a.centre, b.centre);
    road->junction_m[0] = junction_reach(builder, row);
    road->junction_m[1] = junction_reach(builder, next);
    road->half_width_m = cnb_min(cnb_cross(way, cnb_sub(a.kerb, a.centre)), cnb_cross(way, cnb_sub(b.kerb, a.centre)));
    if (!same_place(a.kerb, b.kerb))
        add_band(builder->mesh, CNB_MATERIAL_KERB, gutter, kerb);
    if (!same_place(a.kerb, a.back) || !same_place(b.kerb, b.back))
        add_band(builder->mesh, CNB_MATERIAL_SIDEWALK, kerb, back);
}

static void add_block_ground(const surface_builder *builder, size_t first, size_t count, cnb_block_use use) {
    static const uint32_t materials[CNB_BLOCK_USE_COUNT] = {CNB_MATERIAL_YARD, CNB_MATERIAL_GARDEN, CNB_MATERIAL_PARK};
    uint32_t(*triangles)[3] = builder->triangles;
    const size_t made = cnb_triangulate(builder->back_cm + first, count, builder->ring, triangles);
    for (size_t t = 0; t < made; t++) {
        uint32_t corners[4] = {triangles[t][0], triangles[t][1], triangles[t][2], triangles[t][2]};
        if (t + 1 < made && triangles[t + 1][0] == corners[0] && triangles[t + 1][1] == corners[2])
            corners[3] = triangles[++t][2];
        cnb_patch *patch = &builder->mesh->patches[builder->mesh->patch_count++];
        *patch = (cnb_patch){.material = materials[use]};
        for (int c = 0; c < 4; c++) {
            const outline_row *row = &builder->outline[first + corners[c]];
            patch->corners[c][0] = row->back.x;
            patch->corners[c][1] = row->back.y;
            patch->corners[c][2] = row->z + CNB_KERB_HEIGHT_M;
        }
    }
}

void cnb_mesh_surfaces(const cnb_tables *rows, void *scratch, cnb_mesh *mesh) {
    surface_builder builder = {.rows = rows, .mesh = mesh, .outline = scratch};
    builder.back_cm = (cnb_point_cm *)(builder.outline + rows->kerbs.count);
    builder.junctions = (node_junction *)(builder.back_cm + rows->kerbs.count);
    builder.ring = (uint32_t *)(builder.junctions + rows->nodes.count);
    builder.triangles = (uint32_t(*)[3])(builder.ring + rows->kerbs.count);
    memset(builder.junctions, 0, rows->nodes.count * sizeof *builder.junctions);

    const cnb_blocks *blocks = &rows->blocks;
    place_outlines(&builder);
    for (size_t block = 0; block < blocks->count; block++)
        find_junctions(&builder, blocks->kerb_first[block], blocks->kerb_count[block]);
    for (size_t block = 0; block < blocks->count; block++) {
        const size_t first = blocks->kerb_first[block], count = blocks->kerb_count[block];
        for (size_t i = 0; i < count; i++)
            add_street_side(&builder, first + i, first + (i + 1) % count);
        add_block_ground(&builder, first, count, blocks->use[block]);
    }
}
