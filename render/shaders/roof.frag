#version 450
// As roof.vert describes its outputs. Upright faces are gables, and a mansard's steep ones have windows.
#include "cladding.glsl"

void main() {
    vec3 across = dFdx(place.xyz), down = dFdy(place.xyz), normal = cross(down, across);
    normal = normalize(normal * 1e6 + vec3(0, 0, 1e-12));
    float steepness = length(normal.xy);
    vec3 way = steepness > 0.02 ? vec3(-normal.y, normal.x, 0) / steepness : normalize(vec3(face.xy, 0));
    mat3 axes = mat3(way, cross(normal, way), normal);
    vec2 blur = abs((across * axes).xy) + abs((down * axes).xy);
    bool is_gable = abs(normal.z) < 0.02 && skin_in(MIDDLE_SKIN) != skin_in(ROOF_SKIN), is_soffit = normal.z < -0.3;
    cnb_spot spot = spot_on(vec2(dot(place.xyz, way), steepness > 0.02 ? place.z / steepness : dot(place.xyz, axes[1])), blur, axes);
    cnb_surface surface = cnb_walling(wall_word(is_gable || is_soffit ? MIDDLE_SKIN : ROOF_SKIN), look.y, spot);

    // A dark gutter along the eaves, and a pale ridge.
    float height = CNB_HEIGHT_STEP_M * CNB_FLOAT(look.x & 0xffff), rise = max(blur.y * steepness, 1e-3);
    float lines = between(place.z, height - 0.1, 99, rise) - 1.4 * between(place.z, -99, 0.09, rise);
    surface.colour *= is_gable || steepness < 0.02 ? 1 : 1 + 0.35 * lines * cnb_sharpness(2, rise);

    if (SOLID == CNB_SOLID_MANSARD) {
        float span = max(abs(dot(way.xy, face.xy)), abs(dot(way.xy, face.zw))) - 2;
        spot.x += 0.5 * span;
        bool is_blank = is_gable || abs(normal.z) > 0.6 || spot.x < 0 || spot.x > span;
        cnb_wall wall = cnb_wall(max(span, 0.1), 99, height, 1, 0.1 * CNB_FLOAT(look.w >> 16 & 0xff), 0, look.y, 9, is_blank, false, false);
        surface = cnb_facade(surface, cladding_in(ROOF_SKIN), wall, spot);
    }
    pixel = lit(surface, spot, axes, is_soffit ? 0.25 : 0.03);
}
