/* What the ground lets a street do. */
#include "roads/street_graph.h"

#include <string.h>

/* A grade is taken over equal runs of at least this length and under twice it. */
#define GRADE_RUN_M 20.0f
/* Nodes are stored to the centimetre, which changes a link's length and its rises by less than this. */
#define ROUNDING_M 0.02f

enum { BATCH = 16 };

static inline uint8_t differs(uint16_t a, uint16_t b, uint16_t most) {
    return (uint16_t)((a > b ? a : b) - (a > b ? b : a)) > most;
}

/* Adds to `marks` the points of a row that are blocked, or over `most_steps` from the next to the east or north. It
 * goes on to a whole number of batches, which the ground has room for. */
static void mark_row(const cnb_site *site, uint32_t row, uint16_t most_steps, uint8_t *restrict marks) {
    const size_t count = (site->columns + BATCH - 2) / BATCH * (size_t)BATCH;
    const uint16_t *steps = site->steps + (size_t)row * site->columns, *north = steps + site->columns;
    for (size_t i = 0; i < count; i++)
        marks[i] |= differs(steps[i], steps[i + 1], most_steps) | differs(steps[i], north[i], most_steps);
    const uint8_t *blocked = site->blocked ? site->blocked + (size_t)row * cnb_stride_for(site->columns) : NULL;
    for (size_t i = 0; blocked && i < count; i++)
        marks[i] |= blocked[i];
}

/* Marks a tile if any of three is, that are `stride` apart. */
static void spread(const uint8_t *restrict from, size_t count, size_t stride, uint8_t *restrict to) {
    for (size_t i = 0; i < count; i++)
        to[i] = from[i] | from[i + stride] | from[i + 2 * stride];
}

/* The last row and column of the ground lie outside the district, so they are left out. */
bool cnb_find_calm(cnb_street_graph *graph, cnb_arena *arena) {
    const cnb_site *site = graph->relief;
    const float cell_m = 1 / site->cells_a_metre, margin_m = cnb_max(cell_m, graph->verge_m + CNB_BULB_FLARE_M);
    const uint32_t cells = (uint32_t)((margin_m + 2 * graph->clearance_m) / cell_m) + 1;
    cnb_calm *calm = &graph->calm;
    *calm = (cnb_calm){.columns = (int32_t)((site->columns - 2) / cells + 3),
                       .rows = (int32_t)((site->rows - 2) / cells + 1),
                       .origin = {site->origin_cells[0] / (float)cells, site->origin_cells[1] / (float)cells},
                       .tiles_a_metre = site->cells_a_metre / (float)cells,
                       .reach_m = (float)cells * cell_m - margin_m};
    /* Tiles' own marks lie in a frame one tile wide. */
    const size_t columns = (size_t)calm->columns, tiles = columns * (size_t)calm->rows, framed = tiles + 2 * columns;
    const size_t width = site->columns - 1;
    uint8_t *own = CNB_TAKE(arena, uint8_t, framed + 2), *across = CNB_TAKE(arena, uint8_t, framed);
    uint8_t *marks = CNB_TAKE(arena, uint8_t, width + BATCH + cells);
    if (arena->failed)
        return false;
    memset(own, false, framed + 2);
    /* A square may rise this much both eastward and northward. */
    const float most_mm = 700 * (graph->most_grade - ROUNDING_M / graph->clearance_m) * cell_m;
    const uint16_t most_steps = (uint16_t)cnb_min(most_mm / (float)site->step_mm, UINT16_MAX);
    uint8_t any = 0, *tile = own + columns + 1;
    for (uint32_t row = 0; row + 1 < site->rows; tile += columns) {
        memset(marks, 0, width + BATCH);
        for (const uint32_t end = row + cells; row < end && row + 1 < site->rows; row++)
            mark_row(site, row, most_steps, marks);
        memset(marks + width, 0, cells);
        for (size_t column = 0; column + 2 < columns; column++)
            any |= tile[column] = memchr(marks + column * cells, 1, cells) != NULL;
    }
    spread(own, framed, 1, across);
    spread(across, tiles, columns, own);
    calm->is_rough = any ? own : NULL;
    return true;
}

