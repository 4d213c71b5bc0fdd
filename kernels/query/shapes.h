/* Lots, buildings and roads as shapes in metres from some district's origin, and how near they come to each other. */
#pragma once

#include "base/plane.h"

#include <conurb/validate.h>

typedef struct {
    int32_t x_mm, y_mm;
} cnb_anchor;

typedef struct {
    cnb_vec corners[4];
} cnb_plot;

typedef struct {
    cnb_vec ends[2];
} cnb_line;

static inline cnb_vec cnb_offset_from(cnb_anchor origin, int32_t x_mm, int32_t y_mm) {
    return (cnb_vec){0.001f * (float)((int64_t)x_mm - origin.x_mm), 0.001f * (float)((int64_t)y_mm - origin.y_mm)};
}

static inline cnb_fault cnb_fault_at(cnb_anchor origin, cnb_vec at, float size) {
    return (cnb_fault){0.001 * origin.x_mm + at.x, 0.001 * origin.y_mm + at.y, size};
}

/* `table` is CNB_LOTS or CNB_BUILDINGS. */
static inline cnb_plot cnb_plot_of(const cnb_tables *rows, int table, size_t row, cnb_anchor origin) {
    const cnb_lots *lots = &rows->lots;
    const cnb_buildings *buildings = &rows->buildings;
    cnb_plot plot;
    if (table == CNB_LOTS) {
        const cnb_vec at = plot.corners[0] = cnb_offset_from(origin, lots->x_mm[row], lots->y_mm[row]);
        for (int c = 0; c < 3; c++)
            plot.corners[c + 1] = cnb_step(at, (cnb_vec){lots->dx_cm[c][row], lots->dy_cm[c][row]}, 0.01f);
    } else {
        const cnb_vec at = cnb_offset_from(origin, buildings->x_mm[row], buildings->y_mm[row]);
        for (int c = 0; c < 4; c++)
            plot.corners[c] = cnb_step(at, (cnb_vec){buildings->dx_cm[c][row], buildings->dy_cm[c][row]}, 0.01f);
    }
    return plot;
}

static inline cnb_line cnb_line_of(const cnb_tables *rows, size_t road, cnb_anchor origin) {
    const size_t from = rows->roads.from[road], to = rows->roads.to[road];
    return (cnb_line){{cnb_offset_from(origin, rows->nodes.x_mm[from], rows->nodes.y_mm[from]),
                       cnb_offset_from(origin, rows->nodes.x_mm[to], rows->nodes.y_mm[to])}};
}

static inline cnb_box cnb_line_box(cnb_line line) {
    return cnb_box_joined((cnb_box){line.ends[0], line.ends[0]}, (cnb_box){line.ends[1], line.ends[1]});
}

static inline cnb_box cnb_plot_box(const cnb_plot *plot) {
    return cnb_box_joined(cnb_line_box((cnb_line){{plot->corners[0], plot->corners[1]}}),
                          cnb_line_box((cnb_line){{plot->corners[2], plot->corners[3]}}));
}

static inline cnb_vec cnb_plot_middle(const cnb_plot *plot) {
    return cnb_scale(cnb_add(plot->corners[0], plot->corners[2]), 0.5f);
}

/* And anticlockwise, which cnb_plot_overlap relies on. */
bool cnb_plot_is_convex(const cnb_plot *plot);
/* How far one must move to clear the other; 0 if that is no more than `slack_m`. */
float cnb_plot_overlap(const cnb_plot *a, const cnb_plot *b, float slack_m);

float cnb_distance_to_line(cnb_vec point, cnb_line line);
/* Whether each passes from one side of the other to its other side, and if so where. */
bool cnb_lines_cross(cnb_line a, cnb_line b, cnb_vec *at);
/* Whether the line comes within `reach_m` of the plot's outline. */
bool cnb_plot_is_near(const cnb_plot *plot, cnb_line line, float reach_m);
