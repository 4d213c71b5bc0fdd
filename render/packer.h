/* Fills a page with clusters of one shape, one after another. */
#pragma once

#include "page.h"

#include <string.h>

struct cnb_packer {
    cnb_page *page;
    cnb_position origin;
    uint32_t shape;
    uint32_t count;          /* of parts in the open cluster */
    float least[3], most[3]; /* its bounds */
    bool failed;             /* for want of memory */
};

/* Ends the open cluster early, and makes room for another. */
void cnb_close_cluster(cnb_packer *packer);

/* Widens the open cluster's bounds. */
static inline void cnb_pack_point(cnb_packer *packer, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        packer->least[axis] = point[axis] < packer->least[axis] ? point[axis] : packer->least[axis];
        packer->most[axis] = point[axis] > packer->most[axis] ? point[axis] : packer->most[axis];
    }
}

/* The part's points must be in the bounds already. */
static inline void cnb_pack_part(cnb_packer *packer, const void *part, size_t bytes) {
    if (packer->failed)
        return;
    memcpy(packer->page->words + packer->page->size.words, part, bytes);
    packer->page->size.words += bytes / sizeof(uint32_t);
    if (++packer->count == CNB_CLUSTER_PARTS)
        cnb_close_cluster(packer);
}
