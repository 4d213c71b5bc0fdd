#include "mesh/furniture/hinterland.h"

#include <stdlib.h>

/* Trees thin out between these distances from a road. */
#define WHOLE_M 350.0f
#define REACH_M 800.0f
#define LEAST_CELL_M 100.0f

enum { MOST_LINES = 1024 };

static size_t line_at(const cnb_hinterland *land, float offset_m, size_t lines) {
    return (size_t)cnb_clamp(offset_m / land->cell_m, 0, (float)lines - 1);
}

static void mark_around(cnb_hinterland *land, cnb_vec road) {
    const cnb_vec at = cnb_sub(road, land->bounds.least);
    const size_t west = line_at(land, at.x - REACH_M, land->columns),
                 east = line_at(land, at.x + REACH_M, land->columns);
    const size_t north = line_at(land, at.y + REACH_M, land->rows);
    for (size_t row = line_at(land, at.y - REACH_M, land->rows); row <= north; row++) {
        for (size_t column = west; column <= east; column++) {
            const cnb_vec middle = cnb_scale((cnb_vec){(float)column + 0.5f, (float)row + 0.5f}, land->cell_m);
            float *nearest_m = &land->from_road_m[row * land->columns + column];
            *nearest_m = cnb_min(*nearest_m, cnb_length(cnb_sub(middle, at)));
        }
    }
}

static bool measure(cnb_hinterland *land, const cnb_mesh *roads) {
    land->bounds = land->roads.count ? cnb_box_grown(land->roads.index.bounds, REACH_M) : (cnb_box){{0, 0}, {0, 0}};
    const cnb_vec size = cnb_box_size(land->bounds);
    land->cell_m = cnb_max(cnb_max(size.x, size.y) / MOST_LINES, LEAST_CELL_M);
    land->columns = (size_t)(size.x / land->cell_m) + 1;
    land->rows = (size_t)(size.y / land->cell_m) + 1;
    land->from_road_m = CNB_TAKE(&land->arena, float, land->columns * land->rows);
    if (land->arena.failed)
        return false;
    for (size_t i = 0; i < land->columns * land->rows; i++)
        land->from_road_m[i] = REACH_M;
    for (size_t i = 0; i < roads->half_roads.count; i += 4)
        mark_around(land, cnb_plan_of(roads->half_roads.items[i].centre[0]));
    return true;
}

cnb_hinterland *cnb_hinterland_create(const cnb_mesh *roads) {
    cnb_hinterland *land = aligned_alloc(_Alignof(cnb_hinterland), sizeof *land);
    if (!land)
        return NULL;
    *land = (cnb_hinterland){0};
    if (cnb_find_obstacles(roads, &(cnb_buildings){0}, &land->arena, &land->roads) && measure(land, roads))
        return land;
    cnb_hinterland_free(land);
    return NULL;
}

void cnb_hinterland_free(cnb_hinterland *hinterland) {
    if (hinterland)
        cnb_arena_free(&hinterland->arena);
    free(hinterland);
}

float cnb_hinterland_share(const cnb_hinterland *hinterland, cnb_vec at) {
    const cnb_vec offset = cnb_sub(at, hinterland->bounds.least);
    const size_t cell = line_at(hinterland, offset.y, hinterland->rows) * hinterland->columns +
                        line_at(hinterland, offset.x, hinterland->columns);
    return cnb_ramp(REACH_M, WHOLE_M, hinterland->from_road_m[cell]);
}
