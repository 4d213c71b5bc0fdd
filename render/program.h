/* A pair of shaders, and how their pipeline is set up. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint32_t *words;
    size_t bytes;
} cnb_spirv;

/* The build makes one of these from each shader: cnb_sky_frag from sky.frag. */
#define CNB_SHADER(name) extern const cnb_spirv cnb_##name;
#include "shader_list.h"
#undef CNB_SHADER

typedef struct {
    const char *name;
    const cnb_spirv *vertex, *fragment;
    uint32_t constant; /* the shaders' specialisation constant CNB_CONSTANT_OWN */
    bool adds_light;   /* its colour is added to the picture, and it hides nothing */
} cnb_program;
