/* Walks the street graph's faces into blocks, kerbs and frontages, and stores the nodes and roads that it meets.
 * The walk spreads from the border, so a street that nothing reaches is never stored. */
#include "base/random.h"
#include "blocks/inset.h"
#include "pipeline/district.h"

#include <string.h>

enum { BULB_SIDES = 7, MOST_CHAMFERS = 7 };
enum { UNSEEN, QUEUED, WALKED };

/* A node this near to the line between its neighbours is off it only by rounding. */
#define STRAIGHT_M 0.02f
/* The cosine of the sharpest outward turn that is mitred. */
#define COS_SHARPEST_MITRE 0.66f
/* A border turns back more sharply than this only at the end of a main road. */
#define COS_ABOUT_TURN (-0.999f)
#define SIN_SHARPEST_WEDGE 0.05f

typedef struct {
    cnb_district *district;
    const cnb_street_graph *graph;
    uint8_t *state; /* of each half-link */
    uint32_t *queue, queue_count;
    uint32_t *node_row; /* of each node in the graph, or CNB_NO_NODE */

    /* The face in hand. */
    uint32_t *halves, half_count;
    cnb_side *sides;
    uint32_t side_count;
    uint32_t *row_node, row_count;
    uint8_t *row_way;
    bool has_dead_end;
    cnb_inset kerb, back;
} face_walk;

static bool is_border(const cnb_district *district, uint32_t half) {
    return half < 2 * district->border_count;
}

static cnb_way way_of(const cnb_district *district, uint32_t half) {
    return is_border(district, half) ? district->border[half / 2].way : CNB_WAY_ROAD;
}

static void add_node_row(face_walk *walk, uint32_t node) {
    cnb_district *district = walk->district;
    cnb_position at;
    int32_t land_z_mm;
    if (node < district->border_count) {
        at = district->border[node].station.at;
        land_z_mm = district->border[node].land_z_mm;
    } else {
        const cnb_position origin = district->brief.origin;
        const cnb_vec local = walk->graph->nodes[node].at;
        at.x_mm = origin.x_mm + 10 * cnb_nearest(100 * local.x);
        at.y_mm = origin.y_mm + 10 * cnb_nearest(100 * local.y);
        land_z_mm = at.z_mm = district->ground.level_mm;
        if (district->ground.steps) {
            const cnb_ground_square square = cnb_ground_square_at(&district->ground, at.x_mm, at.y_mm);
            land_z_mm = at.z_mm = cnb_square_z_mm(&district->ground, square);
            if (district->untouched.steps != district->ground.steps)
                land_z_mm = cnb_square_z_mm(&district->untouched, square);
        }
    }
    cnb_nodes *nodes = &district->rows.nodes;
    nodes->x_mm[nodes->count] = at.x_mm;
    nodes->y_mm[nodes->count] = at.y_mm;
    nodes->z_mm[nodes->count] = at.z_mm;
    nodes->cut_cm[nodes->count] =
        (int16_t)cnb_nearest(cnb_clamp(0.1f * (float)(land_z_mm - at.z_mm), INT16_MIN, INT16_MAX));
    walk->node_row[node] = (uint32_t)nodes->count++;
}

static inline uint16_t store_node(face_walk *walk, uint32_t node) {
    if (walk->node_row[node] == CNB_NO_NODE)
        add_node_row(walk, node);
    return (uint16_t)walk->node_row[node];
}

/* Roads on both sides of a dead end meet at the same nodes. */
static uint16_t store_road_end(face_walk *walk, uint32_t half) {
    const uint32_t node = walk->graph->halves[half].from;
    return store_node(walk, node < walk->district->border_count ? walk->district->border[node].first_visit : node);
}

static void store_road(face_walk *walk, uint32_t half) {
    cnb_district *district = walk->district;
    const cnb_border_road *main_road = is_border(district, half) ? district->border[half / 2].road : NULL;
    if (main_road && (!main_road->held || way_of(district, half) == CNB_WAY_UNBUILT))
        return;
    const cnb_road_class road_class = main_road ? CNB_PRIMARY : CNB_STREET;
    cnb_roads *roads = &district->rows.roads;
    const size_t row = roads->count++;
    roads->from[row] = store_road_end(walk, half);
    roads->to[row] = store_road_end(walk, half ^ 1);
    roads->width_cm[row] = (uint16_t)cnb_nearest(200 * walk->graph->halves[half].half_width_m);
    roads->road_class[row] = (uint8_t)road_class;
    roads->bridge[row] = main_road ? district->border[half / 2].bridge : CNB_NO_BRIDGE;
    roads->tunnel[row] = way_of(district, half) == CNB_WAY_TUNNEL;
}

