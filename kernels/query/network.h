/* All the districts' roads as one graph. */
#pragma once

#include "base/arena.h"

#include <conurb/validate.h>

typedef struct {
    int32_t x_mm, y_mm;
    uint32_t degree;
    uint32_t links; /* its links' numbers, XORed: at a bend, either gives the other */
} cnb_network_vertex;

typedef struct {
    uint32_t ends[2];
} cnb_network_link;

/* Nodes in one place are one vertex. A link is a row of the roads. */
typedef struct {
    size_t vertex_count, link_count;
    cnb_network_vertex *vertices;
    cnb_network_link *links;
} cnb_network;

double cnb_vertex_distance_m(const cnb_network *network, uint32_t from, uint32_t to);

/* Each returns false when out of memory. */
bool cnb_join_network(const cnb_tables *city, cnb_arena *arena, cnb_network *network);
/* Notes each connected part but the longest as a fault. */
bool cnb_count_networks(const cnb_network *network, cnb_arena *arena, size_t *count, cnb_faults *unreachable);
/* Fills all of the figures but `networks`. */
bool cnb_measure_network(const cnb_network *network, cnb_arena *arena, cnb_network_figures *figures);
