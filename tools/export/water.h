#pragma once

#include "scope.h"

/* Fills an empty shape with a tile's rivers, lakes and sea, nested. False if out of memory. */
bool cnb_trace_water(const cnb_export_scope *scope, size_t tile, cnb_shape *water);
/* Leaves the dry parts of an area that is a single ring, nested. False if out of memory. */
bool cnb_take_water_from(const cnb_export_scope *scope, cnb_shape *area, cnb_shape *spare);
