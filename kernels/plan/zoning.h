/* The template cells that the city takes, and each one's type. */
#pragma once

#include "base/arena.h"
#include "plan/routes.h"

typedef struct {
    cnb_cell cell;
    uint8_t type;
    bool is_rough; /* it has water, a steep slope or a clearing in it or near it */
    float share;   /* of it that looks fit to build on */
    uint16_t fringe_m;
    uint32_t quota;
    uint32_t sample; /* its place in the survey, counted from 1; or 0 */
    cnb_face face;
    cnb_passage built[CNB_MAX_CELL_CORNERS]; /* of the road that leaves each corner, along its own route */
} cnb_zone;

typedef struct {
    size_t count;
    cnb_zone *zones; /* from the centre outward */
} cnb_zoning;

/* Shares the zones out among the types. Those whose ring is 0 gather round the downtown. False when out of
 * memory. */
bool cnb_zone_cells(const cnb_measures *measures, const cnb_zoning *zoning, cnb_vec downtown, cnb_arena *arena);

uint8_t cnb_commonest_built_type(const cnb_params *params);

/* A type for a district that the template does not have, by where it lies from the downtown. It depends on no other
 * district, so moving one road changes no type elsewhere. */
uint8_t cnb_type_for_place(const cnb_measures *measures, cnb_vec place, float breadth_m);

static inline cnb_pattern cnb_pattern_for(const cnb_params *params, cnb_pattern asked, int type) {
    return asked == CNB_PATTERN_MIXED ? cnb_type_of(params, type)->pattern : asked;
}

/* The square metres of flat land that would yield as much. Broken ground loses streets as well as room. */
static inline double cnb_zone_room(const cnb_zone *zone) {
    return cnb_face_area(&zone->face) * zone->share * sqrtf(zone->share);
}
