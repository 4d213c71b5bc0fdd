/* Fills the NANs of a grid from their surroundings. Other cells do not change, and threads change no result. */
#pragma once

#include <conurb/error.h>

#include <stddef.h>
#include <stdint.h>

bool cnb_is_all_void(const float *z_m, size_t count);

/* Which filled cells end above the sea: all of a void that touches land, or those whose nearest height is land. */
typedef enum { CNB_LAND_IF_TOUCHING, CNB_LAND_IF_NEAREST } cnb_shore_rule;

/* The grid must hold at least one height. */
bool cnb_fill_voids(float *z_m, const int64_t size[2], double sea_level_m, cnb_shore_rule rule, int threads,
                    cnb_error *error);
