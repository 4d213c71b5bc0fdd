/* The solids that buildings are made of. */
#pragma once

#include <stdint.h>

typedef struct {
    float base[3];
    int16_t corners_cm[4][2];
    uint16_t height_dm;
    uint8_t floors, style;
    uint32_t seed;
    float plinth_m;
} cnb_part;
