#include "plan/template.h"

#include "base/random.h"
#include "plan/radial.h"

#include <stdlib.h>

/* In cells. Sites stray by JITTER, and their rows and columns meander through random points MEANDER_SPAN apart.
 * With no more than this, each square of four sites holds two Delaunay triangles and no corner is under 55 degrees. */
#define JITTER 0.14f
#define MEANDER 0.5f
#define MEANDER_SPAN 3.7f
/* Junctions nearer than this become one crossroads. */
#define SHORTEST_ROAD 0.2f

enum { SOUTH, EAST, NORTH, WEST };

/* In cells, how far a place lies inside the rectangle that `size` sets. */
static float depth_in_size(const cnb_measures *measures, float column, float row) {
    if (measures->cells[0] == 0)
        return INFINITY;
    return 0.5f + cnb_min(cnb_min(column, (float)(measures->cells[0] - 1) - column),
                          cnb_min(row, (float)(measures->cells[1] - 1) - row));
}

static float wave(uint64_t stream, float cells) {
    const float along = cells * (1 / MEANDER_SPAN) + (float)(stream & 0xff) / 256;
    const int32_t knot = cnb_nearest(along - 0.5f);
    const float t = along - (float)knot;
    const float from = cnb_draw_signed(stream, (uint64_t)knot), to = cnb_draw_signed(stream, (uint64_t)knot + 1);
    return MEANDER * (from + (to - from) * t * t * (3 - 2 * t));
}

/* The meander is two shears, so it leaves the cells' mean area as it was. */
static cnb_vec site_offset(const cnb_measures *measures, uint64_t stream, cnb_cell cell) {
    if (measures->params->layout == CNB_LAYOUT_GRID)
        return (cnb_vec){0, 0};
    const float column = (float)cell.column, row = (float)cell.row, depth = depth_in_size(measures, column, row);
    const float strength = cnb_clamp((depth - 1) / 6, 0, 1);
    const float east = strength * wave(stream, row), north = strength * wave(cnb_scramble(stream), column + east);
    const uint64_t site = cnb_draw(~stream, cnb_cell_key(cell));
    return (cnb_vec){east + JITTER * cnb_draw_signed(site, 0), north + JITTER * cnb_draw_signed(site, 1)};
}

static cnb_vec circumcentre(cnb_vec a, cnb_vec b, cnb_vec c) {
    const cnb_vec ab = cnb_sub(b, a), ac = cnb_sub(c, a);
    const cnb_vec sum = cnb_sub(cnb_scale(ac, cnb_dot(ab, ab)), cnb_scale(ab, cnb_dot(ac, ac)));
    return cnb_step(a, cnb_left(sum), -0.5f / cnb_cross(ab, ac));
}

/* The one or two Voronoi vertices among four sites, and which of them the road through each side leads to. */
typedef struct {
    cnb_vec vertex[2];
    int vertex_of_side[4];
} square_vertices;

/* Works from the square's own corner, so that all four cells around it compute the same bits. */
static square_vertices split_square(const cnb_vec *south, const cnb_vec *north) {
    const cnb_vec a = south[0], b = cnb_add(south[1], (cnb_vec){1, 0});
    const cnb_vec c = cnb_add(north[1], (cnb_vec){1, 1}), d = cnb_add(north[0], (cnb_vec){0, 1});
    square_vertices split = {{circumcentre(a, b, c), circumcentre(a, c, d)}, {[NORTH] = 1, [WEST] = 1}};
    if (cnb_length(cnb_sub(d, split.vertex[0])) < cnb_length(cnb_sub(a, split.vertex[0])))
        split = (square_vertices){{circumcentre(a, b, d), circumcentre(b, c, d)}, {[EAST] = 1, [NORTH] = 1}};
    if (cnb_length(cnb_sub(split.vertex[1], split.vertex[0])) < SHORTEST_ROAD)
        return (square_vertices){.vertex = {cnb_scale(cnb_add(split.vertex[0], split.vertex[1]), 0.5f)}};
    return split;
}

/* In whole centimetres, so that offsets in centimetres from it are exact. */
static cnb_position place(const cnb_measures *measures, cnb_cell cell, cnb_vec offset) {
    const double x_m = (cnb_cell_centre(measures, 0, cell.column) + offset.x) * measures->cell_m[0];
    const double y_m = (cnb_cell_centre(measures, 1, cell.row) + offset.y) * measures->cell_m[1];
    return (cnb_position){10 * (int32_t)lrint(100 * x_m), 10 * (int32_t)lrint(100 * y_m), 0};
}

