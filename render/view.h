#pragma once

#include "shaders/interface.h"

#include <conurb/camera.h>

/* What the shaders need to know of a camera. */
cnb_frame_data cnb_view_data(const cnb_camera *camera, uint32_t width, uint32_t height);
