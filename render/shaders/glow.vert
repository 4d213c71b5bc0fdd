#version 450
// A light's glow never shrinks below a few pixels. It dims instead, though more slowly than a real one, as the eye
// would still pick it out.
#include "air.glsl"
#include "billboard.glsl"

layout(location = 0) out vec2 place;
layout(location = 1) flat out vec3 colour;

void main() {
    part light = find_part(4, CNB_LIGHT_WORDS);
    vec3 centre = light.origin + read_vec3(light.word);
    vec4 bytes = unsigned_bytes(words[light.word + 3]);
    float own_m = 0.1 * bytes.w, range_m = length(centre);
    float radius = min(length(vec2(own_m, CNB_LEAST_GLOW_PIXELS * pixel_size(centre))), CNB_WIDEST_GLOW_M);
    float share = own_m / radius;
    place = quad_corner(light.vertex);
    colour = from_srgb(bytes.rgb) * (frame.sky.night * clearness(centre) * 4 * share / (0.25 + 0.75 * sqrt(share)));

    // It is drawn nearer than it is, so that what carries it, and the ground, cut none of it off.
    float nearer = max(1 - min(radius, 3) / range_m, 0.5);
    vec3 offset = facing(-centre / range_m) * vec3(place * (IS_NIGHT ? radius : 0), 0);
    gl_Position = project(light, (centre + offset) * nearer);
}
