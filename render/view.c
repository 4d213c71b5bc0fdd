#include "view.h"

#include <cglm/cglm.h>
#include <string.h>

#define NEAR_M 0.2f

cnb_frame_data cnb_view_data(const cnb_camera *camera, uint32_t width, uint32_t height) {
    const float aspect = (float)width / (float)height;
    cnb_frame_data data = {.viewer = {0, 0, 0, 1},
                           .pixel_angle = 2 * tanf((float)camera->vertical_fov / 2) / (float)height};
    double way[3], range_m = 0;
    for (int axis = 0; axis < 3; axis++) {
        data.eye_cm[axis] = (int32_t)lround(100 * camera->eye_m[axis]);
        way[axis] = camera->look_m[axis] - camera->eye_m[axis];
        range_m = hypot(range_m, way[axis]);
    }
    vec3 forward = {(float)(way[0] / range_m), (float)(way[1] / range_m), (float)(way[2] / range_m)};
    const bool vertical = hypotf(forward[0], forward[1]) < 1e-5f; /* then north is up, as on a map */
    mat4 view, view_projection, rays;
    glm_look(GLM_VEC3_ZERO, forward, vertical ? GLM_YUP : GLM_ZUP, view);

    /* Reversed depth with no far plane, and y down as Vulkan has it. */
    const float focal = 1 / tanf((float)camera->vertical_fov / 2);
    mat4 projection = {{focal / aspect, 0, 0, 0}, {0, -focal, 0, 0}, {0, 0, 0, -1}, {0, 0, NEAR_M, 0}};
    mat4 unprojection = {{aspect / focal, 0, 0, 0}, {0, -1 / focal, 0, 0}, {0, 0, -1, 0}, {0, 0, 0, 0}};
    vec4 planes[6];
    glm_mat4_mul(projection, view, view_projection);
    glm_frustum_planes(view_projection, planes);
    glm_mat4_transpose(view);
    glm_mat4_mul(view, unprojection, rays);

    memcpy(data.view_projection, view_projection, sizeof data.view_projection);
    memcpy(data.planes, planes, sizeof data.planes);
    memcpy(data.rays, rays, sizeof data.rays);
    return data;
}
