// Rivers, lakes and the sea: a rippled mirror over the colour of their depths.
#ifndef CNB_WATER_GLSL
#define CNB_WATER_GLSL
#include "light.glsl"
#include <conurb/cover.h>

const float WAVE_SLOPE = 0.24;

vec2 slope_at_corner(uint key) {
    uint bits = scramble(key);
    return vec2(ivec2(bits >> 16, bits & 0xffffu));
}

// The slope of waves of one size, and the mean square of what is left out because a pixel cannot show it.
vec3 waves_of(vec2 at, mat2 turn, float length_m, float blur_m) {
    vec2 cell = turn * at * (vec2(1, 0.45) / length_m), share = smoothstep(0, 1, fract(cell));
    ivec2 index = ivec2(floor(cell));
    uint west = uint(index.x) * 0x2c1b3c6du + uint(index.y), east = west + 0x2c1b3c6du;
    vec2 slope = mix(mix(slope_at_corner(west), slope_at_corner(east), share.x),
                     mix(slope_at_corner(west + 1), slope_at_corner(east + 1), share.x), share.y);
    float seen = clamp(1.25 - 0.8 * blur_m / length_m, 0, 1);
    return vec3((slope / 65535 - 0.5) * seen, 0.08 * (1 - seen * seen));
}

// Three sizes, which drift apart and so keep changing.
vec3 ripples(vec2 at, float gust, float blur_m) {
    vec2 drift = frame.sky.wave_shift_m.xy;
    vec3 sum = waves_of(at + drift, mat2(0.94, -0.34, 0.34, 0.94), 4.2, blur_m) * vec3(0.55, 0.55, 0.3) +
               waves_of(at - 0.6 * drift.yx, mat2(0.87, 0.5, -0.5, 0.87), 1.1, blur_m) +
               waves_of(at - 0.3 * drift, mat2(0.6, -0.8, 0.8, 0.6), 0.25, blur_m);
    float slope = WAVE_SLOPE * (1 + 0.9 * gust);
    return sum * vec3(slope, slope, slope * slope);
}

// The city as a disc of low lights, which the waves draw out into streaks towards the eye.
vec3 mirrored_lights(vec3 from_eye, vec3 ray, vec2 slope) {
    vec2 heading = normalize(ray.xy + 1e-6), to_city = frame.sky.city_from_eye.xy - from_eye.xy;
    float along = dot(to_city, heading), aside = to_city.x * heading.y - to_city.y * heading.x;
    float half_chord = sqrt(max(frame.sky.city_radius * frame.sky.city_radius - aside * aside, 0));
    float amount = clamp(min(2 * half_chord, along + half_chord) / 900, 0, 1);
    float top = 0.08 + 35 / max(along - half_chord, 150);
    float height = (abs(ray.z) + 1.2 * dot(slope, heading)) / top, fade = 1 / (1 + height * height);

    vec2 bearing = heading + 0.05 * slope;
    float lamps = 0.5 + mottle(bearing, 0.011, frame.pixel_angle), hue = mottle(bearing + 7, 0.027, frame.pixel_angle);
    vec3 colour = mix(vec3(1, 0.5, 0.17), vec3(0.7, 0.75, 0.8), smoothstep(0.05, 0.45, hue));
    return colour * (frame.sky.night * amount * fade * fade * (0.05 + 0.75 * lamps * lamps * lamps));
}

// The share of the facets that tilt so as to show the Sun or the Moon (Cox and Munk, 1954), times what each reflects.
float glitter(vec3 ray, vec3 waves) {
    vec3 halfway = frame.sky.to_sun - ray;
    vec2 tilt = halfway.xy / max(halfway.z, 1e-3) + waves.xy;
    float roughness = waves.z + 0.002, graze = 1 - 0.5 * length(halfway), square = graze * graze;
    return exp(-dot(tilt, tilt) / roughness) / roughness * (0.02 + square * square * graze) * 0.035 / (abs(ray.z) + 0.12);
}

// `ripple` is broad noise about zero: where the wind ruffles the water, and where ice forms first.
vec3 shade_water(vec3 from_eye, vec3 climate, float ripple, exposure open) {
    float range_m = length(from_eye), celsius = climate.y + 2 * ripple;
    vec3 ray = from_eye / range_m;
    float liquid = 1 - cnb_ramp(-3, -6, celsius + 0.5 * climate.z);
    vec3 waves = ripples(from_eye.xy + 0.01 * vec2(frame.eye_cm.xy), ripple,
                         range_m * frame.pixel_angle * inversesqrt(abs(ray.z) + 1e-3));

    // From a low angle, the facets that face the eye hide the others. So far water mirrors higher sky, and less of it.
    float facing = clamp(abs(ray.z) + 0.6 * dot(ray.xy, waves.xy) + 0.5 * sqrt(waves.z), 0.02, 1);
    float graze = 1 - facing, square = graze * graze, mirror = liquid * (0.035 + 0.9 * square * square * graze);
    vec3 mirrored = sky_colour(normalize(vec3(ray.xy - waves.xy * facing, 2 * facing - abs(ray.z))));
    if (IS_NIGHT)
        mirrored += mirrored_lights(from_eye, ray, waves.xy);

    vec3 depths = cnb_water_colour(climate.z, celsius) * daylight(vec3(0, 0, 1), open) * (1 - 0.35 * liquid);
    return mix(depths, mirrored * open.sky, mirror) + frame.sky.sunlight * (liquid * open.sun * glitter(ray, waves));
}
#endif
