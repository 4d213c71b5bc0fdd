#version 450
// As ring.vert describes its outputs.
#include "cladding.glsl"

const bool IS_QUAD = SOLID == CNB_SOLID_BOX || SOLID == CNB_SOLID_PRISM;
// On a plinth this deep, storeys go on down the slope.
const float LEAST_BASEMENT_M = 7.5;

// How far a point of the roof's unit square is from its edge, in metres.
float inside_roof(vec2 unit, vec2 size) {
    vec2 edge = min(unit, 1 - unit);
    float rounding = -1 - face.w, square = min(edge.x * size.x, edge.y * size.y), least = min(size.x, size.y);
    if (SOLID == CNB_SOLID_OCTAGON)
        return min(square, 0.707 * least * (edge.x + edge.y - rounding));
    return SOLID == CNB_SOLID_DRUM ? min(square, least * (0.494 - length((unit - 0.5) * vec2(1, 1 - rounding)))) : square;
}

void main() {
    bool is_roof = face.w < 0;
    float span = max(length(face.xy), 1e-3), height = CNB_HEIGHT_STEP_M * CNB_FLOAT(look.x & 0xffff);
    vec2 way = face.xy / span, size = vec2(span, face.z);
    vec3 normal = IS_QUAD ? vec3(way.y, -way.x, 0) : normalize(vec3(way.y, -way.x, face.z));
    normal = is_roof ? vec3(0, 0, 1) : normal;
    mat3 axes = mat3(vec3(way, 0), cross(normal, vec3(way, 0)), normal);
    vec4 blur = fwidth(place);
    cnb_spot spot = spot_on(is_roof ? place.zw * size : vec2((place.x - face.w) * span, place.y), is_roof ? blur.zw * size : blur.xy * vec2(span, 1), axes);

    uint bands = look.w >> 24, number = CNB_WORD(face.w) % CNB_RING_SIDES(IS_QUAD ? CNB_SOLID_PRISM : SOLID);
    float floors = CNB_FLOAT(look.w & 0xff), parapet = 0.1 * CNB_FLOAT(look.w >> 8 & 0xff), storey = max(height - parapet, 0.1) / floors;
    float base_top = storey * CNB_FLOAT(bands & 3), top_foot = storey * (floors - CNB_FLOAT(bands >> 2 & 3));
    // Shops and lobbies do not go on down a plinth, nor round the back of a low building.
    bool is_base = place.y < base_top && place.y >= 0 && !(IS_QUAD && number == 2 && floors < 10);
    bool is_top = place.y > top_foot && (bands & 12) != 0;
    cnb_cladding skin = cladding_in(is_roof ? ROOF_SKIN : is_base ? BASE_SKIN : is_top ? TOP_SKIN : MIDDLE_SKIN);
    bool is_footing = place.y < 0 && CNB_PLINTH_STEP_M * CNB_FLOAT(look.x >> 16 & 0xff) < LEAST_BASEMENT_M;
    cnb_wall wall = cnb_wall(span, height, storey, floors, 0.1 * CNB_FLOAT(look.w >> 16 & 0xff), is_top ? top_foot : 0, look.y,
                             (SOLID == CNB_SOLID_DRUM ? number / 5 : number) + 4 * (look.x & 0xffff), is_footing || (bands >> 4 + (number & 3) & 1) != 0,
                             is_base && number == 0, parapet == 0 && (bands & 15) != 0);

    cnb_surface walling = cnb_walling(skin.wall, look.y, spot), surface = cnb_facade(walling, skin, wall, spot);
    if (is_roof) {
        vec2 below = place.zw + vec2(spot.sight_x, spot.sight_z) * (0.7 * parapet) / size;
        float blur_m = parapet > 0 ? max(spot.blur_x, spot.blur_z) : 1e3;
        surface = cnb_add_parapet(walling, wall_word(MIDDLE_SKIN), inside_roof(place.zw, size), inside_roof(below, size), blur_m);
    }
    float fall = 9 / (9 + max(place.y, 0));
    pixel = lit(surface, spot, axes, is_roof || (bands & 3) == 0 ? 0.02 : 0.02 + fall * fall * (number == 0 || floors > 8 ? 0.8 : 0.25));
}
