/* What a scene draws on the land. */
#pragma once

#include <conurb/catalogue.h>
#include <conurb/names.h>

/* Those before roads shape the land. The others edit the plan. */
typedef enum {
    CNB_DRAWN_RIVER,
    CNB_DRAWN_LAKE,
    CNB_DRAWN_CLEARING,
    CNB_DRAWN_ROAD,
    CNB_DRAWN_DISTRICT,
    CNB_DRAWING_KIND_COUNT
} cnb_drawing_kind;

/* The scene's key for each kind. */
extern const char *const cnb_drawing_keys[CNB_DRAWING_KIND_COUNT];

enum { CNB_MAX_DRAWN_POINTS = 20000 };
#define CNB_MAX_DRAWN_REACH_M 1e6
#define CNB_LEAST_RIVER_WIDTH_M 5.0
#define CNB_MOST_RIVER_WIDTH_M 2000.0
#define CNB_LEAST_ROAD_WIDTH_M 6.0
#define CNB_MOST_ROAD_WIDTH_M 40.0
/* With fewer of the ground's cells across it, a river would break into pools. */
#define CNB_CELLS_ACROSS_A_RIVER 1.25

/* What a scene sets of one district. */
typedef struct {
    bool has_type, has_pattern, has_seed;
    cnb_district_type_id type;
    cnb_pattern pattern;
    uint64_t seed;
} cnb_district_choice;

/* A river's or a road's centre line, an area's outline either way round, or one point inside a district. */
typedef struct {
    cnb_drawing_kind kind;
    double width_m; /* of a river, or of a road; 0 gives a road the width of the other main roads */
    size_t count;
    double (*points_m)[2];
    cnb_district_choice choice;
    size_t line; /* of the scene, or 0 */
} cnb_drawing;

typedef struct {
    size_t count;
    cnb_drawing *items;
    char *path;               /* of the scene, or NULL */
    cnb_catalogue *catalogue; /* the scene's own, or NULL; it is freed with the districts that name its types */
} cnb_drawings;

size_t cnb_count_drawings(const cnb_drawings *drawings, cnb_drawing_kind kind);
/* Of the kinds that shape the land. */
size_t cnb_count_land_drawings(const cnb_drawings *drawings);

/* Where an item came from: "scene.yaml:7", or else its place in its list. */
typedef struct {
    char text[320];
} cnb_drawing_place;

cnb_drawing_place cnb_place_of_drawing(const cnb_drawings *drawings, size_t item);

bool cnb_drawing_check(const cnb_drawing *drawing, cnb_error *error);
bool cnb_drawings_check(const cnb_drawings *drawings, cnb_error *error);

/* Adds a copy to a list that began empty, which cnb_drawings_free then frees. False when out of memory. */
bool cnb_drawings_add(cnb_drawings *drawings, const cnb_drawing *drawing);
void cnb_drawings_free(cnb_drawings *drawings);
