/* What a tree or a car must keep clear of. */
#pragma once

#include "mesh/furniture/places.h"
#include "query/box_index.h"

/* No room is measured beyond this. */
#define CNB_AMPLE_ROOM_M 6.6f

typedef struct cnb_obstacle cnb_obstacle;

typedef struct {
    cnb_obstacle *items;
    cnb_box *boxes;
    size_t count;
    cnb_box_index index;
    cnb_vec offset; /* added to each place that is asked about */
} cnb_obstacles;

/* A mesh's roads, what is paved or dug in its yards, and the buildings' footprints. False when out of memory. */
bool cnb_find_obstacles(const cnb_mesh *mesh, const cnb_buildings *buildings, cnb_arena *arena,
                        cnb_obstacles *obstacles);

/* Neither is more than the true distance, and each is negative inside. */
typedef struct {
    float wall_m;   /* to a building, a bridge or a bank */
    float paving_m; /* to what a crown may hang over */
} cnb_room;

cnb_room cnb_room_at(const cnb_obstacles *obstacles, cnb_vec at);
