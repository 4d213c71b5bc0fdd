/* Tiles are fixed by the panel's size and share nothing, so the threads have no say in the result. */
#include "panel.h"

#include "terrain.h"

#include <stdlib.h>

/* Buildings cover about a quarter of a district, so this gain lets them fill the pixels that they share. */
#define MOST_GAIN 4.0f
#define GAINLESS_METRES_A_PIXEL 5.0f

void cnb_draw_coat(const cnb_map_sheet *sheet, const cnb_coat *coat, cnb_pen *pen) {
    if (coat->draw_plan)
        coat->draw_plan(sheet, pen);
    for (size_t i = 0; coat->draw_district && i < sheet->survey.district_count; i++) {
        const cnb_district_in_view *seen = &sheet->survey.districts[i];
        if (cnb_bounds_meet(seen->bounds, pen->clip)) {
            const cnb_tables rows = cnb_district_rows(&sheet->city->tables, seen->district);
            coat->draw_district(sheet, seen->district, &rows, pen);
        }
    }
}

static void paint_coats(const cnb_map_sheet *sheet, cnb_raster_pen *tile) {
    const float gain = cnb_within((float)sheet->layout.metres_a_pixel / GAINLESS_METRES_A_PIXEL, 1, MOST_GAIN);
    for (const cnb_coat *const *coat = sheet->layer->coats; *coat; coat++) {
        cnb_draw_coat(sheet, *coat, &tile->pen);
        cnb_raster_pen_end_coat(tile, (*coat)->keeps_strength ? gain : 1);
    }
}

static void store_tile(const cnb_raster_pen *tile, uint8_t *rgb, size_t stride) {
    const cnb_pixel_box box = tile->box;
    for (int row = 0; row < box.height; row++)
        for (int column = 0; column < box.width; column++)
            cnb_ink_store(tile->pixels[row][column], rgb + (box.top + row) * stride + 3 * (box.left + column));
}

static int tiles_along(int pixels) {
    return (pixels + CNB_TILE_SIDE - 1) / CNB_TILE_SIDE;
}

static cnb_pixel_box tile_box(cnb_pixel_box panel, int index) {
    const int left = index % tiles_along(panel.width) * CNB_TILE_SIDE;
    const int top = index / tiles_along(panel.width) * CNB_TILE_SIDE;
    return (cnb_pixel_box){left, top, panel.width - left < CNB_TILE_SIDE ? panel.width - left : CNB_TILE_SIDE,
                           panel.height - top < CNB_TILE_SIDE ? panel.height - top : CNB_TILE_SIDE};
}

bool cnb_paint_panel(const cnb_map_sheet *sheet, bool with_coats, uint8_t *rgb, size_t stride, cnb_error *error) {
    const cnb_pixel_box panel = sheet->layout.panel;
    const int count = tiles_along(panel.width) * tiles_along(panel.height);
    bool done = true;
#pragma omp parallel num_threads(sheet->threads < count ? sheet->threads : count) reduction(&& : done)
    {
        cnb_land_samples samples;
        cnb_raster_pen *tile = cnb_raster_pen_create();
        done = cnb_samples_create(CNB_TILE_SAMPLES, &samples) && tile;
#pragma omp for schedule(dynamic)
        for (int index = 0; index < count; index++) {
            if (!done)
                continue;
            cnb_raster_pen_move(tile, tile_box(panel, index));
            done = cnb_paint_terrain(sheet, &samples, tile, &(cnb_error){0});
            if (with_coats)
                paint_coats(sheet, tile);
            store_tile(tile, rgb, stride);
        }
        cnb_samples_free(&samples);
        free(tile);
    }
    return done || CNB_OUT_OF_MEMORY(error, "the map");
}
