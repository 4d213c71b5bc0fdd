/* Blocks, lots and buildings. */
#include "coats.h"

/* Lots and buildings are outlined where the finest line is no wider than this. */
#define OUTLINE_M 1.25
/* No corner of a lot or a footprint is farther from its anchor, each way. */
#define OFFSET_REACH_CM 32768.0f

const cnb_height_class cnb_height_classes[CNB_HEIGHT_CLASS_COUNT] = {
    {"under 6", 60, 0xf3d34eu},      {"6 to 10", 100, 0xf9a03fu},
    {"10 to 20", 200, 0xea6b4cu},    {"20 to 35", 350, 0xcb4069u},
    {"35 to 60", 600, 0x9f2486u},    {"60 to 100", 1000, 0x6c1392u},
    {"100 to 200", 2000, 0x391283u}, {"200 and over", UINT16_MAX + 1, 0x0e0a2eu}};

static float pixels_a_cm(const cnb_map_sheet *sheet) {
    return (float)(10 * sheet->pixels_a_mm);
}

static cnb_pixel offset_by(cnb_pixel anchor, int16_t dx_cm, int16_t dy_cm, float scale) {
    return (cnb_pixel){anchor.x + scale * (float)dx_cm, anchor.y - scale * (float)dy_cm};
}

static void lot_corners(const cnb_map_sheet *sheet, const cnb_lots *lots, size_t lot, cnb_pixel corners[4]) {
    corners[0] = cnb_pixel_at(sheet, lots->x_mm[lot], lots->y_mm[lot]);
    for (int c = 0; c < 3; c++)
        corners[c + 1] = offset_by(corners[0], lots->dx_cm[c][lot], lots->dy_cm[c][lot], pixels_a_cm(sheet));
}

/* Up to the middle of its roads, so that blocks tile however thinly the roads are drawn. */
static void fill_block(const cnb_map_sheet *sheet, const cnb_tables *rows, size_t block, cnb_colour colour,
                       cnb_pen *pen) {
    const uint16_t *nodes = rows->kerbs.node + rows->blocks.kerb_first[block];
    size_t count = 0;
    for (size_t i = 0; i < rows->blocks.kerb_count[block]; i++)
        if (i == 0 || nodes[i] != nodes[i - 1])
            pen->outline[count++] = cnb_pixel_at(sheet, rows->nodes.x_mm[nodes[i]], rows->nodes.y_mm[nodes[i]]);
    if (count >= 3)
        pen->fill(pen, count, pen->outline, colour);
}

static bool is_dry_in_block(const cnb_tables *rows, size_t block, const cnb_ground_grid *ground, double x_mm,
                            double y_mm) {
    const uint16_t *nodes = rows->kerbs.node + rows->blocks.kerb_first[block];
    const int32_t *x = rows->nodes.x_mm, *y = rows->nodes.y_mm;
    bool inside = false;
    for (size_t i = 0, before = rows->blocks.kerb_count[block] - 1U; i < rows->blocks.kerb_count[block]; before = i++) {
        const size_t a = nodes[before], b = nodes[i];
        if ((y[a] < y_mm) != (y[b] < y_mm))
            inside ^= x_mm < x[a] + ((double)x[b] - x[a]) * (y_mm - y[a]) / ((double)y[b] - y[a]);
    }
    return inside && cnb_ground_depth_m(ground, (int32_t)x_mm, (int32_t)y_mm) < -CNB_FREEBOARD_M;
}

/* In strips of the ground's cells, or of pixels if those are larger. They overlap a little, to leave no seam. */
static void fill_dry_ground(const cnb_map_sheet *sheet, const cnb_tables *rows, size_t block,
                            const cnb_ground_grid *ground, cnb_colour colour, cnb_pen *pen) {
    const double cell_mm = 1 / ground->cells_a_mm;
    const uint32_t step = (uint32_t)fmin(fmax(0.5 / (cell_mm * sheet->pixels_a_mm), 1), ground->rows);
    const float half = (float)(0.5 * step * cell_mm * sheet->pixels_a_mm);
    for (uint32_t row = 0; row < ground->rows; row += step) {
        const double y_mm = cell_mm * ((double)ground->row + row);
        for (uint32_t first = 0, end; first < ground->columns; first = end + step) {
            for (end = first; end < ground->columns &&
                              is_dry_in_block(rows, block, ground, cell_mm * ((double)ground->column + end), y_mm);)
                end += step;
            if (end == first)
                continue;
            cnb_pixel west = cnb_pixel_at(sheet, (int32_t)(cell_mm * ((double)ground->column + first)), (int32_t)y_mm);
            west.x -= half;
            cnb_band_corners(west, (cnb_pixel){west.x + 2 * half * (float)(end - first) / (float)step, west.y},
                             2 * half + 1, pen->outline);
            pen->fill(pen, 4, pen->outline, colour);
        }
    }
}

