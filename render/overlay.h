/* The skyline field on the device, for overlay.glsl. */
#pragma once

#include "shading.h"

/* Makes room for any city's, and binds it. */
bool cnb_overlay_create(const cnb_device *device, const cnb_shading *shading, cnb_buffer *overlay, cnb_error *error);
void cnb_overlay_fill(const cnb_city *city, const cnb_buffer *overlay);
