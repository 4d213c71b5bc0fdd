#version 450
// Parks, and what no yard covers in other blocks. Without furniture that is all of them, so gardens are blotched where
// they would have trees.
#include "ground.glsl"
#include "tile.glsl"

const vec3 GRAVEL = vec3(0.36, 0.31, 0.22);

void main() {
    vec2 world = world_place(from_eye);
    float blur_m = length(fwidth(from_eye.xy)), patchy = mottle(world, 8, blur_m);
    bool is_park = material == CNB_MATERIAL_PARK;
    cnb_parkland park = cnb_parkland_at(world.x, world.y);
    float fine = park.fine * legible(75, blur_m);

    vec3 lawn = lawn_colour(climate.x + 0.25 * fine, climate.y, is_park ? 0.75 : 0.4);
    float paved = between(150 * (CNB_UNPAVED_WOODS - park.woods) + 3 * patchy, 0, 1e5, blur_m + 0.5);
    paved = material == CNB_MATERIAL_BACKLAND ? paved : float(material == CNB_MATERIAL_YARD);
    vec3 colour = mix(lawn, YARD_PAVING * (1 + 0.4 * fine), paved) * (1 + 0.2 * patchy);
    float path = is_park ? between(park.path_m, -CNB_PATH_HALF_WIDTH_M, CNB_PATH_HALF_WIDTH_M, 0.7 * blur_m) : 0;
    colour = mix(colour, CNB_SNOW, cnb_snow_share(climate.y) * (0.85 + 0.25 * patchy));
    float woods = is_park ? between(150 * park.woods + 5 * patchy, 0, 1e5, blur_m + 3)
                          : between(patchy + 0.4 * fine, 0.1, 9, 0.25 + 0.12 * min(blur_m, 8));
    woods *= (1 - paved) * (0.25 + 0.6 * cnb_woods_thrive(climate.x, climate.y));
    colour = mix(mix(colour, canopy_colour(crowns_at(world, blur_m), fine, climate.y), woods), GRAVEL, path);

    vec3 normal = normalize(vec3(-slope, 1));
    float stray = is_park ? 0.7 + 3 * path : 1.7;
    pixel = finish(colour * ground_light(normal, exposure_at(from_eye, normal), stray), from_eye);
}
