/* A road's centre line within a region. */
#pragma once

#include "shape.h"

#include <conurb/land.h>

typedef enum { CNB_WEST_SIDE, CNB_EAST_SIDE, CNB_SOUTH_SIDE, CNB_NORTH_SIDE, CNB_UNCUT } cnb_cut;

typedef struct {
    cnb_coords at;
    double share; /* of the way along the whole road */
    cnb_cut cut;
} cnb_road_end;

/* False if none of the road's length is in the region. */
bool cnb_clip_road(const cnb_tables *rows, size_t road, cnb_rectangle region, cnb_road_end ends[2]);

enum { CNB_MOST_ROAD_POINTS = 257 };

typedef struct {
    size_t count;
    cnb_coords at[CNB_MOST_ROAD_POINTS];
    double z_mm[CNB_MOST_ROAD_POINTS];
} cnb_road_line;

/* The line between those ends, with as many points as it needs to follow the ground. A main road has its own profile,
 * and needs none. */
void cnb_drape_road(const cnb_tables *rows, size_t road, const cnb_ground_grid *ground, const cnb_road_end ends[2],
                    cnb_road_line *line);
