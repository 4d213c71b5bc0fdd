/* The radial template. A cell's row is its band between two rings, counted from the centre, and its column is its
 * sector, anticlockwise. A spoke that has begun runs straight on, and more begin wherever the sectors grow too wide. */
#pragma once

#include "plan/template.h"

int32_t cnb_count_sectors(int32_t band);
/* Enough columns for a band's cells, and for the cells that its junctions' keys name. */
int32_t cnb_radial_columns(int32_t band);
/* How many bands begin within a distance of the centre, with one to spare. */
int32_t cnb_count_bands(const cnb_measures *measures, double reach_m);

cnb_position cnb_radial_origin(const cnb_measures *measures, cnb_cell cell);
void cnb_radial_face(const cnb_measures *measures, cnb_cell cell, cnb_face *face);
