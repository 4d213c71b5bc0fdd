#version 450
// Draws only the walls that can face the eye, and the roof.
// Vertices 2c and 2c + 1 are the foot and top of the c-th corner from the first such wall; the last is the roof's.
// Each face takes its flat outputs from its first vertex, so faces can share the others.
#include "pull.glsl"

layout(constant_id = 0) const uint WALLS = 2;
const uint ROOF_VERTEX = 2 * (WALLS + 1);

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec4 place;      // walls passed and height; the roof's unit square
layout(location = 2) flat out vec4 face;  // a wall's normal, length and number; or the roof's sides, 0 and -1
layout(location = 3) flat out uvec2 look; // the prism's packed look, and its seed

vec2 corner_of(uint word) {
    return 0.01 * vec2(int(word << 16) >> 16, int(word) >> 16);
}

bool faces_eye(vec2 base, vec2 from, vec2 to) {
    vec2 a = -towards_viewer(vec3(base + from, 0)).xy, way = to - from;
    return way.x * a.y - way.y * a.x > 0;
}

vec2 pick(uint index, vec2 c0, vec2 c1, vec2 c2, vec2 c3) {
    return (index & 2) == 0 ? ((index & 1) == 0 ? c0 : c1) : ((index & 1) == 0 ? c2 : c3);
}

void main() {
    part prism = find_part(ROOF_VERTEX + 1, 10);
    vec3 base = prism.origin + read_vec3(prism.word);
    vec2 c0 = corner_of(words[prism.word + 3]), c1 = corner_of(words[prism.word + 4]);
    vec2 c2 = corner_of(words[prism.word + 5]), c3 = corner_of(words[prism.word + 6]);
    look = uvec2(words[prism.word + 7], words[prism.word + 8]);

    bool w0 = faces_eye(base.xy, c0, c1), w1 = faces_eye(base.xy, c1, c2);
    bool w2 = faces_eye(base.xy, c2, c3), w3 = faces_eye(base.xy, c3, c0);
    uint first = w0 && !w3 ? 0 : w1 && !w0 ? 1 : w2 && !w1 ? 2 : 3;

    bool roof = prism.vertex == ROOF_VERTEX;
    uint column = roof ? 3 : prism.vertex >> 1;
    uint index = (first + column) & 3;
    float height = roof || (prism.vertex & 1) == 1 ? 0.1 * float(look.x & 0xffff) : -uintBitsToFloat(words[prism.word + 9]);
    vec2 corner = pick(index, c0, c1, c2, c3), along = pick(index + 1, c0, c1, c2, c3) - corner;
    float span = length(along);

    from_eye = base + vec3(corner, height);
    place = vec4(column, height, index == 1 || index == 2, index >= 2);
    face = roof ? vec4(distance(c0, c1), distance(c0, c3), 0, -1) : vec4(vec2(along.y, -along.x) / span, span, column);
    gl_Position = project(prism, from_eye);
}
