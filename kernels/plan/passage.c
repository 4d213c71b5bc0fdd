#include "plan/passage.h"

#define LONGEST_BRIDGE_M 420.0f
/* A road ends, and a junction stands, only on ground at least this far above water. */
#define LANDING_M 2.0f

enum { LEAST_PIECES = 2 };
enum { DRY, WET, BARRED };

typedef struct {
    size_t pieces;
    float piece_m, most_rise_m;
    float *z_m;
    uint8_t *state; /* of each station */
} road_profile;

static void bar_clearings(const cnb_landscape *land, const cnb_spots *spots, float reach_m, float *inside_m,
                          uint8_t *state) {
    for (const cnb_clearing *area = land->clearings; area < land->clearings + land->clearing_count; area++) {
        cnb_measure_spots(land->kernels, spots, &area->outline, cnb_box_grown(area->box, reach_m), inside_m);
        for (size_t i = 0; i < spots->points.count; i++)
            state[i] = inside_m[i] > -reach_m ? BARRED : state[i];
    }
}

/* Slopes are taken before rivers are carved, since a bridge steps over their banks. */
static bool take_profile(const cnb_measures *measures, const cnb_landscape *land, const cnb_route *route,
                         cnb_arena *arena, road_profile *profile) {
    const size_t count = route->pieces + 1U;
    cnb_station *stations = CNB_TAKE(arena, cnb_station, count);
    const cnb_points points = {count, CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    const cnb_beds beds = {CNB_TAKE(arena, float, count), CNB_TAKE(arena, float, count)};
    *profile = (road_profile){
        .pieces = route->pieces, .z_m = CNB_TAKE(arena, float, count), .state = CNB_TAKE(arena, uint8_t, count)};
    if (arena->failed)
        return false;
    cnb_route_stations(route, stations);
    for (size_t i = 0; i < count; i++) {
        points.x[i] = 0.001f * (float)stations[i].at.x_mm;
        points.y[i] = 0.001f * (float)stations[i].at.y_mm;
    }
    profile->piece_m = cnb_length((cnb_vec){points.x[1] - points.x[0], points.y[1] - points.y[0]});
    profile->most_rise_m = profile->piece_m * (1.1f * (float)land->params->max_grade + 0.03f);
    land->kernels->probe_field(&land->beds, count, points.x, points.y, beds.bed_m);
    land->kernels->probe_field(&land->depths, count, points.x, points.y, beds.depth_m);
    for (size_t i = 0; i < count; i++)
        profile->z_m[i] = beds.bed_m[i] + cnb_max(beds.depth_m[i], 0);

    const cnb_spots spots = cnb_scattered_spots(points);
    if (!cnb_carve_spots(land->kernels, &land->waters, &spots, arena, &beds))
        return false;
    for (size_t i = 0; i < count; i++) {
        const cnb_box spot = cnb_box_around((cnb_vec){points.x[i], points.y[i]}, 0);
        profile->state[i] = !cnb_box_holds(cnb_box_grown(land->bounds, 1), spot) ? BARRED
                            : beds.depth_m[i] > -LANDING_M                       ? WET
                                                                                 : DRY;
    }
    const float verge_m = measures->half_width_m[CNB_PRIMARY] + measures->sidewalk_m;
    bar_clearings(land, &spots, verge_m + profile->piece_m / 2, beds.bed_m, profile->state);
    return true;
}

/* The pieces from one end to the last dry station that can be reached from it. */
static uint16_t reach_from(const road_profile *profile, size_t end, ptrdiff_t sense) {
    size_t landed = 0;
    for (size_t step = 1, at = end; profile->state[end] == DRY && step <= profile->pieces; step++) {
        const size_t next = at + (size_t)sense;
        if (profile->state[next] == BARRED || fabsf(profile->z_m[next] - profile->z_m[at]) > profile->most_rise_m ||
            (float)(step - landed - 1) * profile->piece_m > LONGEST_BRIDGE_M)
            break;
        landed = profile->state[next] == DRY ? step : landed;
        at = next;
    }
    return (uint16_t)(landed >= LEAST_PIECES || landed == profile->pieces ? landed : 0);
}

cnb_passage cnb_find_passage(const cnb_measures *measures, const cnb_landscape *land, const cnb_route *route,
                             cnb_arena *arena) {
    road_profile profile;
    if (!take_profile(measures, land, route, arena, &profile))
        return (cnb_passage){0};
    return (cnb_passage){reach_from(&profile, 0, 1), reach_from(&profile, profile.pieces, -1)};
}
