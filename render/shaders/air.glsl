// Sun, sky and haze, in linear colour.
#ifndef CNB_AIR_GLSL
#define CNB_AIR_GLSL
#include "frame.glsl"

const float HAZE_HEIGHT_M = 700;
// Haze scatters blue most, so what is a little way off turns blue before it turns pale.
const vec3 HAZE_SCATTERING = vec3(0.78, 0.95, 1.25);

// 1 straight towards the sky's bright side, falling quickly to 0 away from it.
float towards_light(vec3 ray) {
    float near = 0.5 + 0.5 * dot(ray, frame.sky.bright_side);
    return near * near / (3 - 2 * near);
}

vec3 horizon_colour(float towards) {
    return mix(frame.sky.horizon_away.rgb, frame.sky.horizon_towards.rgb, towards * towards);
}

vec3 aureole(float towards) {
    return frame.sky.aureole.rgb * (0.012 * towards / (1.012 - towards));
}

// What a mirror shows of the sky in a unit direction: no sun's disc, and no stars.
vec3 sky_colour(vec3 ray) {
    float towards = towards_light(ray), rise = max(ray.z, 0);
    float low = 1 - rise, lowest = 1 / (1 + rise * (4 + 70 * rise));
    low *= low;
    vec3 above = mix(frame.sky.zenith.rgb, mix(frame.sky.low_away.rgb, frame.sky.low_towards.rgb, towards), low * low);
    return mix(above, horizon_colour(towards), lowest * low) + aureole(towards);
}

// What falls on an open surface from the sky and the ground.
vec3 skylight(vec3 normal) {
    float facing = 0.5 + 0.5 * dot(normal.xy, frame.sky.bright_side.xy);
    return mix(frame.sky.from_below.rgb, frame.sky.from_above.rgb, 0.5 + 0.5 * normal.z) +
           frame.sky.from_side.rgb * (facing * facing);
}

// A film's curve: a slight toe, middle tones almost as they are, and a long shoulder that reaches white near 4.
vec3 tone_mapped(vec3 light) {
    return light * (light + 0.105) / (light * (0.97 * light + 0.24) + 0.175);
}

// In the dark an eye sees less colour, and all of it bluer.
vec3 as_seen_by_night(vec3 light) {
    float grey = dot(light, vec3(0.3, 0.55, 0.15));
    return mix(light, grey * vec3(0.55, 0.9, 2.1), frame.sky.night * 0.75 / (1 + 110 * grey));
}

// The optical depth of a path. Haze thins with height, so a view from far above stays clear.
float haze_depth(vec3 from_eye, float range_m) {
    float middle_m = max(0.01 * float(frame.eye_cm.z) + 0.5 * from_eye.z, 0);
    return frame.sky.fog_per_m * HAZE_HEIGHT_M * range_m / (HAZE_HEIGHT_M + middle_m);
}

// The pixel for some light that has come this far: hazed and tone mapped.
vec4 through_air(vec3 colour, vec3 from_eye) {
    float square = dot(from_eye, from_eye) + 1e-6, per_m = inversesqrt(square);
    float depth = haze_depth(from_eye, square * per_m), towards = towards_light(from_eye * per_m);
    // What is near stays clearer than in real air, which keeps the foreground's contrast.
    vec3 veil = HAZE_SCATTERING * (depth * (0.14 + depth * (1 + 0.3 * depth * depth)));
    vec3 sent = IS_NIGHT ? as_seen_by_night(max(colour, 0)) : max(colour, 0);
    return vec4(tone_mapped((sent + veil * (horizon_colour(towards) + aureole(towards))) / (1 + veil)), 1);
}

// The share of a small light that arrives.
float clearness(vec3 from_eye) {
    return exp(-haze_depth(from_eye, length(from_eye)));
}
#endif
