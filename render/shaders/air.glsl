// Sun, sky and haze, in linear colour.
#ifndef CNB_AIR_GLSL
#define CNB_AIR_GLSL
#include "frame.glsl"

const vec3 HORIZON = vec3(0.60, 0.71, 0.86), ZENITH = vec3(0.13, 0.30, 0.68);

// What a mirror shows of the sky in a unit direction: no sun's disc, and no stars.
vec3 sky_colour(vec3 ray) {
    float low = 1 - clamp(ray.z, 0, 1);
    low *= low;
    return mix(ZENITH, HORIZON, low * low) * (1 - 0.97 * frame.sky.night);
}

// What falls on an open surface from the sky and the ground.
vec3 skylight(vec3 normal) {
    return mix(vec3(0.17, 0.15, 0.14), vec3(0.28, 0.35, 0.48), 0.5 + 0.5 * normal.z) * (1 - 0.92 * frame.sky.night);
}

// The pixel for some light that has come this far: hazed and tone mapped.
vec4 through_air(vec3 colour, vec3 from_eye) {
    float eye_m = max(0.01 * float(frame.eye_cm.z), 0);
    float depth = frame.sky.fog_per_m * length(from_eye) / (1 + eye_m / 1400);
    return vec4(mix(sky_colour(vec3(1, 0, 0)), colour, exp(-depth * depth / (depth + 0.25))), 1);
}

// The share of a small light that arrives.
float clearness(vec3 from_eye) {
    return exp(-frame.sky.fog_per_m * length(from_eye));
}
#endif
