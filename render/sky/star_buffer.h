/* The stars on the device. */
#pragma once

#include "device.h"
#include "shaders/interface.h"

#include <conurb/sky.h>

typedef struct {
    cnb_buffer buffer; /* made once, and bound at CNB_BIND_STARS */
    size_t count;      /* the brightest come first */
    cnb_stars kind;
    uint64_t seed;
} cnb_star_buffer;

/* `stars` must be zeroed. Destroy it even if this fails. */
bool cnb_stars_create(const cnb_device *device, cnb_star_buffer *stars, cnb_error *error);
void cnb_stars_destroy(const cnb_device *device, cnb_star_buffer *stars);
/* Fills it with this sky's stars, unless it has them. No frame may be in flight. */
bool cnb_stars_use(const cnb_device *device, const cnb_sky *sky, cnb_star_buffer *stars, cnb_error *error);
/* Each is six vertices of stars.vert. */
uint32_t cnb_stars_to_draw(const cnb_star_buffer *stars, const cnb_sky_data *sky);
