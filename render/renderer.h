#pragma once

#include "light/bloom.h"
#include "light/occlusion.h"
#include "light/shadows.h"
#include "paths/path.h"
#include "queries.h"
#include "target.h"

struct cnb_renderer {
    cnb_device device;
    cnb_target target;
    cnb_shading shading;
    cnb_filters filters;
    cnb_casters casters;
    cnb_shadows shadows;
    cnb_occlusion occlusion;
    cnb_bloom bloom;
    cnb_buffer overlay;
    VkPipeline cull[CNB_MAX_PATHS]; /* made when a path is first used */
    cnb_queries queries;
    cnb_tracer tracer;
    int64_t frames_drawn;
    const cnb_kernels *kernels;
    int threads;
    cnb_detail detail;
    bool has_picture;
    cnb_residency residency;
};

/* The next frame draws its shadow and occlusion maps anew. */
void cnb_renderer_forget_maps(cnb_renderer *renderer);
