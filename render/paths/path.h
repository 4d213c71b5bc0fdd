/* A render path decides only what is submitted. Shading, counting and timing are the frame's. */
#pragma once

#include "bank.h"

/* The frame being recorded. */
typedef struct {
    const cnb_device *device;
    const cnb_shading *shading;
    cnb_pass pass;
    uint32_t stars;
    cnb_frame_counters direct[CNB_PASS_COUNT]; /* what cnb_draw_parts has submitted */
    bool drawn[CNB_RECORDS];                   /* the records that cnb_draw_list has submitted, from every bank */
} cnb_frame;

typedef struct {
    const char *name;
    const char *help;
    /* If there is one, it runs once a cluster before anything is drawn, and fills the emptied visible lists. */
    const cnb_spirv *cull;
    /* Submits one shape of one bank, whose pipeline and bindings are in place. */
    void (*draw)(cnb_frame *frame, const cnb_bank *bank, uint32_t shape);
} cnb_render_path;

enum { CNB_MAX_PATHS = 32 };
extern const cnb_render_path cnb_render_paths[];

/* One indirect draw of the clusters in a list. */
void cnb_draw_list(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list);

/* Direct draws: first choose the list of all clusters, then draw runs of parts from its entries. */
void cnb_use_list(const cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list);
void cnb_draw_parts(cnb_frame *frame, uint32_t shape, uint32_t entry, uint32_t first_part, uint32_t parts);
