#include "query/network.h"

#include "query/faults.h"

#include <math.h>
#include <string.h>

#define NO_VERTEX UINT32_MAX

/* Vertices by position, with open addressing. */
typedef struct {
    uint32_t *slots;
    size_t size;
} vertex_table;

static uint32_t vertex_at(cnb_network *network, vertex_table table, int32_t x_mm, int32_t y_mm) {
    uint64_t hash = ((uint64_t)(uint32_t)x_mm << 32 | (uint32_t)y_mm) * 0x9e3779b97f4a7c15u;
    hash = (hash ^ hash >> 32) * 0x9e3779b97f4a7c15u;
    size_t slot = (hash >> 32) * table.size >> 32;
    for (; table.slots[slot] != NO_VERTEX; slot = slot + 1 < table.size ? slot + 1 : 0) {
        const cnb_network_vertex *vertex = &network->vertices[table.slots[slot]];
        if (vertex->x_mm == x_mm && vertex->y_mm == y_mm)
            return table.slots[slot];
    }
    network->vertices[network->vertex_count] = (cnb_network_vertex){x_mm, y_mm};
    return table.slots[slot] = (uint32_t)network->vertex_count++;
}

static void add_district(cnb_network *network, vertex_table table, const cnb_tables *rows) {
    for (size_t road = 0; road < rows->roads.count; road++) {
        const uint32_t link = (uint32_t)network->link_count++;
        for (int end = 0; end < 2; end++) {
            const size_t node = end ? rows->roads.to[road] : rows->roads.from[road];
            const uint32_t vertex = vertex_at(network, table, rows->nodes.x_mm[node], rows->nodes.y_mm[node]);
            network->links[link].ends[end] = vertex;
            network->vertices[vertex].degree++;
            network->vertices[vertex].links ^= link;
        }
    }
}

bool cnb_join_network(const cnb_tables *city, cnb_arena *arena, cnb_network *network) {
    size_t nodes = 0, roads = 0;
    for (size_t district = 0; district < city->districts.count; district++) {
        nodes += city->districts.rows[CNB_NODES][district];
        roads += city->districts.rows[CNB_ROADS][district];
    }
    if (nodes > INT32_MAX || roads > INT32_MAX)
        return false;
    const vertex_table table = {CNB_TAKE(arena, uint32_t, 2 * nodes + 1), 2 * nodes + 1};
    *network = (cnb_network){.vertices = CNB_TAKE(arena, cnb_network_vertex, nodes),
                             .links = CNB_TAKE(arena, cnb_network_link, roads)};
    if (arena->failed)
        return false;
    memset(table.slots, 0xff, table.size * sizeof *table.slots);
    for (size_t district = 0; district < city->districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(city, district);
        add_district(network, table, &rows);
    }
    return true;
}

double cnb_vertex_distance_m(const cnb_network *network, uint32_t from, uint32_t to) {
    const cnb_network_vertex *a = &network->vertices[from], *b = &network->vertices[to];
    const double east = (double)b->x_mm - a->x_mm, north = (double)b->y_mm - a->y_mm;
    return sqrt(east * east + north * north) / 1000;
}

static uint32_t root_of(uint32_t *parents, uint32_t vertex) {
    while (parents[vertex] != vertex) {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    return vertex;
}

bool cnb_count_networks(const cnb_network *network, cnb_arena *arena, size_t *count, cnb_faults *unreachable) {
    uint32_t *parents = CNB_TAKE(arena, uint32_t, network->vertex_count);
    double *length_m = CNB_TAKE(arena, double, network->vertex_count); /* of the part that a root stands for */
    if (arena->failed)
        return false;
    for (uint32_t vertex = 0; vertex < network->vertex_count; vertex++) {
        parents[vertex] = vertex;
        length_m[vertex] = 0;
    }
    uint32_t longest = 0;
    for (const cnb_network_link *link = network->links; link < network->links + network->link_count; link++) {
        const uint32_t a = root_of(parents, link->ends[0]), b = root_of(parents, link->ends[1]);
        const uint32_t kept = length_m[a] >= length_m[b] ? a : b, joined = kept == a ? b : a;
        length_m[kept] +=
            cnb_vertex_distance_m(network, link->ends[0], link->ends[1]) + (a == b ? 0 : length_m[joined]);
        parents[joined] = kept;
        longest = length_m[kept] >= length_m[longest] ? kept : longest;
    }
    *count = 0;
    for (uint32_t vertex = 0; vertex < network->vertex_count; vertex++) {
        const cnb_network_vertex *at = &network->vertices[vertex];
        *count += parents[vertex] == vertex;
        if (parents[vertex] == vertex && vertex != longest)
            cnb_note_fault(unreachable, (cnb_fault){0.001 * at->x_mm, 0.001 * at->y_mm, length_m[vertex]});
    }
    return true;
}
