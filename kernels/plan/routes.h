/* A main road's course and stations, which the districts on both sides compute alike from integer coordinates. */
#pragma once

#include "plan/template.h"

/* The pieces that are built at each end of a road. Both are all of them in a whole road. */
typedef struct {
    uint16_t head, tail;
} cnb_passage;

/* Runs from the junction of lower key. */
typedef struct {
    cnb_position from, to;
    uint16_t pieces;
    int16_t bow_cm, sway_cm;
    cnb_passage built;
} cnb_route;

/* The junctions may come in either order. The whole of it is built. */
cnb_route cnb_route_between(const cnb_measures *measures, cnb_junction a, cnb_junction b);

typedef struct {
    cnb_position at;
    bool bends;    /* the road is straight between the stations that bend */
    bool favoured; /* both sides try these first, so that their streets meet at crossroads */
} cnb_station;

/* Fills pieces + 1 stations, of which the first and last are the junctions. */
void cnb_route_stations(const cnb_route *route, cnb_station *stations);
