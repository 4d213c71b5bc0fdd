#pragma once

#include "scope.h"

/* Fills an empty shape with a tile's rivers, lakes and sea, nested. False if out of memory. */
bool cnb_trace_water(const cnb_export_scope *scope, size_t tile, cnb_shape *water);
