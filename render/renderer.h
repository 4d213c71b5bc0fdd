#pragma once

#include "paths/path.h"
#include "residency.h"
#include "target.h"

struct cnb_renderer {
    cnb_device device;
    cnb_target target;
    cnb_shading shading;
    VkPipeline cull[CNB_MAX_PATHS];     /* made when a path is first used */
    VkQueryPool timestamps, statistics; /* likewise */
    cnb_tracer tracer;
    int64_t frames_drawn;
    const cnb_kernels *kernels;
    int threads;
    cnb_detail detail;
    bool has_picture;
    cnb_residency residency;
};
