/* Maps of a city and its land, as PNG or SVG: see docs/maps.md. */
#pragma once

#include <conurb/city.h>
#include <conurb/land.h>

typedef enum { CNB_MAP_PNG, CNB_MAP_SVG, CNB_MAP_FORMAT_COUNT } cnb_map_format;

/* The first is the default. */
cnb_names cnb_map_layer_names(void);

typedef struct {
    int layer; /* among those names */
    cnb_map_format format;
    bool has_region; /* without one, the layer frames the city or the land */
    cnb_extent region;
    uint32_t width, height; /* of the whole picture; zeros fit it to what is framed */
    const cnb_kernels *kernels;
    int threads;
} cnb_map_request;

/* Pixels from the picture's top left. */
typedef struct {
    int left, top, width, height;
} cnb_pixel_box;

typedef struct {
    int width, height;
    cnb_pixel_box panel; /* the map itself, within its margins */
    cnb_extent region;   /* at the panel's outer edges */
    double metres_a_pixel;
    double scale; /* of lettering and lines: 1 on a map of the default size */
} cnb_map_layout;

/* Refuses what no city could be drawn with, so that none need be generated to find out. */
bool cnb_map_check(const cnb_map_request *request, cnb_error *error);

/* Replaces `path` whole or not at all, with the same bytes for any number of threads. A city from a file must have had
 * its districts checked. */
bool cnb_map_save(const cnb_city *city, const cnb_map_request *request, const char *path, cnb_map_layout *layout,
                  cnb_error *error);
