#version 450
#include "ground.glsl"
#include "tile.glsl"
#include "water.glsl"

void main() {
    vec2 world = world_place(from_eye);
    float blur_m = length(fwidth(from_eye.xy));
    float ripple = 0.4 * mottle(world, 38, blur_m) + 0.6 * mottle(mat2(0.8, 0.6, -0.6, 0.8) * world, 290, blur_m);
    pixel = finish(shade_water(from_eye, climate, ripple, exposure_at(from_eye, vec3(0, 0, 1))), from_eye);
}
