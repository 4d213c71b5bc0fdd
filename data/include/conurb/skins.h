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

#define CNB_BUILT_IN_SKINS(X) X(PLANT) X(TANK) X(MAST)

typedef enum {
#define CNB_SKIN_ID(name) CNB_SKIN_##name,
    CNB_BUILT_IN_SKINS(CNB_SKIN_ID)
#undef CNB_SKIN_ID
        CNB_SKIN_COUNT
} cnb_skin_id;

extern const cnb_skin cnb_skins[CNB_SKIN_COUNT];

/* The words for `walling`, `window`, `door` and each bit of `features`. */
extern const cnb_names cnb_walling_names, cnb_window_names, cnb_door_names, cnb_feature_names;
