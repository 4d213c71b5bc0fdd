/* The layers: each one's colours, features and legend. */
#include "coats.h"
#include "legend.h"
#include "numbers.h"
#include "terrain.h"

#include <conurb/cover.h>
#include <conurb/skyline.h>

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#define OPEN_LAND 0xeef0e0u
#define NEUTRAL_LAND 0xf3f3f0u
#define WATER 0xa9d0e8u
#define SHORE 0x5596c4u
#define DARK_SHORE 0x2468b0u
/* The ground's colours are reflectances. They are brightened for paper, with a shoulder that keeps snow from glaring.
 */
#define EXPOSURE 1.8f
#define SHOULDER 0.8f

/* Lightness changes one way along each, so that they read in grey and to any colour vision. */
static const cnb_gradient heights = {7, {0x6ba574u, 0x9fbc7bu, 0xcbca88u, 0xe6cf98u, 0xf1dab6u, 0xf8ead8u, 0xfffdfau}};
static const cnb_gradient depths = {7, {0x26578fu, 0x356ea9u, 0x4885beu, 0x5f9cceu, 0x7ab2dau, 0x97c7e5u, 0xb4daeeu}};
static const cnb_gradient wetness = {7, {0xfdf0cbu, 0xe9dd92u, 0xb9cc70u, 0x7cb566u, 0x419a69u, 0x1a7a69u, 0x11555bu}};
static const cnb_gradient tallness = {7, {0xfdf8e4u, 0xfbeab4u, 0xf9c77eu, 0xf0945au, 0xd55a5cu, 0x962d70u, 0x481a6cu}};
/* Both lead away from freezing. */
static const cnb_gradient warmth = {7, {0xfbf3dcu, 0xfde3a2u, 0xfbc56eu, 0xf49e4cu, 0xe3733au, 0xc44a32u, 0x962a30u}};
static const cnb_gradient frost = {7, {0xf4f0f4u, 0xd9d6eeu, 0xbbb7e2u, 0x9c95d2u, 0x7f71beu, 0x634da4u, 0x462c80u}};

/* clang-format off */
#define FOR_EVERY_TYPE(colour) {colour, colour, colour, colour, colour, colour, colour}
_Static_assert(CNB_DISTRICT_TYPE_COUNT == 7, "give each district type its colours");

static const cnb_city_colours street_colours = {
    .street = 0xffffffu, .street_edge = 0xb3aba0u, .main_road = 0xf9b64au, .main_road_edge = 0xb0741au,
    .thin_main_road = 0xd9820fu, .bridge = 0x2b2622u, .tunnel = 0xfdf0d5u, .park = 0xb4dba0u,
    .blocks = FOR_EVERY_TYPE(0xdcd5cau), .buildings = FOR_EVERY_TYPE(0xb2a79cu)};

/* The hues are those of town planning: red for business, yellow for houses and purple for industry. */
static const cnb_city_colours use_colours = {
    .street = 0xffffffu, .street_edge = 0xbdb8b0u, .main_road = 0x5d5a58u, .main_road_edge = 0xffffffu,
    .thin_main_road = 0x8a8580u, .bridge = 0x16130fu, .tunnel = 0xb8b4afu, .park = 0x8fcb82u,
    .blocks = {[CNB_FINANCIAL] = 0xe0706cu, [CNB_CHINATOWN] = 0x5cc0b8u, [CNB_OLD_TOWN] = 0xb48a6au,
               [CNB_RESIDENTIAL] = 0xf9bd7cu, [CNB_SUBURB] = 0xf8eca0u, [CNB_INDUSTRIAL] = 0xbfaadcu,
               [CNB_PARK] = 0x8fcb82u},
    .buildings = {[CNB_FINANCIAL] = 0xb52a30u, [CNB_CHINATOWN] = 0x1d8a86u, [CNB_OLD_TOWN] = 0x7d5136u,
                  [CNB_RESIDENTIAL] = 0xe38c38u, [CNB_SUBURB] = 0xd4b93cu, [CNB_INDUSTRIAL] = 0x8b6db8u,
                  [CNB_PARK] = 0x4f9448u}};

