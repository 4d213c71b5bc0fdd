/* The formats. Each replaces `path` whole or not at all. */
#pragma once

#include "sheet.h"

bool cnb_save_png_page(const cnb_map_sheet *sheet, const char *path, cnb_error *error);
bool cnb_save_svg_page(const cnb_map_sheet *sheet, const char *path, cnb_error *error);
