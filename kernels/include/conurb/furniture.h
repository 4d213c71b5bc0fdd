/* What stands in streets, gardens and parks, and the small lights of the night. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* A point that shines at night, and is seen from any distance. */
typedef struct {
    float at[3];
    uint8_t srgb[3];
    uint8_t radius_dm; /* of its glow */
} cnb_light;

typedef struct {
    struct {
        cnb_light *items;
        size_t count, capacity;
    } lights;
} cnb_furniture;