/* For the types that a scene adds, in turn: blocks, and then buildings. */
static const cnb_colour added_use_colours[][2] = {{0x8fb4ecu, 0x3566c0u}, {0xf2a6d2u, 0xc2458fu}, {0xc3cf72u, 0x7a8a1eu},
                                                  {0xa9b4bcu, 0x55646fu}, {0xc98ae0u, 0x7e2a9eu}, {0x8fdcf0u, 0x1f93b5u}};

static const cnb_city_colours quiet_colours = {
    .street = 0xffffffu, .street_edge = 0xcfcfccu, .main_road = 0xffffffu, .main_road_edge = 0xa5a5a2u,
    .thin_main_road = 0xb9b9b5u, .bridge = 0x45484du, .tunnel = 0xc9c9c6u, .park = 0xd3e4cbu,
    .blocks = FOR_EVERY_TYPE(0xe6e5e1u), .buildings = FOR_EVERY_TYPE(0x807470u)};

static const cnb_city_colours dark_roads = {.main_road = 0x33302eu, .bridge = 0x0c0b0au};
static const cnb_city_colours pale_roads = {.main_road = 0xf2ece0u, .bridge = 0xffffffu};
/* clang-format on */

static cnb_ink open_land(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_ink_of(OPEN_LAND);
}

static cnb_ink neutral_land(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_ink_of(NEUTRAL_LAND);
}

static cnb_ink plain_water(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_ink_of(WATER);
}

static cnb_ink plain_shore(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_ink_of(SHORE);
}

static cnb_ink dark_shore(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_ink_of(DARK_SHORE);
}

static cnb_ink by_height(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_gauge_at(&sheet->land_gauge, spot->z_m);
}

static cnb_ink by_depth(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_gauge_at(&sheet->depth_gauge, -spot->depth_m);
}

static cnb_ink by_moisture(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_gauge_at(&sheet->land_gauge, 100 * spot->moisture);
}

static cnb_ink by_temperature(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_gauge_at(&sheet->land_gauge, spot->celsius);
}

static cnb_ink by_skyline(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return cnb_gauge_at(&sheet->land_gauge, 100 * cnb_skyline_at(&sheet->city->tables, spot->x_m, spot->y_m));
}

static float exposed(const cnb_map_sheet *sheet, float linear) {
    return sheet->gamma[(int)(cnb_within(linear, 0, 1) * (CNB_GAMMA_STEPS - 1) + 0.5f)];
}

static cnb_ink in_sunlight(const cnb_map_sheet *sheet, cnb_rgb linear) {
    return (cnb_ink){exposed(sheet, linear.r), exposed(sheet, linear.g), exposed(sheet, linear.b), 1};
}

static cnb_ink land_cover(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return in_sunlight(sheet, cnb_land_colour(spot->moisture, spot->celsius, spot->slope, spot->depth_m, 0));
}

static cnb_ink water_cover(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return in_sunlight(sheet, cnb_water_colour(spot->depth_m, spot->celsius));
}

static cnb_ink shallow_cover(const cnb_map_sheet *sheet, const cnb_map_spot *spot) {
    return in_sunlight(sheet, cnb_water_colour(1, spot->celsius));
}

static void key_plain_water(cnb_map_sheet *sheet) {
    if (sheet->survey.has_water)
        cnb_key_area(sheet, "Water", WATER, WATER);
}

static void choose_city_colours(cnb_map_sheet *sheet, const cnb_city_colours *colours) {
    sheet->colours = *colours;
    for (size_t type = CNB_DISTRICT_TYPE_COUNT; type < CNB_MAX_DISTRICT_TYPES; type++) {
        const cnb_colour *added = added_use_colours[(type - CNB_DISTRICT_TYPE_COUNT) % CNB_COUNT_OF(added_use_colours)];
        sheet->colours.blocks[type] = colours == &use_colours ? added[0] : colours->blocks[0];
        sheet->colours.buildings[type] = colours == &use_colours ? added[1] : colours->buildings[0];
    }
    if (!cnb_main_roads_have_edges(sheet))
        sheet->colours.main_road = sheet->colours.main_road_edge = colours->thin_main_road;
}

