#include <conurb/sky.h>

#include <math.h>

#define GROUND_PER_BUILDING_M2 600

cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    const cnb_world *world = &city->tables.world;
    return (cnb_sky){.heavens = cnb_heavens_at(params->time, params->time_step_s * (double)frame,
                                               1e-7 * world->latitude_e7[0], 1e-7 * world->longitude_e7[0]),
                     .fog = params->fog,
                     .stars = (cnb_stars)params->stars,
                     .seed = city->params.seed,
                     .glow_m = {0.001 * world->heart_x_mm[0], 0.001 * world->heart_y_mm[0]},
                     .glow_reach_m = sqrt((double)cnb_city_rows(city, CNB_BUILDINGS) * GROUND_PER_BUILDING_M2 / M_PI)};
}
