#include "roads/street_graph.h"

#include <string.h>

#define NO_BEAD UINT32_MAX
#define COS_LEAST_ANGLE 0.5735f

/* The cells that have beads are found a window of this many rows and columns at a time, as the bits of one word. */
enum { WINDOW = 8 };
#define EACH_ROW 0x0101010101010101U

bool cnb_street_graph_init(cnb_street_graph *graph, float clearance_m, float reach_m, size_t most_nodes,
                           cnb_arena *arena) {
    const int32_t side = (int32_t)(2 * reach_m / clearance_m) + 1;
    const size_t cells = (size_t)side * (size_t)side, bytes = (size_t)(side / WINDOW + 2) * (size_t)side + WINDOW;
    /* Beads between nodes keep most of a clearance apart, so fewer than three fit in a cell. */
    *graph = (cnb_street_graph){.clearance_m = clearance_m,
                                .nodes = CNB_TAKE(arena, cnb_street_node, most_nodes),
                                .halves = CNB_TAKE(arena, cnb_half_link, CNB_MAX_DEGREE * most_nodes),
                                .beads = CNB_TAKE(arena, cnb_bead, most_nodes + 3 * cells),
                                .most_nodes = most_nodes,
                                .reach_m = reach_m,
                                .cells_a_metre = 1 / clearance_m,
                                .side = side,
                                .has_bead = CNB_TAKE(arena, uint8_t, bytes),
                                .first_bead = CNB_TAKE(arena, uint32_t, cells)};
    if (arena->failed)
        return false;
    memset(graph->has_bead, 0, bytes);
    return true;
}

/* A column or a row. */
static uint32_t cell_of(const cnb_street_graph *graph, float place_m) {
    return (uint32_t)(int32_t)cnb_clamp((place_m + graph->reach_m) * graph->cells_a_metre, 0, (float)(graph->side - 1));
}

static inline void add_bead(cnb_street_graph *graph, cnb_vec at, uint32_t from, uint32_t to) {
    const uint32_t column = cell_of(graph, at.x), row = cell_of(graph, at.y);
    uint8_t *bits = &graph->has_bead[column / WINDOW * graph->side + row];
    uint32_t *first = &graph->first_bead[row * graph->side + column];
    graph->beads[graph->bead_count] = (cnb_bead){at, {from, to}, *bits >> column % WINDOW & 1 ? *first : NO_BEAD};
    *bits |= (uint8_t)(1 << column % WINDOW);
    *first = graph->bead_count++;
}

void cnb_add_guard(cnb_street_graph *graph, cnb_vec at, uint32_t from, uint32_t to) {
    add_bead(graph, at, from, to);
}

uint32_t cnb_add_node(cnb_street_graph *graph, cnb_vec at) {
    const uint32_t node = graph->node_count++;
    graph->nodes[node] = (cnb_street_node){.at = at};
    add_bead(graph, at, node, node);
    return node;
}

