#include <conurb/sky.h>

#include <math.h>

/* The disc whose buildings would have the same middle, and the same spread about it. */
static void find_glow(const cnb_districts *districts, cnb_sky *sky) {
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
        return;
    const double x = sum_m[0] / count, y = sum_m[1] / count;
    const double least_m = 8 * sqrt(count); /* for a town of one district, which shows no spread */
    sky->glow_m[0] = x;
    sky->glow_m[1] = y;
    sky->glow_reach_m = sqrt(fmax(2 * (squares_m2 / count - x * x - y * y), least_m * least_m));
}

cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    const cnb_world *world = &city->tables.world;
    cnb_sky sky = {.heavens = cnb_heavens_at(params->time, params->time_step_s * (double)frame,
                                             1e-7 * world->latitude_e7[0], 1e-7 * world->longitude_e7[0]),
                   .fog = params->fog,
                   .stars = (cnb_stars)params->stars,
                   .seed = city->params.seed};
    find_glow(&city->tables.districts, &sky);
    return sky;
}
