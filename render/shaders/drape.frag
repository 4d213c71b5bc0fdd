#version 450
// From the depths of the ground and of what stands on it, two canopies, in metres above the middle of their cascade.
// Both stay near the ground, so that a tower darkens the street as a tall house does, and not the whole district.
#include "filter.glsl"

float height_m(int layer) {
    return (texelFetch(source, ivec3(gl_FragCoord.xy, layer), 0).r - 0.5) * push.amounts.x;
}

void main() {
    float ground_m = height_m(0), above_m = max(height_m(1) - ground_m, 0);
    texel = vec4(ground_m + vec2(min(above_m, CNB_LOW_CANOPY_M), above_m / (1 + above_m / CNB_HIGH_CANOPY_M)), 0, 0);
}
