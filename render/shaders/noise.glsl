// Hashes, and patterns that are filtered to the pixel.
#ifndef CNB_NOISE_GLSL
#define CNB_NOISE_GLSL
#include <conurb/portable.h>

uint scramble(uint bits) {
    bits *= 0x9e3779b1u;
    bits ^= bits >> 15;
    return bits * 0x85ebca77u;
}

float chance(uint bits) {
    return float(int(scramble(bits) >> 8)) * (1.0 / 16777216);
}

vec2 stripes(vec2 at, vec2 share, vec2 blur) {
    return vec2(cnb_stripes(at.x, share.x, blur.x), cnb_stripes(at.y, share.y, blur.y));
}

#define between cnb_between

float cell_chance(vec2 cell) {
    ivec2 index = ivec2(floor(cell));
    return chance(scramble(uint(index.x)) + uint(index.y));
}

// Smooth noise about zero, which fades out as its cells shrink to a pixel.
float mottle(vec2 at, float cell_m, float blur_m) {
    vec2 cell = at / cell_m, share = smoothstep(0, 1, fract(cell));
    float south = mix(cell_chance(cell), cell_chance(cell + vec2(1, 0)), share.x);
    float north = mix(cell_chance(cell + vec2(0, 1)), cell_chance(cell + vec2(1, 1)), share.x);
    return (mix(south, north, share.y) - 0.5) * clamp(1.5 - 1.5 * blur_m / cell_m, 0, 1);
}
#endif
