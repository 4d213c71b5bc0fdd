#include <conurb/drawings.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const cnb_drawing_keys[CNB_DRAWING_KIND_COUNT] = {"rivers", "lakes", "keep_clear", "roads", "districts"};

size_t cnb_count_drawings(const cnb_drawings *drawings, cnb_drawing_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < drawings->count; i++)
        count += drawings->items[i].kind == kind;
    return count;
}

size_t cnb_count_land_drawings(const cnb_drawings *drawings) {
    return drawings->count - cnb_count_drawings(drawings, CNB_DRAWN_ROAD) -
           cnb_count_drawings(drawings, CNB_DRAWN_DISTRICT);
}

cnb_drawing_place cnb_place_of_drawing(const cnb_drawings *drawings, size_t item) {
    const cnb_drawing *drawing = &drawings->items[item];
    cnb_drawing_place place;
    if (drawings->path && drawing->line)
        snprintf(place.text, sizeof place.text, "%.280s:%zu", drawings->path, drawing->line);
    else
        snprintf(place.text, sizeof place.text, "item %zu of \"%s\"",
                 cnb_count_drawings(&(cnb_drawings){item + 1, drawings->items}, drawing->kind),
                 cnb_drawing_keys[drawing->kind]);
    return place;
}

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

static bool check_spread(const cnb_drawing *drawing, cnb_error *error) {
    const bool is_river = drawing->kind == CNB_DRAWN_RIVER;
    double length_m, breadth_m;
    measure_spread(drawing, &length_m, &breadth_m);
    return (is_river ? length_m : breadth_m) >= 1 ||
           CNB_FAIL(error, CNB_BAD_INPUT, "%s is under a metre %s; points are [x, y] in metres from the centre",
                    is_river ? "a river" : "an area", is_river ? "long" : "across");
}

static bool check_river(const cnb_drawing *river, cnb_error *error) {
    if (!(river->width_m >= CNB_LEAST_RIVER_WIDTH_M && river->width_m <= CNB_MOST_RIVER_WIDTH_M))
        return CNB_FAIL(error, CNB_BAD_INPUT, "a river's width must be %g to %g m", CNB_LEAST_RIVER_WIDTH_M,
                        CNB_MOST_RIVER_WIDTH_M);
    return check_spread(river, error);
}

static bool check_road(const cnb_drawing *road, cnb_error *error) {
    if (road->width_m != 0 && !(road->width_m >= CNB_LEAST_ROAD_WIDTH_M && road->width_m <= CNB_MOST_ROAD_WIDTH_M))
        return CNB_FAIL(error, CNB_BAD_INPUT, "a road's width must be %g to %g m", CNB_LEAST_ROAD_WIDTH_M,
                        CNB_MOST_ROAD_WIDTH_M);
    for (size_t i = 1; i < road->count; i++)
        if (road->points_m[i][0] == road->points_m[i - 1][0] && road->points_m[i][1] == road->points_m[i - 1][1])
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "a road has no length between its points %zu and %zu; move one, or leave it out", i, i + 1);
    return true;
}

static bool check_district(const cnb_drawing *district, cnb_error *error) {
    const cnb_district_choice choice = district->choice;
    if (district->count > 1 || (unsigned)choice.type >= CNB_MAX_DISTRICT_TYPES ||
        (unsigned)choice.pattern >= CNB_PATTERN_COUNT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a district takes one point, and a type and a pattern that exist");
    return choice.has_type || choice.has_pattern || choice.has_seed ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "this sets nothing; give the district a \"type\", a \"pattern\" or a \"seed\"");
}

bool cnb_drawing_check(const cnb_drawing *drawing, cnb_error *error) {
    static const struct {
        size_t least_points;
        const char *needs;
        bool (*check)(const cnb_drawing *, cnb_error *);
    } rules[CNB_DRAWING_KIND_COUNT] = {{2, "a river needs at least 2 points", check_river},
                                       {3, "an area needs at least 3 points", check_spread},
                                       {3, "an area needs at least 3 points", check_spread},
                                       {2, "a road needs at least 2 points", check_road},
                                       {1, "a district needs \"at\", a point inside it", check_district}};
    if ((unsigned)drawing->kind >= CNB_DRAWING_KIND_COUNT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there is no kind of drawing number %d", (int)drawing->kind);
    if (drawing->count < rules[drawing->kind].least_points)
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s", rules[drawing->kind].needs);
    for (size_t i = 0; i < 2 * drawing->count; i++)
        if (!(fabs(drawing->points_m[i / 2][i % 2]) <= CNB_MAX_DRAWN_REACH_M))
            return CNB_FAIL(error, CNB_BAD_INPUT, "point %zu is over %g km from the centre", i / 2 + 1,
                            CNB_MAX_DRAWN_REACH_M / 1000);
    return rules[drawing->kind].check(drawing, error);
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
    free(drawings->path);
    free(drawings->catalogue);
    *drawings = (cnb_drawings){0};
}
