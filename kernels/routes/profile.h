/* The height of a main road along its length, and what carries it there. */
#pragma once

#include "routes/border_run.h"

/* A station, and the piece that leaves it. */
typedef struct {
    double along_mm, land_mm;
    float depth_m;
    bool is_wet; /* the piece, anywhere */

    double z_mm, low_mm, high_mm;
    uint8_t way;
} cnb_peg;

/* Sets the first four fields of pieces + 1 pegs, from the untouched ground. */
void cnb_peg_out(const cnb_border_run *run, cnb_peg *pegs);

/* Sets the heights and ways of a length of road that is on the land at both ends. It keeps to the land wherever the
 * grade allows, and elsewhere leaves it towards the straight line between its ends. False if such a road cannot be
 * built, though it still gets the best that there is. */
bool cnb_fit_profile(cnb_peg *pegs, size_t pieces, double most_grade);
