/* Each of the land's kernels alone, on a district's ground: a hilly shore with a river and a lake. */
#include "rows/benchmarks.h"
#include "rows/sample_ground.h"

#include <math.h>
#include <string.h>

enum { POINTS = CNB_SAMPLE_POINTS, SIDE = CNB_SAMPLE_SIDE, COARSE_SIDE = SIDE / 2 + 2, FINE_STRIDE = SIDE + 32 };

/* An odd number of cache lines, so that like points of many arrays do not compete for one set. */
typedef float values[POINTS + CNB_MAX_LANES];

typedef struct {
    _Alignas(64) values x, y, inside_m;
    values coarse, hills, ridges, coast, region, hills_m, cliffs_m;
    values relief_m, shaped_bed_m, shaped_depth_m, bed_m, depth_m;
    values shore_m, pull, weight, weighted_level_m;
    values out;
    float fine[FINE_STRIDE * SIDE], air[4 * SIDE + 128];
    uint16_t steps[POINTS + CNB_MAX_LANES];
    int16_t depth_cm[POINTS + CNB_MAX_LANES];
    uint8_t blocked[POINTS], choices[SIDE * CNB_TRELLIS_STRIDE];
} workspace;

static const cnb_window *const ground = &cnb_sample_window;

/* The land's broad fields are several times coarser than a district's ground. */
static cnb_field coarse_field(workspace *w) {
    return (cnb_field){
        {-COARSE_SIDE / 2, -COARSE_SIDE / 2, COARSE_SIDE, COARSE_SIDE, cnb_stride_for(COARSE_SIDE), {0, 0}, {80, 80}},
        w->coarse};
}

static cnb_banks banks_of(workspace *w) {
    return (cnb_banks){w->shore_m, w->pull, w->weight, w->weighted_level_m};
}

/* For a kernel that works in place, which would otherwise drift away from its input. */
static float *refill(float *to, const float *from) {
    return memcpy(to, from, POINTS * sizeof *to);
}

static void run_sum_octaves(const cnb_kernels *kernels, workspace *w) {
    kernels->sum_octaves(ground, &cnb_sample_octaves, w->hills);
}

static void run_subdivide(const cnb_kernels *kernels, workspace *w) {
    const cnb_field coarse = coarse_field(w);
    kernels->subdivide(&coarse, true, 0.1f, 2, &(cnb_field){{.stride = FINE_STRIDE}, w->fine});
}

static void run_resample(const cnb_kernels *kernels, workspace *w) {
    const cnb_field coarse = coarse_field(w);
    kernels->resample(&coarse, ground, w->region);
}

static void run_probe_field(const cnb_kernels *kernels, workspace *w) {
    const cnb_field coarse = coarse_field(w);
    kernels->probe_field(&coarse, POINTS, w->x, w->y, w->out);
}

static void run_raise_relief(const cnb_kernels *kernels, workspace *w) {
    const cnb_relief_rules shore = {
        .middle = 0.5f, .tilt = {0.7f, 0.1f}, .wobble = 0.2f, .shelf_m = 40, .relief_m = 60};
    kernels->raise_relief(ground, &shore, w->region, w->ridges, w->coast, w->relief_m);
}

static void run_filter_hills(const cnb_kernels *kernels, workspace *w) {
    kernels->filter_hills(POINTS, CNB_CRATERS, w->region, refill(w->out, w->hills));
}

static void run_shape_ground(const cnb_kernels *kernels, workspace *w) {
    kernels->shape_ground(POINTS, w->hills, w->hills_m, w->cliffs_m, 0.7f, 0,
                          &(cnb_beds){refill(w->shaped_bed_m, w->relief_m), w->shaped_depth_m});
}

static void run_approach_river(const cnb_kernels *kernels, workspace *w) {
    const cnb_reach reach = {{-450, 500}, {-200, 150}, {1, 14}, {30, 25}, {300, 250}};
    const cnb_banks banks = banks_of(w);
    kernels->approach_river(&reach, 0, POINTS, w->x, w->y, &banks);
}

static void run_approach_lake(const cnb_kernels *kernels, workspace *w) {
    const cnb_banks banks = banks_of(w);
    kernels->approach_lake(22, 200, 0, POINTS, w->inside_m, &banks);
}

static void run_carve_banks(const cnb_kernels *kernels, workspace *w) {
    const cnb_banks banks = banks_of(w);
    kernels->carve_banks(POINTS, &banks,
                         &(cnb_beds){refill(w->bed_m, w->shaped_bed_m), refill(w->depth_m, w->shaped_depth_m)});
}

