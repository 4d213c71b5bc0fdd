/* The canopy: the city's heights from above, blurred, for sky_reach in shade.glsl. */
#pragma once

#include "light/maps.h"

typedef struct {
    cnb_maps maps;
    cnb_canvas canopy;           /* a layer for each cascade */
    cnb_sheet depths, drafts[2]; /* made when first needed */
    cnb_filter_pipeline drape, blur;
} cnb_occlusion;

/* `occlusion` must be zeroed. Destroy it even if this fails. */
bool cnb_occlusion_create(const cnb_device *device, const cnb_shading *shading, VkExtent2D picture,
                          cnb_occlusion *occlusion, cnb_error *error);
void cnb_occlusion_destroy(const cnb_device *device, cnb_occlusion *occlusion);

bool cnb_occlusion_prepare(const cnb_workshop *shop, cnb_occlusion *occlusion, cnb_error *error);
/* Draws the maps that are due. */
void cnb_occlusion_record(cnb_frame *frame, const cnb_casters *casters, const cnb_occlusion *occlusion);
