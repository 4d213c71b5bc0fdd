// A fixed afternoon: sun, sky and haze, in linear colour.
#include "frame.glsl"

const vec3 TO_SUN = normalize(vec3(-0.76, -0.16, 0.63));
const vec3 SKYLIGHT = vec3(0.28, 0.35, 0.48);
const vec3 BOUNCE = vec3(0.17, 0.15, 0.14);
const vec3 HORIZON = vec3(0.60, 0.71, 0.86);
const vec3 ZENITH = vec3(0.13, 0.30, 0.68);
const float HAZE_HEIGHT_M = 1400;

vec3 sky_colour(float rise) {
    float low = 1 - clamp(rise, 0, 1);
    low *= low;
    return mix(ZENITH, HORIZON, low * low);
}

vec3 daylight(vec3 normal, float openness) {
    return frame.sunlight.rgb * max(dot(normal, TO_SUN), 0) * (0.5 + 0.5 * openness) +
           mix(BOUNCE, SKYLIGHT, 0.5 + 0.5 * normal.z) * openness;
}

// Haze thins with height, so a view from far above stays clear.
vec4 through_air(vec3 colour, vec3 from_eye) {
    float eye_m = max(0.01 * float(frame.eye_cm.z), 0);
    float depth = frame.fog_per_m * length(from_eye) / (1 + eye_m / HAZE_HEIGHT_M);
    // What is near stays clearer than in real air, which keeps the foreground's contrast.
    return vec4(mix(HORIZON, colour, exp(-depth * depth / (depth + 0.25))), 1);
}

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
