/* What the plan settles of a main road. The districts on both sides work out the rest alike. */
#pragma once

#include "plan/template.h"

/* The pieces that are built at each end of a road. Both are CNB_WHOLE_ROAD if they meet. */
typedef struct {
    uint16_t head, tail;
} cnb_passage;

#define CNB_WHOLE_PASSAGE ((cnb_passage){CNB_WHOLE_ROAD, CNB_WHOLE_ROAD})

/* With a road's two junctions, it makes a triangle that overlaps no other road's. The road keeps well inside that, or
 * on its straight line, so it always leaves a junction along that line. It is measured along the line from the first
 * junction, and away from it; with nothing aside, there is no room. */
typedef struct {
    int16_t along_m, aside_m;
} cnb_apex;

/* Runs from the junction of lower key. */
typedef struct {
    cnb_position from, to;
    cnb_apex apex[2]; /* on its left, and on its right */
    uint16_t width_cm;
    cnb_passage built;
    uint16_t pieces; /* known once its district has traced it */
} cnb_route;

static inline bool cnb_is_same_place(cnb_position a, cnb_position b) {
    return a.x_mm == b.x_mm && a.y_mm == b.y_mm;
}

/* Of a line that is never built, and only bounds a piece of open country. */
enum { CNB_SEAM_WIDTH_CM = 10 };

static inline uint16_t cnb_main_road_width_cm(const cnb_measures *measures) {
    return (uint16_t)cnb_nearest(200 * measures->half_width_m[CNB_PRIMARY]);
}

/* The road that leaves a corner of a template cell. The whole of it is built. */
cnb_route cnb_template_route(const cnb_measures *measures, cnb_cell cell, const cnb_face *face, size_t side);