static void walk_face(face_walk *walk, uint32_t first) {
    walk->half_count = 0;
    for (uint32_t half = first; walk->state[half] != WALKED; half = walk->graph->halves[half].next) {
        walk->state[half] = WALKED;
        walk->halves[walk->half_count++] = half;
        if (half % 2 == 0)
            store_road(walk, half);
        if (walk->state[half ^ 1] == UNSEEN && !is_border(walk->district, half)) {
            walk->state[half ^ 1] = QUEUED;
            walk->queue[walk->queue_count++] = half ^ 1;
        }
    }
}

static inline bool runs_on(const face_walk *walk, uint32_t before, uint32_t half) {
    const cnb_district *district = walk->district;
    if (is_border(district, before) || is_border(district, half))
        return is_border(district, before) && is_border(district, half) && !district->border[half / 2].station.bends &&
               way_of(district, before) == way_of(district, half);
    const cnb_half_link *a = &walk->graph->halves[before], *b = &walk->graph->halves[half];
    return (fabsf(cnb_cross(a->way, b->way)) * cnb_min(a->length_m, b->length_m) < STRAIGHT_M) &&
           (cnb_dot(a->way, b->way) > 0);
}

/* A side with no length, which only touches the circle about a node. */
static void add_tangent(face_walk *walk, uint32_t node, cnb_vec way, float radius_m) {
    const cnb_vec at = walk->graph->nodes[node].at;
    walk->sides[walk->side_count++] = (cnb_side){at, at, way, radius_m, walk->row_count};
    walk->row_node[walk->row_count++] = node;
}

/* Blunts an outward corner, whose mitre would reach farther than the clearance allows for. */
static void add_chamfers(face_walk *walk, uint32_t node, cnb_vec arriving, cnb_vec leaving, float radius_m) {
    const cnb_vec middle = cnb_dot(arriving, leaving) < 0 ? cnb_unit(cnb_left(cnb_sub(leaving, arriving)))
                                                          : cnb_unit(cnb_add(arriving, leaving));
    const bool sharp = cnb_dot(arriving, middle) < COS_SHARPEST_MITRE;
    if (sharp)
        add_tangent(walk, node, cnb_unit(cnb_add(arriving, middle)), radius_m);
    add_tangent(walk, node, middle, radius_m);
    if (sharp)
        add_tangent(walk, node, cnb_unit(cnb_add(middle, leaving)), radius_m);
}

/* Seven sides of an octagon about a dead end, starting with the one that flares out from the street. */
static void add_bulb(face_walk *walk, uint32_t node, cnb_vec arriving) {
    const cnb_vec eighth_right = {(float)M_SQRT1_2, -(float)M_SQRT1_2};
    const float radius = walk->district->measures->half_width_m[CNB_STREET] + CNB_BULB_FLARE_M;
    cnb_vec way = cnb_left(arriving);
    walk->has_dead_end = true;
    for (int i = 0; i < BULB_SIDES; i++) {
        way = cnb_rotate(way, eighth_right);
        add_tangent(walk, node, way, radius);
    }
}

static bool needs_chamfers(cnb_vec arriving, cnb_vec leaving) {
    const float cosine = cnb_dot(arriving, leaving);
    return (cosine < COS_ABOUT_TURN) | ((cnb_cross(arriving, leaving) < 0) & (cosine < COS_SHARPEST_MITRE));
}

/* Whether two sides make an inward corner that is clear of the end of the widest road there, and not far from it. */
static bool mitre_will_do(cnb_half_link in, cnb_half_link out, float widest_m) {
    const float wide_m = cnb_max(in.half_width_m, out.half_width_m),
                narrow_m = cnb_min(in.half_width_m, out.half_width_m);
    const float sine = cnb_cross(in.way, out.way), overshoot_m = wide_m * cnb_dot(in.way, out.way) - narrow_m;
    if (sine < SIN_SHARPEST_WEDGE)
        return false;
    const float along_m = overshoot_m / sine;
    return (overshoot_m < 0 || sine > (float)M_SQRT1_2) && wide_m * wide_m + along_m * along_m >= widest_m * widest_m;
}

/* Where main roads of different widths meet, a mitre could be anywhere. The kerb then goes round the end of the widest,
 * and slants in from there to each that is narrower. */
