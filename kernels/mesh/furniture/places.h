/* Places on a mesh's roads and tiles, in metres from its origin. */
#pragma once

#include "mesh/terrain.h"

#include <conurb/countryside.h>

static inline cnb_vec cnb_plan_of(const float at[3]) {
    return (cnb_vec){at[0], at[1]};
}

/* From the city's centre. */
static inline cnb_vec cnb_origin_m(const cnb_mesh *mesh) {
    return (cnb_vec){0.001f * (float)mesh->origin.x_mm, 0.001f * (float)mesh->origin.y_mm};
}

static inline cnb_vec cnb_place_in(const cnb_mesh *mesh, int32_t x_mm, int32_t y_mm) {
    return (cnb_vec){0.001f * (float)((int64_t)x_mm - mesh->origin.x_mm),
                     0.001f * (float)((int64_t)y_mm - mesh->origin.y_mm)};
}

/* Furniture takes its chances from where it stands, so nothing moves when something else does. */
static inline uint32_t cnb_luck_at(cnb_vec at) {
    return cnb_hash_cell(cnb_nearest(4 * at.x), cnb_nearest(4 * at.y));
}

static inline int8_t cnb_in_steps(float value, float steps) {
    return (int8_t)cnb_nearest(cnb_clamp(steps * value, -127, 127));
}

static inline uint8_t cnb_as_byte(float value) {
    return (uint8_t)cnb_nearest(cnb_clamp(value, 0, 255));
}

/* Between two colours that are written 0xRRGGBB. */
void cnb_mix_srgb(uint32_t from, uint32_t to, float share, uint8_t srgb[3]);

/* The ground as a tile draws it. */
typedef struct {
    cnb_vec at, slope;
    float z_m, depth_m, moisture, celsius;
    float inwardness; /* negative outside the tile, whose plane is then carried on */
} cnb_footing;

cnb_footing cnb_footing_on(const cnb_tile *tile, cnb_vec at);
/* The same two triangles as a band of paving has, between two lines that run the same way. */
cnb_tile cnb_tile_between(const float right[2][3], const float left[2][3]);
cnb_box cnb_tile_box(const cnb_tile *tile);

/* The part of half a road that is clear of its junctions. */
typedef struct {
    const cnb_half_road *road;
    cnb_vec start, way; /* of the centre line */
    float length_m;     /* may be negative */
    float half_width_m;
} cnb_kerbside;

cnb_kerbside cnb_kerbside_of(const cnb_half_road *road);

/* A cut across it. */
typedef struct {
    cnb_vec gutter;
    float sidewalk_m;
    bool has_kerb; /* if not, the kerb ends before this */
} cnb_kerb_cut;

cnb_kerb_cut cnb_cut_at(const cnb_kerbside *side, float along_m);
/* The point on the sidewalk that is this far behind the kerb. */
void cnb_stand_on_sidewalk(const cnb_kerbside *side, const cnb_kerb_cut *cut, float behind_m, float foot[3]);
