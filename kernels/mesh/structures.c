#include "mesh/structures.h"

#include "mesh/paving.h"
#include "mesh/roadside.h"

#define PARAPET_M 0.9f
#define WALL_THICKNESS_M 0.35f
#define END_KERB_M 0.6f
#define HEADWALL_THICKNESS_M 0.8f
/* How far a wall goes on below the ground, and a pier, which may stand where the ground is drawn coarsely. */
#define WALL_FOOTING_M 0.5f
#define PIER_FOOTING_M 8.0f
/* A deck's depth at its edge, and under its centre line. */
#define FASCIA_M 0.7f
#define DECK_DEPTH_M 2.0f

enum { MOST_PATCHES = 40, ARCH_POINTS = 4 };

/* A line across half of a road, from its centre by way of the kerb to the back of the sidewalk. */
typedef struct {
    cnb_point_cm at[ARCH_POINTS];
    float z_m[ARCH_POINTS];
} section;

static section section_at(const cnb_verge *verge, cnb_ground_section heights) {
    const cnb_point_cm middle = cnb_moved(verge->centre, cnb_scale(cnb_span_m(verge->centre, verge->kerb), 0.55f));
    return (section){
        {verge->centre, middle, verge->kerb, verge->back},
        {heights.centre_z_m, cnb_mix(heights.centre_z_m, heights.kerb_z_m, 0.55f), heights.kerb_z_m, heights.back_z_m}};
}

static section arch_at(const cnb_verge *verge) {
    static const float headroom_m[ARCH_POINTS] = {6.3f, 5.9f, 4.7f, 3.0f};
    section arch = section_at(verge, (cnb_ground_section){verge->centre_z_m, verge->kerb_z_m, verge->back_z_m});
    for (int i = 0; i < ARCH_POINTS; i++)
        arch.z_m[i] += headroom_m[i];
    return arch;
}

static cnb_edge at_heights(cnb_edge line, float from_z_m, float to_z_m) {
    return (cnb_edge){line.from, line.to, from_z_m, to_z_m};
}

/* An upright concrete face on one line, seen from that line's right; or if `flips`, from its left. */
static void add_face(cnb_mesh *mesh, cnb_edge foot, cnb_edge top, bool flips) {
    if (!cnb_same_point(foot.from, foot.to))
        cnb_add_band(mesh, CNB_MATERIAL_CONCRETE, flips ? top : foot, flips ? foot : top);
}

static cnb_edge back_edge(cnb_stretch at) {
    return (cnb_edge){at.from->back, at.to->back, at.from->back_z_m + CNB_KERB_HEIGHT_M,
                      at.to->back_z_m + CNB_KERB_HEIGHT_M};
}

static cnb_point_cm inside_wall(const cnb_verge *verge) {
    return cnb_moved(verge->back, cnb_scale(cnb_heading(verge->back, verge->centre), WALL_THICKNESS_M));
}

static bool has_wall(uint8_t way) {
    return way == CNB_WAY_BRIDGE || way == CNB_WAY_BANKED;
}

/* A wall on the back of the sidewalk, which holds up the road or holds back the ground, and is a parapet to both. */
static void add_side_wall(cnb_stretch at, cnb_mesh *mesh) {
    const cnb_edge back = back_edge(at);
    const float ground_z_m[2] = {cnb_ground_across(at.from, at.before->way).back_z_m,
                                 cnb_ground_across(at.to, at.from->way).back_z_m};
    const cnb_edge top = cnb_raised(
        at_heights(back, cnb_max(back.from_z_m, ground_z_m[0]), cnb_max(back.to_z_m, ground_z_m[1])), PARAPET_M);
    const cnb_edge lower = at_heights(back, cnb_min(back.from_z_m, ground_z_m[0]), cnb_min(back.to_z_m, ground_z_m[1]));
    const cnb_edge foot =
        at.from->way == CNB_WAY_BRIDGE ? cnb_raised(back, -FASCIA_M) : cnb_raised(lower, -WALL_FOOTING_M);
    const cnb_edge inner_top = {inside_wall(at.from), inside_wall(at.to), top.from_z_m, top.to_z_m};
    const cnb_edge inner_foot = cnb_raised(at_heights(inner_top, back.from_z_m, back.to_z_m), -WALL_FOOTING_M);
    add_face(mesh, inner_foot, inner_top, false);
    cnb_add_band(mesh, CNB_MATERIAL_COPING, inner_top, top);
    add_face(mesh, foot, top, true);
    const cnb_edge ends[] = {{inner_top.from, top.from, inner_foot.from_z_m, inner_foot.from_z_m},
                             {inner_top.to, top.to, inner_foot.to_z_m, inner_foot.to_z_m}};
    if (!has_wall(at.before->way))
        add_face(mesh, ends[0], at_heights(ends[0], top.from_z_m, top.from_z_m), true);
    if (!has_wall(at.to->way))
        add_face(mesh, ends[1], at_heights(ends[1], top.to_z_m, top.to_z_m), false);
}

