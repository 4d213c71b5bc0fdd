/* Randomness is a hash of (seed, key, purpose, index), so no draw depends on another having been made. */
#pragma once

#include "base/plane.h"

/* The numbers are part of what a seed means: add at the end. */
typedef enum {
    CNB_FOR_SITES,
    CNB_FOR_OUTLINE,
    CNB_FOR_ZONING,
    CNB_FOR_ROUTES,
    CNB_FOR_STREET_GRID,
    CNB_FOR_STREET_LINES,
    CNB_FOR_STREET_GAPS,
    CNB_FOR_PARKS,
    CNB_FOR_LOTS,
    CNB_FOR_FOOTPRINTS,
    CNB_FOR_SKYLINE,
    CNB_FOR_HEIGHTS,
    CNB_FOR_BUILDING_SEEDS,
    CNB_FOR_RELIEF,
    CNB_FOR_HILLS,
    CNB_FOR_REGIONS,
    CNB_FOR_RIVERS,
    CNB_FOR_DOWNTOWN,
    CNB_FOR_TURNS,
    CNB_FOR_RANDOM_CHOICES
} cnb_purpose;

/* The finaliser of SplitMix64 (Steele, Lea and Flood, 2014). */
static inline uint64_t cnb_scramble(uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebU;
    return bits ^ bits >> 31;
}

static inline uint64_t cnb_draw(uint64_t stream, uint64_t index) {
    return cnb_scramble(stream + (index + 1) * 0x9e3779b97f4a7c15U);
}

static inline uint64_t cnb_stream(uint64_t seed, uint64_t key, cnb_purpose purpose) {
    return cnb_draw(cnb_draw(cnb_scramble(seed), purpose), key);
}

/* From 0 up to 1. */
static inline float cnb_draw_unit(uint64_t stream, uint64_t index) {
    return (float)(int32_t)(cnb_draw(stream, index) >> 40) * 0x1p-24f;
}

/* From -1 up to 1. */
static inline float cnb_draw_signed(uint64_t stream, uint64_t index) {
    return 2 * cnb_draw_unit(stream, index) - 1;
}

/* A unit vector, from draws 0 and 1. */
static inline cnb_vec cnb_draw_direction(uint64_t stream) {
    return cnb_unit((cnb_vec){cnb_draw_signed(stream, 0) + 0x1p-24f, cnb_draw_signed(stream, 1)});
}
