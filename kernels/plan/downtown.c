#include "plan/downtown.h"

#include "base/random.h"

/* The seed aims up to this share of the city's radius from its heart, and takes one of this share of its zones. */
#define FARTHEST_AIM 0.3f
#define INNER_SHARE 0.18
/* In cells: the steps between the places tried in that zone, and how far the land round each should be free. */
#define TRIAL_STEP 0.07f
#define FREE_REACH 0.2f
/* Of the land within that reach of a place that was asked for. */
#define LEAST_FREE_SHARE 0.5f

static float cell_side_m(const cnb_measures *measures) {
    return (float)sqrt(measures->cell_m[0] * measures->cell_m[1]);
}

static cnb_vec asked_place(const cnb_params *params) {
    return (cnb_vec){(float)params->downtown.values[0], (float)params->downtown.values[1]};
}

static float away_m(const cnb_zone *zone, cnb_vec place) {
    return cnb_length(cnb_sub(cnb_on_map(zone->face.origin), place));
}

static const cnb_zone *best_zone(const cnb_zoning *zoning, cnb_vec aim, float cell_m) {
    const cnb_zone *best = zoning->zones, *end = best + (size_t)ceil(INNER_SHARE * (double)zoning->count);
    float least = INFINITY;
    for (const cnb_zone *zone = zoning->zones; zone < end; zone++) {
        const float cost = away_m(zone, aim) / cell_m + 4 * (1 - zone->share);
        best = cost < least ? zone : best;
        least = cnb_min(cost, least);
    }
    return best;
}

static cnb_vec best_place(const cnb_landscape *land, cnb_vec middle, cnb_vec aim, float cell_m) {
    enum { STEPS = 4 };
    cnb_vec best = middle;
    float least = INFINITY;
    for (int north = -STEPS; north <= STEPS; north++) {
        for (int east = -STEPS; east <= STEPS; east++) {
            const cnb_vec offset = cnb_scale((cnb_vec){(float)east, (float)north}, TRIAL_STEP * cell_m);
            const cnb_vec place = cnb_add(middle, offset);
            const float astray_m = cnb_length(cnb_sub(place, aim)) + 3 * cnb_dot(offset, offset) / cell_m;
            const float cost = astray_m / cell_m - 4 * cnb_free_share(land, cnb_box_around(place, 0)) -
                               2 * cnb_free_share(land, cnb_box_around(place, FREE_REACH * cell_m));
            best = cost < least ? place : best;
            least = cnb_min(cost, least);
        }
    }
    return best;
}

cnb_vec cnb_place_downtown(const cnb_measures *measures, const cnb_landscape *land, const cnb_zoning *zoning,
                           cnb_vec heart) {
    if (measures->params->downtown.is_set)
        return asked_place(measures->params);
    if (zoning->count == 0)
        return heart;
    const uint64_t stream = cnb_stream(measures->params->seed, 0, CNB_FOR_DOWNTOWN);
    const float cell_m = cell_side_m(measures), radius_m = cell_m * sqrtf((float)zoning->count / (float)M_PI);
    const cnb_vec aim =
        cnb_step(heart, cnb_draw_direction(stream), FARTHEST_AIM * radius_m * sqrtf(cnb_draw_unit(stream, 2)));
    return best_place(land, cnb_on_map(best_zone(zoning, aim, cell_m)->face.origin), aim, cell_m);
}

static cnb_box box_of_roads(const cnb_drawings *drawings) {
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t i = 0; i < drawings->count; i++)
        if (drawings->items[i].kind == CNB_DRAWN_ROAD)
            box = cnb_box_joined(box, cnb_drawn_box(&drawings->items[i]));
    return box;
}

cnb_box cnb_town_box(const cnb_params *params, const cnb_zoning *zoning) {
    cnb_box box = box_of_roads(&params->drawings);
    for (const cnb_zone *zone = zoning->zones; zone && zone < zoning->zones + zoning->count; zone++)
        for (size_t i = 0; i < zone->face.corner_count; i++)
            box = cnb_box_joined(box, cnb_box_around(cnb_on_map(zone->face.corners[i].at), 0));
    return box;
}

