/* Fits parallel views, coarser and coarser, round what an eye sees of the city.
 * They depend on nothing but the eye's view, and move in steps of whole texels. So a map can be kept for as long as its
 * cascade is the same, and edges in it do not crawl. */
#pragma once

#include "bulk.h"

typedef struct {
    uint32_t most;        /* cascades */
    uint32_t side;        /* of a map, in texels */
    double first_m;       /* the cascades share the depths from here, or from the nearest thing in view, */
    double least_reach_m; /* to here, */
    double reach_ratio;   /* or to this many times the nearest thing's */
    double finest_m;      /* texel */
    double margin_m;      /* round what is seen */
} cnb_cascade_plan;

/* A box, in metres along its axes: right, up, and towards the light. */
typedef struct {
    double axes[3][3], centre[3], size[3];
} cnb_cascade;

typedef struct {
    uint32_t count;
    double reach_m;
    cnb_cascade each[CNB_MAX_CASCADES];
} cnb_cascades;

cnb_cascades cnb_fit_cascades(const cnb_cascade_plan *plan, const cnb_bulk *bulk, const cnb_frame_data *eye,
                              const float towards[3]);
bool cnb_same_cascade(const cnb_cascade *a, const cnb_cascade *b);
/* What shaders need to draw a cascade's map. */
cnb_frame_data cnb_cascade_view(const cnb_cascade *cascade, uint32_t side, const cnb_frame_data *eye);
/* And to read them all, from the eye. */
cnb_cascade_data cnb_cascade_lookup(const cnb_cascades *cascades, uint32_t side, const cnb_frame_data *eye);
