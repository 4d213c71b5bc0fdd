#include "roads/street_graph.h"

#include <string.h>

#define NO_BEAD UINT32_MAX
#define COS_LEAST_ANGLE 0.5735f
/* In clearances. A point this far from every bead is a clearance from every link. */
#define NEW_NODE_ROOM 1.42f

bool cnb_street_graph_init(cnb_street_graph *graph, float clearance_m, float reach_m, size_t most_nodes,
                           cnb_arena *arena) {
    const float cell_m = 2 * clearance_m;
    const int32_t side = (int32_t)(2 * reach_m / cell_m) + 1;
    const size_t cells = (size_t)side * (size_t)side;
    /* Beads between nodes keep most of a clearance apart, so fewer than nine fit in a cell. */
    *graph = (cnb_street_graph){.clearance_m = clearance_m,
                                .nodes = CNB_TAKE(arena, cnb_street_node, most_nodes),
                                .halves = CNB_TAKE(arena, cnb_half_link, CNB_MAX_DEGREE * most_nodes),
                                .beads = CNB_TAKE(arena, cnb_bead, most_nodes + 9 * cells),
                                .corner = {-reach_m, -reach_m},
                                .cells_a_metre = 1 / cell_m,
                                .columns = side,
                                .rows = side,
                                .first_bead = CNB_TAKE(arena, uint32_t, cells)};
    if (arena->failed)
        return false;
    memset(graph->first_bead, 0xff, cells * sizeof *graph->first_bead);
    return true;
}

static int32_t column_of(const cnb_street_graph *graph, float x) {
    return (int32_t)cnb_clamp((x - graph->corner.x) * graph->cells_a_metre, 0, (float)(graph->columns - 1));
}

static int32_t row_of(const cnb_street_graph *graph, float y) {
    return (int32_t)cnb_clamp((y - graph->corner.y) * graph->cells_a_metre, 0, (float)(graph->rows - 1));
}

static void add_bead(cnb_street_graph *graph, cnb_vec at, uint32_t from, uint32_t to) {
    uint32_t *first = &graph->first_bead[row_of(graph, at.y) * graph->columns + column_of(graph, at.x)];
    graph->beads[graph->bead_count] = (cnb_bead){at, {from, to}, *first};
    *first = graph->bead_count++;
}

uint32_t cnb_add_node(cnb_street_graph *graph, cnb_vec at) {
    const uint32_t node = graph->node_count++;
    graph->nodes[node] = (cnb_street_node){.at = at};
    add_bead(graph, at, node, node);
    return node;
}

/* Puts a half-link in its place among those that leave its node, so that the faces on both sides turn into it. */
static void attach(cnb_street_graph *graph, uint32_t half) {
    cnb_half_link *halves = graph->halves;
    cnb_street_node *node = &graph->nodes[halves[half].from];
    uint32_t to_the_left = half;
    float least_turn = INFINITY;
    for (uint32_t i = 0; i < node->degree; i++) {
        const float difference = halves[node->out[i]].bearing - halves[half].bearing;
        const float anticlockwise = difference + (float)(4 * (difference < 0));
        to_the_left = anticlockwise < least_turn ? node->out[i] : to_the_left;
        least_turn = cnb_min(anticlockwise, least_turn);
    }
    halves[half ^ 1].next = halves[to_the_left ^ 1].next;
    halves[to_the_left ^ 1].next = half;
    node->out[node->degree++] = half;
}

void cnb_add_wide_link(cnb_street_graph *graph, uint32_t from, uint32_t to, float half_width_m) {
    const cnb_street_node *start = &graph->nodes[from], *end = &graph->nodes[to];
    const cnb_vec span = cnb_sub(end->at, start->at);
    const float length = cnb_length(span);
    const cnb_vec way = cnb_scale(span, 1 / length);
    const uint32_t half = graph->half_count;
    graph->halves[half] = (cnb_half_link){from, 0, way, length, half_width_m, 2 - copysignf(1 + way.x, way.y)};
    graph->halves[half + 1] =
        (cnb_half_link){to, 0, cnb_scale(way, -1), length, half_width_m, 2 + copysignf(1 - way.x, way.y)};
    graph->half_count += 2;
    attach(graph, half);
    attach(graph, half + 1);

    const int pieces = (int)(length / (2 * graph->clearance_m)) + 1;
    for (int piece = 1; piece < pieces; piece++)
        add_bead(graph, cnb_step(start->at, span, (float)piece / (float)pieces), from, to);
}

