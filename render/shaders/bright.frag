#version 450
// The bright part of a square of sixteen pixels.
#include "filter.glsl"

const float THRESHOLD = 0.25;

vec3 bright(vec2 pixels) {
    vec3 colour = textureLod(source, vec3(place + pixels / vec2(textureSize(source, 0).xy), 0), 0).rgb;
    float peak = max(colour.r, max(colour.g, colour.b));
    return colour * (peak * peak / (peak * peak + THRESHOLD * THRESHOLD));
}

void main() {
    texel = vec4(0.25 * (bright(vec2(-1, -1)) + bright(vec2(1, -1)) + bright(vec2(-1, 1)) + bright(vec2(1, 1))), 1);
}
