/* Brute-force checks of what the generator claims to get right by construction. */
#pragma once

#include <conurb/city.h>

/* False, with the first fault, unless across the whole city:
 * - roads meet only at shared nodes, and form one network;
 * - streets meet at 55 degrees or more, main roads at 30, and at most four at a node; but in a plan that was redrawn,
 *   any number of main roads may meet, at 12 degrees or more;
 * - lots are convex, overlap no lot, road or sidewalk, and front on a sidewalk;
 * - each built lot has one convex building, inside it;
 * - no building floats, is buried or is on a cliff, no road is too steep, and only bridges are over water. */
bool city_is_sound(const cnb_tables *city, const cnb_params *params, cnb_error *error);
