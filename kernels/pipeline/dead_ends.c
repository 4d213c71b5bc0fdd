/* The plan builds a road if the land allows, before it knows whether anything lies beyond. */
#include "pipeline/dead_ends.h"

#include "routes/border_run.h"

#include <stdlib.h>

/* Beyond the sidewalk, how far from a station a lot that fronts its road may begin. */
#define FRONTAGE_M 15.0f

/* A whole road that no other carries on from, unless to nothing. Its stations are counted from the network. */
typedef struct {
    uint32_t road, tip;
    bool is_backward; /* its tip is its first junction */
    size_t served;    /* the last station with a street or a lot; or beyond them all, if a road from the tip has one */
    uint16_t kept;    /* pieces, or CNB_WHOLE_ROAD */
} dead_end;

static uint32_t border_road(const cnb_tables *plan, size_t district, size_t side) {
    return plan->borders.main_road[plan->districts.border_first[district] + side];
}

static bool ends_at(const cnb_main_roads *roads, uint32_t road, uint32_t junction) {
    return roads->from[road] == junction || roads->to[road] == junction;
}

static bool brief(const cnb_crew *crew, const cnb_tables *plan, size_t row, cnb_district *district) {
    *district = cnb_start_district(crew);
    return cnb_brief_district(district->measures->params, plan, row, district->arena, &district->brief);
}

/* Sets what is kept: the road up to the first tunnel or bridge past all that it serves. */
static bool find_cut(const cnb_crew *crew, const cnb_tables *plan, dead_end *end) {
    const cnb_main_roads *roads = &plan->main_roads;
    const size_t row = roads->left[end->road] != CNB_NO_DISTRICT ? roads->left[end->road] : roads->right[end->road];
    cnb_district district;
    if (!brief(crew, plan, row, &district) || !cnb_shape_district(&district))
        return false;
    cnb_border_run run = cnb_next_run((cnb_border_run){&district}, 0);
    for (size_t side = 0; border_road(plan, row, side) != end->road;)
        run = cnb_next_run(run, ++side);
    for (size_t piece = end->served; piece < run.route->pieces; piece++) {
        const uint8_t way = cnb_run_piece(&run, end->is_backward ? run.route->pieces - 1 - piece : piece)->way;
        if (way == CNB_WAY_TUNNEL || way == CNB_WAY_BRIDGE)
            return cnb_cut_road_short(&run, end->is_backward, piece, &end->kept);
    }
    return true;
}

static bool is_used(const cnb_district *district, size_t node) {
    const cnb_lots *lots = &district->rows.lots;
    const float reach_m = district->measures->half_width_m[CNB_PRIMARY] + district->measures->sidewalk_m + FRONTAGE_M;
    for (size_t lot = 0; district->border[node].way == CNB_WAY_ROAD && lot < lots->count; lot++)
        if (cnb_length(cnb_span_between(district->border[node].station.at,
                                        (cnb_position){lots->x_mm[lot], lots->y_mm[lot]})) < reach_m)
            return true;
    return district->graph.nodes[node].degree > 2;
}

static void note_uses(const cnb_border_run *run, bool is_own, bool tip_is_first, dead_end *end) {
    const size_t pieces = run->route->pieces, built = tip_is_first ? run->route->built.head : run->route->built.tail;
    for (size_t from_tip = 0; from_tip <= built && from_tip < pieces; from_tip++) {
        const size_t station = is_own ? pieces - from_tip : CNB_WHOLE_ROAD;
        if (station > end->served &&
            is_used(run->district, cnb_run_node(run, tip_is_first ? from_tip : pieces - from_tip)))
            end->served = station;
    }
}

/* Goes round the tip from district to district, starting on one side of the road. */
static bool find_uses(const cnb_crew *crew, const cnb_tables *plan, uint32_t row, dead_end *end, bool *is_round) {
    const cnb_main_roads *roads = &plan->main_roads;
    for (uint32_t crossed = end->road; row != CNB_NO_DISTRICT && !*is_round; *is_round = crossed == end->road) {
        cnb_district district;
        if (!brief(crew, plan, row, &district) || !cnb_make_district(&district, (double[CNB_STAGE_COUNT]){0}))
            return false;
        cnb_border_run run = {&district};
        uint32_t next = crossed;
        for (size_t side = 0; side < district.brief.road_count; side++) {
            const uint32_t road = border_road(plan, row, side);
            run = cnb_next_run(run, side);
            if (!ends_at(roads, road, end->tip))
                continue;
            note_uses(&run, road == end->road, roads->from[road] == end->tip, end);
            next = road == crossed ? next : road;
        }
        crossed = next;
        row = roads->left[next] == row ? roads->right[next] : roads->left[next];
    }
    return true;
}

