#include <conurb/drawings.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

const char *const cnb_drawing_keys[CNB_DRAWING_KIND_COUNT] = {"rivers", "lakes", "keep_clear"};

/* How far the points stray from the first, and from the line between that and the farthest. */
static void measure_spread(const cnb_drawing *drawing, double *length_m, double *breadth_m) {
    const double *first = drawing->points_m[0], *farthest = first;
    *length_m = *breadth_m = 0;
    for (size_t i = 0; i < drawing->count; i++) {
        const double distance_m = hypot(drawing->points_m[i][0] - first[0], drawing->points_m[i][1] - first[1]);
        farthest = distance_m > *length_m ? drawing->points_m[i] : farthest;
        *length_m = fmax(*length_m, distance_m);
    }
    for (size_t i = 0; *length_m > 0 && i < drawing->count; i++) {
        const double cross = (drawing->points_m[i][0] - first[0]) * (farthest[1] - first[1]) -
                             (drawing->points_m[i][1] - first[1]) * (farthest[0] - first[0]);
        *breadth_m = fmax(*breadth_m, fabs(cross) / *length_m);
    }
}

bool cnb_drawing_check(const cnb_drawing *drawing, cnb_error *error) {
    if ((unsigned)drawing->kind >= CNB_DRAWING_KIND_COUNT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there is no kind of drawing number %d", (int)drawing->kind);
    const bool is_river = drawing->kind == CNB_DRAWN_RIVER;
    const char *what = is_river ? "a river" : "an area";
    if (drawing->count < (is_river ? 2U : 3U))
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s needs at least %d points", what, is_river ? 2 : 3);
    for (size_t i = 0; i < 2 * drawing->count; i++)
        if (!(fabs(drawing->points_m[i / 2][i % 2]) <= CNB_MAX_DRAWN_REACH_M))
            return CNB_FAIL(error, CNB_BAD_INPUT, "point %zu is over %g km from the centre", i / 2 + 1,
                            CNB_MAX_DRAWN_REACH_M / 1000);
    if (is_river && !(drawing->width_m >= CNB_LEAST_RIVER_WIDTH_M && drawing->width_m <= CNB_MOST_RIVER_WIDTH_M))
        return CNB_FAIL(error, CNB_BAD_INPUT, "a river's width must be %g to %g m", CNB_LEAST_RIVER_WIDTH_M,
                        CNB_MOST_RIVER_WIDTH_M);
    double length_m, breadth_m;
    measure_spread(drawing, &length_m, &breadth_m);
    return (is_river ? length_m : breadth_m) >= 1 ||
           CNB_FAIL(error, CNB_BAD_INPUT, "%s is under a metre %s; points are [x, y] in metres from the centre", what,
                    is_river ? "long" : "across");
}

bool cnb_drawings_check(const cnb_drawings *drawings, cnb_error *error) {
    size_t points = 0;
    for (size_t i = 0; i < drawings->count; i++) {
        if (!cnb_drawing_check(&drawings->items[i], error))
            return CNB_FAIL_IN(error, "drawing %zu", i + 1);
        points += drawings->items[i].count;
    }
    return points <= CNB_MAX_DRAWN_POINTS ||
           CNB_FAIL(error, CNB_BAD_INPUT, "a scene may draw %d points at most", CNB_MAX_DRAWN_POINTS);
}

bool cnb_drawings_add(cnb_drawings *drawings, const cnb_drawing *drawing) {
    cnb_drawing *items = realloc(drawings->items, (drawings->count + 1) * sizeof *items);
    if (!items)
        return false;
    drawings->items = items;
    cnb_drawing *copy = &items[drawings->count];
    *copy = *drawing;
    copy->points_m = malloc(drawing->count * sizeof *copy->points_m);
    if (!copy->points_m)
        return false;
    memcpy(copy->points_m, drawing->points_m, drawing->count * sizeof *copy->points_m);
    drawings->count++;
    return true;
}

void cnb_drawings_free(cnb_drawings *drawings) {
    for (size_t i = 0; i < drawings->count; i++)
        free(drawings->items[i].points_m);
    free(drawings->items);
    *drawings = (cnb_drawings){0};
}
