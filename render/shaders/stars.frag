#version 450

layout(location = 0) in vec2 offset;
layout(location = 1) flat in vec3 light;
layout(location = 2) flat in float reach;
layout(location = 0) out vec4 pixel;

void main() {
    float spot = max(1 - dot(offset, offset), 0), halo = max(1 - length(offset) / reach, 0);
    halo *= halo;
    vec3 arriving = light * (spot * spot * spot + 0.22 * halo * halo / (1 + 0.45 * light.g));
    pixel = vec4(arriving / (1 + 0.6 * arriving), 0);
}
