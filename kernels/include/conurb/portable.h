/* The common subset of C and GLSL, for what shaders, maps and exporters must agree on. Colours are linear. */
#ifndef CNB_PORTABLE_H
#define CNB_PORTABLE_H

#ifdef GL_core_profile
#define CNB_SHARED
#define CNB_SHARED_STRUCT(name) struct name
#define cnb_word uint
#define CNB_FLOAT(value) float(int(value))
#define CNB_WORD(value) uint(int(value))

#define cnb_least(a, b) min(a, b)
#define cnb_most(a, b) max(a, b)
#define cnb_lerp(a, b, share) mix(a, b, share)
#define cnb_ramp(from, to, at) clamp(((at) - (from)) * (1.0f / ((to) - (from))), 0.0f, 1.0f)
#define fabsf abs
#define floorf floor
#define sqrtf sqrt
#define sinf sin
#define cosf cos

#define cnb_rgb vec3
#define CNB_RGB(r, g, b) vec3(r, g, b)
#define cnb_blend(a, b, share) mix(a, b, share)
#define cnb_dimmed(colour, factor) ((colour) * (factor))
#else
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

#define CNB_SHARED static inline
#define CNB_SHARED_STRUCT(name)                                                                                        \
    typedef struct name name;                                                                                          \
    struct name
typedef uint32_t cnb_word;
#define CNB_FLOAT(value) ((float)(int32_t)(value))
#define CNB_WORD(value) ((uint32_t)(int32_t)(value))

static inline float cnb_least(float a, float b) {
    return a < b ? a : b;
}

static inline float cnb_most(float a, float b) {
    return a > b ? a : b;
}

static inline float cnb_lerp(float a, float b, float share) {
    return a + (b - a) * share;
}

/* 0 at `from` and 1 at `to`, and level beyond them. */
static inline float cnb_ramp(float from, float to, float at) {
    return cnb_least(cnb_most((at - from) * (1.0f / (to - from)), 0), 1);
}

typedef struct {
    float r, g, b;
} cnb_rgb;
#define CNB_RGB(r, g, b) ((cnb_rgb){r, g, b})

static inline cnb_rgb cnb_blend(cnb_rgb a, cnb_rgb b, float share) {
    return (cnb_rgb){cnb_lerp(a.r, b.r, share), cnb_lerp(a.g, b.g, share), cnb_lerp(a.b, b.b, share)};
}

static inline cnb_rgb cnb_dimmed(cnb_rgb colour, float factor) {
    return (cnb_rgb){colour.r * factor, colour.g * factor, colour.b * factor};
}
#endif

/* One byte of a word, from 0 to 1. */
CNB_SHARED float cnb_byte_share(cnb_word word, int index) {
    return CNB_FLOAT(word >> 8 * index & 0xffu) * (1.0f / 255.0f);
}

/* Every byte of the result depends on all of `bits`. */
CNB_SHARED cnb_word cnb_stir(cnb_word bits) {
    const cnb_word once = (bits ^ bits >> 16) * 0x9e3779b1u, twice = (once ^ once >> 15) * 0x85ebca77u;
    return twice ^ twice >> 16;
}

/* How much of a pixel `blur` wide is covered by stripes of the given share, centred on the half-integers.
 * It is a box filter, which gives way to the mean before the stripes can beat against the pixels. */
CNB_SHARED float cnb_stripes(float at, float share, float blur) {
    const float width = cnb_most(blur, 1e-3f), start = at - 0.5f * (1.0f - share + width), end = start + width;
    const float first = floorf(start), last = floorf(end);
    const float covered = (last - first) * share + cnb_least(end - last, share) - cnb_least(start - first, share);
    return cnb_lerp(cnb_ramp(0.0f, 1.0f, covered / width), share, cnb_ramp(0.35f, 0.7f, width));
}

/* How much of a pixel `blur` wide lies between two values. */
CNB_SHARED float cnb_between(float at, float from, float to, float blur) {
    const float width = cnb_most(blur, 1e-3f);
    return cnb_ramp(0.0f, 1.0f, (cnb_least(at + 0.5f * width, to) - cnb_most(at - 0.5f * width, from)) / width);
}

#endif
