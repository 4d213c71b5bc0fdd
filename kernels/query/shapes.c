#include "query/shapes.h"

static cnb_vec side_of(const cnb_plot *plot, int corner) {
    return cnb_sub(plot->corners[(corner + 1) % 4], plot->corners[corner]);
}

bool cnb_plot_is_convex(const cnb_plot *plot) {
    bool convex = true;
    for (int c = 0; c < 4; c++)
        convex &= cnb_cross(side_of(plot, c), side_of(plot, (c + 1) % 4)) > 0;
    return convex;
}

/* The least depth that `other` reaches behind any side of `plot`: the separating axis test. */
static float intrusion(const cnb_plot *plot, const cnb_plot *other, float slack_m) {
    float least_m = INFINITY;
    for (int c = 0; c < 4; c++) {
        const cnb_vec side = side_of(plot, c);
        float deepest = -INFINITY;
        for (int k = 0; k < 4; k++)
            deepest = cnb_max(deepest, cnb_cross(side, cnb_sub(other->corners[k], plot->corners[c])));
        const float length_m = cnb_length(side);
        if (deepest <= slack_m * length_m || length_m == 0)
            return 0;
        least_m = cnb_min(least_m, deepest / length_m);
    }
    return least_m;
}

float cnb_plot_overlap(const cnb_plot *a, const cnb_plot *b, float slack_m) {
    const float depth_m = intrusion(a, b, slack_m);
    return depth_m > 0 ? cnb_min(depth_m, intrusion(b, a, slack_m)) : 0;
}

float cnb_distance_to_line(cnb_vec point, cnb_line line) {
    const cnb_vec span = cnb_sub(line.ends[1], line.ends[0]), offset = cnb_sub(point, line.ends[0]);
    const float square = cnb_dot(span, span);
    const float share = square > 0 ? cnb_clamp(cnb_dot(offset, span) / square, 0, 1) : 0;
    return cnb_length(cnb_step(offset, span, -share));
}

static float leftward(cnb_line line, cnb_vec point) {
    return cnb_cross(cnb_sub(line.ends[1], line.ends[0]), cnb_sub(point, line.ends[0]));
}

bool cnb_lines_cross(cnb_line a, cnb_line b, cnb_vec *at) {
    const float start = leftward(b, a.ends[0]), end = leftward(b, a.ends[1]);
    if (start * end >= 0 || leftward(a, b.ends[0]) * leftward(a, b.ends[1]) >= 0)
        return false;
    *at = cnb_step(a.ends[0], cnb_sub(a.ends[1], a.ends[0]), start / (start - end));
    /* For two lengths of one straight road, those signs are only rounding. */
    return cnb_distance_to_line(*at, b) < 0.01f;
}

bool cnb_plot_is_near(const cnb_plot *plot, cnb_line line, float reach_m) {
    for (int c = 0; c < 4; c++) {
        const cnb_line side = {{plot->corners[c], plot->corners[(c + 1) % 4]}};
        cnb_vec at;
        if (cnb_distance_to_line(side.ends[0], line) <= reach_m ||
            cnb_distance_to_line(line.ends[0], side) <= reach_m ||
            cnb_distance_to_line(line.ends[1], side) <= reach_m || cnb_lines_cross(side, line, &at))
            return true;
    }
    return false;
}
