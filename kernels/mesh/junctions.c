#include "mesh/junctions.h"

#include <conurb/district_types.h>

#include <stdlib.h>
#include <string.h>

/* A junction or a bulb lies on the slope, but no more steeply than this. */
#define STEEPEST_JUNCTION 0.1f
/* The cosine of the sharpest bend that stays level from side to side. */
#define COS_SHARPEST_LEVEL_BEND 0.5f

static uint32_t *slot_for(const cnb_road_index *index, cnb_point_cm at) {
    const size_t mask = index->slots.count - 1;
    size_t slot = (size_t)(((uint64_t)(uint32_t)at.x << 32 | (uint32_t)at.y) * 0x9e3779b97f4a7c15U >> 33) & mask;
    while (index->slots.items[slot] && !cnb_same_point(index->meetings.items[index->slots.items[slot] - 1].at, at))
        slot = (slot + 1) & mask;
    return &index->slots.items[slot];
}

static cnb_arm *arm_numbered(const cnb_road_index *index, uint32_t number) {
    return number ? &index->arms.items[number - 1] : NULL;
}

static cnb_arm *find_arm(const cnb_road_index *index, const cnb_meeting *meeting, cnb_point_cm to) {
    cnb_arm *arm = arm_numbered(index, meeting->first_arm);
    while (arm && !cnb_same_point(arm->to, to))
        arm = arm_numbered(index, arm->next);
    return arm;
}

const cnb_meeting *cnb_meeting_at(const cnb_road_index *index, cnb_point_cm at) {
    static const cnb_meeting nowhere;
    const uint32_t number = *slot_for(index, at);
    return number ? &index->meetings.items[number - 1] : &nowhere;
}

const cnb_arm *cnb_arm_to(const cnb_road_index *index, const cnb_meeting *meeting, cnb_point_cm to) {
    static const cnb_arm open_road = {.junction_m = -CNB_MARKED_APPROACH_M};
    const cnb_arm *arm = find_arm(index, meeting, to);
    return arm ? arm : &open_road;
}

/* How many of a district's first nodes are its border's. */
static size_t count_border_nodes(const cnb_tables *city, size_t district) {
    const uint32_t *roads = city->borders.main_road + city->districts.border_first[district];
    size_t count = 0;
    for (size_t i = 0; i < city->districts.border_count[district]; i++)
        count += city->main_roads.pieces[roads[i]];
    return count;
}

/* Adds the arm from one kerb row's node to another's, unless the link's other side has. */
static void add_arm(cnb_road_index *index, const cnb_tables *rows, size_t row, size_t far_row, cnb_arm arm) {
    const size_t node = rows->kerbs.node[row], far_node = rows->kerbs.node[far_row];
    const cnb_point_cm at = cnb_node_point(&rows->nodes, node);
    uint32_t *slot = slot_for(index, at);
    if (!*slot) {
        index->meetings.items[index->meetings.count++] = (cnb_meeting){at};
        *slot = (uint32_t)index->meetings.count;
    }
    cnb_meeting *meeting = &index->meetings.items[*slot - 1];
    arm.to = cnb_node_point(&rows->nodes, far_node);
    cnb_arm *known = find_arm(index, meeting, arm.to);
    if (!known) {
        arm.heading = cnb_heading(at, arm.to);
        arm.length_m = cnb_max(cnb_length(cnb_span_m(at, arm.to)), 0.01f);
        arm.grade = 0.001f * (float)((int64_t)rows->nodes.z_mm[far_node] - rows->nodes.z_mm[node]) / arm.length_m;
        arm.junction_m = -CNB_MARKED_APPROACH_M;
        arm.next = meeting->first_arm;
        known = &index->arms.items[index->arms.count++];
        *known = arm;
        meeting->first_arm = (uint32_t)index->arms.count;
        meeting->arms[arm.way]++;
        meeting->built_arms = (uint8_t)(meeting->built_arms + (arm.way != CNB_WAY_UNBUILT));
    }
    const cnb_vec kerb = {0.01f * (float)rows->kerbs.dx_cm[row], 0.01f * (float)rows->kerbs.dy_cm[row]};
    known->corner_m = cnb_max(known->corner_m, cnb_dot(kerb, known->heading));
}

