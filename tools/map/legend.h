/* The legend: layers add its rows from the top down, and then it is printed. */
#pragma once

#include "press.h"

/* A heading or a note. */
void cnb_key_text(cnb_map_sheet *sheet, cnb_key_kind kind, const char *label);
/* A patch of one colour within another. */
void cnb_key_area(cnb_map_sheet *sheet, const char *label, cnb_colour colour, cnb_colour edge);
void cnb_key_line(cnb_map_sheet *sheet, const char *label, cnb_colour colour, cnb_colour edge);
void cnb_key_hairline(cnb_map_sheet *sheet, const char *label, cnb_colour colour);
/* The gauge must last as long as the sheet. */
void cnb_key_gauge(cnb_map_sheet *sheet, const char *heading, const cnb_gauge *gauge);

/* Shortens its gauges to fit the room. Returns where it ends. */
int cnb_print_legend(const cnb_map_sheet *sheet, cnb_pixel_box room, cnb_press *press);
