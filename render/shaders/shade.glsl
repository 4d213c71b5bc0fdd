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

// The mean of four taps round a place, each `spread` texels from it along both axes. With no spread one tap does,
// and a software device really skips a loop's turns, as it does not a branch.
float lit_share(map_place place, float spread) {
    float lit = 0, taps = spread > 0 ? 4 : 1;
    vec2 offset = vec2(spread * frame.shadows.texel);
    for (float tap = 0; tap < taps; tap++, offset = vec2(-offset.y, offset.x))
        lit += textureGrad(shadow_maps, vec4(place.at.xy + 0.5 + offset, place.layer, place.at.z + 0.5), vec2(0), vec2(0));
    return lit / taps;
}

float sun_reach(vec3 from_eye, vec3 normal) {
    if (!HAS_SHADOWS)
        return 1;
    map_place place = find_cascade(frame.shadows, CNB_SHADOW_CASCADES, from_eye);
    // A face was pushed back in the map by its slope along one axis, the steeper. This allows for the other.
    vec3 facing = abs(mat3(frame.shadows.turn) * normal);
    vec2 texel_m = frame.shadows.texel / place.scale.xy, slope = facing.xy * texel_m;
    float clearance_m = 1.5 * min(slope.x, slope.y) / max(facing.z, 0.02) + 0.2 * max(texel_m.x, texel_m.y) + 0.02;
    place.at.z += clearance_m * place.scale.z;
    // Texels need smoothing only where they are large in the picture.
    float texel_pixels = max(texel_m.x, texel_m.y) / (frame.pixel_angle * length(from_eye));
    float spread = clamp(0.5 * texel_pixels - 1, 0, 0.5) * place.trust;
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
