/* The skins, styles and district types that a city may use: the built-in ones, and after them its scene's. */
#pragma once

#include <conurb/district_types.h>

typedef struct {
    size_t skin_count, style_count, type_count;
    const cnb_skin *skins;
    const cnb_style *styles;
    const cnb_district_type *types;
} cnb_catalogue;

extern const cnb_catalogue cnb_built_in_catalogue;
