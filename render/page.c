#include "page.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Covers the rounding of positions that the device works out relative to the eye. */
#define BOUNDS_MARGIN_M 0.1f

typedef struct {
    float least[3], most[3];
} bounds;

/* Fills clusters of one shape, one after another. */
typedef struct {
    cnb_page *page;
    cnb_position origin;
    uint32_t shape;
    uint32_t count;
    bounds box;
} packer;

cnb_page_size cnb_page_bound(cnb_mesh_size parts) {
    return (cnb_page_size){parts.half_roads * CNB_HALF_ROAD_WORDS + parts.patches * CNB_PATCH_WORDS +
                               parts.tiles * CNB_TILE_WORDS + parts.prisms * CNB_PRISM_WORDS,
                           (parts.half_roads + parts.patches + parts.tiles + parts.prisms) / CNB_CLUSTER_PARTS +
                               CNB_SHAPES};
}

static void include_point(bounds *box, const float point[3]) {
    for (int axis = 0; axis < 3; axis++) {
        box->least[axis] = point[axis] < box->least[axis] ? point[axis] : box->least[axis];
        box->most[axis] = point[axis] > box->most[axis] ? point[axis] : box->most[axis];
    }
}

static void close_cluster(packer *open) {
    if (open->count > 0) {
        cnb_page *page = open->page;
        cnb_cluster *cluster = &page->clusters[page->size.clusters++];
        *cluster = (cnb_cluster){.origin_cm = {open->origin.x_mm / 10, open->origin.y_mm / 10, open->origin.z_mm / 10},
                                 .first_word = (uint32_t)page->size.words - open->count * cnb_shapes[open->shape].words,
                                 .count = open->count,
                                 .shape = open->shape};
        for (int axis = 0; axis < 3; axis++) {
            cluster->centre[axis] = (open->box.least[axis] + open->box.most[axis]) / 2;
            cluster->half_size[axis] = (open->box.most[axis] - open->box.least[axis]) / 2 + BOUNDS_MARGIN_M;
        }
    }
    open->count = 0;
    open->box = (bounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static void begin_shape(packer *open, uint32_t shape) {
    close_cluster(open);
    open->shape = shape;
}

/* The part's points must be in the bounds already. */
static inline void add_part(packer *open, const void *part, size_t bytes) {
    memcpy(open->page->words + open->page->size.words, part, bytes);
    open->page->size.words += bytes / sizeof(uint32_t);
    if (++open->count == CNB_CLUSTER_PARTS)
        close_cluster(open);
}

/* Rounding each corner to a centimetre leaves a parallelogram this far out of true. */
static uint32_t shape_of(const cnb_prism *prism) {
    const int16_t(*c)[2] = prism->corners_cm;
    const bool box = abs(c[0][0] + c[2][0] - c[1][0] - c[3][0]) <= 2 && abs(c[0][1] + c[2][1] - c[1][1] - c[3][1]) <= 2;
    return box ? CNB_SHAPE_BOX : CNB_SHAPE_PRISM;
}

static void add_prisms(packer *open, const cnb_mesh *mesh, uint32_t shape) {
    begin_shape(open, shape);
    for (size_t i = 0; i < mesh->prisms.count; i++) {
        const cnb_prism *prism = &mesh->prisms.items[i];
        if (shape_of(prism) != shape)
            continue;
        for (int c = 0; c < 4; c++)
            include_point(&open->box,
                          (float[3]){prism->base[0] + 0.01f * (float)prism->corners_cm[c][0],
                                     prism->base[1] + 0.01f * (float)prism->corners_cm[c][1],
                                     prism->base[2] + (c ? 0.1f * (float)prism->height_dm : -prism->plinth_m)});
        add_part(open, prism, sizeof *prism);
    }
}

static void add_half_roads(packer *open, const cnb_mesh *mesh) {
    begin_shape(open, CNB_SHAPE_HALF_ROAD);
    for (size_t i = 0; i < mesh->half_roads.count; i++) {
        const cnb_half_road *road = &mesh->half_roads.items[i];
        for (int end = 0; end < 2; end++) {
            const float *gutter = road->gutter[end];
            include_point(&open->box, road->centre[end]);
            include_point(&open->box, gutter);
            include_point(&open->box, (float[3]){gutter[0], gutter[1], gutter[2] + CNB_KERB_HEIGHT_M});
            include_point(&open->box, road->back[end]);
        }
        add_part(open, road, sizeof *road);
    }
}

static bool reserve(cnb_page *page, cnb_page_size needed) {
    if (needed.words > page->capacity.words || needed.clusters > page->capacity.clusters) {
        cnb_page_free(page);
        const cnb_page_size roomy = {2 * needed.words + 1, 2 * needed.clusters};
        page->words = malloc(roomy.words * sizeof *page->words);
        page->clusters = malloc(roomy.clusters * sizeof *page->clusters);
        if (!page->words || !page->clusters)
            return false;
        page->capacity = roomy;
    }
    page->size = (cnb_page_size){0};
    return true;
}

bool cnb_page_pack(const cnb_mesh *mesh, cnb_page *page, cnb_error *error) {
    if (!reserve(page, cnb_page_bound((cnb_mesh_size){mesh->half_roads.count, mesh->patches.count, mesh->tiles.count,
                                                      mesh->prisms.count})))
        return CNB_OUT_OF_MEMORY(error, "a district's page");
    packer open = {.page = page, .origin = mesh->origin};
    add_prisms(&open, mesh, CNB_SHAPE_BOX);
    add_prisms(&open, mesh, CNB_SHAPE_PRISM);
    begin_shape(&open, CNB_SHAPE_PATCH);
    for (size_t i = 0; i < mesh->patches.count; i++) {
        for (int c = 0; c < 4; c++)
            include_point(&open.box, mesh->patches.items[i].corners[c]);
        add_part(&open, &mesh->patches.items[i], sizeof(cnb_patch));
    }
    add_half_roads(&open, mesh);
    begin_shape(&open, CNB_SHAPE_TILE);
    for (size_t i = 0; i < mesh->tiles.count; i++) {
        for (int c = 0; c < 4; c++)
            include_point(&open.box, mesh->tiles.items[i].corners[c].at);
        add_part(&open, &mesh->tiles.items[i], sizeof(cnb_tile));
    }
    close_cluster(&open);
    return true;
}

void cnb_page_free(cnb_page *page) {
    free(page->words);
    free(page->clusters);
    *page = (cnb_page){0};
}
