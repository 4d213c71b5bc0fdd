#include "pages.h"
#include "panel.h"
#include "press.h"

#include <conurb/png_writer.h>

#include <string.h>

typedef struct {
    cnb_press press;
    int width, height;
    uint8_t *rgb;
    cnb_lettering lettering; /* that is being plotted, anchored at its start */
    bool failed;
} pixel_press;

static void blend(const pixel_press *page, int x, int y, cnb_ink ink, float coverage) {
    if (x < 0 || y < 0 || x >= page->width || y >= page->height)
        return;
    uint8_t *rgb = page->rgb + 3 * ((size_t)y * page->width + x);
    cnb_ink_store(cnb_ink_mix((cnb_ink){rgb[0], rgb[1], rgb[2], 1}, ink, coverage), rgb);
}

static void print_box(cnb_press *press, cnb_pixel_box box, cnb_colour colour) {
    for (int y = box.top; y < box.top + box.height; y++)
        for (int x = box.left; x < box.left + box.width; x++)
            blend((pixel_press *)press, x, y, cnb_ink_of(colour), 1);
}

static void print_gradient(cnb_press *press, cnb_pixel_box box, const cnb_gradient *gradient) {
    for (int row = 0; row < box.height; row++)
        print_box(press, (cnb_pixel_box){box.left, box.top + row, box.width, 1},
                  cnb_colour_of(cnb_gradient_at(gradient, 1 - ((float)row + 0.5f) / (float)box.height)));
}

static void plot_letter(void *context, int along, int down, float coverage) {
    const pixel_press *page = context;
    const cnb_lettering *at = &page->lettering;
    blend(page, at->x + (at->reads_upward ? down : along), at->y + (at->reads_upward ? -along : down),
          cnb_ink_of(at->colour), coverage);
}

static void print_text(cnb_press *press, cnb_lettering lettering, const char *text) {
    static const float before_anchor[] = {[CNB_FROM_START] = 0, [CNB_ABOUT_MIDDLE] = 0.5f, [CNB_UP_TO_END] = 1};
    pixel_press *page = (pixel_press *)press;
    const int lead =
        (int)lroundf(before_anchor[lettering.anchor] * cnb_text_width(text, lettering.weight, lettering.size));
    page->lettering = lettering;
    if (lettering.reads_upward)
        page->lettering.y += lead;
    else
        page->lettering.x -= lead;
    page->failed |= !cnb_text_draw(text, lettering.weight, lettering.size, plot_letter, page);
}

bool cnb_save_png_page(const cnb_map_sheet *sheet, const char *path, cnb_error *error) {
    const cnb_map_layout *layout = &sheet->layout;
    const size_t stride = 3 * (size_t)layout->width;
    cnb_mapping memory;
    if (!cnb_map_memory(stride * layout->height, &memory))
        return CNB_OUT_OF_MEMORY(error, "the map");
    memset(memory.bytes, CNB_PAPER & 255, stride * layout->height);
    pixel_press page = {{print_box, print_gradient, print_text}, layout->width, layout->height, memory.bytes};
    cnb_print_margins(sheet, &page.press);
    const bool done =
        (!page.failed || CNB_OUT_OF_MEMORY(error, "the map")) &&
        cnb_paint_panel(sheet, true, page.rgb + layout->panel.top * stride + 3 * layout->panel.left, stride, error) &&
        cnb_png_save(&(cnb_image){layout->width, layout->height, 3, page.rgb}, path, error);
    cnb_unmap(&memory);
    return done;
}
