/* A time of day, or an instant. */
#pragma once

typedef struct {
    double solar_hours;
} cnb_moment;