/* This side's half of a pier, which is thicker the taller it is, and spreads at its foot. */
static void add_pier(cnb_stretch at, cnb_mesh *mesh) {
    const cnb_verge *verge = at.from;
    const cnb_vec way = cnb_heading(at.before->centre, at.to->centre);
    const float top_m = verge->centre_z_m - FASCIA_M, ground_m = cnb_read_z_m(verge->ground, verge->centre);
    const cnb_vec aside = cnb_scale(cnb_span_m(verge->centre, verge->kerb), 0.6f);
    cnb_point_cm corners[2][4];
    for (int level = 0; level < 2; level++) {
        const cnb_vec ahead = cnb_scale(way, level ? 0.8f : 0.9f + 0.02f * cnb_max(top_m - ground_m, 0));
        const cnb_vec spans[] = {cnb_scale(ahead, -1), cnb_sub(aside, ahead), cnb_add(aside, ahead), ahead};
        for (int c = 0; c < 4; c++)
            corners[level][c] = cnb_moved(verge->centre, spans[c]);
    }
    const float foot_m = cnb_min(ground_m, top_m) - PIER_FOOTING_M;
    for (int side = 0; side < 3; side++)
        cnb_add_band(mesh, CNB_MATERIAL_CONCRETE, (cnb_edge){corners[1][side], corners[1][side + 1], top_m, top_m},
                     (cnb_edge){corners[0][side], corners[0][side + 1], foot_m, foot_m});
}

static cnb_edge section_edge(const section *line, int index) {
    return (cnb_edge){line->at[index], line->at[index + 1], line->z_m[index], line->z_m[index + 1]};
}

/* The part of a deck's underside that is below the road, or else below the sidewalk. */
static cnb_edge soffit_at(const cnb_verge *verge, bool under_road) {
    const float kerb_z_m = verge->kerb_z_m + CNB_KERB_HEIGHT_M - FASCIA_M;
    return under_road ? (cnb_edge){verge->centre, verge->kerb, verge->centre_z_m - DECK_DEPTH_M, kerb_z_m}
                      : (cnb_edge){verge->kerb, verge->back, kerb_z_m, verge->back_z_m + CNB_KERB_HEIGHT_M - FASCIA_M};
}

/* An underside is laid from one cut across the road to the next, which splits it along the same diagonals as the
 * paving. */
static void add_deck(cnb_stretch at, cnb_mesh *mesh) {
    for (int under_road = 0; under_road < 2; under_road++)
        cnb_add_band(mesh, CNB_MATERIAL_CONCRETE, soffit_at(at.from, under_road), soffit_at(at.to, under_road));
    const cnb_meeting *meeting = at.from->meeting;
    const bool is_in_junction = at.from->junction_m > 0 || at.before->next_junction_m > 0;
    if (meeting && meeting->built_arms == 2 && meeting->arms[CNB_WAY_BRIDGE] == 2 && at.before->way == CNB_WAY_BRIDGE &&
        !is_in_junction && !cnb_same_point(at.before->centre, at.from->centre))
        add_pier(at, mesh);
}

static void add_tube(cnb_stretch at, cnb_mesh *mesh) {
    const section from = arch_at(at.from), to = arch_at(at.to);
    cnb_edge lower = back_edge(at);
    for (int i = ARCH_POINTS; i-- > 0;) {
        const cnb_edge upper = {from.at[i], to.at[i], from.z_m[i], to.z_m[i]};
        cnb_add_band(mesh, CNB_MATERIAL_CONCRETE, lower, upper)->finish.flags = cnb_darkness(at);
        lower = upper;
    }
}

/* The wall from a tube's arch up to the ground. `inward` is into the hill, which is behind the verge at a tunnel's end.
 */
static void add_portal(const cnb_verge *verge, uint8_t way_in, cnb_vec inward, cnb_mesh *mesh) {
    const bool is_end = way_in == CNB_WAY_TUNNEL;
    const section arch = arch_at(verge), ground = section_at(verge, cnb_ground_across(verge, way_in));
    const cnb_vec depth = cnb_scale(inward, HEADWALL_THICKNESS_M);
    cnb_edge top, rear;
    for (int i = 0; i + 1 < ARCH_POINTS; i++) {
        top = cnb_raised(section_edge(&ground, i), PARAPET_M);
        rear = (cnb_edge){cnb_moved(top.from, depth), cnb_moved(top.to, depth), top.from_z_m, top.to_z_m};
        add_face(mesh, section_edge(&arch, i), top, !is_end);
        cnb_add_band(mesh, CNB_MATERIAL_COPING, is_end ? top : rear, is_end ? rear : top);
        add_face(mesh, cnb_raised(rear, -PARAPET_M - WALL_FOOTING_M), rear, is_end);
    }
    const cnb_edge side = {top.to, rear.to, top.to_z_m, top.to_z_m};
    add_face(mesh, cnb_raised(side, -PARAPET_M - WALL_FOOTING_M), side, !is_end);
}

