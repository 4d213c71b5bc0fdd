#version 450
#include "light.glsl"

struct cnb_style_data { vec3 wall; float bay_m; vec3 glass; float shop_share; vec3 roof; float unused; vec4 window; };
exposure open;
layout(binding = CNB_BIND_SKINS) readonly buffer style_block { cnb_style_data styles[]; };

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 place;
layout(location = 2) flat in vec4 face;
layout(location = 3) flat in uvec2 look;
layout(location = 0) out vec4 pixel;

const vec3 PLINTH = vec3(0.24, 0.225, 0.2);

float seed_byte(int index) {
    return float(int(look.y >> 8 * index) & 0xff) * (1.0 / 255);
}

// A parapet, its shadow, and a hatch or plant room somewhere on the deck.
vec3 shade_roof(vec3 roof, vec3 wall, vec2 blur) {
    vec2 at = place.zw * face.xy;
    float to_edge = min(min(at.x, face.x - at.x), min(at.y, face.y - at.y)), fuzz = max(blur.x, blur.y);
    float near = clamp(1.5 - 0.5 * fuzz, 0, 1);
    vec2 from = (0.18 + 0.34 * vec2(seed_byte(1), seed_byte(3))) * face.xy, to = from + 0.27 * face.xy;
    float plant = between(at.x, from.x, to.x, blur.x) * between(at.y, from.y, to.y, blur.y);
    vec3 colour = roof * (0.72 + 0.5 * seed_byte(2)) * (1 + plant * (seed_byte(0) - 0.55));
    colour *= 1 - 0.35 * near * between(to_edge, 0.4, 0.9, fuzz);
    colour = mix(colour, mix(wall, vec3(0.4), 0.4), near * between(to_edge, -1, 0.4, fuzz));
    return colour * daylight(vec3(0, 0, 1), open);
}

vec3 shade_wall(uint style, vec3 wall, vec2 blur) {
    float height = 0.1 * float(int(look.x & 0xffff)), floors = float(int(look.x >> 16 & 0xff));
    float bays = max(round(face.z / (styles[style].bay_m * (0.88 + 0.3 * seed_byte(1)))), 1);
    vec2 scale = vec2(bays, floors / (height - CNB_PARAPET_M));
    vec2 cell = vec2(place.x - face.w, place.y) * scale, fuzz = blur * scale;

    float shop = seed_byte(3) < styles[style].shop_share ? between(cell.y, 0, 1, fuzz.y) : 0;
    vec2 share = mix(styles[style].window.xy, vec2(0.86, 0.72), shop);
    vec2 cover = stripes(cell, share, fuzz);
    float glazed = cover.x * cover.y * between(cell.y, -1e3, floors, fuzz.y); // on a slope, storeys go on down

    // Blinds and rooms differ from window to window, until they are too small to tell apart.
    ivec2 window = ivec2(floor(cell));
    float room = chance(look.y + uint(window.x + 131 * window.y) + uint(face.z * 64) * 7919u);
    float blind = mix(0.25, room * room * room, clamp(1.6 - 1.6 * max(fuzz.x, fuzz.y), 0, 1));

    vec3 normal = vec3(face.xy, 0), ray = normalize(from_eye);
    float openness = 0.55 + 0.45 * max(place.y, 0) / (abs(place.y) + 7);
    vec3 light = daylight(normal, open);
    float graze = 1 - abs(dot(ray, normal));
    vec3 mirrored = sky_colour(abs(ray)) * (0.45 + 0.55 * smoothstep(-0.1, 0.5, ray.z + 0.3 * blind)) * openness;
    vec3 glass = mix((styles[style].glass + 0.09 * blind) * (0.3 + 0.7 * light), mirrored,
                     (0.1 + 0.5 * graze * graze * graze) * share.x);

    float cornice = between(place.y, height - 0.55, height + 1, blur.y);
    wall = mix(wall, PLINTH, 0.4 * between(place.y, -1e3, 0, blur.y));
    return mix(wall * light * (1 + 0.25 * cornice - 0.3 * shop), glass, glazed);
}

void main() {
    uint style = look.x >> 24;
    vec3 wall = styles[style].wall * (0.78 + 0.4 * seed_byte(0));
    open = exposure_at(from_eye, face.w < 0 ? vec3(0, 0, 1) : vec3(face.xy, 0));
    vec4 blur = fwidth(place);
    vec3 colour = face.w < 0 ? shade_roof(styles[style].roof, wall, blur.zw * face.xy) : shade_wall(style, wall, blur.xy);
    pixel = finish(colour, from_eye);
}
