/* Points go in by Lawson's flips (1977), and fixed edges by Sloan's (1993). */
#include "mesh/delaunay.h"

#include <math.h>
#include <stdlib.h>

/* A triangle's side as its neighbour knows it. */
static void set_edge(cnb_delaunay *mesh, uint32_t edge, cnb_half_edge value) {
    mesh->edges.items[edge] = value;
    mesh->vertices.items[value.from].edge = edge;
    if (value.twin != CNB_NO_EDGE)
        mesh->edges.items[value.twin].twin = edge;
}

bool cnb_delaunay_start(cnb_delaunay *mesh, cnb_point_cm least, cnb_point_cm most) {
    mesh->vertices.count = mesh->edges.count = mesh->last_edge = mesh->chance = 0;
    if (!CNB_MAKE_ROOM(mesh->vertices, 4) || !CNB_MAKE_ROOM(mesh->edges, 6))
        return false;
    const cnb_point_cm corners[] = {least, {most.x, least.y}, most, {least.x, most.y}};
    static const uint32_t from[] = {0, 1, 2, 0, 2, 3};
    for (; mesh->vertices.count < 4; mesh->vertices.count++)
        mesh->vertices.items[mesh->vertices.count].at = corners[mesh->vertices.count];
    for (uint32_t edge = 0; edge < 6; edge++)
        set_edge(mesh, edge, (cnb_half_edge){from[edge], edge == 3 ? 2 : CNB_NO_EDGE});
    mesh->edges.count = 6;
    return true;
}

void cnb_delaunay_free(cnb_delaunay *mesh) {
    free(mesh->vertices.items);
    free(mesh->edges.items);
    free(mesh->pending.items);
}

/* Trying the sides in a random order keeps the walk from going round in circles. */
uint32_t cnb_delaunay_find(cnb_delaunay *mesh, cnb_point_cm at) {
    uint32_t first = mesh->last_edge, entered = CNB_NO_EDGE;
    for (int tried = 0; tried < 3;) {
        mesh->chance = mesh->chance * 1664525 + 1013904223;
        uint32_t edge = first + (mesh->chance >> 16) % 3;
        for (tried = 0; tried < 3; tried++, edge = cnb_next_edge(edge)) {
            if (edge != entered &&
                cnb_turn(cnb_edge_start(mesh, edge), cnb_edge_start(mesh, cnb_next_edge(edge)), at) < 0) {
                entered = mesh->edges.items[edge].twin;
                first = entered - entered % 3;
                break;
            }
        }
    }
    return mesh->last_edge = first;
}

/* The two triangles at an edge: it runs from a to b, with c on its left and d on its right. */
typedef struct {
    cnb_point_cm a, b, c, d;
} diamond;

static diamond diamond_at(const cnb_delaunay *mesh, uint32_t edge) {
    return (diamond){cnb_edge_start(mesh, edge), cnb_edge_start(mesh, cnb_next_edge(edge)),
                     cnb_edge_start(mesh, cnb_edge_before(edge)),
                     cnb_edge_start(mesh, cnb_edge_before(mesh->edges.items[edge].twin))};
}

static bool can_flip(const diamond *at) {
    return cnb_turn(at->c, at->a, at->d) > 0 && cnb_turn(at->d, at->b, at->c) > 0;
}

/* Whether the angles at c and d add up to clearly more than half a circle. */
static bool should_flip(const cnb_delaunay *mesh, uint32_t edge) {
    if (mesh->edges.items[edge].is_fixed || mesh->edges.items[edge].twin == CNB_NO_EDGE)
        return false;
    const diamond at = diamond_at(mesh, edge);
    const double cos_c =
        ((double)at.a.x - at.c.x) * ((double)at.b.x - at.c.x) + ((double)at.a.y - at.c.y) * ((double)at.b.y - at.c.y);
    const double cos_d =
        ((double)at.a.x - at.d.x) * ((double)at.b.x - at.d.x) + ((double)at.a.y - at.d.y) * ((double)at.b.y - at.d.y);
    const double left = (double)cnb_turn(at.a, at.b, at.c) * cos_d, right = (double)cnb_turn(at.b, at.a, at.d) * cos_c;
    return left + right < -1e-9 * (fabs(left) + fabs(right)) && can_flip(&at);
}

