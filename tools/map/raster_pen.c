/* Polygons get their exact area in each pixel, by accumulating signed areas along rows as font rasterisers do. */
#include "raster_pen.h"

#include <stdlib.h>
#include <string.h>

/* A thinner line is filled as a band, whose missing round ends cannot be seen. */
#define ROUND_LINE_PIXELS 1.0f

static int index_within(float place, int last) {
    return (int)cnb_within(place, 0, (float)last);
}

/* The integral, up to `u`, of a ramp from 0 to 1 that is level on both sides. */
static float ramp_area(float u) {
    const float rising = cnb_within(u, 0, 1);
    return 0.5f * rising * rising + cnb_most(u - 1, 0);
}

/* One row's part of an edge, which inks all that lies to its right. */
static void add_crossing(cnb_ink *steps, int width, float left, float right, cnb_ink ink) {
    if (left >= (float)width)
        return;
    const int first = index_within(left, width - 1), whole = right < 0 ? 0 : index_within(right + 1, width);
    float before = 0;
    for (int column = first; column < whole; column++) {
        const float end = (float)column + 1;
        const float share = right - left < 0.01f ? cnb_within(end - 0.5f * (left + right), 0, 1)
                                                 : (ramp_area(end - left) - ramp_area(end - right)) / (right - left);
        steps[column] += ink * (share - before);
        before = share;
    }
    if (whole < width)
        steps[whole] += ink * (1 - before);
}

static void add_edge(cnb_raster_pen *tile, cnb_pixel from, cnb_pixel to, cnb_ink ink) {
    const bool descends = from.y < to.y;
    const cnb_pixel upper = descends ? from : to, lower = descends ? to : from;
    const float top = cnb_most(upper.y - tile->pen.clip.top, 0);
    const float bottom = cnb_least(lower.y - tile->pen.clip.top, (float)tile->box.height);
    if (top >= bottom)
        return;
    const float lean = (lower.x - upper.x) / (lower.y - upper.y), sign = descends ? 1 : -1;
    const float start = upper.x - tile->pen.clip.left + lean * (top - (upper.y - tile->pen.clip.top));
    for (int row = (int)top; (float)row < bottom; row++) {
        const float enters = cnb_most((float)row, top), leaves = cnb_least((float)row + 1, bottom);
        const float a = start + lean * (enters - top), b = start + lean * (leaves - top);
        add_crossing(tile->steps[row], tile->box.width, cnb_least(a, b), cnb_most(a, b),
                     ink * (sign * (leaves - enters)));
    }
}

/* Shares a quad's area among the four pixels around its middle, which also keeps rows of houses from beating against
 * the rows of pixels. */
static void add_speck(cnb_raster_pen *tile, const cnb_pixel corners[4], cnb_pixel middle, cnb_ink ink) {
    const float x = middle.x - tile->pen.clip.left + 0.5f, y = middle.y - tile->pen.clip.top + 0.5f;
    if (x < 0 || y < 0 || x >= (float)tile->box.width + 1 || y >= (float)tile->box.height + 1)
        return;
    const float area = 0.5f * fabsf((corners[2].x - corners[0].x) * (corners[3].y - corners[1].y) -
                                    (corners[2].y - corners[0].y) * (corners[3].x - corners[1].x));
    const int column = (int)x, row = (int)y;
    const float right = x - (float)column, down = y - (float)row;
    const cnb_ink upper = ink * (area * (1 - down)), lower = ink * (area * down);
    tile->spots[row][column] += upper * (1 - right);
    tile->spots[row][column + 1] += upper * right;
    tile->spots[row + 1][column] += lower * (1 - right);
    tile->spots[row + 1][column + 1] += lower * right;
}

static void fill(cnb_pen *pen, size_t count, const cnb_pixel *corners, cnb_colour colour) {
    cnb_raster_pen *tile = (cnb_raster_pen *)pen;
    const cnb_bounds bounds = cnb_bounds_of(count, corners);
    if (!cnb_bounds_meet(cnb_bounds_grown(bounds, 1), pen->clip))
        return;
    tile->is_inked = true;
    const cnb_ink ink = cnb_ink_of(colour);
    if (count == 4 && bounds.right - bounds.left < 1.5f && bounds.bottom - bounds.top < 1.5f) {
        add_speck(tile, corners, (cnb_pixel){(bounds.left + bounds.right) / 2, (bounds.top + bounds.bottom) / 2}, ink);
        return;
    }
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        add_edge(tile, corners[before], corners[i], ink);
}

