/* A rough map of how near each place is to a street, which answers in one look-up. It only guides: the gate decides. */
#pragma once

#include "roads/street_graph.h"

enum { CNB_STAMP_SIDE = 16 };
/* Distances are in these parts of a cell. */
enum { CNB_NEARNESS_UNITS = 16 };

typedef struct {
    uint8_t *distance;
    uint32_t side, last_cell;
    float origin_cells, cells_a_metre, unit_m;
    uint32_t bead_count; /* that it has taken in */
} cnb_nearness;

/* It knows distances up to `most_m`, and gives more than that for any greater. False when out of memory. */
bool cnb_nearness_init(cnb_nearness *map, float reach_m, float most_m, cnb_arena *arena);
/* Takes in what has been added to the graph. */
void cnb_update_nearness(cnb_nearness *map, const cnb_street_graph *graph);

/* A place off the map gets some other place's cell. */
static inline uint8_t *cnb_nearness_cell(const cnb_nearness *map, cnb_vec at) {
    const uint32_t column = (uint32_t)(int32_t)(at.x * map->cells_a_metre + map->origin_cells);
    const uint32_t cell = (uint32_t)(int32_t)(at.y * map->cells_a_metre + map->origin_cells) * map->side + column;
    return map->distance + (cell < map->last_cell ? cell : map->last_cell);
}

static inline float cnb_nearest_street_m(const cnb_nearness *map, cnb_vec at) {
    return map->unit_m * *cnb_nearness_cell(map, at);
}
