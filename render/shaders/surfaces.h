#ifndef CNB_SURFACES_H
#define CNB_SURFACES_H

#define CNB_PATCH_WORDS 16u
#define CNB_HALF_ROAD_WORDS 22u
#define CNB_TILE_WORDS 20u

#endif
