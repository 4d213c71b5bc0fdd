#version 450
#include "ground.glsl"

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec3 normal;
// As lamp.vert describes it.
layout(location = 2) in vec2 place;
layout(location = 0) out vec4 pixel;

const vec3 PAINTED_STEEL = vec3(0.1, 0.11, 0.11);

void main() {
    if (abs(place.x) > mix(1.1, 0.38, cnb_ramp(0.55, 0.85, place.y)))
        discard;
    vec3 outward = normalize(normal);
    pixel = finish(PAINTED_STEEL * ground_light(outward, exposure_at(from_eye, outward), 5), from_eye);
}
