/* One renderer for a group of tests. The validation layer is on, so any message from it fails the call that caused it.
 */
#pragma once

#include "support/geometry.h"
#include "support/support.h"

#include "renderer.h"

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 180, PIXELS = WIDTH * HEIGHT };

typedef struct {
    cnb_params params;
    cnb_city *city;
    cnb_renderer *renderer;
} stage;

typedef struct {
    cnb_frame_stats stats;
    uint8_t pixels[PIXELS][4];
} shot;

/* A group's set-up, whose state is a stage. */
int set_stage(void **state);
/* The same with more parameters, such as those that make the least to compile and draw. */
int set_stage_with(void **state, const char *words);
#define PLAINEST_LOOK "detail=boxes facade=flat shadows=off ambient_occlusion=off bloom=off"
/* The stage takes the city, and frees the one before. */
stage *with_city(void **state, cnb_city *city);
/* With the look that the stage's parameters give. It fails if the frame's count of triangles is not the device's. */
void take(const stage *set, const char *path, cnb_camera camera, shot *taken);
cnb_camera named_camera(const stage *set, int camera, size_t frame);
size_t count_differing(const shot *a, const shot *b, int tolerance);
/* A group's last test, and not a tear-down, whose failure cmocka would not count. */
void everything_is_released(void **state);
