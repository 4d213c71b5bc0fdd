// What a fragment shader has, to fill one canvas from another.
#include "interface.h"

layout(push_constant) uniform push_block { cnb_filter_data push; };
layout(binding = 0) uniform sampler2DArray source;

layout(location = 0) in vec2 place; // from 0 to 1 across both
layout(location = 0) out vec4 texel;
