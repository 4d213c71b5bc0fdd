/* The steps that make a landscape. They work on one coarse field of broad relief, take their memory from the
 * landscape's arena, and return false only when that runs out, unless they take an error. */
#pragma once

#include "land/landscape.h"

/* Raises and erodes the relief over a window. */
bool cnb_raise_land(cnb_landscape *land, const cnb_window *window);
/* Sets where the hills are high and where the coast is cliff. */
bool cnb_roughen_land(cnb_landscape *land, const cnb_field *coarse);

/* Sets the relief and the depths from real ground. They may refer to the grid's heights. */
bool cnb_adopt_ground(cnb_landscape *land, const cnb_height_grid *grid, cnb_error *error);

/* The best point of a window for a city `city_m` across. `homing` is how much it counts to be near the middle. */
bool cnb_find_site(cnb_landscape *land, const cnb_window *at, float city_m, float homing, cnb_vec *site);

typedef struct {
    cnb_field moisture;        /* from 0 to 1 */
    cnb_field lowland_celsius; /* as it would be at a height of 0 */
} cnb_climate;

#define CNB_CELSIUS_A_METRE (-0.0065f)

bool cnb_make_climate(cnb_landscape *land, const cnb_field *coarse, cnb_climate *climate);

/* Adds the scene's lakes and rivers and then the generated ones, and opens their valleys in invented relief. */
bool cnb_make_waters(cnb_landscape *land, const cnb_field *coarse, const cnb_climate *climate);

/* Fills the world and land tables, and what the plan reads of them. */
bool cnb_bake_land(cnb_landscape *land, const cnb_window *window, const cnb_climate *climate, int threads,
                   cnb_arena *arenas);
