/* The features that layers choose from. */
#pragma once

#include "sheet.h"

/* Where they are too thin for the terrain to show. */
extern const cnb_coat cnb_river_coat;

extern const cnb_coat cnb_block_coat, cnb_lot_coat, cnb_building_coat, cnb_building_height_coat;
/* Outlines that part buildings which adjoin. */
extern const cnb_coat cnb_wall_coat;

/* Roads that are the subject, with edges where there is room for them. */
extern const cnb_coat cnb_road_edge_coat, cnb_bridge_coat, cnb_street_coat, cnb_main_road_coat;
bool cnb_main_roads_have_edges(const cnb_map_sheet *sheet);

/* Roads that only show where the city is. */
extern const cnb_coat cnb_faint_road_coat, cnb_faint_bridge_coat;

typedef struct {
    const char *label;
    unsigned below_dm;
    cnb_colour colour;
} cnb_height_class;

enum { CNB_HEIGHT_CLASS_COUNT = 8 };
extern const cnb_height_class cnb_height_classes[CNB_HEIGHT_CLASS_COUNT];
