#include "query/footing.h"

#include "base/plane.h"
#include "query/faults.h"

#include <conurb/land.h>

#include <stdlib.h>

/* On a crease between the samples of very rough ground, a wall may be buried up to its window sills. */
#define DEEPEST_BURIAL_MM 1000
#define FLOATING_SLACK_MM 1
/* A grade is taken over at least this run and under twice it, or over the whole of a shorter road. */
#define GRADE_RUN_MM 20000

enum { BINS_A_UNIT = 1000, GENTLE_BIN = 100 };

typedef struct {
    cnb_tables rows;
    cnb_ground_grid ground;
    double spacing_mm; /* between samples: no water is narrower than a ground cell */
    double most_grade[CNB_ROAD_CLASS_COUNT];
    double rounding_mm; /* of a rise between two stored heights */
    cnb_faults *faults;
} inspection;

/* In millimetres from the centre. */
typedef struct {
    double x, y;
} spot;

static spot between(spot a, spot b, double share) {
    return (spot){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static double distance_mm(spot a, spot b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

static int32_t whole_mm(double mm) {
    return (int32_t)lrint(mm);
}

static int64_t ground_mm(const inspection *site, spot at) {
    return cnb_ground_z_mm(&site->ground, whole_mm(at.x), whole_mm(at.y));
}

static float depth_m(const inspection *site, spot at) {
    return cnb_ground_depth_m(&site->ground, whole_mm(at.x), whole_mm(at.y));
}

static void note(const inspection *site, cnb_fault_kind kind, spot at, double size) {
    cnb_note_fault(&site->faults[kind], (cnb_fault){0.001 * at.x, 0.001 * at.y, size});
}

static int parts_between(const inspection *site, spot a, spot b) {
    return 1 + (int)(distance_mm(a, b) / site->spacing_mm);
}

/* Of the water along a line, and where that is. */
static float greatest_depth_m(const inspection *site, spot from, spot to, spot *where) {
    const int parts = 2 * parts_between(site, from, to);
    float deepest_m = -INFINITY;
    *where = from;
    for (int part = 0; part <= parts; part++) {
        const spot at = between(from, to, (double)part / parts);
        const float here_m = depth_m(site, at);
        *where = here_m > deepest_m ? at : *where;
        deepest_m = cnb_max(deepest_m, here_m);
    }
    return deepest_m;
}

static void check_dryness(const inspection *site, const spot corners[4], spot centre) {
    const int parts = 2 * parts_between(site, corners[0], corners[3]);
    float deepest_m = -INFINITY;
    for (int part = 0; part <= parts; part++) {
        const double share = (double)part / parts;
        deepest_m = cnb_max(deepest_m, greatest_depth_m(site, between(corners[0], corners[3], share),
                                                        between(corners[1], corners[2], share), &(spot){0}));
    }
    if (deepest_m >= 0)
        note(site, CNB_BUILDING_IN_WATER, centre, deepest_m);
}

static void check_building(const inspection *site, size_t row) {
    const cnb_buildings *buildings = &site->rows.buildings;
    const spot centre = {buildings->x_mm[row], buildings->y_mm[row]};
    spot corners[4];
    for (int c = 0; c < 4; c++)
        corners[c] = (spot){centre.x + 10 * buildings->dx_cm[c][row], centre.y + 10 * buildings->dy_cm[c][row]};
    if (site->ground.depth_cm)
        check_dryness(site, corners, centre);

    int64_t lowest_mm = INT64_MAX, highest_mm = INT64_MIN;
    for (int c = 0; c < 4; c++) {
        const spot next = corners[(c + 1) % 4];
        const int parts = parts_between(site, corners[c], next);
        for (int part = 0; part < parts; part++) {
            const int64_t z_mm = ground_mm(site, part ? between(corners[c], next, (double)part / parts) : corners[c]);
            lowest_mm = z_mm < lowest_mm ? z_mm : lowest_mm;
            highest_mm = z_mm > highest_mm ? z_mm : highest_mm;
        }
    }
    const int64_t floor_mm = buildings->z_mm[row], gap_mm = floor_mm - 100 * buildings->plinth_dm[row] - lowest_mm;
    if (gap_mm > FLOATING_SLACK_MM)
        note(site, CNB_FLOATING_BUILDING, centre, 0.001 * (double)gap_mm);
    if (highest_mm - floor_mm > DEEPEST_BURIAL_MM)
        note(site, CNB_BURIED_BUILDING, centre, 0.001 * (double)(highest_mm - floor_mm));
}

/* Returns its grade. */
static double tally_run(cnb_grade_tally *tally, int64_t run_mm, int64_t rise_mm) {
    const int64_t bin = (BINS_A_UNIT * rise_mm + run_mm - 1) / run_mm;
    const double grade = (double)rise_mm / (double)run_mm;
    tally->mm_at_grade[bin < CNB_GRADE_BINS ? bin : CNB_GRADE_BINS - 1] += (uint64_t)run_mm;
    tally->climb_mm += (uint64_t)rise_mm;
    tally->steepest = grade > tally->steepest ? grade : tally->steepest;
    return grade;
}

/* The depths of cut at its ends are negative for fill. */
static void tally_earth(cnb_road_tally *tally, double area_m2, double from_m, double to_m) {
    const double cut_m = fmax(from_m, 0) + fmax(to_m, 0), fill_m = cut_m - from_m - to_m;
    if (cut_m + fill_m > 0) {
        tally->cut_litres += (uint64_t)(500 * area_m2 * cut_m * cut_m / (cut_m + fill_m));
        tally->fill_litres += (uint64_t)(500 * area_m2 * fill_m * fill_m / (cut_m + fill_m));
    }
}

static void check_road(const inspection *site, size_t row, cnb_road_tally *tally) {
    const cnb_nodes *nodes = &site->rows.nodes;
    const cnb_roads *roads = &site->rows.roads;
    const size_t from = roads->from[row], to = roads->to[row];
    const spot start = {nodes->x_mm[from], nodes->y_mm[from]}, end = {nodes->x_mm[to], nodes->y_mm[to]};
    const bool is_bridge = roads->bridge[row] != CNB_NO_BRIDGE, is_open = !is_bridge && !roads->tunnel[row];
    spot where = start;
    const float deepest_m = !is_bridge && site->ground.depth_cm ? greatest_depth_m(site, start, end, &where) : -1;
    if (deepest_m >= 0)
        note(site, CNB_ROAD_IN_WATER, where, deepest_m);

    const int64_t length_mm = llrint(distance_mm(start, end));
    const bool is_straight = !is_open || roads->road_class[row] == CNB_PRIMARY || length_mm < GRADE_RUN_MM;
    const int64_t runs = is_straight ? length_mm > 0 : length_mm / GRADE_RUN_MM;
    const int64_t deepening_mm = runs ? 10 * (nodes->cut_cm[to] - nodes->cut_cm[from]) / runs : 0;
    int64_t z_mm = nodes->z_mm[from];
    const double most_grade = site->most_grade[roads->road_class[row]];
    double steepest = 0;
    bool too_steep = false;
    for (int64_t run = 1; run <= runs; run++) {
        const int64_t next_mm =
            run < runs ? ground_mm(site, between(start, end, (double)run / (double)runs)) : nodes->z_mm[to];
        const int64_t run_mm = length_mm * run / runs - length_mm * (run - 1) / runs;
        const double grade = tally_run(&tally->road, run_mm, llabs(next_mm - z_mm));
        tally_run(&tally->land, run_mm, llabs(next_mm - z_mm + deepening_mm));
        if (grade > steepest) {
            steepest = grade;
            where = between(start, end, ((double)run - 0.5) / (double)runs);
        }
        too_steep |= (double)llabs(next_mm - z_mm) > most_grade * (double)run_mm + site->rounding_mm;
        z_mm = next_mm;
    }
    if (too_steep)
        note(site, CNB_STEEP_ROAD, where, steepest);
    tally->length_mm += (uint64_t)length_mm;
    tally->bridge_mm += is_bridge ? (uint64_t)length_mm : 0;
    tally->tunnel_mm += roads->tunnel[row] ? (uint64_t)length_mm : 0;
    if (is_open)
        tally_earth(tally, 1e-5 * (double)length_mm * roads->width_cm[row], 0.01 * nodes->cut_cm[from],
                    0.01 * nodes->cut_cm[to]);
}

void cnb_check_footing(const cnb_city *city, size_t district, cnb_faults faults[CNB_FAULT_KIND_COUNT],
                       cnb_road_tally tallies[CNB_ROAD_CLASS_COUNT]) {
    const inspection site = {
        .rows = cnb_district_rows(&city->tables, district),
        .ground = cnb_district_ground(&city->tables, district),
        .spacing_mm = fmax(city->tables.world.ground_cell_mm[0], 1000),
        .most_grade = {[CNB_PRIMARY] = city->params.main_road_grade, [CNB_STREET] = city->params.street_grade},
        .rounding_mm = city->tables.world.ground_step_mm[0] + 2,
        .faults = faults};
    for (size_t row = 0; row < site.rows.buildings.count; row++)
        check_building(&site, row);
    for (size_t row = 0; row < site.rows.roads.count; row++)
        check_road(&site, row, &tallies[site.rows.roads.road_class[row]]);
}

static void merge_grades(cnb_grade_tally *into, const cnb_grade_tally *from) {
    into->climb_mm += from->climb_mm;
    for (size_t bin = 0; bin < CNB_GRADE_BINS; bin++)
        into->mm_at_grade[bin] += from->mm_at_grade[bin];
    into->steepest = fmax(into->steepest, from->steepest);
}

void cnb_merge_road_tally(cnb_road_tally *into, const cnb_road_tally *from) {
    into->length_mm += from->length_mm;
    into->bridge_mm += from->bridge_mm;
    into->tunnel_mm += from->tunnel_mm;
    into->cut_litres += from->cut_litres;
    into->fill_litres += from->fill_litres;
    merge_grades(&into->land, &from->land);
    merge_grades(&into->road, &from->road);
}

static cnb_grade_figures sum_up_grades(const cnb_grade_tally *tally, uint64_t length_mm) {
    if (length_mm == 0)
        return (cnb_grade_figures){NAN, NAN, NAN, NAN};
    uint64_t gentle_mm = 0, so_far_mm = tally->mm_at_grade[0];
    for (size_t bin = 0; bin <= GENTLE_BIN; bin++)
        gentle_mm += tally->mm_at_grade[bin];
    size_t p99_bin = 0;
    while (100 * so_far_mm < 99 * length_mm)
        so_far_mm += tally->mm_at_grade[++p99_bin];
    return (cnb_grade_figures){.climb_m_per_km = 1000 * (double)tally->climb_mm / (double)length_mm,
                               .gentle_share = (double)gentle_mm / (double)length_mm,
                               .grade_p99 = fmin((double)p99_bin / BINS_A_UNIT, tally->steepest),
                               .steepest_grade = tally->steepest};
}

cnb_road_figures cnb_sum_up_roads(const cnb_road_tally *tally) {
    return (cnb_road_figures){.length_m = (double)tally->length_mm / 1000,
                              .bridge_m = (double)tally->bridge_mm / 1000,
                              .tunnel_m = (double)tally->tunnel_mm / 1000,
                              .cut_m3 = (double)tally->cut_litres / 1000,
                              .fill_m3 = (double)tally->fill_litres / 1000,
                              .land = sum_up_grades(&tally->land, tally->length_mm),
                              .road = sum_up_grades(&tally->road, tally->length_mm)};
}
