#include <conurb/sky.h>

#include <math.h>

#define USUAL_HEIGHT_M 35
#define DISTRICT_REACH_M 1000

/* The disc whose buildings would have the same middle, and the same spread about it. */
static cnb_glow city_glow(const cnb_districts *districts) {
    double count = 0, sum_m[2] = {0, 0}, squares_m2 = 0;
    for (size_t row = 0; row < districts->count; row++) {
        const double buildings = districts->rows[CNB_BUILDINGS][row];
        const double x = 0.001 * districts->x_mm[row], y = 0.001 * districts->y_mm[row];
        count += buildings;
        sum_m[0] += buildings * x;
        sum_m[1] += buildings * y;
        squares_m2 += buildings * (x * x + y * y);
    }
    if (count == 0)
        return (cnb_glow){0};
    const double x = sum_m[0] / count, y = sum_m[1] / count;
    const double least_m = 8 * sqrt(count); /* for a town of one district, which shows no spread */
    return (cnb_glow){{x, y}, sqrt(fmax(2 * (squares_m2 / count - x * x - y * y), least_m * least_m)), USUAL_HEIGHT_M};
}

static cnb_glow downtown_glow(const cnb_tables *tables) {
    const cnb_districts *districts = &tables->districts;
    cnb_glow glow = {{0.001 * tables->world.downtown_x_mm[0], 0.001 * tables->world.downtown_y_mm[0]},
                     0.001 * tables->world.downtown_radius_mm[0]};
    for (size_t row = 0; row < districts->count; row++) {
        if (hypot(0.001 * districts->x_mm[row] - glow.middle_m[0], 0.001 * districts->y_mm[row] - glow.middle_m[1]) >
            DISTRICT_REACH_M)
            continue;
        const uint64_t first = districts->first[CNB_BUILDINGS][row];
        for (uint64_t i = first; i < first + districts->rows[CNB_BUILDINGS][row]; i++)
            glow.height_m = fmax(glow.height_m, 0.1 * tables->buildings.height_dm[i]);
    }
    return glow;
}

cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    const cnb_world *world = &city->tables.world;
    return (cnb_sky){.heavens = cnb_heavens_at(params->time, params->time_step_s * (double)frame,
                                               1e-7 * world->latitude_e7[0], 1e-7 * world->longitude_e7[0]),
                     .fog = params->fog,
                     .stars = (cnb_stars)params->stars,
                     .seed = city->params.seed,
                     .city = city_glow(&city->tables.districts),
                     .downtown = downtown_glow(&city->tables),
                     .tables = &city->tables};
}
