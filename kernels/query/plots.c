#include "query/plots.h"

#include "base/plane.h"

/* The sine of 15 degrees. */
#define MOST_SKEW 0.2588f

static bool is_square(cnb_vec front, cnb_vec side) {
    return fabsf(cnb_dot(front, side)) <= MOST_SKEW * cnb_length(front) * cnb_length(side);
}

void cnb_tally_lots(const cnb_lots *lots, cnb_lot_tally *tally) {
    for (size_t row = 0; row < lots->count; row++) {
        cnb_vec corner[3];
        for (int c = 0; c < 3; c++)
            corner[c] = (cnb_vec){lots->dx_cm[c][row], lots->dy_cm[c][row]};
        tally->built += lots->use[row] == CNB_LOT_BUILT;
        tally->square += is_square(corner[0], corner[2]) && is_square(corner[0], cnb_sub(corner[1], corner[0]));
        tally->twice_area_cm2 += (uint64_t)fabsf(cnb_cross(corner[1], cnb_sub(corner[2], corner[0])));
    }
    tally->count += lots->count;
}

void cnb_merge_lot_tally(cnb_lot_tally *into, const cnb_lot_tally *from) {
    into->count += from->count;
    into->built += from->built;
    into->square += from->square;
    into->twice_area_cm2 += from->twice_area_cm2;
}

cnb_lot_figures cnb_sum_up_lots(const cnb_lot_tally *tally) {
    const double count = tally->count ? (double)tally->count : NAN;
    return (cnb_lot_figures){tally->count, (double)tally->built / count, (double)tally->square / count,
                             0.5e-4 * (double)tally->twice_area_cm2 / count};
}
