/* With no layout, the types are shared out over cells that fill the town's outline, as they are over a template's. A
 * district takes the type of the nearest, so a road inside the outline changes no type elsewhere. */
#include "base/sort.h"
#include "plan/zoning.h"
#include "redraw/steps.h"

#include <stdlib.h>

enum { LEAST_CELLS_A_SIDE = 5, MOST_CELLS_A_SIDE = 128, RINGS = 4096 };

typedef struct {
    cnb_vec from, to;
} edge;

typedef struct {
    CNB_LIST(edge) edges;
    cnb_box box;
    double area_m2;
    cnb_cell counts;
} outline;

static bool holds(const outline *town, cnb_vec at) {
    bool is_inside = false;
    for (const edge *side = town->edges.items; side < town->edges.items + town->edges.count; side++)
        if ((side->from.y <= at.y) != (side->to.y <= at.y))
            is_inside ^= (cnb_cross(cnb_sub(side->from, at), cnb_sub(side->to, at)) > 0) == (side->from.y < side->to.y);
    return is_inside;
}

static int32_t count_cells(float side_m, double cell_m) {
    return cnb_nearest(cnb_clamp(side_m / (float)cell_m, LEAST_CELLS_A_SIDE, MOST_CELLS_A_SIDE));
}

static outline find_outline(cnb_sketch *sketch) {
    outline town = {.box = CNB_EMPTY_BOX};
    for (uint32_t half = 0; half < 2 * sketch->roads.count; half++) {
        if (sketch->roads.items[half / 2].is_gone || cnb_half(sketch, half)->land != CNB_NEW_TOWN ||
            cnb_half(sketch, half ^ 1)->land == CNB_NEW_TOWN)
            continue;
        const edge side = {cnb_on_map(cnb_start_of(sketch, half)), cnb_on_map(cnb_start_of(sketch, half ^ 1))};
        CNB_SKETCH_PUSH(sketch, town.edges, side);
        town.area_m2 +=
            cnb_triangle_area_m2((cnb_position){0}, cnb_start_of(sketch, half), cnb_start_of(sketch, half ^ 1));
        town.box = cnb_box_joined(town.box, cnb_box_around(side.from, 0));
    }
    const double *cell_m = sketch->crew->measures->cell_m;
    const cnb_vec size_m = cnb_box_size(town.box);
    if (town.edges.count > 0)
        town.counts = (cnb_cell){count_cells(size_m.x, cell_m[0]), count_cells(size_m.y, cell_m[1])};
    return town;
}

static cnb_vec middle_of(const outline *town, cnb_cell cell) {
    return (cnb_vec){
        cnb_mix(town->box.least.x, town->box.most.x, ((float)cell.column + 0.5f) / (float)town->counts.column),
        cnb_mix(town->box.least.y, town->box.most.y, ((float)cell.row + 0.5f) / (float)town->counts.row)};
}

/* Those inside the outline, from the downtown outward. */
static cnb_zoning list_cells(const outline *town, cnb_vec downtown, cnb_arena *arena) {
    const size_t most = (size_t)town->counts.column * (size_t)town->counts.row;
    cnb_cell *cells = CNB_TAKE(arena, cnb_cell, most);
    uint32_t *rings = CNB_TAKE(arena, uint32_t, most), *order = CNB_TAKE(arena, uint32_t, most);
    uint32_t *ends = CNB_TAKE(arena, uint32_t, RINGS);
    cnb_zoning zoning = {0, CNB_TAKE(arena, cnb_zone, most)};
    if (arena->failed || most == 0)
        return zoning;
    const float farthest_m = cnb_length(cnb_box_size(cnb_box_joined(town->box, cnb_box_around(downtown, 0))));
    for (int32_t i = 0; i < (int32_t)most; i++) {
        const cnb_cell cell = {i % town->counts.column, i / town->counts.column};
        cells[zoning.count] = cell;
        rings[zoning.count] =
            (uint32_t)((RINGS - 1) * cnb_length(cnb_sub(middle_of(town, cell), downtown)) / farthest_m);
        zoning.count += holds(town, middle_of(town, cell));
    }
    cnb_sort_by_key(zoning.count, rings, RINGS, ends, order);
    for (size_t i = 0; i < zoning.count; i++) {
        const cnb_vec middle = middle_of(town, cells[order[i]]);
        zoning.zones[i].cell = cells[order[i]];
        zoning.zones[i].face.origin = (cnb_position){cnb_nearest(1000 * middle.x), cnb_nearest(1000 * middle.y), 0};
    }
    return zoning;
}

/* A district that is most of the town would not be served by the one cell at its middle. */
static uint8_t type_of(const cnb_params *params, const outline *town, const cnb_zoning *zoning,
                       const cnb_sketch_district *face) {
    if (2 * face->area_m2 > town->area_m2 && params->mix[cnb_commonest_built_type(params)] > 0)
        return cnb_commonest_built_type(params);
    uint8_t type = face->type;
    float least_m = INFINITY;
    for (const cnb_zone *zone = zoning->zones; zone < zoning->zones + zoning->count; zone++) {
        const float away_m = cnb_length(cnb_sub(middle_of(town, zone->cell), cnb_on_map(face->origin)));
        type = away_m < least_m ? zone->type : type;
        least_m = cnb_min(away_m, least_m);
    }
    return type;
}

void cnb_zone_town(cnb_sketch *sketch, cnb_position downtown) {
    outline town = find_outline(sketch);
    cnb_arena *arena = cnb_start_district(sketch->crew).arena;
    const cnb_zoning zoning = list_cells(&town, cnb_on_map(downtown), arena);
    sketch->failed |= arena->failed || !cnb_zone_cells(sketch->crew->measures, &zoning, cnb_on_map(downtown), arena);
    for (cnb_sketch_district *face = sketch->districts.items;
         !sketch->failed && face < sketch->districts.items + sketch->districts.count; face++)
        if (cnb_half(sketch, face->first_half)->land == CNB_NEW_TOWN)
            face->type = type_of(sketch->crew->measures->params, &town, &zoning, face);
    free(town.edges.items);
}
