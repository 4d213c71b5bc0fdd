#include "mesh/verges.h"

#include <stdlib.h>

/* A road bends where it would otherwise be this far from the ground, in lengths of no less than half of the second. */
#define ROAD_TOLERANCE_MM 300
#define SHORTEST_SPLIT_M 40.0f

#define DECK_DEPTH_M 1.6f
#define BALUSTRADE_M 1.0f
#define PIER_HALF_THICKNESS_M 0.9f

void cnb_read_climate(const cnb_tables *city, cnb_ground_point *point) {
    const cnb_world *world = &city->world;
    const size_t columns = world->land_columns[0];
    const double per_mm = 1.0 / world->land_cell_mm[0];
    cnb_ground_square at;
    at.first = cnb_ground_line((10.0 * point->at.x - world->west_mm[0]) * per_mm, 0, world->land_columns[0], &at.east) +
               cnb_ground_line((10.0 * point->at.y - world->south_mm[0]) * per_mm, 0, world->land_rows[0], &at.north) *
                   columns;
    const uint8_t *wet = city->land.moisture + at.first;
    const int16_t *warm = city->land.temperature_dc + at.first;
    point->moisture = (float)cnb_bilinear(at, wet[0], wet[1], wet[columns], wet[columns + 1]) / 255;
    point->celsius = 0.1f * (float)cnb_bilinear(at, warm[0], warm[1], warm[columns], warm[columns + 1]);
}

static int32_t z_mm_at(const cnb_ground_reader *reader, cnb_point_cm at) {
    return cnb_ground_z_mm(&reader->grid, (int32_t)(10U * (uint32_t)at.x), (int32_t)(10U * (uint32_t)at.y));
}

cnb_ground_point cnb_read_ground(const cnb_ground_reader *reader, cnb_point_cm at) {
    const cnb_ground_grid *grid = &reader->grid;
    cnb_ground_point point = {
        at, 0.001f * (float)z_mm_at(reader, at),
        cnb_ground_depth_m(grid, (int32_t)(10U * (uint32_t)at.x), (int32_t)(10U * (uint32_t)at.y))};
    if (grid->steps) {
        const int32_t reach = (int32_t)fmin(0.05 / grid->cells_a_mm + 1, 1e4);
        const float per_mm = 0.05f / (float)reach;
        point.slope[0] = per_mm * ((float)z_mm_at(reader, (cnb_point_cm){at.x + reach, at.y}) -
                                   (float)z_mm_at(reader, (cnb_point_cm){at.x - reach, at.y}));
        point.slope[1] = per_mm * ((float)z_mm_at(reader, (cnb_point_cm){at.x, at.y + reach}) -
                                   (float)z_mm_at(reader, (cnb_point_cm){at.x, at.y - reach}));
    }
    cnb_read_climate(reader->city, &point);
    return point;
}

static cnb_point_cm halfway(cnb_point_cm a, cnb_point_cm b) {
    return (cnb_point_cm){(a.x + b.x) >> 1, (a.y + b.y) >> 1};
}

static bool leaves_ground(const cnb_ground_reader *ground, cnb_point_cm a, cnb_point_cm b) {
    if (!ground->grid.steps || cnb_length(cnb_span_m(a, b)) < SHORTEST_SPLIT_M)
        return false;
    const cnb_point_cm middle = halfway(a, b), quarters[] = {halfway(a, middle), middle, halfway(middle, b)};
    const int64_t from_mm = z_mm_at(ground, a), to_mm = z_mm_at(ground, b);
    for (int i = 0; i < 3; i++)
        if (llabs(4LL * z_mm_at(ground, quarters[i]) - (3 - i) * from_mm - (i + 1) * to_mm) > 4LL * ROAD_TOLERANCE_MM)
            return true;
    return false;
}

static cnb_point_cm beside(cnb_point_cm centre, cnb_point_cm from, cnb_point_cm to) {
    const float length_m = cnb_length(cnb_span_m(from, to)),
                along_m = cnb_dot(cnb_span_m(from, centre), cnb_heading(from, to));
    return along_m >= length_m ? to : cnb_moved(from, cnb_scale(cnb_heading(from, to), cnb_max(along_m, 0)));
}

static cnb_verge verge_between(const cnb_verge *from, const cnb_verge *to) {
    const cnb_point_cm centre = halfway(from->centre, to->centre);
    const float z_m = from->way == CNB_WAY_BRIDGE ? 0.5f * (from->centre_z_m + to->centre_z_m)
                                                  : 0.001f * (float)z_mm_at(from->ground, centre);
    return (cnb_verge){centre,
                       beside(centre, from->kerb, to->kerb),
                       beside(centre, from->back, to->back),
                       z_m,
                       .junction_m = -1,
                       .way = from->way,
                       .ground = from->ground};
}

