/* The glow round bright lights: what is brightest in the picture, shrunk, blurred and laid over it again. */
#pragma once

#include "light/filter.h"

/* Zero-initialise one. */
typedef struct {
    const cnb_canvas *picture;
    cnb_set picture_source;
    cnb_sheet drafts[2];
    cnb_filter_pipeline pick, blur, glow;
} cnb_bloom;

bool cnb_bloom_prepare(const cnb_device *device, const cnb_filters *filters, const cnb_canvas *picture,
                       cnb_bloom *bloom, cnb_error *error);
void cnb_bloom_destroy(const cnb_device *device, cnb_bloom *bloom);
/* `strength` is up to 1. */
void cnb_bloom_record(cnb_frame *frame, const cnb_bloom *bloom, float strength);