static void join_main_roads(face_walk *walk, cnb_half_link in, cnb_half_link out) {
    const cnb_border_node *node = &walk->district->border[out.from];
    const float junction_m = node->is_junction ? 0.005f * (float)node->road->junction_width_cm : 0;
    const float widest_m = cnb_max(cnb_max(in.half_width_m, out.half_width_m), junction_m);
    const bool slants_out = widest_m - in.half_width_m > STRAIGHT_M,
               slants_in = widest_m - out.half_width_m > STRAIGHT_M;
    if ((slants_out || slants_in) && mitre_will_do(in, out, widest_m))
        return;
    const float sine = cnb_cross(in.way, out.way), cosine = cnb_dot(in.way, out.way);
    const bool is_blunted = needs_chamfers(in.way, out.way), turns_out = sine < 0 || is_blunted;
    const bool is_sharp = !turns_out && cosine < (float)M_SQRT1_2;
    if (slants_out && !is_sharp)
        add_tangent(walk, out.from, cnb_rotate(in.way, (cnb_vec){(float)M_SQRT1_2, (float)M_SQRT1_2}), widest_m);
    if (slants_out && turns_out)
        add_tangent(walk, out.from, in.way, widest_m);
    if (is_blunted)
        add_chamfers(walk, out.from, in.way, out.way, widest_m);
    else if (slants_out && slants_in && !turns_out)
        add_tangent(walk, out.from, cnb_unit(cnb_add(in.way, out.way)), widest_m);
    if (slants_in && turns_out && !(slants_out && cosine > COS_SHARPEST_MITRE))
        add_tangent(walk, out.from, out.way, widest_m);
    if (slants_in && !is_sharp)
        add_tangent(walk, out.from, cnb_rotate(out.way, (cnb_vec){(float)M_SQRT1_2, -(float)M_SQRT1_2}), widest_m);
}

/* Starts the side that `half` begins, after whatever its corner needs. */
static cnb_side *turn_corner(face_walk *walk, uint32_t before, uint32_t half) {
    const cnb_half_link link = walk->graph->halves[half];
    const cnb_vec arriving = walk->graph->halves[before].way;
    const float offset_m = link.half_width_m;
    if (half == (before ^ 1))
        add_bulb(walk, link.from, arriving);
    else if (is_border(walk->district, before) && is_border(walk->district, half) &&
             walk->district->border[link.from].is_junction)
        join_main_roads(walk, walk->graph->halves[before], link);
    else if (needs_chamfers(arriving, link.way))
        add_chamfers(walk, link.from, arriving, link.way, offset_m);
    cnb_side *side = &walk->sides[walk->side_count++];
    *side = (cnb_side){
        .from = walk->graph->nodes[link.from].at, .way = link.way, .offset_m = offset_m, .first_row = walk->row_count};
    return side;
}

/* Merges the face's half-links into straight sides, starting at a corner. */
static void find_sides(face_walk *walk) {
    const uint32_t count = walk->half_count;
    uint32_t place = 0, before = walk->halves[count - 1];
    while (place + 1 < count && runs_on(walk, before, walk->halves[place]))
        before = walk->halves[place++];

    walk->side_count = walk->row_count = 0;
    walk->has_dead_end = false;
    walk->row_way = walk->district->rows.kerbs.way + walk->district->rows.kerbs.count;
    cnb_side *side = NULL;
    for (uint32_t i = 0; i < count; i++, place = place + 1 < count ? place + 1 : 0) {
        const uint32_t half = walk->halves[place];
        uint32_t row = walk->row_count;
        if (!side || !runs_on(walk, before, half))
            side = turn_corner(walk, before, half);
        for (; row <= walk->row_count; row++)
            walk->row_way[row] = (uint8_t)way_of(walk->district, half);
        side->to = walk->graph->nodes[walk->graph->halves[half ^ 1].from].at;
        walk->row_node[walk->row_count++] = walk->graph->halves[half].from;
        before = half;
    }
    walk->sides[walk->side_count].first_row = walk->row_count;
    for (side = walk->sides; side < walk->sides + walk->side_count; side++)
        if (side[1].first_row - side->first_row > 1)
            side->way = cnb_unit(cnb_sub(side->to, side->from));
}

static cnb_frontage edge_of(const face_walk *walk, const cnb_inset *inset, size_t i) {
    const cnb_vec way = walk->sides[inset->side[i]].way, end = inset->start[i + 1 < inset->count ? i + 1 : 0];
    return (cnb_frontage){inset->start[i], way, cnb_dot(cnb_sub(end, inset->start[i]), way),
                          walk->row_way[walk->sides[inset->side[i]].first_row] == CNB_WAY_ROAD};
}

