/* Each of a district's kernels alone, on about a district's worth of rows that stay in cache. */
#include "rows/benchmarks.h"
#include "rows/sample_ground.h"

#include <math.h>

enum {
    BLOCKS = 64,
    BLOCK_SIDES = 8,
    STRIPS = BLOCKS * (BLOCK_SIDES + 2 * CNB_REPEATED_FRONTAGES),
    ROWS = BLOCKS * 36,
    OUTLINE_POINTS = 32,
    MOST_COLUMNS = 64 + 2 * CNB_MAX_COLUMNS
};
/* An odd number of cache lines, as the generator's columns are. */
enum { COLUMN_BYTES = (4 * (ROWS + CNB_MAX_LANES) / 64 | 1) * 64 };

typedef struct {
    _Alignas(64) unsigned char columns[MOST_COLUMNS][COLUMN_BYTES];
    size_t columns_taken;
    cnb_strips strips;
    cnb_slices slices;
    cnb_points outline;
    cnb_quads lots, footprints;
    cnb_lots lot_rows;
    cnb_drafts drafts;
    cnb_buildings buildings;
    float *skyline, *distance_m;
    cnb_height_rules heights;
    cnb_style_menu menu;
    uint8_t *side_streets, *on_blocked;
    cnb_site site;
    uint32_t scratch[CNB_SAMPLE_POINTS];
    uint16_t steps[CNB_SAMPLE_POINTS];
    uint8_t blocked[CNB_SAMPLE_POINTS], levels[CNB_SAMPLE_POINTS + 3];
} workspace;

static const cnb_lot_size lot_size = {14, 28};
static const cnb_position origin = {2000000, -1000000, 0};
static const cnb_district_type *const residential = &cnb_district_types[CNB_RESIDENTIAL];

static void run_measure_inside(const cnb_kernels *kernels, workspace *w) {
    kernels->measure_inside(&(cnb_points){ROWS, w->lots.x[0], w->lots.y[0]}, &w->outline, w->distance_m);
}

static void run_plan_strips(const cnb_kernels *kernels, workspace *w) {
    kernels->plan_strips(&w->strips, lot_size);
}

static void run_slice_strips(const cnb_kernels *kernels, workspace *w) {
    kernels->slice_strips(&w->strips, 1, &w->slices);
}

static void run_trim_lots(const cnb_kernels *kernels, workspace *w) {
    cnb_strip_ring ring = {CNB_REPEATED_FRONTAGES, BLOCK_SIDES, lot_size.depth_m};
    for (size_t row = 0; ring.first < STRIPS; ring.first += STRIPS / BLOCKS)
        row = kernels->trim_lots(&w->strips, &w->slices, ring, row, &w->lots, w->side_streets);
}

static void run_fit_footprints(const cnb_kernels *kernels, workspace *w) {
    kernels->fit_footprints(ROWS, &w->lots, w->side_streets,
                            &(cnb_footprint_rules){residential, residential->side_gap_m, 30, 2}, &w->footprints,
                            w->lot_rows.use);
}

static void run_space_footprints(const cnb_kernels *kernels, workspace *w) {
    kernels->space_footprints(ROWS, &w->lots, 1, &w->footprints, w->lot_rows.use);
}

/* Every footprint is turned, by so little that it keeps its size however often that is done. */
static void run_turn_footprints(const cnb_kernels *kernels, workspace *w) {
    const cnb_turn_rules rules = {{CNB_CURVE_SQUARE, 1}, 1e-9f, 1, 1, 6};
    kernels->turn_footprints(ROWS, &w->lots, &rules, &w->footprints);
}

static void run_screen_lots(const cnb_kernels *kernels, workspace *w) {
    kernels->screen_lots(ROWS, &w->lots, &w->site, w->on_blocked);
}

static void run_seat_buildings(const cnb_kernels *kernels, workspace *w) {
    kernels->seat_buildings(ROWS, &w->lots, &w->footprints, w->side_streets, &w->site, w->scratch, w->drafts.seat,
                            w->lot_rows.use);
}

