/* Shapes of one style share a path, and points are whole hundredths of a pixel from the point before: the file is
 * small, quick to open, and the same in any locale. */
#include "svg_pen.h"

#include "panel.h"

#include <stdlib.h>

enum { UNITS_A_PIXEL = 100, OPEN_PATHS = 16, PATH_CAPACITY = 1 << 15, MOST_POINT_BYTES = 48 };

typedef struct {
    long x, y;
} place;

typedef struct {
    cnb_colour colour;
    long width; /* 0 for a fill */
    place end;
    size_t length;
    char data[PATH_CAPACITY];
} open_path;

typedef struct {
    cnb_pen pen;
    FILE *svg;
    size_t path_count;
    open_path paths[OPEN_PATHS];
    cnb_pixel outline[CNB_MOST_CORNERS];
} svg_pen;

static void write_start(const open_path *path, FILE *svg) {
    if (path->width)
        fprintf(svg, "<path stroke=\"#%06x\" stroke-width=\"%ld\" d=\"", path->colour, path->width);
    else
        fprintf(svg, "<path fill=\"#%06x\" d=\"", path->colour);
}

static void write_data(open_path *path, FILE *svg) {
    fwrite(path->data, 1, path->length, svg);
    path->length = 0;
}

static void write_path(open_path *path, FILE *svg) {
    if (path->length == 0)
        return;
    write_start(path, svg);
    write_data(path, svg);
    fputs("\"/>\n", svg);
    path->end = (place){0, 0};
}

static void write_paths(svg_pen *writer) {
    for (size_t i = 0; i < writer->path_count; i++)
        write_path(&writer->paths[i], writer->svg);
    writer->path_count = 0;
}

/* The path of that style, emptied first if it has no room for so many points. */
static open_path *path_for(svg_pen *writer, cnb_colour colour, long width, size_t points) {
    for (open_path *path = writer->paths; path < writer->paths + writer->path_count; path++) {
        if (path->colour == colour && path->width == width) {
            if (path->length + points * MOST_POINT_BYTES > PATH_CAPACITY)
                write_path(path, writer->svg);
            return path;
        }
    }
    if (writer->path_count == OPEN_PATHS)
        write_paths(writer);
    open_path *path = &writer->paths[writer->path_count++];
    path->colour = colour;
    path->width = width;
    return path;
}

static void add_number(open_path *path, char separator, long number) {
    if (separator != ' ' || number >= 0)
        path->data[path->length++] = separator;
    if (number < 0)
        path->data[path->length++] = '-';
    char digits[20];
    size_t count = 0;
    for (long rest = labs(number); count == 0 || rest > 0; rest /= 10)
        digits[count++] = (char)('0' + rest % 10);
    while (count > 0)
        path->data[path->length++] = digits[--count];
}

static place place_of(cnb_pixel point) {
    return (place){lrint((double)point.x * UNITS_A_PIXEL), lrint((double)point.y * UNITS_A_PIXEL)};
}

/* The command is 'm' to move there, or a space to draw on. */
static void add_point(open_path *path, char command, place to) {
    add_number(path, command, to.x - path->end.x);
    add_number(path, ' ', to.y - path->end.y);
    path->end = to;
}

static void fill(cnb_pen *pen, size_t count, const cnb_pixel *corners, cnb_colour colour) {
    svg_pen *writer = (svg_pen *)pen;
    if (!cnb_bounds_meet(cnb_bounds_of(count, corners), pen->clip))
        return;
    open_path *path = path_for(writer, colour, 0, count);
    const bool is_streamed = count * MOST_POINT_BYTES > PATH_CAPACITY;
    if (is_streamed)
        write_start(path, writer->svg);
    for (size_t i = 0; i < count; i++) {
        add_point(path, i == 0 ? 'm' : ' ', place_of(corners[i]));
        if (is_streamed)
            write_data(path, writer->svg);
    }
    if (is_streamed)
        fputs("z\"/>\n", writer->svg);
    else
        path->data[path->length++] = 'z';
    path->end = is_streamed ? (place){0, 0} : place_of(corners[0]);
}

static void line(cnb_pen *pen, cnb_pixel from, cnb_pixel to, float width, cnb_colour colour) {
    if (!cnb_bounds_meet(cnb_bounds_grown(cnb_bounds_of(2, (cnb_pixel[]){from, to}), width / 2), pen->clip))
        return;
    open_path *path = path_for((svg_pen *)pen, colour, lrintf(cnb_most(width * UNITS_A_PIXEL, 1)), 2);
    const place start = place_of(from);
    if (path->length == 0 || start.x != path->end.x || start.y != path->end.y)
        add_point(path, 'm', start);
    add_point(path, ' ', place_of(to));
}

bool cnb_write_svg_coats(const cnb_map_sheet *sheet, FILE *svg) {
    svg_pen *writer = calloc(1, sizeof *writer);
    if (!writer)
        return false;
    writer->pen = (cnb_pen){fill, line, cnb_panel_bounds(sheet), writer->outline};
    writer->svg = svg;
    _Static_assert(UNITS_A_PIXEL == 100, "the transform below is its inverse");
    fputs("<g transform=\"scale(0.01)\" fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n", svg);
    for (const cnb_coat *const *coat = sheet->layer->coats; *coat; coat++) {
        fprintf(svg, "<g id=\"%s\">\n", (*coat)->name);
        cnb_draw_coat(sheet, *coat, &writer->pen);
        write_paths(writer);
        fputs("</g>\n", svg);
    }
    fputs("</g>\n", svg);
    free(writer);
    return true;
}
