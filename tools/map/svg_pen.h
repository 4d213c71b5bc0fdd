/* A layer's coats as SVG paths. */
#pragma once

#include "sheet.h"

#include <stdio.h>

/* Writes a group for each coat, in the panel's coordinates. False when out of memory. */
bool cnb_write_svg_coats(const cnb_map_sheet *sheet, FILE *svg);
