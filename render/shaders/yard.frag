#version 450
#include "bytes.glsl"
#include "ground.glsl"

// As yard.vert describes them.
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec2 place;
layout(location = 2) in vec3 inset;
layout(location = 3) flat in vec3 normal;
layout(location = 4) flat in uvec4 plan;
layout(location = 5) flat in uint extras;
layout(location = 0) out vec4 pixel;

const vec3 TARMAC = vec3(0.07, 0.07, 0.074), PALE_PAVING = vec3(0.34, 0.32, 0.28);
const vec3 CLAY_PAVING = vec3(0.24, 0.16, 0.115);
const vec3 HEDGE = vec3(0.022, 0.048, 0.015), FENCE = vec3(0.13, 0.1, 0.07), SOIL = vec3(0.085, 0.06, 0.035);
const vec3 POOL = vec3(0.07, 0.4, 0.52), PAINT = vec3(0.5);

// An area is its left, front, right and back.
float cover(vec4 area, vec2 blur) {
    return between(place.x, area.x, area.z, blur.x) * between(place.y, area.y, area.w, blur.y);
}

// A lawn with a hedge or a fence round it, a path to the door, a terrace behind, and perhaps a pool or a bed.
vec3 garden(vec4 house, vec4 luck, vec4 facts, vec2 blur) {
    vec3 lawn = lawn_colour(facts.z / 255, signed_byte(int(plan.w), 3), 0.15 + 0.8 * luck.x);
    vec3 colour = lawn * (0.72 + vec3(0.62, 0.42, 0.3) * luck.y);
    float edge_m = min(min(inset.x, inset.y), inset.z), width_m = luck.z < 0.6 ? 0.9 : 0.2;
    edge_m = luck.z < 0.3 ? min(edge_m, place.y) : edge_m;
    colour = mix(colour, luck.z < 0.6 ? HEDGE : FENCE, between(edge_m, -width_m, width_m, max(blur.x, blur.y)));

    float door = 0.5 * (house.x + house.z), side = (house.z - house.x) * 0.4 * luck.w;
    float paved = max(cover(vec4(door - 0.6, -9, door + 0.6, house.y + 2), blur),
                      cover(vec4(house.x + side, house.w - 2, door + side + 1, house.w + 1.5 + 2 * luck.z), blur));
    vec4 bed = signed_bytes(plan.z) / CNB_YARD_STEPS;
    bool has_pool = (extras & 0xffu) != 0 && plan.z != 0;
    paved = max(paved, has_pool ? cover(bed + vec4(-1, -1, 1, 1), blur) : 0);
    colour = mix(colour, mix(PALE_PAVING, CLAY_PAVING, luck.w * luck.w), paved);
    vec3 rows = mix(SOIL, lawn, cnb_stripes(place.x, 0.4, blur.x));
    return mix(colour, has_pool ? POOL : rows, cover(bed, blur));
}

// Slabs in a grid, which in a plaza has bands of darker stone.
vec3 paving(vec4 luck, uint kind, vec2 blur) {
    float slab_m = kind == CNB_YARD_DEPOT ? 6 : kind == CNB_YARD_PLAZA ? 3 : 1.2;
    vec2 joints = stripes(place / slab_m, vec2(kind == CNB_YARD_PLAZA ? 0.14 : 0.03), blur / slab_m);
    vec3 stone = mix(PALE_PAVING, CLAY_PAVING, kind == CNB_YARD_DEPOT ? 0 : luck.y * luck.y);
    float paleness = kind == CNB_YARD_PLAZA ? 0.5 + 0.5 * luck.x : 0.85 * luck.x;
    return mix(TARMAC, stone, paleness) * (1 - 0.3 * max(joints.x, joints.y));
}

void main() {
    vec2 blur = fwidth(place);
    vec4 facts = unsigned_bytes(plan.w), luck = unsigned_bytes(cnb_stir(plan.w & 0xff00u)) / 255;
    vec4 building = signed_bytes(plan.x) / CNB_YARD_STEPS, parking = signed_bytes(plan.y) / CNB_YARD_STEPS;
    uint kind = plan.w & 0xffu;
    bool is_garden = kind == CNB_YARD_GARDEN;
    float grain = mottle(world_place(from_eye), is_garden ? 2.7 : 6, max(blur.x, blur.y));

    vec3 colour = is_garden ? garden(building, luck, facts, blur) : paving(luck, kind, blur);
    colour = mix(colour, CNB_SNOW, cnb_byte_share(extras, 1) * (is_garden ? 0.86 : 0.6));
    float lines = cnb_stripes((place.x - parking.x) / CNB_BAY_WIDTH_M + 0.5, 0.05, blur.x / CNB_BAY_WIDTH_M);
    vec3 hard = is_garden ? mix(TARMAC, PALE_PAVING, fract(3 * luck.x)) : mix(TARMAC, PAINT, lines);
    colour = mix(colour, hard, cover(parking, blur)) * (1 + 0.22 * grain);

    float from_street = 1 / (1 + 0.05 * place.y * place.y);
    float stray = (kind >= CNB_YARD_PLAZA ? 1.6 + 5 * luck.z * luck.z : 1.8) + 5 * from_street;
    pixel = finish(colour * ground_light(normal, exposure_at(from_eye, normal), stray), from_eye);
}