/* The wall that holds up a road's end, where it leaves the ground for a bridge. */
static void add_abutment(const cnb_verge *verge, uint8_t way_in, cnb_mesh *mesh) {
    const bool is_start = way_in == CNB_WAY_BRIDGE;
    const cnb_ground_section ground = cnb_ground_across(verge, way_in);
    const float foot_m = cnb_min(cnb_min(ground.centre_z_m, ground.kerb_z_m), ground.back_z_m) - WALL_FOOTING_M;
    const cnb_edge road = {verge->centre, verge->kerb, verge->centre_z_m, verge->kerb_z_m};
    const cnb_edge sidewalk =
        cnb_raised((cnb_edge){verge->kerb, verge->back, verge->kerb_z_m, verge->back_z_m}, CNB_KERB_HEIGHT_M);
    add_face(mesh, at_heights(road, foot_m, foot_m), road, is_start);
    add_face(mesh, at_heights(sidewalk, foot_m, foot_m), sidewalk, is_start);
}

/* A broad kerb across a road that just stops. `inner` is the verge at the other end of its last stretch. */
static void add_end_kerb(const cnb_verge *verge, const cnb_verge *inner, uint8_t way_in, cnb_mesh *mesh) {
    const bool is_start = way_in == CNB_WAY_UNBUILT;
    const cnb_ground_section ground = cnb_ground_across(verge, way_in);
    const float share = END_KERB_M / cnb_max(cnb_length(cnb_span_m(verge->centre, inner->centre)), END_KERB_M);
    const float kerb_share = END_KERB_M / cnb_max(cnb_length(cnb_span_m(verge->kerb, inner->kerb)), END_KERB_M);
    const cnb_edge foot = {cnb_moved(verge->centre, cnb_scale(cnb_span_m(verge->centre, inner->centre), share)),
                           cnb_moved(verge->kerb, cnb_scale(cnb_span_m(verge->kerb, inner->kerb), kerb_share)),
                           cnb_mix(verge->centre_z_m, inner->centre_z_m, share),
                           cnb_mix(verge->kerb_z_m, inner->kerb_z_m, kerb_share)};
    const cnb_edge top = cnb_raised(foot, CNB_KERB_HEIGHT_M);
    const cnb_edge rear = {verge->centre, verge->kerb, ground.centre_z_m, ground.kerb_z_m};
    add_face(mesh, cnb_raised(foot, -WALL_FOOTING_M), top, !is_start);
    cnb_add_band(mesh, CNB_MATERIAL_COPING, is_start ? top : rear, is_start ? rear : top);
}

static void add_road_end(const cnb_verge *verge, const cnb_verge *inner, uint8_t way_in, cnb_mesh *mesh) {
    if (way_in == CNB_WAY_BRIDGE || verge->way == CNB_WAY_BRIDGE)
        add_abutment(verge, way_in, mesh);
    else if (way_in == CNB_WAY_UNBUILT || verge->way == CNB_WAY_UNBUILT)
        add_end_kerb(verge, inner, way_in, mesh);
}

bool cnb_add_structures(cnb_stretch at, cnb_mesh *mesh) {
    const uint8_t before = at.before->way, way = at.from->way, after = at.to->way;
    if (way == CNB_WAY_ROAD && before == way && after == way)
        return true;
    if (!CNB_MAKE_ROOM(mesh->patches, MOST_PATCHES))
        return false;
    if (way == CNB_WAY_TUNNEL) {
        const cnb_vec ahead = cnb_heading(at.from->centre, at.to->centre);
        add_tube(at, mesh);
        if (before != way)
            add_portal(at.from, before, ahead, mesh);
        if (after != way)
            add_portal(at.to, way, cnb_scale(ahead, -1), mesh);
        return true;
    }
    if (has_wall(way) || before == CNB_WAY_TUNNEL || after == CNB_WAY_TUNNEL)
        add_side_wall(at, mesh);
    if (way == CNB_WAY_BRIDGE) {
        add_deck(at, mesh);
        return true;
    }
    add_road_end(at.from, at.to, before, mesh);
    add_road_end(at.to, at.from, way, mesh);
    return true;
}
