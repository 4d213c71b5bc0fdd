/* The kernels that make and read the land. Positions are metres from the city's centre.
 *
 * A value depends only on where its point is, never on the window that it was computed in, so windows on one lattice
 * agree exactly where they overlap. */
#pragma once

#include <conurb/params.h>
#include <conurb/route_kernel.h>

/* Part of a lattice. Its first point is at origin + (column, row) × cell. Arrays over it are `stride` values a row,
 * from the south; the stride is a multiple of 16, and kernels fill all of it. An array that is read needs 16
 * values to spare after it. */
typedef struct {
    int32_t column, row;
    uint32_t columns, rows;
    size_t stride;
    float origin_m[2], cell_m[2];
} cnb_window;

typedef struct {
    cnb_window at;
    float *values;
} cnb_field;

static inline size_t cnb_stride_for(size_t columns) {
    return (columns + 15) / 16 * 16;
}

static inline size_t cnb_window_values(const cnb_window *window) {
    return window->stride * window->rows;
}

/* Each octave is about half the size of the one before, and `gain` times its amplitude. */
typedef struct {
    float size_m, amplitude, gain;
    uint32_t count, seed;
} cnb_octaves;

/* Gradient noise (Perlin, 2002), with a value at each lattice point too, so that the lattice does not show. */
typedef void cnb_sum_octaves_fn(const cnb_window *window, const cnb_octaves *octaves, float *sum);

/* One step of midpoint displacement or of diamond-square (Fournier, Fussell and Carpenter, 1982): halves the lattice,
 * and moves each new point by up to `amplitude`. `fine` holds what lies from the coarse field's second point up to its
 * last, each way, in rows with 32 values to spare. */
typedef void cnb_subdivide_fn(const cnb_field *coarse, bool diamonds, float amplitude, uint32_t seed,
                              const cnb_field *fine);

/* Both repeat the field's edge beyond it. The first is Catmull-Rom, and the second bilinear. */
typedef void cnb_resample_fn(const cnb_field *from, const cnb_window *to, float *values);
typedef void cnb_probe_field_fn(const cnb_field *from, size_t count, const float *x, const float *y, float *values);

/* How far inland a point is, where u and v run from -1 to 1 across the land:
 * middle + tilt·(u, v) - bowl × (u² + v²) + wobble × noise, but with a rim, no more than
 * rim × (the distance to the edge) - 1/4. */
typedef struct {
    float middle, tilt[2], bowl, wobble, rim;
    float base_m, shelf_m, relief_m;
} cnb_relief_rules;

/* Turns three noises into broad land, which passes through base_m where it is 0 inland. */
typedef void cnb_raise_relief_fn(const cnb_window *window, const cnb_relief_rules *rules, const float *uplands,
                                 const float *ridges, const float *coast, float *z_m);

#define CNB_FILTER_LEVEL 0.1f
#define CNB_CRACK_BAND 0.09f

/* Filters hills, which run from about -1 to 1. The filter fades in as `region` rises from 1/2 to 3/4. */
typedef void cnb_filter_hills_fn(size_t count, cnb_filter filter, const float *region, float *hills);

/* What water is there, or how far it is. Depth is negative on dry land. */
typedef struct {
    float *bed_m, *depth_m;
} cnb_beds;

#define CNB_FAR_FROM_WATER_M (-100.0f)

/* Adds hills of the given heights to the relief in `beds`, raises cliffs (unless NULL) at the shore, and sets depths. A
 * cliff has its whole height where the ground would have risen by `foot_m`. */
typedef void cnb_shape_ground_fn(size_t count, const float *hills, const float *hills_m, const float *cliffs_m,
                                 float foot_m, float sea_level_m, const cnb_beds *beds);

/* What each point knows of the rivers and lakes near it. It starts with a shore at infinity, and zeros. */
typedef struct {
    float *shore_m; /* from the nearest bank; negative in the water */
    float *pull;    /* 1 up to CNB_BANK_M from the water, falling to 0 at the valley's edge */
    float *weight, *weighted_level_m;
} cnb_banks;

