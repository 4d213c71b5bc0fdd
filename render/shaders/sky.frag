#version 450
#include "air.glsl"

layout(location = 0) in vec3 ray;
layout(location = 0) out vec4 pixel;

void main() {
    pixel = vec4(sky_colour(normalize(ray)), 1);
}
