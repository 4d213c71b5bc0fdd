#version 450
// Wild land, fields and woods.
#include "ground.glsl"
#include "tile.glsl"

const vec3 PASTURE = vec3(0.078, 0.12, 0.042), YOUNG_CROP = vec3(0.15, 0.175, 0.062);
const vec3 RIPE_CROP = vec3(0.27, 0.23, 0.11), PLOUGHED = vec3(0.15, 0.11, 0.065);
const vec3 MEAN_CROP = vec3(0.135, 0.152, 0.062);
const vec3 STONY_GROUND = vec3(0.33, 0.225, 0.135), DRY_SCRUB = vec3(0.11, 0.105, 0.055);

vec3 crop_colour(cnb_countryside land, float blur_m) {
    float crop = cnb_byte_share(land.field, 3), shade = cnb_byte_share(land.field, 0);
    vec3 colour = crop < 0.72 ? mix(PASTURE, YOUNG_CROP, crop * crop * 1.9)
                              : mix(PLOUGHED, RIPE_CROP, min(1.6 * shade, 1));
    float tracks = cnb_stripes(land.along_m / 14, 0.3, blur_m / 14) - 0.3;
    colour *= 0.86 + 0.28 * shade + 0.25 * land.fine - (crop > 0.4 ? 0.11 : 0.02) * tracks;
    colour = mix(colour, PASTURE, between(land.hedge_m, -4, 4, blur_m));
    return mix(MEAN_CROP, colour, legible(220, blur_m));
}

void main() {
    vec2 world = world_place(from_eye);
    float blur_m = length(fwidth(from_eye.xy)), steepness = length(slope);
    cnb_countryside land = cnb_countryside_at(world.x, world.y, climate.x, climate.y, steepness, climate.z);
    float tufts = mottle(world, 17, blur_m), fine = land.fine * legible(110, blur_m) + 0.4 * tufts;
    float broad = land.broad * legible(470, blur_m);

    vec3 colour = cnb_land_colour(climate.x, climate.y, steepness, climate.z, 0.4 * fine + 0.55 * broad);
    float desert = cnb_ramp(0.3, 0.15, climate.x) * cnb_ramp(0, 6, climate.y) * cnb_ramp(-2, -4, climate.z);
    colour = mix(colour, STONY_GROUND, desert * cnb_ramp(-0.25, 0.45, broad + 0.6 * fine) * 0.75);
    colour = mix(colour, crop_colour(land, blur_m), 0.9 * land.farmed) * (1 + 0.13 * tufts);
    float flatness = min(length(from_eye.xy) / (abs(from_eye.z) + 1), 8) * cnb_ramp(2, 10, blur_m); // they hide more
    float hedge_width_m = (3.2 + 1.5 * flatness) * cnb_ramp(-0.3, 0.1, land.fine + 0.5 * tufts) * land.farmed;
    float woods = max(between(500 * land.woods + 22 * tufts, 0, 1e5, blur_m + 5),
                      between(land.hedge_m, -hedge_width_m, hedge_width_m, blur_m));
    cnb_swell crowns = crowns_at(world, blur_m);
    float scrub = between(crowns.value + 0.3 * (broad + fine), 0.4, 9, 0.1 + 0.5 * min(0.2 * blur_m, 1));
    colour = mix(colour, DRY_SCRUB, 0.7 * desert * scrub);
    colour = mix(colour, canopy_colour(crowns, fine, climate.y) * (1 + 1.7 * tufts), woods);

    // Steep ground is rough, at scales that the mesh does not have.
    vec2 rough = slope + vec2(fine + broad, fine - broad) * min(0.03 + 0.7 * steepness, 0.5);
    exposure open = exposure_at(from_eye, normalize(vec3(-slope, 1)));
    pixel = finish(colour * daylight(normalize(vec3(-rough, 1)), open), from_eye);
}
