#include "mesh/massing.h"

#include "base/list.h"

#define CUTTING_ALLOWANCE 2.0f

static float metres_from(int32_t origin_mm, int32_t world_mm) {
    return 0.001f * (float)((int64_t)world_mm - origin_mm);
}

bool cnb_add_buildings(const cnb_catalogue *catalogue, const cnb_buildings *buildings, cnb_detail detail,
                       cnb_mesh *mesh) {
    const cnb_position origin = mesh->origin;
    if (!CNB_MAKE_ROOM(mesh->parts, buildings->count))
        return false;
    for (size_t row = 0; row < buildings->count; row++) {
        cnb_part prism = {.base = {metres_from(origin.x_mm, buildings->x_mm[row]),
                                   metres_from(origin.y_mm, buildings->y_mm[row]),
                                   metres_from(origin.z_mm, buildings->z_mm[row])},
                          .height_dm = buildings->height_dm[row],
                          .floors = buildings->floors[row],
                          .style = catalogue->styles[buildings->style[row]].middle.ids[0],
                          .seed = buildings->seed[row],
                          .plinth_m = CUTTING_ALLOWANCE * 0.1f * (float)buildings->plinth_dm[row]};
        for (int corner = 0; corner < 4; corner++) {
            prism.corners_cm[corner][0] = buildings->dx_cm[corner][row];
            prism.corners_cm[corner][1] = buildings->dy_cm[corner][row];
        }
        mesh->parts.items[mesh->parts.count++] = prism;
    }
    return true;
}

size_t cnb_likely_building_bytes(size_t buildings, cnb_detail detail) {
    return buildings * sizeof(cnb_part);
}
