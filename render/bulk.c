#include "bulk.h"

#include <math.h>
#include <stdlib.h>

/* Clusters share a box while it stays within about a district's size. */
#define WIDEST_M 1600

static cnb_bounds bounds_of(const cnb_cluster *cluster) {
    cnb_bounds box;
    for (int axis = 0; axis < 3; axis++) {
        const double centre = 0.01 * cluster->origin_cm[axis] + cluster->centre[axis];
        box.least[axis] = centre - cluster->half_size[axis];
        box.most[axis] = centre + cluster->half_size[axis];
    }
    return box;
}

static bool merge(cnb_bounds *into, cnb_bounds box) {
    for (int axis = 0; axis < 3; axis++) {
        box.least[axis] = fmin(box.least[axis], into->least[axis]);
        box.most[axis] = fmax(box.most[axis], into->most[axis]);
        if (box.most[axis] - box.least[axis] > fmax(WIDEST_M, into->most[axis] - into->least[axis]))
            return false;
    }
    *into = box;
    return true;
}

bool cnb_bulk_add(cnb_bulk *bulk, const cnb_page *page, cnb_error *error) {
    if (bulk->count + page->size.clusters > bulk->capacity) {
        const size_t capacity = 2 * (bulk->count + page->size.clusters);
        cnb_bounds *grown = realloc(bulk->boxes, capacity * sizeof *grown);
        if (!grown)
            return CNB_OUT_OF_MEMORY(error, "the city's bounds");
        bulk->boxes = grown;
        bulk->capacity = capacity;
    }
    for (size_t i = 0; i < page->size.clusters; i++) {
        const cnb_bounds box = bounds_of(&page->clusters[i]);
        if (i == 0 || !merge(&bulk->boxes[bulk->count - 1], box))
            bulk->boxes[bulk->count++] = box;
    }
    return true;
}

void cnb_bulk_free(cnb_bulk *bulk) {
    free(bulk->boxes);
    *bulk = (cnb_bulk){0};
}
