/* The functions that the table in registry.c names. */
#pragma once

#include "rows/bench.h"

#include <conurb/kernels.h>

cnb_benchmark_fn cnb_measure_floor, cnb_measure_generate, cnb_measure_mesh, cnb_measure_render, cnb_measure_stb_perlin;

/* Their detail is the kernel's name. */
cnb_benchmark_fn cnb_measure_land_kernel, cnb_measure_district_kernel;

typedef struct {
    const char *name, *value;
} cnb_look_setting;

typedef struct {
    cnb_look_setting settings[2]; /* over the plainest look; an unused one has no name */
    bool redraws_maps;
} cnb_shading_feature;

/* Its detail is a cnb_shading_feature. */
cnb_benchmark_fn cnb_measure_shading;

/* Its detail is the format's name. */
cnb_benchmark_fn cnb_measure_export;

/* Its detail is the command's words, with NULL after them. SCENE, CITY and PICTURE stand for files. */
cnb_benchmark_fn cnb_measure_command;
