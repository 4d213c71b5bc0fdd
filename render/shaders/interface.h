/* What C and GLSL must agree on. */
#ifndef CNB_INTERFACE_H
#define CNB_INTERFACE_H

#include "sky.h"

#define CNB_CLUSTER_PARTS 64u
#define CNB_CULL_GROUP 64u

/* A bank has two lists of clusters for each shape, and an indirect record for each list. */
#define CNB_LIST_ALL 0u
#define CNB_LIST_VISIBLE 1u
#define CNB_LISTS 2u
#define CNB_RECORD(list, shape) ((shape)*CNB_LISTS + (list))

#define CNB_CONSTANT_OWN 0
#define CNB_CONSTANT_FACADE 1
#define CNB_CONSTANT_NIGHT 2
#define CNB_CONSTANTS 3

#define CNB_BIND_FRAME 0
#define CNB_BIND_SKINS 1
#define CNB_BIND_PARTS 2
#define CNB_BIND_CLUSTERS 3
#define CNB_BIND_LISTS 4
#define CNB_BIND_RECORDS 5
#define CNB_BIND_STARS 6
#define CNB_BINDINGS 7

/* Positions are relative to the eye, so the matrix only turns and projects. */
CNB_STRUCT(cnb_frame_data) {
    CNB_MAT4(view_projection);
    CNB_MAT4(planes); /* a column for each side of the frustum, facing in */
    CNB_MAT4(rays);   /* from a point on the screen to its direction */
    CNB_IVEC3(eye_cm);
    float pixel_angle; /* at the middle of the picture, in radians */
    CNB_VEC4(viewer);  /* (0, 0, 0, 1) for the eye; for a parallel view, the direction towards it and 0 */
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
};

CNB_STRUCT(cnb_push_data) {
    uint32_t list_stride;
    uint32_t cluster_count;
    uint32_t record; /* being drawn */
};

#endif
