#pragma once

#include "land/landscape.h"
#include "plan/routes.h"

/* How much of a main road the land allows. It stops short of what is too steep, kept clear or off the land, and of
 * water too wide to bridge. It leaves the arena failed when out of memory. */
cnb_passage cnb_find_passage(const cnb_measures *measures, const cnb_landscape *land, const cnb_route *route,
                             cnb_arena *arena);
