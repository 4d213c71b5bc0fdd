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

// Smooth noise, from -0.5 to 0.5 each way.
vec2 slope_at(vec2 cell) {
    vec2 share = smoothstep(0, 1, fract(cell));
    ivec2 index = ivec2(floor(cell));
    uint west = uint(index.x) * 0x2c1b3c6du + uint(index.y), east = west + 0x2c1b3c6du;
    return mix(mix(slope_at_corner(west), slope_at_corner(east), share.x),
               mix(slope_at_corner(west + 1), slope_at_corner(east + 1), share.x), share.y) / 65535 - 0.5;
}

// The slope of the waves that a pixel can show, and the mean square slope of those that it cannot. Their sizes drift
// apart, and so keep changing. The loop ends early because a software device can skip nothing else.
vec3 ripples(vec2 at, float gust, float blur_m) {
    vec3 sum = vec3(0, 0, 0.55 * 0.55 + 1 + 1);
    float weight = 0.55;
    for (float length_m = 4.2; length_m > max(0.2, 0.64 * blur_m); length_m /= 4) {
        at = mat2(0.8, -0.6, 0.6, 0.8) * at + 0.5 * frame.sky.wave_shift_m.xy;
        float seen = weight * min(1.25 - 0.8 * blur_m / length_m, 1);
        sum += vec3(slope_at(at * vec2(1, 0.45) / length_m), -seen) * seen;
        weight = 1;
    }
    float slope = WAVE_SLOPE * (1 + 0.9 * gust);
    return sum * vec3(slope, slope, 0.08 * slope * slope);
}

// How much of a mound of lights is seen from a point on the water, along a heading and `rise` upward.
float share_of_glow(vec4 glow, vec2 from_eye, vec2 heading, float rise) {
    vec2 to_middle = glow.xy - from_eye;
    float along = dot(to_middle, heading), aside = (to_middle.x * heading.y - to_middle.y * heading.x) / (glow.w + 1);
    float bulk = max(1 - aside * aside, 0), ahead = clamp(0.5 + 0.5 * along / (glow.w + 1), 0, 1);
    float height = rise / (0.06 + glow.z * bulk / max(along - 0.5 * glow.w, 150 + 2 * glow.z));
    float fade = 1 / (1 + height * height);
    return bulk * ahead * fade * fade * min(glow.z * 0.01, 1.5);
}

// The city's lights, which the waves draw out into streaks towards the eye.
vec3 mirrored_lights(vec3 from_eye, vec3 ray, vec2 slope) {
    vec2 heading = normalize(ray.xy + 1e-6), bearing = heading + 0.05 * slope;
    float rise = abs(ray.z) + 1.2 * dot(slope, heading);
    float low = share_of_glow(frame.sky.city, from_eye.xy, heading, rise);
    float tall = share_of_glow(frame.sky.downtown, from_eye.xy, heading, rise);
    float lamps = 0.5 + mottle(bearing, 0.011, frame.pixel_angle), hue = mottle(bearing + 7, 0.027, frame.pixel_angle);
    vec3 offices = mix(vec3(0.7, 0.5, 0.25), vec3(0.4, 0.52, 0.65), smoothstep(-0.1, 0.3, hue));
    return (vec3(2.6, 1.3, 0.45) * low + offices * tall) * (frame.sky.night * (0.05 + 0.75 * lamps * lamps * lamps));
}

// The share of the facets that tilt so as to show the Sun or the Moon (Cox and Munk, 1954), times what each reflects.
float glitter(vec3 ray, vec3 waves) {
    vec3 halfway = frame.sky.to_sun - ray;
    vec2 tilt = halfway.xy / max(halfway.z, 1e-3) + waves.xy;
    float roughness = waves.z + 0.002, graze = 1 - 0.5 * length(halfway), square = graze * graze;
    float facets = exp(-dot(tilt, tilt) / roughness) / roughness;
    return min(facets * (0.02 + square * square * graze) * 0.035 / (abs(ray.z) + 0.12), 1.5);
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
