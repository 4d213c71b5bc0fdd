/* DejaVu Sans, which is built into the program. Sizes are pixels to the em. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum { CNB_REGULAR, CNB_BOLD } cnb_weight;

enum { CNB_NOT_A_CHARACTER = 0xfffd };

/* Steps over one character of UTF-8. Bytes that are not text, and control characters, give CNB_NOT_A_CHARACTER. */
uint32_t cnb_take_character(const char **text);

float cnb_text_width(const char *text, cnb_weight weight, int size);
/* Ends the text with an ellipsis where it would be wider than `width`. */
void cnb_text_shorten(char *text, cnb_weight weight, int size, float width);

/* Takes one pixel: along the baseline from the text's start, and down from it. */
typedef void cnb_plot(void *context, int along, int down, float coverage);
/* False when out of memory. */
bool cnb_text_draw(const char *text, cnb_weight weight, int size, cnb_plot *plot, void *context);
