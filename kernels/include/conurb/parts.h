/* The solids that buildings are made of. */
#pragma once

#include <conurb/solids.h>

#include <stddef.h>

enum { CNB_BASE_SKIN, CNB_MIDDLE_SKIN, CNB_TOP_SKIN, CNB_ROOF_SKIN, CNB_PART_SKINS };

/* A solid, stretched over a convex quad whose first side is its front. */
typedef struct {
    float base[3];
    int16_t corners_cm[4][2];
    uint16_t height; /* in CNB_HEIGHT_STEP_M */
    uint8_t plinth;  /* how far its walls go on below its base, in CNB_PLINTH_STEP_M */
    uint8_t solid;
    uint32_t seed; /* its building's */
    uint8_t skins[CNB_PART_SKINS];
    uint8_t floors, parapet_dm, bay_dm;
    uint8_t bands;        /* storeys of base | of top << 2 | a bit for each of four walls that is blank << 4 */
    uint16_t settings[2]; /* the solid's, in 1 / 32768 */
} cnb_part;

enum { CNB_MOST_PART_VERTICES = 2 * CNB_DRUM_SIDES, CNB_MOST_PART_INDICES = 3 * (4 * CNB_DRUM_SIDES - 4) };

/* A closed surface that winds anticlockwise seen from outside. Where a solid comes to a point, some triangles have no
 * area. */
typedef struct {
    size_t vertex_count, index_count;
    float vertices[CNB_MOST_PART_VERTICES][3];
    uint8_t indices[CNB_MOST_PART_INDICES];
} cnb_part_surface;

void cnb_surface_of_part(const cnb_part *part, cnb_part_surface *surface);

/* The indices of each kind of roof. */
#define CNB_TWO_TRIANGLES(a, b, c, d) a, b, c, a, c, d
#define CNB_RIDGE_ON(a, b, c, d) CNB_TWO_TRIANGLES(a, b, 5, 4), CNB_TWO_TRIANGLES(c, d, 4, 5), b, c, 5, d, a, 4
#define CNB_RIDGE_INDICES CNB_RIDGE_ON(0, 1, 2, 3), CNB_TWO_TRIANGLES(0, 3, 2, 1)
#define CNB_MANSARD_INDICES                                                                                            \
    CNB_TWO_TRIANGLES(0, 1, 5, 4), CNB_TWO_TRIANGLES(1, 2, 6, 5), CNB_TWO_TRIANGLES(2, 3, 7, 6),                       \
        CNB_TWO_TRIANGLES(3, 0, 4, 7), CNB_TWO_TRIANGLES(4, 5, 6, 7), CNB_TWO_TRIANGLES(0, 3, 2, 1)
/* One side's skirt, from corner `a` to `b` by way of two low points, and the underside of corner `b`. */
#define CNB_SKIRT(a, b, low, next_low)                                                                                 \
    a, low, (a) + 6, CNB_TWO_TRIANGLES(low, (low) + 1, (b) + 6, (a) + 6), (low) + 1, b, (b) + 6, b, (low) + 1, next_low
#define CNB_EAVES_INDICES                                                                                              \
    CNB_RIDGE_ON(6, 7, 8, 9), CNB_SKIRT(0, 1, 10, 12), CNB_SKIRT(1, 2, 12, 14), CNB_SKIRT(2, 3, 14, 16),               \
        CNB_SKIRT(3, 0, 16, 10), CNB_TWO_TRIANGLES(10, 17, 16, 15), CNB_TWO_TRIANGLES(10, 15, 14, 13),                 \
        CNB_TWO_TRIANGLES(10, 13, 12, 11)
