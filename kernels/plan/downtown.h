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

typedef struct {
    const cnb_measures *measures;
    const cnb_landscape *land;
    const cnb_zoning *zoning; /* with its outskirts */
} cnb_downtown_site;

/* How far a downtown needs wholly built zones round it, on land that is mostly free. */
float cnb_downtown_reach_m(const cnb_measures *measures);

/* Whether the place that was asked for, if any, has that. With no zones, it must be in the box of the scene's roads. */
bool cnb_downtown_fits(const cnb_downtown_site *site);

/* About the nearest place to `aim` that has such room for `reach_m`. False if none has. */
bool cnb_nearest_downtown(const cnb_downtown_site *site, cnb_vec aim, float reach_m, cnb_vec *place);
