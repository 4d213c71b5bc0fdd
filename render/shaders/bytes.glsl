// Small fields of the records that meshes hold.
#ifndef CNB_BYTES_GLSL
#define CNB_BYTES_GLSL

float signed_byte(int word, int index) {
    return float(word << (24 - 8 * index) >> 24);
}

vec4 signed_bytes(uint word) {
    return vec4(ivec4(word) << ivec4(24, 16, 8, 0) >> 24);
}

vec4 unsigned_bytes(uint word) {
    return vec4(ivec4(word) >> ivec4(0, 8, 16, 24) & 0xff);
}

// The linear colour of three sRGB bytes, to within 0.003.
vec3 from_srgb(vec3 bytes) {
    vec3 level = bytes / 255;
    return level * (0.0125 + level * (0.6822 + level * 0.3053));
}
#endif
