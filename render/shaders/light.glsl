// The natural light on a surface. For fragment shaders.
#ifndef CNB_LIGHT_GLSL
#define CNB_LIGHT_GLSL
#include "air.glsl"
#include "noise.glsl"
#include "overlay.glsl"
#include "shade.glsl"

struct exposure {
    float sun, sky;
};

// This reads textures, so call it once, with the geometry's own normal.
exposure exposure_at(vec3 from_eye, vec3 normal) {
    float sky = sky_reach(from_eye, normal);
    // A little of the darkening shows in sunlight too, where it stands for shadows too fine for the maps.
    return exposure(sun_reach(from_eye, normal) * (0.7 + 0.3 * sky), sky);
}

vec3 daylight(vec3 normal, exposure open) {
    return frame.sky.sunlight * (max(dot(normal, frame.sky.to_sun), 0) * open.sun) + skylight(normal) * open.sky;
}

vec4 finish(vec3 colour, vec3 from_eye) {
    return through_air(overlaid(colour, from_eye), from_eye);
}
#endif
