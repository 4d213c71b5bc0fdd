#include "mesh/furniture/avenues.h"

#include "mesh/furniture/species.h"
#include "mesh/ground_reader.h"

#define BEHIND_KERB_M 0.7f
#define NARROWEST_SIDEWALK_M 1.4f
#define AVENUE_LENGTH_M 900.0f
#define MISSING_SHARE 0.1f

/* From 0 to 1, and alike along a road. A main road winds, so it goes by where it is and not by its line. */
static float character_of(const cnb_kerbside *side, cnb_vec world) {
    return side->road->finish.flags & CNB_MAIN_ROAD ? 0.5f + cnb_swell_at(world.x, world.y, AVENUE_LENGTH_M).value
                                                    : cnb_byte_share(cnb_stir(side->road->finish.wear), 0);
}

bool cnb_line_with_trees(const cnb_tables *city, const cnb_kerbside *side, const cnb_obstacles *obstacles,
                         cnb_mesh *mesh) {
    const cnb_finish *finish = &side->road->finish;
    const cnb_vec world = cnb_add(cnb_origin_m(mesh), side->start);
    const float character = character_of(side, world);
    const float lined_share = side->half_width_m > 5 ? 0.72f : 0.45f;
    if (finish->flags & CNB_OFF_GROUND || finish->lamps == 0 || character > lined_share)
        return true;
    cnb_ground_point climate = {cnb_moved((cnb_point_cm){0, 0}, world)};
    cnb_read_climate(city, &climate);
    const int count = 2 * finish->lamps; /* which leaves each lamp halfway between two */
    bool done = true;
    for (int i = 0; done && i < count; i++) {
        const cnb_kerb_cut cut = cnb_cut_at(side, side->length_m * ((float)i + 0.5f) / (float)count);
        cnb_tree_site site = {.setting = CNB_ON_STREET,
                              climate.moisture,
                              climate.celsius,
                              .luck = cnb_luck_at(cut.gutter),
                              .neighbours = character / lined_share};
        if (!cut.has_kerb || cut.sidewalk_m < NARROWEST_SIDEWALK_M || cnb_byte_share(site.luck, 0) < MISSING_SHARE)
            continue;
        cnb_stand_on_sidewalk(side, &cut, BEHIND_KERB_M, site.foot);
        site.room_m = cnb_room_at(obstacles, cnb_plan_of(site.foot)).wall_m;
        done = cnb_grow_tree(&site, mesh);
    }
    return done;
}
