/* Cut and fill: the ground is raised or lowered to meet the main roads, and eases back to the land's own height. */
#include "routes/main_roads.h"

#include <string.h>

/* The metres aside that it takes to ease out each metre of height. */
#define SPREAD 9.0f
#define WIDEST_M 110.0f
/* Less is not worth moving. A road that is still farther than the second from the ground is banked. */
#define SLIGHT_MM 150
#define BANKED_MM 700

static const cnb_border_node *node_after(const cnb_district *district, const cnb_border_node *node) {
    return node + 1 < district->border + district->border_count ? node + 1 : district->border;
}

static int32_t fill_mm(const cnb_border_node *node) {
    return node->station.at.z_mm - node->land_z_mm;
}

static bool needs_work(const cnb_district *district, const cnb_border_node *node) {
    return node->way == CNB_WAY_ROAD &&
           (abs(fill_mm(node)) > SLIGHT_MM || abs(fill_mm(node_after(district, node))) > SLIGHT_MM);
}

bool cnb_needs_earthworks(const cnb_district *district) {
    for (size_t i = 0; i < district->border_count; i++)
        if (needs_work(district, &district->border[i]))
            return true;
    return false;
}

/* A piece of road, told as a river is: its level is how far the ground must rise. */
static cnb_reach reach_of(const cnb_border_node *from, const cnb_border_node *to) {
    const cnb_border_node *ends[] = {from, to};
    cnb_reach reach = {0};
    for (int end = 0; end < 2; end++) {
        reach.x[end] = 0.001f * (float)ends[end]->station.at.x_mm;
        reach.y[end] = 0.001f * (float)ends[end]->station.at.y_mm;
        reach.level_m[end] = 0.001f * (float)fill_mm(ends[end]);
        reach.valley_m[end] = cnb_min(2 * CNB_BANK_M + SPREAD * fabsf(reach.level_m[end]), WIDEST_M);
    }
    return reach;
}

/* Whether two pieces can be worked as one. */
static bool lies_evenly(const cnb_border_node *from, const cnb_border_node *middle, const cnb_border_node *to) {
    return middle->way == CNB_WAY_ROAD && !middle->is_junction &&
           abs(2 * fill_mm(middle) - fill_mm(from) - fill_mm(to)) < 3 * SLIGHT_MM;
}

/* Both districts mesh the ground up to the middle of such a piece, and each knows only its own roads' earthworks. */
static void spare_ground_under(const cnb_window *window, const cnb_reach *reach, float *pull) {
    const cnb_index_range columns =
        cnb_window_range(window, 0, cnb_min(reach->x[0], reach->x[1]) - 0.5f, cnb_max(reach->x[0], reach->x[1]) + 0.5f);
    const cnb_index_range rows =
        cnb_window_range(window, 1, cnb_min(reach->y[0], reach->y[1]) - 0.5f, cnb_max(reach->y[0], reach->y[1]) + 0.5f);
    for (size_t row = rows.first; row < rows.end; row++)
        memset(pull + row * window->stride + columns.first, 0, (columns.end - columns.first) * sizeof *pull);
}

bool cnb_move_earth(const cnb_district *district, const cnb_window *window, const cnb_beds *beds) {
    const cnb_spots spots = cnb_window_spots(window, district->arena);
    cnb_banks banks;
    if (!cnb_start_banks(&spots, district->arena, &banks))
        return false;
    const cnb_border_node *first = district->border, *end = first + district->border_count;
    for (const cnb_border_node *node = first, *before = end - 1; node < end; before = node++) {
        if (node->way == CNB_WAY_ROAD && (needs_work(district, before) || needs_work(district, node) ||
                                          needs_work(district, node_after(district, node)))) {
            const cnb_border_node *start = node;
            node += node + 1 < end && lies_evenly(node, node + 1, node_after(district, node + 1));
            const cnb_reach reach = reach_of(start, node_after(district, node));
            cnb_approach_reach(district->kernels, &reach, &spots, &banks);
        }
    }
    for (const cnb_border_node *node = first; node < end; node++) {
        if (node->way != CNB_WAY_ROAD) {
            const cnb_reach reach = reach_of(node, node_after(district, node));
            spare_ground_under(window, &reach, banks.pull);
        }
    }
    district->kernels->move_earth(spots.points.count, &banks, beds);
    return true;
}

static inline bool is_off_ground(const cnb_district *district, cnb_position a, cnb_position b) {
    const int32_t z_mm =
        cnb_ground_z_mm(&district->ground, a.x_mm + (b.x_mm - a.x_mm) / 2, a.y_mm + (b.y_mm - a.y_mm) / 2);
    return abs(z_mm - (a.z_mm + b.z_mm) / 2) > BANKED_MM;
}

void cnb_mark_banked_roads(cnb_district *district) {
    bool starts_off = is_off_ground(district, district->border->station.at, district->border->station.at);
    for (cnb_border_node *node = district->border; node < district->border + district->border_count; node++) {
        const cnb_position from = node->station.at, to = node_after(district, node)->station.at;
        const bool ends_off = is_off_ground(district, to, to);
        if (node->way == CNB_WAY_ROAD && (starts_off || ends_off || is_off_ground(district, from, to)))
            node->way = CNB_WAY_BANKED;
        starts_off = ends_off;
    }
}
