#include "mesh/verges.h"

#include <stdlib.h>

/* A street bends where it would otherwise be this far from the ground, in lengths of no less than half the second. */
#define ROAD_TOLERANCE_MM 300
#define SHORTEST_SPLIT_M 40.0f
/* A street gets a bend at its mouth if it would otherwise stand this far out of its junction's plane. */
#define MOUTH_TOLERANCE_M 0.15f
#define LONGEST_CORNER_M 6.0f
/* How far a road that was never built is paved beyond its junction. */
#define STUB_M 4.0f
/* The share of the sidewalk at a corner that rounding the kerb may take, and the least width that it allows for. */
#define ROUNDED_SHARE 0.45f
#define NARROWEST_ROUNDED_M 0.2f

/* A link between two nodes, and the arms by which it leaves each. */
typedef struct {
    cnb_verge from, to;
    const cnb_arm *out, *back;
} link;

static bool add_verge(cnb_verges *verges, cnb_verge verge) {
    if (!CNB_MAKE_ROOM(*verges, 1))
        return false;
    verges->items[verges->count++] = verge;
    return true;
}

static float metres_between(cnb_point_cm a, cnb_point_cm b) {
    return cnb_length(cnb_span_m(a, b));
}

static float height_beside(const cnb_verge *verge, cnb_point_cm at) {
    return verge->centre_z_m + cnb_dot(verge->slope, cnb_span_m(verge->centre, at));
}

static cnb_point_cm halfway(cnb_point_cm a, cnb_point_cm b) {
    return (cnb_point_cm){(a.x + b.x) >> 1, (a.y + b.y) >> 1};
}

static bool leaves_ground(const cnb_ground_reader *ground, cnb_point_cm a, cnb_point_cm b) {
    if (!ground->grid.steps || metres_between(a, b) < SHORTEST_SPLIT_M)
        return false;
    const cnb_point_cm middle = halfway(a, b), quarters[] = {halfway(a, middle), middle, halfway(middle, b)};
    const int64_t from_mm = cnb_read_z_mm(ground, a), to_mm = cnb_read_z_mm(ground, b);
    for (int i = 0; i < 3; i++)
        if (llabs(4LL * cnb_read_z_mm(ground, quarters[i]) - (3 - i) * from_mm - (i + 1) * to_mm) >
            4LL * ROAD_TOLERANCE_MM)
            return true;
    return false;
}

static cnb_point_cm beside(cnb_point_cm centre, cnb_point_cm from, cnb_point_cm to) {
    const float along_m = cnb_dot(cnb_span_m(from, centre), cnb_heading(from, to));
    return along_m >= metres_between(from, to) ? to
                                               : cnb_moved(from, cnb_scale(cnb_heading(from, to), cnb_max(along_m, 0)));
}

/* A verge at a point on the centre line between two others, level from side to side. */
static cnb_verge verge_between(const cnb_verge *from, const cnb_verge *to, cnb_point_cm centre, float z_m) {
    const cnb_vec span = cnb_span_m(from->centre, to->centre);
    return (cnb_verge){centre,
                       beside(centre, from->kerb, to->kerb),
                       beside(centre, from->back, to->back),
                       z_m,
                       z_m,
                       z_m,
                       .way = from->way,
                       .ground = from->ground,
                       .slope = cnb_scale(span, (to->centre_z_m - from->centre_z_m) / (cnb_dot(span, span) + 1e-6f))};
}

static cnb_verge verge_halfway(const cnb_verge *from, const cnb_verge *to) {
    return verge_between(from, to, halfway(from->centre, to->centre), 0.5f * (from->centre_z_m + to->centre_z_m));
}

/* Where a street leaves a junction more or less steeply than that lies, the junction's plane goes on to the street's
 * mouth. So does the kerb, if its corner comes well before that. `far` is the street's next verge. */
