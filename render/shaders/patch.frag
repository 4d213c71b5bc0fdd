#version 450
#include "bytes.glsl"
#include "ground.glsl"

// As patch.vert describes them.
layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec4 place;
layout(location = 2) in vec4 light;
layout(location = 3) in vec4 sight;
layout(location = 4) flat in vec3 size;
layout(location = 5) flat in ivec4 facts;
layout(location = 6) flat in uint lamps_and_wear;
layout(location = 0) out vec4 pixel;

const vec3 ASPHALT = vec3(0.082, 0.082, 0.084), SLABS = vec3(0.27, 0.26, 0.245), KERB_FACE = vec3(0.15, 0.147, 0.143);
const vec3 CONCRETE = vec3(0.36, 0.35, 0.33), COPING = vec3(0.42, 0.41, 0.39);
const vec3 WHITE_PAINT = vec3(0.5), YELLOW_PAINT = vec3(0.55, 0.40, 0.06);
const vec3 TUNNEL_LAMPS = vec3(0.15, 0.105, 0.055);
const float GRIT_M = 0.025;
// In metres from a junction's kerb corners.
const float CROSSING_FROM = 1.6, CROSSING_TO = 4.4, STOP_FROM = 5.4, STOP_TO = 5.8;

// A line leaves the origin along x, having turned left there by twice the angle of `sine`. This reflects a place that
// is behind the mitre into one beside the line.
vec2 beyond_mitre(vec2 at, float sine) {
    vec2 mitre = vec2(sqrt(1 - sine * sine), -sine);
    return at - 2 * min(dot(at, mitre), 0) * mitre;
}

// How far along that line a place is, and how far to its left, once the corner is rounded for `reach` metres each way.
vec2 on_curve(vec2 at, float sine, float reach) {
    if (at.x >= reach || sine == 0)
        return at;
    float radius = reach * sqrt(1 - sine * sine) / sine;
    vec2 spoke = vec2(reach, radius) - at;
    return vec2(reach - spoke.x * abs(radius) / max(abs(spoke.y), 1e-3), radius - sign(sine) * length(spoke));
}

// A place on a line of some length, from the nearer end.
vec2 from_nearer_end(vec2 at, float span) {
    return vec2(min(at.x, span - at.x), at.y);
}

// How far each junction reaches into the patch, from its start and from its end.
vec2 junction_reaches() {
    return 0.1 * vec2(facts.zw << 16 >> 16);
}

// 0 in a junction, whose patches must all look alike, and 1 from `metres` along the road.
float past_junction(float metres) {
    vec2 clear = vec2(place.x, size.x - place.x) - junction_reaches();
    return clamp(min(clear.x, clear.y) / metres, 0, 1);
}

// Each street has faded for its own time. Tyres polish two tracks in a lane, and dirt gathers in the gutter.
vec3 weathered_asphalt(float lanes_a_metre, vec2 blur) {
    float age = (facts.x >> 8 & CNB_MAIN_ROAD) != 0 ? 0.35 : cnb_byte_share(lamps_and_wear, 3);
    float tracks = (abs(fract(2 * place.y * lanes_a_metre) - 0.5) - 0.25) * legible(1, blur.y);
    float gutter = between(place.w, -0.4, 1, blur.y);
    vec2 cell = vec2(place.x / 7, place.y * lanes_a_metre);
    float mended = step(cell_chance(cell + vec2(floor(size.x) * 9, 0)), 0.1 * age) * legible(3, blur.x);
    float change = 0.75 * (age - 0.4) - 0.4 * tracks + 0.3 * gutter - 0.25 * mended;
    return ASPHALT * (1 + vec3(1.1, 1, 0.85) * change * past_junction(3));
}

// Each patch is half of a road, and paints only its own half. Traffic keeps right, so it comes towards the start.
vec3 paint_road(vec2 blur) {
    float half_width = size.z, span = size.x;
    bool near_start = place.x < 0.5 * span;
    float bend = signed_byte(facts.x, near_start ? 2 : 3) / CNB_PAVING_STEPS;
    float reach = max(CNB_LONGEST_CURVE_M, 1.5 * half_width * abs(bend)); // so that the inner lanes curve too
    vec2 curved = on_curve(from_nearer_end(place.xy, span), bend, min(reach, 0.5 * span));
    float along = near_start ? curved.x : span - curved.x, aside = abs(curved.y);
    vec2 junctions = junction_reaches(), clear = vec2(along, span - along) - junctions;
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
    vec2 unmarked = max(junctions + STOP_FROM, 0);
    float marked = max(span - unmarked.x - unmarked.y, 1);
    vec2 scale = vec2(max(round(marked / 7), 1) / marked, max(floor(half_width / 3.2 + 0.02), 1) / half_width);
    vec2 cell = vec2(along - unmarked.x, aside) * scale + vec2(0, 0.5);
    vec2 marks = stripes(cell, vec2(0.38, 0.13 * scale.y), blur * scale);
    float line = max(marks.x, solid.x);
    line = has_lanes ? line * between(aside, 0.5, 1e3, blur.y) : max(line, solid.y);
    white += line * marks.y * inside * open_road;
    float pair = between(aside, 0.08, 0.22, blur.y) + between(aside, -0.22, -0.08, blur.y);
    float yellow = has_lanes ? pair * open_road : 0;
    return mix(mix(weathered_asphalt(scale.y, blur), WHITE_PAINT, min(white, 1)), YELLOW_PAINT, yellow);
}