/* Gives every row its point on the outline. A swallowed side's rows go to the corner that swallowed it. */
static void place_rows(const face_walk *walk, const cnb_inset *inset, cnb_vec middle, cnb_vec *points) {
    uint32_t row = 0;
    for (size_t i = 0; i < inset->count; i++) {
        const cnb_side *side = &walk->sides[inset->side[i]];
        for (; row <= side->first_row; row++)
            points[row] = inset->start[i];
        if (row >= side[1].first_row)
            continue;
        const cnb_frontage edge = edge_of(walk, inset, i);
        for (; row < side[1].first_row; row++)
            points[row] =
                cnb_nearest_on(edge.start, edge.way, edge.length_m, walk->graph->nodes[walk->row_node[row]].at);
    }
    for (; row < walk->row_count; row++)
        points[row] = inset->count ? inset->start[0] : middle;
}

/* Where each side is one row and none is swallowed, their starts are those points. */
static const cnb_vec *row_points(const face_walk *walk, const cnb_inset *inset, cnb_vec middle) {
    if (inset->count == walk->row_count)
        return inset->start;
    place_rows(walk, inset, middle, inset->drift); /* which has served its turn */
    return inset->drift;
}

/* Where an outline that has closed up is drawn to. */
static cnb_vec find_middle(const face_walk *walk) {
    const size_t count = walk->kerb.count ? walk->kerb.count : walk->side_count;
    cnb_vec sum = {0, 0};
    for (size_t i = 0; i < count; i++)
        sum = cnb_add(sum, walk->kerb.count ? walk->kerb.start[i] : walk->sides[i].from);
    return cnb_scale(sum, 1 / (float)count);
}

static void store_kerbs(face_walk *walk) {
    walk->kerb.count = walk->side_count;
    for (uint32_t i = 0; i < walk->side_count; i++)
        walk->kerb.side[i] = i;
    cnb_inset_sides(walk->sides, 0, &walk->kerb);
    cnb_inset_further(walk->sides, &walk->kerb, walk->district->measures->sidewalk_m, &walk->back);

    cnb_kerbs *kerbs = &walk->district->rows.kerbs;
    const size_t first = kerbs->count;
    const cnb_vec middle = walk->back.count ? (cnb_vec){0, 0} : find_middle(walk);
    const cnb_vec *kerb = row_points(walk, &walk->kerb, middle), *back = row_points(walk, &walk->back, middle);
    for (uint32_t row = 0; row < walk->row_count; row++) {
        const cnb_vec node = walk->graph->nodes[walk->row_node[row]].at;
        const int32_t x_cm = cnb_nearest(100 * node.x), y_cm = cnb_nearest(100 * node.y);
        kerbs->node[first + row] = store_node(walk, walk->row_node[row]);
        kerbs->dx_cm[first + row] = (int16_t)(cnb_nearest(100 * kerb[row].x) - x_cm);
        kerbs->dy_cm[first + row] = (int16_t)(cnb_nearest(100 * kerb[row].y) - y_cm);
        kerbs->back_dx_cm[first + row] = (int16_t)(cnb_nearest(100 * back[row].x) - x_cm);
        kerbs->back_dy_cm[first + row] = (int16_t)(cnb_nearest(100 * back[row].y) - y_cm);
    }
    kerbs->count += walk->row_count;
}

/* Whether one of a row's squares is blocked and inside the face. */
static bool row_is_blocked(const face_walk *walk, int32_t row, int32_t first, int32_t last) {
    const cnb_site *site = &walk->district->site;
    const uint8_t *blocked = site->blocked + (size_t)row * cnb_stride_for(site->columns);
    if (!memchr(blocked + first, 1, (size_t)(last - first) + 1))
        return false;
    const float y = ((float)row + 0.5f - site->origin_cells[1]) / site->cells_a_metre;
    int32_t inside = 0; /* those west of where the outline runs north, less those west of where it runs south */
    for (const cnb_side *side = walk->sides; side < walk->sides + walk->side_count; side++) {
        if ((side->from.y < y) == (side->to.y < y))
            continue;
        const float x = cnb_mix(side->from.x, side->to.x, (y - side->from.y) / (side->to.y - side->from.y));
        const int32_t end = cnb_nearest(x * site->cells_a_metre + site->origin_cells[0]);
        int32_t west = 0;
        for (int32_t column = first; column < end; column++)
            west += blocked[column];
        inside += side->from.y < y ? west : -west;
    }
    return inside > 0;
}

