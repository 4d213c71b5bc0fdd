/* The six indicators of a street network's form. */
#include "query/network.h"

#include <conurb/quantile.h>

#include <math.h>
#include <string.h>

const cnb_indicator_description cnb_indicator_descriptions[CNB_INDICATOR_COUNT] = {
    [CNB_ORIENTATION_ORDER] = {"orientation_order", "orientation order", 3, 0.006, 0.681},
    [CNB_MEDIAN_SEGMENT] = {"median_segment_m", "median segment, m", 1, 49.5, 117.6},
    [CNB_CIRCUITY] = {"circuity", "circuity", 3, 1.019, 1.097},
    [CNB_MEAN_DEGREE] = {"mean_degree", "mean degree", 2, 2.49, 3.35},
    [CNB_DEAD_END_SHARE] = {"dead_end_share", "dead-end share", 2, 0.05, 0.29},
    [CNB_FOUR_WAY_SHARE] = {"four_way_share", "four-way share", 2, 0.07, 0.48}};

enum { BEARING_BINS = 36 };

typedef struct {
    const cnb_network *network;
    bool *walked;      /* for each link */
    double *lengths_m; /* of each segment */
    size_t count;
    double length_m, end_to_end_m;
    size_t bearings[BEARING_BINS];
} segment_tally;

static void tally_bearing(segment_tally *tally, const cnb_network_vertex *from, const cnb_network_vertex *to) {
    const double turns = atan2((double)to->x_mm - from->x_mm, (double)to->y_mm - from->y_mm) / (2 * M_PI);
    const size_t bin = (size_t)((turns + 1) * BEARING_BINS + 0.5);
    tally->bearings[bin % BEARING_BINS]++;
    tally->bearings[(bin + BEARING_BINS / 2) % BEARING_BINS]++;
}

/* From a node, along a link and round any bends, to the next node. */
static void walk_segment(segment_tally *tally, uint32_t start, uint32_t link) {
    const cnb_network *network = tally->network;
    uint32_t at = start;
    double length_m = 0;
    do {
        const uint32_t next = network->links[link].ends[0] ^ network->links[link].ends[1] ^ at;
        length_m += cnb_vertex_distance_m(network, at, next);
        tally->walked[link] = true;
        at = next;
        link ^= network->vertices[at].links;
    } while (network->vertices[at].degree == 2);
    tally->lengths_m[tally->count++] = length_m;
    tally->length_m += length_m;
    tally->end_to_end_m += cnb_vertex_distance_m(network, start, at);
    if (at != start)
        tally_bearing(tally, &network->vertices[start], &network->vertices[at]);
}

static double ratio(double part, double whole) {
    return whole > 0 ? part / whole : NAN;
}

/* From the bearings' entropy: 1 for that of one perfect grid, and 0 for no order. */
static double orientation_order(const size_t bearings[BEARING_BINS]) {
    double total = 0, entropy = 0;
    for (int bin = 0; bin < BEARING_BINS; bin++)
        total += (double)bearings[bin];
    for (int bin = 0; bin < BEARING_BINS; bin++)
        entropy -= bearings[bin] ? (double)bearings[bin] / total * log((double)bearings[bin] / total) : 0;
    const double disorder = (entropy - log(4)) / (log(BEARING_BINS) - log(4));
    return total > 0 ? 1 - disorder * disorder : NAN;
}

static void measure_nodes(const cnb_network *network, cnb_network_figures *figures) {
    size_t nodes = 0, degrees = 0, dead_ends = 0, four_ways = 0;
    for (size_t vertex = 0; vertex < network->vertex_count; vertex++) {
        const uint32_t degree = network->vertices[vertex].degree;
        nodes += degree != 2;
        degrees += degree != 2 ? degree : 0;
        dead_ends += degree == 1;
        four_ways += degree == 4;
    }
    figures->nodes = nodes;
    figures->indicators[CNB_MEAN_DEGREE] = ratio((double)degrees, (double)nodes);
    figures->indicators[CNB_DEAD_END_SHARE] = ratio((double)dead_ends, (double)nodes);
    figures->indicators[CNB_FOUR_WAY_SHARE] = ratio((double)four_ways, (double)nodes);
}

bool cnb_measure_network(const cnb_network *network, cnb_arena *arena, cnb_network_figures *figures) {
    segment_tally tally = {network, CNB_TAKE(arena, bool, network->link_count),
                           CNB_TAKE(arena, double, network->link_count)};
    if (arena->failed)
        return false;
    memset(tally.walked, 0, network->link_count * sizeof *tally.walked);
    for (uint32_t link = 0; link < network->link_count; link++) {
        for (int end = 0; end < 2; end++) {
            const uint32_t vertex = network->links[link].ends[end];
            if (!tally.walked[link] && network->vertices[vertex].degree != 2)
                walk_segment(&tally, vertex, link);
        }
    }
    figures->segments = tally.count;
    figures->indicators[CNB_ORIENTATION_ORDER] = orientation_order(tally.bearings);
    figures->indicators[CNB_MEDIAN_SEGMENT] = tally.count ? cnb_quantile(tally.lengths_m, tally.count, 0.5) : NAN;
    figures->indicators[CNB_CIRCUITY] = ratio(tally.length_m, tally.end_to_end_m);
    measure_nodes(network, figures);
    return true;
}
