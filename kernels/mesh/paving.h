/* The patches of a run of roads. */
#pragma once

#include "mesh/verges.h"

typedef struct {
    cnb_point_cm from, to;
    float from_z_m, to_z_m;
} cnb_edge;

static inline cnb_edge cnb_raised(cnb_edge line, float rise_m) {
    return (cnb_edge){line.from, line.to, line.from_z_m + rise_m, line.to_z_m + rise_m};
}

/* The patch between two edges that run the same way, with the far one on the near one's left or above it. There must be
 * room for it. */
cnb_patch *cnb_add_band(cnb_mesh *mesh, uint8_t material, cnb_edge near, cnb_edge far);

/* A CNB_DARK_ flag for each end of a stretch that is inside a tunnel. */
uint8_t cnb_darkness(cnb_stretch at);

/* Adds a stretch's road, kerb and sidewalk, and whatever carries, covers or ends them. False when out of memory. */
bool cnb_pave(cnb_stretch at, cnb_mesh *mesh);
