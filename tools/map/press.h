/* What prints the margins, whether into pixels or as SVG. Places are pixels from the picture's top left. */
#pragma once

#include "font.h"
#include "sheet.h"

typedef enum { CNB_FROM_START, CNB_ABOUT_MIDDLE, CNB_UP_TO_END } cnb_anchor;

typedef struct {
    int x, y; /* of the anchor, on the baseline */
    int size; /* of an em */
    cnb_anchor anchor;
    cnb_colour colour;
    cnb_weight weight;
    bool reads_upward;
} cnb_lettering;

typedef struct cnb_press cnb_press;
struct cnb_press {
    void (*box)(cnb_press *press, cnb_pixel_box box, cnb_colour colour);
    /* With the gradient's first colour at the bottom. */
    void (*gradient)(cnb_press *press, cnb_pixel_box box, const cnb_gradient *gradient);
    void (*text)(cnb_press *press, cnb_lettering lettering, const char *utf8);
};

static inline cnb_pixel_box cnb_pixel_box_grown(cnb_pixel_box box, int by) {
    return (cnb_pixel_box){box.left - by, box.top - by, box.width + 2 * by, box.height + 2 * by};
}

/* The size of ordinary lettering on a map of the default size. */
enum { CNB_LETTER_SIZE = 17 };

/* Ordinary lettering whose digits are centred on a height. */
static inline cnb_lettering cnb_lettering_beside(const cnb_map_sheet *sheet, int x, int middle, cnb_anchor anchor) {
    const int size = cnb_scaled(sheet, CNB_LETTER_SIZE);
    return (cnb_lettering){x, middle + (int)lround(0.36 * size), size, anchor, CNB_LETTERING};
}

/* Everything around the panel: title, border, axes, legend, scale bar and footer. */
void cnb_print_margins(const cnb_map_sheet *sheet, cnb_press *press);
