#include <conurb/parts.h>

#include <string.h>

static void add_triangle(cnb_part_surface *surface, size_t a, size_t b, size_t c) {
    const uint8_t indices[] = {(uint8_t)a, (uint8_t)b, (uint8_t)c};
    memcpy(surface->indices + surface->index_count, indices, sizeof indices);
    surface->index_count += sizeof indices;
}

static void index_ring(size_t sides, cnb_part_surface *surface) {
    surface->vertex_count = 2 * sides;
    surface->index_count = 0;
    for (size_t foot = 0; foot < 2 * sides; foot += 2) {
        const size_t next = (foot + 2) % (2 * sides);
        add_triangle(surface, foot, next, next + 1);
        add_triangle(surface, foot, next + 1, foot + 1);
        if (foot > 0 && next > 0) {
            add_triangle(surface, 1, foot + 1, next + 1);
            add_triangle(surface, 0, next, foot);
        }
    }
}

static void index_roof(uint32_t solid, cnb_part_surface *surface) {
    static const uint8_t ridge[] = {CNB_RIDGE_INDICES}, mansard[] = {CNB_MANSARD_INDICES},
                         eaves[] = {CNB_EAVES_INDICES};
    static const struct {
        size_t index_count;
        const uint8_t *indices;
    } roofs[] = {{sizeof ridge, ridge}, {sizeof mansard, mansard}, {sizeof eaves, eaves}};
    surface->vertex_count = CNB_ROOF_VERTICES(solid);
    surface->index_count = roofs[solid - CNB_SOLID_RIDGE].index_count;
    memcpy(surface->indices, roofs[solid - CNB_SOLID_RIDGE].indices, surface->index_count);
}

void cnb_surface_of_part(const cnb_part *part, cnb_part_surface *surface) {
    const bool is_ring = part->solid < CNB_SOLID_RIDGE;
    if (is_ring)
        index_ring(CNB_RING_SIDES(part->solid), surface);
    else
        index_roof(part->solid, surface);
    const float settings[] = {(float)part->settings[0] / 32768, (float)part->settings[1] / 32768};
    const int16_t(*c)[2] = part->corners_cm;
    for (uint32_t vertex = 0; vertex < surface->vertex_count; vertex++) {
        const cnb_unit_point at =
            (is_ring ? cnb_ring_vertex : cnb_roof_vertex)(part->solid, settings[0], settings[1], vertex);
        for (int axis = 0; axis < 2; axis++) {
            const float front = cnb_lerp(c[0][axis], c[1][axis], at.along),
                        back = cnb_lerp(c[3][axis], c[2][axis], at.along);
            surface->vertices[vertex][axis] = part->base[axis] + 0.01f * cnb_lerp(front, back, at.across);
        }
        surface->vertices[vertex][2] = part->base[2] + cnb_lerp(-CNB_PLINTH_STEP_M * (float)part->plinth,
                                                                CNB_HEIGHT_STEP_M * (float)part->height, at.up);
    }
}
