// What the ground's shaders, and those of the things on it, have in common. For fragment shaders.
#ifndef CNB_GROUND_GLSL
#define CNB_GROUND_GLSL
#include "light.glsl"
#include <conurb/countryside.h>
#include <conurb/cover.h>

// What falls from street lamps, and what strays from them and from windows into the back of a lot.
const vec3 SODIUM = vec3(1.15, 0.56, 0.17), COOL_WHITE = vec3(0.56, 0.66, 0.68), STRAY_LIGHT = vec3(0.075, 0.052, 0.03);
const vec3 YARD_PAVING = vec3(0.17, 0.16, 0.145), CANOPY = vec3(0.029, 0.054, 0.015), THATCH = vec3(0.016, 0.008, 0.01);

vec2 world_place(vec3 from_eye) {
    return from_eye.xy + 0.01 * vec2(frame.eye_cm.xy);
}

// 1 while something of this size can be seen, falling to 0 as it shrinks below a pixel.
float legible(float size_m, float blur_m) {
    return clamp(1.5 - blur_m / size_m, 0, 1);
}

vec3 lawn_colour(float moisture, float celsius, float watering) {
    return cnb_growth_colour(mix(moisture, 0.53, watering), celsius) * 0.85 + THATCH;
}

// Noise with a swell for each tree or bush.
cnb_swell crowns_at(vec2 world, float blur_m) {
    cnb_swell swell = cnb_swell_at(world.x, world.y, 9);
    float seen = legible(9, blur_m);
    return cnb_swell(swell.value * seen, swell.east * seen, swell.north * seen);
}

// Woods as a texture. It is their floor where they have trees, and stands for those where they have none.
vec3 canopy_colour(cnb_swell crowns, float tone, float celsius) {
    float relief = 0.9 * crowns.value - 6 * dot(vec2(crowns.east, crowns.north), frame.sky.to_sun.xy);
    vec3 leaves = mix(CANOPY, vec3(0.016, 0.036, 0.017), cnb_ramp(9, 1, celsius));
    leaves = mix(leaves, CNB_SNOW, 0.07 * cnb_snow_share(celsius));
    return leaves * (1 + vec3(0.9, 0.6, 0.3) * tone) * max(1 + relief, 0.3);
}

// `stray` is in units of STRAY_LIGHT.
vec3 ground_light(vec3 normal, exposure open, float stray) {
    return daylight(normal, open) + (IS_NIGHT ? STRAY_LIGHT * (stray * frame.sky.night) : vec3(0));
}
#endif
