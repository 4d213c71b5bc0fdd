#version 450
#include "light.glsl"

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec2 place;
layout(location = 2) flat in vec4 road;
layout(location = 3) flat in uint material;
layout(location = 4) flat in vec3 light;
layout(location = 0) out vec4 pixel;

const vec3 ASPHALT = vec3(0.062, 0.063, 0.068);
const vec3 WHITE_PAINT = vec3(0.55), YELLOW_PAINT = vec3(0.55, 0.40, 0.06);

// Each patch is half of a road, and paints only its own half.
vec3 paint_road(vec2 blur) {
    float from_start = road.x < 0 ? 1e3 : place.x - road.x, to_end = road.y < 0 ? 1e3 : road.w - place.x - road.y;
    float from_junction = min(from_start, to_end);
    float lanes = max(floor(road.z / 3.2), 1), dashes = max(round(road.w / 9), 1) / road.w;
    float inside = between(place.y, -1, road.z - 0.5, blur.y);
    if (road.z < CNB_LANED_HALF_WIDTH_M) {
        float zebra = stripes(vec2(place.y), vec2(0.5), blur.yy).x * between(from_junction, 0.6, 3.4, blur.x);
        float dash = stripes(vec2(place.x * dashes), vec2(0.3), blur.xx * dashes).x;
        float centre = dash * between(place.y, -0.06, 0.06, blur.y) * between(from_junction, 6, 1e4, blur.x);
        return mix(ASPHALT, WHITE_PAINT, 0.8 * (zebra * inside + centre));
    }
    vec2 scale = vec2(dashes, lanes / road.z);
    vec2 marks = stripes(place * scale + vec2(0, 0.5), vec2(0.35, 0.14 * scale.y), blur * scale);
    float open_road = between(from_junction, 1, 1e4, blur.x);
    float white = marks.x * marks.y * inside * between(place.y, 0.5, 1e3, blur.y) * open_road;
    return mix(mix(ASPHALT, WHITE_PAINT, white), YELLOW_PAINT, between(place.y, 0.08, 0.22, blur.y) * open_road);
}

void main() {
    vec2 world = from_eye.xy + 0.01 * vec2(frame.eye_cm.xy), blur = fwidth(place);
    float grain = mottle(world, 7, length(fwidth(from_eye.xy)));

    vec3 colour = ASPHALT;
    if (material == CNB_MATERIAL_ROAD)
        colour = paint_road(blur);
    else if (material == CNB_MATERIAL_KERB)
        colour = vec3(0.22, 0.215, 0.21);
    else if (material == CNB_MATERIAL_CONCRETE)
        colour = vec3(0.36, 0.35, 0.33);
    else if (material == CNB_MATERIAL_SIDEWALK)
        colour = vec3(0.27, 0.26, 0.245) * (1 - 0.3 * stripes(place.xx / 1.8, vec2(0.02), blur.xx / 1.8).x) *
                 (1 + 0.3 * between(place.y, -0.18, 0.18, blur.y));
    pixel = through_air(colour * (1 + 0.14 * grain) * light, from_eye);
}
