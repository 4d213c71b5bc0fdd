/* The only source of geometry: a district, or the country around the city, as patches of paving, tiles of
 * ground, and prisms.
 * Positions are metres from the mesh's origin. Faces wind anticlockwise seen from outside. */
#pragma once

#include <conurb/city.h>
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

typedef struct {
    float at[3];
    int16_t depth_cm;    /* negative on dry land */
    int16_t celsius_100; /* hundredths of a degree */
    int8_t slope[2];     /* in 1 / CNB_SLOPE_STEPS, east and north */
    uint8_t moisture, material;
} cnb_ground_corner;

/* Land or water, in the same two triangles as a patch. */
typedef struct {
    cnb_ground_corner corners[4];
} cnb_tile;

/* A convex quad, raised. */
typedef struct {
    float base[3];
    int16_t corners_cm[4][2];
    uint16_t height_dm;
    uint8_t floors, style;
    uint32_t seed;
    float plinth_m; /* how far its walls go on below its base */
} cnb_prism;

typedef struct cnb_mesh_scratch cnb_mesh_scratch;

/* Zero-initialise one, and use it again for district after district. */
typedef struct {
    cnb_position origin;
    struct {
        cnb_patch *items;
        size_t count, capacity;
    } patches;
    struct {
        cnb_tile *items;
        size_t count, capacity;
    } tiles;
    struct {
        cnb_prism *items; /* in the order of the buildings */
        size_t count, capacity;
    } prisms;
    cnb_mesh_scratch *scratch;
} cnb_mesh;

void cnb_mesh_free(cnb_mesh *mesh);

typedef struct {
    size_t patches, tiles, prisms;
} cnb_mesh_size;

/* Roads, kerbs, sidewalks, land and water cover the district with no gap, and overlap only at bridges. */
bool cnb_mesh_district(const cnb_tables *city, size_t district, cnb_mesh *mesh, cnb_error *error);
/* As on gentle land. Rough land takes up to twice as much. */
cnb_mesh_size cnb_likely_mesh_size(const cnb_tables *city, size_t district);

/* Everything outside the districts, out to the horizon, which meets them with no gap. It comes in parts, which threads
 * may mesh at once. The city must outlast it, and one from a file must have had its districts checked. */
typedef struct cnb_country cnb_country;

bool cnb_country_create(const cnb_city *city, const cnb_kernels *kernels, cnb_country **country, cnb_error *error);
void cnb_country_free(cnb_country *country);
size_t cnb_country_parts(const cnb_country *country);
bool cnb_mesh_country(const cnb_country *country, size_t part, cnb_mesh *mesh, cnb_error *error);
cnb_mesh_size cnb_likely_country_size(const cnb_country *country, size_t part);
