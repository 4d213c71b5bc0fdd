#include "roads/patterns.h"

enum { SAMPLES_A_SIDE = 6 };

/* Mean slopes, as shares of the steepest grade that a street may have. In a hilly district, streets turn to the
 * contours; in a very hilly one, even a grid bends with them if the city's patterns are mixed. */
#define HILLY 0.27f
#define VERY_HILLY 0.45f

typedef struct {
    float mean_slope;
    cnb_vec contour; /* the direction that they most run in */
} lie_of_land;

/* Of the ground that can be built on. */
static lie_of_land find_lie(const cnb_district *district) {
    const cnb_site *site = &district->site;
    const float spacing_m = 1.5f * district->reach_m / (SAMPLES_A_SIDE - 1), first_m = -0.75f * district->reach_m;
    float slopes = 0, count = 0;
    cnb_vec doubled = {0, 0}; /* the slopes at twice their angles, so that opposite sides of a hill agree */
    for (int row = 0; row < SAMPLES_A_SIDE; row++) {
        for (int column = 0; column < SAMPLES_A_SIDE; column++) {
            const cnb_vec at = {first_m + spacing_m * (float)column, first_m + spacing_m * (float)row};
            if (site->blocked && cnb_is_blocked(site, at))
                continue;
            const cnb_vec slope = cnb_ground_slope(site, at);
            slopes += cnb_length(slope);
            count++;
            doubled = cnb_add(doubled, cnb_rotate(slope, slope));
        }
    }
    const cnb_vec uphill = {doubled.x + cnb_length(doubled), doubled.y};
    return (lie_of_land){slopes / cnb_max(count, 1), uphill.x > 0 ? cnb_left(cnb_unit(uphill)) : (cnb_vec){1, 0}};
}

bool cnb_lay_streets(cnb_district *district) {
    const cnb_params *params = district->measures->params;
    if (!district->brief.type->built)
        return cnb_start_street_graph(district, 0);
    const lie_of_land lie = district->ground.steps ? find_lie(district) : (lie_of_land){0};
    const float steepness = lie.mean_slope / (float)params->street_grade;
    const bool is_hilly = steepness > HILLY, is_own_grid = params->layout != CNB_LAYOUT_GRID;
    const bool may_bend =
        is_own_grid && params->pattern == CNB_PATTERN_MIXED && district->brief.type->pattern == CNB_PATTERN_GRID;
    if (district->brief.pattern != CNB_PATTERN_GRID || (may_bend && steepness > VERY_HILLY))
        return cnb_grow_streets(district, district->brief.pattern, is_hilly);
    return cnb_lay_grid(district, is_hilly && is_own_grid ? &lie.contour : NULL);
}
