/* A render path decides only what is submitted. Shading, counting and timing are the frame's. */
#pragma once

#include "submit.h"

typedef struct {
    const char *name;
    const char *help;
    /* If there is one, it runs once a cluster before anything is drawn, and fills the emptied visible lists. */
    const cnb_spirv *cull;
    cnb_draw_fn *draw;
} cnb_render_path;

enum { CNB_MAX_PATHS = 32 };
extern const cnb_render_path cnb_render_paths[];
