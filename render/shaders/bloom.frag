#version 450
#include "filter.glsl"

const float GAIN = 0.55;

void main() {
    texel = vec4(GAIN * push.amounts.x * textureLod(source, vec3(place, 0), 0).rgb, 0);
}
