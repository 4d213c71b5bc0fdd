/* What a patch of surface is made of. Shaders include this too. */
#ifndef CNB_MATERIALS_H
#define CNB_MATERIALS_H

#define CNB_MATERIAL_COUNTRY 0
#define CNB_MATERIAL_ASPHALT 1 /* with no markings */
#define CNB_MATERIAL_ROAD 2
#define CNB_MATERIAL_KERB 3
#define CNB_MATERIAL_SIDEWALK 4
#define CNB_MATERIAL_YARD 5
#define CNB_MATERIAL_GARDEN 6
#define CNB_MATERIAL_PARK 7
#define CNB_MATERIAL_WATER 8
#define CNB_MATERIAL_CONCRETE 9
#define CNB_MATERIAL_COPING 10 /* the top of a wall */

/* A patch's flags. */
#define CNB_CROSSING_AT_START 1
#define CNB_CROSSING_AT_END 2
#define CNB_DARK_AT_START 4
#define CNB_DARK_AT_END 8

#define CNB_SLOPE_STEPS 64
#define CNB_PAVING_STEPS 127

#define CNB_KERB_HEIGHT_M 0.14f
/* How far from a corner the curve of a kerb or of a centre line may begin. */
#define CNB_LONGEST_CURVE_M 6.0f
/* A junction changes a road's markings for this far. */
#define CNB_MARKED_APPROACH_M 24.0f
/* A road with this much on each side of its centre has marked lanes. */
#define CNB_LANED_HALF_WIDTH_M 6.4f
/* How far a building's walls rise above its top floor. */
#define CNB_PARAPET_M 0.8f

#endif
