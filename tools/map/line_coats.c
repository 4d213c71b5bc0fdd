/* Rivers and roads. Each is as wide as it really is, or as wide as it must be to be seen. Widths are in pixels. */
#include "coats.h"

/* The terrain shows a river that is wider than this without a break. */
#define BROAD_RIVER 2.5f
/* A turning circle has at least this many kerb rows at one node, and a corner has fewer. */
enum { BULB_ROWS = 6 };

static float width_of(const cnb_map_sheet *sheet, double width_m) {
    return (float)(width_m / sheet->layout.metres_a_pixel);
}

/* A river runs on a little beyond its mouth. */
static bool is_at_sea(const cnb_tables *city, size_t land_row, size_t point) {
    return city->land.depth_mm[land_row] > 0 && city->water_points.z_mm[point] <= city->land.z_mm[land_row] + 100LL;
}

static void draw_reach(const cnb_map_sheet *sheet, size_t point, cnb_pen *pen) {
    const cnb_tables *city = &sheet->city->tables;
    const cnb_water_points *points = &city->water_points;
    const float width = width_of(sheet, 0.1 * points->width_dm[point]), scale = (float)sheet->layout.scale;
    const cnb_pixel ends[] = {cnb_pixel_at(sheet, points->x_mm[point], points->y_mm[point]),
                              cnb_pixel_at(sheet, points->x_mm[point + 1], points->y_mm[point + 1])};
    const float drawn = cnb_most(cnb_most(width + 0.6f, 1.3f * scale), 1);
    if (width > BROAD_RIVER || !cnb_bounds_meet(cnb_bounds_grown(cnb_bounds_of(2, ends), drawn), pen->clip))
        return;
    const size_t row = cnb_land_row_at(&city->world, 0.001 * points->x_mm[point], 0.001 * points->y_mm[point]);
    if (is_at_sea(city, row, point))
        return;
    /* Its colour tends to open water's as it widens. Whole steps let reaches share an SVG path. */
    const cnb_map_spot spot = {.depth_m = 1, .celsius = roundf(0.1f * (float)city->land.temperature_dc[row])};
    const float openness = roundf(8 * cnb_within(width / BROAD_RIVER - 0.4f, 0, 1)) / 8;
    const cnb_ink ink = cnb_ink_mix(sheet->layer->shore(sheet, &spot), sheet->layer->water(sheet, &spot), openness);
    pen->line(pen, ends[0], ends[1], drawn, cnb_colour_of(ink));
}

static void draw_rivers(const cnb_map_sheet *sheet, cnb_pen *pen) {
    const cnb_waters *waters = &sheet->city->tables.waters;
    for (size_t water = 0; water < waters->count; water++)
        for (size_t i = 0; waters->kind[water] == CNB_RIVER && i + 1 < waters->point_count[water]; i++)
            draw_reach(sheet, waters->point_first[water] + i, pen);
}

/* Which roads a coat draws, and how. */
typedef struct {
    cnb_road_class road_class;
    bool only_bridges;
    float true_share; /* of the road's own width */
    float least, edge;
    cnb_colour colour;
    bool shows_tunnels;
} road_style;

static cnb_pixel node_at(const cnb_map_sheet *sheet, const cnb_tables *rows, size_t node) {
    return cnb_pixel_at(sheet, rows->nodes.x_mm[node], rows->nodes.y_mm[node]);
}

static void draw_roads(const cnb_map_sheet *sheet, const cnb_tables *rows, road_style style, cnb_pen *pen) {
    const cnb_roads *roads = &rows->roads;
    const float pixels_a_cm = style.true_share * width_of(sheet, 0.01);
    for (size_t road = 0; road < roads->count; road++) {
        if (roads->road_class[road] != style.road_class || (style.only_bridges && roads->bridge[road] == CNB_NO_BRIDGE))
            continue;
        const cnb_pixel from = node_at(sheet, rows, roads->from[road]), to = node_at(sheet, rows, roads->to[road]);
        const float width = cnb_most(pixels_a_cm * (float)roads->width_cm[road], style.least) + 2 * style.edge;
        if (style.only_bridges) { /* a bridge ends squarely at its abutments */
            cnb_band_corners(from, to, width, pen->outline);
            pen->fill(pen, 4, pen->outline, style.colour);
        } else {
            pen->line(pen, from, to, width,
                      style.shows_tunnels && roads->tunnel[road] ? sheet->colours.tunnel : style.colour);
        }
    }
}

