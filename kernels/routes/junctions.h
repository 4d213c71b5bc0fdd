/* Junctions move a little to suit the land: out of the water, off steep ground, and off summits and out of hollows. */
#pragma once

#include "land/landscape.h"
#include "plan/template.h"

/* Every cell that has a junction moves it alike. False when out of memory. */
bool cnb_settle_junctions(const cnb_landscape *land, const cnb_measures *measures, cnb_arena *arena, cnb_face *face);

/* Whether the land's grid leaves it in doubt that each side can be built within the main roads' grade, or that streets
 * will hardly notice theirs. */
bool cnb_may_be_too_steep(const cnb_landscape *land, const cnb_face *face);
