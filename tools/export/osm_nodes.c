#include "osm_nodes.h"

#include "road_line.h"

#include <stdlib.h>

struct cnb_node_numbers {
    const cnb_export_scope *scope;
    uint64_t *junctions;  /* the number of each */
    uint64_t *main_roads; /* where each one's stations begin in its first district, which is their owner */
    uint64_t *used;       /* a bit for each number */
    uint64_t storage[];
};

static uint64_t row_number(const cnb_export_scope *scope, size_t district, size_t node) {
    return 1 + scope->before[district].rows[CNB_NODES] + node;
}

static uint32_t starting_junction(const cnb_tables *city, size_t district, size_t side) {
    const size_t row = city->districts.border_first[district] + side;
    return (city->borders.reversed[row] ? city->main_roads.to : city->main_roads.from)[city->borders.main_road[row]];
}

static void number_borders(cnb_node_numbers *numbers) {
    const cnb_tables *city = numbers->scope->city;
    for (size_t district = 0; district < city->districts.count; district++) {
        const uint32_t *border = city->borders.main_road + city->districts.border_first[district];
        uint64_t number = row_number(numbers->scope, district, 0);
        for (size_t i = 0; i < city->districts.border_count[district]; i++) {
            uint64_t *junction = &numbers->junctions[starting_junction(city, district, i)];
            *junction = *junction ? *junction : number;
            numbers->main_roads[border[i]] = numbers->main_roads[border[i]] ? numbers->main_roads[border[i]] : number;
            number += city->main_roads.pieces[border[i]];
        }
    }
}

uint64_t cnb_node_number(const cnb_node_numbers *numbers, size_t district, size_t node) {
    const cnb_tables *city = numbers->scope->city;
    const uint32_t *border = city->borders.main_road + city->districts.border_first[district];
    const uint64_t own = row_number(numbers->scope, district, node);
    size_t station = node;
    for (size_t i = 0; i < city->districts.border_count[district]; i++) {
        const size_t pieces = city->main_roads.pieces[border[i]];
        if (station == 0)
            return numbers->junctions[starting_junction(city, district, i)];
        if (station < pieces) { /* a neighbour, or the way back from a dead end, passes them the other way */
            const uint64_t first = numbers->main_roads[border[i]];
            return first + station == own ? own : first + pieces - station;
        }
        station -= pieces;
    }
    return own;
}

static void mark_used_nodes(cnb_node_numbers *numbers, size_t district) {
    const cnb_tables rows = cnb_district_rows(numbers->scope->city, district);
    for (size_t road = 0; road < rows.roads.count; road++) {
        cnb_road_end ends[2];
        if (!cnb_clip_road(&rows, road, numbers->scope->region, ends))
            continue;
        for (int end = 0; end < 2; end++) {
            const uint64_t number = cnb_node_number(numbers, district, (end ? rows.roads.to : rows.roads.from)[road]);
            const uint64_t bit = (uint64_t)(ends[end].cut == CNB_UNCUT) << number % 64;
#pragma omp atomic
            numbers->used[number / 64] |= bit;
        }
    }
}

void *cnb_number_nodes(const cnb_export_scope *scope) {
    const cnb_tables *city = scope->city;
    const size_t words =
        city->junctions.count + city->main_roads.count + row_number(scope, city->districts.count, 0) / 64 + 1;
    cnb_node_numbers *numbers = calloc(1, sizeof *numbers + words * sizeof *numbers->storage);
    if (!numbers)
        return NULL;
    numbers->scope = scope;
    numbers->junctions = numbers->storage;
    numbers->main_roads = numbers->junctions + city->junctions.count;
    numbers->used = numbers->main_roads + city->main_roads.count;
    number_borders(numbers);
#pragma omp parallel for num_threads(scope->threads) schedule(dynamic, 8)
    for (size_t i = 0; i < scope->districts.count; i++)
        mark_used_nodes(numbers, scope->districts.items[i]);
    return numbers;
}

bool cnb_node_is_due(const cnb_node_numbers *numbers, size_t district, size_t node) {
    const uint64_t number = row_number(numbers->scope, district, node);
    return numbers->used[number / 64] >> number % 64 & 1;
}
