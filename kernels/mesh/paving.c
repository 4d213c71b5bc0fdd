#include "mesh/paving.h"

#include "mesh/furniture/lamps.h"
#include "mesh/structures.h"

static void place_corner(const cnb_mesh *mesh, cnb_point_cm at, float z_m, float corner[3]) {
    const cnb_vec span = cnb_span_m((cnb_point_cm){mesh->origin.x_mm / 10, mesh->origin.y_mm / 10}, at);
    corner[0] = span.x;
    corner[1] = span.y;
    corner[2] = z_m - 0.001f * (float)mesh->origin.z_mm;
}

cnb_patch *cnb_add_band(cnb_mesh *mesh, uint8_t material, cnb_edge near, cnb_edge far) {
    cnb_patch *patch = &mesh->patches.items[mesh->patches.count++];
    patch->finish = (cnb_finish){material};
    place_corner(mesh, near.from, near.from_z_m, patch->corners[0]);
    place_corner(mesh, near.to, near.to_z_m, patch->corners[1]);
    place_corner(mesh, far.to, far.to_z_m, patch->corners[2]);
    place_corner(mesh, far.from, far.from_z_m, patch->corners[3]);
    return patch;
}

uint8_t cnb_darkness(cnb_stretch at) {
    if (at.from->way != CNB_WAY_TUNNEL)
        return 0;
    return (uint8_t)((at.before->way == CNB_WAY_TUNNEL ? CNB_DARK_AT_START : 0) |
                     (at.to->way == CNB_WAY_TUNNEL ? CNB_DARK_AT_END : 0));
}

static cnb_patch_end end_at(const cnb_verge *verge, float junction_m) {
    return (cnb_patch_end){
        (int16_t)cnb_nearest(cnb_clamp(10 * junction_m, -30000, 30000)),
        {cnb_in_steps(verge->slope.x, CNB_PAVING_STEPS), cnb_in_steps(verge->slope.y, CNB_PAVING_STEPS)}};
}

/* A hash of the endless line that a stretch lies on, whichever way it runs. */
static uint8_t wear_of(cnb_point_cm from, cnb_point_cm to) {
    if (to.x < from.x || (to.x == from.x && to.y < from.y))
        return wear_of(to, from);
    const cnb_vec way = cnb_heading(from, to);
    const float aside_m = cnb_cross(way, cnb_span_m((cnb_point_cm){0, 0}, from));
    return (uint8_t)cnb_hash_cell(cnb_nearest(6 * way.y), cnb_nearest(aside_m / 48));
}

static cnb_finish finish_of(cnb_stretch at) {
    const cnb_verge *ends[] = {at.from, at.to};
    cnb_finish finish = {at.from->is_marked ? CNB_MATERIAL_ROAD : CNB_MATERIAL_ASPHALT,
                         at.from->crossings | cnb_darkness(at), .wear = wear_of(at.from->centre, at.to->centre)};
    finish.flags |= (at.from->is_main ? CNB_MAIN_ROAD : 0) | (at.from->way != CNB_WAY_ROAD ? CNB_OFF_GROUND : 0);
    for (int i = 0; i < 2; i++) {
        finish.bend[i] = cnb_in_steps(ends[i]->bend, CNB_PAVING_STEPS);
        finish.kerb_turn[i] = cnb_in_steps(ends[i]->kerb_turn, CNB_PAVING_STEPS);
        finish.rounded_dm[i] = cnb_in_steps(ends[i]->rounded_m, 10);
        finish.ends[i] = end_at(ends[i], i ? at.from->next_junction_m : at.from->junction_m);
    }
    cnb_space_lamps(at, &finish);
    return finish;
}

static void add_half_road(cnb_stretch at, cnb_mesh *mesh) {
    const cnb_verge *ends[] = {at.from, at.to};
    cnb_half_road *road = &mesh->half_roads.items[mesh->half_roads.count++];
    road->finish = finish_of(at);
    for (int i = 0; i < 2; i++) {
        place_corner(mesh, ends[i]->centre, ends[i]->centre_z_m, road->centre[i]);
        place_corner(mesh, ends[i]->kerb, ends[i]->kerb_z_m, road->gutter[i]);
        place_corner(mesh, ends[i]->back, ends[i]->back_z_m + CNB_KERB_HEIGHT_M, road->back[i]);
    }
}

bool cnb_pave(cnb_stretch at, cnb_mesh *mesh) {
    const cnb_verge *from = at.from, *to = at.to;
    if (from->way == CNB_WAY_UNBUILT)
        return true;
    if (!CNB_MAKE_ROOM(mesh->half_roads, 1) || !CNB_MAKE_ROOM(mesh->patches, 1))
        return false;
    if (!cnb_same_point(from->kerb, to->kerb) || !cnb_same_point(from->back, to->back))
        add_half_road(at, mesh);
    else if (!cnb_same_point(from->centre, to->centre)) /* it turns about a kerb's corner */
        cnb_add_band(mesh, CNB_MATERIAL_ROAD, (cnb_edge){from->centre, to->centre, from->centre_z_m, to->centre_z_m},
                     (cnb_edge){from->kerb, to->kerb, from->kerb_z_m, to->kerb_z_m})
            ->finish = finish_of(at);
    return cnb_add_structures(at, mesh);
}