static void key_roads(cnb_map_sheet *sheet) {
    const cnb_city_colours *colours = &sheet->colours;
    if (sheet->survey.district_count == 0)
        return;
    cnb_key_line(sheet, "Main road", colours->main_road, colours->main_road_edge);
    cnb_key_line(sheet, "Street", colours->street, colours->street_edge);
    if (sheet->survey.has_bridges)
        cnb_key_line(sheet, "Bridge", colours->main_road, colours->bridge);
    if (sheet->survey.has_tunnels && cnb_main_roads_have_edges(sheet))
        cnb_key_line(sheet, "Tunnel", colours->tunnel, colours->main_road_edge);
}

/* What every layer of the city ends with. */
static void key_surroundings(cnb_map_sheet *sheet) {
    const cnb_colour park = sheet->colours.park;
    const cnb_colour land = cnb_colour_of(sheet->layer->land(sheet, &(cnb_map_spot){0}));
    if (sheet->survey.district_count > 0)
        cnb_key_area(sheet, "Park", park, park);
    cnb_key_area(sheet, "Open land", land, land);
    key_plain_water(sheet);
    if (sheet->survey.district_count == 0)
        cnb_key_text(sheet, CNB_KEY_NOTE, "Nothing is built here.");
}

/* Dark on light land, and pale on dark. The gauges must have been set. */
static void explain_faint_roads(cnb_map_sheet *sheet) {
    const cnb_tables *city = &sheet->city->tables;
    float above_middle = 0;
    for (size_t i = 0; i < sheet->survey.district_count; i++) {
        const size_t district = sheet->survey.districts[i].district;
        const double x_m = city->districts.x_mm[district] / 1e3, y_m = city->districts.y_mm[district] / 1e3;
        const size_t row = cnb_land_row_at(&city->world, x_m, y_m);
        const cnb_map_spot spot = {0.001f * (float)city->land.z_mm[row],
                                   CNB_FAR_FROM_WATER_M,
                                   0,
                                   (float)city->land.moisture[row] / 255,
                                   0.1f * (float)city->land.temperature_dc[row],
                                   x_m,
                                   y_m};
        above_middle += cnb_ink_lightness(sheet->layer->land(sheet, &spot)) - 125;
    }
    sheet->colours = above_middle > 0 ? dark_roads : pale_roads;
    if (sheet->survey.district_count > 0)
        cnb_key_hairline(sheet, "Road", sheet->colours.main_road);
}

static void explain_streets(cnb_map_sheet *sheet) {
    choose_city_colours(sheet, &street_colours);
    cnb_key_text(sheet, CNB_KEY_HEADING, "Legend");
    key_roads(sheet);
    if (sheet->survey.district_count > 0) {
        cnb_key_area(sheet, "Building", street_colours.buildings[0], street_colours.buildings[0]);
        cnb_key_area(sheet, "Block", street_colours.blocks[0], street_colours.blocks[0]);
    }
    key_surroundings(sheet);
}

static void explain_land_use(cnb_map_sheet *sheet) {
    choose_city_colours(sheet, &use_colours);
    cnb_key_text(sheet, CNB_KEY_HEADING, "Land use");
    const cnb_params *params = &sheet->city->params;
    for (int type = 0; type < cnb_type_count(params); type++) {
        if (!cnb_type_of(params, type)->built || !(sheet->survey.district_types >> type & 1))
            continue;
        char label[CNB_LABEL_CAPACITY];
        snprintf(label, sizeof label, "%s", cnb_type_of(params, type)->name);
        label[0] = (char)toupper((unsigned char)label[0]);
        for (char *hyphen = strchr(label, '-'); hyphen; hyphen = strchr(hyphen, '-'))
            *hyphen = ' ';
        cnb_key_area(sheet, label, sheet->colours.buildings[type], sheet->colours.blocks[type]);
    }
    key_surroundings(sheet);
    key_roads(sheet);
}

