// For vertex shaders whose quads turn to face the viewer.
#include "bytes.glsl"
#include "pull.glsl"
#include "surfaces.h"

// From -1 to 1, anticlockwise.
vec2 quad_corner(uint vertex) {
    return vec2(vertex == 1 || vertex == 2 ? 1 : -1, vertex >= 2 ? 1 : -1);
}

// To the right, upward, and towards the viewer.
mat3 facing(vec3 to_viewer) {
    vec3 right = normalize(vec3(-to_viewer.y, to_viewer.x, 0) + vec3(1e-6, 0, 0));
    return mat3(right, cross(to_viewer, right), to_viewer);
}

// The metres that a pixel spans at a place; 0 in a parallel view.
float pixel_size(vec3 from_eye) {
    return frame.pixel_angle * length(from_eye) * frame.viewer.w;
}
