#version 450

layout(location = 0) in vec2 place;
layout(location = 1) flat in vec3 colour;
layout(location = 0) out vec4 pixel;

// A bright core in a faint halo. Once it is only a few pixels wide the core spreads, so that no pixel misses it.
void main() {
    float square = dot(place, place), halo = max(1 - square, 0), blur = min(1.6 * fwidth(place.x), 1);
    float core = 1 / (1 + square * mix(30, 1, blur));
    pixel = vec4(colour * (halo * halo * core * core * mix(2.5, 0.5, blur) + 0.03 * halo * halo * halo), 0);
}
