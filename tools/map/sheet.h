/* One map in the making, and what a layer is. */
#pragma once

#include "pen.h"

#include <conurb/map.h>

typedef struct cnb_map_sheet cnb_map_sheet;

/* The land at one pixel. */
typedef struct {
    float z_m, depth_m, slope, moisture, celsius;
    double x_m, y_m;
} cnb_map_spot;

typedef cnb_ink cnb_tint(const cnb_map_sheet *sheet, const cnb_map_spot *spot);

/* Features of one kind, drawn from the plan or from each district in view. */
typedef struct {
    const char *name; /* its group's id in an SVG */
    void (*draw_plan)(const cnb_map_sheet *sheet, cnb_pen *pen);
    void (*draw_district)(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen);
    bool keeps_strength; /* its colours are data, so shapes smaller than a pixel must not fade into what is beneath */
} cnb_coat;

/* How a layer draws the city. */
typedef struct {
    cnb_colour street, street_edge, main_road, main_road_edge, bridge, tunnel, park;
    cnb_colour thin_main_road; /* where there is no room for its edges */
    cnb_colour blocks[CNB_MAX_DISTRICT_TYPES], buildings[CNB_MAX_DISTRICT_TYPES];
} cnb_city_colours;

typedef struct {
    const char *name, *title;
    bool frames_city;
    float shading; /* how strongly hills are shaded, up to 1 */
    cnb_tint *land, *water, *shore;

    const cnb_coat *const *coats; /* from the bottom up; ends at a NULL */
    /* Sets the gauges and colours that its tints and coats read, and writes the legend. */
    void (*explain)(cnb_map_sheet *sheet);
} cnb_map_layer;

const cnb_map_layer *cnb_map_layer_at(int index);

typedef struct {
    size_t district;
    cnb_bounds bounds;
} cnb_district_in_view;

/* What the panel holds. Ranges are of dry land. */
typedef struct {
    float lowest_m, highest_m, coldest_celsius, warmest_celsius, deepest_m, mean_slope;
    bool has_water, has_bridges, has_tunnels, passes_the_land;
    unsigned district_types; /* a bit for each */
    size_t shapes;           /* buildings, roads and reaches of river */
    size_t district_count;
    cnb_district_in_view *districts;
} cnb_map_survey;

typedef enum {
    CNB_KEY_HEADING,
    CNB_KEY_AREA,
    CNB_KEY_LINE,
    CNB_KEY_HAIRLINE,
    CNB_KEY_GAUGE,
    CNB_KEY_NOTE,
    CNB_KEY_KIND_COUNT
} cnb_key_kind;

enum { CNB_LABEL_CAPACITY = 256, CNB_MOST_KEYS = 16 + CNB_MAX_DISTRICT_TYPES, CNB_GAMMA_STEPS = 4096 };

/* A row of the legend. */
typedef struct {
    cnb_key_kind kind;
    char label[CNB_LABEL_CAPACITY];
    cnb_colour colour, edge;
    const cnb_gauge *gauge;
} cnb_map_key;

struct cnb_map_sheet {
    const cnb_city *city;
    const cnb_map_layer *layer;
    cnb_land_view *land;
    int threads;
    cnb_map_layout layout;
    cnb_pixel_box block; /* all that is printed, which the picture has in its middle */
    double west_mm, north_mm, pixels_a_mm;
    cnb_map_survey survey;

    cnb_city_colours colours;
    cnb_gauge land_gauge, depth_gauge;
    double contour_m;             /* or 0 for none */
    float gamma[CNB_GAMMA_STEPS]; /* from linear light to ink, in a layer that needs it */
    size_t key_count;
    cnb_map_key keys[CNB_MOST_KEYS];
};

static inline cnb_pixel cnb_pixel_at(const cnb_map_sheet *sheet, int32_t x_mm, int32_t y_mm) {
    return (cnb_pixel){(float)((x_mm - sheet->west_mm) * sheet->pixels_a_mm),
                       (float)((sheet->north_mm - y_mm) * sheet->pixels_a_mm)};
}

/* A length on a map of the default size, in this one's whole pixels. It never vanishes. */
static inline int cnb_scaled(const cnb_map_sheet *sheet, double length) {
    return (int)fmax(1, round(length * sheet->layout.scale));
}

static inline cnb_bounds cnb_panel_bounds(const cnb_map_sheet *sheet) {
    return (cnb_bounds){0, 0, (float)sheet->layout.panel.width, (float)sheet->layout.panel.height};
}
