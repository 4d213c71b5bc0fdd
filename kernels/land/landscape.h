/* The land as the plan knows it: enough for any district to work out its own ground. */
#pragma once

#include "land/fractal.h"
#include "land/waters.h"

#include <conurb/city.h>
#include <conurb/land.h>

/* A land that follows the city is at least this many times `relief_size` across, and at most this wide. */
#define CNB_UPLANDS_A_SIDE 3.0
#define CNB_MOST_LAND_M 2e6

static inline cnb_vec cnb_drawn_point(const cnb_drawing *drawing, size_t index) {
    return (cnb_vec){(float)drawing->points_m[index][0], (float)drawing->points_m[index][1]};
}

static inline cnb_box cnb_drawn_box(const cnb_drawing *drawing) {
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t i = 0; i < drawing->count; i++)
        box = cnb_box_joined(box, cnb_box_around(cnb_drawn_point(drawing, i), 0));
    return box;
}

typedef struct {
    cnb_points outline;
    cnb_box box;
} cnb_clearing;

typedef struct {
    const cnb_params *params;
    const cnb_kernels *kernels;
    cnb_arena arena;
    cnb_box bounds;
    bool can_grow; /* its size was not asked for, nor set by real ground */
    bool is_real;
    bool is_level; /* flat, dry and free everywhere */

    /* What cnb_shape_land reads. Fields that do not apply have no values. */
    float sea_level_m;
    float real_range_m[2]; /* of real ground's relief, which resampling must not overshoot */
    float shrink;          /* 1, or less for an island too small for its relief */
    cnb_field relief, hill_heights, cliffs, real_depths;

    cnb_tables tables; /* those before the junctions; the plan adds the skyline */
    size_t water_point_capacity;
    cnb_water_index waters;
    size_t clearing_count;
    cnb_clearing *clearings;
    float ground_cell_m;
    cnb_height_code code;

    /* The land table, as the plan reads it. */
    cnb_field beds, depths;
    uint8_t *blocked;
    float lowest_m, highest_m;
    float hidden_grade; /* what ground finer than that grid may add to a slope */

    struct cnb_course_memo *courses; /* of the main roads found on it so far; or NULL */
} cnb_landscape;

/* `side_m` is what a land that can grow should have. `land` must be zeroed. Free it even if this fails. */
bool cnb_make_landscape(const cnb_params *params, const cnb_kernels *kernels, double side_m, double city_m, int threads,
                        cnb_arena *arenas, cnb_landscape *land, cnb_error *error);
void cnb_free_landscape(cnb_landscape *land);

/* Brings its index of waters up to date. False when out of memory. */
static inline bool cnb_reindex_waters(cnb_landscape *land) {
    return cnb_index_waters(&land->tables, 0, 0, &land->arena, &land->waters);
}

/* The ground over a window before rivers and lakes are carved into it: a pure function of position and the plan.
 * False when out of memory. */
bool cnb_shape_land(const cnb_landscape *land, const cnb_window *window, cnb_arena *arena, cnb_beds *beds);

/* Whether a filter acts on a region. Region (column, row) is the square around that many `region_size`s from the
 * centre. */
bool cnb_region_has_filter(const cnb_params *params, cnb_filter filter, int32_t column, int32_t row);

/* The depths, with `forbidden_m` in clearings and off the land; the same array if there is none of either. NULL when
 * out of memory. */
float *cnb_find_hazards(const cnb_landscape *land, const cnb_window *window, float *depth_m, float forbidden_m,
                        cnb_arena *arena);

/* Marks the squares of a window that nothing may be built on. `blocked` has the window's stride. */
bool cnb_block_ground(const cnb_landscape *land, const cnb_window *window, const cnb_beds *beds, cnb_arena *arena,
                      uint8_t *blocked, cnb_ground_facts *facts);

/* The share of a box that the land's grid leaves unblocked. */
float cnb_free_share(const cnb_landscape *land, cnb_box box);
