#include "pipeline/extent.h"

#include "pipeline/outskirts.h"
#include "pipeline/survey.h"
#include "plan/downtown.h"
#include "plan/skyline.h"
#include "routes/memo.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 40, MOST_LANDS = 7, CENTRING_LANDS = 4, BARREN_ZONES = 256, DOWNTOWN_TRIALS = 8 };

/* A count is met by a land that is full at this share of it. */
#define NEAR_ENOUGH 0.96
#define HOPELESS_SHARE 0.02
/* Shares of the count: outskirts are fitted to the first, and must come within the second. */
#define OUTSKIRTS_AIM 0.015
#define OUTSKIRTS_TOLERANCE 0.035
/* Larger cells may be split by new roads, which outskirts would then spread along. */
#define WIDEST_OUTSKIRTS_M2 2.3e6
#define NEAR_ORIGIN_M 3000.0

/* One try at a city, on one land. */
typedef struct {
    const cnb_crew *crew;
    cnb_growth growth;
    cnb_survey survey;
    cnb_arena scratch;
    cnb_zoning zoning; /* the first of the growth's zones */
    cnb_vec downtown;
    double *rows;
} attempt;

static bool has_template(const cnb_params *params) {
    return params->buildings > 0 && params->layout != CNB_LAYOUT_NONE;
}

static double cell_area(const cnb_measures *measures) {
    return measures->cell_m[0] * measures->cell_m[1];
}

static bool check_limits(const cnb_measures *measures, double cells, cnb_error *error) {
    if (cells > CNB_MAX_DISTRICTS)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "this city needs at least %.0f districts and the limit is %d; make it smaller, or raise "
                        "\"district_size\"",
                        cells, CNB_MAX_DISTRICTS);
    const double side_m = sqrt(cells) * fmax(measures->cell_m[0], measures->cell_m[1]);
    if (measures->cells[0] == 0 && side_m > CNB_MOST_LAND_M)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "this city would be about %.0f km across and the limit is %.0f km; ask for fewer buildings",
                        side_m / 1000, CNB_MOST_LAND_M / 1000);
    return true;
}

/* Zones the first cells that have `room_m2` between them. */
static bool zone_and_survey(attempt *city, double room_m2, cnb_error *error) {
    cnb_grow(&city->growth, room_m2);
    city->zoning = (cnb_zoning){0, city->growth.zones.items};
    for (double taken_m2 = 0; city->zoning.count < city->growth.zones.count && taken_m2 < room_m2;)
        taken_m2 += cnb_zone_room(&city->zoning.zones[city->zoning.count++]);
    cnb_arena_reset(&city->scratch);
    city->downtown = cnb_place_downtown(city->crew->measures, city->crew->land, &city->zoning, city->growth.heart);
    return check_limits(city->crew->measures, (double)city->zoning.count, error) &&
           ((!city->growth.failed &&
             cnb_zone_cells(city->crew->measures, &city->zoning, city->downtown, &city->scratch) &&
             cnb_run_survey(city->crew, &city->zoning, &city->survey)) ||
            CNB_OUT_OF_MEMORY(error, "the plan"));
}

/* Keeps zones from the centre until they hold `enough` buildings. Returns how many the last must add for that. */
static double keep_enough(attempt *city, double enough) {
    memset(city->rows, 0, CNB_TABLE_COUNT * sizeof *city->rows);
    double wanting = enough;
    size_t count = 0;
    for (; count < city->zoning.count && city->rows[CNB_BUILDINGS] < enough; count++) {
        wanting = enough - city->rows[CNB_BUILDINGS];
        cnb_add_estimate(&city->survey, &city->zoning.zones[count], city->rows);
    }
    city->zoning.count = count;
    return wanting;
}

static double room_of(const cnb_zoning *zoning) {
    double room_m2 = 0;
    for (size_t i = 0; i < zoning->count; i++)
        room_m2 += cnb_zone_room(&zoning->zones[i]);
    return room_m2;
}

/* Zoning needs the number of cells and their yield needs the zoning, so the two are settled in turns. It stops short
 * if the land is full. */
