// Vertex shaders have no inputs: an instance is a cluster, and the vertex index names a part and one of its corners.
#include "bank.glsl"

layout(binding = CNB_BIND_LISTS) readonly buffer list_block { uint lists[]; };

struct part {
    vec3 origin;
    uint word;
    uint vertex;
    float scale; // 0 for the parts that pad a cluster, which collapse to a point
};

part find_part(uint part_vertices, uint part_words) {
    uint cluster = lists[push.first_entry + gl_InstanceIndex];
    uint slot = uint(gl_VertexIndex) / part_vertices;
    bool real = slot < clusters[cluster].count;
    return part(origin_from_eye(cluster), clusters[cluster].first_word + (real ? slot : 0) * part_words,
                uint(gl_VertexIndex) - slot * part_vertices, real ? 1.0 : 0.0);
}

vec3 read_vec3(uint word) {
    return uintBitsToFloat(uvec3(words[word], words[word + 1], words[word + 2]));
}

vec4 project(part of, vec3 from_eye) {
    return mix(vec4(0, 0, -1, 1), frame.view_projection * vec4(from_eye, 1), bvec4(of.scale > 0));
}
