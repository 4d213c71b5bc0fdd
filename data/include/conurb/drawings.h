/* What a scene draws on the land. */
#pragma once

#include <conurb/names.h>

typedef enum { CNB_DRAWN_RIVER, CNB_DRAWN_LAKE, CNB_DRAWN_CLEARING, CNB_DRAWING_KIND_COUNT } cnb_drawing_kind;

/* The scene's key for each kind. */
extern const char *const cnb_drawing_keys[CNB_DRAWING_KIND_COUNT];

enum { CNB_MAX_DRAWN_POINTS = 20000 };
#define CNB_MAX_DRAWN_REACH_M 1e6
#define CNB_LEAST_RIVER_WIDTH_M 5.0
#define CNB_MOST_RIVER_WIDTH_M 2000.0
/* With fewer of the ground's cells across it, a river would break into pools. */
#define CNB_CELLS_ACROSS_A_RIVER 1.25

/* A river's centre line, or an area's outline either way round. */
typedef struct {
    cnb_drawing_kind kind;
    double width_m; /* of a river */
    size_t count;
    double (*points_m)[2];
} cnb_drawing;

typedef struct {
    size_t count;
    cnb_drawing *items;
} cnb_drawings;

bool cnb_drawing_check(const cnb_drawing *drawing, cnb_error *error);
bool cnb_drawings_check(const cnb_drawings *drawings, cnb_error *error);

/* Adds a copy to a list that began empty, which cnb_drawings_free then frees. False when out of memory. */
bool cnb_drawings_add(cnb_drawings *drawings, const cnb_drawing *drawing);
void cnb_drawings_free(cnb_drawings *drawings);
