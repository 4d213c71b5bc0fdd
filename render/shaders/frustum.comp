#version 450
// Adds each cluster whose bounds reach into the view to its shape's list, and counts it in that list's record.
#include "bank.glsl"

layout(local_size_x = CNB_CULL_GROUP) in;

layout(binding = CNB_BIND_LISTS) writeonly buffer list_block { uint lists[]; };
layout(binding = CNB_BIND_RECORDS) buffer record_block { cnb_record records[]; };

void main() {
    uint cluster = gl_GlobalInvocationID.x;
    if (cluster >= push.cluster_count || clusters[cluster].part_m < frame.least_part_m)
        return;
    vec3 centre = origin_from_eye(cluster) + clusters[cluster].centre;
    for (int side = 0; side < 4; side++) {
        vec4 inward = frame.planes[side];
        if (dot(inward, vec4(centre, 1)) + dot(abs(inward.xyz), clusters[cluster].half_size) < 0)
            return;
    }
    uint record = CNB_RECORD(push.list, clusters[cluster].shape);
    lists[records[record].first_entry + atomicAdd(records[record].instance_count, 1)] = cluster;
}
