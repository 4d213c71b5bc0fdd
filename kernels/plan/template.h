/* The endless pattern of cells that districts are taken from: Voronoi cells of a jittered grid, gently
 * warped; a plain grid; or rings and spokes. */
#pragma once

#include "plan/measures.h"

#include <conurb/kernels.h>

enum { CNB_MAX_CELL_CORNERS = 12 };

typedef struct {
    int32_t column, row;
} cnb_cell;

typedef struct {
    uint64_t key;
    cnb_position at;
} cnb_junction;

typedef struct {
    cnb_position origin;
    size_t corner_count;
    cnb_junction corners[CNB_MAX_CELL_CORNERS]; /* anticlockwise; neighbours agree on each exactly */
    int16_t across[CNB_MAX_CELL_CORNERS][2];    /* the step to the cell beyond the side that leaves each corner */
} cnb_face;

/* Set in the key of each junction or district that the template does not have. */
#define CNB_REDRAWN_KEY ((uint64_t)1 << 63)

/* Ascends by row, then by column. */
static inline uint64_t cnb_cell_key(cnb_cell cell) {
    return (uint64_t)(cell.row + (1 << 29)) << 32 | (uint64_t)(cell.column + (1 << 29));
}

/* A junction's key is that of the cell to its south-west, and one bit more. */
static inline cnb_cell cnb_junction_cell(uint64_t key) {
    return (cnb_cell){(int32_t)(uint32_t)(key >> 1) - (1 << 29), (int32_t)(key >> 33) - (1 << 29)};
}

/* Where a cell's centre lies from the city's along one axis, in cells. */
static inline double cnb_cell_centre(const cnb_measures *measures, int axis, int32_t index) {
    return measures->cells[axis] > 0 ? index - (measures->cells[axis] - 1) / 2.0 : index;
}

static inline cnb_vec cnb_span_between(cnb_position from, cnb_position to) {
    return (cnb_vec){0.001f * (float)((int64_t)to.x_mm - from.x_mm), 0.001f * (float)((int64_t)to.y_mm - from.y_mm)};
}

static inline cnb_vec cnb_on_map(cnb_position at) {
    return cnb_span_between((cnb_position){0}, at);
}

/* Positive if the corners run anticlockwise. */
static inline double cnb_triangle_area_m2(cnb_position a, cnb_position b, cnb_position c) {
    return 0.5e-6 * (((double)b.x_mm - a.x_mm) * ((double)c.y_mm - a.y_mm) -
                     ((double)b.y_mm - a.y_mm) * ((double)c.x_mm - a.x_mm));
}

/* Whether the template has the cell, and all of it lies within `size`. */
bool cnb_has_cell(const cnb_measures *measures, cnb_cell cell);
cnb_position cnb_cell_origin(const cnb_measures *measures, cnb_cell cell);
void cnb_template_face(const cnb_measures *measures, cnb_cell cell, cnb_face *face);

/* A junction and the one that a short road may tie it to, which can be moved together; or none, if it must stay. */
typedef struct {
    size_t count;
    cnb_position at[2];
} cnb_knot;

cnb_knot cnb_template_knot(const cnb_measures *measures, uint64_t junction_key);

double cnb_face_area(const cnb_face *face);
