#version 450
// Vertices 2c and 2c + 1 are the foot and top of corner c, and the last is the roof's. A prism begins at the first wall
// that can face the viewer. Each face takes its flat outputs from its first vertex, so faces can share the others.
// `place` is the walls passed and the height, then the roof's unit square.
// `face` is a wall's run from corner to corner, its lean and its number; or the roof's front, depth and -1 - rounding.
#include "part.glsl"

bool faces_viewer(vec3 base, vec2 from, vec2 to) {
    vec2 towards = towards_viewer(base + vec3(from, 0)).xy, way = to - from;
    return way.y * towards.x - way.x * towards.y > 0;
}

uint first_wall(solid prism) {
    bool w0 = faces_viewer(prism.base, prism.c0, prism.c1), w1 = faces_viewer(prism.base, prism.c1, prism.c2);
    bool w2 = faces_viewer(prism.base, prism.c2, prism.c3), w3 = faces_viewer(prism.base, prism.c3, prism.c0);
    return w0 && !w3 ? 0 : w1 && !w0 ? 1 : w2 && !w1 ? 2 : 3;
}

void main() {
    uint walls = CNB_DRAWN_WALLS(SOLID), kind = SOLID == CNB_SOLID_BOX ? CNB_SOLID_PRISM : SOLID;
    part ring = find_part(2 * walls + 3, CNB_PART_WORDS);
    solid over = read_solid(ring);
    bool is_roof = ring.vertex == 2 * walls + 2;
    uint vertex = is_roof ? 2 * CNB_RING_SIDES(kind) - 1 : ring.vertex;
    vertex += kind == CNB_SOLID_PRISM ? 2 * first_wall(over) : 0;

    cnb_unit_point point = cnb_ring_vertex(kind, over.settings.x, over.settings.y, vertex);
    vec3 corner = stretched(over, point), next = stretched(over, cnb_ring_corner(kind, over.settings.x, (vertex >> 1) + 1));
    float number = CNB_FLOAT(vertex >> 1), depth = distance(over.c0, over.c3);
    from_eye = over.base + corner;
    place = vec4(number, corner.z, point.along, point.across);
    face = is_roof ? vec4(over.c1 - over.c0, depth, -1 - over.settings.x)
                   : vec4(next.xy - corner.xy, 0.5 * over.settings.y * depth / over.top, number);
    gl_Position = project(ring, from_eye);
}
