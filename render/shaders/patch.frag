#version 450
#include "light.glsl"

// As patch.vert describes them.
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 place;
layout(location = 2) in vec4 light;
layout(location = 3) in vec4 sight;
layout(location = 4) flat in vec3 size;
layout(location = 5) flat in ivec4 facts;
layout(location = 0) out vec4 pixel;

const vec3 ASPHALT = vec3(0.062, 0.063, 0.068), SLABS = vec3(0.27, 0.26, 0.245), KERB_FACE = vec3(0.15, 0.147, 0.143);
const vec3 CONCRETE = vec3(0.36, 0.35, 0.33), COPING = vec3(0.42, 0.41, 0.39);
const vec3 WHITE_PAINT = vec3(0.5), YELLOW_PAINT = vec3(0.55, 0.40, 0.06);
const vec3 TUNNEL_LAMPS = vec3(0.075, 0.05, 0.025);
// In metres from a junction's kerb corners.
const float CROSSING_FROM = 1.6, CROSSING_TO = 4.4, STOP_FROM = 5.4, STOP_TO = 5.8;

float signed_byte(int word, int index) {
    return float(word << (24 - 8 * index) >> 24);
}

// How far `at` is to the left of a line that leaves the origin along x, once its corner there is rounded for `reach`
// metres each way. `sine` is of half the angle by which it turns left.
float left_of_curve(vec2 at, float sine, float reach) {
    vec2 mitre = vec2(sqrt(1 - sine * sine), -sine);
    at -= 2 * min(dot(at, mitre), 0) * mitre;
    float radius = reach * mitre.x / (sine == 0 ? 1 : sine);
    return at.x < reach && sine != 0 ? radius - sign(sine) * length(at - vec2(reach, radius)) : at.y;
}

// A place on a line of some length, from the nearer end.
vec2 from_nearer_end(vec2 at, float span) {
    return vec2(min(at.x, span - at.x), at.y);
}

// Each patch is half of a road, and paints only its own half. Traffic keeps right, so it comes towards the start.
vec3 paint_road(vec2 blur) {
    float half_width = size.z, span = size.x;
    float bend = signed_byte(facts.x, place.x < 0.5 * span ? 2 : 3) / CNB_PAVING_STEPS;
    float aside = abs(left_of_curve(from_nearer_end(place.xy, span), bend, min(CNB_LONGEST_CURVE_M, 0.5 * span)));
    vec2 clear = vec2(place.x, span - place.x) - 0.1 * vec2(facts.zw << 16 >> 16); // of the junction at each end
    vec2 crossed = vec2(notEqual(facts.xx >> 8 & ivec2(CNB_CROSSING_AT_START, CNB_CROSSING_AT_END), ivec2(0)));
    crossed *= step(2 * STOP_TO, clear.x + clear.y);

    float inside = between(aside, -1, half_width - 0.3, blur.y);
    float bars = max(round(half_width - 0.05), 1) / (half_width - 0.05);
    float white = stripes(vec2(aside * bars), vec2(0.5), blur.yy * bars).x *
                  (crossed.x * between(clear.x, CROSSING_FROM, CROSSING_TO, blur.x) +
                   crossed.y * between(clear.y, CROSSING_FROM, CROSSING_TO, blur.x));
    white += crossed.x * between(clear.x, STOP_FROM, STOP_TO, blur.x) * inside;

    // Lines are solid on the way to a crossing. A whole number of dashes fits each patch, with a gap at each end.
    bool has_lanes = half_width > CNB_LANED_HALF_WIDTH_M - 0.05;
    float open_road = between(min(clear.x, clear.y), STOP_FROM, 1e4, blur.x);
    vec2 solid = crossed * step(clear, vec2(has_lanes ? CNB_MARKED_APPROACH_M - 4 : 12));
    vec2 scale = vec2(max(round(span / 7), 1) / span, max(floor(half_width / 3.2 + 0.02), 1) / half_width);
    vec2 marks = stripes(vec2(place.x, aside) * scale + vec2(0, 0.5), vec2(0.38, 0.13 * scale.y), blur * scale);
    float line = has_lanes ? max(marks.x, solid.x) * between(aside, 0.5, 1e3, blur.y) : max(marks.x, max(solid.x, solid.y));
    white += line * marks.y * inside * open_road;
    float yellow = has_lanes ? (between(aside, 0.08, 0.22, blur.y) + between(aside, -0.22, -0.08, blur.y)) * open_road : 0;
    return mix(mix(ASPHALT, WHITE_PAINT, min(white, 1)), YELLOW_PAINT, yellow);
}