/* With no road, the line is split once, so that no stream slips between its points. */
static bool add_verges(const cnb_verge *from, const cnb_verge *to, cnb_verges *verges) {
    if (from->way == CNB_WAY_ROAD ? leaves_ground(from->ground, from->centre, to->centre)
                                  : from->is_node && to->is_node) {
        const cnb_verge middle = verge_between(from, to);
        return add_verges(from, &middle, verges) && add_verges(&middle, to, verges);
    }
    if (!CNB_MAKE_ROOM(*verges, 1))
        return false;
    verges->items[verges->count++] = *from;
    return true;
}

/* A road is level from side to side, but a junction or a bulb lies on the slope, as each of its roads must meet it. */
static void set_heights(const cnb_verge *before, cnb_verge *verge, const cnb_verge *after) {
    const cnb_vec out = cnb_heading(verge->centre, after->centre);
    const bool is_corner = fabsf(cnb_dot(cnb_span_m(verge->centre, verge->kerb), out)) > 2 || cnb_dot(out, out) == 0;
    const bool drapes = is_corner && verge->way == CNB_WAY_ROAD && before->way == CNB_WAY_ROAD;
    verge->kerb_z_m = drapes ? 0.001f * (float)z_mm_at(verge->ground, verge->kerb) : verge->centre_z_m;
    verge->back_z_m = drapes ? 0.001f * (float)z_mm_at(verge->ground, verge->back) : verge->centre_z_m;
}

bool cnb_follow_ground(const cnb_verge *nodes, size_t count, cnb_verges *verges) {
    const size_t first = verges->count;
    for (size_t i = 0; i < count; i++)
        if (!add_verges(&nodes[i], &nodes[(i + 1) % count], verges))
            return false;
    const size_t made = verges->count - first;
    cnb_verge *run = made ? verges->items + first : NULL;
    for (size_t i = 0; i < made; i++)
        set_heights(&run[(i + made - 1) % made], &run[i], &run[(i + 1) % made]);
    for (size_t i = 0; i < 2 * made; i++) { /* twice round, as repeats may span the start */
        const cnb_verge *before = &run[i % made];
        cnb_verge *verge = &run[(i + 1) % made];
        verge->kerb_z_m = cnb_same_point(verge->kerb, before->kerb) ? before->kerb_z_m : verge->kerb_z_m;
        verge->back_z_m = cnb_same_point(verge->back, before->back) ? before->back_z_m : verge->back_z_m;
    }
    return true;
}

typedef struct {
    cnb_point_cm from, to;
    float from_z_m, to_z_m;
} edge;

static edge raised(edge line, float rise_m) {
    return (edge){line.from, line.to, line.from_z_m + rise_m, line.to_z_m + rise_m};
}

/* The patch between two edges that run the same way, with the far one on the near one's left. */
static cnb_patch *add_band(cnb_mesh *mesh, uint32_t material, edge near, edge far) {
    const cnb_point_cm origin = {mesh->origin.x_mm / 10, mesh->origin.y_mm / 10},
                       at[] = {near.from, near.to, far.to, far.from};
    const float z_m[] = {near.from_z_m, near.to_z_m, far.to_z_m, far.from_z_m};
    cnb_patch *patch = &mesh->patches.items[mesh->patches.count++];
    *patch = (cnb_patch){.material = material};
    for (int c = 0; c < 4; c++) {
        patch->corners[c][0] = cnb_span_m(origin, at[c]).x;
        patch->corners[c][1] = cnb_span_m(origin, at[c]).y;
        patch->corners[c][2] = z_m[c] - 0.001f * (float)mesh->origin.z_mm;
    }
    return patch;
}

/* This side's half of a wall across the deck. */
static void add_pier(const cnb_verge *at, cnb_vec way, cnb_mesh *mesh) {
    const cnb_vec ahead = cnb_scale(way, PIER_HALF_THICKNESS_M), behind = cnb_scale(ahead, -1);
    const cnb_point_cm corners[] = {cnb_moved(at->centre, behind), cnb_moved(at->kerb, behind),
                                    cnb_moved(at->kerb, ahead), cnb_moved(at->centre, ahead)};
    const float top_m = at->centre_z_m - DECK_DEPTH_M, foot_m = 0.001f * (float)z_mm_at(at->ground, at->centre) - 4;
    for (int side = 0; side < 3; side++)
        add_band(mesh, CNB_MATERIAL_CONCRETE, (edge){corners[side], corners[side + 1], top_m, top_m},
                 (edge){corners[side], corners[side + 1], foot_m, foot_m});
}