static bool add_mouth(const cnb_verge *node, const cnb_arm *arm, const cnb_verge *far, cnb_verges *verges) {
    const float length_m = metres_between(node->centre, far->centre);
    const float grade = (far->centre_z_m - node->centre_z_m) / length_m;
    if (!node->is_node || arm->corner_m > 0.48f * length_m ||
        fabsf(grade - cnb_dot(node->slope, arm->heading)) * arm->corner_m < MOUTH_TOLERANCE_M)
        return true;
    cnb_verge mouth = *node;
    mouth.centre = cnb_moved(node->centre, cnb_scale(arm->heading, arm->corner_m));
    mouth.centre_z_m = height_beside(node, mouth.centre);
    if (cnb_dot(cnb_span_m(node->kerb, mouth.centre), arm->heading) > LONGEST_CORNER_M) {
        mouth.kerb = beside(mouth.centre, node->kerb, far->kerb);
        mouth.back = beside(mouth.centre, node->back, far->back);
        mouth.kerb_z_m = height_beside(node, mouth.kerb);
        mouth.back_z_m = height_beside(node, mouth.back);
    }
    mouth.way = arm->way;
    mouth.is_node = false;
    mouth.meeting = NULL;
    return add_verge(verges, mouth);
}

static bool add_street(const link *street, const cnb_verge *from, const cnb_verge *to, cnb_verges *verges) {
    if (!leaves_ground(from->ground, from->centre, to->centre))
        return add_verge(verges, *from) && add_mouth(from, street->out, to, verges) &&
               add_mouth(to, street->back, from, verges);
    const cnb_point_cm centre = halfway(from->centre, to->centre);
    const cnb_verge middle = verge_between(from, to, centre, cnb_read_z_m(from->ground, centre));
    return add_street(street, from, &middle, verges) && add_street(street, &middle, to, verges);
}

static bool has_stub(const cnb_meeting *meeting) {
    return meeting->built_arms + meeting->arms[CNB_WAY_UNBUILT] > 2 &&
           meeting->arms[CNB_WAY_ROAD] + meeting->arms[CNB_WAY_BANKED] > 0;
}

static cnb_verge stub_end(const link *gap, const cnb_verge *node, const cnb_arm *arm, float most_share) {
    const float reach_m = cnb_min(arm->corner_m + STUB_M, most_share * arm->length_m);
    const cnb_point_cm centre = cnb_moved(node->centre, cnb_scale(arm->heading, reach_m));
    cnb_verge end = verge_between(&gap->from, &gap->to, centre, height_beside(node, centre));
    end.slope = node->slope;
    end.kerb_z_m = height_beside(node, end.kerb);
    end.back_z_m = height_beside(node, end.back);
    return end;
}

/* A junction is paved whole, though one of its roads was never built. The rest of that line is split once, so that no
 * stream slips between its points. */
static bool add_unbuilt(const link *gap, cnb_verges *verges) {
    const bool stubs[2] = {has_stub(gap->from.meeting), has_stub(gap->to.meeting)};
    const float most_share = stubs[0] && stubs[1] ? 0.45f : 0.9f;
    cnb_verge start = gap->from, end = stubs[1] ? stub_end(gap, &gap->to, gap->back, most_share) : gap->to;
    if (stubs[0]) {
        start.way = CNB_WAY_ROAD;
        if (!add_verge(verges, start))
            return false;
        start = stub_end(gap, &gap->from, gap->out, most_share);
    }
    end.way = CNB_WAY_ROAD;
    return add_verge(verges, start) && add_verge(verges, verge_halfway(&start, &end)) &&
           (!stubs[1] || add_verge(verges, end));
}

/* A main road runs straight from node to node. One that is off the ground is split only for that ground's sake. */
static bool add_link(const link *road, cnb_verges *verges) {
    if (road->from.way == CNB_WAY_UNBUILT)
        return add_unbuilt(road, verges);
    if (road->out->is_street)
        return add_street(road, &road->from, &road->to, verges);
    return add_verge(verges, road->from) &&
           (cnb_is_on_ground(road->from.way) || add_verge(verges, verge_halfway(&road->from, &road->to)));
}

static void mark_link(const link *road, cnb_verge *first, const cnb_verge *end) {
    for (cnb_verge *verge = first; verge < end; verge++) {
        const cnb_point_cm next = verge + 1 < end ? verge[1].centre : road->to.centre;
        verge->junction_m = road->out->junction_m - metres_between(road->from.centre, verge->centre);
        verge->next_junction_m = road->back->junction_m - metres_between(next, road->to.centre);
        verge->crossings = (uint8_t)((road->out->has_crossing ? CNB_CROSSING_AT_START : 0) |
                                     (road->back->has_crossing ? CNB_CROSSING_AT_END : 0));
        verge->is_marked = road->from.way != CNB_WAY_UNBUILT;
        verge->is_main = !road->out->is_street;
    }
}

static cnb_verge laid_node(const cnb_road_index *index, cnb_verge node) {
    node.meeting = cnb_meeting_at(index, node.centre);
    node.slope = node.meeting->slope;
    node.kerb_z_m = height_beside(&node, node.kerb);
    node.back_z_m = height_beside(&node, node.back);
    return node;
}

