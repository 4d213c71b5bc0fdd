#pragma once

#include <conurb/mesh.h>

/* Adds furniture to a mesh whose surfaces and buildings are made. False when out of memory. */
bool cnb_furnish_district(const cnb_tables *city, size_t district, cnb_mesh *mesh);
size_t cnb_likely_furniture_bytes(const cnb_tables *city, size_t district);
void cnb_furniture_clear(cnb_furniture *furniture);
void cnb_furniture_free(cnb_furniture *furniture);
