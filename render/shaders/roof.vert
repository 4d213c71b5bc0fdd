#version 450
// `place` is the point from the roof's base, and `face` is its front and its left side.
#include "part.glsl"

void main() {
    part roof = find_part(CNB_ROOF_VERTICES(SOLID), CNB_PART_WORDS);
    solid over = read_solid(roof);
    vec3 corner = stretched(over, cnb_roof_vertex(SOLID, over.settings.x, over.settings.y, roof.vertex));
    from_eye = over.base + corner;
    place = vec4(corner - vec3(0.25 * (over.c0 + over.c1 + over.c2 + over.c3), 0), 0);
    face = vec4(over.c1 - over.c0, over.c3 - over.c0);
    gl_Position = project(roof, from_eye);
}
