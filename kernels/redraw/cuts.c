/* A face that cannot be a district is cut in two, by the shortest straight line for the area that it parts, and so on
 * until the pieces can. In town the cut is a road. A road in open country needs a district too, so that land is framed
 * and cut in the same way, by seams, and only the pieces beside the road are kept. */
#include "redraw/steps.h"

#include <stdlib.h>

#define FRAME_M 300.0f
/* What multiplies the cost of a cut that changes a district across the face's border, or ends in water. */
#define DISTURBING 8.0f
/* A seam that runs on from a road, rather than leaving its side, squares off its paving. */
#define COS_WIDEST_SEAM (-0.87f)

typedef struct {
    size_t most_places;
    float cos_sharpest;
} effort;

/* A corner of the face, or the middle of a side. */
typedef struct {
    size_t step; /* of the walk: twice the side's number, and one more for its middle */
    uint32_t half, node;
    cnb_position at;
    cnb_vec onward, back; /* along the border */
    double area_m2;       /* that the walk has swept so far */
    float weight;
} place;

typedef struct {
    cnb_sketch *sketch;
    cnb_line_kind kind;
    cnb_face_size size;
    size_t hole[2]; /* the steps between which the walk goes round a hole; equal if it has none */
    float gap_m;
    effort rules;
    CNB_LIST(place) places;
    CNB_LIST(uint32_t) trail; /* the numbers of the face's sides that are not dead ends */
} cutter;

static void drop_dead_ends(cutter *cut) {
    const uint32_t *face = cut->sketch->face.items;
    cut->trail.count = 0;
    for (uint32_t i = 0; i < cut->sketch->face.count; i++) {
        if (cut->trail.count > 0 && face[cut->trail.items[cut->trail.count - 1]] == (face[i] ^ 1))
            cut->trail.count--;
        else
            CNB_SKETCH_PUSH(cut->sketch, cut->trail, i);
    }
}

/* Dead ends aside, a border that comes to a node twice has gone round a hole. */
static void find_hole(cutter *cut) {
    const cnb_sketch *sketch = cut->sketch;
    drop_dead_ends(cut);
    const uint32_t *face = sketch->face.items, *trail = cut->trail.items;
    size_t first = 0, end = cut->trail.count;
    for (; first + 1 < end && face[trail[first]] == (face[trail[end - 1]] ^ 1); first++)
        end--;
    cut->hole[0] = cut->hole[1] = 0;
    for (size_t i = first; i < end; i++)
        sketch->nodes.items[cnb_half(sketch, face[trail[i]])->from].visit = CNB_NOTHING;
    for (size_t i = first; i < end; i++) {
        uint32_t *visit = &sketch->nodes.items[cnb_half(sketch, face[trail[i]])->from].visit;
        if (*visit != CNB_NOTHING) {
            cut->hole[0] = 2 * (size_t)*visit;
            cut->hole[1] = 2 * (size_t)trail[i - 1] + 2;
            return;
        }
        *visit = trail[i];
    }
}