static bool has_room_to_leave(const cnb_street_graph *graph, uint32_t node, cnb_vec way) {
    const cnb_street_node *junction = &graph->nodes[node];
    bool room = junction->degree < CNB_MAX_DEGREE;
    for (uint32_t i = 0; i < junction->degree; i++)
        room &= cnb_dot(graph->halves[junction->out[i]].way, way) <= COS_LEAST_ANGLE;
    return room;
}

typedef struct {
    uint32_t from, to;
    cnb_vec start, end, way;
    float length;
} proposal;

static bool obstructs(const cnb_bead *bead, const proposal *link, float clearance_m) {
    if (link->to == CNB_NO_NODE && cnb_length(cnb_sub(bead->at, link->end)) < NEW_NODE_ROOM * clearance_m)
        return true;
    const cnb_vec gap = cnb_sub(bead->at, cnb_nearest_on(link->start, link->way, link->length, bead->at));
    /* Links that share an end with it are kept clear by their angle. */
    return cnb_dot(gap, gap) < clearance_m * clearance_m && bead->ends[0] != link->from &&
           bead->ends[1] != link->from && bead->ends[0] != link->to && bead->ends[1] != link->to;
}

/* Goes through the beads of the cells that a box touches. */
typedef struct {
    const cnb_street_graph *graph;
    int32_t west, east, north, column, row;
    uint32_t next;
} bead_search;

static inline bead_search search_box(const cnb_street_graph *graph, cnb_box box) {
    const int32_t west = column_of(graph, box.least.x);
    return (bead_search){
        graph,  west, column_of(graph, box.most.x), row_of(graph, box.most.y), west - 1, row_of(graph, box.least.y),
        NO_BEAD};
}

static inline const cnb_bead *next_bead(bead_search *search) {
    while (search->next == NO_BEAD) {
        if (++search->column > search->east) {
            search->column = search->west;
            if (++search->row > search->north)
                return NULL;
        }
        search->next = search->graph->first_bead[search->row * search->graph->columns + search->column];
    }
    const cnb_bead *bead = &search->graph->beads[search->next];
    search->next = bead->next;
    return bead;
}

static bool is_clear(const cnb_street_graph *graph, const proposal *link) {
    const float margin = (link->to == CNB_NO_NODE ? NEW_NODE_ROOM : 1) * graph->clearance_m;
    bead_search search =
        search_box(graph, cnb_box_joined(cnb_box_around(link->start, margin), cnb_box_around(link->end, margin)));
    for (const cnb_bead *bead; (bead = next_bead(&search));)
        if (obstructs(bead, link, graph->clearance_m))
            return false;
    return true;
}

static bool is_within(cnb_vec at, cnb_vec centre, float radius_m) {
    return cnb_dot(cnb_sub(at, centre), cnb_sub(at, centre)) < radius_m * radius_m;
}

bool cnb_is_empty(const cnb_street_graph *graph, cnb_vec centre, float radius_m, cnb_vec spared, float spared_m) {
    bead_search search = search_box(graph, cnb_box_around(centre, radius_m));
    for (const cnb_bead *bead; (bead = next_bead(&search));)
        if (is_within(bead->at, centre, radius_m) && !is_within(bead->at, spared, spared_m))
            return false;
    return true;
}

size_t cnb_nodes_within(const cnb_street_graph *graph, cnb_vec centre, float radius_m, size_t most, uint32_t *nodes) {
    bead_search search = search_box(graph, cnb_box_around(centre, radius_m));
    size_t count = 0;
    for (const cnb_bead *bead; count < most && (bead = next_bead(&search));)
        if (bead->ends[0] == bead->ends[1] && is_within(bead->at, centre, radius_m))
            nodes[count++] = bead->ends[0];
    return count;
}

bool cnb_may_link(const cnb_street_graph *graph, uint32_t from, uint32_t to, cnb_vec end) {
    proposal link = {.from = from, .to = to, .start = graph->nodes[from].at, .end = end};
    link.length = cnb_length(cnb_sub(link.end, link.start));
    if (link.length < graph->clearance_m)
        return false;
    link.way = cnb_scale(cnb_sub(link.end, link.start), 1 / link.length);
    return has_room_to_leave(graph, from, link.way) &&
           (to == CNB_NO_NODE || has_room_to_leave(graph, to, cnb_scale(link.way, -1))) && is_clear(graph, &link) &&
           cnb_ground_takes_link(graph, from, link.start, to, end);
}
