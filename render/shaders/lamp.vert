#version 450
// A post, and an arm that ends in a head. Each is a ribbon that turns about its own length to face the viewer.
#include "billboard.glsl"

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec3 normal;
// Across the ribbon from -1 to 1; and the metres that are left of the arm, or 0 on the post.
layout(location = 2) out vec2 place;

const float POST_RADIUS_M = 0.075, HEAD_RADIUS_M = 0.11, ARM_RISE_M = 0.35, BEYOND_LIGHT_M = 0.35;

void main() {
    part lamp = find_part(8, CNB_LAMP_WORDS);
    uint last = words[lamp.word + 3];
    bool is_post = lamp.vertex < 4;
    vec2 corner = quad_corner(lamp.vertex % 4), size = 0.1 * unsigned_bytes(last).zw + vec2(0, BEYOND_LIGHT_M);
    vec3 foot = lamp.origin + read_vec3(lamp.word), elbow = foot + vec3(0, 0, size.x - ARM_RISE_M);
    vec3 from = is_post ? foot : elbow;
    vec3 to = is_post ? elbow : elbow + vec3(normalize(signed_bytes(last).xy) * size.y, ARM_RISE_M);

    vec3 to_viewer = normalize(towards_viewer(to)), aside = corner.x * normalize(cross(to - from, to_viewer) + 1e-6);
    float radius = is_post ? POST_RADIUS_M * (0.95 - 0.25 * corner.y) : HEAD_RADIUS_M;
    bool is_seen = pixel_size(foot) < 4 * POST_RADIUS_M; // thinner, it would break into flickering dots
    from_eye = (corner.y > 0 ? to : from) + aside * (is_seen ? radius : 0);
    normal = aside + 0.5 * to_viewer;
    place = vec2(corner.x, is_post || corner.y > 0 ? 0 : size.y);
    gl_Position = project(lamp, from_eye);
}
