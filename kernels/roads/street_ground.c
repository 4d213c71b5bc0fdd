/* What the ground lets a street do. */
#include "roads/street_graph.h"

/* A grade is taken over equal runs of at least this length and under twice it. */
#define GRADE_RUN_M 20.0f
/* Nodes are stored to the centimetre, which changes a link's length and its rises by less than this. */
#define ROUNDING_M 0.02f

float cnb_ground_height_m(const cnb_site *site, cnb_vec at) {
    const float x = cnb_clamp(at.x * site->cells_a_metre + site->origin_cells[0], 0, (float)site->columns - 1.001f);
    const float y = cnb_clamp(at.y * site->cells_a_metre + site->origin_cells[1], 0, (float)site->rows - 1.001f);
    const int32_t column = (int32_t)x, row = (int32_t)y;
    const uint16_t *south = site->steps + (size_t)row * site->columns + column, *north = south + site->columns;
    const float east = x - (float)column;
    return 0.001f * (float)site->step_mm *
           cnb_mix(cnb_mix(south[0], south[1], east), cnb_mix(north[0], north[1], east), y - (float)row);
}

bool cnb_is_blocked(const cnb_site *site, cnb_vec at) {
    const float column = cnb_clamp(at.x * site->cells_a_metre + site->origin_cells[0], 0, (float)(site->columns - 2));
    const float row = cnb_clamp(at.y * site->cells_a_metre + site->origin_cells[1], 0, (float)(site->rows - 2));
    return site->blocked[(size_t)(int32_t)row * cnb_stride_for(site->columns) + (size_t)(int32_t)column];
}

/* With room for a turning bulb. */
bool cnb_ground_takes_node(const cnb_street_graph *graph, cnb_vec at) {
    static const cnb_vec around[] = {{0, 0}, {0.7f, 0.7f}, {-0.7f, 0.7f}, {-0.7f, -0.7f}, {0.7f, -0.7f}};
    for (size_t i = 0; graph->site && i < CNB_COUNT_OF(around); i++)
        if (cnb_is_blocked(graph->site, cnb_step(at, around[i], graph->verge_m + CNB_BULB_FLARE_M)))
            return false;
    return true;
}

static bool is_unblocked(const cnb_street_graph *graph, cnb_vec start, cnb_vec end) {
    const cnb_vec span = cnb_sub(end, start), aside = cnb_scale(cnb_left(cnb_unit(span)), graph->verge_m);
    const int steps = (int)(1.5f * cnb_length(span) * graph->site->cells_a_metre) + 1;
    for (int step = 0; step <= steps; step++) {
        const cnb_vec at = cnb_step(start, span, (float)step / (float)steps);
        if (cnb_is_blocked(graph->site, at) || cnb_is_blocked(graph->site, cnb_add(at, aside)) ||
            cnb_is_blocked(graph->site, cnb_sub(at, aside)))
            return false;
    }
    return true;
}

static bool has_easy_runs(const cnb_street_graph *graph, const cnb_vec ends[2], const float z_m[2], int runs) {
    const cnb_vec run = cnb_scale(cnb_sub(ends[1], ends[0]), 1 / (float)runs);
    const float most_m = graph->most_grade * cnb_length(run) - ROUNDING_M;
    float before_m = z_m[0];
    for (int i = 1; i < runs; i++) {
        const float here_m = cnb_ground_height_m(graph->relief, cnb_step(ends[0], run, (float)i));
        if (fabsf(here_m - before_m) > most_m)
            return false;
        before_m = here_m;
    }
    return fabsf(z_m[1] - before_m) <= most_m;
}

static float end_height_m(const cnb_street_graph *graph, uint32_t node, cnb_vec at) {
    return node < graph->station_count ? graph->station_z_m[node] : cnb_ground_height_m(graph->relief, at);
}

static bool is_easy(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to, cnb_vec end) {
    const cnb_vec ends[2] = {start, end};
    const float z_m[2] = {end_height_m(graph, from, start), end_height_m(graph, to, end)};
    const float length_m = cnb_length(cnb_sub(end, start));
    const int fewest = (int)cnb_max((length_m - ROUNDING_M) / GRADE_RUN_M, 1);
    const int most = (int)((length_m + ROUNDING_M) / GRADE_RUN_M);
    return has_easy_runs(graph, ends, z_m, fewest) && (most <= fewest || has_easy_runs(graph, ends, z_m, most));
}

bool cnb_ground_takes_link(const cnb_street_graph *graph, uint32_t from, cnb_vec start, uint32_t to, cnb_vec end) {
    const bool may_be_steep = graph->is_steep || from < graph->station_count || to < graph->station_count;
    return (!may_be_steep || is_easy(graph, from, start, to, end)) && (!graph->site || is_unblocked(graph, start, end));
}
