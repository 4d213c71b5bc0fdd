#include "pipeline/dead_ends.h"
#include "pipeline/extent.h"
#include "pipeline/survey.h"
#include "redraw/redraw.h"

#include <omp.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

const char *const cnb_stage_names[CNB_STAGE_COUNT] = {"land", "plan",      "ground", "streets", "blocks",
                                                      "lots", "buildings", "hash",   "store"};

/* Room beyond the estimate. Pages that stay untouched cost nothing, and a city that outgrows it is moved. */
#define SPARE_ROOM 1.15

typedef struct {
    cnb_crew crew;
    cnb_landscape land;
    const cnb_generate_options *options;
    cnb_city *city;
    cnb_generate_report *report;
    bool *delivered; /* for each district */
    atomic_size_t delivered_count;
    atomic_bool failed;
    cnb_error *error;
} generation;

bool cnb_discard_rows(void *context, size_t district, const cnb_tables *rows, cnb_error *error) {
    return true;
}

static bool check_memory(const double rows[CNB_TABLE_COUNT], cnb_error *error) {
    double bytes = 0;
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        bytes += rows[table] * (double)cnb_row_bytes(table);
    if (bytes < 32e6)
        return true; /* asking would take a good part of the time that such a city does */
    const double available = (double)cnb_memory_available();
    return bytes * 1.05 < available ||
           CNB_FAIL(error, CNB_FAILED,
                    "a city of %.0f buildings needs at least %.2f GB of memory, and %.2f GB is available; ask for a "
                    "smaller one",
                    rows[CNB_BUILDINGS], bytes * 1.05e-9, available * 1e-9);
}

static bool make_plan(generation *run, cnb_error *error) {
    const cnb_params *params = run->crew.measures->params;
    const bool in_memory = !run->options->sink;
    const double asked = cnb_has_count(params) ? (double)params->buildings : 0;
    double rows[CNB_TABLE_COUNT] = {[CNB_LOTS] = asked, [CNB_BUILDINGS] = asked};
    cnb_arena arena = {0};
    cnb_zoning zoning = {0};
    const bool done =
        (!in_memory || check_memory(rows, error)) &&
        cnb_choose_extent(&run->crew, &zoning, rows, &run->report->stage_seconds[CNB_STAGE_LAND], error) &&
        cnb_build_plan(run->crew.measures, &run->land.tables, &zoning, &arena, run->city, error) &&
        (cnb_cut_back_dead_ends(&run->crew, &run->city->tables) || CNB_OUT_OF_MEMORY(error, "the plan")) &&
        cnb_redraw_plan(&run->crew, run->city, run->options->warner, error) &&
        (!in_memory || cnb_survey_redrawn(&run->crew, &run->city->tables, &zoning, rows) ||
         CNB_OUT_OF_MEMORY(error, "the plan")) &&
        (!in_memory || check_memory(rows, error));
    cnb_arena_free(&arena);
    free(zoning.zones);
    if (!done || !in_memory)
        return done;
    size_t capacity[CNB_TABLE_COUNT];
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        capacity[table] = (size_t)(rows[table] * SPARE_ROOM) + 1024;
    /* Too few districts have depths for a sample to say how many. */
    capacity[CNB_DEPTHS] = capacity[CNB_GROUND];
    return cnb_city_reserve(run->city, CNB_DISTRICT_TABLES, capacity, error);
}

/* Leaves the district undelivered if the city's columns are full. */
static bool deliver(generation *run, size_t index, const cnb_tables *rows, cnb_error *error) {
    const cnb_generate_options *options = run->options;
    if (options->sink) {
        for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
            run->city->tables.districts.rows[table][index] = (uint32_t)cnb_row_count(rows, table);
        if (!options->sink(options->sink_context, index, rows, error))
            return false;
    } else if (!cnb_city_append(run->city, index, rows)) {
        return true;
    }
    run->delivered[index] = true;
    const size_t done = atomic_fetch_add_explicit(&run->delivered_count, 1, memory_order_relaxed) + 1;
    if (omp_get_thread_num() == 0)
        cnb_report_progress(options->progress, done, run->city->tables.districts.count);
    return true;
}

static void note_times(const generation *run, size_t index, const double *ended, double *seconds) {
    const int thread = omp_get_thread_num();
    cnb_trace(run->options->tracer,
              (cnb_span){"district", thread, (int64_t)index, ended[CNB_STAGE_PLAN], ended[CNB_STAGE_COUNT - 1]});
    for (int stage = CNB_STAGE_PLAN + 1; stage < CNB_STAGE_COUNT; stage++) {
        seconds[stage] += ended[stage] - ended[stage - 1];
        cnb_trace(run->options->tracer, (cnb_span){cnb_stage_names[stage], thread, -1, ended[stage - 1], ended[stage]});
    }
}

