/* Streets along the water's edge, from the main roads that come down to it. */
#include "roads/path.h"
#include "roads/patterns.h"

enum { STATIONS_TRIED = 6, LEAST_LINKS = 5, SMOOTHINGS = 2 };

/* From the nearest blocked square to the back of the sidewalk. */
#define VERGE_M 12.0f
/* How much farther off than it means to be it can be, and still see the bank. */
#define SIGHT_M 36.0f
#define MOST_TURN 0.55f

typedef struct {
    float distance_m; /* to the middle of the nearest blocked square; infinite if none is in sight */
    cnb_vec toward;   /* the blocked ground in sight as a whole */
} bank;

static bank find_bank(const cnb_site *site, cnb_vec at, float sight_m) {
    const cnb_vec place =
        cnb_step((cnb_vec){site->origin_cells[0] - 0.5f, site->origin_cells[1] - 0.5f}, at, site->cells_a_metre);
    const float sight = sight_m * site->cells_a_metre;
    const int32_t west = (int32_t)cnb_max(place.x - sight + 1, 0), south = (int32_t)cnb_max(place.y - sight + 1, 0);
    const int32_t east = (int32_t)cnb_min(place.x + sight, (float)(site->columns - 2));
    const int32_t north = (int32_t)cnb_min(place.y + sight, (float)(site->rows - 2));
    float nearest = INFINITY;
    cnb_vec sum = {0, 0};
    for (int32_t row = south; row <= north; row++) {
        const uint8_t *blocked = site->blocked + (size_t)row * cnb_stride_for(site->columns);
        for (int32_t column = west; column <= east; column++) {
            if (!blocked[column])
                continue;
            const cnb_vec offset = cnb_sub((cnb_vec){(float)column, (float)row}, place);
            nearest = cnb_min(nearest, cnb_dot(offset, offset));
            sum = cnb_step(sum, offset, cnb_max(sight * sight - cnb_dot(offset, offset), 0));
        }
    }
    if (cnb_dot(sum, sum) < 1e-6f)
        return (bank){INFINITY};
    return (bank){sqrtf(nearest) / site->cells_a_metre, cnb_unit(sum)};
}

/* The squares make a staircase of the bank. */
static void smooth(cnb_path *path) {
    for (int pass = 0; pass < SMOOTHINGS; pass++) {
        cnb_vec before = path->at[1];
        for (uint32_t i = 2; i + 1 < path->count; i++) {
            const cnb_vec here = path->at[i];
            path->at[i] = cnb_step(cnb_scale(here, 0.5f), cnb_add(before, path->at[i + 1]), 0.25f);
            before = here;
        }
    }
}

/* `side` is 1 if the water is on its left, and -1 if on its right. */
static void follow_bank(const cnb_street_graph *graph, float wanted_m, float side, float step_m, cnb_path *path) {
    while (!cnb_path_is_full(path)) {
        const bank seen =
            find_bank(graph->site, cnb_step(cnb_path_end(path), path->way, step_m / 2), wanted_m + SIGHT_M);
        if (seen.distance_m == INFINITY)
            return;
        const cnb_vec aim = cnb_step(cnb_scale(cnb_left(seen.toward), -side), seen.toward,
                                     0.7f * (seen.distance_m - wanted_m) / step_m);
        const float turn = cnb_cross(path->way, aim) / cnb_max(cnb_dot(path->way, aim), 0.1f);
        const cnb_vec way = cnb_turned(path->way, cnb_clamp(turn, -MOST_TURN, MOST_TURN));
        const cnb_vec end = cnb_step(cnb_path_end(path), way, step_m);
        if (!cnb_is_empty(graph, end, 1.6f * graph->clearance_m) || cnb_is_blocked(graph->site, end))
            return;
        cnb_extend_path(path, way, step_m);
    }
}

/* Tries the stations in turn, going away from the water: anticlockwise if `sense` is 1, and clockwise if it is -1. */
static void lay_embankment(cnb_district *district, uint32_t station, int32_t sense) {
    const cnb_street_graph *graph = &district->graph;
    const float step_m = 1.8f * graph->clearance_m;
    const float wanted_m = graph->verge_m + VERGE_M + 0.7f / graph->site->cells_a_metre;
    for (int tried = 0; tried < STATIONS_TRIED && graph->nodes[station].degree == 2; tried++) {
        cnb_path path;
        cnb_start_path(graph, station, cnb_inward_way(graph, station), &path);
        cnb_widen_path(district, &path);
        cnb_extend_path(&path, path.way, step_m);
        if (cnb_may_arrive(district, station, path.at[1]) &&
            find_bank(graph->site, path.at[1], wanted_m).distance_m >= 0.9f * wanted_m) {
            follow_bank(graph, wanted_m, (float)sense, step_m, &path);
            smooth(&path);
            path.hinge = path.count > 2 ? path.count - 2 : 0;
            if (path.count > LEAST_LINKS &&
                graph->node_count + path.count + CNB_MOST_JOINING_POINTS <= 3 * district->border_count &&
                (cnb_lay_joined(district, &path,
                                (cnb_joining){3 * step_m, step_m, 1, false, UINT32_MAX, CNB_NO_NODE}) ||
                 cnb_lay_dead_end(district, &path, LEAST_LINKS)))
                return;
        }
        station = (station + district->border_count + sense) % district->border_count;
    }
}

void cnb_lay_embankments(cnb_district *district) {
    if (!district->graph.site || !district->ground.depth_cm)
        return;
    for (uint32_t node = 0, before = district->border_count - 1; node < district->border_count; before = node++) {
        const bool leads_on = district->border[node].way == CNB_WAY_ROAD;
        if (leads_on != (district->border[before].way == CNB_WAY_ROAD))
            lay_embankment(district, node, leads_on ? 1 : -1);
    }
}
