/* One main road in a district's border, counted along the road's own direction, so that both of its districts see it
 * alike. */
#pragma once

#include "routes/main_roads.h"

typedef struct {
    const cnb_district *district;
    const cnb_route *route;
    size_t first; /* border node */
    bool reversed;
} cnb_border_run;

/* The road after `before`, or the first if that has no route. */
static inline cnb_border_run cnb_next_run(cnb_border_run before, size_t road) {
    const cnb_border_road *next = &before.district->brief.roads[road];
    return (cnb_border_run){before.district, &next->route, before.route ? before.first + before.route->pieces : 0,
                            next->reversed};
}

static inline size_t cnb_run_node(const cnb_border_run *run, size_t station) {
    const size_t node = run->first + (run->reversed ? run->route->pieces - station : station);
    return node < run->district->border_count ? node : 0;
}

static inline cnb_position *cnb_run_station(const cnb_border_run *run, size_t station) {
    return &run->district->border[cnb_run_node(run, station)].station.at;
}

static inline cnb_border_node *cnb_run_piece(const cnb_border_run *run, size_t piece) {
    return &run->district->border[cnb_run_node(run, piece + run->reversed)];
}

/* How many pieces can stay at one end of a whole road, if no more than `most` may. False when out of memory. */
bool cnb_cut_road_short(const cnb_border_run *run, bool from_tail, size_t most, uint16_t *pieces);
