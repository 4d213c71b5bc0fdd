#version 450
// Edges are dark by day and pale by night, and fainter far away, where they crowd together.
#include "frame.glsl"

layout(location = 0) out vec4 pixel;

void main() {
    float pixel_m = frame.pixel_angle / gl_FragCoord.w;
    pixel = vec4(mix(vec3(0.005, 0.01, 0.03), vec3(0.25, 0.5, 0.6), frame.sky.night), 0.92 / (1 + 0.2 * pixel_m));
}