static void explain_height(cnb_map_sheet *sheet) {
    choose_city_colours(sheet, &quiet_colours);
    cnb_key_text(sheet, CNB_KEY_HEADING, "Building height (m)");
    for (int i = CNB_HEIGHT_CLASS_COUNT - 1; sheet->survey.district_count > 0 && i >= 0; i--)
        cnb_key_area(sheet, cnb_height_classes[i].label, cnb_height_classes[i].colour, cnb_height_classes[i].colour);
    key_surroundings(sheet);
    key_roads(sheet);
}

/* Round ends that take in the range, and at least `least_span`, so that level ground does not show its rounding. */
static cnb_gauge fit_gauge(const cnb_gradient *gradient, double low, double high, double least_span, int most_steps) {
    high = fmax(high, low + least_span);
    const double step = cnb_round_step_above((high - low) / most_steps), slack = 0.05; /* of a step, left to clip */
    return (cnb_gauge){*gradient, step * floor(low / step + slack), step * ceil(high / step - slack), step};
}

static void explain_elevation(cnb_map_sheet *sheet) {
    const cnb_map_survey *survey = &sheet->survey;
    sheet->land_gauge = fit_gauge(&heights, survey->lowest_m, survey->highest_m, 10, 10);
    sheet->depth_gauge = fit_gauge(&depths, -fmax(survey->deepest_m, 5), 0, 0, 5);
    sheet->depth_gauge.counts_down = true;
    const double rise_a_pixel = survey->mean_slope * sheet->layout.metres_a_pixel * sheet->layout.scale;
    sheet->contour_m = cnb_round_step_above(fmax(fmax(sheet->land_gauge.step / 5, 9 * rise_a_pixel), 1));
    cnb_key_gauge(sheet, "Elevation (m)", &sheet->land_gauge);
    if (survey->has_water)
        cnb_key_gauge(sheet, "Depth of water (m)", &sheet->depth_gauge);
    char label[CNB_LABEL_CAPACITY];
    snprintf(label, sizeof label, "%s m contour", cnb_number(sheet->contour_m, 0).text);
    cnb_key_hairline(sheet, label, CNB_CONTOUR);
    explain_faint_roads(sheet);
}

static void explain_skyline(cnb_map_sheet *sheet) {
    sheet->land_gauge = (cnb_gauge){tallness, 0, 100, 10};
    cnb_key_gauge(sheet, "Skyline (%)", &sheet->land_gauge);
    cnb_key_text(sheet, CNB_KEY_NOTE, "It scales the floors.");
    key_plain_water(sheet);
    explain_faint_roads(sheet);
}

/* The scale is fixed, because a desert's dampest corner is not green. */
static void explain_moisture(cnb_map_sheet *sheet) {
    sheet->land_gauge = (cnb_gauge){wetness, 0, 100, 10};
    cnb_key_gauge(sheet, "Moisture (%)", &sheet->land_gauge);
    cnb_key_text(sheet, CNB_KEY_NOTE, "0 is desert, 100 rain forest.");
    key_plain_water(sheet);
    explain_faint_roads(sheet);
}

/* The colours are stretched over the range, but frost is always violet and warmth always orange. */
static void explain_temperature(cnb_map_sheet *sheet) {
    cnb_gauge *gauge = &sheet->land_gauge;
    *gauge = fit_gauge(&warmth, sheet->survey.coldest_celsius, sheet->survey.warmest_celsius, 4, 10);
    const double mildest = fmax(fmax(gauge->low, -gauge->high), 0), harshest = fmax(-gauge->low, gauge->high);
    gauge->gradient.count = cnb_gauge_steps(gauge) + 1;
    for (int stop = 0; stop < gauge->gradient.count; stop++) {
        const double celsius = gauge->low + stop * gauge->step;
        const float share = (float)((fabs(celsius) - mildest) / (harshest - mildest));
        gauge->gradient.stops[stop] = cnb_colour_of(cnb_gradient_at(celsius < 0 ? &frost : &warmth, share));
    }
    cnb_key_gauge(sheet, "Yearly mean (°C)", &sheet->land_gauge);
    key_plain_water(sheet);
    explain_faint_roads(sheet);
}