bool cnb_has_cell(const cnb_measures *measures, cnb_cell cell) {
    const double *size_m = measures->params->size_m;
    if (measures->params->layout != CNB_LAYOUT_RADIAL)
        return size_m[0] == 0 ||
               (cell.column >= 0 && cell.column < measures->cells[0] && cell.row >= 0 && cell.row < measures->cells[1]);
    cnb_face face = {.corner_count = 0};
    bool has = cell.row >= 0 && cell.column >= 0 && cell.column < cnb_count_sectors(cell.row);
    if (has && size_m[0] > 0)
        cnb_radial_face(measures, cell, &face);
    for (size_t i = 0; i < face.corner_count; i++)
        has &= abs(face.corners[i].at.x_mm) <= 500 * size_m[0] && abs(face.corners[i].at.y_mm) <= 500 * size_m[1];
    return has;
}

cnb_position cnb_cell_origin(const cnb_measures *measures, cnb_cell cell) {
    if (measures->params->layout == CNB_LAYOUT_RADIAL)
        return cnb_radial_origin(measures, cell);
    return place(measures, cell, site_offset(measures, cnb_stream(measures->params->seed, 0, CNB_FOR_SITES), cell));
}

static void lattice_face(const cnb_measures *measures, cnb_cell cell, cnb_face *face) {
    /* The four squares that meet at the cell's site, and the sides by which its border enters and leaves each. */
    static const struct {
        int east, north;
        int sides[2];
        int8_t onward[2];
    } squares[4] = {{0, 0, {NORTH, EAST}, {0, -1}},
                    {1, 0, {WEST, NORTH}, {1, 0}},
                    {1, 1, {SOUTH, WEST}, {0, 1}},
                    {0, 1, {EAST, SOUTH}, {-1, 0}}};

    const uint64_t stream = cnb_stream(measures->params->seed, 0, CNB_FOR_SITES);
    cnb_vec sites[3][3];
    for (int i = 0; i < 9; i++)
        sites[i / 3][i % 3] = site_offset(measures, stream, (cnb_cell){cell.column + i % 3 - 1, cell.row + i / 3 - 1});

    face->origin = place(measures, cell, sites[1][1]);
    face->corner_count = 0;
    for (int s = 0; s < 4; s++) {
        const int east = squares[s].east, north = squares[s].north;
        const cnb_cell corner = {cell.column + east - 1, cell.row + north - 1};
        const bool regular = measures->params->layout == CNB_LAYOUT_GRID ||
                             depth_in_size(measures, (float)corner.column + 0.5f, (float)corner.row + 0.5f) <= 0;
        const square_vertices split = regular ? (square_vertices){.vertex = {{0.5f, 0.5f}}}
                                              : split_square(&sites[north][east], &sites[north + 1][east]);
        const int vertices[2] = {split.vertex_of_side[squares[s].sides[0]], split.vertex_of_side[squares[s].sides[1]]};
        const int count = vertices[0] == vertices[1] ? 1 : 2;
        for (int v = 0; v < count; v++) {
            const bool leaves = v + 1 == count;
            face->across[face->corner_count][0] = (int16_t)(leaves ? squares[s].onward[0] : 2 * east - 1);
            face->across[face->corner_count][1] = (int16_t)(leaves ? squares[s].onward[1] : 2 * north - 1);
            face->corners[face->corner_count++] = (cnb_junction){cnb_cell_key(corner) << 1 | (uint64_t)vertices[v],
                                                                 place(measures, corner, split.vertex[vertices[v]])};
        }
    }
}

void cnb_template_face(const cnb_measures *measures, cnb_cell cell, cnb_face *face) {
    (measures->params->layout == CNB_LAYOUT_RADIAL ? cnb_radial_face : lattice_face)(measures, cell, face);
}

cnb_knot cnb_template_knot(const cnb_measures *measures, uint64_t junction_key) {
    const cnb_cell corner = cnb_junction_cell(junction_key);
    if (measures->params->layout != CNB_LAYOUT_VORONOI ||
        depth_in_size(measures, (float)corner.column + 0.5f, (float)corner.row + 0.5f) <= 0)
        return (cnb_knot){0};
    const uint64_t stream = cnb_stream(measures->params->seed, 0, CNB_FOR_SITES);
    cnb_vec sites[2][2];
    for (int i = 0; i < 4; i++)
        sites[i / 2][i % 2] = site_offset(measures, stream, (cnb_cell){corner.column + i % 2, corner.row + i / 2});
    const square_vertices split = split_square(sites[0], sites[1]);
    return (cnb_knot){1 + (size_t)split.vertex_of_side[NORTH],
                      {place(measures, corner, split.vertex[0]), place(measures, corner, split.vertex[1])}};
}

double cnb_face_area(const cnb_face *face) {
    double area_m2 = 0;
    for (size_t i = 0, before = face->corner_count - 1; i < face->corner_count; before = i++)
        area_m2 += cnb_triangle_area_m2(face->origin, face->corners[before].at, face->corners[i].at);
    return area_m2;
}
