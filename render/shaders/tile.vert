#version 450
#include "pull.glsl"
#include "surfaces.h"

layout(location = 0) out vec3 from_eye;
layout(location = 1) out vec2 slope;
layout(location = 2) out vec3 climate; // moisture, degrees Celsius, and the depth of water
layout(location = 3) flat out uint material;

void main() {
    part tile = find_part(4, CNB_TILE_WORDS);
    uint word = tile.word + CNB_TILE_WORDS / 4 * tile.vertex;
    int halves = int(words[word + 3]), bytes = int(words[word + 4]);

    from_eye = tile.origin + read_vec3(word);
    slope = vec2(bytes << 24 >> 24, bytes << 16 >> 24) * (1.0 / CNB_SLOPE_STEPS);
    climate = vec3(bytes >> 16 & 0xff, halves >> 16, halves << 16 >> 16) * vec3(1.0 / 255, 0.01, 0.01);
    material = uint(bytes) >> 24;
    gl_Position = project(tile, from_eye);
}
