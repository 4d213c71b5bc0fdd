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

/* A unit direction. */
static inline vpoint vpoint_toward(vpoint from, vpoint to) {
    const vfloat per_length = 1.0f / vpoint_distance(from, to);
    return (vpoint){(to.x - from.x) * per_length, (to.y - from.y) * per_length};
}

static inline vpoint vpoint_select(vmask mask, vpoint yes, vpoint no) {
    return (vpoint){vfloat_select(mask, yes.x, no.x), vfloat_select(mask, yes.y, no.y)};
}

typedef struct {
    vpoint least, most;
} vbox;

static inline vbox vbox_around(vpoint a, vpoint b) {
    return (vbox){{vfloat_min(a.x, b.x), vfloat_min(a.y, b.y)}, {vfloat_max(a.x, b.x), vfloat_max(a.y, b.y)}};
}

static inline vbox vbox_joined(vbox a, vbox b) {
    return (vbox){vbox_around(a.least, b.least).least, vbox_around(a.most, b.most).most};
}

/* Empty in the other lanes. */
static inline vbox vbox_where(vmask mask, vbox box) {
    const vfloat far = vfloat_splat(INFINITY);
    return (vbox){vpoint_select(mask, box.least, (vpoint){far, far}),
                  vpoint_select(mask, box.most, (vpoint){-far, -far})};
}

static inline vmask vboxes_meet(vbox a, vbox b) {
    return vmask_and(vmask_and(vfloat_less(a.least.x, b.most.x), vfloat_less(b.least.x, a.most.x)),
                     vmask_and(vfloat_less(a.least.y, b.most.y), vfloat_less(b.least.y, a.most.y)));
}

static inline vint nearest_cm(vfloat metres) {
    return vint_nearest(metres * 100.0f);
}

/* Unsigned, because padding lanes may hold anything and must wrap. */
static inline vint world_mm(int32_t origin_mm, vint local_cm) {
    return (vint)((uint32_t)origin_mm + (vuint)local_cm * 10);
}
