#version 450
#include "light.glsl"
#include "pull.glsl"

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec2 place;     // metres along the first edge, and to the left of it
layout(location = 2) flat out vec4 road; // the reach of its junctions, its half width and its length
layout(location = 3) flat out uint material;
layout(location = 4) flat out vec3 light;

void main() {
    part quad = find_part(4, CNB_PATCH_WORDS);
    vec3 c0 = read_vec3(quad.word), c1 = read_vec3(quad.word + 3);
    vec3 normal = cross(read_vec3(quad.word + 6) - c0, read_vec3(quad.word + 9) - c1);
    vec2 start = c0.xy, edge = c1.xy - start;
    vec3 corner = read_vec3(quad.word + 3 * quad.vertex);
    float span = max(length(edge), 1e-3);
    vec2 offset = corner.xy - start;

    from_eye = quad.origin + corner;
    place = vec2(dot(edge, offset), edge.x * offset.y - edge.y * offset.x) / span;
    road = vec4(read_vec3(quad.word + 13), span);
    material = words[quad.word + 12];
    light = daylight(normalize(normal + vec3(0, 0, 1e-6)), 0.75);
    gl_Position = project(quad, from_eye);
}
