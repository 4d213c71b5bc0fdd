/* Edits to a plan whose extent is fixed. Each leaves alone the key, border and brief of a district that it does not
 * touch, and only the roads that it makes are tried against the land. */
#pragma once

#include "pipeline/crew.h"

#include <conurb/generate.h>

/* Splits the template's faces that are too large, adds the scene's roads, and then sets the districts that it names. */
bool cnb_redraw_plan(const cnb_crew *crew, cnb_city *city, cnb_warner warner, cnb_error *error);

bool cnb_apply_choices(const cnb_crew *crew, cnb_tables *plan, cnb_error *error);
