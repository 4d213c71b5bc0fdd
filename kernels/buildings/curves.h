/* The curves that spread heights and turns. */
#pragma once

#include "simd/vector.h"

/* From 0 to 1, for a draw `u` from 0 to 1. */
static inline vfloat along_curve(cnb_spread curve, vfloat u) {
    if (curve.kind == CNB_CURVE_UNIFORM)
        return u;
    const vfloat centred = 2.0f * u - 1.0f;
    return vfloat_clamp(curve.kind == CNB_CURVE_SQUARE ? curve.coefficient * u * u
                                                       : 0.5f + 0.5f * curve.coefficient * centred * centred * centred,
                        0, 1);
}
