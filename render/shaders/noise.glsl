// Hashes, and patterns that are filtered to the pixel.
#ifndef CNB_NOISE_GLSL
#define CNB_NOISE_GLSL

uint scramble(uint bits) {
    bits *= 0x9e3779b1u;
    bits ^= bits >> 15;
    return bits * 0x85ebca77u;
}

float chance(uint bits) {
    return float(int(scramble(bits) >> 8)) * (1.0 / 16777216);
}

// How much of a pixel `blur` wide is covered by stripes of the given share, centred on the half-integers.
// The exact box filter: it fades to the mean with distance, and does not shimmer.
vec2 stripes(vec2 at, vec2 share, vec2 blur) {
    vec2 width = max(blur, 1e-3), start = at - 0.5 * (1 - share) - 0.5 * width, end = start + width;
    return ((floor(end) - floor(start)) * share + min(fract(end), share) - min(fract(start), share)) / width;
}

// How much of a pixel `blur` wide lies between two values.
float between(float at, float from, float to, float blur) {
    float width = max(blur, 1e-3);
    return clamp((min(at + 0.5 * width, to) - max(at - 0.5 * width, from)) / width, 0, 1);
}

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
