/* Which tree grows where, how large, and in what colour. */
#pragma once

#include "mesh/furniture/places.h"

typedef enum { CNB_IN_WOODS, CNB_IN_THE_OPEN, CNB_IN_GARDEN, CNB_ON_STREET, CNB_SETTING_COUNT } cnb_setting;

typedef struct {
    float foot[3];
    cnb_setting setting;
    float moisture, celsius;
    float room_m;     /* to the nearest wall */
    uint32_t luck;    /* its own */
    float neighbours; /* from 0 to 1: trees for which it is alike are of one kind */
} cnb_tree_site;

/* Adds a tree, unless none of its kind has room there. False when out of memory. */
bool cnb_grow_tree(const cnb_tree_site *site, cnb_mesh *mesh);
