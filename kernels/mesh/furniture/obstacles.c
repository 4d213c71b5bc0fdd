#include "mesh/furniture/obstacles.h"

#include "mesh/furniture/yards.h"

/* A convex quad, as the lines of its sides. */
struct cnb_obstacle {
    float outward_x[4], outward_y[4], offset_m[4];
    bool is_tall;
};

/* The corners run anticlockwise. */
static void add_quad(cnb_obstacles *obstacles, const cnb_vec corners[4], bool is_tall) {
    cnb_obstacle quad = {.is_tall = is_tall};
    cnb_box box = CNB_EMPTY_BOX;
    for (int c = 0; c < 4; c++) {
        const cnb_vec side = cnb_sub(corners[(c + 1) % 4], corners[c]);
        const float length_m = cnb_length(side);
        const cnb_vec outward = cnb_scale(cnb_left(side), -1 / cnb_max(length_m, 0.01f));
        quad.outward_x[c] = outward.x;
        quad.outward_y[c] = outward.y;
        quad.offset_m[c] = length_m > 0.01f ? cnb_dot(outward, corners[c]) : INFINITY;
        box = cnb_box_joined(box, cnb_box_around(corners[c], is_tall ? CNB_AMPLE_ROOM_M : 1.5f));
    }
    obstacles->boxes[obstacles->count] = box;
    obstacles->items[obstacles->count++] = quad;
}

static void add_roads(const cnb_mesh *mesh, cnb_obstacles *obstacles) {
    const unsigned buried = CNB_DARK_AT_START | CNB_DARK_AT_END;
    for (size_t i = 0; i < mesh->half_roads.count; i++) {
        const cnb_half_road *road = &mesh->half_roads.items[i];
        const cnb_vec corners[] = {cnb_plan_of(road->centre[0]), cnb_plan_of(road->centre[1]),
                                   cnb_plan_of(road->back[1]), cnb_plan_of(road->back[0])};
        if ((road->finish.flags & buried) != buried)
            add_quad(obstacles, corners, road->finish.flags & CNB_OFF_GROUND);
    }
}

static void add_area(const cnb_yard *yard, cnb_yard_area area, cnb_obstacles *obstacles) {
    cnb_vec corners[4];
    if (area.right > area.left) {
        cnb_area_corners(yard, area, corners);
        add_quad(obstacles, corners, false);
    }
}

bool cnb_find_obstacles(const cnb_mesh *mesh, const cnb_buildings *buildings, cnb_arena *arena,
                        cnb_obstacles *obstacles) {
    const size_t most = mesh->half_roads.count + 2 * mesh->furniture.yards.count + buildings->count;
    *obstacles = (cnb_obstacles){CNB_TAKE(arena, cnb_obstacle, most), CNB_TAKE(arena, cnb_box, most)};
    if (arena->failed)
        return false;
    add_roads(mesh, obstacles);
    for (size_t i = 0; i < mesh->furniture.yards.count; i++) {
        const cnb_yard *yard = &mesh->furniture.yards.items[i];
        add_area(yard, yard->parking, obstacles);
        add_area(yard, yard->bed, obstacles);
    }
    for (size_t row = 0; row < buildings->count; row++) {
        cnb_vec corners[4];
        cnb_footprint_in(mesh, buildings, row, corners);
        add_quad(obstacles, corners, true);
    }
    return cnb_index_boxes(obstacles->boxes, obstacles->count, arena, &obstacles->index);
}

cnb_room cnb_room_at(const cnb_obstacles *obstacles, cnb_vec at) {
    const cnb_vec own = cnb_add(at, obstacles->offset);
    const size_t count = cnb_find_boxes(&obstacles->index, cnb_box_around(own, 0), obstacles->index.found);
    float room_m[2] = {CNB_AMPLE_ROOM_M, CNB_AMPLE_ROOM_M};
    for (size_t i = 0; i < count; i++) {
        const cnb_obstacle *quad = &obstacles->items[obstacles->index.found[i]];
        float outside_m = -INFINITY;
        for (int c = 0; c < 4; c++)
            outside_m = cnb_max(outside_m, quad->outward_x[c] * own.x + quad->outward_y[c] * own.y - quad->offset_m[c]);
        room_m[quad->is_tall] = cnb_min(room_m[quad->is_tall], outside_m);
    }
    return (cnb_room){room_m[true], room_m[false]};
}
