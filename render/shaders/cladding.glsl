// What the fragment shaders of rings and of roofs share: reading skins, and lighting a cnb_surface.
#include "light.glsl"
#include "part.h"
#include <conurb/facade.h>

layout(constant_id = CNB_CONSTANT_OWN) const uint SOLID = 0;
layout(constant_id = CNB_CONSTANT_FACADE) const uint FACADE = 0;
const uint FACADE_NORMAL = 1, FACADE_RELIEF = 2, BASE_SKIN = 0, MIDDLE_SKIN = 1, TOP_SKIN = 2, ROOF_SKIN = 3;

struct skin_code {
    uint walls[4];
    uvec4 facts;
};

layout(binding = CNB_BIND_SKINS) readonly buffer skin_block { skin_code skins[]; };

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 place;
layout(location = 2) flat in vec4 face;
layout(location = 3) flat in uvec4 look;
layout(location = 0) out vec4 pixel;

// The light that streets throw on the lowest storeys.
const vec3 STREET_GLOW = vec3(0.5, 0.3, 0.13);

uint skin_in(uint slot) {
    return look.z >> 8 * slot & 0xff;
}

uint wall_word(uint slot) {
    return skins[skin_in(slot)].walls[look.y >> (slot == ROOF_SKIN ? 6 : 4) & 3];
}

cnb_cladding cladding_in(uint slot) {
    uvec4 facts = skins[skin_in(slot)].facts;
    return cnb_cladding(wall_word(facts.x >> 24 != 0 ? slot : MIDDLE_SKIN), facts.x, facts.y, facts.z, facts.w);
}

// How far a ray moves along `way` and `up` for each metre that it goes behind a surface.
vec2 drift(vec3 ray, mat3 axes) {
    vec3 seen = ray * axes;
    return FACADE == FACADE_RELIEF ? seen.xy / max(-seen.z, 0.08) : vec2(0);
}

// The axes are along the surface, up it and out of it.
cnb_spot spot_on(vec2 at, vec2 blur, mat3 axes) {
    vec2 sight = drift(normalize(from_eye), axes), sun = drift(-frame.sky.to_sun, axes);
    return cnb_spot(at.x, at.y, max(blur.x, 1e-3), max(blur.y, 1e-3), sight.x, sight.y, sun.x, sun.y, IS_NIGHT ? frame.sky.night : 0);
}

// Glass shows the sky above a ragged skyline, and dim streets below it. That skyline is made up: it is a little way along
// the ray, so it slides over a wall as the eye moves, and is highest where little of the sky is open.
vec3 reflection(vec3 ray, float along_m, float pane, exposure open) {
    float along = along_m / 70 + 1.5 * ray.x + ray.y + 0.1 * pane + cnb_byte_share(look.y, 0);
    float height_m = place.y + (ray.z + 0.02 * pane) * 120;
    float skyline_m = 30 + 90 * (1 - open.sky) + 150 * (abs(fract(along) - 0.5) + abs(fract(0.37 * along) - 0.5) - 0.5);
    float skyward = mix(0.45 + 0.25 * clamp(height_m / 100, -0.6, 0.6), 1, smoothstep(-25, 25, height_m - skyline_m));
    float glint = max(dot(ray, frame.sky.to_sun) + 0.02 * pane, 0);
    glint *= glint * glint * glint;
    glint *= glint * glint * glint;
    vec3 sky = sky_colour(normalize(vec3(ray.xy, 0.6 * abs(ray.z) + 0.07)));
    return mix(vec3(sky.g), sky, skyward * 0.8) * (skyward * (1 + 0.3 * pane)) + frame.sky.sunlight * (0.4 * glint * glint * open.sun);
}

vec4 lit(cnb_surface surface, cnb_spot spot, mat3 axes, float street_share) {
    exposure open = exposure_at(from_eye, axes[2]);
    vec3 normal = FACADE < FACADE_NORMAL ? axes[2] : normalize(axes * vec3(surface.tilt_x, surface.tilt_z, 1));
    float sunward = clamp(20 * dot(axes[2], frame.sky.to_sun), 0, 1);
    exposure reached = exposure(open.sun * surface.sun * sunward, open.sky * surface.sky);
    vec3 light = daylight(normal, reached) + (IS_NIGHT ? STREET_GLOW * (frame.sky.night * street_share) : vec3(0));

    vec3 ray = normalize(from_eye);
    float graze = 1 - abs(dot(ray, axes[2])), fresnel = 0.6 * graze * graze * graze * graze;
    vec3 tint = surface.glass / max(max(surface.glass.r, surface.glass.b), surface.glass.g + 1e-3);
    vec3 mirrored = reflection(reflect(ray, axes[2]), spot.x, surface.pane, open) * mix(vec3(1), tint, 0.5 * surface.mirror);
    vec3 glass = mix(surface.glass * light, mirrored, mix(surface.mirror, 1, fresnel));
    return finish(mix(surface.colour * light, glass, surface.glazed) + (IS_NIGHT ? surface.glow : vec3(0)), from_eye);
}
