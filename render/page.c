#include "packer.h"

#include <math.h>
#include <stdlib.h>

/* Covers the rounding of positions that the device works out relative to the eye. */
#define BOUNDS_MARGIN_M 0.1f
enum { TYPICAL_PART_WORDS = 8 };

cnb_page_size cnb_likely_page_size(size_t mesh_bytes) {
    const size_t words = mesh_bytes / sizeof(uint32_t);
    return (cnb_page_size){words, words / ((size_t)TYPICAL_PART_WORDS * CNB_CLUSTER_PARTS) + CNB_SHAPES};
}

static bool make_room(cnb_page *page, size_t words) {
    if (page->size.words + words <= page->capacity.words && page->size.clusters < page->capacity.clusters)
        return true;
    const cnb_page_size roomy = {2 * (page->size.words + words), 2 * page->size.clusters + CNB_SHAPES};
    uint32_t *more_words = realloc(page->words, roomy.words * sizeof *page->words);
    if (!more_words)
        return false;
    page->words = more_words;
    cnb_cluster *more_clusters = realloc(page->clusters, roomy.clusters * sizeof *page->clusters);
    if (!more_clusters)
        return false;
    page->clusters = more_clusters;
    page->capacity = roomy;
    return true;
}

static void open_cluster(cnb_packer *packer) {
    packer->count = 0;
    /* The ground is one sheet however it is cut, so no piece is too small for a map. */
    packer->part_m = cnb_shapes[packer->shape]->pass == CNB_PASS_SURFACES ? INFINITY : 0;
    for (int axis = 0; axis < 3; axis++) {
        packer->least[axis] = INFINITY;
        packer->most[axis] = -INFINITY;
    }
    packer->failed |= !make_room(packer->page, (size_t)CNB_CLUSTER_PARTS * cnb_shapes[packer->shape]->words);
}

void cnb_close_cluster(cnb_packer *packer) {
    if (packer->count == 0)
        return;
    cnb_page *page = packer->page;
    const cnb_position origin = packer->origin;
    cnb_cluster *cluster = &page->clusters[page->size.clusters++];
    *cluster =
        (cnb_cluster){.origin_cm = {origin.x_mm / 10, origin.y_mm / 10, origin.z_mm / 10},
                      .first_word = (uint32_t)page->size.words - packer->count * cnb_shapes[packer->shape]->words,
                      .count = packer->count,
                      .shape = packer->shape,
                      .part_m = packer->part_m};
    for (int axis = 0; axis < 3; axis++) {
        cluster->centre[axis] = (packer->least[axis] + packer->most[axis]) / 2;
        cluster->half_size[axis] = (packer->most[axis] - packer->least[axis]) / 2 + BOUNDS_MARGIN_M;
    }
    open_cluster(packer);
}

bool cnb_page_pack(const cnb_mesh *mesh, cnb_page *page, cnb_error *error) {
    page->size = (cnb_page_size){0};
    cnb_packer packer = {.page = page,
                         .origin = mesh->origin,
                         .part_least = {INFINITY, INFINITY, INFINITY},
                         .part_most = {-INFINITY, -INFINITY, -INFINITY}};
    for (; packer.shape < CNB_SHAPES; packer.shape++) {
        open_cluster(&packer);
        cnb_shapes[packer.shape]->pack(&packer, mesh);
        cnb_close_cluster(&packer);
    }
    return !packer.failed || CNB_OUT_OF_MEMORY(error, "a district's page");
}

void cnb_page_free(cnb_page *page) {
    free(page->words);
    free(page->clusters);
    *page = (cnb_page){0};
}