static void run_pack_lots(const cnb_kernels *kernels, workspace *w) {
    kernels->pack_lots(ROWS, &w->lots, origin, &w->lot_rows);
}

static void run_pack_footprints(const cnb_kernels *kernels, workspace *w) {
    kernels->pack_footprints(ROWS, &w->footprints, origin, &w->drafts);
}

static void run_sample_skyline(const cnb_kernels *kernels, workspace *w) {
    const cnb_skyline_grid grid = {w->levels, CNB_SAMPLE_SIDE, CNB_SAMPLE_SIDE, {0, 40}, 1.0f / 60000};
    kernels->sample_skyline(ROWS, w->drafts.x_mm, w->drafts.y_mm, &grid, w->skyline);
}

static void run_raise_buildings(const cnb_kernels *kernels, workspace *w) {
    kernels->raise_buildings(ROWS, w->skyline, w->lot_rows.block, &w->heights, &w->menu, &w->drafts);
}

static void run_rank_buildings(const cnb_kernels *kernels, workspace *w) {
    kernels->rank_buildings(ROWS, w->lot_rows.use, origin, 600, &w->drafts);
}

static void run_gather_buildings(const cnb_kernels *kernels, workspace *w) {
    kernels->gather_buildings(&w->drafts, &w->menu, (cnb_height_code){0, w->site.step_mm}, 5, &w->buildings);
}

static void run_hash(const cnb_kernels *kernels, workspace *w) {
    kernels->hash(w->drafts.look, ROWS * sizeof *w->drafts.look);
}

/* From the list of kernels, so that a new one cannot go unmeasured. Running them all gives each its input. */
static const struct {
    const char *name;
    void (*run)(const cnb_kernels *, workspace *);
} runs[] = {
#define LIST_RUN(name) {#name, run_##name},
    CNB_DISTRICT_KERNELS(LIST_RUN)};

static void *column(workspace *w) {
    return w->columns[w->columns_taken++];
}

static void lay_out(workspace *w) {
    w->outline = (cnb_points){OUTLINE_POINTS, column(w), column(w)};
    w->strips = (cnb_strips){.count = STRIPS};
    float **strip_columns[] = CNB_FLOAT_COLUMNS_OF(w->strips);
    for (size_t c = 0; c < CNB_COUNT_OF(strip_columns); c++)
        *strip_columns[c] = column(w);
    w->strips.flags = column(w);
    w->strips.lot_count = column(w);
    w->strips.side_streets = column(w);
    w->slices.first = column(w);
    w->slices.tag = column(w);
    w->skyline = column(w);
    w->distance_m = column(w);
    w->drafts = (cnb_drafts){column(w), column(w), {column(w), column(w), column(w), column(w)}, column(w), column(w)};
    w->drafts.seat = column(w);
    w->side_streets = column(w);
    w->on_blocked = column(w);
    for (int c = 0; c < 4; c++) {
        w->slices.quads.x[c] = column(w);
        w->slices.quads.y[c] = column(w);
        w->lots.x[c] = column(w);
        w->lots.y[c] = column(w);
        w->footprints.x[c] = column(w);
        w->footprints.y[c] = column(w);
    }
    cnb_tables tables = {0};
    for (int table = CNB_LOTS; table <= CNB_BUILDINGS; table++)
        for (size_t c = 0; c < cnb_schema[table].column_count; c++)
            cnb_set_column_data(&tables, &cnb_schema[table].columns[c], column(w));
    w->lot_rows = tables.lots;
    w->buildings = tables.buildings;
    w->buildings.count = ROWS;
}

