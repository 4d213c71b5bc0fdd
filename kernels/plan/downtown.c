#include "plan/downtown.h"

#include "base/random.h"

/* The seed aims up to this share of the city's radius from its heart, and takes one of this share of its zones. */
#define FARTHEST_AIM 0.3f
#define INNER_SHARE 0.18
/* In cells: the steps between the places tried in that zone, and how far the land round each should be free. */
#define TRIAL_STEP 0.07f
#define FREE_REACH 0.2f
/* In cells, from the middle of the nearest zone. */
#define FARTHEST_OUTSIDE 1.5f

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

bool cnb_check_downtown(const cnb_measures *measures, const cnb_zoning *zoning, cnb_error *error) {
    const cnb_params *params = measures->params;
    if (!params->downtown.is_set)
        return true;
    const cnb_vec place = asked_place(params);
    const float reach_m = FARTHEST_OUTSIDE * (float)fmax(measures->cell_m[0], measures->cell_m[1]);
    bool is_near = cnb_boxes_meet(box_of_roads(&params->drawings), cnb_box_around(place, reach_m / 2));
    for (size_t i = 0; i < zoning->count; i++)
        is_near |= away_m(&zoning->zones[i], place) <= reach_m;
    const cnb_box town = cnb_town_box(params, zoning);
    return is_near || town.least.x > town.most.x ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "\"downtown\" is %.0f,%.0f, far outside the city, which lies within x %.0f to %.0f and y %.0f to "
                    "%.0f m; move it nearer the middle, or make the city larger",
                    place.x, place.y, town.least.x, town.most.x, town.least.y, town.most.y);
}
