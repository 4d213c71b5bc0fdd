/* Shares a city's checks among threads, and adds up what they find. */
#include "query/clashes.h"
#include "query/faults.h"
#include "query/footing.h"
#include "query/network.h"
#include "query/plots.h"

#include <omp.h>
#include <stdatomic.h>

typedef struct {
    cnb_faults faults[CNB_FAULT_KIND_COUNT];
    cnb_road_tally roads[CNB_ROAD_CLASS_COUNT];
    cnb_lot_tally lots;
} findings;

typedef struct {
    const cnb_city *city;
    cnb_progress progress;
    cnb_box_index districts;
    cnb_network_figures *network;
    findings found;
    atomic_size_t checked;
    atomic_bool failed;
} validation;

static bool index_districts(validation *run, int threads, cnb_arena *arena) {
    const size_t count = run->city->tables.districts.count;
    cnb_box *bounds = CNB_TAKE(arena, cnb_box, count);
    if (!bounds)
        return false;
#pragma omp parallel for num_threads(threads) schedule(dynamic, 4)
    for (size_t district = 0; district < count; district++)
        bounds[district] = cnb_district_bounds(&run->city->tables, district);
    return cnb_index_boxes(bounds, count, arena, &run->districts);
}

static bool check_network(const validation *run, findings *found) {
    cnb_arena arena = {0};
    cnb_network network;
    const bool done =
        cnb_join_network(&run->city->tables, &arena, &network) &&
        cnb_count_networks(&network, &arena, &run->network->networks, &found->faults[CNB_UNREACHABLE_NETWORK]) &&
        cnb_measure_network(&network, &arena, run->network);
    cnb_arena_free(&arena);
    return done;
}

static void check_district(validation *run, size_t district, cnb_arena *arena, findings *found) {
    cnb_arena_reset(arena);
    if (!cnb_find_clashes(run->city, &run->districts, district, arena, found->faults))
        run->failed = true;
    cnb_check_footing(run->city, district, found->faults, found->roads);
    const cnb_lots lots = cnb_district_rows(&run->city->tables, district).lots;
    cnb_tally_lots(&lots, &found->lots);
    const size_t checked = atomic_fetch_add_explicit(&run->checked, 1, memory_order_relaxed) + 1;
    if (omp_get_thread_num() == 0)
        cnb_report_progress(run->progress, checked, run->city->tables.districts.count);
}

static void merge_findings(findings *into, const findings *from) {
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++)
        cnb_merge_faults(&into->faults[kind], &from->faults[kind]);
    for (int road_class = 0; road_class < CNB_ROAD_CLASS_COUNT; road_class++)
        cnb_merge_road_tally(&into->roads[road_class], &from->roads[road_class]);
    cnb_merge_lot_tally(&into->lots, &from->lots);
}

static bool check_city(validation *run, int threads) {
    const size_t count = run->city->tables.districts.count;
#pragma omp parallel num_threads(threads)
    {
        cnb_arena arena = {0};
        findings found = {0};
        /* The network is one job. The last thread takes it, which leaves the first free to report progress. */
        if (omp_get_thread_num() == omp_get_num_threads() - 1 && !check_network(run, &found))
            run->failed = true;
#pragma omp for schedule(dynamic) nowait
        for (size_t district = 0; district < count; district++)
            if (!run->failed)
                check_district(run, district, &arena, &found);
#pragma omp critical(cnb_validation_findings)
        merge_findings(&run->found, &found);
        cnb_arena_free(&arena);
    }
    return !run->failed;
}

bool cnb_validate(const cnb_city *city, int threads, cnb_progress progress, cnb_validation *result, cnb_error *error) {
    *result = (cnb_validation){0};
    validation run = {.city = city, .progress = progress, .network = &result->network};
    const int team = cnb_thread_count(threads);
    cnb_arena arena = {0};
    const bool done = index_districts(&run, team, &arena) && check_city(&run, team);
    cnb_arena_free(&arena);
    if (!done)
        return CNB_OUT_OF_MEMORY(error, "checking the city");
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++) {
        result->faults[kind] = run.found.faults[kind];
        result->fault_count += result->faults[kind].count;
    }
    for (int road_class = 0; road_class < CNB_ROAD_CLASS_COUNT; road_class++)
        result->roads[road_class] = cnb_sum_up_roads(&run.found.roads[road_class]);
    result->lots = cnb_sum_up_lots(&run.found.lots);
    return true;
}
