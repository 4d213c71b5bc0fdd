/* Colours. They are mixed in sRGB, as SVG viewers mix them, so that the two formats look alike. */
#pragma once

#include <conurb/portable.h>

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* 0xRRGGBB. */
typedef uint32_t cnb_colour;

/* Red, green and blue from 0 to 255, and then a coverage that all three have been multiplied by. */
typedef float cnb_ink __attribute__((vector_size(16)));

#define CNB_PAPER 0xffffffu
#define CNB_LETTERING 0x22262bu
#define CNB_SMALL_PRINT 0x5f666eu

static inline float cnb_within(float value, float least, float most) {
    return cnb_least(cnb_most(value, least), most);
}

static inline cnb_ink cnb_ink_of(cnb_colour colour) {
    return (cnb_ink){(float)(colour >> 16), (float)(colour >> 8 & 255), (float)(colour & 255), 1};
}

/* From 0 to 255. */
static inline float cnb_ink_lightness(cnb_ink ink) {
    return 0.3f * ink[0] + 0.59f * ink[1] + 0.11f * ink[2];
}

static inline cnb_ink cnb_ink_mix(cnb_ink from, cnb_ink to, float share) {
    return from + (to - from) * share;
}

static inline void cnb_ink_store(cnb_ink ink, uint8_t rgb[3]) {
    for (int channel = 0; channel < 3; channel++)
        rgb[channel] = (uint8_t)cnb_within(ink[channel] + 0.5f, 0, 255);
}

static inline cnb_colour cnb_colour_of(cnb_ink ink) {
    uint8_t rgb[3];
    cnb_ink_store(ink, rgb);
    return (cnb_colour)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
}

enum { CNB_MOST_STOPS = 16 };

/* Two or more evenly spaced colours, from the least value to the greatest. */
typedef struct {
    int count;
    cnb_colour stops[CNB_MOST_STOPS];
} cnb_gradient;

static inline cnb_ink cnb_gradient_at(const cnb_gradient *gradient, float share) {
    const float place = cnb_within(share, 0, 0.99999f) * (float)(gradient->count - 1);
    const int stop = (int)place;
    return cnb_ink_mix(cnb_ink_of(gradient->stops[stop]), cnb_ink_of(gradient->stops[stop + 1]), place - (float)stop);
}

/* A gradient laid over a range of values, whose ends are multiples of `step`. */
typedef struct {
    cnb_gradient gradient;
    double low, high, step;
    bool counts_down; /* its values are negative, and are labelled as depths */
} cnb_gauge;

static inline int cnb_gauge_steps(const cnb_gauge *gauge) {
    return (int)lround((gauge->high - gauge->low) / gauge->step);
}

static inline cnb_ink cnb_gauge_at(const cnb_gauge *gauge, float value) {
    return cnb_gradient_at(&gauge->gradient, (value - (float)gauge->low) / (float)(gauge->high - gauge->low));
}
