#include "survey.h"

#include "terrain.h"

#include <stdlib.h>

enum { SURVEY_SIDE = 256 };

/* How far a road, with its edges, can reach past its district's nodes. */
#define ROAD_REACH_M 40.0
#define ROAD_REACH_PIXELS 6

static void read_samples(const cnb_land_samples *samples, size_t count, cnb_map_survey *survey) {
    double slopes = 0;
    size_t dry = 0;
    survey->lowest_m = survey->coldest_celsius = INFINITY;
    survey->highest_m = survey->warmest_celsius = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        survey->deepest_m = cnb_most(survey->deepest_m, samples->depth_m[i]);
        if (samples->depth_m[i] > 0)
            continue;
        survey->lowest_m = cnb_least(survey->lowest_m, samples->z_m[i]);
        survey->highest_m = cnb_most(survey->highest_m, samples->z_m[i]);
        survey->coldest_celsius = cnb_least(survey->coldest_celsius, samples->celsius[i]);
        survey->warmest_celsius = cnb_most(survey->warmest_celsius, samples->celsius[i]);
        slopes += cnb_spot_at(samples, i).slope;
        dry++;
    }
    if (dry == 0) {
        survey->lowest_m = survey->highest_m = samples->z_m[0];
        survey->coldest_celsius = survey->warmest_celsius = samples->celsius[0];
    }
    survey->mean_slope = dry ? (float)(slopes / (double)dry) : 0;
    survey->has_water = dry < count;
}

static bool survey_land(cnb_map_sheet *sheet, cnb_error *error) {
    const cnb_extent land = cnb_land_extent(&sheet->city->tables), region = sheet->layout.region;
    const double west = fmax(land.west, region.west), south = fmax(land.south, region.south);
    /* At least a pixel, because the panel can fall short of a region's edge by part of one. */
    const double width = fmax(fmin(land.east, region.east) - west, sheet->layout.metres_a_pixel);
    const double height = fmax(fmin(land.north, region.north) - south, sheet->layout.metres_a_pixel);
    const cnb_window window = {.columns = SURVEY_SIDE,
                               .rows = SURVEY_SIDE,
                               .stride = SURVEY_SIDE,
                               .origin_m = {(float)west, (float)south},
                               .cell_m = {(float)(width / (SURVEY_SIDE - 1)), (float)(height / (SURVEY_SIDE - 1))}};
    sheet->survey.passes_the_land =
        fmax(region.east - region.west - width, region.north - region.south - height) > sheet->layout.metres_a_pixel;
    cnb_land_samples samples;
    if (!cnb_samples_create(cnb_window_values(&window), &samples))
        return CNB_OUT_OF_MEMORY(error, "the map");
    const bool done = cnb_sample_land(sheet->land, &window, &samples, error);
    if (done)
        read_samples(&samples, cnb_window_values(&window), &sheet->survey);
    cnb_samples_free(&samples);
    return done;
}

/* A river can be too thin for any sample to fall in it. */
static void survey_waters(cnb_map_sheet *sheet) {
    const cnb_water_points *points = &sheet->city->tables.water_points;
    for (size_t i = 0; i < points->count; i++) {
        const cnb_pixel at = cnb_pixel_at(sheet, points->x_mm[i], points->y_mm[i]);
        const bool shows = cnb_bounds_meet(cnb_bounds_of(1, &at), cnb_panel_bounds(sheet));
        sheet->survey.has_water |= shows;
        sheet->survey.shapes += shows;
    }
}

static cnb_bounds district_bounds(const cnb_map_sheet *sheet, const cnb_nodes *nodes) {
    cnb_bounds bounds = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (size_t node = 0; node < nodes->count; node++) {
        const cnb_pixel at = cnb_pixel_at(sheet, nodes->x_mm[node], nodes->y_mm[node]);
        bounds = (cnb_bounds){cnb_least(bounds.left, at.x), cnb_least(bounds.top, at.y), cnb_most(bounds.right, at.x),
                              cnb_most(bounds.bottom, at.y)};
    }
    return cnb_bounds_grown(bounds, (float)(ROAD_REACH_M / sheet->layout.metres_a_pixel) +
                                        (float)cnb_scaled(sheet, ROAD_REACH_PIXELS));
}

static bool survey_districts(cnb_map_sheet *sheet, cnb_error *error) {
    const cnb_tables *city = &sheet->city->tables;
    cnb_map_survey *survey = &sheet->survey;
    cnb_district_in_view *all = survey->districts = malloc((city->districts.count + 1) * sizeof *all);
    if (!all)
        return CNB_OUT_OF_MEMORY(error, "the map");
#pragma omp parallel for num_threads(sheet->threads)
    for (size_t district = 0; district < city->districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(city, district);
        all[district] = (cnb_district_in_view){district, district_bounds(sheet, &rows.nodes)};
    }
    for (size_t district = 0; district < city->districts.count; district++) {
        if (!cnb_bounds_meet(all[district].bounds, cnb_panel_bounds(sheet)))
            continue;
        const cnb_tables rows = cnb_district_rows(city, district);
        all[survey->district_count++] = all[district];
        survey->district_types |= 1u << city->districts.type[district];
        survey->shapes += rows.buildings.count + rows.roads.count;
        for (size_t road = 0; !survey->has_bridges && road < rows.roads.count; road++)
            survey->has_bridges = rows.roads.bridge[road] != CNB_NO_BRIDGE;
        for (size_t road = 0; !survey->has_tunnels && road < rows.roads.count; road++)
            survey->has_tunnels = rows.roads.tunnel[road];
    }
    return true;
}

bool cnb_map_take_survey(cnb_map_sheet *sheet, cnb_error *error) {
    if (!survey_land(sheet, error))
        return false;
    survey_waters(sheet);
    return survey_districts(sheet, error);
}
