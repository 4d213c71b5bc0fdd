#include "packer.h"

#include <stdlib.h>

#define WALL(foot) foot, (foot) + 2, (foot) + 3, foot, (foot) + 3, (foot) + 1
#define ROOF(vertex) vertex, 1, 3, vertex, 3, 5

static const uint8_t box[] = {WALL(0), WALL(2), ROOF(6)};
static const uint8_t prism[] = {WALL(0), WALL(2), WALL(4), ROOF(8)};

static void pack(cnb_packer *packer, const cnb_mesh *mesh, bool boxes) {
    for (const cnb_part *part = mesh->parts.items; part < mesh->parts.items + mesh->parts.count; part++) {
        const int16_t(*c)[2] = part->corners_cm;
        if (boxes !=
            (abs(c[0][0] + c[2][0] - c[1][0] - c[3][0]) <= 2 && abs(c[0][1] + c[2][1] - c[1][1] - c[3][1]) <= 2))
            continue;
        for (int i = 0; i < 4; i++)
            cnb_pack_point(packer,
                           (float[3]){part->base[0] + 0.01f * (float)c[i][0], part->base[1] + 0.01f * (float)c[i][1],
                                      part->base[2] + (i ? 0.1f * (float)part->height_dm : -part->plinth_m)});
        cnb_pack_part(packer, part, sizeof *part);
    }
}

static void pack_boxes(cnb_packer *packer, const cnb_mesh *mesh) {
    pack(packer, mesh, true);
}

static void pack_prisms(cnb_packer *packer, const cnb_mesh *mesh) {
    pack(packer, mesh, false);
}

const cnb_shape cnb_box_shape = {
    {"boxes", &cnb_prism_vert, &cnb_prism_frag, 2}, CNB_PASS_BUILDINGS, true, NULL, 10, 7, sizeof box, box, pack_boxes};
const cnb_shape cnb_prism_shape = {{"prisms", &cnb_prism_vert, &cnb_prism_frag, 3},
                                   CNB_PASS_BUILDINGS,
                                   true,
                                   NULL,
                                   10,
                                   9,
                                   sizeof prism,
                                   prism,
                                   pack_prisms};
