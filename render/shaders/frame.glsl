#ifndef CNB_FRAME_GLSL
#define CNB_FRAME_GLSL
#include "interface.h"
#include <conurb/materials.h>

layout(binding = CNB_BIND_FRAME) uniform frame_block { cnb_frame_data frame; };
#endif
