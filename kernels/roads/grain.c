#include "roads/grain.h"

#include "base/random.h"

#include <string.h>

enum { SIDE = CNB_GRAIN_SIDE };

/* What is left of a road's sway in the next cell. */
#define FADE 0.45f
/* A quarter counts for as much as this many links. */
#define QUARTER_LINKS 100.0f
/* How far quarters lean away from the usual direction of the roads, where that is one clear direction. */
#define ASKEW 1.4f

/* Spreads each row to the others, and turns rows into columns. */
static void spread_rows(cnb_vec from[restrict SIDE][SIDE], cnb_vec to[restrict SIDE][SIDE]) {
    for (int row = 1; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            from[row][column] = cnb_step(from[row][column], from[row - 1][column], FADE);
    /* Starting from the last row's sum over an endless tail makes the fading the same both ways. */
    for (int column = 0; column < SIDE; column++)
        from[SIDE - 1][column] = cnb_scale(from[SIDE - 1][column], 1 / (1 - FADE * FADE));
    for (int row = SIDE - 2; row >= 0; row--)
        for (int column = 0; column < SIDE; column++)
            from[row][column] = cnb_step(from[row][column], from[row + 1][column], FADE);
    for (int row = 0; row < SIDE; row++)
        for (int column = 0; column < SIDE; column++)
            to[column][row] = from[row][column];
}

void cnb_find_grain(const cnb_street_graph *graph, float quarters_a_km2, uint64_t stream, cnb_grain *grain) {
    memset(grain->cross, 0, sizeof grain->cross);
    grain->reach_m = graph->reach_m;
    grain->cells_a_metre = SIDE / (2 * graph->reach_m);
    cnb_vec usual = {0, 0};
    for (const cnb_half_link *half = graph->halves; half < graph->halves + graph->half_count; half += 2) {
        const cnb_vec at = graph->nodes[half->from].at, own = cnb_cross_of(half->way);
        cnb_vec *cross = &grain->cross[cnb_grain_cell(grain, at.y)][cnb_grain_cell(grain, at.x)];
        *cross = cnb_add(*cross, own);
        usual = cnb_add(usual, own);
    }
    /* Quarters tend to lie askew to the roads, or the whole town would show the roads' grain. */
    const cnb_vec askew = cnb_scale(usual, -ASKEW * 2 / (float)graph->half_count);
    const uint64_t quarters = (uint64_t)(quarters_a_km2 * 4e-6f * graph->reach_m * graph->reach_m);
    for (uint64_t quarter = 0; quarter < quarters; quarter++) {
        const uint64_t bits = cnb_draw(stream, quarter);
        cnb_vec *cross = &grain->cross[bits % SIDE][(bits >> 32) % SIDE];
        *cross = cnb_step(*cross, cnb_add(cnb_draw_direction(bits), askew), QUARTER_LINKS);
    }
    cnb_vec turned[SIDE][SIDE];
    spread_rows(grain->cross, turned);
    spread_rows(turned, grain->cross);
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            const cnb_vec cross = grain->cross[row][column];
            grain->cross[row][column] = cnb_scale(cross, 0.25f / (cnb_length(cross) + 1e-12f));
        }
    }
}
