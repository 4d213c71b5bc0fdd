/* Windows and fields for trials of the land's kernels, and plain double-precision ways to read them. */
#pragma once

#include "support/geometry.h"
#include "support/trials.h"

/* Of the trial's size, somewhere near the origin and often across it. */
cnb_window random_window(trial *run, float cell_east_m, float cell_north_m);
/* Another on the same lattice that begins inside it, and ends inside it or beyond. */
cnb_window window_within(trial *run, const cnb_window *window, uint32_t least_side);
point window_point(const cnb_window *window, size_t column, size_t row);

/* For a kernel to fill, with no room to spare. */
cnb_field output_field(const cnb_window *window);
/* These two are for a kernel to read, so a vector's room follows them. The first is left as rubbish. */
cnb_field input_field(const cnb_window *window);
cnb_field random_field(trial *run, const cnb_window *window, double least, double most);
/* A field over `window` with what `field` has where they overlap, and zeros elsewhere. */
cnb_field field_part(const cnb_field *field, const cnb_window *window);
float *random_column(trial *run, double least, double most);
float *column_copy(const trial *run, const float *values);

/* These repeat the field's edge beyond it. */
double field_value(const cnb_field *field, int64_t column, int64_t row);
double bilinear_value(const cnb_field *field, point at);
double catmull_rom_value(const cnb_field *field, point at);

/* Expects the same bits wherever two fields on one lattice overlap, which they must. */
void expect_agreement(const cnb_field *a, const cnb_field *b);
