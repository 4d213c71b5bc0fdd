#version 450
#include "light.glsl"
#include "pull.glsl"

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec4 place; // metres along the first edge and to the left of it; then the same for the kerb
layout(location = 2) out vec4 light; // and how far into the dark of a tunnel
layout(location = 3) out vec4 sight; // from the eye: along the kerb, to its left, and up from the paving; the height over the gutter
layout(location = 4) flat out vec3 size;   // the lengths of the first edge and of the kerb, and the road's half width
layout(location = 5) flat out ivec4 facts; // the words of a cnb_patch after its corners

vec2 along_and_left(vec2 way, vec2 span) {
    return vec2(dot(way, span), way.x * span.y - way.y * span.x);
}

void main() {
    part quad = find_part(4, CNB_PATCH_WORDS);
    vec3 c0 = read_vec3(quad.word), c1 = read_vec3(quad.word + 3), c2 = read_vec3(quad.word + 6), c3 = read_vec3(quad.word + 9);
    facts = ivec4(words[quad.word + 12], words[quad.word + 13], words[quad.word + 14], words[quad.word + 15]);
    int material = facts.x & 0xff, flags = facts.x >> 8;
    bool is_end = quad.vertex == 1 || quad.vertex == 2, is_far = quad.vertex >= 2;
    bool is_road = material == CNB_MATERIAL_ROAD || material == CNB_MATERIAL_ASPHALT;
    vec3 corner = is_far ? (is_end ? c2 : c3) : (is_end ? c1 : c0);
    vec2 edge = c1.xy - c0.xy, kerb_start = is_road ? c3.xy : c0.xy, kerb = is_road ? c2.xy - c3.xy : edge;
    size.xy = max(vec2(length(edge), length(kerb)), 1e-3);
    edge /= size.x;
    kerb /= size.y;
    size.z = min(along_and_left(edge, c2.xy - c0.xy).y, along_and_left(edge, c3.xy - c0.xy).y);

    from_eye = quad.origin + corner;
    place = vec4(along_and_left(edge, corner.xy - c0.xy), along_and_left(kerb, corner.xy - kerb_start));

    // Paving takes its slope from its nodes, so the light has no step from one patch to the next.
    int end = is_end ? facts.w : facts.z;
    vec2 slope = vec2(end << 8 >> 24, end >> 24) * (1.0 / CNB_PAVING_STEPS);
    bool is_raised = material == CNB_MATERIAL_SIDEWALK || (material == CNB_MATERIAL_KERB && is_far);
    sight = vec4(along_and_left(kerb, from_eye.xy), from_eye.z - dot(slope, from_eye.xy), is_raised ? CNB_KERB_HEIGHT_M : 0);
    vec3 normal = material >= CNB_MATERIAL_CONCRETE ? cross(c2 - c0, c3 - c1) + vec3(0, 0, 1e-6) : vec3(-slope, 1);
    light = vec4(daylight(normalize(normal), 0.75), (flags & (is_end ? CNB_DARK_AT_END : CNB_DARK_AT_START)) != 0);
    gl_Position = project(quad, from_eye);
}
