/* The ways to cut a district's blocks into lots. Each takes room for the lots, fills the district's `lots`, `on_corner`
 * and `lot_first`, and returns false only when memory runs out. */
#pragma once

#include "pipeline/district.h"

#define CNB_LEAST_LOT_FRONT_M 3.5f
#define CNB_LEAST_LOT_BACK_M 1.0f

typedef struct {
    float width_m, depth_m;
} cnb_lot_size;

/* What every method aims for. */
cnb_lot_size cnb_lot_size_in(const cnb_district *district);

/* Lots fan round any outward turn, and an inward one of up to 47 degrees. Anything sharper is a street corner. */
static inline bool cnb_is_bend(cnb_vec before, cnb_vec after) {
    return (cnb_cross(before, after) <= 0) | (cnb_dot(before, after) > 0.68f);
}

bool cnb_cut_strips(cnb_district *district, cnb_lot_size size);
bool cnb_split_blocks(cnb_district *district, cnb_lot_size size);

/* The greatest count of frontages in any block. */
size_t cnb_most_frontages(const cnb_district *district);
/* Takes room for two lots a frontage, and one for each `width_m` of them all. Returns how many that is. */
size_t cnb_take_lots(cnb_district *district, float width_m);
