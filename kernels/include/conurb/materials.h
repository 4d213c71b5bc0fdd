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

#define CNB_SLOPE_STEPS 64

/* A road with this much on each side of its centre has marked lanes. */
#define CNB_LANED_HALF_WIDTH_M 6.4f
/* How far a building's walls rise above its top floor. */
#define CNB_PARAPET_M 0.8f

#endif
