#version 450
// A binomial blur of five taps, push.stride apart. push.amounts says how much of it each channel takes.
#include "filter.glsl"

vec4 tap(int strides) {
    ivec2 at = clamp(ivec2(gl_FragCoord.xy) + strides * push.stride, ivec2(0), textureSize(source, 0).xy - 1);
    return texelFetch(source, ivec3(at, 0), 0);
}

void main() {
    vec4 own = tap(0);
    texel = own + push.amounts * (0.25 * (tap(-1) - own + (tap(1) - own)) + 0.0625 * (tap(-2) - own + (tap(2) - own)));
}
