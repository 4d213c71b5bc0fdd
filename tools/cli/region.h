#pragma once

#include <conurb/land.h>

/* Reads --region's WEST,SOUTH,EAST,NORTH. Whether the sides make sense is for the command to say. */
bool cnb_parse_region(const char *text, cnb_extent *region, cnb_error *error);
