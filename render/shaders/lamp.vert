#version 450
// A post, an arm and a head, each a ribbon that turns about its own length to face the viewer.
#include "billboard.glsl"

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec3 normal;

const float POST_RADIUS_M = 0.075, ARM_RISE_M = 0.4, HEAD_HALF_LENGTH_M = 0.38;

void main() {
    part lamp = find_part(12, CNB_LAMP_WORDS);
    uint ribbon = lamp.vertex / 4, last = words[lamp.word + 3];
    vec2 corner = quad_corner(lamp.vertex % 4), size = 0.1 * unsigned_bytes(last).zw;
    vec3 foot = lamp.origin + read_vec3(lamp.word), way = vec3(normalize(signed_bytes(last).xy), 0);
    vec3 elbow = foot + vec3(0, 0, size.x - ARM_RISE_M), head = foot + vec3(0, 0, size.x) + way * size.y;
    vec3 wrist = head - way * HEAD_HALF_LENGTH_M;
    vec3 from = ribbon == 0 ? foot : ribbon == 1 ? elbow : wrist;
    vec3 to = ribbon == 0 ? elbow : ribbon == 1 ? wrist : head + way * HEAD_HALF_LENGTH_M;

    vec3 to_viewer = normalize(towards_viewer(to)), aside = corner.x * normalize(cross(to - from, to_viewer) + 1e-6);
    float radius = POST_RADIUS_M * (ribbon == 2 ? 1.4 : ribbon == 0 && corner.y < 0 ? 1.2 : 0.65);
    bool is_seen = pixel_size(foot) < 4 * POST_RADIUS_M; // thinner, it would break into flickering dots
    from_eye = (corner.y > 0 ? to : from) + aside * (is_seen ? radius : 0);
    normal = aside + 0.5 * to_viewer;
    gl_Position = project(lamp, from_eye);
}