/* Afterwards the edge runs from d to c, and its twin from c to d. */
static void flip(cnb_delaunay *mesh, uint32_t edge) {
    const cnb_half_edge *edges = mesh->edges.items;
    const uint32_t twin = edges[edge].twin;
    const cnb_half_edge bc = edges[cnb_next_edge(edge)], ca = edges[cnb_edge_before(edge)];
    const cnb_half_edge ad = edges[cnb_next_edge(twin)], db = edges[cnb_edge_before(twin)];
    set_edge(mesh, cnb_next_edge(edge), ca);
    set_edge(mesh, cnb_edge_before(edge), ad);
    set_edge(mesh, cnb_next_edge(twin), db);
    set_edge(mesh, cnb_edge_before(twin), bc);
    set_edge(mesh, edge, (cnb_half_edge){db.from, twin, false, bc.is_kept});
    set_edge(mesh, twin, (cnb_half_edge){ca.from, edge, false, bc.is_kept});
}

/* Each pending edge faces the new vertex. */
static bool settle(cnb_delaunay *mesh) {
    while (mesh->pending.count > 0) {
        const uint32_t edge = mesh->pending.items[--mesh->pending.count];
        if (!should_flip(mesh, edge))
            continue;
        if (!CNB_MAKE_ROOM(mesh->pending, 2))
            return false;
        flip(mesh, edge);
        mesh->pending.items[mesh->pending.count++] = cnb_edge_before(edge);
        mesh->pending.items[mesh->pending.count++] = cnb_next_edge(mesh->edges.items[edge].twin);
    }
    return true;
}

/* Replaces one triangle, or the two at `split`, with a fan from the newest vertex to the sides around them. */
static void fan_out(cnb_delaunay *mesh, uint32_t first, uint32_t split) {
    const cnb_half_edge *edges = mesh->edges.items;
    const uint32_t fresh = (uint32_t)mesh->edges.count, count = split == CNB_NO_EDGE ? 3 : 4;
    uint32_t firsts[4] = {first, fresh, fresh + 3};
    cnb_half_edge sides[4] = {edges[first], edges[first + 1], edges[first + 2]};
    if (count == 4) {
        const uint32_t twin = edges[split].twin;
        firsts[3] = twin - twin % 3;
        sides[0] = edges[cnb_next_edge(split)];
        sides[1] = edges[cnb_edge_before(split)];
        sides[2] = edges[cnb_next_edge(twin)];
        sides[3] = edges[cnb_edge_before(twin)];
    }
    const bool is_fixed = count == 4 && edges[split].is_fixed;
    mesh->edges.count += 6;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t next = (i + 1) % count, before = (i + count - 1) % count;
        set_edge(mesh, firsts[i], sides[i]);
        set_edge(mesh, firsts[i] + 1,
                 (cnb_half_edge){sides[next].from, firsts[next] + 2, is_fixed && i % 2, sides[i].is_kept});
        set_edge(mesh, firsts[i] + 2,
                 (cnb_half_edge){(uint32_t)mesh->vertices.count - 1, firsts[before] + 1, is_fixed && before % 2,
                                 sides[i].is_kept});
        mesh->pending.items[mesh->pending.count++] = firsts[i];
    }
}

bool cnb_delaunay_add(cnb_delaunay *mesh, cnb_point_cm at, uint32_t *vertex) {
    const uint32_t first = cnb_delaunay_find(mesh, at);
    uint32_t split = CNB_NO_EDGE;
    for (uint32_t edge = first; edge < first + 3; edge++) {
        *vertex = mesh->edges.items[edge].from;
        if (cnb_same_point(cnb_edge_start(mesh, edge), at))
            return true;
        if (cnb_turn(cnb_edge_start(mesh, edge), cnb_edge_start(mesh, cnb_next_edge(edge)), at) == 0)
            split = edge;
    }
    mesh->pending.count = 0;
    if (!CNB_MAKE_ROOM(mesh->vertices, 1) || !CNB_MAKE_ROOM(mesh->edges, 6) || !CNB_MAKE_ROOM(mesh->pending, 4))
        return false;
    *vertex = (uint32_t)mesh->vertices.count++;
    mesh->vertices.items[*vertex].at = at;
    fan_out(mesh, first, split);
    return settle(mesh);
}