/* Above the base of the ground's code. */
static inline float height_m(const cnb_site *site, cnb_vec at) {
    const float x = cnb_clamp(at.x * site->cells_a_metre + site->origin_cells[0], 0, (float)site->columns - 1.001f);
    const float y = cnb_clamp(at.y * site->cells_a_metre + site->origin_cells[1], 0, (float)site->rows - 1.001f);
    const int32_t column = (int32_t)x, row = (int32_t)y;
    const uint16_t *south = site->steps + (size_t)row * site->columns + column, *north = south + site->columns;
    const float east = x - (float)column;
    return 0.001f * (float)site->step_mm *
           cnb_mix(cnb_mix(south[0], south[1], east), cnb_mix(north[0], north[1], east), y - (float)row);
}

cnb_vec cnb_ground_slope(const cnb_site *site, cnb_vec at) {
    const float x = cnb_clamp(at.x * site->cells_a_metre + site->origin_cells[0], 1, (float)(site->columns - 2));
    const float y = cnb_clamp(at.y * site->cells_a_metre + site->origin_cells[1], 1, (float)(site->rows - 2));
    const ptrdiff_t north = site->columns;
    const uint16_t *middle = site->steps + cnb_nearest(y) * north + cnb_nearest(x);
    return cnb_scale((cnb_vec){(float)(middle[1] - middle[-1]), (float)(middle[north] - middle[-north])},
                     0.0005f * (float)site->step_mm * site->cells_a_metre);
}

bool cnb_is_blocked(const cnb_site *site, cnb_vec at) {
    const float column = cnb_clamp(at.x * site->cells_a_metre + site->origin_cells[0], 0, (float)(site->columns - 2));
    const float row = cnb_clamp(at.y * site->cells_a_metre + site->origin_cells[1], 0, (float)(site->rows - 2));
    return site->blocked[(size_t)(int32_t)row * cnb_stride_for(site->columns) + (size_t)(int32_t)column];
}

/* With room for a turning bulb. */
bool cnb_ground_takes_node(const cnb_street_graph *graph, cnb_vec at) {
    static const cnb_vec around[] = {{0, 0}, {0.7f, 0.7f}, {-0.7f, 0.7f}, {-0.7f, -0.7f}, {0.7f, -0.7f}};
    if (!graph->site || cnb_is_calm(&graph->calm, at))
        return true;
    for (size_t i = 0; i < CNB_COUNT_OF(around); i++)
        if (cnb_is_blocked(graph->site, cnb_step(at, around[i], graph->verge_m + CNB_BULB_FLARE_M)))
            return false;
    return true;
}

/* Whether no square that a box touches is blocked. It may say no of a box that is large or not all on the ground. */
static inline bool is_open_ground(const cnb_site *site, cnb_box box) {
    const cnb_vec origin = {site->origin_cells[0], site->origin_cells[1]};
    const cnb_vec least = cnb_step(origin, box.least, site->cells_a_metre),
                  most = cnb_step(origin, box.most, site->cells_a_metre);
    const uint32_t west = (uint32_t)(int32_t)least.x, east = (uint32_t)(int32_t)most.x;
    const uint32_t south = (uint32_t)(int32_t)least.y, north = (uint32_t)(int32_t)most.y;
    if ((west > east) | (east - west >= 8) | (east >= site->columns - 1) | (south > north) | (north >= site->rows - 1))
        return false;
    const size_t stride = cnb_stride_for(site->columns);
    uint64_t any = 0;
    for (size_t row = south; row <= north; row++) {
        uint64_t squares;
        memcpy(&squares, site->blocked + row * stride + west, sizeof squares);
        any |= squares;
    }
    return any << 8 * (7 - (east - west)) == 0;
}

