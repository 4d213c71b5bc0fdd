/* The city's depth as the sun sees it, for sun_reach in shade.glsl. */
#pragma once

#include "light/maps.h"

typedef struct {
    cnb_maps maps;
    cnb_canvas depths; /* a layer for each cascade */
} cnb_shadows;

/* `shadows` must be zeroed. Destroy it even if this fails. */
bool cnb_shadows_create(const cnb_device *device, const cnb_shading *shading, VkExtent2D picture, cnb_shadows *shadows,
                        cnb_error *error);
void cnb_shadows_destroy(const cnb_device *device, cnb_shadows *shadows);

/* Whether a sky has light enough from one direction for a shadow to show. */
bool cnb_casts_shadows(const cnb_sky_data *sky);
bool cnb_shadows_prepare(const cnb_workshop *shop, const cnb_shadows *shadows, cnb_error *error);
/* Draws the maps that are due. */
void cnb_shadows_record(cnb_frame *frame, const cnb_casters *casters, const cnb_shadows *shadows);