static void list_places(cutter *cut) {
    cnb_sketch *sketch = cut->sketch;
    const size_t count = sketch->face.count, stride = 2 * count / cut->rules.most_places + 1;
    const cnb_position origin = cnb_start_of(sketch, sketch->face.items[0]);
    double area_m2 = 0;
    cut->places.count = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t half = sketch->face.items[i], before = sketch->face.items[(i + count - 1) % count];
        const cnb_position from = cnb_start_of(sketch, half),
                           middle = cnb_part_way(from, cnb_start_of(sketch, half ^ 1), 0.5);
        const cnb_vec span = cnb_span_of(sketch, half), way = cnb_unit(span);
        const double swept_m2 = cnb_triangle_area_m2(origin, from, cnb_start_of(sketch, half ^ 1));
        const bool is_listed = i % stride == 0 || (cut->hole[0] < cut->hole[1] &&
                                                   2 * i == ((cut->hole[0] + cut->hole[1]) / 2 & ~(size_t)1));
        if (is_listed)
            CNB_SKETCH_PUSH(sketch, cut->places,
                            (place){2 * i, half, cnb_half(sketch, half)->from, from, way,
                                    cnb_unit(cnb_span_of(sketch, before ^ 1)), area_m2, 1});
        if (is_listed && cnb_length(span) > 2 * cut->gap_m) {
            const cnb_sketch_road *road = &sketch->roads.items[half / 2];
            const bool disturbs = cut->kind == CNB_SEAM ? road->kind != CNB_SEAM && !road->is_in_country
                                                        : sketch->has_drawings && road->is_kept;
            const bool is_wet = road->kind != CNB_SEAM && !cnb_is_ashore(sketch, middle);
            CNB_SKETCH_PUSH(sketch, cut->places,
                            (place){2 * i + 1, half, CNB_NOTHING, middle, way, cnb_scale(way, -1),
                                    area_m2 + swept_m2 / 2, disturbs || is_wet ? DISTURBING : 1});
        }
        area_m2 += swept_m2;
    }
}

/* What it costs to leave a place in a direction: 1 if squarely, and infinity if out of the face or too sharply. */
static float leaving_cost(const cutter *cut, const place *from, cnb_vec way) {
    const bool left_of_onward = cnb_cross(from->onward, way) > 0, right_of_back = cnb_cross(way, from->back) > 0;
    const bool is_tip = cnb_dot(from->onward, from->back) > 0.999f;
    const bool is_inside = cnb_cross(from->onward, from->back) > 0 && !is_tip
                               ? left_of_onward && right_of_back
                               : left_of_onward || right_of_back || is_tip;
    const float cosines[] = {cnb_dot(from->onward, way), cnb_dot(from->back, way)};
    const float sharpest = cnb_max(cosines[0], cosines[1]);
    const bool is_wide = !left_of_onward || !right_of_back || cnb_min(cosines[0], cosines[1]) < COS_WIDEST_SEAM;
    if (!is_inside || sharpest > cut->rules.cos_sharpest)
        return INFINITY;
    return from->weight * (1 + cnb_max(sharpest, 0)) * (cut->kind == CNB_SEAM && is_wide ? DISTURBING : 1);
}

static bool is_clear_of(const cutter *cut, const place *const ends[2], uint32_t index) {
    const cnb_sketch_road *road = &cut->sketch->roads.items[index];
    const cnb_route route = cnb_route_of(cut->sketch, index);
    const float gap_m = cnb_road_gap_m(cut->sketch, road->width_cm);
    bool is_joined = false;
    for (int end = 0; end < 2; end++) {
        const uint32_t node = road->halves[end].from;
        const bool is_on_it =
            ends[end]->node == CNB_NOTHING ? ends[end]->half / 2 == index : cnb_ends_at(road, ends[end]->node);
        if ((!is_on_it && cnb_distance_from(route.from, route.to, ends[end]->at) < gap_m) ||
            (node != ends[0]->node && node != ends[1]->node &&
             cnb_distance_from(ends[0]->at, ends[1]->at, cnb_node_at(cut->sketch, node)) < gap_m))
            return false;
        is_joined |= is_on_it;
    }
    return is_joined || cnb_crossing_share(ends[0]->at, ends[1]->at, route.from, route.to) < 0;
}

/* What multiplies a cut's cost for the face's own roads, which screen all others; infinity if one is in its way. */
static float passing_cost(const cutter *cut, const place *const ends[2]) {
    cnb_sketch *sketch = cut->sketch;
    for (size_t i = 0; i < sketch->face.count; i++)
        if (!is_clear_of(cut, ends, sketch->face.items[i] / 2))
            return INFINITY;
    for (size_t i = 0; sketch->has_drawings && i < sketch->face.count; i++)
        if (cnb_crowds_road(sketch, ends[0]->at, ends[1]->at, cnb_road_gap_m(sketch, 0), sketch->face.items[i] / 2))
            return DISTURBING;
    return 1;
}

