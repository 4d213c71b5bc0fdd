// A field drawn over the city, as a tint with a contour at each tenth.
#include "frame.glsl"

layout(constant_id = CNB_CONSTANT_OVERLAY) const bool HAS_OVERLAY = false;
layout(set = CNB_LIGHT_SET, binding = CNB_BIND_OVERLAY) readonly buffer overlay_block { cnb_overlay_data overlay; };

// From cold to hot.
vec3 overlay_tint(float level) {
    vec3 tint = mix(vec3(0.03, 0.05, 0.5), vec3(0, 0.5, 0.55), clamp(4 * level - 0.4, 0, 1));
    tint = mix(tint, vec3(0.95, 0.75, 0.03), clamp(4 * level - 1.5, 0, 1));
    return mix(tint, vec3(0.9, 0.03, 0.02), clamp(3 * level - 1.9, 0, 1));
}

// Every surface's colour passes through this on its way to the pixel.
vec3 overlaid(vec3 colour, vec3 from_eye) {
    if (!HAS_OVERLAY)
        return colour;
    vec2 cell_m = vec2(overlay.cell_width_m, overlay.cell_depth_m);
    vec2 at = (from_eye.xy + 0.01 * vec2(frame.eye_cm.xy) - vec2(overlay.west_m, overlay.south_m)) / cell_m;
    vec2 inset = min(at, CNB_OVERLAY_SIDE - 1 - at), corner = clamp(floor(at), 0, CNB_OVERLAY_SIDE - 2);
    int first = int(corner.y) * CNB_OVERLAY_SIDE + int(corner.x), above = first + CNB_OVERLAY_SIDE;
    vec2 south = vec2(overlay.levels[first], overlay.levels[first + 1]);
    vec2 north = vec2(overlay.levels[above], overlay.levels[above + 1]);
    vec2 share = clamp(at - corner, 0, 1), row = mix(south, north, share.y);
    float level = mix(row.x, row.y, share.x);

    // A contour is a line on the map, so it runs up a wall as a stripe, and keeps its width in the picture.
    vec2 slope = vec2(row.y - row.x, mix(north.x - south.x, north.y - south.y, share.x)) / cell_m;
    float off_m = abs(fract(10 * level + 0.5) - 0.5) / (10 * length(slope) + 1e-9);
    float contour = length(slope) > 0 ? clamp(1.2 - off_m / (frame.pixel_angle * length(from_eye)), 0, 1) : 0;
    float shade = 0.3 + 1.1 * sqrt(clamp(dot(colour, vec3(0.3, 0.55, 0.15)), 0, 1));
    vec3 tinted = mix(mix(colour, 0.6 * shade * overlay_tint(level), 0.8), vec3(1.2), 0.85 * contour);
    return mix(colour, tinted, clamp(0.25 * min(inset.x, inset.y), 0, 1));
}
