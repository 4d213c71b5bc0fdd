/* The only source of geometry: a district as flat patches of surface and as prisms.
 * Positions are metres from the mesh's origin. Faces wind anticlockwise seen from outside. */
#pragma once

#include <conurb/land.h>

#define CNB_KERB_HEIGHT_M 0.14f

/* Triangles (0, 1, 2) and (0, 2, 3). Either may have no area. */
typedef struct {
    float corners[4][3];
    uint32_t material;
    /* For half of a road, whose centre line runs from corner 0 to corner 1: how far the junction at each end reaches
     * along it, or -1 where there is none. */
    float junction_m[2];
    float half_width_m;
} cnb_patch;

/* A convex quad, raised. */
typedef struct {
    float base[3];
    int16_t corners_cm[4][2];
    uint16_t height_dm;
    uint8_t floors, style;
    uint32_t seed;
} cnb_prism;

/* Zero-initialise one, and use it again for district after district. */
typedef struct {
    cnb_position origin;
    cnb_patch *patches;
    cnb_prism *prisms; /* in the order of the buildings */
    size_t patch_count, prism_count;

    void *memory;
    size_t memory_bytes;
} cnb_mesh;

/* Roads, kerbs, sidewalks and the ground inside blocks tile the district with no gap or overlap. */
bool cnb_mesh_district(const cnb_tables *city, size_t district, cnb_mesh *mesh, cnb_error *error);
/* No fewer than it would make. */
size_t cnb_most_patches(const cnb_tables *city, size_t district);

/* Open country, out to the horizon. It runs on under the city, level with the roads, so draw it behind them. */
enum { CNB_COUNTRY_PATCHES = 32 * 32 };
bool cnb_mesh_country(const cnb_tables *city, cnb_mesh *mesh, cnb_error *error);

void cnb_mesh_free(cnb_mesh *mesh);
