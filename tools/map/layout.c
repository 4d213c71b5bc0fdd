#include "layout.h"

/* On a map of the default size. The least room is what the title and the longest legend need. */
enum { PANEL_SIDE = 1400, LEAST_ROOM_WIDE = 420, LEAST_ROOM_HIGH = 560 };
enum { MARGINS_WIDE = CNB_LEFT_MARGIN + CNB_RIGHT_MARGIN, MARGINS_HIGH = CNB_TOP_MARGIN + CNB_BOTTOM_MARGIN };

#define CITY_MARGIN_SHARE 0.05

static double width_of(cnb_extent extent) {
    return extent.east - extent.west;
}

static double height_of(cnb_extent extent) {
    return extent.north - extent.south;
}

static cnb_extent overlap_of(cnb_extent a, cnb_extent b) {
    return (cnb_extent){fmax(a.west, b.west), fmax(a.south, b.south), fmin(a.east, b.east), fmin(a.north, b.north)};
}

static bool is_empty(cnb_extent extent) {
    return width_of(extent) <= 0 || height_of(extent) <= 0;
}

static cnb_extent resized(cnb_extent extent, double width, double height) {
    const double x = (extent.west + extent.east) / 2, y = (extent.south + extent.north) / 2;
    return (cnb_extent){x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

/* By its roads, but in the outskirts by its lots, as roads lead far out from there. */
static cnb_extent built_extent(const cnb_tables *city, int threads) {
    int32_t west = INT32_MAX, south = INT32_MAX, east = INT32_MIN, north = INT32_MIN;
#pragma omp parallel for num_threads(threads) reduction(min : west, south) reduction(max : east, north)
    for (size_t district = 0; district < city->districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(city, district);
        const bool by_lots = city->districts.fringe_m[district] > 0;
        for (size_t i = 0; i < (by_lots ? rows.lots.count : 2 * rows.roads.count); i++) {
            const size_t node = by_lots ? 0 : (i % 2 ? rows.roads.to : rows.roads.from)[i / 2];
            const int32_t x = by_lots ? rows.lots.x_mm[i] : rows.nodes.x_mm[node];
            const int32_t y = by_lots ? rows.lots.y_mm[i] : rows.nodes.y_mm[node];
            west = x < west ? x : west;
            east = x > east ? x : east;
            south = y < south ? y : south;
            north = y > north ? y : north;
        }
    }
    return (cnb_extent){west / 1e3, south / 1e3, east / 1e3, north / 1e3};
}

static cnb_extent frame_city(const cnb_map_sheet *sheet, const cnb_map_request *request, cnb_extent land) {
    const cnb_extent built = built_extent(&sheet->city->tables, sheet->threads);
    if (is_empty(overlap_of(built, land)))
        return land;
    const double margins = 2 * CITY_MARGIN_SHARE * fmax(width_of(built), height_of(built));
    double width = width_of(built) + margins, height = height_of(built) + margins;
    if (request->width) { /* more land is better than blank paper */
        const double scale = sheet->layout.scale;
        const double aspect = (request->width - MARGINS_WIDE * scale) / (request->height - MARGINS_HIGH * scale);
        width = fmax(width, height * aspect);
        height = fmax(height, width / aspect);
    }
    return overlap_of(resized(built, width, height), land);
}

/* Lettering shrinks more slowly than the picture, to stay legible, until the margins would crowd out the panel. */
static double scale_for(double width, double height) {
    const double share = fmin(width / (PANEL_SIDE + MARGINS_WIDE), height / (0.85 * (PANEL_SIDE + MARGINS_HIGH)));
    const double most = fmin(width / (LEAST_ROOM_WIDE + MARGINS_WIDE), height / (LEAST_ROOM_HIGH + MARGINS_HIGH));
    return fmin(fmax(share, sqrt(share)), most);
}

static void place_panel(cnb_map_sheet *sheet, const cnb_map_request *request, cnb_extent frame) {
    cnb_map_layout *layout = &sheet->layout;
    const int margins_wide = cnb_scaled(sheet, MARGINS_WIDE), margins_high = cnb_scaled(sheet, MARGINS_HIGH);
    const int room_wide = request->width ? (int)request->width - margins_wide : PANEL_SIDE;
    const int room_high = request->height ? (int)request->height - margins_high : PANEL_SIDE;
    layout->metres_a_pixel = fmax(width_of(frame) / room_wide, height_of(frame) / room_high);

    /* Rounded down, so that no pixel lies beyond the frame, where there may be no land. */
    cnb_pixel_box *panel = &layout->panel, *block = &sheet->block;
    panel->width = (int)fmax(1, width_of(frame) / layout->metres_a_pixel + 1e-6);
    panel->height = (int)fmax(1, height_of(frame) / layout->metres_a_pixel + 1e-6);
    layout->region = resized(frame, panel->width * layout->metres_a_pixel, panel->height * layout->metres_a_pixel);

    const int used_wide = (int)fmax(panel->width, fmin(room_wide, cnb_scaled(sheet, LEAST_ROOM_WIDE)));
    block->width = used_wide + margins_wide;
    block->height = (int)fmax(panel->height, fmin(room_high, cnb_scaled(sheet, LEAST_ROOM_HIGH))) + margins_high;
    layout->width = request->width ? (int)request->width : block->width;
    layout->height = request->height ? (int)request->height : block->height;
    block->left = (layout->width - block->width) / 2;
    block->top = (layout->height - block->height) / 2;
    panel->left = block->left + cnb_scaled(sheet, CNB_LEFT_MARGIN);
    panel->top = block->top + cnb_scaled(sheet, CNB_TOP_MARGIN);
}

bool cnb_map_lay_out(cnb_map_sheet *sheet, const cnb_map_request *request, cnb_error *error) {
    const cnb_extent land = cnb_land_extent(&sheet->city->tables);
    if (request->has_region && is_empty(overlap_of(request->region, land)))
        return CNB_FAIL(error, CNB_BAD_INPUT, "the region lies outside the land, which is %.0f,%.0f,%.0f,%.0f",
                        land.west, land.south, land.east, land.north);
    sheet->layout.scale = request->width ? scale_for(request->width, request->height) : 1;
    place_panel(sheet, request,
                request->has_region         ? request->region
                : sheet->layer->frames_city ? frame_city(sheet, request, land)
                                            : land);
    sheet->west_mm = 1000 * sheet->layout.region.west;
    sheet->north_mm = 1000 * sheet->layout.region.north;
    sheet->pixels_a_mm = 0.001 / sheet->layout.metres_a_pixel;
    return true;
}
