/* For structs that C and GLSL share. They are laid out alike by C and by std430, and those in uniforms by std140 too.
 */
#ifndef CNB_LAYOUT_H
#define CNB_LAYOUT_H

#ifdef GL_core_profile
#define CNB_STRUCT(name) struct name
#define CNB_VEC3(name) vec3 name
#define CNB_IVEC2(name) ivec2 name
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
#define CNB_IVEC2(name) int32_t name[2]
#define CNB_IVEC3(name) int32_t name[3]
#define CNB_VEC4(name) float name[4]
#define CNB_MAT4(name) float name[16]
#endif

#endif