/* A wild block shows its land and water, but for the lots that are built on, or the dry land of a park. */
static void draw_blocks(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    const cnb_city_colours *colours = &sheet->colours;
    const cnb_colour built = colours->blocks[sheet->city->tables.districts.type[district]];
    const cnb_ground_grid ground = cnb_district_ground(&sheet->city->tables, district);
    const cnb_districts *districts = &sheet->city->tables.districts;
    const bool is_park =
        !cnb_type_of(&sheet->city->params, districts->type[district])->built && districts->quota[district] > 0;
    bool any_wild = false;
    for (size_t block = 0; block < rows->blocks.count; block++) {
        const cnb_block_use use = rows->blocks.use[block];
        any_wild |= use == CNB_BLOCK_WILD;
        if (use != CNB_BLOCK_WILD || (is_park && !ground.depth_cm))
            fill_block(sheet, rows, block, is_park || use == CNB_BLOCK_PARK ? colours->park : built, pen);
        else if (is_park)
            fill_dry_ground(sheet, rows, block, &ground, colours->park, pen);
    }
    for (size_t lot = 0; any_wild && lot < rows->lots.count; lot++) {
        if (rows->blocks.use[rows->lots.block[lot]] == CNB_BLOCK_WILD && rows->lots.use[lot] == CNB_LOT_BUILT) {
            lot_corners(sheet, &rows->lots, lot, pen->outline);
            pen->fill(pen, 4, pen->outline, built);
        }
    }
}

static bool has_outlines(const cnb_map_sheet *sheet) {
    return cnb_scaled(sheet, 1) * sheet->layout.metres_a_pixel <= OUTLINE_M;
}

static void draw_outline(const cnb_map_sheet *sheet, const cnb_pixel corners[4], cnb_colour colour, cnb_pen *pen) {
    const float width = (float)cnb_scaled(sheet, 1);
    for (int c = 0; c < 4; c++)
        pen->line(pen, corners[c], corners[(c + 1) % 4], width, colour);
}

static void draw_lots(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    if (!has_outlines(sheet))
        return;
    const cnb_colour block = sheet->colours.blocks[sheet->city->tables.districts.type[district]];
    const cnb_colour colour = cnb_colour_of(cnb_ink_of(block) * 0.9f);
    for (size_t lot = 0; lot < rows->lots.count; lot++) {
        if (rows->lots.use[lot] != CNB_LOT_BUILT)
            continue;
        cnb_pixel corners[4];
        lot_corners(sheet, &rows->lots, lot, corners);
        draw_outline(sheet, corners, colour, pen);
    }
}

/* False if it cannot show. */
static inline bool find_footprint(const cnb_map_sheet *sheet, const cnb_buildings *buildings, size_t row,
                                  cnb_bounds clip, cnb_pixel corners[4]) {
    const float scale = pixels_a_cm(sheet);
    const cnb_pixel centre = cnb_pixel_at(sheet, buildings->x_mm[row], buildings->y_mm[row]);
    if (!cnb_bounds_meet(cnb_bounds_grown(cnb_bounds_of(1, &centre), OFFSET_REACH_CM * scale + 1), clip))
        return false;
    for (int c = 0; c < 4; c++)
        corners[c] = offset_by(centre, buildings->dx_cm[c][row], buildings->dy_cm[c][row], scale);
    return true;
}

static inline void fill_footprint(const cnb_map_sheet *sheet, const cnb_buildings *buildings, size_t row,
                                  cnb_colour colour, cnb_pen *pen) {
    cnb_pixel corners[4];
    if (find_footprint(sheet, buildings, row, pen->clip, corners))
        pen->fill(pen, 4, corners, colour);
}

static void draw_buildings(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    const cnb_colour colour = sheet->colours.buildings[sheet->city->tables.districts.type[district]];
    for (size_t row = 0; row < rows->buildings.count; row++)
        fill_footprint(sheet, &rows->buildings, row, colour, pen);
}

static void draw_building_heights(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    for (size_t row = 0; row < rows->buildings.count; row++) {
        size_t rank = 0;
        for (size_t i = 0; i + 1 < CNB_HEIGHT_CLASS_COUNT; i++)
            rank += rows->buildings.height_dm[row] >= cnb_height_classes[i].below_dm;
        fill_footprint(sheet, &rows->buildings, row, cnb_height_classes[rank].colour, pen);
    }
}

static void draw_walls(const cnb_map_sheet *sheet, size_t district, const cnb_tables *rows, cnb_pen *pen) {
    if (!has_outlines(sheet))
        return;
    const cnb_colour roof = sheet->colours.buildings[sheet->city->tables.districts.type[district]];
    const cnb_colour colour = cnb_colour_of(cnb_ink_of(roof) * 0.78f);
    cnb_pixel corners[4];
    for (size_t row = 0; row < rows->buildings.count; row++)
        if (find_footprint(sheet, &rows->buildings, row, pen->clip, corners))
            draw_outline(sheet, corners, colour, pen);
}

const cnb_coat cnb_block_coat = {"blocks", .draw_district = draw_blocks};
const cnb_coat cnb_lot_coat = {"lots", .draw_district = draw_lots};
const cnb_coat cnb_building_coat = {"buildings", .draw_district = draw_buildings};
const cnb_coat cnb_building_height_coat = {"buildings", .draw_district = draw_building_heights, .keeps_strength = true};
const cnb_coat cnb_wall_coat = {"walls", .draw_district = draw_walls};