/* Each pixel keeps the line that covers most of it, so that joints do not swell. */
static void add_round_line(cnb_raster_pen *tile, cnb_pixel from, cnb_pixel to, float width, cnb_ink ink) {
    const float reach = 0.5f * width + 0.5f, dx = to.x - from.x, dy = to.y - from.y;
    const float inverse_square = 1 / cnb_most(dx * dx + dy * dy, 1e-6f);
    const cnb_pixel start = {from.x - tile->pen.clip.left - 0.5f, from.y - tile->pen.clip.top - 0.5f};
    const int last_row = index_within(start.y + cnb_most(dy, 0) + reach, tile->box.height - 1);
    for (int row = index_within(start.y + cnb_least(dy, 0) - reach, tile->box.height); row <= last_row; row++) {
        const float y = (float)row - start.y;
        const bool is_level = fabsf(dy) < 0.01f;
        const float a = is_level ? 0 : dx * cnb_within((y - reach) / dy, 0, 1);
        const float b = is_level ? dx : dx * cnb_within((y + reach) / dy, 0, 1);
        const int last = index_within(start.x + cnb_most(a, b) + reach, tile->box.width - 1);
        for (int column = index_within(start.x + cnb_least(a, b) - reach, tile->box.width); column <= last; column++) {
            const float x = (float)column - start.x, along = cnb_within((x * dx + y * dy) * inverse_square, 0, 1);
            const float off_x = x - along * dx, off_y = y - along * dy;
            const float share = cnb_least(reach - sqrtf(off_x * off_x + off_y * off_y), 1);
            cnb_ink *spot = &tile->spots[row + 1][column + 1];
            if (share > (*spot)[3])
                *spot = ink * share;
        }
    }
}

static void line(cnb_pen *pen, cnb_pixel from, cnb_pixel to, float width, cnb_colour colour) {
    cnb_raster_pen *tile = (cnb_raster_pen *)pen;
    if (!cnb_bounds_meet(cnb_bounds_grown(cnb_bounds_of(2, (cnb_pixel[]){from, to}), width / 2 + 1), pen->clip))
        return;
    if (width >= ROUND_LINE_PIXELS) {
        tile->is_inked = true;
        add_round_line(tile, from, to, width, cnb_ink_of(colour));
        return;
    }
    cnb_pixel corners[4];
    cnb_band_corners(from, to, width, corners);
    fill(pen, 4, corners, colour);
}

cnb_raster_pen *cnb_raster_pen_create(void) {
    cnb_raster_pen *tile = calloc(1, sizeof *tile);
    if (tile)
        tile->pen = (cnb_pen){.fill = fill, .line = line, .outline = tile->outline};
    return tile;
}

void cnb_raster_pen_move(cnb_raster_pen *tile, cnb_pixel_box box) {
    tile->box = box;
    tile->pen.clip =
        (cnb_bounds){(float)box.left, (float)box.top, (float)(box.left + box.width), (float)(box.top + box.height)};
}

void cnb_raster_pen_end_coat(cnb_raster_pen *tile, float gain) {
    if (!tile->is_inked)
        return;
    for (int row = 0; row < tile->box.height; row++) {
        cnb_ink run = {0};
        for (int column = 0; column < tile->box.width; column++) {
            run += tile->steps[row][column];
            const cnb_ink coat = (run + tile->spots[row + 1][column + 1]) * gain;
            const cnb_ink laid = coat * (1 / cnb_most(coat[3], 1));
            tile->pixels[row][column] = tile->pixels[row][column] * (1 - laid[3]) + laid;
        }
    }
    memset(tile->steps, 0, sizeof tile->steps);
    memset(tile->spots, 0, sizeof tile->spots);
    tile->is_inked = false;
}
