/* The plan's tables, and the brief that tells one district all it may know of them. */
#pragma once

#include "plan/routes.h"
#include "plan/zoning.h"

#include <conurb/city.h>

typedef struct {
    cnb_route route;
    bool reversed; /* the border runs against the route */
    bool held;     /* this district stores the road */
} cnb_border_road;

typedef struct {
    uint64_t key;
    const cnb_district_type *type;
    cnb_pattern pattern;
    uint64_t seed;
    cnb_position origin;
    uint32_t quota;
    float downtown_m;
    size_t road_count;
    cnb_border_road *roads; /* anticlockwise */
    cnb_vec heart;
} cnb_brief;

/* Fills the plan's tables: copies the land's, and joins the zones' faces into junctions, main roads and districts. */
bool cnb_build_plan(const cnb_measures *measures, const cnb_tables *land, const cnb_zoning *zoning, cnb_arena *arena,
                    cnb_city *city, cnb_error *error);

/* Both are false when out of memory. The second is for a cell taken alone, before there is a plan. */
bool cnb_brief_district(const cnb_measures *measures, const cnb_tables *plan, size_t district, cnb_arena *arena,
                        cnb_brief *brief);
bool cnb_brief_zone(const cnb_measures *measures, const cnb_zone *zone, cnb_arena *arena, cnb_brief *brief);
