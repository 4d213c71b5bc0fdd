#ifndef CNB_SURFACES_H
#define CNB_SURFACES_H

#define CNB_PATCH_WORDS 17u
#define CNB_HALF_ROAD_WORDS 23u
#define CNB_TILE_WORDS 20u
#define CNB_TREE_WORDS 5u
#define CNB_LAMP_WORDS 4u
#define CNB_CAR_WORDS 5u
#define CNB_YARD_WORDS 12u
#define CNB_LIGHT_WORDS 4u

/* The radius of a light's glow is at least this many pixels, but no more than the second. */
#define CNB_LEAST_GLOW_PIXELS 1.7f
#define CNB_WIDEST_GLOW_M 40.0f
/* A billboard reaches this much beyond a crown's radius, for its lumps. */
#define CNB_CROWN_MARGIN 1.15f

#endif