static bool fill_land(attempt *city, double target, cnb_error *error) {
    double room_m2 = 1.04 * target / cnb_nominal_mixed_density(city->crew->measures), wanting = 0;
    /* On real ground, the origin says where the city is wanted. */
    const bool is_placed = city->crew->land->is_real && isfinite(target);
    cnb_start_growth(&city->growth, is_placed ? NEAR_ORIGIN_M : INFINITY, room_m2);
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!zone_and_survey(city, room_m2, error))
            return false;
        const size_t zoned = city->zoning.count;
        wanting = keep_enough(city, target);
        const double yield = city->rows[CNB_BUILDINGS];
        const bool is_full = !cnb_can_grow(&city->growth) && zoned == city->growth.zones.count;
        if (yield >= target ? round > 0 || (double)city->zoning.count >= 0.92 * (double)zoned - 1
                            : is_full || (yield == 0 && zoned > BARREN_ZONES))
            break;
        room_m2 = 1.01 * room_of(&city->zoning) * fmin(fmax(target / fmax(yield, 1e-9), 1), 4);
    }
    if (city->rows[CNB_BUILDINGS] > 1.02 * target)
        city->zoning.zones[city->zoning.count - 1].quota = (uint32_t)ceil(wanting);
    return true;
}

/* From a ladder of sizes, so that cities of about the same count stand on the same land. */
static double land_side_m(const cnb_params *params, double least_m) {
    double side_m = CNB_UPLANDS_A_SIDE * params->relief_size_m;
    while (side_m < fmin(least_m, CNB_MOST_LAND_M))
        side_m *= 1.25;
    return fmin(side_m, CNB_MOST_LAND_M);
}

static void forget(attempt *city) {
    cnb_free_growth(&city->growth);
    free(city->survey.samples);
    cnb_arena_free(&city->scratch);
    *city = (attempt){city->crew, {city->crew, city->crew->measures, city->crew->land}, .rows = city->rows};
}

static bool refuse_count(const attempt *city, cnb_error *error) {
    const cnb_landscape *land = city->crew->land;
    const cnb_params *params = land->params;
    const bool is_flooded = land->highest_m < land->sea_level_m + CNB_FREEBOARD_M;
    const bool has_slopes = !is_flooded && land->highest_m > land->lowest_m;
    const struct {
        bool applies;
        const char *advice;
    } ways_out[] = {{land->is_real, "move \"origin\""},
                    {is_flooded || !isnan(params->sea_level_m), "lower \"sea_level\""},
                    {has_slopes, "raise \"max_grade\""},
                    {has_slopes && !land->is_real, "lower \"relief\" and \"hills\""},
                    {cnb_count_land_drawings(&params->drawings) > 0, "draw less on it"},
                    {params->spacing_m > 0, "lower \"spacing\""},
                    {params->land_size_m[0] > 0, "raise \"land_size\""},
                    {params->size_m[0] > 0 && !is_flooded, "raise \"size\""}};
    char advice[256] = "";
    for (size_t i = 0, used = 0; i < CNB_COUNT_OF(ways_out); i++)
        if (ways_out[i].applies)
            used += (size_t)snprintf(advice + used, sizeof advice - used, "%s%s", used ? ", or " : "; ",
                                     ways_out[i].advice);
    const char *where = land->is_real && cnb_has_count(params) ? " around the origin" : "";
    if (city->rows[CNB_BUILDINGS] < 1)
        return CNB_FAIL(error, CNB_BAD_INPUT, "no building fits on this land%s%s%s", where,
                        is_flooded ? ", which is all sea" : "", advice);
    return CNB_FAIL(error, CNB_BAD_INPUT, "only about %.0f buildings fit on this land%s, not %.0f; ask for no more%s",
                    city->rows[CNB_BUILDINGS], where, (double)params->buildings, advice);
}

static double first_side_m(const cnb_params *params) {
    const bool is_gentle =
        params->coast == CNB_COAST_NONE && !params->ground.read && params->relief_m < 0.04 * params->relief_size_m;
    const double city_m = fmax(cnb_nominal_city_m(params), fmax(params->size_m[0], params->size_m[1]));
    return land_side_m(params, city_m * (is_gentle ? 2.2 : 3.4));
}

static bool make_land(const cnb_crew *crew, double side_m, double *land_seconds, cnb_error *error) {
    const cnb_params *params = crew->measures->params;
    const double start = cnb_wall_seconds();
    cnb_free_landscape(crew->land);
    if (!cnb_make_landscape(params, crew->kernels, side_m, cnb_nominal_city_m(params), crew->threads, crew->arenas,
                            crew->land, error))
        return false;
    *land_seconds += cnb_wall_seconds() - start;
    const cnb_vec size_m = cnb_box_size(crew->land->bounds);
    *crew->measures = cnb_measure(params, cnb_min(size_m.x, size_m.y));
    const double city_m = cnb_nominal_city_m(params),
                 city_m2 = fmax(city_m * city_m, params->size_m[0] * params->size_m[1]);
    crew->land->courses =
        cnb_take_memo(&crew->land->arena, fmin(1.5 * city_m2, size_m.x * size_m.y) / cell_area(crew->measures));
    return crew->land->courses || CNB_OUT_OF_MEMORY(error, "the plan");
}

