#include "mesh/roadside.h"

/* The ground under a bridge is at least this far below its road. */
#define UNDER_DECK_M 0.5f
/* Ground that comes this near to a deck at its edge is held down along that edge. */
#define NEAR_DECK_M 3.0f

enum { MOST_POINTS_A_VERGE = 9 };

#define WAY_BIT(way) (1U << (way))

/* The ground's height at a point where roads of some ways, a bit for each, are paved at `road_z_m`. */
static float ground_z_m(const cnb_verge *verge, cnb_point_cm at, float road_z_m, unsigned ways) {
    if (ways & WAY_BIT(CNB_WAY_TUNNEL))
        return cnb_max(cnb_read_z_m(verge->ground, at), road_z_m + CNB_TUNNEL_COVER_M);
    if (ways & WAY_BIT(CNB_WAY_BRIDGE))
        return cnb_min(cnb_read_z_m(verge->ground, at), road_z_m - UNDER_DECK_M);
    if (ways == WAY_BIT(CNB_WAY_BANKED) || ways == WAY_BIT(CNB_WAY_UNBUILT))
        return cnb_read_z_m(verge->ground, at);
    return road_z_m + CNB_KERB_HEIGHT_M;
}

cnb_ground_section cnb_ground_across(const cnb_verge *verge, uint8_t way_in) {
    const unsigned own = WAY_BIT(way_in) | WAY_BIT(verge->way);
    unsigned all = own; /* the centre is the other side's too */
    for (unsigned way = 0; verge->meeting && way < CNB_WAY_COUNT; way++)
        all |= verge->meeting->arms[way] ? WAY_BIT(way) : 0;
    const bool is_plain_abutment = own == (WAY_BIT(CNB_WAY_ROAD) | WAY_BIT(CNB_WAY_BRIDGE));
    return (cnb_ground_section){
        ground_z_m(verge, verge->centre, verge->centre_z_m, all), ground_z_m(verge, verge->kerb, verge->kerb_z_m, own),
        ground_z_m(verge, verge->back, verge->back_z_m, is_plain_abutment ? WAY_BIT(CNB_WAY_ROAD) : own)};
}

static bool is_off_ground(uint8_t way) {
    return way == CNB_WAY_BRIDGE || way == CNB_WAY_TUNNEL;
}

/* A point across a verge. No water comes up to a road that is on the ground. */
static void add_point(const cnb_verge *verge, uint8_t way_in, cnb_point_cm at, float z_m, cnb_ground_points *outline) {
    cnb_ground_point point = cnb_read_ground(verge->ground, at);
    const bool is_centre = cnb_same_point(at, verge->centre);
    point.z_m = z_m;
    if (!is_centre && (cnb_is_on_ground(way_in) || cnb_is_on_ground(verge->way)))
        point.depth_m = cnb_min(point.depth_m, -0.5f);
    if (is_off_ground(way_in) || is_off_ground(verge->way))
        point.held = is_centre ? CNB_ON_CENTRE_LINE : CNB_ON_EDGE;
    outline->items[outline->count++] = point;
}

/* Out to the edge of a deck or a tube, along it and back again. That encloses nothing, but keeps the ground's triangles
 * from cutting through. */
static void hold_edge(cnb_stretch at, float from_z_m, cnb_ground_points *outline) {
    const float to_z_m = cnb_ground_across(at.to, at.from->way).back_z_m;
    if (at.from->way == CNB_WAY_BRIDGE && from_z_m < at.from->back_z_m - NEAR_DECK_M &&
        to_z_m < at.to->back_z_m - NEAR_DECK_M)
        return;
    const size_t centre = outline->count - 1;
    if (cnb_is_on_ground(at.before->way)) /* by the kerb, as the outline came */
        outline->items[outline->count++] = outline->items[centre - 1];
    add_point(at.from, at.before->way, at.from->back, from_z_m, outline);
    add_point(at.to, at.from->way, at.to->back, to_z_m, outline);
    for (size_t i = outline->count - 1; i-- > centre;)
        outline->items[outline->count++] = outline->items[i];
}

bool cnb_trace_ground(const cnb_verge *verges, size_t count, cnb_ground_points *outline) {
    outline->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (!CNB_MAKE_ROOM(*outline, MOST_POINTS_A_VERGE))
            return false;
        const cnb_stretch at = cnb_stretch_at(verges, count, i);
        const cnb_verge *verge = at.from;
        const uint8_t way_in = at.before->way;
        const cnb_ground_section ground = cnb_ground_across(verge, way_in);
        const bool road_in = cnb_is_on_ground(way_in), road_out = cnb_is_on_ground(verge->way);
        if (road_in)
            add_point(verge, way_in, verge->back, ground.back_z_m, outline);
        if (road_in && !road_out)
            add_point(verge, way_in, verge->kerb, ground.kerb_z_m, outline);
        if (!road_in || !road_out)
            add_point(verge, way_in, verge->centre, ground.centre_z_m, outline);
        if (!road_in && road_out) {
            add_point(verge, way_in, verge->kerb, ground.kerb_z_m, outline);
            add_point(verge, way_in, verge->back, ground.back_z_m, outline);
        }
        if (is_off_ground(verge->way))
            hold_edge(at, ground.back_z_m, outline);
    }
    return true;
}
