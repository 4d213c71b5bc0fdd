// How much of the sun and of the sky a point sees, each from 0 to 1.
#ifndef CNB_SHADE_GLSL
#define CNB_SHADE_GLSL
#include "frame.glsl"

layout(constant_id = CNB_CONSTANT_SHADOWS) const bool HAS_SHADOWS = false;
layout(constant_id = CNB_CONSTANT_OCCLUSION) const bool HAS_OCCLUSION = false;

layout(set = CNB_LIGHT_SET, binding = CNB_BIND_SHADOWS) uniform sampler2DArrayShadow shadow_maps;
layout(set = CNB_LIGHT_SET, binding = CNB_BIND_CANOPY) uniform sampler2DArray canopy_maps;

// Where a point is in the finest cascade that has it.
struct map_place {
    vec3 at;    // from -0.5 to 0.5
    vec3 scale; // of that, to a metre
    float layer;
    float trust; // falls to 0 at the cascades' reach
};

map_place prefer(map_place found, vec3 turned, vec3 scale, vec3 offset, float layer, float limit) {
    vec3 at = turned * scale + offset;
    bool is_inside = max(abs(at.x), abs(at.y)) < limit;
    return map_place(mix(found.at, at, bvec3(is_inside)), mix(found.scale, scale, bvec3(is_inside)),
                     is_inside ? layer : found.layer, is_inside ? 1 : found.trust);
}

// Written out, since a loop that indexes the matrices costs a software device several times as much as the taps do.
map_place find_cascade(cnb_cascade_data maps, int count, vec3 from_eye) {
    vec3 turned = mat3(maps.turn) * from_eye;
    float limit = 0.5 - CNB_MAP_BORDER_TEXELS * maps.texel;
    map_place found = map_place(vec3(0), vec3(1), 0, 0);
    if (count > 2) {
        found = prefer(found, turned, maps.scales[3].xyz, maps.offsets[3].xyz, 3, limit);
        found = prefer(found, turned, maps.scales[2].xyz, maps.offsets[2].xyz, 2, limit);
    }
    found = prefer(found, turned, maps.scales[1].xyz, maps.offsets[1].xyz, 1, limit);
    found = prefer(found, turned, maps.scales[0].xyz, maps.offsets[0].xyz, 0, limit);
    found.trust *= clamp(3 - 3 * length(from_eye) * maps.per_reach_m, 0, 1);
    return found;
}

// The mean of a square of taps, at most a texel apart, out to `spread` texels from a place. A software device runs both
// sides of a branch, but it does skip a loop's turns.
float lit_share(map_place place, float spread) {
    float gaps = ceil(2 * spread), gap = 2 * spread * frame.shadows.texel / max(gaps, 1), lit = 0;
    vec2 first = place.at.xy + 0.5 - spread * frame.shadows.texel;
    for (vec2 tap = vec2(0); tap.y <= gaps; tap = tap.x < gaps ? tap + vec2(1, 0) : vec2(0, tap.y + 1))
        lit += textureGrad(shadow_maps, vec4(first + tap * gap, place.layer, place.at.z + 0.5), vec2(0), vec2(0));
    return lit / ((gaps + 1) * (gaps + 1));
}

float sun_reach(vec3 from_eye, vec3 normal) {
    if (!HAS_SHADOWS)
        return 1;
    map_place place = find_cascade(frame.shadows, CNB_SHADOW_CASCADES, from_eye);
    vec3 facing = mat3(frame.shadows.turn) * normal;
    vec2 texel_m = frame.shadows.texel / place.scale.xy;

    // Texels need smoothing only where they are large in the picture, as on a wall that the sun grazes.
    float widest_m = max(texel_m.x * inversesqrt(1.05 - facing.x * facing.x), texel_m.y);
    float pixels = widest_m / (frame.pixel_angle * length(from_eye));
    float spread = facing.z > 0 ? clamp(min(0.5 * pixels - 1, 0.15 * pixels), 0, 1) * place.trust : 0;

    // The map has each face pushed back along its steeper axis. This makes up the rest of what the taps reach.
    vec2 slope_m = abs(facing.xy) * texel_m / max(facing.z, 0.02);
    float reached_m = (spread + 1.05) * (slope_m.x + slope_m.y) - CNB_SHADOW_BIAS_TEXELS * max(slope_m.x, slope_m.y);
    place.at.z += (max(reached_m, 0) + 0.2 * max(texel_m.x, texel_m.y) + 0.02) * place.scale.z;
    return mix(1, smoothstep(0, 1, lit_share(place, spread)), place.trust);
}

// The deeper a point lies under the blurred heights of what is round it, the less sky it sees.
float sky_reach(vec3 from_eye, vec3 normal) {
    if (!HAS_OCCLUSION)
        return 1;
    map_place place = find_cascade(frame.canopy, CNB_CANOPY_CASCADES, from_eye);
    vec2 canopy_m = textureLod(canopy_maps, vec3(place.at.xy + 0.5, place.layer), 0).xy;
    vec2 under_m = max(canopy_m - place.at.z / place.scale.z, 0);
    float contact = min(under_m.x / CNB_LOW_CANOPY_M, 1), enclosure = under_m.y / (under_m.y + 5);
    return mix(1, (1 - 0.5 * contact) * (1 - 0.5 * enclosure), place.trust);
}
#endif
