#include "mesh/terrain.h"

#include <stdlib.h>
#include <string.h>

/* Land this near to water shows it, so its depths must be right too. */
#define STRAND_M 2.5f

static bool add_point(cnb_terrain_piece *piece, const cnb_ground_point *point, uint32_t *vertex) {
    if (!CNB_MAKE_ROOM(piece->points, 1) || !cnb_delaunay_add(&piece->triangles, point->at, vertex))
        return false;
    if (*vertex == piece->points.count)
        piece->points.items[piece->points.count++] = *point;
    return true;
}

bool cnb_terrain_start(cnb_terrain_piece *piece, const cnb_ground_point *least, const cnb_ground_point *most) {
    piece->points.count = piece->fences.count = piece->facets.count = 0;
    if (!CNB_MAKE_ROOM(piece->points, 4) || !cnb_delaunay_start(&piece->triangles, least->at, most->at))
        return false;
    for (; piece->points.count < 4; piece->points.count++) {
        piece->points.items[piece->points.count] = piece->points.count < 2 ? *least : *most;
        piece->points.items[piece->points.count].at = piece->triangles.vertices.items[piece->points.count].at;
    }
    return true;
}

bool cnb_terrain_add_outline(cnb_terrain_piece *piece, const cnb_ground_point *points, size_t count) {
    if (!CNB_MAKE_ROOM(piece->fences, count))
        return false;
    cnb_fence *fences = piece->fences.items + piece->fences.count;
    for (size_t i = 0; i < count; i++) {
        if (!add_point(piece, &points[i], &fences[i].from))
            return false;
        fences[(i + count - 1) % count].to = fences[i].from;
    }
    piece->fences.count += count;
    return true;
}

/* The fences, sorted into bands from south to north: first where each band's end, then their numbers. */
typedef struct {
    int64_t south, height;
    size_t count;
} banding;

static size_t band_at(const banding *bands, int64_t y) {
    return (size_t)((y - bands->south) / bands->height);
}

static void fence_bands(const cnb_terrain_piece *piece, const banding *bands, size_t fence, size_t range[2]) {
    const int32_t a = piece->points.items[piece->fences.items[fence].from].at.y,
                  b = piece->points.items[piece->fences.items[fence].to].at.y;
    range[0] = band_at(bands, a < b ? a : b);
    range[1] = band_at(bands, a < b ? b : a) + 1;
}

static bool sort_fences(cnb_terrain_piece *piece, banding *bands) {
    int64_t south = INT32_MAX, north = INT32_MIN;
    for (size_t i = 4; i < piece->points.count; i++) {
        south = piece->points.items[i].at.y < south ? piece->points.items[i].at.y : south;
        north = piece->points.items[i].at.y > north ? piece->points.items[i].at.y : north;
    }
    const size_t count = piece->fences.count / 16 + 1;
    *bands = (banding){south, (north > south ? north - south : 0) / (int64_t)count + 1, count};
    size_t entries = 0, range[2];
    for (size_t fence = 0; fence < piece->fences.count; fence++) {
        fence_bands(piece, bands, fence, range);
        entries += range[1] - range[0];
    }
    piece->bands.count = 0;
    if (!CNB_MAKE_ROOM(piece->bands, count + 2 + entries))
        return false;
    uint32_t *starts = memset(piece->bands.items, 0, (count + 2) * sizeof *starts), *listed = starts + count + 2;
    for (size_t fence = 0; fence < piece->fences.count; fence++)
        for (fence_bands(piece, bands, fence, range); range[0] < range[1]; range[0]++)
            starts[range[0] + 2]++;
    for (size_t band = 2; band < count + 2; band++)
        starts[band] += starts[band - 1];
    for (size_t fence = 0; fence < piece->fences.count; fence++)
        for (fence_bands(piece, bands, fence, range); range[0] < range[1]; range[0]++)
            listed[starts[range[0] + 1]++] = (uint32_t)fence;
    return true;
}