/* A block with water or a steep slope in it, or with a side that has no road, is left as the land made it. */
static bool is_wild(const face_walk *walk) {
    const cnb_site *site = &walk->district->site;
    cnb_box box = CNB_EMPTY_BOX;
    for (const cnb_side *side = walk->sides; side < walk->sides + walk->side_count; side++) {
        if (walk->row_way[side->first_row] != CNB_WAY_ROAD)
            return true;
        box = site->blocked ? cnb_box_joined(box, cnb_box_around(side->from, 0)) : box;
    }
    if (!site->blocked)
        return false;
    const cnb_vec origin = {site->origin_cells[0], site->origin_cells[1]};
    const cnb_vec least = cnb_step(origin, box.least, site->cells_a_metre),
                  most = cnb_step(origin, box.most, site->cells_a_metre);
    for (int32_t row = (int32_t)least.y; row <= (int32_t)most.y; row++)
        if (row_is_blocked(walk, row, (int32_t)least.x, (int32_t)most.x))
            return true;
    return false;
}

static void store_block(face_walk *walk, uint64_t park_stream) {
    cnb_district *district = walk->district;
    const cnb_district_type *type = district->brief.type;
    cnb_blocks *blocks = &district->rows.blocks;
    const size_t block = blocks->count++;
    blocks->kerb_first[block] = (uint32_t)district->rows.kerbs.count;
    blocks->kerb_count[block] = (uint16_t)walk->row_count;
    blocks->use[block] = (uint8_t)(is_wild(walk) ? CNB_BLOCK_WILD : type->block_use);
    store_kerbs(walk);

    const bool built = type->built && (walk->has_dead_end || cnb_draw_unit(park_stream, block) >= type->park_share);
    uint32_t next = district->frontage_first[block];
    for (size_t i = 0; built && i < walk->back.count; i++)
        district->frontages[next++] = edge_of(walk, &walk->back, i);
    district->frontage_first[block + 1] = next;
}

static bool start_walk(cnb_district *district, face_walk *walk) {
    const cnb_street_graph *graph = &district->graph;
    cnb_arena *arena = district->arena;
    _Static_assert(MOST_CHAMFERS <= BULB_SIDES, "a node has one outward corner at most, and a bulb is the largest");
    const size_t most_rows = graph->half_count + (size_t)BULB_SIDES * graph->node_count;
    const size_t most_blocks = graph->half_count / 3;

    *walk = (face_walk){.district = district,
                        .graph = graph,
                        .state = CNB_TAKE(arena, uint8_t, graph->half_count),
                        .queue = CNB_TAKE(arena, uint32_t, graph->half_count),
                        .node_row = CNB_TAKE(arena, uint32_t, graph->node_count),
                        .halves = CNB_TAKE(arena, uint32_t, graph->half_count),
                        .sides = CNB_TAKE(arena, cnb_side, most_rows + 1),
                        .row_node = CNB_TAKE(arena, uint32_t, most_rows),
                        .kerb = {0, CNB_TAKE(arena, uint32_t, most_rows), CNB_TAKE(arena, cnb_vec, most_rows),
                                 CNB_TAKE(arena, cnb_vec, most_rows)},
                        .back = {0, CNB_TAKE(arena, uint32_t, most_rows), CNB_TAKE(arena, cnb_vec, most_rows),
                                 CNB_TAKE(arena, cnb_vec, most_rows)}};
    district->frontages = CNB_TAKE(arena, cnb_frontage, most_rows);
    district->frontage_first = CNB_TAKE(arena, uint32_t, most_blocks + 1);
    cnb_take_table(district, CNB_NODES, graph->node_count);
    cnb_take_table(district, CNB_ROADS, graph->half_count / 2);
    cnb_take_table(district, CNB_BLOCKS, most_blocks);
    cnb_take_table(district, CNB_KERBS, most_rows);
    if (arena->failed)
        return false;
    memset(walk->state, UNSEEN, graph->half_count);
    memset(walk->node_row, 0xff, graph->node_count * sizeof *walk->node_row);
    district->frontage_first[0] = 0;
    for (uint32_t node = 0; node < district->border_count; node++) {
        store_node(walk, node);
        walk->queue[walk->queue_count++] = 2 * node;
    }
    return true;
}

bool cnb_trace_blocks(cnb_district *district) {
    face_walk walk;
    if (!start_walk(district, &walk))
        return false;
    const uint64_t park_stream = cnb_district_stream(district, CNB_FOR_PARKS);
    for (uint32_t i = 0; i < walk.queue_count; i++) {
        if (walk.state[walk.queue[i]] == WALKED)
            continue;
        walk_face(&walk, walk.queue[i]);
        find_sides(&walk);
        store_block(&walk, park_stream);
    }
    return true;
}
