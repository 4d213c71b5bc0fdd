/* Finding the rivers and lakes near some points, and carving them into the ground there. */
#pragma once

#include "land/fields.h"

/* A valley is this many times as wide as it is deep, up to a limit. */
#define CNB_VALLEY_SPREAD 4.0f
#define CNB_WIDEST_VALLEY_M 1200.0f

/* A few consecutive points of one river, or a whole lake, and the box that their valley reaches. */
typedef struct {
    cnb_box box;
    uint32_t first, count;
    bool is_lake;
} cnb_water_run;

typedef struct {
    cnb_water_points points;
    size_t run_count;
    cnb_water_run *runs;
    cnb_box *groups;      /* each around a fixed number of runs */
    float least_valley_m; /* widens narrower valleys */
} cnb_water_index;

/* Of the waters from row `first` on. False when out of memory. */
bool cnb_index_waters(const cnb_tables *plan, size_t first, float least_valley_m, cnb_arena *arena,
                      cnb_water_index *index);

/* The first run from `run` on whose valley reaches the box, or the count of them. */
size_t cnb_next_water_run(const cnb_water_index *index, size_t run, cnb_box box);
bool cnb_waters_reach(const cnb_water_index *index, cnb_box box);

/* A window's points, or scattered ones. */
typedef struct {
    const cnb_window *window; /* or NULL */
    cnb_points points;
    cnb_box box;
} cnb_spots;

/* Its coordinates are NULL when out of memory. */
cnb_spots cnb_window_spots(const cnb_window *window, cnb_arena *arena);
cnb_spots cnb_scattered_spots(cnb_points points);

/* Measures how far inside a polygon are the spots in `box`, and some others. It leaves the rest at minus infinity. */
void cnb_measure_spots(const cnb_kernels *kernels, const cnb_spots *spots, const cnb_points *polygon, cnb_box box,
                       float *inside_m);

/* Adds one reach to banks that cnb_start_banks made. */
void cnb_approach_reach(const cnb_kernels *kernels, const cnb_reach *reach, const cnb_spots *spots,
                        const cnb_banks *banks);

/* These are false when out of memory. */
bool cnb_start_banks(const cnb_spots *spots, cnb_arena *arena, cnb_banks *banks);
bool cnb_find_banks(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_spots *spots, cnb_arena *arena,
                    cnb_banks *banks);
bool cnb_carve_spots(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_spots *spots, cnb_arena *arena,
                     const cnb_beds *beds);
bool cnb_carve_window(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_window *window,
                      cnb_arena *arena, const cnb_beds *beds);

static inline cnb_vec cnb_water_point(const cnb_water_points *points, size_t row) {
    return (cnb_vec){0.001f * (float)points->x_mm[row], 0.001f * (float)points->y_mm[row]};
}
