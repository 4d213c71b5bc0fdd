/* A patch is the part of a sheet that lies under a lattice, averaged to about the lattice's spacing. */
#pragma once

#include "lattice.h"

typedef struct {
    cnb_raster_part window;
    float *values; /* for its owner to free */
} cnb_patch;

/* Samples along a block's side: one for a glance, and for the ground itself as many as can matter. */
enum { CNB_GLANCE_SAMPLES = 1, CNB_FULL_SAMPLES = 8 };

/* The blocks under a lattice and `margin` more all round, as far as the sheet goes. It may hold none. */
cnb_raster_part cnb_cells_under(const cnb_sheet *sheet, const cnb_lattice *lattice, int64_t margin);
size_t cnb_part_cells(const cnb_raster_part *window);

bool cnb_patch_read(const cnb_sheet *sheet, const cnb_raster_part *window, int samples, cnb_patch *patch,
                    cnb_error *error);
/* Values at the lattice's points, rows from the south, NAN off the sheet. For the caller to free; NULL on failure.
 * A sheet that is not placed needs no resampling. */
float *cnb_patch_resample(const cnb_sheet *sheet, const cnb_patch *patch, const cnb_lattice *lattice,
                          cnb_resampling resampling, int threads, cnb_error *error);
/* All three steps, for values that need nothing done in between. */
float *cnb_sample_sheet(const cnb_sheet *sheet, const cnb_lattice *lattice, int samples, cnb_resampling resampling,
                        int threads, cnb_error *error);
