/* What the lots are like. */
#pragma once

#include <conurb/validate.h>

/* Whole numbers, so that they add up alike in any order. */
typedef struct {
    uint64_t count, built, square, twice_area_cm2;
} cnb_lot_tally;

void cnb_tally_lots(const cnb_lots *lots, cnb_lot_tally *tally);
void cnb_merge_lot_tally(cnb_lot_tally *into, const cnb_lot_tally *from);
cnb_lot_figures cnb_sum_up_lots(const cnb_lot_tally *tally);
