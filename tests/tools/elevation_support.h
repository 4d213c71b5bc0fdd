/* Shared by the tests of tools/elevation. None of them links GDAL, so they load the module as conurb does. */
#pragma once

#include "support/support.h"

#include <conurb/elevation.h>

#include <math.h>

enum { EXIT_SKIPPED = 77 };

#define EXPECT_NEAR(value, expected, tolerance)                                                                        \
    do {                                                                                                               \
        const double found = (value);                                                                                  \
        REQUIRE(fabs(found - (expected)) <= (tolerance), "%s is %.9g, not %.9g", #value, found, (double)(expected));   \
    } while (0)

typedef struct {
    cnb_params params;
    cnb_height_grid grid;
} test_ground;

/* Opens what words such as "elevation=a.png elevation_cell=30" name, and reads it to a reach. */
test_ground ground_of(const char *words, double reach_m);
void read_again(test_ground *ground, double reach_m);
void close_ground(test_ground *ground);
/* Opening, or else reading it whole, must fail as bad input with both phrases in the message. */
void expect_refusal(const char *words, const char *phrase, const char *other_phrase);

/* The grid's point nearest to a place in the scene, which must be on it. */
size_t index_near(const cnb_height_grid *grid, double x_m, double y_m);
double height_near(const cnb_height_grid *grid, double x_m, double y_m);
void find_range(const cnb_height_grid *grid, double range_m[2]);
double steepest_grade(const cnb_height_grid *grid);

/* A value for each cell, counted from the top left. */
typedef double (*cell_function)(int column, int row);

/* 16-bit grey, and transparent where the function gives NAN. It claims a gamma, which readers must ignore. */
void write_png(const char *path, int columns, int rows, bool is_interlaced, cell_function grey);
__attribute__((format(printf, 2, 3))) void write_text(const char *path, const char *format, ...);