static bool is_round_hole(const cutter *cut, const place *at) {
    return at->step > cut->hole[0] && at->step < cut->hole[1];
}

static float plain_cost(const cutter *cut, const place *a, const place *b) {
    const cnb_vec span = cnb_span_between(a->at, b->at);
    const float length_m = cnb_length(span);
    if (length_m < cut->gap_m || (cut->hole[0] < cut->hole[1] && is_round_hole(cut, a) == is_round_hole(cut, b)))
        return INFINITY;
    const cnb_position origin = cnb_start_of(cut->sketch, cut->sketch->face.items[0]);
    const double parted_m2 = b->area_m2 - a->area_m2 + cnb_triangle_area_m2(origin, b->at, a->at);
    const double lesser_m2 = fmin(parted_m2, cut->size.area_m2 - parted_m2);
    const cnb_vec way = cnb_scale(span, 1 / length_m);
    return lesser_m2 < 1
               ? INFINITY
               : (float)(length_m / lesser_m2) * leaving_cost(cut, a, way) * leaving_cost(cut, b, cnb_scale(way, -1));
}

static uint32_t node_for(cnb_sketch *sketch, const place *at) {
    if (at->node != CNB_NOTHING)
        return at->node;
    const uint32_t node = cnb_add_sketch_node(sketch, at->at, CNB_JOINING_NODE);
    cnb_split_road(sketch, at->half / 2, node);
    return node;
}

static bool try_to_cut(cutter *cut, uint32_t land) {
    list_places(cut);
    const place *best[2] = {NULL, NULL}, *end = cut->places.items + cut->places.count;
    float least = INFINITY;
    for (const place *a = cut->places.items; a < end; a++) {
        for (const place *b = a + 1; b < end; b++) {
            float cost = a->half / 2 == b->half / 2 ? INFINITY : plain_cost(cut, a, b);
            if (cost < least)
                cost *= passing_cost(cut, (const place *[]){a, b});
            if (cost < least) {
                least = cost;
                best[0] = a;
                best[1] = b;
            }
        }
    }
    if (!best[0])
        return false;
    const uint32_t from = node_for(cut->sketch, best[0]), to = node_for(cut->sketch, best[1]);
    cnb_add_line(cut->sketch, from, to, cnb_blank_road(cut->sketch, cut->kind, land));
    return true;
}

static bool holds_country_road(const cnb_sketch *sketch) {
    for (size_t i = 0; i < sketch->face.count; i++)
        if (sketch->roads.items[sketch->face.items[i] / 2].is_in_country)
            return true;
    return false;
}

/* Marks the face if it will do as it is, and else cuts it once. */
static bool mend_face(cutter *cut, uint32_t half) {
    static const effort efforts[] = {{64, 0.82f}, {1024, 0.96f}};
    cnb_sketch *sketch = cut->sketch;
    cut->size = cnb_walk_face(sketch, half);
    const uint32_t land = cnb_half(sketch, half)->land;
    const bool is_open = land == CNB_OPEN_LAND || land == CNB_ROADSIDE;
    if (is_open && !holds_country_road(sketch)) {
        cnb_mark_face(sketch, CNB_OPEN_LAND);
        return true;
    }
    find_hole(cut);
    const cnb_vec sides_m = cnb_box_size(cut->size.box);
    if (cut->hole[0] == cut->hole[1] && cut->size.area_m2 <= CNB_LARGEST_FACE_M2 &&
        cnb_max(sides_m.x, sides_m.y) <= CNB_LONGEST_FACE_M) {
        cnb_mark_face(sketch, is_open ? CNB_ROADSIDE : land);
        return true;
    }
    cut->kind = is_open ? CNB_SEAM : CNB_PLANNED_LINE;
    for (size_t i = 0; i < CNB_COUNT_OF(efforts) && !sketch->failed; i++) {
        cut->rules = efforts[i];
        if (try_to_cut(cut, land))
            return true;
    }
    return sketch->failed;
}

