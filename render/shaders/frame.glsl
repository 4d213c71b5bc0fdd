#ifndef CNB_FRAME_GLSL
#define CNB_FRAME_GLSL
#include "interface.h"
#include <conurb/materials.h>

layout(binding = CNB_BIND_FRAME) uniform frame_block { cnb_frame_data frame; };

// Whether any of the city's lights are on.
layout(constant_id = CNB_CONSTANT_NIGHT) const bool IS_NIGHT = false;

// Not of unit length.
vec3 towards_viewer(vec3 from_eye) {
    return frame.viewer.xyz - from_eye * frame.viewer.w;
}
#endif
