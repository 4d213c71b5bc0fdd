/* The template cells that the city takes, and each one's type. */
#pragma once

#include "base/arena.h"
#include "plan/routes.h"

typedef struct {
    cnb_cell cell;
    uint8_t type;
    bool is_rough; /* it has water, a steep slope or a clearing in it or near it */
    float share;   /* of it that looks fit to build on */
    uint32_t quota;
    uint32_t sample; /* its place in the survey, counted from 1; or 0 */
    cnb_face face;
    cnb_passage built[CNB_MAX_CELL_CORNERS]; /* of the road that leaves each corner, along its own route */
} cnb_zone;

typedef struct {
    size_t count;
    cnb_zone *zones; /* from the centre outward */
} cnb_zoning;

/* Shares the zones out among the types. False when out of memory. */
bool cnb_zone_cells(const cnb_measures *measures, const cnb_zoning *zoning, cnb_arena *arena);

/* The square metres of flat land that would yield as much. Broken ground loses streets as well as room. */
static inline double cnb_zone_room(const cnb_zone *zone) {
    return cnb_face_area(&zone->face) * zone->share * sqrtf(zone->share);
}
