/* What a patch of surface is made of, and the kinds of furniture. Shaders include this too. */
#ifndef CNB_MATERIALS_H
#define CNB_MATERIALS_H

#define CNB_MATERIAL_COUNTRY 0
#define CNB_MATERIAL_ASPHALT 1 /* with no markings */
#define CNB_MATERIAL_ROAD 2
#define CNB_MATERIAL_KERB 3
#define CNB_MATERIAL_SIDEWALK 4
#define CNB_MATERIAL_YARD 5
#define CNB_MATERIAL_BACKLAND 6 /* a paved block so deep that parts are left green */
#define CNB_MATERIAL_GARDEN 7
#define CNB_MATERIAL_PARK 8
#define CNB_MATERIAL_WATER 9
#define CNB_MATERIAL_CONCRETE 10
#define CNB_MATERIAL_COPING 11 /* the top of a wall */

/* A patch's flags. */
#define CNB_CROSSING_AT_START 1
#define CNB_CROSSING_AT_END 2
#define CNB_DARK_AT_START 4
#define CNB_DARK_AT_END 8
#define CNB_MAIN_ROAD 16
#define CNB_FIRST_LAMP_HERE 32 /* a street's lamps are on one side and then the other; a main road's are in pairs */
#define CNB_OFF_GROUND 64      /* on a bridge or a bank, or in a tunnel */

#define CNB_TREE_BROADLEAF 0
#define CNB_TREE_CONIFER 1
#define CNB_TREE_SHRUB 2
#define CNB_TREE_PALM 3

#define CNB_BODY_SALOON 0
#define CNB_BODY_HATCHBACK 1
#define CNB_BODY_VAN 2

#define CNB_YARD_GARDEN 0
#define CNB_YARD_COURT 1 /* behind a terrace */
#define CNB_YARD_PLAZA 2
#define CNB_YARD_DEPOT 3

#define CNB_SLOPE_STEPS 64
#define CNB_PAVING_STEPS 127
#define CNB_YARD_STEPS 2

#define CNB_KERB_HEIGHT_M 0.14f
/* How far from a corner the curve of a kerb or of a centre line may begin. */
#define CNB_LONGEST_CURVE_M 6.0f
/* A junction changes a road's markings for this far. */
#define CNB_MARKED_APPROACH_M 24.0f
/* A road with this much on each side of its centre has marked lanes. */
#define CNB_LANED_HALF_WIDTH_M 6.4f
/* How far from the kerb a lamp's head hangs over the road. */
#define CNB_LAMP_OVERHANG_M 1.3f
#define CNB_BAY_WIDTH_M 2.5f
#define CNB_CAR_LENGTH_M 4.4f
#define CNB_CAR_WIDTH_M 1.76f
#define CNB_TALLEST_CAR_M 1.95f
/* How far a building's walls rise above its top floor. */
#define CNB_PARAPET_M 0.8f

#endif
