/* The terrain is an embedded picture. The margins are text and shapes, and so is the city unless it is too large. */
#include "pages.h"
#include "panel.h"
#include "press.h"
#include "svg_pen.h"

#include <conurb/output_file.h>
#include <conurb/png_writer.h>

#include <stdlib.h>

/* With more than this, a viewer is slow to open the file, and the shapes go into the picture instead. */
enum { MOST_SHAPES = 200000 };

typedef struct {
    cnb_press press;
    FILE *svg;
    int gradients;
} svg_press;

typedef struct {
    const cnb_map_sheet *sheet;
    bool has_vectors;
    uint8_t *png;
    size_t png_size;
} svg_page;

static void write_rect_start(FILE *svg, cnb_pixel_box box) {
    fprintf(svg, "<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\"", box.left, box.top, box.width, box.height);
}

static void print_box(cnb_press *press, cnb_pixel_box box, cnb_colour colour) {
    FILE *svg = ((svg_press *)press)->svg;
    write_rect_start(svg, box);
    fprintf(svg, " fill=\"#%06x\"/>\n", colour);
}

static void print_gradient(cnb_press *press, cnb_pixel_box box, const cnb_gradient *gradient) {
    svg_press *page = (svg_press *)press;
    fprintf(page->svg, "<linearGradient id=\"gauge%d\" x1=\"0\" y1=\"1\" x2=\"0\" y2=\"0\">", ++page->gradients);
    for (int stop = 0; stop < gradient->count; stop++) {
        const int thousandths = 1000 * stop / (gradient->count - 1);
        fprintf(page->svg, "<stop offset=\"%d.%03d\" stop-color=\"#%06x\"/>", thousandths / 1000, thousandths % 1000,
                gradient->stops[stop]);
    }
    fputs("</linearGradient>\n", page->svg);
    write_rect_start(page->svg, box);
    fprintf(page->svg, " fill=\"url(#gauge%d)\"/>\n", page->gradients);
}

static void write_escaped(FILE *svg, const char *text) {
    while (*text) {
        const char *start = text;
        const uint32_t code = cnb_take_character(&text);
        if (code == '<' || code == '>' || code == '&' || code == CNB_NOT_A_CHARACTER)
            fprintf(svg, "&#%u;", code);
        else
            fwrite(start, 1, (size_t)(text - start), svg);
    }
}

static void print_text(cnb_press *press, cnb_lettering lettering, const char *text) {
    static const char *const anchors[] = {
        [CNB_FROM_START] = "start", [CNB_ABOUT_MIDDLE] = "middle", [CNB_UP_TO_END] = "end"};
    FILE *svg = ((svg_press *)press)->svg;
    fprintf(svg, "<text x=\"%d\" y=\"%d\" font-size=\"%d\" text-anchor=\"%s\" fill=\"#%06x\"%s", lettering.x,
            lettering.y, lettering.size, anchors[lettering.anchor], lettering.colour,
            lettering.weight == CNB_BOLD ? " font-weight=\"bold\"" : "");
    if (lettering.reads_upward)
        fprintf(svg, " transform=\"rotate(-90 %d %d)\"", lettering.x, lettering.y);
    fputc('>', svg);
    write_escaped(svg, text);
    fputs("</text>\n", svg);
}

static void write_base64(FILE *svg, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=";
    char text[4096] = "";
    for (size_t i = 0; i < size;) {
        size_t length = 0;
        for (; i < size && length < sizeof text; i += 3) {
            const size_t left = size - i;
            const unsigned bits = bytes[i] << 16 | (left > 1 ? bytes[i + 1] << 8 : 0) | (left > 2 ? bytes[i + 2] : 0);
            for (size_t digit = 0; digit < 4; digit++)
                text[length++] = digits[digit <= left ? bits >> (18 - 6 * digit) & 63 : 64];
        }
        fwrite(text, 1, length, svg);
    }
}

static bool write_page(const void *context, FILE *svg) {
    const svg_page *page = context;
    const cnb_map_layout *layout = &page->sheet->layout;
    const cnb_pixel_box panel = layout->panel;
    svg_press press = {{print_box, print_gradient, print_text}, svg};
    fprintf(svg,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" width=\"%d\" "
            "height=\"%d\" viewBox=\"0 0 %d %d\">\n<title>%s</title>\n",
            layout->width, layout->height, layout->width, layout->height, page->sheet->layer->title);
    print_box(&press.press, (cnb_pixel_box){0, 0, layout->width, layout->height}, CNB_PAPER);
    fputs("<clipPath id=\"panel\">", svg);
    write_rect_start(svg, (cnb_pixel_box){0, 0, panel.width, panel.height});
    fprintf(svg,
            "/></clipPath>\n<g transform=\"translate(%d %d)\" clip-path=\"url(#panel)\">\n"
            "<image id=\"terrain\" width=\"%d\" height=\"%d\" xlink:href=\"data:image/png;base64,",
            panel.left, panel.top, panel.width, panel.height);
    write_base64(svg, page->png, page->png_size);
    fputs("\"/>\n", svg);
    if (page->has_vectors && !cnb_write_svg_coats(page->sheet, svg))
        return false;
    fputs("</g>\n<g id=\"margins\" font-family=\"'DejaVu Sans', Verdana, sans-serif\">\n", svg);
    cnb_print_margins(page->sheet, &press.press);
    fputs("</g>\n</svg>\n", svg);
    return true;
}

bool cnb_save_svg_page(const cnb_map_sheet *sheet, const char *path, cnb_error *error) {
    const cnb_pixel_box panel = sheet->layout.panel;
    const size_t stride = 3 * (size_t)panel.width;
    cnb_mapping pixels;
    if (!cnb_map_memory(stride * panel.height, &pixels))
        return CNB_OUT_OF_MEMORY(error, "the map");
    svg_page page = {sheet, sheet->survey.shapes <= MOST_SHAPES};
    const bool done =
        cnb_paint_panel(sheet, !page.has_vectors, pixels.bytes, stride, error) &&
        cnb_png_encode(&(cnb_image){panel.width, panel.height, 3, pixels.bytes}, &page.png, &page.png_size, error) &&
        cnb_output_print(path, write_page, &page, error);
    free(page.png);
    cnb_unmap(&pixels);
    return done;
}