// How much of a pixel is on the joints that cut a length into equal panels of about `panel_m`.
float joints(float along, float span, float panel_m, float blur) {
    float panels = max(round(span / panel_m), 1) / span;
    return stripes(vec2(along * panels), vec2(0.02), vec2(blur * panels)).x;
}

vec3 lay_slabs(float from_kerb, vec2 blur) {
    float slab = cell_chance(vec2(place.z * max(round(size.y / 1.8), 1) / size.y + 0.5, size.y * 9)) - 0.5;
    vec3 stone = SLABS * (1 + 0.14 * slab * legible(1, blur.x));
    return stone * (1 - 0.3 * joints(place.z, size.y, 1.8, blur.x)) * (1 + 0.3 * between(from_kerb, -0.2, 0.2, blur.y));
}

// The mesh's kerbs are mitred. Near a corner, the line of sight is followed from the sidewalk's level down to the
// road's, to find whether a rounded kerb would show its top, its face, or the road.
vec3 round_kerb(vec3 colour, bool is_road, vec2 blur) {
    int end = place.z < 0.5 * size.y ? 0 : 1;
    float sine = signed_byte(facts.y, end) / CNB_PAVING_STEPS, reach = 0.1 * signed_byte(facts.y, 2 + end);
    vec2 at = from_nearer_end(place.zw, size.y);
    vec2 drift = vec2(end == 0 ? sight.x : -sight.x, sight.y) / max(-sight.z, 1e-3);
    vec2 top = beyond_mitre(at - drift * (CNB_KERB_HEIGHT_M - sight.w), sine);
    vec2 foot = beyond_mitre(at + drift * sight.w, sine);
    bool is_near = min(at.x, top.x) < reach && sine != 0 && size.y > 0.01;
    if (!is_near || (is_road && sine > 0))
        return colour;
    float top_m = on_curve(top, sine, reach).y, width = 0.6 * max(blur.x, blur.y);
    float on_top = is_road && top.x > reach ? 0 : between(top_m, 0, 1e3, width);
    vec3 below = mix(is_road ? colour : ASPHALT, KERB_FACE, between(on_curve(foot, sine, reach).y, 0, 1e3, width));
    return mix(below, lay_slabs(top_m, blur), on_top);
}

// The pool under the nearest lamp, which fades to the mean of the whole row as the lamps' spacing nears a pixel.
vec3 lamplight(vec2 blur) {
    vec4 lamp_bytes = unsigned_bytes(lamps_and_wear);
    float lamps = lamp_bytes.x;
    bool is_main = (facts.x >> 8 & CNB_MAIN_ROAD) != 0, is_first_here = (facts.x >> 8 & CNB_FIRST_LAMP_HERE) != 0;
    vec2 taken = max(junction_reaches(), 0);
    float lamps_a_metre = lamps / max(size.x - taken.x - taken.y, 1);
    float along = clamp((place.x - taken.x) * lamps_a_metre, 0, lamps), overhead = size.z - CNB_LAMP_OVERHANG_M;
    float reach = is_main ? max(1.5 * size.z, 12) : max(1.7 * size.z, 10);
    float seen = clamp(1.6 - 2.4 * blur.x * lamps_a_metre, 0, 1);
    vec2 sides = is_main ? vec2(1) : (fract(0.5 * along) < 0.5) == is_first_here ? vec2(1, 0) : vec2(0, 1);
    vec2 aside = (place.y - vec2(overhead, -overhead)) / reach, room = max(1 - aside * aside, 0);
    float ahead = 2 * fract(along) - 1;
    vec2 pools = max(room - ahead * ahead, 0);
    float pool = mix(dot(room * room * room, vec2(is_main ? 0.44 : 0.22)), dot(pools * pools * pools, sides), seen);
    float spill = mix(0.5, is_main ? 0.38 : 0.22, past_junction(7));
    float glare = 1 + 1.2 * cnb_ramp(100, 1500, length(from_eye)); // makes up for the glow that a lens would spread
    float whiteness = mix(lamp_bytes.y, lamp_bytes.z, clamp(place.x / size.x, 0, 1));
    return mix(SODIUM, COOL_WHITE, whiteness / 255) * (spill + (is_main ? 2.7 : 2.2) * min(lamps, 1) * pool) * glare;
}

void main() {
    vec2 world = world_place(from_eye);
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
        colour = CONCRETE * (1 - 0.25 * joints(place.x, size.x, 4, blur.x));
    else if (material == CNB_MATERIAL_COPING)
        colour = COPING;
    if (material < CNB_MATERIAL_CONCRETE)
        colour = round_kerb(colour, material < CNB_MATERIAL_KERB, blur.zw);
    vec3 falling = daylight(light.xyz, exposure_at(from_eye, light.xyz));
    if (IS_NIGHT)
        falling += frame.sky.night * (material < CNB_MATERIAL_CONCRETE ? lamplight(blur.xy) : (0.012 + 0.12 * max(light.z, 0)) * SODIUM);
    float daylit = (1 - light.a) * (1 - light.a);
    float grit = (cell_chance(place.xy / GRIT_M) - 0.5) * legible(GRIT_M, max(blur.x, blur.y));
    pixel = finish(colour * (1 + 0.18 * grain + 0.2 * grit) * mix(TUNNEL_LAMPS, falling, daylit), from_eye);
}
