#version 450
#include "ground.glsl"
#include "crown.glsl"

layout(location = 0) out vec4 pixel;

const vec3 BARK = vec3(0.085, 0.07, 0.052);

void main() {
    foliage found = crown(length(vec2(dFdx(place.x), dFdy(place.x))));
    float across = across_trunk();
    if (!found.is_hit && abs(across) > 1)
        discard;
    vec3 outward = vec3(across * view.xy + 0.7 * vec2(view.y, -view.x), 0);
    vec3 normal = found.is_hit ? found.normal : normalize(outward);
    vec3 at = found.is_hit ? found.at : vec3(0.1 * outward.xy, 0.9 * place.y / max(view.z, 0.1));
    vec3 from_eye = middle.xyz + at * middle.w;

    // The tree's own shadow is that of a flat quad. So it is looked up in front of that, and its far side dimmed here.
    float sunward = dot(at, frame.sky.to_sun);
    exposure open = exposure_at(from_eye + frame.sky.to_sun * (max(0.3 - sunward, 0.3) * middle.w), vec3(0, 0, 1));
    open.sun *= cnb_ramp(-0.9, 0.1, sunward + 0.5 * found.openness - 0.4);
    float depth = found.is_hit ? (0.25 + 0.75 * found.openness) * clamp(0.8 + 0.3 * at.z, 0.55, 1.05) : 0.8;
    vec3 colour = mix(leaves.rgb, CNB_SNOW, weather.x * 0.8 * cnb_ramp(0.45, 0.85, normal.z));
    vec3 falling = daylight(normal, open) + frame.sky.sunlight * vec3(0.1, 0.11, 0.05) * open.sun; // through the leaves
    if (IS_NIGHT)
        falling += SODIUM * (frame.sky.night * weather.y * (1.1 - 0.5 * normal.z - 0.5 * at.z));
    pixel = finish((found.is_hit ? colour : BARK * (IS_PALM ? 2.2 : 1.0)) * falling * depth, from_eye);
}
