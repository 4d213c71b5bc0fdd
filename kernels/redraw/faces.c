/* Walking the sketch's faces, and telling what each is. */
#include "redraw/steps.h"

/* Rises from 0 to 4 as a direction turns anticlockwise from `start`. */
static float turn_from(cnb_vec start, cnb_vec way) {
    const float along = cnb_dot(start, way), aside = cnb_cross(start, way);
    return 2 - copysignf(1 + along / (fabsf(along) + fabsf(aside)), aside);
}

/* The sharpest turn to the left; or back, at a dead end. */
static uint32_t next_half(const cnb_sketch *sketch, uint32_t half) {
    const cnb_vec back = cnb_span_of(sketch, half ^ 1);
    uint32_t next = half ^ 1;
    float most = -1;
    for (uint32_t other = sketch->nodes.items[cnb_half(sketch, half ^ 1)->from].first_half; other != CNB_NOTHING;
         other = cnb_half(sketch, other)->sibling) {
        const float turn = other == (half ^ 1) ? -1 : turn_from(back, cnb_span_of(sketch, other));
        next = turn > most ? other : next;
        most = cnb_max(turn, most);
    }
    return next;
}

cnb_face_size cnb_walk_face(cnb_sketch *sketch, uint32_t first) {
    cnb_face_size size = {0, CNB_EMPTY_BOX};
    const cnb_position origin = cnb_start_of(sketch, first);
    sketch->face.count = 0;
    uint32_t half = first;
    while (CNB_SKETCH_PUSH(sketch, sketch->face, half)) {
        size.area_m2 += cnb_triangle_area_m2(origin, cnb_start_of(sketch, half), cnb_start_of(sketch, half ^ 1));
        size.box = cnb_box_joined(size.box, cnb_box_around(cnb_on_map(cnb_start_of(sketch, half)), 0));
        half = next_half(sketch, half);
        if (half == first)
            break;
    }
    return size;
}

void cnb_mark_face(cnb_sketch *sketch, uint32_t land) {
    for (size_t i = 0; i < sketch->face.count; i++) {
        cnb_half(sketch, sketch->face.items[i])->land = land;
        cnb_half(sketch, sketch->face.items[i])->is_walked = true;
    }
}

void cnb_forget_walks(cnb_sketch *sketch) {
    for (uint32_t half = 0; half < 2 * sketch->roads.count; half++)
        cnb_half(sketch, half)->is_walked = sketch->roads.items[half / 2].is_gone;
}

/* What the face's longest side that knows has beside it. No drawn road changes whose land it is, so failing that, the
 * land across one will do. */
static uint32_t land_of_face(const cnb_sketch *sketch) {
    uint32_t own = CNB_UNKNOWN_LAND, across = CNB_UNKNOWN_LAND;
    float longest_m = 0;
    for (size_t i = 0; i < sketch->face.count; i++) {
        const uint32_t half = sketch->face.items[i];
        const float length_m = cnb_length(cnb_span_of(sketch, half));
        if (cnb_half(sketch, half)->land != CNB_UNKNOWN_LAND && length_m > longest_m) {
            own = cnb_half(sketch, half)->land;
            longest_m = length_m;
        }
        if (cnb_half(sketch, half ^ 1)->is_walked)
            across = cnb_half(sketch, half ^ 1)->land;
    }
    return own != CNB_UNKNOWN_LAND ? own : across;
}

/* A dead end encloses nothing: both of its sides are in the one face. The face is marked, and none other yet has its
 * land. */
static bool is_enclosed_by_drawing(const cnb_sketch *sketch) {
    for (size_t i = 0; i < sketch->face.count; i++) {
        const uint32_t half = sketch->face.items[i];
        if (sketch->roads.items[half / 2].kind == CNB_DRAWN_LINE && cnb_half(sketch, half ^ 1)->land != CNB_ROADSIDE)
            return true;
    }
    return false;
}

static bool label_face(cnb_sketch *sketch, uint32_t half) {
    const bool is_bounded = cnb_walk_face(sketch, half).area_m2 > 1;
    const uint32_t land = is_bounded ? land_of_face(sketch) : CNB_OPEN_LAND;
    if (land == CNB_UNKNOWN_LAND)
        return false;
    cnb_mark_face(sketch, CNB_ROADSIDE);
    cnb_mark_face(sketch, is_bounded && land == CNB_OPEN_LAND && is_enclosed_by_drawing(sketch) ? CNB_NEW_TOWN : land);
    return true;
}

void cnb_label_faces(cnb_sketch *sketch) {
    cnb_forget_walks(sketch);
    for (bool spreading = true; spreading && !sketch->failed;) {
        spreading = false;
        for (uint32_t half = 0; half < 2 * sketch->roads.count; half++)
            spreading |= !cnb_half(sketch, half)->is_walked && label_face(sketch, half);
    }
    for (cnb_sketch_road *road = sketch->roads.items; road < sketch->roads.items + sketch->roads.count; road++)
        road->is_in_country = road->halves[0].land == CNB_OPEN_LAND && road->halves[1].land == CNB_OPEN_LAND;
}
