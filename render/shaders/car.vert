#version 450
// A quad that covers a car's bounds, in which car.frag traces its body.
#include "billboard.glsl"

// As car.frag describes them.
layout(location = 0) out vec3 sight;
layout(location = 1) flat out vec3 base;
layout(location = 2) flat out vec3 ahead;
layout(location = 3) flat out vec3 up;
layout(location = 4) flat out vec4 paint;

const vec3 HALF_SIZE = 0.5 * vec3(CNB_CAR_LENGTH_M, CNB_CAR_WIDTH_M, CNB_TALLEST_CAR_M);

void main() {
    part car = find_part(4, CNB_CAR_WORDS);
    vec4 pose = signed_bytes(words[car.word + 3]), look = unsigned_bytes(words[car.word + 4]);
    vec2 slope = pose.zw / CNB_PAVING_STEPS;
    base = car.origin + read_vec3(car.word);
    ahead = normalize(vec3(pose.xy, dot(pose.xy, slope)));
    up = normalize(vec3(-slope, 1));
    paint = vec4(from_srgb(look.rgb), look.w);

    vec3 centre = base + up * HALF_SIZE.z;
    float range_m = length(centre);
    mat3 axes = facing(-centre / range_m);
    vec3 reach = mat3(abs(ahead * axes), abs(cross(up, ahead) * axes), abs(up * axes)) * HALF_SIZE;
    bool is_seen = pixel_size(centre) < CNB_CAR_WIDTH_M; // smaller, it would only flicker
    float spread = is_seen ? range_m / max(range_m - reach.z, 0.2) : 0;
    sight = centre + axes * vec3(quad_corner(car.vertex) * reach.xy * spread, 0);
    gl_Position = project(car, sight);
}