/* A land that was not given a size is made again, larger, while the city fills it, runs up against its edge, or has no
 * room at its centre. */
static bool settle(attempt *city, double *land_seconds, cnb_error *error) {
    const cnb_crew *crew = city->crew;
    const cnb_params *params = crew->measures->params;
    const double target = cnb_has_count(params) ? (double)params->buildings : INFINITY;
    double side_m = first_side_m(params);
    for (int lands = 1; make_land(crew, side_m, land_seconds, error); lands++) {
        forget(city);
        if (!has_template(params) || !fill_land(city, target, error))
            return !has_template(params);
        const double yield = city->rows[CNB_BUILDINGS];
        const bool has_strayed = !crew->land->is_real && lands < CENTRING_LANDS && cnb_length(city->growth.heart) > 0;
        const bool is_clear = city->zoning.count <= city->growth.clear_count && !has_strayed;
        const bool is_hopeless = crew->land->is_real || (lands > 2 && yield < HOPELESS_SHARE * target);
        if (!crew->land->can_grow || lands == MOST_LANDS || (is_clear && (yield >= target || is_hopeless))) {
            const bool is_parkland = cnb_nominal_mixed_density(crew->measures) == 0 && city->zoning.count > 0;
            return (isinf(target) ? yield >= 1 || is_parkland : yield >= NEAR_ENOUGH * target) ||
                   refuse_count(city, error);
        }
        side_m = land_side_m(params, side_m * fmin(fmax(1.1 * sqrt(target / fmax(yield, 1)), 1.5), 3));
    }
    return false;
}

/* The first zones that leave about `wanted` buildings for the outskirts. */
static size_t choose_town(const attempt *city, double target, double wanted, double rows[CNB_TABLE_COUNT]) {
    size_t count = 0;
    for (; count < city->zoning.count; count++) {
        double next[CNB_TABLE_COUNT] = {0};
        cnb_add_estimate(&city->survey, &city->zoning.zones[count], next);
        const double room = target - rows[CNB_BUILDINGS] - next[CNB_BUILDINGS];
        if (count > 0 && (room + 0.5 * next[CNB_BUILDINGS] < wanted || room < 0.4 * wanted))
            break;
        cnb_add_estimate(&city->survey, &city->zoning.zones[count], rows);
    }
    return count;
}

/* Gives up the last zones for outskirts, if those can make up the count. A grid keeps its straight edge. */
static bool add_outskirts(attempt *city, cnb_error *error) {
    const cnb_params *params = city->crew->measures->params;
    if (!cnb_has_count(params) || !has_template(params) || params->layout == CNB_LAYOUT_GRID ||
        city->crew->land->is_level || cell_area(city->crew->measures) > WIDEST_OUTSKIRTS_M2)
        return true;
    const double target = (double)params->buildings;
    double rows[CNB_TABLE_COUNT] = {0};
    const size_t town = choose_town(city, target, target * cnb_outskirts_share(city->zoning.count), rows);
    const double wanted = target - rows[CNB_BUILDINGS];
    cnb_outskirts outskirts;
    if (town == city->zoning.count)
        return true;
    if (!cnb_find_outskirts(&city->growth, town, city->zoning.count, wanted, OUTSKIRTS_AIM * target, &city->scratch,
                            &outskirts) ||
        !CNB_MAKE_ROOM(city->growth.zones, outskirts.count))
        return CNB_OUT_OF_MEMORY(error, "the plan");
    city->zoning.zones = city->growth.zones.items;
    if (fabs(outskirts.rows[CNB_BUILDINGS] - wanted) > OUTSKIRTS_TOLERANCE * target)
        return true;
    memcpy(city->growth.zones.items + town, outskirts.zones, outskirts.count * sizeof *outskirts.zones);
    city->zoning.count = town + outskirts.count;
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        city->rows[table] = rows[table] + outskirts.rows[table];
    return true;
}

static cnb_downtown_site site_of(const attempt *city) {
    return (cnb_downtown_site){city->crew->measures, city->crew->land, &city->zoning};
}