/* How often the outlines go round a triangle's centre, anticlockwise. */
static int winding_at(const cnb_terrain_piece *piece, const banding *bands, uint32_t first) {
    int64_t x = 0, y = 0; /* three times its place */
    for (uint32_t edge = first; edge < first + 3; edge++) {
        x += cnb_edge_start(&piece->triangles, edge).x;
        y += cnb_edge_start(&piece->triangles, edge).y;
    }
    const size_t band = y < 3 * bands->south ? bands->count : (size_t)((y - 3 * bands->south) / (3 * bands->height));
    const uint32_t *starts = piece->bands.items, *listed = starts + bands->count + 2;
    int winding = 0;
    for (uint32_t i = band < bands->count ? starts[band] : 0; band < bands->count && i < starts[band + 1]; i++) {
        const cnb_fence fence = piece->fences.items[listed[i]];
        const cnb_point_cm a = piece->points.items[fence.from].at, b = piece->points.items[fence.to].at;
        if ((3LL * a.y <= y) == (3LL * b.y <= y))
            continue;
        const bool on_left =
            ((double)b.x - a.x) * (double)(y - 3LL * a.y) > ((double)b.y - a.y) * (double)(x - 3LL * a.x);
        winding += a.y < b.y ? on_left : on_left - 1;
    }
    return winding;
}

/* Counting windings, unlike flooding from the fences, cannot leak where rounding has made two of them cross. */
bool cnb_terrain_close_outlines(cnb_terrain_piece *piece, bool reaches_out) {
    banding bands;
    for (size_t i = 0; i < piece->fences.count; i++)
        if (!cnb_delaunay_fix(&piece->triangles, piece->fences.items[i].from, piece->fences.items[i].to))
            return false;
    if (!sort_fences(piece, &bands))
        return false;
    cnb_half_edge *edges = piece->triangles.edges.items;
    for (uint32_t first = 0; first < piece->triangles.edges.count; first += 3)
        edges[first].is_kept = edges[first + 1].is_kept = edges[first + 2].is_kept =
            winding_at(piece, &bands, first) + reaches_out > 0;
    return true;
}

static bool is_near_fence(const cnb_terrain_piece *piece, uint32_t first, cnb_point_cm at, float margin_m) {
    const cnb_delaunay *mesh = &piece->triangles;
    for (uint32_t side = first; side < first + 3; side++) {
        const uint32_t twin = mesh->edges.items[side].twin;
        const uint32_t nearby[] = {side, twin == CNB_NO_EDGE ? side : cnb_next_edge(twin),
                                   twin == CNB_NO_EDGE ? side : cnb_edge_before(twin)};
        for (size_t i = 0; i < CNB_COUNT_OF(nearby); i++) {
            if (!mesh->edges.items[nearby[i]].is_fixed)
                continue;
            const cnb_vec start = cnb_span_m(at, cnb_edge_start(mesh, nearby[i]));
            const cnb_vec span =
                cnb_span_m(cnb_edge_start(mesh, nearby[i]), cnb_edge_start(mesh, cnb_next_edge(nearby[i])));
            if (cnb_length(cnb_nearest_on(start, cnb_unit(span), cnb_length(span), (cnb_vec){0, 0})) < margin_m)
                return true;
        }
    }
    return false;
}

static void add_share(cnb_ground_point *sum, const cnb_ground_point *point, float share) {
    sum->z_m += share * point->z_m;
    sum->depth_m += share * point->depth_m;
    sum->slope[0] += share * point->slope[0];
    sum->slope[1] += share * point->slope[1];
    sum->moisture += share * point->moisture;
    sum->celsius += share * point->celsius;
}

