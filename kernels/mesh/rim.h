/* The outer side of the main roads that have a district on one side only. */
#pragma once

#include "mesh/verges.h"

#include <conurb/city.h>

/* Zero-initialise it. */
typedef struct {
    cnb_verges verges;
    CNB_LIST(size_t) run_ends; /* each closed run has the open land on its left */
    CNB_LIST(cnb_ground_reader) grounds;
} cnb_rim;

/* False when out of memory. Free it either way. */
bool cnb_trace_rim(const cnb_city *city, cnb_rim *rim);
void cnb_rim_free(cnb_rim *rim);
