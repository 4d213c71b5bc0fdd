/* The skins, styles and district types that a city may use: the built-in ones, and after them its scene's. */
#pragma once

#include <conurb/district_types.h>

/* Each list begins with the built-in names, in their order, though what those entries hold may be changed. */
typedef struct {
    size_t skin_count, style_count, type_count;
    const cnb_skin *skins;
    const cnb_style *styles;
    const cnb_district_type *types;
} cnb_catalogue;

extern const cnb_catalogue cnb_built_in_catalogue;

/* A name is a letter and then letters, digits, '-' and '_', so no format needs to quote or escape it. */
enum { CNB_LONGEST_ENTRY_NAME = 24 };

/* Holds a caller's own catalogue to all that a scene's entries are held to. */
bool cnb_catalogue_check(const cnb_catalogue *catalogue, cnb_error *error);

/* A copy of a sound catalogue, names and all, in one block for `free`; or NULL when out of memory. */
cnb_catalogue *cnb_catalogue_copy(const cnb_catalogue *catalogue);