vec3 lay_slabs(float from_kerb, vec2 blur) {
    float slabs = max(round(size.y / 1.8), 1) / size.y;
    return SLABS * (1 - 0.3 * stripes(place.zz * slabs, vec2(0.02), blur.xx * slabs).x) *
           (1 + 0.3 * between(from_kerb, -0.18, 0.18, blur.y));
}

// The mesh's kerbs are mitred. Near a corner, the line of sight is followed from the sidewalk's level down to the
// road's, to find whether a rounded kerb would show its top, its face, or the road.
vec3 round_kerb(vec3 colour, bool is_road, vec2 blur) {
    int end = place.z < 0.5 * size.y ? 0 : 1;
    float sine = signed_byte(facts.y, end) / CNB_PAVING_STEPS, reach = 0.1 * signed_byte(facts.y, 2 + end);
    vec2 at = from_nearer_end(place.zw, size.y);
    vec2 drift = vec2(end == 0 ? sight.x : -sight.x, sight.y) / max(-sight.z, 1e-3);
    vec2 top = at - drift * (CNB_KERB_HEIGHT_M - sight.w), foot = at + drift * sight.w;
    vec2 mitre = vec2(sqrt(1 - sine * sine), -sine);
    bool in_curve = (top - 2 * min(dot(top, mitre), 0) * mitre).x < reach;
    if (sine == 0 || size.y < 0.01 || (is_road ? sine > 0 || (at.x > reach && !in_curve) : at.x > reach + 0.3 && !in_curve))
        return colour;
    float top_m = left_of_curve(top, sine, reach), width = max(blur.x, blur.y);
    float on_top = is_road && !in_curve ? 0 : between(top_m, 0, 1e3, 0.6 * width);
    vec3 below = mix(is_road ? colour : ASPHALT, KERB_FACE, between(left_of_curve(foot, sine, reach), 0, 1e3, 0.6 * width));
    return mix(below, lay_slabs(top_m, blur), on_top);
}

void main() {
    vec2 world = from_eye.xy + 0.01 * vec2(frame.eye_cm.xy);
    vec4 blur = fwidth(place);
    float blur_m = length(fwidth(from_eye.xy)), grain = mottle(world, 7, blur_m);
    int material = facts.x & 0xff;

    vec3 colour = ASPHALT;
    if (material == CNB_MATERIAL_ROAD)
        colour = paint_road(blur.xy);
    else if (material == CNB_MATERIAL_KERB)
        colour = KERB_FACE;
    else if (material == CNB_MATERIAL_SIDEWALK)
        colour = lay_slabs(place.w, blur.zw);
    else if (material == CNB_MATERIAL_CONCRETE)
        colour = CONCRETE * (1 - 0.25 * stripes(place.xx / size.x * max(round(size.x / 4), 1), vec2(0.015), blur.xx / 4).x);
    else if (material == CNB_MATERIAL_COPING)
        colour = COPING;
    if (material < CNB_MATERIAL_CONCRETE)
        colour = round_kerb(colour, material < CNB_MATERIAL_KERB, blur.zw);
    float daylit = (1 - light.a) * (1 - light.a);
    pixel = through_air(colour * (1 + 0.14 * grain) * mix(TUNNEL_LAMPS, light.rgb, daylit), from_eye);
}
