/* What C and GLSL must agree on. */
#ifndef CNB_INTERFACE_H
#define CNB_INTERFACE_H

#include "sky.h"

#define CNB_CLUSTER_PARTS 64u
#define CNB_CULL_GROUP 64u

#define CNB_SHADOW_CASCADES 4
#define CNB_CANOPY_CASCADES 2
#define CNB_MAX_CASCADES 4 /* the columns of a matrix */
#define CNB_MAP_BORDER_TEXELS 2
/* A face is pushed back in a map by the depth that it gains in this many texels, so as not to shade itself. */
#define CNB_SHADOW_BIAS_TEXELS 1.1
/* The most that the two canopies rise above the ground. */
#define CNB_LOW_CANOPY_M 5.0
#define CNB_HIGH_CANOPY_M 70.0

/* A bank has these lists of clusters for each shape, and an indirect record for each list. */
#define CNB_LIST_ALL 0u
#define CNB_LIST_VISIBLE 1u
#define CNB_LIST_SHADOWS 2u /* and on, one for each cascade */
#define CNB_LIST_CANOPY (CNB_LIST_SHADOWS + CNB_SHADOW_CASCADES)
#define CNB_LISTS (CNB_LIST_CANOPY + CNB_CANOPY_CASCADES)
#define CNB_RECORD(list, shape) ((shape)*CNB_LISTS + (list))

#define CNB_CONSTANT_OWN 0
#define CNB_CONSTANT_FACADE 1
#define CNB_CONSTANT_NIGHT 2
#define CNB_CONSTANT_SHADOWS 3
#define CNB_CONSTANT_OCCLUSION 4
#define CNB_CONSTANT_OVERLAY 5
#define CNB_CONSTANTS 6

#define CNB_BIND_FRAME 0
#define CNB_BIND_SKINS 1
#define CNB_BIND_PARTS 2
#define CNB_BIND_CLUSTERS 3
#define CNB_BIND_LISTS 4
#define CNB_BIND_RECORDS 5
#define CNB_BIND_STARS 6
#define CNB_BINDINGS 7

#define CNB_LIGHT_SET 1
#define CNB_BIND_SHADOWS 0
#define CNB_BIND_CANOPY 1
#define CNB_BIND_OVERLAY 2
#define CNB_LIGHT_BINDINGS 3

/* From a position to its place in each cascade's map, where each axis runs from -0.5 to 0.5. */
CNB_STRUCT(cnb_cascade_data) {
    CNB_MAT4(turn);
    CNB_MAT4(scales); /* a column for each cascade */
    CNB_MAT4(offsets);
    float texel;
    float per_reach_m;
    float padding0, padding1;
};

/* Positions are relative to the eye, so the matrix only turns and projects. */
CNB_STRUCT(cnb_frame_data) {
    CNB_MAT4(view_projection);
    CNB_MAT4(planes); /* a column for each side of the frustum, facing in */
    CNB_MAT4(rays);   /* from a point on the screen to its direction */
    CNB_IVEC3(eye_cm);
    float pixel_angle;  /* at the middle of the picture, in radians */
    CNB_VEC4(viewer);   /* (0, 0, 0, 1) for the eye; for a parallel view, the direction towards it and 0 */
    float least_part_m; /* clusters of narrower parts are culled */
    float padding0, padding1, padding2;
    cnb_cascade_data shadows, canopy;
    cnb_sky_data sky;
};

/* Up to CNB_CLUSTER_PARTS parts of one shape, from one page. */
CNB_STRUCT(cnb_cluster) {
    CNB_IVEC3(origin_cm);
    uint32_t first_word;
    CNB_VEC3(centre); /* of its bounds, from the origin */
    uint32_t count;
    CNB_VEC3(half_size);
    uint32_t shape;
    float part_m; /* the width of its widest part: the middle one of that part's three extents */
    float padding0, padding1, padding2;
};

#define CNB_OVERLAY_SIDE 256

CNB_STRUCT(cnb_overlay_data) {
    float west_m, south_m, cell_width_m, cell_depth_m;
    float levels[CNB_OVERLAY_SIDE * CNB_OVERLAY_SIDE]; /* row by row from the south */
};

/* A VkDrawIndexedIndirectCommand, and where its list begins. */
CNB_STRUCT(cnb_record) {
    uint32_t index_count, instance_count, first_index, vertex_offset, first_instance;
    uint32_t first_entry;
};

CNB_STRUCT(cnb_push_data) {
    uint32_t cluster_count;
    uint32_t list;        /* being culled */
    uint32_t first_entry; /* of the list being drawn */
};

CNB_STRUCT(cnb_filter_data) {
    CNB_VEC4(amounts);
    CNB_IVEC2(stride);
};

#endif
