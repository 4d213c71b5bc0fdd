/* What covers a wall or a roof: its material and colours, and the rhythm of its doors and windows. */
#pragma once

#include <conurb/names.h>
#include <conurb/skin_kinds.h>

#include <stdint.h>

enum { CNB_SKIN_COLOURS = 4 };

/* Colours are sRGB, 0xRRGGBB. */
typedef struct {
    const char *name;
    int walling;
    /* A building takes one. With none, a base or a top is made of what its middle is, and `walling` is not used. */
    uint32_t colour_count, colours[CNB_SKIN_COLOURS];
    int window, door;
    float bay_m;                       /* wall for each column of windows */
    float window_width, window_height; /* shares of a bay and of a storey */
    uint32_t glass, trim;
    float mirror;      /* how much of the sky its glass shows when seen square on, from 0 to 1 */
    uint32_t features; /* a bit for each */
} cnb_skin;

/* clang-format off */
typedef enum {
    CNB_SKIN_CLAY_TILES, CNB_SKIN_SLATE, CNB_SKIN_SHINGLES, CNB_SKIN_DARK_TILES, CNB_SKIN_GLAZED_TILES, CNB_SKIN_ZINC,
    CNB_SKIN_COPPER, CNB_SKIN_STEEL_SHEET, CNB_SKIN_FELT, CNB_SKIN_GRAVEL, CNB_SKIN_MEMBRANE, CNB_SKIN_PLANT,
    CNB_SKIN_COOLER, CNB_SKIN_TANK, CNB_SKIN_TRESTLE, CNB_SKIN_MAST, CNB_SKIN_SPIRE, CNB_SKIN_CHIMNEY, CNB_SKIN_SIGN,
    CNB_SKIN_GARAGE, CNB_SKIN_SNOW, CNB_SKIN_BLUE_GLASS, CNB_SKIN_GREEN_GLASS, CNB_SKIN_DARK_GLASS,
    CNB_SKIN_SILVER_GLASS, CNB_SKIN_BRONZE_GLASS, CNB_SKIN_FINNED_GLASS, CNB_SKIN_RIBBON, CNB_SKIN_CONCRETE_GRID,
    CNB_SKIN_LIMESTONE, CNB_SKIN_GRANITE, CNB_SKIN_FLATS, CNB_SKIN_BRICK_FLATS, CNB_SKIN_GLASS_FLATS,
    CNB_SKIN_RED_BRICK, CNB_SKIN_BROWNSTONE, CNB_SKIN_BUFF_BRICK, CNB_SKIN_WARM_STUCCO, CNB_SKIN_PALE_STUCCO,
    CNB_SKIN_ASHLAR, CNB_SKIN_LACQUER, CNB_SKIN_TILED_FRONT, CNB_SKIN_CLAPBOARD, CNB_SKIN_HOUSE_BRICK, CNB_SKIN_RENDER,
    CNB_SKIN_SHED, CNB_SKIN_WORKS, CNB_SKIN_LOBBY, CNB_SKIN_STONE_LOBBY, CNB_SKIN_SHOPS, CNB_SKIN_MARKET,
    CNB_SKIN_FRONT_DOOR, CNB_SKIN_RUSTICATED, CNB_SKIN_ARCADE, CNB_SKIN_LOADING_DOCK, CNB_SKIN_CORNICE,
    CNB_SKIN_IRON_CORNICE, CNB_SKIN_ATTIC, CNB_SKIN_LOUVRES, CNB_SKIN_LANTERN, CNB_SKIN_CROWN, CNB_SKIN_COUNT
} cnb_skin_id;
/* clang-format on */

extern const cnb_skin cnb_skins[CNB_SKIN_COUNT];

/* The words for `walling`, `window`, `door` and each bit of `features`. */
extern const cnb_names cnb_walling_names, cnb_window_names, cnb_door_names, cnb_feature_names;