static bool is_too_far_off(const cnb_ground_point *has, const cnb_ground_point *wants, const cnb_tolerance *tolerance) {
    const float deeper_m = cnb_max(has->depth_m, wants->depth_m);
    const float off_m = fabsf(has->depth_m - wants->depth_m);
    if (deeper_m > -STRAND_M && off_m > 0.3f + 0.2f * cnb_min(fabsf(has->depth_m), fabsf(wants->depth_m)))
        return true;
    const cnb_vec tilt = {has->slope[0] - wants->slope[0], has->slope[1] - wants->slope[1]};
    return fabsf(has->z_m - wants->z_m) > tolerance->z_m || fabsf(has->celsius - wants->celsius) > 1 ||
           (wants->depth_m < 0 &&
            (cnb_length(tilt) > tolerance->slope || fabsf(has->moisture - wants->moisture) > 0.025f));
}

bool cnb_terrain_offer(cnb_terrain_piece *piece, const cnb_ground_point *point, const cnb_tolerance *tolerance) {
    cnb_delaunay *mesh = &piece->triangles;
    const uint32_t first = cnb_delaunay_find(mesh, point->at);
    if (!mesh->edges.items[first].is_kept)
        return true;
    const cnb_ground_point *a = &piece->points.items[mesh->edges.items[first].from];
    const cnb_ground_point *b = &piece->points.items[mesh->edges.items[first + 1].from];
    const cnb_ground_point *c = &piece->points.items[mesh->edges.items[first + 2].from];
    if (a->held && b->held && c->held && (a->held | b->held | c->held) == (CNB_ON_CENTRE_LINE | CNB_ON_EDGE))
        return true;
    const float per_area = 1 / (float)cnb_turn(a->at, b->at, c->at);
    cnb_ground_point has = {0};
    add_share(&has, a, per_area * (float)cnb_turn(b->at, c->at, point->at));
    add_share(&has, b, per_area * (float)cnb_turn(c->at, a->at, point->at));
    add_share(&has, c, per_area * (float)cnb_turn(a->at, b->at, point->at));
    return (tolerance->z_m > 0 && !is_too_far_off(&has, point, tolerance)) ||
           is_near_fence(piece, first, point->at, tolerance->margin_m) || add_point(piece, point, &(uint32_t){0});
}

static bool is_wet(const cnb_terrain_piece *piece, uint32_t vertex) {
    return piece->points.items[vertex].depth_m > 0;
}

bool cnb_terrain_finish(cnb_terrain_piece *piece) {
    cnb_half_edge *edges = piece->triangles.edges.items;
    if (!CNB_MAKE_ROOM(piece->facets, piece->triangles.edges.count / 3))
        return false;
    for (uint32_t first = 0; first < piece->triangles.edges.count; first += 3) {
        if (!edges[first].is_kept)
            continue;
        edges[first].is_kept = false;
        cnb_facet facet = {{edges[first].from, edges[first + 1].from, edges[first + 2].from, edges[first + 2].from}};
        const bool wet = is_wet(piece, facet.vertices[0]);
        const bool on_shore = is_wet(piece, facet.vertices[1]) != wet || is_wet(piece, facet.vertices[2]) != wet;
        for (uint32_t edge = first; !on_shore && edge < first + 3; edge++) {
            const uint32_t twin = edges[edge].twin;
            if (twin != CNB_NO_EDGE && edges[twin - twin % 3].is_kept &&
                is_wet(piece, edges[cnb_edge_before(twin)].from) == wet) {
                edges[twin - twin % 3].is_kept = false;
                facet = (cnb_facet){{edges[twin].from, edges[cnb_edge_before(edge)].from, edges[edge].from,
                                     edges[cnb_edge_before(twin)].from}};
                break;
            }
        }
        piece->facets.items[piece->facets.count++] = facet;
    }
    return true;
}

