#pragma once

#include "land/waters.h"

#include <conurb/land.h>

struct cnb_land_view {
    const cnb_tables *city;
    const cnb_kernels *kernels;
    cnb_field beds, depths, moisture, celsius;
    cnb_water_index waters;
    cnb_arena arena;
};
