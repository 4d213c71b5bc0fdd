#pragma once

#include <conurb/city.h>

typedef struct {
    double eye_m[3], look_m[3];
    double vertical_fov; /* radians */
    double chill;        /* turns the sunlight blue, from 0 in a mild place to 1 in a frozen one */
} cnb_camera;

/* The view that `eye` and `look`, or else `camera`, ask for. Only `flyby` moves with the frame.
 * It reads the districts' rows, so a city from a file must have been checked or loaded into a renderer. */
cnb_camera cnb_camera_for(const cnb_city *city, const cnb_params *params, size_t frame);