static void add_arms(cnb_road_index *index, const cnb_tables *city, size_t district, bool border_only) {
    const cnb_tables rows = cnb_district_rows(city, district);
    const size_t border_nodes = count_border_nodes(city, district), wanted = border_only ? border_nodes : SIZE_MAX;
    const uint16_t *node = rows.kerbs.node;
    for (size_t block = 0; block < rows.blocks.count; block++) {
        const size_t first = rows.blocks.kerb_first[block], end = first + rows.blocks.kerb_count[block];
        for (size_t to = first, from = end - 1; to < end; from = to++) {
            if (node[from] == node[to] || (node[from] >= wanted && node[to] >= wanted))
                continue;
            const size_t next_station = node[from] + 1U == border_nodes ? 0 : node[from] + 1U;
            const cnb_arm arm = {.way = rows.kerbs.way[from],
                                 .is_street = node[from] >= border_nodes || node[to] != next_station};
            if (node[from] < wanted)
                add_arm(index, &rows, from, to, arm);
            if (node[to] < wanted)
                add_arm(index, &rows, to, from, arm);
        }
    }
}

/* The least-squares plane for the grades of the built main roads, or of the ground along the streets if there is none.
 * A road that runs through is level from side to side. */
static cnb_vec fit_slope(const cnb_road_index *index, const cnb_meeting *meeting, const cnb_vec *ground_slope) {
    float east_east = 0.05f, east_north = 0, north_north = 0.05f; /* not from zero, so that one arm has an answer */
    cnb_vec rise = {0, 0}, through = {0, 0};
    int count = 0;
    for (const cnb_arm *arm = arm_numbered(index, meeting->first_arm); arm; arm = arm_numbered(index, arm->next)) {
        if (arm->way == CNB_WAY_UNBUILT || (arm->is_street && !ground_slope))
            continue;
        east_east += arm->heading.x * arm->heading.x;
        east_north += arm->heading.x * arm->heading.y;
        north_north += arm->heading.y * arm->heading.y;
        rise = cnb_step(rise, arm->heading, ground_slope ? cnb_dot(*ground_slope, arm->heading) : arm->grade);
        through = cnb_sub(arm->heading, through);
        count++;
    }
    const float straightness = cnb_dot(through, through) / 2 - 1;
    if (count == 2 && straightness > COS_SHARPEST_LEVEL_BEND)
        return cnb_scale(through, cnb_dot(rise, through) / (cnb_dot(through, through) * (1 + straightness)));
    const cnb_vec fitted =
        cnb_scale((cnb_vec){north_north * rise.x - east_north * rise.y, east_east * rise.y - east_north * rise.x},
                  1 / (east_east * north_north - east_north * east_north));
    const cnb_vec slope = ground_slope && count == 1 ? *ground_slope : fitted;
    return cnb_scale(slope, STEEPEST_JUNCTION / cnb_max(cnb_length(slope), STEEPEST_JUNCTION));
}

/* The arm by which a road goes on from the far end of one that leaves `from`, if it neither ends nor forks there. */
static cnb_arm *arm_beyond(const cnb_road_index *index, cnb_point_cm from, const cnb_arm *arm) {
    const cnb_meeting *far = cnb_meeting_at(index, arm->to);
    cnb_arm *next = far->built_arms == 2 ? arm_numbered(index, far->first_arm) : NULL;
    while (next && (next->way == CNB_WAY_UNBUILT || cnb_same_point(next->to, from)))
        next = arm_numbered(index, next->next);
    return next;
}

/* A sharp wedge's junction, or the markings that lead up to any, may run on over several links. */
static void mark_approach(const cnb_road_index *index, cnb_point_cm from, cnb_arm *arm, bool has_crossing) {
    for (float reach_m = arm->corner_m; arm && reach_m > arm->junction_m;) {
        arm->junction_m = reach_m;
        arm->has_crossing = has_crossing;
        reach_m -= arm->length_m;
        cnb_arm *next = reach_m > -CNB_MARKED_APPROACH_M ? arm_beyond(index, from, arm) : NULL;
        from = arm->to;
        arm = next;
    }
}

static void settle_meeting(cnb_road_index *index, cnb_meeting *meeting, const cnb_ground_reader *ground,
                           bool streets_have_crossings) {
    for (const cnb_arm *arm = arm_numbered(index, meeting->first_arm); arm; arm = arm_numbered(index, arm->next)) {
        meeting->has_main_road |= !arm->is_street;
        if (meeting->built_arms == 2 && arm->way != CNB_WAY_UNBUILT)
            meeting->through = cnb_sub(arm->heading, meeting->through);
    }
    if (meeting->has_main_road) {
        meeting->slope = fit_slope(index, meeting, NULL);
    } else if (ground) {
        const cnb_vec ground_slope = cnb_read_slope(ground, meeting->at);
        meeting->slope = fit_slope(index, meeting, &ground_slope);
    }
    const bool has_crossing = meeting->built_arms > 2 && (meeting->has_main_road || streets_have_crossings);
    for (cnb_arm *arm = arm_numbered(index, meeting->first_arm); arm; arm = arm_numbered(index, arm->next))
        if (meeting->built_arms != 2 && arm->way != CNB_WAY_UNBUILT)
            mark_approach(index, meeting->at, arm, has_crossing);
}

