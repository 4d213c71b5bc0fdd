/* Each of these adds furniture to a mesh whose surfaces and buildings are made, and is false when out of memory. */
#pragma once

#include "mesh/furniture/hinterland.h"

bool cnb_furnish_district(const cnb_tables *city, size_t district, cnb_mesh *mesh);
/* The outer halves of the roads around the city. */
bool cnb_furnish_rim(const cnb_tables *city, cnb_mesh *mesh);
bool cnb_furnish_country(const cnb_hinterland *hinterland, cnb_mesh *mesh);

size_t cnb_likely_furniture_bytes(const cnb_tables *city, size_t district);
void cnb_furniture_clear(cnb_furniture *furniture);
void cnb_furniture_free(cnb_furniture *furniture);
