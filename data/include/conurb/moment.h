/* A time of day by the sun, or an instant. */
#pragma once

#include <stdint.h>

/* The date of a time that is given without one: 2022-04-06. */
enum { CNB_USUAL_DAY = 19088 };

typedef enum { CNB_BY_THE_SUN, CNB_BY_UTC } cnb_clock;

typedef struct {
    cnb_clock clock;
    int32_t day;         /* since 1970-01-01 */
    int32_t millisecond; /* of that day */
} cnb_moment;
