/* What C and GLSL must agree on. The structs are laid out alike by C and by std430; cnb_frame_data by std140 too. */
#ifndef CNB_INTERFACE_H
#define CNB_INTERFACE_H

#ifdef GL_core_profile
#define CNB_STRUCT(name) struct name
#define CNB_VEC3(name) vec3 name
#define CNB_IVEC3(name) ivec3 name
#define CNB_VEC4(name) vec4 name
#define CNB_MAT4(name) mat4 name
#define uint32_t uint
#else
#include <stdint.h>
#define CNB_STRUCT(name)                                                                                               \
    typedef struct name name;                                                                                          \
    struct name
#define CNB_VEC3(name) float name[3]
#define CNB_IVEC3(name) int32_t name[3]
#define CNB_VEC4(name) float name[4]
#define CNB_MAT4(name) float name[16]
#endif

#define CNB_CLUSTER_PARTS 64u
#define CNB_CULL_GROUP 64u

/* A box is a prism on a parallelogram, so that only two of its walls can face the eye. */
#define CNB_SHAPE_BOX 0u
#define CNB_SHAPE_PRISM 1u
#define CNB_SHAPE_PATCH 2u
#define CNB_SHAPE_HALF_ROAD 3u
#define CNB_SHAPE_TILE 4u
#define CNB_SHAPES 5u

/* A bank has two lists of clusters for each shape, and an indirect record for each list. */
#define CNB_LIST_ALL 0u
#define CNB_LIST_VISIBLE 1u
#define CNB_LISTS 2u
#define CNB_RECORD(list, shape) ((list)*CNB_SHAPES + (shape))

#define CNB_PRISM_WORDS 10u
#define CNB_PATCH_WORDS 16u
#define CNB_HALF_ROAD_WORDS 22u
#define CNB_TILE_WORDS 20u

#define CNB_BIND_FRAME 0
#define CNB_BIND_STYLES 1
#define CNB_BIND_PARTS 2
#define CNB_BIND_CLUSTERS 3
#define CNB_BIND_LISTS 4
#define CNB_BIND_RECORDS 5
#define CNB_BINDINGS 6

/* Positions are relative to the eye, so the matrix only turns and projects. */
CNB_STRUCT(cnb_frame_data) {
    CNB_MAT4(view_projection);
    CNB_MAT4(planes); /* a column for each side of the frustum, facing in */
    CNB_MAT4(rays);   /* from a point on the screen to its direction */
    CNB_IVEC3(eye_cm);
    float fog_per_m;
    CNB_VEC4(sunlight);
};

/* Up to CNB_CLUSTER_PARTS parts of one shape, from one page. */
CNB_STRUCT(cnb_cluster) {
    CNB_IVEC3(origin_cm);
    uint32_t first_word;
    CNB_VEC3(centre); /* of its bounds, from the origin */
    uint32_t count;
    CNB_VEC3(half_size);
    uint32_t shape;
};

/* Linear colours. */
CNB_STRUCT(cnb_style_data) {
    CNB_VEC3(wall);
    float bay_m;
    CNB_VEC3(glass);
    float shop_share;
    CNB_VEC3(roof);
    float unused;
    CNB_VEC4(window); /* its shares of a bay and of a storey */
};

CNB_STRUCT(cnb_push_data) {
    uint32_t list_stride;
    uint32_t cluster_count;
    uint32_t record; /* being drawn */
};

#endif