/* Rolling ground, with water in its hollows. */
static void fill_ground(workspace *w) {
    for (size_t i = 0; i < CNB_SAMPLE_POINTS; i++) {
        const float x = cnb_sample_place(0, i % CNB_SAMPLE_SIDE), y = cnb_sample_place(1, i / CNB_SAMPLE_SIDE);
        w->steps[i] = (uint16_t)(2000 + 900 * sinf(x / 140) + 700 * sinf(y / 190));
        w->blocked[i] = w->steps[i] < 900;
        w->levels[i] = (uint8_t)(w->steps[i] / 16);
    }
    w->site = (cnb_site){.steps = w->steps,
                         .blocked = w->blocked,
                         .columns = CNB_SAMPLE_SIDE,
                         .rows = CNB_SAMPLE_SIDE,
                         .origin_cells = {(float)-cnb_sample_window.column, (float)-cnb_sample_window.row},
                         .cells_a_metre = 1 / cnb_sample_window.cell_m[0],
                         .step_mm = 10,
                         .spacing_m = 16,
                         .street_m = 8};
}

/* Blocks between two winding streets, too narrow for lots of the full depth. Each has ROWS / BLOCKS of them. */
static void fill_strips(const cnb_strips *strips) {
    static const float corners[BLOCK_SIDES][2] = {{0, 0},    {84, 8},   {168, 0}, {252, 8},
                                                  {252, 58}, {168, 50}, {84, 58}, {0, 50}};
    for (int row = 0; row < STRIPS; row++) {
        const int block = row / (STRIPS / BLOCKS), side = row % (STRIPS / BLOCKS) - CNB_REPEATED_FRONTAGES;
        const int block_column = block % 4, block_row = block / 4;
        const float *from = corners[(side + BLOCK_SIDES) % BLOCK_SIDES],
                    *to = corners[(side + BLOCK_SIDES + 1) % BLOCK_SIDES];
        strips->x[row] = from[0] + (float)(270 * block_column - 540);
        strips->y[row] = from[1] + (float)(62 * block_row - 560);
        strips->length_m[row] = hypotf(to[0] - from[0], to[1] - from[1]);
        strips->east[row] = (to[0] - from[0]) / strips->length_m[row];
        strips->north[row] = (to[1] - from[1]) / strips->length_m[row];
        strips->flags[row] = CNB_FRONTAGE_HAS_ROAD | (side < 0 || side >= BLOCK_SIDES ? CNB_FRONTAGE_IS_REPEAT : 0);
    }
}

static void fill_inputs(const cnb_kernels *kernels, workspace *w) {
    for (int i = 0; i < OUTLINE_POINTS; i++) {
        w->outline.x[i] = (float)(500 * cos(2 * M_PI * i / OUTLINE_POINTS));
        w->outline.y[i] = (float)(500 * sin(2 * M_PI * i / OUTLINE_POINTS));
    }
    fill_strips(&w->strips);
    for (uint32_t row = 0; row < ROWS; row++)
        w->buildings.lot[row] = row * 7 % ROWS;
    fill_ground(w);
    const cnb_params params = cnb_params_default();
    w->heights = cnb_height_rules_for(&params, residential, 4);
    w->menu = cnb_style_menu_for(&params, residential);
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < CNB_COUNT_OF(runs); i++)
            runs[i].run(kernels, w);
}

bool cnb_measure_district_kernel(cnb_bench *bench, cnb_error *error) {
    const cnb_kernels *kernels = cnb_kernels_for(bench->params.isa, error);
    int kernel;
    if (!kernels ||
        !cnb_names_choose((cnb_names)CNB_NAMES_OF(runs, CNB_COUNT_OF(runs)), "kernel", bench->detail, &kernel, error))
        return false;
    cnb_mapping memory;
    if (!cnb_map_memory(sizeof(workspace), &memory))
        return CNB_OUT_OF_MEMORY(error, "a kernel's rows");
    workspace *w = (workspace *)memory.bytes;
    lay_out(w);
    fill_inputs(kernels, w);
    while (cnb_bench_next(bench))
        runs[kernel].run(kernels, w);
    cnb_bench_note(bench, "items_per_second", ROWS / cnb_bench_seconds(bench));
    cnb_bench_add_work(bench, w->strips.length_m, STRIPS * sizeof *w->strips.length_m);
    cnb_unmap(&memory);
    return true;
}