/* The city's outline depends on where its downtown is, so each place is tried on a city of its own, and the next keeps
 * farther from the edge. It spoils the attempt. */
static bool find_downtown(attempt *city, cnb_vec aim, cnb_vec *place) {
    cnb_measures *measures = city->crew->measures;
    const cnb_params *asked = measures->params;
    const cnb_downtown_site site = site_of(city);
    cnb_params moved = *asked;
    measures->params = &moved;
    bool found = false;
    for (int trial = 0; !found && trial < DOWNTOWN_TRIALS; trial++) {
        if (!cnb_nearest_downtown(&site, aim, cnb_downtown_reach_m(measures) * (1 + 0.5f * (float)trial), place))
            *place = city->growth.heart;
        moved.downtown = (cnb_pair){.is_set = true, .values = {cnb_nearest(place->x), cnb_nearest(place->y)}};
        cnb_error unused;
        if (!settle(city, &(double){0}, &unused) || !add_outskirts(city, &unused))
            break;
        found = cnb_downtown_fits(&site);
    }
    measures->params = city->crew->land->params = asked;
    return found;
}

static bool check_downtown(attempt *city, cnb_error *error) {
    const cnb_downtown_site site = site_of(city);
    if (cnb_downtown_fits(&site))
        return true;
    const double *asked = site.measures->params->downtown.values;
    char need[160] = "lie among the scene's roads", advice[80] = "leave it out, or make the city larger";
    if (city->zoning.count > 0)
        snprintf(need, sizeof need,
                 "lie %.0f m inside the city, not counting its outskirts, with half the land that near fit to build on",
                 cnb_downtown_reach_m(site.measures));
    cnb_vec place;
    if (find_downtown(city, (cnb_vec){(float)asked[0], (float)asked[1]}, &place))
        snprintf(advice, sizeof advice, "the nearest place found that will do is %d,%d", cnb_nearest(place.x),
                 cnb_nearest(place.y));
    return CNB_FAIL(error, CNB_BAD_INPUT, "\"downtown\" is %.0f,%.0f; it must %s; %s", asked[0], asked[1], need,
                    advice);
}

/* Records the heart and the downtown, and makes the skyline for a city of so many zones. False when out of memory. */
static bool mark_middle(attempt *city, size_t zones) {
    const cnb_measures *measures = city->crew->measures;
    const cnb_params *params = measures->params;
    cnb_landscape *land = city->crew->land;
    land->tables.world.heart_x_mm[0] = 1000 * cnb_nearest(city->growth.heart.x);
    land->tables.world.heart_y_mm[0] = 1000 * cnb_nearest(city->growth.heart.y);
    if (!has_template(params))
        city->downtown = cnb_place_downtown(measures, land, &city->zoning, city->growth.heart);
    const cnb_vec land_m = cnb_box_size(land->bounds);
    const double breadth_m = has_template(params) ? sqrt((double)zones * cell_area(measures))
                                                  : fmin(cnb_nominal_city_m(params), cnb_min(land_m.x, land_m.y));
    return cnb_make_skyline(land, city->downtown, (float)breadth_m, cnb_town_box(params, &city->zoning),
                            cnb_start_district(city->crew).arena);
}

bool cnb_choose_extent(const cnb_crew *crew, cnb_zoning *zoning, double rows[CNB_TABLE_COUNT], double *land_seconds,
                       cnb_error *error) {
    const cnb_measures *measures = crew->measures;
    const cnb_params *params = measures->params;
    const double nominal_yield = cnb_nominal_mixed_density(measures) * cell_area(measures);
    if (cnb_has_count(params) && nominal_yield == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "no building fits these parameters; give a built-up type a share of \"mix\", or set \"size\"");
    const double cells = cnb_has_count(params) ? ceil((double)params->buildings / nominal_yield)
                                               : (double)measures->cells[0] * measures->cells[1] * has_template(params);
    attempt city = {.crew = crew, .rows = rows};
    bool done = check_limits(measures, cells, error) && settle(&city, land_seconds, error);
    const size_t town = city.zoning.count;
    done = done && add_outskirts(&city, error) && check_downtown(&city, error) &&
           (mark_middle(&city, town) || CNB_OUT_OF_MEMORY(error, "the plan"));
    *zoning = (cnb_zoning){city.zoning.count, city.growth.zones.items};
    city.growth.zones.items = NULL;
    forget(&city);
    return done;
}
