/* Fills a page with clusters of one shape, one after another. */
#pragma once

#include "page.h"

#include <math.h>
#include <string.h>

struct cnb_packer {
    cnb_page *page;
    cnb_position origin;
    uint32_t shape;
    uint32_t count;                    /* of parts in the open cluster */
    float least[3], most[3];           /* its bounds */
    float part_least[3], part_most[3]; /* those of the points since its last part */
    float part_m;
    bool failed; /* for want of memory */
};

/* Single instructions, as fminf and fmaxf are not. */
static inline float cnb_lesser_float(float a, float b) {
    return a < b ? a : b;
}

static inline float cnb_greater_float(float a, float b) {
    return a > b ? a : b;
}

/* Ends the open cluster early, and makes room for another. */
void cnb_close_cluster(cnb_packer *packer);

/* Widens the next part's bounds. */
static inline void cnb_pack_point(cnb_packer *packer, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        packer->part_least[axis] = cnb_lesser_float(point[axis], packer->part_least[axis]);
        packer->part_most[axis] = cnb_greater_float(point[axis], packer->part_most[axis]);
    }
}

static inline void cnb_take_part_bounds(cnb_packer *packer) {
    float size[3];
    for (int axis = 0; axis < 3; axis++) {
        packer->least[axis] = cnb_lesser_float(packer->part_least[axis], packer->least[axis]);
        packer->most[axis] = cnb_greater_float(packer->part_most[axis], packer->most[axis]);
        size[axis] = packer->part_most[axis] - packer->part_least[axis];
        packer->part_least[axis] = INFINITY;
        packer->part_most[axis] = -INFINITY;
    }
    const float middle = cnb_greater_float(cnb_lesser_float(size[0], size[1]),
                                           cnb_lesser_float(cnb_greater_float(size[0], size[1]), size[2]));
    packer->part_m = cnb_greater_float(middle, packer->part_m);
}

/* The part's points must be in the bounds already. */
static inline void cnb_pack_part(cnb_packer *packer, const void *part, size_t bytes) {
    cnb_take_part_bounds(packer);
    if (packer->failed)
        return;
    memcpy(packer->page->words + packer->page->size.words, part, bytes);
    packer->page->size.words += bytes / sizeof(uint32_t);
    if (++packer->count == CNB_CLUSTER_PARTS)
        cnb_close_cluster(packer);
}