static bool judge(const cnb_crew *crew, const cnb_tables *plan, dead_end *end) {
    bool is_round = false;
    return find_uses(crew, plan, plan->main_roads.left[end->road], end, &is_round) &&
           find_uses(crew, plan, plan->main_roads.right[end->road], end, &is_round) &&
           (end->served == CNB_WHOLE_ROAD || find_cut(crew, plan, end));
}

typedef struct junction_state {
    uint32_t degree;                   /* in whole roads that may lead somewhere */
    const struct junction_state *root; /* from which an unused road comes to it, or NULL */
    bool is_judged, is_given_up;
} junction_state;

static size_t list_dead_ends(const cnb_main_roads *roads, junction_state *junctions, dead_end *ends) {
    size_t count = 0;
    for (uint32_t road = 0; road < roads->count; road++) {
        const bool is_backward = junctions[roads->from[road]].degree == 1;
        const uint32_t tip = is_backward ? roads->from[road] : roads->to[road];
        if (roads->head[road] != CNB_WHOLE_ROAD || is_backward == (junctions[roads->to[road]].degree == 1) ||
            junctions[tip].is_judged)
            continue;
        junctions[tip].is_judged = true;
        ends[count++] = (dead_end){road, tip, is_backward, .kept = CNB_WHOLE_ROAD};
    }
    return count;
}

/* An unused road with no tunnel or bridge stays for as long as the road before it does. A junction keeps its last whole
 * road, since that may be all that is left of the network. */
static void cut_back(cnb_tables *plan, const dead_end *end, junction_state *junctions) {
    cnb_main_roads *roads = &plan->main_roads;
    junction_state *root = &junctions[end->is_backward ? roads->to[end->road] : roads->from[end->road]];
    if ((end->kept == CNB_WHOLE_ROAD && end->served > 0) || root->degree == 1)
        return;
    root->degree--;
    if (end->kept == CNB_WHOLE_ROAD) {
        junctions[end->tip].root = root;
        return;
    }
    junctions[end->tip].is_given_up = true;
    roads->head[end->road] = end->is_backward ? 0 : end->kept;
    roads->tail[end->road] = end->is_backward ? end->kept : 0;
}

static void remove_given_up(cnb_tables *plan, const junction_state *junctions) {
    cnb_main_roads *roads = &plan->main_roads;
    for (size_t end = 0; end < 2 * roads->count; end++) {
        const uint32_t junction = (end % 2 ? roads->to : roads->from)[end / 2];
        const junction_state *first = &junctions[junction];
        while (first->root)
            first = first->root;
        if (first->is_given_up)
            (end % 2 ? roads->tail : roads->head)[end / 2] = plan->junctions.width_cm[junction] = 0;
    }
}

bool cnb_cut_back_dead_ends(const cnb_crew *crew, cnb_tables *plan) {
    if (crew->land->is_level)
        return true;
    cnb_main_roads *roads = &plan->main_roads;
    junction_state *junctions = calloc(plan->junctions.count + 1, sizeof *junctions);
    dead_end *ends = malloc((plan->junctions.count + 1) * sizeof *ends);
    bool done = junctions && ends;
    for (size_t road = 0; done && road < roads->count; road++) {
        junctions[roads->from[road]].degree += roads->head[road] == CNB_WHOLE_ROAD;
        junctions[roads->to[road]].degree += roads->head[road] == CNB_WHOLE_ROAD;
    }
    for (size_t count; done && (count = list_dead_ends(roads, junctions, ends)) > 0;) {
#pragma omp parallel for num_threads(crew->threads) schedule(dynamic) reduction(&& : done)
        for (size_t i = 0; i < count; i++)
            done = judge(crew, plan, &ends[i]) && done;
        for (size_t i = 0; done && i < count; i++)
            cut_back(plan, &ends[i], junctions);
        remove_given_up(plan, junctions);
    }
    free(junctions);
    free(ends);
    return done;
}