static bool make_one(generation *run, size_t index, double seconds[CNB_STAGE_COUNT], cnb_error *error) {
    const cnb_crew *crew = &run->crew;
    cnb_district district = cnb_start_district(crew);
    double ended[CNB_STAGE_COUNT] = {[CNB_STAGE_PLAN] = cnb_wall_seconds()};
    if (!cnb_brief_district(&run->city->params, &run->city->tables, index, district.arena, &district.brief) ||
        !cnb_make_district(&district, ended))
        return CNB_OUT_OF_MEMORY(error, "a district");

    const cnb_districts *districts = &run->city->tables.districts;
    districts->z_mm[index] = district.brief.origin.z_mm;
    districts->ground_column[index] = district.ground.column;
    districts->ground_row[index] = district.ground.row;
    districts->ground_columns[index] = (uint16_t)district.ground.columns;
    const uint32_t *roads = run->city->tables.borders.main_road + districts->border_first[index];
    for (size_t i = 0; i < district.brief.road_count; i++)
        if (district.brief.roads[i].held)
            run->city->tables.main_roads.pieces[roads[i]] = district.brief.roads[i].route.pieces;
    districts->hash[index] = cnb_district_hash(&district.rows, crew->kernels->hash);
    ended[CNB_STAGE_HASH] = cnb_wall_seconds();
    const bool done = deliver(run, index, &district.rows, error);
    ended[CNB_STAGE_STORE] = cnb_wall_seconds();
    note_times(run, index, ended, seconds);
    return done;
}

static bool make_undelivered(generation *run) {
    const size_t count = run->city->tables.districts.count;
#pragma omp parallel num_threads(run->crew.threads)
    {
        double seconds[CNB_STAGE_COUNT] = {0};
        cnb_error cause;
#pragma omp for schedule(dynamic, count / 1024 + 1) nowait
        for (size_t index = 0; index < count; index++)
            if (!run->delivered[index] && !atomic_load_explicit(&run->failed, memory_order_relaxed) &&
                !make_one(run, index, seconds, &cause) && !atomic_exchange(&run->failed, true))
                *run->error = cause;
#pragma omp critical(cnb_generate_report)
        {
            run->report->threads = omp_get_num_threads();
            for (int stage = 0; stage < CNB_STAGE_COUNT; stage++)
                run->report->stage_seconds[stage] += seconds[stage] / omp_get_num_threads();
        }
    }
    return !run->failed;
}

static bool make_districts(generation *run, cnb_error *error) {
    cnb_city *city = run->city;
    run->delivered = calloc(city->tables.districts.count + 1, sizeof *run->delivered);
    if (!run->delivered)
        return CNB_OUT_OF_MEMORY(error, "the plan");
    bool done = make_undelivered(run);
    while (done && run->delivered_count < city->tables.districts.count) {
        size_t capacity[CNB_TABLE_COUNT];
        for (int table = 0; table < CNB_TABLE_COUNT; table++)
            capacity[table] = city->capacity[table] + city->capacity[table] / 2;
        done = cnb_city_reserve(city, CNB_DISTRICT_TABLES, capacity, error) && make_undelivered(run);
    }
    free(run->delivered);
    return done;
}

static bool make_city(generation *run, double start, cnb_error *error) {
    if (!make_plan(run, error))
        return false;
    const double planned = cnb_wall_seconds();
    const double landed = start + run->report->stage_seconds[CNB_STAGE_LAND];
    run->report->stage_seconds[CNB_STAGE_PLAN] = planned - landed;
    cnb_trace(run->options->tracer, (cnb_span){cnb_stage_names[CNB_STAGE_LAND], 0, -1, start, landed});
    cnb_trace(run->options->tracer, (cnb_span){cnb_stage_names[CNB_STAGE_PLAN], 0, -1, landed, planned});
    if (!make_districts(run, error))
        return false;
    run->city->digest = cnb_plan_digest(&run->city->tables);
    return true;
}

bool cnb_generate_with(const cnb_params *params, const cnb_generate_options *options, cnb_city **city,
                       cnb_generate_report *report, cnb_error *error) {
    const double start = cnb_wall_seconds();
    *city = NULL;
    const cnb_kernels *kernels = cnb_params_check(params, error) ? cnb_kernels_for(params->isa, error) : NULL;
    if (!kernels)
        return false;
    cnb_measures measures = cnb_measure(params, INFINITY);
    const int threads = cnb_thread_count((int)params->threads);
    const size_t arena_bytes = (size_t)threads * sizeof(cnb_arena);
    *report = (cnb_generate_report){.isa = kernels->isa};
    generation run = {.crew = {&measures, &run.land, kernels, threads, aligned_alloc(_Alignof(cnb_arena), arena_bytes)},
                      .options = options,
                      .city = cnb_city_create(params),
                      .report = report,
                      .error = error};
    if (run.crew.arenas)
        memset(run.crew.arenas, 0, arena_bytes);
    const bool done =
        run.crew.arenas && run.city ? make_city(&run, start, error) : CNB_OUT_OF_MEMORY(error, "the city");

    for (int thread = 0; run.crew.arenas && thread < threads; thread++)
        cnb_arena_free(&run.crew.arenas[thread]);
    free(run.crew.arenas);
    cnb_free_landscape(&run.land);
    if (done)
        *city = run.city;
    else
        cnb_city_free(run.city);
    report->total_seconds = cnb_wall_seconds() - start;
    return done;
}

bool cnb_generate(const cnb_params *params, cnb_city **city, cnb_error *error) {
    cnb_generate_report report;
    return cnb_generate_with(params, &(cnb_generate_options){0}, city, &report, error);
}
