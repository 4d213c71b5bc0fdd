/* The ground of one district, with the city's climate. */
#pragma once

#include "mesh/terrain.h"

typedef struct {
    const cnb_tables *city;
    cnb_ground_grid grid;
} cnb_ground_reader;

static inline cnb_point_cm cnb_node_point(const cnb_nodes *nodes, size_t node) {
    return (cnb_point_cm){nodes->x_mm[node] / 10, nodes->y_mm[node] / 10};
}

static inline int32_t cnb_read_z_mm(const cnb_ground_reader *reader, cnb_point_cm at) {
    return cnb_ground_z_mm(&reader->grid, (int32_t)(10U * (uint32_t)at.x), (int32_t)(10U * (uint32_t)at.y));
}

static inline float cnb_read_z_m(const cnb_ground_reader *reader, cnb_point_cm at) {
    return 0.001f * (float)cnb_read_z_mm(reader, at);
}

cnb_vec cnb_read_slope(const cnb_ground_reader *reader, cnb_point_cm at);
cnb_ground_point cnb_read_ground(const cnb_ground_reader *reader, cnb_point_cm at);
/* Sets a point's moisture and temperature from the land. */
void cnb_read_climate(const cnb_tables *city, cnb_ground_point *point);
