#include "layout.h"
#include "legend.h"
#include "pages.h"
#include "survey.h"
#include "terrain.h"

#include <stdlib.h>

enum { LEAST_WIDTH = 400, LEAST_HEIGHT = 300 };
#define LEAST_REGION_M 10.0
#define MOST_REACH_M 2e6

static bool (*const savers[CNB_MAP_FORMAT_COUNT])(const cnb_map_sheet *, const char *, cnb_error *) = {
    [CNB_MAP_PNG] = cnb_save_png_page, [CNB_MAP_SVG] = cnb_save_svg_page};

static bool check_span(const char *low_name, double low, const char *high_name, double high, cnb_error *error) {
    if (!(fabs(low) <= MOST_REACH_M && fabs(high) <= MOST_REACH_M))
        return CNB_FAIL(error, CNB_BAD_INPUT, "the region's %s and %s must be within %.0f m of the origin", low_name,
                        high_name, MOST_REACH_M);
    return high - low >= LEAST_REGION_M ||
           CNB_FAIL(error, CNB_BAD_INPUT, "the region's %s is %g and its %s is %g; %s must be at least %.0f m greater",
                    low_name, low, high_name, high, high_name, LEAST_REGION_M);
}

bool cnb_map_check(const cnb_map_request *request, cnb_error *error) {
    if ((request->width || request->height) && (request->width < LEAST_WIDTH || request->height < LEAST_HEIGHT))
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"resolution\" is %ux%u; a map and its legend need at least %dx%d",
                        request->width, request->height, LEAST_WIDTH, LEAST_HEIGHT);
    const cnb_extent region = request->region;
    return !request->has_region || (check_span("west", region.west, "east", region.east, error) &&
                                    check_span("south", region.south, "north", region.north, error));
}

bool cnb_map_save(const cnb_city *city, const cnb_map_request *request, const char *path, cnb_map_layout *layout,
                  cnb_error *error) {
    cnb_map_sheet sheet = {.city = city, .layer = cnb_map_layer_at(request->layer), .threads = request->threads};
    bool done = cnb_map_check(request, error) && cnb_map_lay_out(&sheet, request, error) &&
                cnb_land_view_create(&city->tables, request->kernels, &sheet.land, error) &&
                cnb_map_take_survey(&sheet, error);
    if (done) {
        sheet.layer->explain(&sheet);
        if (sheet.survey.passes_the_land)
            cnb_key_area(&sheet, "Beyond the land", CNB_BEYOND_THE_LAND, CNB_BEYOND_THE_LAND);
        done = savers[request->format](&sheet, path, error);
    }
    *layout = sheet.layout;
    free(sheet.survey.districts);
    cnb_land_view_free(sheet.land);
    return done;
}