/* The point where the water's edge crosses from a wet point to a dry one; or with no dry one, the first point. */
static cnb_ground_corner corner_at(const cnb_mesh *mesh, const cnb_ground_point *point, const cnb_ground_point *dry) {
    cnb_vec at = cnb_span_m((cnb_point_cm){mesh->origin.x_mm / 10, mesh->origin.y_mm / 10}, point->at);
    cnb_ground_point mixed = *point;
    if (dry) {
        const float share = point->depth_m / (point->depth_m - dry->depth_m);
        at = cnb_step(at, cnb_span_m(point->at, dry->at), share);
        mixed = (cnb_ground_point){.z_m = point->z_m,
                                   .slope = {dry->slope[0], dry->slope[1]},
                                   .moisture = dry->moisture,
                                   .celsius = cnb_mix(point->celsius, dry->celsius, share)};
    }
    cnb_ground_corner corner = {{at.x, at.y, mixed.z_m - 0.001f * (float)mesh->origin.z_mm},
                                (int16_t)cnb_nearest(100 * cnb_clamp(mixed.depth_m, -300, 300)),
                                (int16_t)cnb_nearest(100 * cnb_clamp(mixed.celsius, -300, 300)),
                                .moisture = (uint8_t)cnb_nearest(255 * cnb_clamp(mixed.moisture, 0, 1))};
    for (int axis = 0; axis < 2; axis++)
        corner.slope[axis] = (int8_t)cnb_nearest(cnb_clamp(CNB_SLOPE_STEPS * mixed.slope[axis], -127, 127));
    return corner;
}

static void add_tile(cnb_mesh *mesh, cnb_tile tile, uint8_t material) {
    for (int c = 0; c < 4; c++)
        tile.corners[c].material = material;
    mesh->tiles.items[mesh->tiles.count++] = tile;
}

bool cnb_terrain_emit(const cnb_terrain_piece *piece, cnb_facet facet, uint8_t material, cnb_mesh *mesh) {
    if (!CNB_MAKE_ROOM(mesh->tiles, 2))
        return false;
    const cnb_ground_point *points = piece->points.items;
    const bool wet[3] = {is_wet(piece, facet.vertices[0]), is_wet(piece, facet.vertices[1]),
                         is_wet(piece, facet.vertices[2])};
    cnb_tile whole;
    for (int c = 0; c < 4; c++)
        whole.corners[c] = corner_at(mesh, &points[facet.vertices[c]], NULL);
    if (wet[0] == wet[1] && wet[1] == wet[2]) {
        add_tile(mesh, whole, wet[0] ? CNB_MATERIAL_WATER : material);
        return true;
    }
    const int lone = wet[1] == wet[2] ? 0 : wet[0] == wet[2] ? 1 : 2, next = (lone + 1) % 3, last = (lone + 2) % 3;
    cnb_ground_corner shore[2];
    for (int i = 0; i < 2; i++) {
        const cnb_ground_point *own = &points[facet.vertices[lone]], *other = &points[facet.vertices[i ? last : next]];
        shore[i] = wet[lone] ? corner_at(mesh, own, other) : corner_at(mesh, other, own);
    }
    add_tile(mesh, (cnb_tile){{whole.corners[lone], shore[0], shore[1], shore[1]}},
             wet[lone] ? CNB_MATERIAL_WATER : material);
    add_tile(mesh, (cnb_tile){{shore[0], whole.corners[next], whole.corners[last], shore[1]}},
             wet[lone] ? material : CNB_MATERIAL_WATER);
    return true;
}

void cnb_terrain_free(cnb_terrain_piece *piece) {
    cnb_delaunay_free(&piece->triangles);
    free(piece->points.items);
    free(piece->fences.items);
    free(piece->bands.items);
    free(piece->facets.items);
}

/* Rows run to and fro, so that each point is near the last. */
bool cnb_visit_coarse_first(uint32_t columns, uint32_t rows,
                            bool (*offer)(void *context, uint32_t column, uint32_t row), void *context) {
    uint32_t widest = 1;
    while (widest < columns || widest < rows)
        widest *= 2;
    for (uint32_t step = widest; step > 0 && columns > 0; step /= 2) {
        const uint32_t last = (columns - 1) / step * step;
        for (uint32_t row = 0; row < rows; row += step) {
            for (uint32_t along = 0; along <= last; along += step) {
                const uint32_t column = row & step ? last - along : along;
                if (((column | row) & step || step == widest) && !offer(context, column, row))
                    return false;
            }
        }
    }
    return true;
}