/* Puts a half-link in its place among those that leave its node, so that the faces on both sides turn into it. */
static inline void attach(cnb_half_link *halves, cnb_street_node *node, uint32_t half) {
    uint32_t to_the_left = node->degree ? node->out[0] : half;
    float least_turn = INFINITY;
    for (uint32_t i = 0; node->degree > 1 && i < node->degree; i++) {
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
    cnb_street_node *start = &graph->nodes[from], *end = &graph->nodes[to];
    const cnb_vec span = cnb_sub(end->at, start->at);
    const float length = cnb_length(span);
    const cnb_vec way = cnb_scale(span, 1 / length);
    const uint32_t half = graph->half_count;
    graph->halves[half] = (cnb_half_link){from, 0, way, length, half_width_m, 2 - copysignf(1 + way.x, way.y)};
    graph->halves[half + 1] =
        (cnb_half_link){to, 0, cnb_scale(way, -1), length, half_width_m, 2 + copysignf(1 - way.x, way.y)};
    graph->half_count += 2;
    attach(graph->halves, start, half);
    attach(graph->halves, end, half + 1);

    const int pieces = (int)(0.5f * length * graph->cells_a_metre) + 1;
    for (int piece = 1; piece < pieces; piece++)
        add_bead(graph, cnb_step(start->at, span, (float)piece / (float)pieces), from, to);
}

bool cnb_has_room_to_leave(const cnb_street_graph *graph, uint32_t node, cnb_vec way) {
    const cnb_street_node *junction = &graph->nodes[node];
    bool room = junction->degree < CNB_MAX_DEGREE;
    for (uint32_t i = 0; i < junction->degree; i++)
        room &= cnb_dot(graph->halves[junction->out[i]].way, way) <= COS_LEAST_ANGLE;
    return room;
}

/* Goes through the beads of the cells that a box touches. */
typedef struct {
    const cnb_street_graph *graph;
    uint32_t west, east, north;
    uint32_t column, row; /* of the window */
    uint64_t cells;       /* in it, still to be visited */
    uint32_t next;
} bead_search;

static inline uint64_t read_window(const bead_search *search) {
    const cnb_street_graph *graph = search->graph;
    const uint8_t *bits = &graph->has_bead[search->column / WINDOW * graph->side + search->row];
    uint64_t west, east;
    memcpy(&west, bits, sizeof west);
    memcpy(&east, bits + graph->side, sizeof east);
    const uint32_t shift = search->column % WINDOW;
    const uint64_t from_west = EACH_ROW * (0xffU >> shift);
    const uint64_t window = (west >> shift & from_west) | (east << (WINDOW - shift) & ~from_west);
    const uint32_t last_column = search->east - search->column, last_row = search->north - search->row;
    return window & EACH_ROW * (0xffU >> (last_column < WINDOW ? WINDOW - 1 - last_column : 0)) &
           UINT64_MAX >> WINDOW * (last_row < WINDOW ? WINDOW - 1 - last_row : 0);
}

static inline bead_search search_box(const cnb_street_graph *graph, cnb_box box) {
    const uint32_t west = cell_of(graph, box.least.x);
    bead_search search = {
        graph, west, cell_of(graph, box.most.x), cell_of(graph, box.most.y), west, cell_of(graph, box.least.y)};
    search.cells = read_window(&search);
    search.next = NO_BEAD;
    return search;
}

static inline const cnb_bead *next_bead(bead_search *search) {
    if (search->next == NO_BEAD) {
        while (!search->cells) {
            if ((search->column += WINDOW) > search->east) {
                search->column = search->west;
                if ((search->row += WINDOW) > search->north)
                    return NULL;
            }
            search->cells = read_window(search);
        }
        const uint32_t cell = (uint32_t)__builtin_ctzll(search->cells);
        search->cells &= search->cells - 1;
        search->next =
            search->graph
                ->first_bead[(search->row + cell / WINDOW) * search->graph->side + search->column + cell % WINDOW];
    }
    const cnb_bead *bead = &search->graph->beads[search->next];
    search->next = bead->next;
    return bead;
}

static bool is_within(cnb_vec at, cnb_vec centre, float radius_m) {
    return cnb_dot(cnb_sub(at, centre), cnb_sub(at, centre)) < radius_m * radius_m;
}

bool cnb_is_empty(const cnb_street_graph *graph, cnb_vec centre, float radius_m) {
    bead_search search = search_box(graph, cnb_box_around(centre, radius_m));
    for (const cnb_bead *bead; (bead = next_bead(&search));)
        if (is_within(bead->at, centre, radius_m))
            return false;
    return true;
}

size_t cnb_nodes_within(const cnb_street_graph *graph, cnb_vec centre, float radius_m, size_t most, uint32_t *nodes) {
    bead_search search = search_box(graph, cnb_box_around(centre, radius_m));
    size_t count = 0;
    for (const cnb_bead *bead; count < most && (bead = next_bead(&search));) {
        nodes[count] = bead->ends[0];
        /* A station's bead has its number, and on a dead end it names the station on the other side too. */
        const bool is_node = (bead->ends[0] == bead->ends[1]) | (bead == graph->beads + bead->ends[0]);
        count += is_node & is_within(bead->at, centre, radius_m);
    }
    return count;
}

static bool is_clear(const cnb_street_graph *graph, const cnb_proposal *link, cnb_vec way, float length_m) {
    const float clearance_m = graph->clearance_m + link->extra_m;
    const float room_m = link->to == CNB_NO_NODE ? CNB_NEW_NODE_ROOM * graph->clearance_m + link->extra_m : 0;
    bead_search search = search_box(graph, cnb_box_joined(cnb_box_around(link->start, clearance_m),
                                                          cnb_box_around(link->end, cnb_max(room_m, clearance_m))));
    bool obstructed = false;
    for (const cnb_bead *bead; (bead = next_bead(&search));) {
        /* Links that share an end with it are kept clear by their angle. */
        const bool is_stranger = (bead->ends[0] != link->from) & (bead->ends[1] != link->from) &
                                 (bead->ends[0] != link->to) & (bead->ends[1] != link->to);
        const bool is_near = is_within(bead->at, cnb_nearest_on(link->start, way, length_m, bead->at), clearance_m);
        obstructed |= (is_stranger & is_near) | is_within(bead->at, link->end, room_m);
    }
    return !obstructed;
}

bool cnb_passes_gate(const cnb_street_graph *graph, const cnb_proposal *link) {
    const float length_m = cnb_length(cnb_sub(link->end, link->start));
    if (length_m < graph->clearance_m + link->extra_m)
        return false;
    const cnb_vec way = cnb_scale(cnb_sub(link->end, link->start), 1 / length_m);
    return (link->from == CNB_NO_NODE || cnb_has_room_to_leave(graph, link->from, way)) &&
           (link->to == CNB_NO_NODE || cnb_has_room_to_leave(graph, link->to, cnb_scale(way, -1))) &&
           is_clear(graph, link, way, length_m) &&
           (link->is_footed || cnb_ground_takes_link(graph, link->from, link->start, link->to, link->end));
}
