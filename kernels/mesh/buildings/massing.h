#pragma once

#include <conurb/mesh.h>

/* Adds the parts of a district's buildings, and their beacons. False when out of memory. */
bool cnb_add_buildings(const cnb_city *city, const cnb_tables *rows, cnb_detail detail, cnb_mesh *mesh);
size_t cnb_likely_building_bytes(size_t buildings, cnb_detail detail);
