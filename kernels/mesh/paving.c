#include "mesh/paving.h"

#include "mesh/structures.h"

enum { MOST_SURFACE_PATCHES = 3 };

cnb_patch *cnb_add_band(cnb_mesh *mesh, uint8_t material, cnb_edge near, cnb_edge far) {
    const cnb_point_cm origin = {mesh->origin.x_mm / 10, mesh->origin.y_mm / 10},
                       at[] = {near.from, near.to, far.to, far.from};
    const float z_m[] = {near.from_z_m, near.to_z_m, far.to_z_m, far.from_z_m};
    cnb_patch *patch = &mesh->patches.items[mesh->patches.count++];
    *patch = (cnb_patch){.material = material};
    for (int c = 0; c < 4; c++) {
        patch->corners[c][0] = cnb_span_m(origin, at[c]).x;
        patch->corners[c][1] = cnb_span_m(origin, at[c]).y;
        patch->corners[c][2] = z_m[c] - 0.001f * (float)mesh->origin.z_mm;
    }
    return patch;
}

uint8_t cnb_darkness(cnb_stretch at) {
    if (at.from->way != CNB_WAY_TUNNEL)
        return 0;
    return (uint8_t)((at.before->way == CNB_WAY_TUNNEL ? CNB_DARK_AT_START : 0) |
                     (at.to->way == CNB_WAY_TUNNEL ? CNB_DARK_AT_END : 0));
}

static int8_t in_steps(float value, float steps) {
    return (int8_t)cnb_nearest(cnb_clamp(steps * value, -127, 127));
}

static cnb_patch_end end_at(const cnb_verge *verge, float junction_m) {
    return (cnb_patch_end){(int16_t)cnb_nearest(cnb_clamp(10 * junction_m, -30000, 30000)),
                           {in_steps(verge->slope.x, CNB_PAVING_STEPS), in_steps(verge->slope.y, CNB_PAVING_STEPS)}};
}

static void add_surface(cnb_stretch at, uint8_t material, cnb_edge near, cnb_edge far, cnb_mesh *mesh) {
    const cnb_verge *ends[] = {at.from, at.to};
    cnb_patch *patch = cnb_add_band(mesh, material, near, far);
    patch->flags = at.from->crossings | cnb_darkness(at);
    for (int i = 0; i < 2; i++) {
        patch->bend[i] = in_steps(ends[i]->bend, CNB_PAVING_STEPS);
        patch->kerb_turn[i] = in_steps(ends[i]->kerb_turn, CNB_PAVING_STEPS);
        patch->rounded_dm[i] = in_steps(ends[i]->rounded_m, 10);
        patch->ends[i] = end_at(ends[i], i ? at.from->next_junction_m : at.from->junction_m);
    }
}

bool cnb_pave(cnb_stretch at, cnb_mesh *mesh) {
    const cnb_verge *from = at.from, *to = at.to;
    if (from->way == CNB_WAY_UNBUILT)
        return true;
    if (!CNB_MAKE_ROOM(mesh->patches, MOST_SURFACE_PATCHES))
        return false;
    const cnb_edge centre = {from->centre, to->centre, from->centre_z_m, to->centre_z_m};
    const cnb_edge gutter = {from->kerb, to->kerb, from->kerb_z_m, to->kerb_z_m};
    const cnb_edge kerb = cnb_raised(gutter, CNB_KERB_HEIGHT_M);
    const cnb_edge back = cnb_raised((cnb_edge){from->back, to->back, from->back_z_m, to->back_z_m}, CNB_KERB_HEIGHT_M);
    add_surface(at, from->is_marked ? CNB_MATERIAL_ROAD : CNB_MATERIAL_ASPHALT, centre, gutter, mesh);
    if (!cnb_same_point(from->kerb, to->kerb))
        add_surface(at, CNB_MATERIAL_KERB, gutter, kerb, mesh);
    const bool has_width = !cnb_same_point(from->kerb, from->back) || !cnb_same_point(to->kerb, to->back);
    if (has_width && (!cnb_same_point(from->kerb, to->kerb) || !cnb_same_point(from->back, to->back)))
        add_surface(at, CNB_MATERIAL_SIDEWALK, kerb, back, mesh);
    return cnb_add_structures(at, mesh);
}
