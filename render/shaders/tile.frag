#version 450
#include "water.glsl"

layout(location = 0) in vec3 from_eye;
layout(location = 1) in vec2 slope;
layout(location = 2) in vec3 climate;
layout(location = 3) flat in uint material;
layout(location = 0) out vec4 pixel;

// Fields in skewed rows, each with its own crop, where the land is mild, watered and level.
vec3 farm(vec3 wild, vec2 world, float blur_m, float steepness) {
    vec2 field = mat2(0.94, -0.34, 0.34, 0.94) * world / vec2(340, 210);
    field.x = (field.x + cell_chance(vec2(0, field.y))) * (0.7 + 0.8 * cell_chance(vec2(1, field.y)));
    float crop = mix(0.45, cell_chance(field), clamp(1.3 - blur_m / 160, 0, 1));
    float suited = cnb_ramp(0.11, 0.05, steepness) * cnb_ramp(4, 8, climate.y) * cnb_ramp(-2.5, -5, climate.z) *
                   cnb_ramp(0.3, 0.18, abs(climate.x - 0.52));
    return mix(wild, mix(vec3(0.07, 0.125, 0.04), vec3(0.22, 0.205, 0.085), crop * crop), 0.7 * suited);
}

void main() {
    vec2 world = from_eye.xy + 0.01 * vec2(frame.eye_cm.xy);
    float blur_m = length(fwidth(from_eye.xy)), steepness = length(slope);
    bool is_open = material == CNB_MATERIAL_COUNTRY || material == CNB_MATERIAL_WATER;
    float fine = mottle(world, is_open || material == CNB_MATERIAL_PARK ? 38 : 7, blur_m);
    float broad = mottle(mat2(0.8, 0.6, -0.6, 0.8) * world, 290, blur_m);

    exposure open = exposure_at(from_eye, normalize(vec3(-slope, 1)));
    vec3 colour = vec3(0.155, 0.148, 0.138);
    if (material == CNB_MATERIAL_COUNTRY) {
        colour = cnb_land_colour(climate.x, climate.y, steepness, climate.z, 0.45 * fine + 0.6 * broad);
        colour = farm(colour, world, blur_m, steepness);
    } else if (material != CNB_MATERIAL_YARD) { // watered, parks more than gardens
        float watering = material == CNB_MATERIAL_PARK ? 0.6 : 0.3;
        colour = cnb_growth_colour(mix(climate.x, 0.58, watering) + 0.25 * fine, climate.y);
    }
    if (!is_open)
        colour = mix(colour, CNB_SNOW, cnb_snow_share(climate.y) * (0.75 + 0.4 * fine));
    // Steep ground is rough, at scales that the mesh does not have.
    vec2 rough = is_open ? slope + vec2(fine + broad, fine - broad) * min(0.03 + 0.7 * steepness, 0.5) : slope;
    colour *= (1 + 0.14 * fine) * daylight(normalize(vec3(-rough, 1)), open);
    pixel = finish(material == CNB_MATERIAL_WATER ? shade_water(from_eye, climate, 0.4 * fine + 0.6 * broad, open) : colour, from_eye);
}
