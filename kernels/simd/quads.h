/* Points and quads, a vector of them at a time. */
#pragma once

#include "simd/vector.h"

typedef struct {
    vfloat x, y;
} vpoint;

static inline vpoint vpoint_load(const cnb_quads *quads, int corner, size_t row) {
    return (vpoint){vfloat_load(quads->x[corner] + row), vfloat_load(quads->y[corner] + row)};
}

static inline void vpoint_store(const cnb_quads *quads, int corner, size_t row, vpoint point) {
    vfloat_store(quads->x[corner] + row, point.x);
    vfloat_store(quads->y[corner] + row, point.y);
}

static inline vpoint vpoint_mix(vpoint a, vpoint b, vfloat share) {
    return (vpoint){vfloat_mix(a.x, b.x, share), vfloat_mix(a.y, b.y, share)};
}

static inline vpoint vpoint_sub(vpoint a, vpoint b) {
    return (vpoint){a.x - b.x, a.y - b.y};
}

static inline vpoint vpoint_step(vpoint from, vpoint way, vfloat far) {
    return (vpoint){from.x + way.x * far, from.y + way.y * far};
}

/* An offset as seen along the unit direction `way`: x ahead and y to the left. */
static inline vpoint vpoint_seen(vpoint offset, vpoint way) {
    return (vpoint){way.x * offset.x + way.y * offset.y, way.x * offset.y - way.y * offset.x};
}

/* The reverse, from a starting point. */
static inline vpoint vpoint_placed(vpoint start, vpoint way, vfloat ahead, vfloat left) {
    return (vpoint){start.x + way.x * ahead - way.y * left, start.y + way.y * ahead + way.x * left};
}

static inline vfloat vpoint_distance_squared(vpoint a, vpoint b) {
    return (b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y);
}

static inline vfloat vpoint_distance(vpoint a, vpoint b) {
    return vfloat_sqrt(vpoint_distance_squared(a, b));
}

static inline vint nearest_cm(vfloat metres) {
    return vint_nearest(metres * 100.0f);
}

/* Unsigned, because padding lanes may hold anything and must wrap. */
static inline vint world_mm(int32_t origin_mm, vint local_cm) {
    return (vint)((uint32_t)origin_mm + (vuint)local_cm * 10);
}