bool cnb_pave(const cnb_verge *before, const cnb_verge *from, const cnb_verge *to, cnb_mesh *mesh) {
    if (!CNB_MAKE_ROOM(mesh->patches, 10))
        return false;
    if ((from->way == CNB_WAY_UNBUILT) != (before->way == CNB_WAY_UNBUILT)) { /* the ground meets the top of the kerb */
        const edge end = from->way == CNB_WAY_UNBUILT
                             ? (edge){from->centre, from->kerb, from->centre_z_m, from->kerb_z_m}
                             : (edge){from->kerb, from->centre, from->kerb_z_m, from->centre_z_m};
        edge top = end;
        *(from->way == CNB_WAY_UNBUILT ? &top.to_z_m : &top.from_z_m) += CNB_KERB_HEIGHT_M;
        add_band(mesh, CNB_MATERIAL_KERB, top, end);
    }
    if (from->way == CNB_WAY_UNBUILT)
        return true;
    const edge centre = {from->centre, to->centre, from->centre_z_m, to->centre_z_m};
    const edge gutter = {from->kerb, to->kerb, from->kerb_z_m, to->kerb_z_m}, kerb = raised(gutter, CNB_KERB_HEIGHT_M);
    const edge back = raised((edge){from->back, to->back, from->back_z_m, to->back_z_m}, CNB_KERB_HEIGHT_M);
    const cnb_vec way = cnb_heading(from->centre, to->centre);

    const bool in_bulb = cnb_same_point(from->centre, to->centre);
    cnb_patch *road = add_band(mesh, in_bulb ? CNB_MATERIAL_ASPHALT : CNB_MATERIAL_ROAD, centre, gutter);
    road->junction_m[0] = from->junction_m;
    road->junction_m[1] = to->junction_m;
    road->half_width_m = cnb_min(cnb_cross(way, cnb_span_m(from->centre, from->kerb)),
                                 cnb_cross(way, cnb_span_m(from->centre, to->kerb)));
    if (!cnb_same_point(from->kerb, to->kerb))
        add_band(mesh, CNB_MATERIAL_KERB, gutter, kerb);
    if (!cnb_same_point(from->kerb, from->back) || !cnb_same_point(to->kerb, to->back))
        add_band(mesh, CNB_MATERIAL_SIDEWALK, kerb, back);
    if (from->way != CNB_WAY_BRIDGE)
        return true;
    add_band(mesh, CNB_MATERIAL_CONCRETE, back, raised(back, BALUSTRADE_M));
    add_band(mesh, CNB_MATERIAL_CONCRETE, raised(back, BALUSTRADE_M), raised(back, -DECK_DEPTH_M - CNB_KERB_HEIGHT_M));
    add_band(mesh, CNB_MATERIAL_CONCRETE, raised(back, -DECK_DEPTH_M - CNB_KERB_HEIGHT_M),
             raised(centre, -DECK_DEPTH_M));
    if (from->is_node && before->way == CNB_WAY_BRIDGE)
        add_pier(from, way, mesh);
    return true;
}

static void add_roadside(const cnb_verge *verge, cnb_point_cm at, float z_m, cnb_ground_points *outline) {
    cnb_ground_point point = cnb_read_ground(verge->ground, at);
    point.z_m = z_m;
    point.depth_m = cnb_min(point.depth_m, -0.5f);
    outline->items[outline->count++] = point;
}

bool cnb_trace_ground(const cnb_verge *verges, size_t count, cnb_ground_points *outline) {
    outline->count = 0;
    if (!CNB_MAKE_ROOM(*outline, 3 * count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const cnb_verge *verge = &verges[i];
        const uint8_t way_in = verges[(i + count - 1) % count].way;
        const bool road_in = way_in == CNB_WAY_ROAD, road_out = verge->way == CNB_WAY_ROAD;
        const float kerb_z_m =
            verge->kerb_z_m + (way_in == CNB_WAY_BRIDGE || verge->way == CNB_WAY_BRIDGE ? 0 : CNB_KERB_HEIGHT_M);
        if (road_in)
            add_roadside(verge, verge->back, verge->back_z_m + CNB_KERB_HEIGHT_M, outline);
        if (road_in && !road_out)
            add_roadside(verge, verge->kerb, kerb_z_m, outline);
        if (!road_in || !road_out)
            outline->items[outline->count++] = cnb_read_ground(verge->ground, verge->centre);
        if (!road_in && road_out) {
            add_roadside(verge, verge->kerb, kerb_z_m, outline);
            add_roadside(verge, verge->back, verge->back_z_m + CNB_KERB_HEIGHT_M, outline);
        }
    }
    return true;
}