static bool is_unblocked(const cnb_street_graph *graph, cnb_vec start, cnb_vec end, float length_m) {
    const cnb_site *site = graph->site;
    const cnb_vec span = cnb_sub(end, start), aside = cnb_scale(cnb_left(span), graph->verge_m / length_m);
    const cnb_box line = cnb_box_joined(cnb_box_around(start, 0), cnb_box_around(end, 0));
    const cnb_vec reach = {fabsf(aside.x), fabsf(aside.y)};
    if (is_open_ground(site, (cnb_box){cnb_sub(line.least, reach), cnb_add(line.most, reach)}))
        return true;
    const int steps = (int)(1.5f * length_m * site->cells_a_metre) + 1;
    const cnb_vec back = cnb_scale(span, -1 / (float)steps);
    for (int step = 0; step <= steps; step++) {
        const cnb_vec at = cnb_step(end, back, (float)step);
        if (cnb_is_blocked(site, at) || cnb_is_blocked(site, cnb_add(at, aside)) ||
            cnb_is_blocked(site, cnb_sub(at, aside)))
            return false;
    }
    return true;
}

static bool has_easy_runs(const cnb_street_graph *graph, const cnb_vec ends[2], const float z_m[2], int runs) {
    const cnb_vec run = cnb_scale(cnb_sub(ends[1], ends[0]), 1 / (float)runs);
    const float most_m = graph->most_grade * cnb_length(run) - ROUNDING_M;
    float before_m = z_m[0];
    for (int i = 1; i < runs; i++) {
        const float here_m = height_m(graph->relief, cnb_step(ends[0], run, (float)i));
        if (fabsf(here_m - before_m) > most_m)
            return false;
        before_m = here_m;
    }
    return fabsf(z_m[1] - before_m) <= most_m;
}

static inline float end_height_m(const cnb_street_graph *graph, uint32_t node, cnb_vec at) {
    return node < graph->station_count ? graph->station_z_m[node] : height_m(graph->relief, at);
}

static inline bool is_easy(const cnb_street_graph *graph, const cnb_vec ends[2], const float z_m[2], float length_m) {
    if (fabsf(z_m[1] - z_m[0]) > graph->most_grade * length_m - ROUNDING_M)
        return false;
    const int fewest = (int)((length_m - ROUNDING_M) * (1 / GRADE_RUN_M));
    const int most = (int)((length_m + ROUNDING_M) * (1 / GRADE_RUN_M));
    return most < 2 ||
           (has_easy_runs(graph, ends, z_m, most) && (fewest == most || has_easy_runs(graph, ends, z_m, fewest)));
}

static bool is_all_calm(const cnb_calm *calm, cnb_vec start, cnb_vec end) {
    if (!calm->is_rough)
        return true;
    const cnb_vec span = cnb_sub(end, start);
    if (cnb_dot(span, span) <= 4 * calm->reach_m * calm->reach_m)
        return cnb_is_calm(calm, cnb_step(start, span, 0.5f));
    const int parts = (int)(cnb_length(span) / (2 * calm->reach_m)) + 1;
    bool is_calm = true;
    for (int part = 0; part < parts; part++)
        is_calm &= cnb_is_calm(calm, cnb_step(start, span, ((float)part + 0.5f) / (float)parts));
    return is_calm;
}

bool cnb_uneven_ground_takes_link(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to,
                                  cnb_vec end) {
    const bool is_calm = is_all_calm(&graph->calm, start, end);
    if (is_calm && from >= graph->station_count && to >= graph->station_count)
        return true;
    const cnb_vec ends[2] = {start, end};
    const float z_m[2] = {end_height_m(graph, from, start), end_height_m(graph, to, end)};
    const float length_m = cnb_length(cnb_sub(end, start));
    return is_easy(graph, ends, z_m, length_m) &&
           (is_calm || !graph->site || is_unblocked(graph, start, end, length_m));
}
