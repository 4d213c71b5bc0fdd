/* The plan's tables, and the brief that tells one district all it may know of them. */
#pragma once

#include "plan/routes.h"
#include "plan/zoning.h"

#include <conurb/city.h>

typedef struct {
    cnb_route route;
    bool reversed; /* the border runs against the route */
    bool held;     /* this district stores the road */
    uint16_t
        junction_width_cm; /* of the widest road where the border joins it, which may be another district's; or 0 */
} cnb_border_road;

typedef struct {
    uint64_t key;
    const cnb_district_type *type;
    cnb_pattern pattern;
    uint64_t seed;
    cnb_position origin;
    uint32_t quota;
    cnb_skyline_grid skyline; /* it has no levels for a cell taken alone, whose buildings are only counted */
    size_t road_count;
    cnb_border_road *roads; /* anticlockwise */
    cnb_vec heart;
    float fringe_m;
} cnb_brief;

/* Fills the plan's tables: copies the land's, and joins the zones' faces into junctions, main roads and districts. */
bool cnb_build_plan(const cnb_measures *measures, const cnb_tables *land, const cnb_zoning *zoning, cnb_arena *arena,
                    cnb_city *city, cnb_error *error);

/* These add a row to a table that has room. The first two return it. A border goes to the last district. */
uint32_t cnb_store_junction(cnb_tables *plan, cnb_junction junction);
uint32_t cnb_store_main_road(cnb_tables *plan, uint32_t from, uint32_t to, const cnb_route *route);
void cnb_store_district(cnb_tables *plan, const cnb_params *params, uint64_t key, cnb_position origin, uint8_t type,
                        uint32_t quota);
void cnb_store_border(cnb_tables *plan, uint32_t road, bool reversed, bool held);

cnb_route cnb_stored_route(const cnb_tables *plan, uint32_t road);
/* As if its roads were straight. */
double cnb_district_area_m2(const cnb_tables *plan, size_t district);

/* Both are false when out of memory. The second is for a cell taken alone, before there is a plan. */
bool cnb_brief_district(const cnb_params *params, const cnb_tables *plan, size_t district, cnb_arena *arena,
                        cnb_brief *brief);
bool cnb_brief_zone(const cnb_measures *measures, const cnb_zone *zone, cnb_arena *arena, cnb_brief *brief);
