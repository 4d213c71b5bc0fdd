/* Where a city's downtown lies. It depends on no parameter of heights but `downtown` itself. */
#pragma once

#include "land/landscape.h"
#include "plan/zoning.h"

/* The place that was asked for; or else one that the seed picks, on good land in an inner zone. A city with no zones
 * has it at the heart. */
cnb_vec cnb_place_downtown(const cnb_measures *measures, const cnb_landscape *land, const cnb_zoning *zoning,
                           cnb_vec heart);

/* The box round the zones and the scene's roads. */
cnb_box cnb_town_box(const cnb_params *params, const cnb_zoning *zoning);

/* Refuses a place that was asked for and is far outside the city. */
bool cnb_check_downtown(const cnb_measures *measures, const cnb_zoning *zoning, cnb_error *error);
