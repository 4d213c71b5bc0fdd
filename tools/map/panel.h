/* The panel as pixels. */
#pragma once

#include "sheet.h"

/* Draws all of one coat that falls within the pen's clip. */
void cnb_draw_coat(const cnb_map_sheet *sheet, const cnb_coat *coat, cnb_pen *pen);

/* Paints the terrain, and the layer's coats if asked, into rows of RGB that are `stride` bytes apart. */
bool cnb_paint_panel(const cnb_map_sheet *sheet, bool with_coats, uint8_t *rgb, size_t stride, cnb_error *error);
