/* Maps of the city's depth along one direction, a cascade each, kept until their cascade changes. */
#pragma once

#include "light/cascades.h"
#include "light/filter.h"

typedef struct {
    cnb_cascade_plan plan;
    uint32_t first_list; /* each cascade has a list of clusters */
    cnb_cascade held[CNB_MAX_CASCADES];
    bool is_due[CNB_MAX_CASCADES]; /* this frame must draw it */
} cnb_maps;

/* Fits the cascades to the eye's view, and sets the views of those that are due. Returns how shaders read them. */
cnb_cascade_data cnb_maps_aim(cnb_maps *maps, const cnb_shading *shading, const cnb_bulk *bulk,
                              const cnb_frame_data *eye, const float towards[3]);
void cnb_maps_forget(cnb_maps *maps);

/* The side of a map with about this many texels to each pixel along a picture's longer side. */
uint32_t cnb_map_side(VkExtent2D picture, double texels_a_pixel, uint32_t most);

/* The pipelines that draw depth alone, for the shapes that cast shadows. Zero-initialise one. */
typedef struct {
    VkPipeline cull, fronts[CNB_SHAPES], backs[CNB_SHAPES];
} cnb_casters;

/* What it takes to make a pass's images and pipelines. */
typedef struct {
    const cnb_device *device;
    const cnb_shading *shading;
    const cnb_residency *residency;
    const cnb_filters *filters;
    cnb_casters *casters;
} cnb_workshop;

typedef enum { CNB_CAST_OBJECTS, CNB_CAST_GROUND, CNB_CAST_LEE_OF_GROUND } cnb_caster_kind;

bool cnb_casters_prepare(const cnb_workshop *shop, cnb_caster_kind kind, const cnb_canvas *depth, cnb_error *error);
void cnb_casters_draw(cnb_frame *frame, const cnb_casters *casters, cnb_caster_kind kind, uint32_t list);
void cnb_casters_destroy(const cnb_device *device, cnb_casters *casters);