static bool zone_holds(const cnb_zone *zone, cnb_vec place) {
    const cnb_face *face = &zone->face;
    for (size_t i = 0; i < face->corner_count; i++) {
        const cnb_vec from = cnb_on_map(face->corners[i].at);
        const cnb_vec to = cnb_on_map(face->corners[(i + 1) % face->corner_count].at);
        if (cnb_cross(cnb_sub(to, from), cnb_sub(place, from)) < 0)
            return false;
    }
    return true;
}

/* Outskirts and a last zone with a quota are only partly built. */
static bool is_in_town(const cnb_zoning *zoning, cnb_vec place) {
    for (const cnb_zone *zone = zoning->zones; zone < zoning->zones + zoning->count; zone++)
        if ((zone == zoning->zones || (zone->fringe_m == 0 && zone->quota == UINT32_MAX)) && zone_holds(zone, place))
            return true;
    return false;
}

static bool has_room(const cnb_downtown_site *site, cnb_vec place, float reach_m) {
    static const cnb_vec ways[] = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    for (size_t i = 0; i < CNB_COUNT_OF(ways); i++)
        if (!is_in_town(site->zoning, cnb_step(place, ways[i], reach_m)))
            return false;
    return cnb_free_share(site->land, cnb_box_around(place, reach_m)) >= LEAST_FREE_SHARE;
}

float cnb_downtown_reach_m(const cnb_measures *measures) {
    return FREE_REACH * cell_side_m(measures);
}

bool cnb_downtown_fits(const cnb_downtown_site *site) {
    const cnb_params *params = site->measures->params;
    if (!params->downtown.is_set)
        return true;
    if (site->zoning->count > 0)
        return has_room(site, asked_place(params), cnb_downtown_reach_m(site->measures));
    const cnb_box roads = box_of_roads(&params->drawings);
    return roads.least.x > roads.most.x || cnb_boxes_meet(roads, cnb_box_around(asked_place(params), 1));
}

static cnb_vec to_the_metre(cnb_vec place) {
    return (cnb_vec){(float)cnb_nearest(place.x), (float)cnb_nearest(place.y)};
}

typedef struct {
    cnb_vec aim, best;
    float reach_m, least_m;
} search;

static void try_place(const cnb_downtown_site *site, cnb_vec place, search *nearest) {
    place = to_the_metre(place);
    const float astray_m = cnb_length(cnb_sub(place, nearest->aim));
    if (astray_m < nearest->least_m && has_room(site, place, nearest->reach_m)) {
        nearest->best = place;
        nearest->least_m = astray_m;
    }
}

bool cnb_nearest_downtown(const cnb_downtown_site *site, cnb_vec aim, float reach_m, cnb_vec *place) {
    enum { STEPS = 16 };
    if (site->zoning->count == 0) {
        const cnb_box roads = box_of_roads(&site->measures->params->drawings);
        *place = to_the_metre(
            (cnb_vec){cnb_clamp(aim.x, roads.least.x, roads.most.x), cnb_clamp(aim.y, roads.least.y, roads.most.y)});
        return true;
    }
    search nearest = {aim, {0, 0}, reach_m, INFINITY};
    for (size_t i = 0; i < site->zoning->count; i++)
        try_place(site, cnb_on_map(site->zoning->zones[i].face.origin), &nearest);
    const cnb_vec middle = nearest.best;
    const float step_m = TRIAL_STEP * cell_side_m(site->measures);
    for (int north = -STEPS; north <= STEPS; north++)
        for (int east = -STEPS; east <= STEPS; east++)
            try_place(site, cnb_step(middle, (cnb_vec){(float)east, (float)north}, step_m), &nearest);
    *place = nearest.best;
    return isfinite(nearest.least_m);
}