static uint32_t edge_end(const cnb_delaunay *mesh, uint32_t edge) {
    return mesh->edges.items[cnb_next_edge(edge)].from;
}

/* Of the edges that leave a vertex, the one that heads for `target`, or else the last on the right of that line. */
static uint32_t edge_towards(const cnb_delaunay *mesh, uint32_t vertex, cnb_point_cm target) {
    const cnb_point_cm at = mesh->vertices.items[vertex].at;
    uint32_t edge = mesh->vertices.items[vertex].edge;
    while (cnb_turn(at, cnb_edge_start(mesh, cnb_next_edge(edge)), target) < 0 ||
           cnb_turn(at, cnb_edge_start(mesh, cnb_edge_before(edge)), target) >= 0)
        edge = mesh->edges.items[cnb_edge_before(edge)].twin;
    return edge;
}

/* Lists the ends of each edge that the line from `from` to `to` crosses before it meets a vertex, and gives that
 * vertex; or `from`, if a fixed edge is in the way. */
static bool list_crossings(cnb_delaunay *mesh, uint32_t from, uint32_t to, uint32_t *met) {
    const cnb_point_cm start = mesh->vertices.items[from].at, target = mesh->vertices.items[to].at;
    uint32_t edge = cnb_next_edge(edge_towards(mesh, from, target));
    mesh->pending.count = 0;
    for (*met = mesh->edges.items[edge].from;;) {
        const int64_t side = cnb_turn(start, target, mesh->vertices.items[*met].at);
        if (side == 0)
            return true;
        edge = side > 0 ? cnb_edge_before(edge) : edge;
        if (mesh->edges.items[edge].is_fixed) {
            *met = from;
            return true;
        }
        if (!CNB_MAKE_ROOM(mesh->pending, 2))
            return false;
        mesh->pending.items[mesh->pending.count++] = mesh->edges.items[edge].from;
        mesh->pending.items[mesh->pending.count++] = edge_end(mesh, edge);
        edge = cnb_edge_before(mesh->edges.items[edge].twin);
        *met = mesh->edges.items[edge].from;
    }
}

/* One of the two ends must not be a corner of the rectangle. */
static uint32_t edge_between(const cnb_delaunay *mesh, const uint32_t ends[2]) {
    const bool first_is_inner = ends[0] > ends[1];
    return edge_towards(mesh, ends[!first_is_inner], mesh->vertices.items[ends[first_is_inner]].at);
}

/* Flips the listed edges until none crosses the line. One of them can always be flipped. */
static void clear_crossings(cnb_delaunay *mesh, cnb_point_cm start, cnb_point_cm end) {
    for (size_t i = 0; mesh->pending.count > 0; i = i + 2 < mesh->pending.count ? i + 2 : 0) {
        uint32_t *ends = mesh->pending.items + i;
        const uint32_t edge = edge_between(mesh, ends);
        const diamond at = diamond_at(mesh, edge);
        if (!can_flip(&at))
            continue;
        flip(mesh, edge);
        ends[0] = mesh->edges.items[edge].from;
        ends[1] = edge_end(mesh, edge);
        const int64_t c_side = cnb_turn(start, end, at.c), d_side = cnb_turn(start, end, at.d);
        if ((c_side >= 0 && d_side >= 0) || (c_side <= 0 && d_side <= 0)) {
            ends[1] = mesh->pending.items[--mesh->pending.count];
            ends[0] = mesh->pending.items[--mesh->pending.count];
        }
    }
}

bool cnb_delaunay_fix(cnb_delaunay *mesh, uint32_t from, uint32_t to) {
    for (uint32_t met; from != to; from = met) {
        if (!list_crossings(mesh, from, to, &met))
            return false;
        if (met == from)
            return true;
        clear_crossings(mesh, mesh->vertices.items[from].at, mesh->vertices.items[met].at);
        cnb_half_edge *edge = &mesh->edges.items[edge_between(mesh, (const uint32_t[]){from, met})];
        edge->is_fixed = mesh->edges.items[edge->twin].is_fixed = true;
    }
    return true;
}
