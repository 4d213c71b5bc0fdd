/* What the shaders of buildings' parts are specialised for: a solid, or a box. */
#ifndef CNB_SHADERS_PART_H
#define CNB_SHADERS_PART_H

#include <conurb/solids.h>

#define CNB_PART_WORDS 12u
/* A prism on a parallelogram, so that only two of its walls can face the viewer. */
#define CNB_SOLID_BOX CNB_SOLIDS
/* A ring's walls that are drawn. */
#define CNB_DRAWN_WALLS(solid) ((solid) == CNB_SOLID_BOX ? 2u : (solid) == CNB_SOLID_PRISM ? 3u : CNB_RING_SIDES(solid))

#endif