/* Takes in the borders of the listed districts, and with a `ground`, the whole of the first. */
static bool gather(cnb_road_index *index, const cnb_tables *city, const cnb_ground_reader *ground) {
    const uint32_t *districts = index->districts.items;
    size_t nodes = 0, slots = 16;
    for (size_t i = 0; i < index->districts.count; i++)
        nodes +=
            ground && i == 0 ? city->districts.rows[CNB_NODES][districts[i]] : count_border_nodes(city, districts[i]);
    while (slots < 2 * nodes)
        slots *= 2;
    index->meetings.count = index->arms.count = index->slots.count = 0;
    if (!CNB_MAKE_ROOM(index->meetings, nodes) || !CNB_MAKE_ROOM(index->slots, slots))
        return false;
    index->slots.count = slots;
    memset(index->slots.items, 0, slots * sizeof *index->slots.items);
    for (size_t i = 0; i < index->districts.count; i++) {
        if (!CNB_MAKE_ROOM(index->arms, 2 * (size_t)city->districts.rows[CNB_KERBS][districts[i]]))
            return false;
        add_arms(index, city, districts[i], !ground || i > 0);
    }
    const bool is_quiet = !ground || city->districts.pattern[*districts] == CNB_PATTERN_SUBURB;
    for (size_t i = 0; i < index->meetings.count; i++)
        settle_meeting(index, &index->meetings.items[i], ground, !is_quiet);
    return true;
}

static bool list_district(cnb_road_index *index, uint32_t district) {
    bool is_wanted = district != CNB_NO_DISTRICT;
    for (size_t i = 0; i < index->districts.count; i++)
        is_wanted &= index->districts.items[i] != district;
    if (!CNB_MAKE_ROOM(index->districts, 1))
        return false;
    index->districts.items[index->districts.count] = district;
    index->districts.count += is_wanted;
    return true;
}

static bool touches_district(const cnb_tables *city, uint32_t road, size_t district) {
    const uint32_t *border = city->borders.main_road + city->districts.border_first[district];
    const uint32_t *from = city->main_roads.from, *to = city->main_roads.to;
    bool touches = false;
    for (const uint32_t *own = border; own < border + city->districts.border_count[district]; own++)
        touches |= from[*own] == from[road] || from[*own] == to[road] || to[*own] == from[road] || to[*own] == to[road];
    return touches;
}

bool cnb_index_district(cnb_road_index *index, size_t district, const cnb_ground_reader *ground) {
    const cnb_tables *city = ground->city;
    index->districts.count = 0;
    bool done = list_district(index, (uint32_t)district);
    for (size_t i = 0; done && i < index->districts.count; i++) { /* spreads round each of its junctions */
        const uint32_t listed = index->districts.items[i];
        const uint32_t *border = city->borders.main_road + city->districts.border_first[listed];
        for (const uint32_t *road = border; done && road < border + city->districts.border_count[listed]; road++)
            if (touches_district(city, *road, district))
                done = list_district(index, city->main_roads.left[*road]) &&
                       list_district(index, city->main_roads.right[*road]);
    }
    return done && gather(index, city, ground);
}

bool cnb_index_rim(cnb_road_index *index, const cnb_tables *city) {
    const cnb_main_roads *roads = &city->main_roads;
    bool *on_rim = calloc(city->junctions.count + 1, sizeof *on_rim); /* for each junction */
    index->districts.count = 0;
    const bool has_room = on_rim && CNB_MAKE_ROOM(index->districts, city->districts.count);
    for (size_t road = 0; has_room && road < roads->count; road++)
        if (roads->left[road] == CNB_NO_DISTRICT || roads->right[road] == CNB_NO_DISTRICT)
            on_rim[roads->from[road]] = on_rim[roads->to[road]] = true;
    for (uint32_t district = 0; has_room && district < city->districts.count; district++) {
        const uint32_t *border = city->borders.main_road + city->districts.border_first[district];
        bool touches = false;
        for (const uint32_t *road = border; road < border + city->districts.border_count[district]; road++)
            touches |= on_rim[roads->from[*road]] || on_rim[roads->to[*road]];
        if (touches)
            index->districts.items[index->districts.count++] = district;
    }
    free(on_rim);
    return has_room && gather(index, city, NULL);
}

void cnb_index_free(cnb_road_index *index) {
    free(index->meetings.items);
    free(index->arms.items);
    free(index->slots.items);
    free(index->districts.items);
}
