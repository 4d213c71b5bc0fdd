#include "light.glsl"
#include <conurb/cover.h>

vec3 shade_water(vec3 from_eye, vec3 climate, float ripple, exposure open) {
    vec3 ray = normalize(from_eye), colour = cnb_water_colour(climate.z, climate.y + 2 * ripple);
    float graze = 1 - abs(ray.z), glint = graze * graze;
    return mix(colour * daylight(vec3(0, 0, 1), open), sky_colour(vec3(ray.xy, abs(ray.z) + 0.12 + 0.1 * ripple)), 0.03 + 0.6 * glint * glint * graze);
}
