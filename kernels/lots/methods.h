/* The ways to cut a district's blocks into lots. Each takes room for the lots, fills the district's `lots`, `on_corner`
 * and `lot_first`, and returns false only when memory runs out. */
#pragma once

#include "pipeline/district.h"

cnb_lot_size cnb_lot_size_in(const cnb_district *district);

bool cnb_cut_strips(cnb_district *district, cnb_lot_size size);
bool cnb_split_blocks(cnb_district *district, cnb_lot_size size);

/* Takes room for two lots a frontage, and one for each `width_m` of them all. Returns how many that is. */
size_t cnb_take_lots(cnb_district *district, float width_m);