#define CNB_BANK_M 16.0f
#define CNB_BANK_SLOPE 0.3f
#define CNB_BANK_HEIGHT_M 4.5f

/* A straight length of river. Each pair is for its two ends. */
typedef struct {
    float x[2], y[2], level_m[2], half_width_m[2], valley_m[2];
} cnb_reach;

/* Each adds one body of water to rows `first` up to `end`, and changes no point outside its valley. */
typedef void cnb_approach_river_fn(const cnb_reach *reach, size_t first, size_t end, const float *x, const float *y,
                                   const cnb_banks *banks);
typedef void cnb_approach_lake_fn(float level_m, float valley_m, size_t first, size_t end, const float *inside_m,
                                  const cnb_banks *banks);

/* Cuts channels and valleys, and builds up a bank where water would otherwise stand above the ground beside it. */
typedef void cnb_carve_banks_fn(size_t count, const cnb_banks *banks, const cnb_beds *beds);

/* Raises the ground by the banks' levels, which are here the fill that roads need. It leaves a shore as it is. */
typedef void cnb_move_earth_fn(size_t count, const cnb_banks *banks, const cnb_beds *beds);

/* Heights as whole steps above a base, which is itself a whole number of steps. */
typedef struct {
    int32_t base_mm, step_mm;
} cnb_height_code;

/* Rounds surfaces and depths into rows of window->columns values. */
typedef void cnb_pack_ground_fn(const cnb_window *window, const cnb_beds *beds, cnb_height_code code, uint16_t *steps,
                                int16_t *depth_cm);

/* Nothing is built on ground that is less than this far above water. */
#define CNB_FREEBOARD_M 1.5f

typedef struct {
    float deepest_m;
    float steepest;
    float sharpest_bend; /* the greatest change of slope in a metre */
    bool any_blocked;
} cnb_ground_facts;

/* Marks each square, by its south-west point, that is anywhere steeper than `max_grade` or has a corner too near water.
 * It leaves out the last row and column, and takes the cells to be square. */
typedef cnb_ground_facts cnb_grade_ground_fn(const cnb_window *window, const cnb_beds *beds, float max_grade,
                                             uint8_t *blocked);

/* The wind crosses one row after another, drifting `drift` columns in each. */
typedef struct {
    float drift;
    float drying, recovery; /* the shares of its moisture that it loses over land, or regains at sea, in a row */
    float sinking_m;        /* how far the air that a ridge has lifted sinks in a row */
} cnb_wind;

/* Gives each point of `ground` its rain, which is about 1 on an open coast, more on a slope that faces the wind, and
 * less behind a ridge. The sea is at or below 0. `air` is scratch for four rows and 128 values. */
typedef void cnb_carry_rain_fn(const cnb_field *ground, const cnb_wind *wind, float *air, float *rain);

/* Blurs each column, up and then down: each row moves `share` of the way to the row before it. */
typedef void cnb_blur_columns_fn(const cnb_field *field, float share);

#define CNB_LAND_KERNELS(X)                                                                                            \
    CNB_FIELD_KERNELS(X)                                                                                               \
    X(find_route)

#define CNB_FIELD_KERNELS(X)                                                                                           \
    X(sum_octaves)                                                                                                     \
    X(subdivide)                                                                                                       \
    X(resample)                                                                                                        \
    X(probe_field)                                                                                                     \
    X(raise_relief)                                                                                                    \
    X(filter_hills)                                                                                                    \
    X(shape_ground)                                                                                                    \
    X(approach_river)                                                                                                  \
    X(approach_lake)                                                                                                   \
    X(carve_banks)                                                                                                     \
    X(move_earth)                                                                                                      \
    X(pack_ground)                                                                                                     \
    X(grade_ground)                                                                                                    \
    X(carry_rain)                                                                                                      \
    X(blur_columns)
