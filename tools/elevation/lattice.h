/* Which points of the scene a sheet is sampled at. */
#pragma once

#include "sheet.h"

/* A measured cell size is not exact, and a ratio that should be whole must not round the wrong way. */
#define CNB_CELL_TOLERANCE 1e-6

typedef struct {
    double low[2], high[2];
} cnb_box;

enum { CNB_PROBES_A_SIDE = 33, CNB_PROBE_COUNT = CNB_PROBES_A_SIDE * CNB_PROBES_A_SIDE };

typedef struct {
    double x[CNB_PROBE_COUNT], y[CNB_PROBE_COUNT];
} cnb_probes;

/* Spreads points evenly over a box, edges included, and takes them to another space. Some may become NAN. */
void cnb_probe(const cnb_sheet *sheet, const cnb_box *box, cnb_space from, cnb_space to, cnb_probes *probes);
/* With no valid probe, `low` is above `high`. */
cnb_box cnb_probes_bounds(const cnb_probes *probes);
cnb_box cnb_cells_box(const cnb_sheet *sheet);

/* Points over the sheet's whole footprint, at least two each way. A placed sheet has one at the scene's centre. For
 * any other they are the middles of blocks of cells, so the spacing is rounded up to whole cells. */
cnb_lattice cnb_whole_lattice(const cnb_sheet *sheet, const double cell_m[2]);
/* The whole lattice at the spacing that suits both the sheet and the districts' ground. */
cnb_lattice cnb_ground_lattice(const cnb_sheet *sheet, double ground_cell_m);
/* The part that covers a reach from the centre, with a point to spare for interpolation. */
cnb_lattice cnb_lattice_within(const cnb_lattice *whole, const double reach_m[2]);
/* The largest such part that has no more than CNB_MAX_HEIGHT_CELLS points. */
cnb_lattice cnb_lattice_that_fits(const cnb_lattice *whole, const double reach_m[2]);

bool cnb_lattice_fits(const cnb_lattice *lattice);
bool cnb_lattices_match(const cnb_lattice *a, const cnb_lattice *b);
size_t cnb_lattice_size(const cnb_lattice *lattice);
/* From its first point to its last. */
cnb_box cnb_lattice_box(const cnb_lattice *lattice);
cnb_height_grid cnb_lattice_grid(const cnb_lattice *lattice, const float *z_m, const uint8_t *water);
