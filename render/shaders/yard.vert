#version 450
#include "bytes.glsl"
#include "pull.glsl"
#include "surfaces.h"

// A yard is drawn this share of the way towards the eye, to hide the ground that it lies on.
const float NEARER = 6e-4;

layout(location = 0) out vec3 from_eye;
// Metres along the front and back from it; then from the left side, the right side and the back.
layout(location = 1) out vec2 place;
layout(location = 2) out vec3 inset;
layout(location = 3) flat out vec3 normal;
// The words of a cnb_yard from its building to its temperature, and its last two bytes.
layout(location = 4) flat out uvec4 plan;
layout(location = 5) flat out uint extras;

float left_of(vec2 from, vec2 to, vec2 at) {
    vec2 way = to - from, offset = at - from;
    return (way.x * offset.y - way.y * offset.x) * inversesqrt(dot(way, way) + 1e-6);
}

void main() {
    part yard = find_part(4, CNB_YARD_WORDS);
    plan = uvec4(words[yard.word + 3], words[yard.word + 4], words[yard.word + 5], words[yard.word + 6]);
    ivec4 pairs = ivec4(words[yard.word + 7], words[yard.word + 8], words[yard.word + 9], words[yard.word + 10]);
    int last = int(words[yard.word + 11]);
    vec4 low = 0.01 * vec4(pairs << 16 >> 16), high = 0.01 * vec4(pairs >> 16);
    vec3 c1 = vec3(low.x, high.x, low.y), c2 = vec3(high.y, low.z, high.z);
    vec3 c3 = vec3(low.w, high.w, 0.01 * (last << 16 >> 16));
    vec3 corner = yard.vertex == 0 ? vec3(0) : yard.vertex == 1 ? c1 : yard.vertex == 2 ? c2 : c3;

    extras = uint(last) >> 16;
    normal = normalize(cross(c2, c3 - c1));
    place = vec2(dot(corner.xy, normalize(c1.xy)), left_of(vec2(0), c1.xy, corner.xy));
    inset = vec3(left_of(c3.xy, vec2(0), corner.xy), left_of(c1.xy, c2.xy, corner.xy),
                 left_of(c2.xy, c3.xy, corner.xy));
    from_eye = yard.origin + read_vec3(yard.word) + corner;
    gl_Position = project(yard, from_eye * (1 - NEARER));
}
