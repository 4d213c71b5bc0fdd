#include "sky/light.h"

cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    return (cnb_sky){params->preset == CNB_CITYSCAPE ? -params->fog : params->fog};
}

cnb_sky_data cnb_sky_light(const cnb_sky *sky, const cnb_camera *camera) {
    const float day = sky->fog < 0 ? 0.02f : 1;
    return (cnb_sky_data){{-0.76f, -0.16f, 0.63f},
                          sky->fog < 0,
                          {1.5f * day, 1.32f * day, 1.06f * day},
                          (float)(sky->fog * sky->fog / 600)};
}
