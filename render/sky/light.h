#pragma once

#include "shaders/interface.h"

#include <conurb/camera.h>
#include <conurb/sky.h>

/* What the shaders need to know of the sky, and of the air round a camera. */
cnb_sky_data cnb_sky_light(const cnb_sky *sky, const cnb_camera *camera);
