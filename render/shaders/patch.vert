#version 450
#include "pull.glsl"
#include "surfaces.h"

// 1 for a cnb_patch, and 3 for a cnb_half_road.
layout(constant_id = CNB_CONSTANT_OWN) const uint PATCHES = 1;

layout(location = 0) out vec3 from_eye;
// Metres along the first edge and to the left of it; then the same for the kerb.
layout(location = 1) out vec4 place;
// The normal, and how far into the dark of a tunnel.
layout(location = 2) out vec4 light;
// From the eye: along the kerb, to its left, and up from the paving. Then the height over the gutter.
layout(location = 3) out vec4 sight;
// The lengths of the first edge and of the kerb, and the road's half width.
layout(location = 4) flat out vec3 size;
// The words of a cnb_finish.
layout(location = 5) flat out ivec4 facts;
layout(location = 6) flat out uint lamps_and_wear;

vec2 along_and_left(vec2 way, vec2 span) {
    return vec2(dot(way, span), way.x * span.y - way.y * span.x);
}

void main() {
    uint part_words = PATCHES == 1 ? CNB_PATCH_WORDS : CNB_HALF_ROAD_WORDS;
    part quad = find_part(4 * PATCHES, part_words);
    uint band = quad.vertex / 4, vertex = quad.vertex % 4, finish = quad.word + part_words - 5;
    bool is_end = vertex == 1 || vertex == 2, is_far = vertex >= 2;
    facts = ivec4(words[finish], words[finish + 1], words[finish + 2], words[finish + 3]);
    lamps_and_wear = words[finish + 4];
    facts.x = band == 0 ? facts.x : facts.x & ~0xff | (band == 1 ? CNB_MATERIAL_KERB : CNB_MATERIAL_SIDEWALK);

    // In half of a road, the first two corners are on the centre line, and the others in the gutter.
    vec3 c0 = read_vec3(quad.word), c1 = read_vec3(quad.word + 3);
    vec3 c2 = read_vec3(quad.word + (PATCHES == 1 ? 6 : 9)), c3 = read_vec3(quad.word + (PATCHES == 1 ? 9 : 6));
    uint line = band + uint(is_far);
    vec3 corner = line == 0 ? (is_end ? c1 : c0) : (is_end ? c2 : c3) + vec3(0, 0, line == 2 ? CNB_KERB_HEIGHT_M : 0);
    if (PATCHES > 1 && line == 3)
        corner = read_vec3(quad.word + (is_end ? 15 : 12));
    from_eye = quad.origin + corner;
    gl_Position = project(quad, from_eye);

    size.xy = max(vec2(distance(c0.xy, c1.xy), distance(c3.xy, c2.xy)), 1e-3);
    vec2 edge = (c1.xy - c0.xy) / size.x, kerb = (c2.xy - c3.xy) / size.y;
    size.z = min(along_and_left(edge, c2.xy - c0.xy).y, along_and_left(edge, c3.xy - c0.xy).y);
    place = vec4(along_and_left(edge, corner.xy - c0.xy), along_and_left(kerb, corner.xy - c3.xy));

    // Paving takes its slope from its nodes, so the light has no step from one patch to the next.
    int end = is_end ? facts.w : facts.z;
    vec2 slope = vec2(end << 8 >> 24, end >> 24) * (1.0 / CNB_PAVING_STEPS);
    sight.xyz = vec3(along_and_left(kerb, from_eye.xy), from_eye.z - dot(slope, from_eye.xy));
    sight.w = line >= 2 ? CNB_KERB_HEIGHT_M : 0;
    bool is_paving = PATCHES > 1 || (facts.x & 0xff) < CNB_MATERIAL_CONCRETE;
    vec3 normal = is_paving ? vec3(-slope, 1) : cross(c2 - c0, c3 - c1) + vec3(0, 0, 1e-6);
    bool is_dark = (facts.x >> 8 & (is_end ? CNB_DARK_AT_END : CNB_DARK_AT_START)) != 0;
    light = vec4(normalize(normal), is_dark);
}