static void draw_turning_circles(const cnb_map_sheet *sheet, const cnb_tables *rows, road_style style, cnb_pen *pen) {
    const cnb_kerbs *kerbs = &rows->kerbs;
    for (size_t first = 0, end = 1; first < kerbs->count; first = end++) {
        while (end < kerbs->count && kerbs->node[end] == kerbs->node[first])
            end++;
        const size_t middle = (first + end) / 2;
        if (end - first < BULB_ROWS || kerbs->way[middle] != CNB_WAY_ROAD)
            continue;
        const cnb_pixel centre = node_at(sheet, rows, kerbs->node[first]);
        const float width = width_of(sheet, 0.02 * hypot(kerbs->dx_cm[middle], kerbs->dy_cm[middle]));
        pen->line(pen, centre, centre, width + 2 * style.edge, style.colour);
    }
}

/* How much room there is between main roads: 1 where they can be drawn boldly, and less where they would merge. */
static float main_road_room(const cnb_map_sheet *sheet) {
    return cnb_within(width_of(sheet, sheet->city->params.district_size_m) / (70 * (float)sheet->layout.scale), 0, 1);
}

bool cnb_main_roads_have_edges(const cnb_map_sheet *sheet) {
    return main_road_room(sheet) >= 0.6f;
}

static road_style main_road_style(const cnb_map_sheet *sheet, float edge, cnb_colour colour) {
    const float scale = (float)sheet->layout.scale * sqrtf(main_road_room(sheet));
    return (road_style){CNB_PRIMARY, false, 1, 2 * scale, edge * scale, colour};
}

static void draw_street_class(const cnb_map_sheet *sheet, const cnb_tables *rows, float edge, cnb_colour colour,
                              cnb_pen *pen) {
    const road_style style = {CNB_STREET, false, 1, 0, edge * (float)sheet->layout.scale, colour};
    draw_roads(sheet, rows, style, pen);
    if (width_of(sheet, sheet->city->params.street_width_m) >= 1)
        draw_turning_circles(sheet, rows, style, pen);
}

static void draw_road_edges(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    const cnb_city_colours *colours = &sheet->colours;
    if (width_of(sheet, sheet->city->params.street_width_m) >= 2.5f * sheet->layout.scale)
        draw_street_class(sheet, rows, 0.7f, colours->street_edge, pen);
    if (cnb_main_roads_have_edges(sheet))
        draw_roads(sheet, rows, main_road_style(sheet, 0.7f, colours->main_road_edge), pen);
}

static void draw_bridges(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    road_style style = main_road_style(sheet, 2, sheet->colours.bridge);
    style.only_bridges = true;
    draw_roads(sheet, rows, style, pen);
}

static void draw_streets(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    draw_street_class(sheet, rows, 0, sheet->colours.street, pen);
}

static void draw_main_roads(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    road_style style = main_road_style(sheet, 0, sheet->colours.main_road);
    style.shows_tunnels = cnb_main_roads_have_edges(sheet);
    draw_roads(sheet, rows, style, pen);
}

static void draw_faint_roads(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    const cnb_city_colours *colours = &sheet->colours;
    const float least = (float)sheet->layout.scale * sqrtf(sqrtf(main_road_room(sheet)));
    draw_roads(sheet, rows, (road_style){CNB_STREET, false, 0.2f, 0, 0, colours->main_road}, pen);
    draw_roads(sheet, rows, (road_style){CNB_PRIMARY, false, 0.3f, least, 0, colours->main_road}, pen);
}

static void draw_faint_bridges(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    const float least = 3 * (float)sheet->layout.scale * sqrtf(main_road_room(sheet));
    draw_roads(sheet, rows, (road_style){CNB_PRIMARY, true, 1, least, 0, sheet->colours.bridge}, pen);
}

const cnb_coat cnb_river_coat = {"rivers", .draw_plan = draw_rivers};
const cnb_coat cnb_road_edge_coat = {"road-edges", .draw_district = draw_road_edges};
const cnb_coat cnb_bridge_coat = {"bridges", .draw_district = draw_bridges};
const cnb_coat cnb_street_coat = {"streets", .draw_district = draw_streets};
const cnb_coat cnb_main_road_coat = {"main-roads", .draw_district = draw_main_roads};
const cnb_coat cnb_faint_road_coat = {"roads", .draw_district = draw_faint_roads};
const cnb_coat cnb_faint_bridge_coat = {"bridges", .draw_district = draw_faint_bridges};
