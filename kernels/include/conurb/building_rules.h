/* What the parameters and a district's type come to, in the form that the building kernels take. */
#pragma once

#include <conurb/params.h>

/* Spreads a draw over a span. The kind is never the random one. */
typedef struct {
    cnb_curve_kind kind;
    float coefficient;
} cnb_spread;

typedef struct {
    cnb_spread curve;
    float least_floors, greatest_floors;
    float tower_share, tower_floors;
    float variance, scale, max_floors, storey_m;
    float latitude; /* the width of the range, about its block's draws, in which a building makes its own; 2 is all */
    float slenderness; /* multiplies the height that a footprint can bear */
    uint32_t seed;
} cnb_height_rules;

cnb_height_rules cnb_height_rules_for(const cnb_params *params, const cnb_district_type *type, uint32_t seed);

/* How far a turned or spaced footprint stays from its lot's edges. */
float cnb_margin_m(const cnb_params *params);

typedef struct {
    cnb_spread curve;
    float most_radians, share, margin_m;
    uint32_t seed;
} cnb_turn_rules;

/* Whether its buildings have open ground all round, and so may be turned. */
bool cnb_stands_free(const cnb_params *params, const cnb_district_type *type);
cnb_turn_rules cnb_turn_rules_for(const cnb_params *params, uint32_t seed);

/* There is a list of styles for each form of tower, and then one for each other stature. */
enum { CNB_STYLE_LISTS = CNB_TOWER_FORMS + CNB_STATURE_COUNT - 1 };

static inline int cnb_style_list_of(int stature) {
    return CNB_TOWER_FORMS + stature - 1;
}

typedef struct {
    float tower_floors;
    float form_ends[CNB_TOWER_FORMS]; /* the share of towers that have this form or an earlier one */
    uint32_t counts[CNB_STYLE_LISTS];
    uint32_t entries[CNB_STYLE_LISTS * CNB_MAX_CHOICES]; /* style | form << 8, list by list */
} cnb_style_menu;

/* A form of tower for which the type has no style gets the catalogue's first. */
cnb_style_menu cnb_style_menu_for(const cnb_params *params, const cnb_district_type *type);