/* The node that lies farthest in a direction, and how far that is. */
static uint32_t find_outermost(const cnb_sketch *sketch, cnb_vec way, float *reach_m) {
    uint32_t outermost = 0;
    *reach_m = -INFINITY;
    for (uint32_t node = 0; node < sketch->nodes.count; node++) {
        const float along_m = cnb_dot(cnb_on_map(cnb_node_at(sketch, node)), way);
        if (sketch->nodes.items[node].first_half != CNB_NOTHING && along_m > *reach_m) {
            outermost = node;
            *reach_m = along_m;
        }
    }
    return outermost;
}

static uint32_t add_frame_node(cnb_sketch *sketch, cnb_vec at) {
    return cnb_add_sketch_node(sketch, (cnb_position){1000 * cnb_nearest(at.x), 1000 * cnb_nearest(at.y)},
                               CNB_JOINING_NODE);
}

/* A seam runs out to the frame from an outermost node, where nothing can be in its way; not from a dead end, if one of
 * the four is not. */
static void frame_country(cnb_sketch *sketch) {
    static const cnb_vec ways[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    uint32_t outermost[4];
    float reach_m[4];
    size_t first = 0;
    for (size_t i = 0; i < 4; i++) {
        outermost[i] = find_outermost(sketch, ways[i], &reach_m[i]);
        reach_m[i] += FRAME_M;
        first = cnb_is_tip(sketch, outermost[first]) ? i : first;
    }
    const cnb_sketch_road seam = cnb_blank_road(sketch, CNB_SEAM, CNB_OPEN_LAND);
    const uint32_t start =
        add_frame_node(sketch, cnb_step(cnb_on_map(cnb_node_at(sketch, outermost[first])), ways[first], FRAME_M));
    cnb_add_road(sketch, outermost[first], start, seam);
    uint32_t from = start;
    for (size_t i = first; i < first + 4; i++) {
        const uint32_t corner = add_frame_node(
            sketch, cnb_step(cnb_scale(ways[i % 4], reach_m[i % 4]), ways[(i + 1) % 4], reach_m[(i + 1) % 4]));
        cnb_add_line(sketch, from, corner, seam);
        from = corner;
    }
    cnb_add_line(sketch, from, start, seam);
}

static bool has_country_road(const cnb_sketch *sketch) {
    for (const cnb_sketch_road *road = sketch->roads.items; road < sketch->roads.items + sketch->roads.count; road++)
        if (!road->is_gone && road->is_in_country)
            return true;
    return false;
}

bool cnb_split_faces(cnb_sketch *sketch, cnb_error *error) {
    if (has_country_road(sketch))
        frame_country(sketch);
    cnb_forget_walks(sketch);
    cutter cut = {sketch, .gap_m = cnb_node_gap_m(sketch, 0)};
    bool done = true;
    for (uint32_t half = 0; done && !sketch->failed && half < 2 * sketch->roads.count; half++) {
        if (cnb_half(sketch, half)->is_walked || sketch->roads.items[half / 2].is_gone || mend_face(&cut, half))
            continue;
        const cnb_position at = cnb_start_of(sketch, half);
        cnb_error_set(
            error, CNB_BAD_INPUT,
            "the land beside [%.0f, %.0f] is too large for a district, or has a hole, and no straight road can "
            "split it; draw one across it",
            cnb_on_map(at).x, cnb_on_map(at).y);
        done = cnb_blame_nearest_road(sketch, at, error);
    }
    for (uint32_t index = 0; index < sketch->roads.count; index++) {
        const cnb_sketch_road *road = &sketch->roads.items[index];
        if (!road->is_gone && road->halves[0].land == CNB_OPEN_LAND && road->halves[1].land == CNB_OPEN_LAND)
            cnb_remove_road(sketch, index);
    }
    free(cut.places.items);
    free(cut.trail.items);
    return done;
}
