// What the vertex shaders of rings and of roofs share.
#include "part.h"
#include "pull.glsl"

layout(constant_id = CNB_CONSTANT_OWN) const uint SOLID = 0;

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec4 place;
layout(location = 2) flat out vec4 face;
layout(location = 3) flat out uvec4 look; // the words of a cnb_part from its height to its bands

struct solid {
    vec3 base;
    vec2 c0, c1, c2, c3;
    vec2 settings;
    float foot, top;
};

vec2 corner_of(uint word) {
    return 0.01 * vec2(int(word << 16) >> 16, int(word) >> 16);
}

solid read_solid(part from) {
    uint at = from.word;
    look = uvec4(words[at + 7], words[at + 8], words[at + 9], words[at + 10]);
    uint settings = SOLID == CNB_SOLID_BOX || SOLID == CNB_SOLID_PRISM ? 0 : words[at + 11];
    return solid(from.origin + read_vec3(at), corner_of(words[at + 3]), corner_of(words[at + 4]), corner_of(words[at + 5]),
                 corner_of(words[at + 6]), vec2(ivec2(settings & 0xffff, settings >> 16)) / 32768,
                 -CNB_PLINTH_STEP_M * CNB_FLOAT(look.x >> 16 & 0xff), CNB_HEIGHT_STEP_M * CNB_FLOAT(look.x & 0xffff));
}

// From the solid's base.
vec3 stretched(solid over, cnb_unit_point point) {
    return vec3(mix(mix(over.c0, over.c1, point.along), mix(over.c3, over.c2, point.along), point.across),
                mix(over.foot, over.top, point.up));
}