static void run_move_earth(const cnb_kernels *kernels, workspace *w) {
    const cnb_banks banks = banks_of(w);
    kernels->move_earth(POINTS, &banks, &(cnb_beds){refill(w->out, w->bed_m), w->depth_m});
}

static void run_pack_ground(const cnb_kernels *kernels, workspace *w) {
    kernels->pack_ground(ground, &(cnb_beds){w->bed_m, w->depth_m}, (cnb_height_code){-50000, 10}, w->steps,
                         w->depth_cm);
}

static void run_grade_ground(const cnb_kernels *kernels, workspace *w) {
    kernels->grade_ground(ground, &(cnb_beds){w->bed_m, w->depth_m}, 0.2f, w->blocked);
}

static void run_carry_rain(const cnb_kernels *kernels, workspace *w) {
    kernels->carry_rain(&(cnb_field){*ground, w->bed_m}, &(cnb_wind){0.3f, 0.004f, 0.06f, 1}, w->air, w->out);
}

static void run_blur_columns(const cnb_kernels *kernels, workspace *w) {
    kernels->blur_columns(&(cnb_field){*ground, refill(w->out, w->bed_m)}, 0.6f);
}

/* A road right across the ground, with a place for about every second point of it. */
static void run_find_route(const cnb_kernels *kernels, workspace *w) {
    enum { STEPS = SIDE / 2 - 1, SWERVE = 6 };
    int32_t least[STEPS + 1], most[STEPS + 1], lanes[STEPS + 1];
    for (int32_t rung = 0; rung <= STEPS; rung++) {
        most[rung] = 2 * (2 * rung < STEPS ? rung : STEPS - rung) - (rung % STEPS > 0);
        least[rung] = -most[rung];
    }
    const cnb_trellis trellis = {STEPS, SWERVE,           least,  most,  (const float[STEPS + 1]){0}, 32,
                                 16,    {0, 0.5f * SIDE}, {2, 0}, {0, 1}};
    kernels->find_route(&(cnb_lie){w->bed_m, w->depth_m, SIDE}, &trellis,
                        &(cnb_route_costs){600, 0, 3000, 0.025f, 30000, 0.035f, 1500, 60}, w->choices, lanes);
}

/* From the list of kernels, so that a new one cannot go unmeasured. Running them in order gives each its input. */
static const struct {
    const char *name;
    void (*run)(const cnb_kernels *, workspace *);
} runs[] = {
#define LIST_RUN(name) {#name, run_##name},
    CNB_LAND_KERNELS(LIST_RUN)};

static void fill_inputs(const cnb_kernels *kernels, workspace *w) {
    for (size_t i = 0; i < POINTS; i++) {
        w->x[i] = cnb_sample_place(0, i % SIDE);
        w->y[i] = cnb_sample_place(1, i / SIDE);
        w->inside_m[i] = 120 - hypotf(w->x[i] - 300, w->y[i] + 350);
        w->hills_m[i] = 12;
        w->cliffs_m[i] = w->y[i] / 30;
        w->shore_m[i] = INFINITY;
    }
    const cnb_field coarse = coarse_field(w);
    kernels->sum_octaves(&coarse.at, &(cnb_octaves){700, 1.5f, 0.5f, 2, 3}, w->coarse);
    kernels->sum_octaves(ground, &(cnb_octaves){900, 1, 0.5f, 3, 4}, w->ridges);
    kernels->sum_octaves(ground, &(cnb_octaves){600, 1, 0.5f, 3, 5}, w->coast);
    for (size_t i = 0; i < CNB_COUNT_OF(runs); i++)
        runs[i].run(kernels, w);
}

bool cnb_measure_land_kernel(cnb_bench *bench, cnb_error *error) {
    const cnb_kernels *kernels = cnb_kernels_for(bench->params.isa, error);
    int kernel;
    if (!kernels ||
        !cnb_names_choose((cnb_names)CNB_NAMES_OF(runs, CNB_COUNT_OF(runs)), "kernel", bench->detail, &kernel, error))
        return false;
    cnb_mapping memory;
    if (!cnb_map_memory(sizeof(workspace), &memory))
        return CNB_OUT_OF_MEMORY(error, "a kernel's ground");
    workspace *w = (workspace *)memory.bytes;
    fill_inputs(kernels, w);
    while (cnb_bench_next(bench))
        runs[kernel].run(kernels, w);
    cnb_bench_count_ground(bench);
    cnb_unmap(&memory);
    return true;
}
