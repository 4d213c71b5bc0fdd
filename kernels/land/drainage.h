/* Where the rain on each point of a field runs to. */
#pragma once

#include "land/fields.h"

/* Points are indices into the field's values. */
typedef struct {
    size_t count;
    uint32_t *order;    /* every point that drains, after the one that it drains to */
    uint32_t *receiver; /* an outlet's is itself */
    float *flow;        /* its own rain and all that reaches it */
} cnb_drainage;

/* Outlets are the sea, the points marked in `sinks`, and, if there is no sea, the field's edge. `sinks` and `rain` may
 * be NULL, for none and for 1 everywhere. The field's rows need padding. False when out of memory. */
bool cnb_drain(const cnb_field *ground, float sea_level_m, const uint8_t *sinks, const float *rain, cnb_arena *arena,
               cnb_drainage *drainage);
