#version 450
// A car is three convex solids: the dark under it, its body and its cabin. Its own axes run ahead, left and up.
#include "ground.glsl"

layout(location = 0) in vec3 sight;
// From the eye to the ground under its middle.
layout(location = 1) flat in vec3 base;
layout(location = 2) flat in vec3 ahead;
layout(location = 3) flat in vec3 up;
// Its colour, and its CNB_BODY_.
layout(location = 4) flat in vec4 paint;
layout(location = 0) out vec4 pixel;

const float HALF_LENGTH = 0.5 * CNB_CAR_LENGTH_M, HALF_WIDTH = 0.5 * CNB_CAR_WIDTH_M;
const float AXLE = 1.35, WHEEL = 0.33, WAIST = 0.92, MISS = 1e9;
const vec3 RUBBER = vec3(0.008), GLASS = vec3(0.012, 0.016, 0.02), HUB = vec3(0.3);
const vec3 HEAD_LAMP = vec3(0.6), TAIL_LAMP = vec3(0.3, 0.01, 0.01);

// The part of a ray that is inside every plane so far, and the normal where it enters.
struct passage {
    float enters, leaves;
    vec3 normal;
};

vec3 start, way;

void cut(inout passage within, vec3 normal, float offset) {
    float rate = dot(normal, way) + 1e-9, reached = (offset - dot(normal, start)) / rate;
    bool is_later = rate < 0 && reached > within.enters;
    within = passage(is_later ? reached : within.enters, rate > 0 ? min(within.leaves, reached) : within.leaves,
                     is_later ? normal : within.normal);
}

// Between two heights, with sides that lean in from their width at the lower.
passage layer(float low, float high, float half_width, float lean) {
    passage within = passage(-MISS, MISS, vec3(0));
    cut(within, vec3(0, 0, -1), -low);
    cut(within, vec3(0, 0, 1), high);
    cut(within, vec3(0, 1, lean), half_width + lean * low);
    cut(within, vec3(0, -1, lean), half_width + lean * low);
    return within;
}

// The same for its nose and its tail.
passage ended(passage within, float low, vec2 reach, vec2 lean) {
    cut(within, vec3(1, 0, lean.x), reach.x + lean.x * low);
    cut(within, vec3(-1, 0, lean.y), reach.y + lean.y * low);
    within.enters = within.enters < within.leaves ? within.enters : MISS;
    return within;
}

vec3 colour_at(vec3 at, vec3 normal, float roof, float blur_m) {
    bool is_side = abs(normal.y) > 0.5, is_van = paint.w == CNB_BODY_VAN;
    float from_axle = length(vec2(abs(at.x) - AXLE, at.z - WHEEL)), fine = legible(0.2, blur_m);
    bool is_pillar = is_side && (is_van ? at.x < 0.3 : abs(at.x + 0.25) < 0.06);
    bool is_glass = at.z > WAIST + (is_van ? 0.25 : 0.04) && at.z < roof - 0.07 && !is_pillar;
    vec3 colour = is_glass ? GLASS : at.z < 0.3 ? RUBBER : paint.rgb;
    if (abs(normal.x) > 0.8 && abs(at.z - 0.66) < 0.08)
        colour = mix(colour, abs(at.y) < 0.5 ? (at.x > 0 ? RUBBER : colour) : at.x > 0 ? HEAD_LAMP : TAIL_LAMP, fine);
    return is_side && from_axle < WHEEL + 0.05 ? mix(RUBBER, HUB, from_axle < 0.19 ? fine : 0) : colour;
}

void main() {
    mat3 axes = mat3(ahead, cross(up, ahead), up);
    vec3 ray = normalize(sight);
    start = (sight - base) * axes;
    way = ray * axes;
    bool is_van = paint.w == CNB_BODY_VAN, is_saloon = paint.w == CNB_BODY_SALOON;
    float roof = is_van ? CNB_TALLEST_CAR_M : is_saloon ? 1.4 : 1.52;

    passage under = ended(layer(0, 0.3, HALF_WIDTH - 0.02, 0), 0, vec2(AXLE + 0.15), vec2(-0.7));
    passage body = layer(0.24, WAIST, HALF_WIDTH, 0.04);
    cut(body, vec3(0.16, 0, 1), WAIST + 0.17);
    cut(body, vec3(0.7, 0.7 * sign(start.y), 0.1), 2.05);
    cut(body, vec3(-0.7, 0.7 * sign(start.y), 0.1), 2.08);
    body = ended(body, 0.24, vec2(HALF_LENGTH), vec2(0.15));
    passage cabin = ended(layer(WAIST - 0.1, roof, HALF_WIDTH - 0.03, is_van ? 0.08 : 0.33), WAIST,
                          is_van ? vec2(1.3, 2.05) : vec2(1.05, is_saloon ? 1.55 : 2.05),
                          is_van ? vec2(0.6, 0.05) : vec2(1.4, is_saloon ? 1.2 : 0.7));
    float nearest = min(under.enters, min(body.enters, cabin.enters));
    if (nearest == MISS)
        discard;

    vec3 at = start + way * nearest, from_eye = sight + ray * nearest;
    vec3 own_normal = nearest == cabin.enters ? cabin.normal : nearest == body.enters ? body.normal : under.normal;
    vec3 swelling = vec3(0.08, 0.25, 0.5) * (at - vec3(0, 0, 0.7)); // so that panels look curved
    vec3 normal = axes * normalize(normalize(own_normal) + swelling);
    exposure open = exposure_at(from_eye, up);
    float graze = 1 - abs(dot(normal, ray)), gloss = at.z < 0.3 ? 0 : 0.04 + 0.4 * graze * graze * graze * graze;
    vec3 colour = colour_at(at, own_normal, roof, frame.pixel_angle * length(base)) * ground_light(normal, open, 7);
    vec3 mirrored = reflect(ray, normal);
    pixel = finish(colour + sky_colour(mirrored) * (gloss * open.sky * cnb_ramp(-0.1, 0.3, mirrored.z)), from_eye);
    vec4 projected = frame.view_projection * vec4(from_eye, 1);
    gl_FragDepth = projected.z / projected.w;
}
