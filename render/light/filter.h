/* Passes that fill one canvas from another, through a fragment shader that includes filter.glsl. */
#pragma once

#include "canvas.h"
#include "submit.h"

typedef struct {
    cnb_set_kind source_kind;
    VkPipelineLayout layout;
} cnb_filters;

/* Zero-initialise one. */
typedef struct {
    VkPipeline pipeline;
    VkPipelineLayout layout;
} cnb_filter_pipeline;

/* A canvas that filters can read. Zero-initialise one. */
typedef struct {
    cnb_canvas canvas;
    cnb_set source;
} cnb_sheet;

/* `filters` must be zeroed. Destroy it even if this fails. */
bool cnb_filters_create(const cnb_device *device, cnb_filters *filters, cnb_error *error);
void cnb_filters_destroy(const cnb_device *device, cnb_filters *filters);

/* These do nothing if what they make is there already. A filter can fill any canvas of the format of `like`. */
bool cnb_need_source(const cnb_device *device, const cnb_filters *filters, const cnb_canvas *canvas, cnb_set *source,
                     cnb_error *error);
bool cnb_need_sheet(const cnb_device *device, const cnb_filters *filters, cnb_image_plan plan, cnb_sheet *sheet,
                    cnb_error *error);
bool cnb_need_filter(const cnb_device *device, const cnb_filters *filters, const cnb_spirv *fragment,
                     cnb_blending blend, const cnb_canvas *like, cnb_filter_pipeline *filter, cnb_error *error);
void cnb_sheet_destroy(const cnb_device *device, cnb_sheet *sheet);

void cnb_run_filter(cnb_frame *frame, const cnb_filter_pipeline *filter, cnb_filter_data data, const cnb_set *source,
                    const cnb_canvas *target, uint32_t layer);