static void explain_ground(cnb_map_sheet *sheet) {
    for (int i = 0; i < CNB_GAMMA_STEPS; i++) {
        const float linear = (float)i / (CNB_GAMMA_STEPS - 1), light = EXPOSURE * linear / (1 + SHOULDER * linear);
        sheet->gamma[i] = 255 * (light < 0.0031308f ? 12.92f * light : 1.055f * powf(light, 1 / 2.4f) - 0.055f);
    }
    const struct {
        const char *label;
        cnb_rgb linear;
        bool is_water;
    } covers[] = {{"Wet: forest", CNB_JUNGLE},
                  {"Grass", CNB_GRASS},
                  {"Dry: scrub", CNB_SCRUB},
                  {"Very dry: desert", CNB_DESERT_SAND},
                  {"Cold: tundra", CNB_TUNDRA},
                  {"Snow", CNB_SNOW},
                  {"Shore: sand", CNB_BEACH},
                  {"Slope: dirt", CNB_DIRT},
                  {"Steep slope: rock", CNB_ROCK},
                  {"Water 1 m deep", cnb_water_colour(1, 20), true},
                  {"Water 10 m deep", cnb_water_colour(10, 20), true},
                  {"Water 50 m deep", cnb_water_colour(50, 20), true},
                  {"Ice", cnb_water_colour(1, -20), true}};
    cnb_key_text(sheet, CNB_KEY_HEADING, "Ground cover");
    for (size_t i = 0; i < CNB_COUNT_OF(covers); i++) {
        const cnb_colour colour = cnb_colour_of(in_sunlight(sheet, covers[i].linear));
        if (!covers[i].is_water || sheet->survey.has_water)
            cnb_key_area(sheet, covers[i].label, colour, colour);
    }
    explain_faint_roads(sheet);
}

/* clang-format off */
/* Rivers and main roads are drawn wider than they are, so they go over the buildings. */
#define CITY_COATS(buildings) \
    {&cnb_block_coat, &cnb_lot_coat, &cnb_road_edge_coat, &cnb_street_coat, buildings, &cnb_wall_coat, \
     &cnb_river_coat, &cnb_bridge_coat, &cnb_main_road_coat, NULL}
static const cnb_coat *const city_coats[] = CITY_COATS(&cnb_building_coat);
static const cnb_coat *const height_coats[] = CITY_COATS(&cnb_building_height_coat);
static const cnb_coat *const land_coats[] = {&cnb_river_coat, &cnb_faint_bridge_coat, &cnb_faint_road_coat, NULL};

static const cnb_map_layer layers[] = {
    {"streets", "Streets", true, 0.45f,
     open_land, plain_water, plain_shore, city_coats, explain_streets},
    {"land-use", "Land use", true, 0.4f,
     neutral_land, plain_water, plain_shore, city_coats, explain_land_use},
    {"height", "Building height", true, 0.35f,
     neutral_land, plain_water, plain_shore, height_coats, explain_height},
    {"skyline", "Skyline", true, 0.2f,
     by_skyline, plain_water, plain_shore, land_coats, explain_skyline},
    {"elevation", "Elevation", false, 0.75f,
     by_height, by_depth, dark_shore, land_coats, explain_elevation},
    {"moisture", "Moisture", false, 0.35f,
     by_moisture, plain_water, plain_shore, land_coats, explain_moisture},
    {"temperature", "Temperature", false, 0.35f,
     by_temperature, plain_water, plain_shore, land_coats, explain_temperature},
    {"ground", "Ground", false, 0.95f,
     land_cover, water_cover, shallow_cover, land_coats, explain_ground},
};
/* clang-format on */

cnb_names cnb_map_layer_names(void) {
    return (cnb_names)CNB_NAMES_OF(layers, CNB_COUNT_OF(layers));
}

const cnb_map_layer *cnb_map_layer_at(int index) {
    return &layers[index];
}
