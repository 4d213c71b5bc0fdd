/* Records culling and draws, and counts what they submit. */
#pragma once

#include "residency.h"

/* The frame being recorded. */
typedef struct {
    const cnb_device *device;
    const cnb_shading *shading;
    const cnb_residency *residency;
    cnb_pass pass;
    cnb_frame_counters direct[CNB_PASS_COUNT];  /* what direct draws have submitted */
    uint8_t drawn[CNB_PASS_COUNT][CNB_RECORDS]; /* how often each record has been submitted, from every bank */
} cnb_frame;

/* Submits one shape of one bank, whose pipeline and bindings are in place. */
typedef void cnb_draw_fn(cnb_frame *frame, const cnb_bank *bank, uint32_t shape);

/* Empties a list, and runs a compute pipeline once a cluster to fill it. */
void cnb_cull(const cnb_frame *frame, VkPipeline pipeline, uint32_t list);

/* Binds a bank, with the view that goes with a list. */
void cnb_bind_bank(const cnb_frame *frame, const cnb_bank *bank, uint32_t list, VkPipelineBindPoint point);
void cnb_bind_pipeline(const cnb_frame *frame, VkPipeline pipeline);

/* One indirect draw of the clusters in a list. */
void cnb_draw_list(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list);

/* Direct draws: first choose the list of all clusters, then draw runs of parts from its entries. */
void cnb_use_list(const cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list);
void cnb_draw_parts(cnb_frame *frame, uint32_t shape, uint32_t entry, uint32_t first_part, uint32_t parts);

/* Triangles that the vertex shader makes up. */
void cnb_draw_triangles(cnb_frame *frame, uint32_t triangles);

/* The last thing to record; and once the frame has run, what it submitted. */
void cnb_record_readback(const cnb_frame *frame);
void cnb_count_work(const cnb_frame *frame, cnb_frame_stats *stats);
