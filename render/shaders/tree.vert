#version 450
// A quad through the crown's middle. It leans back to face a viewer who is above, and otherwise stands on the foot.
#include "billboard.glsl"
#include "noise.glsl"

// As crown.glsl describes them.
layout(location = 0) out vec2 place;
layout(location = 1) flat out vec4 outline;
layout(location = 2) flat out vec4 view;
layout(location = 3) flat out vec4 middle;
layout(location = 4) flat out vec4 leaves;
layout(location = 5) flat out vec3 weather;

// A tree shrinks away between these radii, in pixels, before it can flicker.
const float SMALLEST_WHOLE = 0.6, VANISHED = 0.35;

void main() {
    part tree = find_part(4, CNB_TREE_WORDS);
    vec3 own = read_vec3(tree.word), foot = tree.origin + own;
    vec4 size = unsigned_bytes(words[tree.word + 3]), colour = unsigned_bytes(words[tree.word + 4]);
    bool is_conifer = size.z == CNB_TREE_CONIFER, is_palm = size.z == CNB_TREE_PALM;
    float pixel_m = pixel_size(foot), kept = cnb_ramp(VANISHED, SMALLEST_WHOLE, 0.1 * size.y / max(pixel_m, 1e-4));
    float radius = 0.1 * size.y * kept, height = size.x / size.y;

    // From here, lengths are in radii.
    float above = is_conifer ? 0.8 * height : is_palm ? 0.8 : min(0.47 * height, 1.3);
    float below = is_conifer ? 0.4 : is_palm ? 0.9 : size.z == CNB_TREE_SHRUB ? height - above : 0.66 * above;
    float stem = height - above;
    vec3 centre = foot + vec3(0, 0, stem * radius), to_viewer = towards_viewer(centre);
    mat3 axes = facing(normalize(vec3(to_viewer.xy, max(to_viewer.z, 0))));
    float level = axes[1].z, rise = axes[2].z;
    float top = is_conifer ? max(above * level, rise) : length(vec2(above * level, rise));
    outline = vec4(top, length(vec2(below * level, rise)), is_conifer ? 1 - rise / top : 0, stem);

    vec2 corner = quad_corner(tree.vertex);
    bool shows_trunk = pixel_m < 0.2 * radius;
    float bottom = max(CNB_CROWN_MARGIN * outline.y, shows_trunk ? (stem + 0.1) * level : 0);
    place = vec2(CNB_CROWN_MARGIN * corner.x, corner.y > 0 ? CNB_CROWN_MARGIN * top : -bottom);
    view = vec4(axes[0].xy, level, rise);
    middle = vec4(centre, radius);
    leaves = vec4(from_srgb(colour.rgb), chance(floatBitsToUint(own.x) + 3 * floatBitsToUint(own.y)));
    weather = vec3(size.w / 255, colour.w / 255, float(is_conifer));
    gl_Position = project(tree, centre + axes * vec3(place * radius, 0));
}