static float half_turn_sine(cnb_vec in, cnb_vec out) {
    return copysignf(0.5f * cnb_length(cnb_sub(out, in)), cnb_cross(in, out));
}

/* Rounds the kerb at `corner`, which is the first of `repeats` verges that share that point. */
static void round_kerb(cnb_verge *run, size_t count, size_t corner, size_t repeats) {
    const cnb_verge *before = &run[(corner + count - 1) % count], *first = &run[corner];
    const cnb_verge *last = &run[(corner + repeats - 1) % count], *after = &run[(corner + repeats) % count];
    if (before->way == CNB_WAY_UNBUILT || last->way == CNB_WAY_UNBUILT)
        return;
    const float sine = half_turn_sine(cnb_heading(before->kerb, first->kerb), cnb_heading(first->kerb, after->kerb));
    const float cosine = sqrtf(cnb_max(1 - sine * sine, 0));
    /* A curve that runs one metre each way passes sine / (1 + cosine) from its corner. */
    const float depth_m = ROUNDED_SHARE * metres_between(first->kerb, first->back);
    const float fits_m = sine > 0 ? depth_m * (1 + cosine) / sine : CNB_LONGEST_CURVE_M;
    const float shorter_m =
        cnb_min(metres_between(before->kerb, first->kerb), metres_between(first->kerb, after->kerb));
    for (size_t i = 0; depth_m > ROUNDED_SHARE * NARROWEST_ROUNDED_M && i < repeats; i++) {
        run[(corner + i) % count].kerb_turn = sine;
        run[(corner + i) % count].rounded_m = cnb_min(cnb_min(fits_m, CNB_LONGEST_CURVE_M), 0.5f * shorter_m);
    }
}

static void round_corners(cnb_verge *run, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const cnb_stretch at = cnb_stretch_at(run, count, i);
        if (!cnb_same_point(at.before->kerb, at.from->kerb)) {
            size_t repeats = 1;
            while (cnb_same_point(run[(i + repeats) % count].kerb, at.from->kerb))
                repeats++;
            round_kerb(run, count, i, repeats);
        }
        const cnb_meeting *meeting = at.from->meeting;
        if (meeting && meeting->built_arms == 2) { /* the road may go on by an arm that is not this run's */
            const bool leaves = at.from->is_marked;
            const cnb_vec own = cnb_heading(at.from->centre, leaves ? at.to->centre : at.before->centre);
            const cnb_vec other = cnb_step(own, meeting->through, cnb_dot(own, meeting->through) > 0 ? -1.0f : 1.0f);
            run[i].bend = half_turn_sine(cnb_scale(leaves ? other : own, -1), leaves ? own : other);
        }
    }
}

bool cnb_shape_run(const cnb_road_index *index, const cnb_verge *nodes, size_t count, cnb_verges *verges) {
    const size_t first = verges->count;
    for (size_t i = 0; i < count; i++) {
        link road = {laid_node(index, nodes[i]), laid_node(index, nodes[(i + 1) % count])};
        road.out = cnb_arm_to(index, road.from.meeting, road.to.centre);
        road.back = cnb_arm_to(index, road.to.meeting, road.from.centre);
        const size_t start = verges->count;
        const bool turns_on_the_spot = cnb_same_point(road.from.centre, road.to.centre);
        if (turns_on_the_spot && road.from.way == CNB_WAY_UNBUILT && has_stub(road.from.meeting))
            road.from.way = CNB_WAY_ROAD;
        if (!(turns_on_the_spot ? add_verge(verges, road.from) : add_link(&road, verges)))
            return false;
        if (!turns_on_the_spot)
            mark_link(&road, verges->items + start, verges->items + verges->count);
    }
    const size_t made = verges->count - first;
    cnb_verge *run = made ? verges->items + first : NULL;
    for (size_t i = 0; i < 2 * made; i++) { /* twice round, as repeats may span the start */
        const cnb_verge *before = &run[i % made];
        cnb_verge *verge = &run[(i + 1) % made];
        verge->kerb_z_m = cnb_same_point(verge->kerb, before->kerb) ? before->kerb_z_m : verge->kerb_z_m;
        verge->back_z_m = cnb_same_point(verge->back, before->back) ? before->back_z_m : verge->back_z_m;
    }
    round_corners(run, made);
    return true;
}
