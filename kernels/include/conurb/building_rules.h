/* What the parameters and a district's type come to, in the form that the building kernels take. */
#pragma once

#include <conurb/params.h>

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
