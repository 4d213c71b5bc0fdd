// How much of the sun and of the sky a point sees, each from 0 to 1.
#ifndef CNB_SHADE_GLSL
#define CNB_SHADE_GLSL
#include "frame.glsl"

float sun_reach(vec3 from_eye, vec3 normal) {
    return 1;
}

float sky_reach(vec3 from_eye, vec3 normal) {
    return 0.8;
}

// Every surface's colour passes through this on its way to the pixel.
vec3 overlaid(vec3 colour, vec3 from_eye) {
    return colour;
}
#endif
