/* The only source of geometry: a district, or the country around the city, as halves of roads, other patches of
 * paving, tiles of ground, the parts of buildings, and furniture.
 * Positions are metres from the mesh's origin. Faces wind anticlockwise seen from outside. */
#pragma once

#include <conurb/city.h>
#include <conurb/furniture.h>
#include <conurb/land.h>
#include <conurb/materials.h>
#include <conurb/parts.h>

/* How one end of a patch of paving meets the next. */
typedef struct {
    int16_t junction_dm; /* how far the nearest junction that way reaches into the patch; negative if it stops short */
    int8_t slope[2];     /* for lighting: in 1 / CNB_PAVING_STEPS, east and north */
} cnb_patch_end;

/* How paving is shaded. Its corners are mitred, and each pair here tells a shader how to round them, at the start and
 * at the end. */
typedef struct {
    uint8_t material, flags;
    /* The sines of half the angles by which the centre line and the kerb turn left, in 1 / CNB_PAVING_STEPS. */
    int8_t bend[2], kerb_turn[2];
    int8_t rounded_dm[2]; /* how far from each corner the kerb's curve begins */
    cnb_patch_end ends[2];
    /* What lies between the junctions is cut into this many equal lengths, with a lamp in the middle of each. */
    uint8_t lamps;
    uint8_t whiteness[2]; /* of their light, from sodium at 0 to cool white at 255 */
    uint8_t wear;         /* the same for both halves, and all along a straight street */
} cnb_finish;

/* Triangles (0, 1, 2) and (0, 2, 3). Either may have no area. On a road, the centre line runs from corner 0 to 1. */
typedef struct {
    float corners[4][3];
    cnb_finish finish;
} cnb_patch;

/* Three patches between four lines that run the same way, each on the left of the last: the centre line, the gutter,
 * the kerb CNB_KERB_HEIGHT_M above that, and the back of the sidewalk. The material is the road's. */
typedef struct {
    float centre[2][3], gutter[2][3], back[2][3];
    cnb_finish finish;
} cnb_half_road;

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

typedef struct cnb_mesh_scratch cnb_mesh_scratch;

/* Zero-initialise one, and use it again for district after district. */
typedef struct {
    cnb_position origin;
    struct {
        cnb_half_road *items;
        size_t count, capacity;
    } half_roads;
    struct {
        cnb_patch *items;
        size_t count, capacity;
    } patches;
    struct {
        cnb_tile *items;
        size_t count, capacity;
    } tiles;
    struct {
        cnb_part *items; /* in the order of the buildings */
        size_t count, capacity;
    } parts;
    cnb_furniture furniture;
    cnb_mesh_scratch *scratch;
} cnb_mesh;

void cnb_mesh_free(cnb_mesh *mesh);
/* Empties it, and keeps its memory. */
void cnb_mesh_clear(cnb_mesh *mesh);

/* Roads, kerbs, sidewalks, land and water cover the district with no gap, and overlap only at bridges and tunnels.
 * It reads the rows of the neighbours too. */
bool cnb_mesh_district(const cnb_city *city, size_t district, cnb_detail detail, cnb_mesh *mesh, cnb_error *error);
/* As on gentle land. Rough land takes up to twice as much. */
size_t cnb_likely_mesh_bytes(const cnb_tables *city, size_t district, cnb_detail detail);

/* Everything outside the districts, out to the horizon, which meets them with no gap. It comes in parts, which threads
 * may mesh at once. The city must outlast it, and one from a file must have had its districts checked. */
typedef struct cnb_country cnb_country;

bool cnb_country_create(const cnb_city *city, const cnb_kernels *kernels, cnb_country **country, cnb_error *error);
void cnb_country_free(cnb_country *country);
size_t cnb_country_parts(const cnb_country *country);
bool cnb_mesh_country(const cnb_country *country, size_t part, cnb_detail detail, cnb_mesh *mesh, cnb_error *error);
size_t cnb_likely_country_bytes(const cnb_country *country, size_t part);
