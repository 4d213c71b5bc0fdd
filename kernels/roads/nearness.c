#include "roads/nearness.h"

#include <string.h>

enum { RADIUS = CNB_STAMP_SIDE / 2 - 1 };

/* The distance of each cell about a bead from the bead's own, by how many rows away it is. */
static const uint8_t stamp[RADIUS + 1][CNB_STAMP_SIDE] = {
    {112, 96, 80, 64, 48, 32, 16, 0, 16, 32, 48, 64, 80, 96, 112, 128},
    {113, 97, 82, 66, 51, 36, 23, 16, 23, 36, 51, 66, 82, 97, 113, 129},
    {116, 101, 86, 72, 58, 45, 36, 32, 36, 45, 58, 72, 86, 101, 116, 132},
    {122, 107, 93, 80, 68, 58, 51, 48, 51, 58, 68, 80, 93, 107, 122, 137},
    {129, 115, 102, 91, 80, 72, 66, 64, 66, 72, 80, 91, 102, 115, 129, 143},
    {138, 125, 113, 102, 93, 86, 82, 80, 82, 86, 93, 102, 113, 125, 138, 151},
    {148, 136, 125, 115, 107, 101, 97, 96, 97, 101, 107, 115, 125, 136, 148, 160},
    {158, 148, 138, 129, 122, 116, 113, 112, 113, 116, 122, 129, 138, 148, 158, 170},
};

bool cnb_nearness_init(cnb_nearness *map, float reach_m, float most_m, cnb_arena *arena) {
    const float cell_m = most_m / RADIUS;
    const uint32_t side = (uint32_t)(2 * reach_m / cell_m) + 2 + CNB_STAMP_SIDE, cells = side * side;
    *map = (cnb_nearness){CNB_TAKE(arena, uint8_t, cells), side,       cells - 1,
                          reach_m / cell_m + RADIUS + 1,   1 / cell_m, cell_m / CNB_NEARNESS_UNITS};
    if (map->distance)
        memset(map->distance, UINT8_MAX, cells);
    return map->distance != NULL;
}

static inline void stamp_row(uint8_t *restrict row, const uint8_t *restrict distances) {
#pragma omp simd
    for (int i = 0; i < CNB_STAMP_SIDE; i++)
        row[i] = row[i] < distances[i] ? row[i] : distances[i];
}

void cnb_update_nearness(cnb_nearness *map, const cnb_street_graph *graph) {
    const cnb_nearness own = *map; /* which no byte can alias */
    const size_t rim = (size_t)RADIUS * own.side;
    const uint8_t *first = own.distance + rim, *last = own.distance + own.last_cell - rim - CNB_STAMP_SIDE;
    const cnb_bead *end = graph->beads + graph->bead_count;
    for (const cnb_bead *bead = graph->beads + own.bead_count; bead < end; bead++) {
        uint8_t *middle = cnb_nearness_cell(&own, bead->at);
        if (middle < first + RADIUS || middle > last + RADIUS) /* a guard may lie off the map */
            continue;
        middle -= RADIUS;
        stamp_row(middle, stamp[0]);
        for (ptrdiff_t row = 1; row <= RADIUS; row++) {
            stamp_row(middle - row * own.side, stamp[row]);
            stamp_row(middle + row * own.side, stamp[row]);
        }
    }
    map->bead_count = graph->bead_count;
}
