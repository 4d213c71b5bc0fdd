/* Generation, and the floor that it is measured against. */
#include "rows/benchmarks.h"

#include "results/results.h"

#include <conurb/elevation.h>

#include <math.h>
#include <string.h>

enum { FLOOR_BYTES_A_BUILDING = 100, FLOOR_TRIES = 3 };

static bool has_room_for_floor(size_t bytes, cnb_error *error) {
    return bytes < cnb_memory_available() || CNB_OUT_OF_MEMORY(error, "the floor");
}

typedef struct {
    double wall_seconds, cpu_seconds;
} fill_time;

/* Keeps the best time, since the floor is the machine's limit and not its habit. It goes a huge page at a time, so that
 * each is filled while the kernel's zeros are still in cache. */
static bool fill_fresh_memory(size_t bytes, int threads, fill_time *best, cnb_error *error) {
    const double cpu_start = cnb_cpu_seconds(), start = cnb_wall_seconds();
    cnb_mapping memory;
    if (!cnb_map_memory(bytes, &memory))
        return CNB_OUT_OF_MEMORY(error, "the floor");
#pragma omp parallel for num_threads(threads) schedule(dynamic) if (bytes > CNB_HUGE_PAGE_BYTES)
    for (size_t offset = 0; offset < bytes; offset += CNB_HUGE_PAGE_BYTES)
        memset(memory.bytes + offset, 1, bytes - offset < CNB_HUGE_PAGE_BYTES ? bytes - offset : CNB_HUGE_PAGE_BYTES);
    const double seconds = cnb_wall_seconds() - start;
    if (seconds < best->wall_seconds)
        *best = (fill_time){seconds, cnb_cpu_seconds() - cpu_start};
    cnb_unmap(&memory);
    return true;
}

bool cnb_measure_floor(cnb_bench *bench, cnb_error *error) {
    const size_t bytes = FLOOR_BYTES_A_BUILDING * bench->params.buildings;
    const int threads = cnb_thread_count((int)bench->params.threads);
    fill_time best = {INFINITY};
    if (!has_room_for_floor(bytes, error))
        return false;
    while (cnb_bench_next(bench))
        if (!fill_fresh_memory(bytes, threads, &best, error))
            return false;
    bench->lap_count = 1;
    bench->lap_wall_seconds[0] = best.wall_seconds;
    bench->lap_cpu_seconds[0] = best.cpu_seconds;
    cnb_bench_count(bench, "buildings", bench->params.buildings);
    cnb_bench_count(bench, "bytes", bytes);
    cnb_bench_add_work(bench, &bytes, sizeof bytes);
    return true;
}

/* The best of a few fills now and of all the earlier repetitions', since a disturbed floor would flatter the ratio. */
static bool note_floor(cnb_bench *bench, size_t buildings, int threads, cnb_error *error) {
    const size_t bytes = FLOOR_BYTES_A_BUILDING * buildings;
    if (bytes == 0 || !has_room_for_floor(bytes, error))
        return true; /* a city can fit where its floor does not */
    const bool same_size = cnb_run_median(bench->earlier_runs, "buildings") == (double)buildings;
    fill_time best = {same_size ? fmin(cnb_run_quantile(bench->earlier_runs, "floor_ms", 0) / 1000, INFINITY)
                                : INFINITY};
    for (int attempt = 0; attempt < FLOOR_TRIES; attempt++)
        if (!fill_fresh_memory(bytes, threads, &best, error))
            return false;
    cnb_bench_note(bench, "floor_ms", 1000 * best.wall_seconds);
    cnb_bench_note(bench, "floor_ratio", cnb_bench_seconds(bench) / best.wall_seconds);
    return true;
}

/* Makes one more city, or none when there have been enough. As in `conurb generate`, real ground is opened off the
 * clock and read on it; it is opened afresh because it keeps what it has read. */
static bool time_next_city(cnb_bench *bench, cnb_city **city, cnb_generate_report *report, cnb_error *error) {
    cnb_params grounded = bench->params;
    *city = NULL;
    const bool done =
        cnb_elevation_open(&grounded, error) &&
        (!cnb_bench_next(bench) || cnb_generate_with(&grounded, &(cnb_generate_options){0}, city, report, error));
    cnb_bench_pause(bench);
    cnb_elevation_close(&grounded);
    return done;
}

bool cnb_measure_generate(cnb_bench *bench, cnb_error *error) {
    double stage_ms[CNB_STAGE_COUNT] = {0};
    cnb_generate_report report = {0};
    size_t buildings = 0;
    for (;;) {
        cnb_city *city;
        if (!time_next_city(bench, &city, &report, error))
            return false;
        if (!city)
            break;
        if (bench->iterations == 0) {
            cnb_bench_count_city(bench, city);
            buildings = cnb_city_rows(city, CNB_BUILDINGS);
        }
        for (int stage = 0; bench->iterations > 0 && stage < CNB_STAGE_COUNT; stage++)
            stage_ms[stage] += 1000 * report.stage_seconds[stage];
        cnb_city_free(city);
    }
    cnb_bench_count(bench, "peak_memory", cnb_memory_peak());
    for (int stage = 0; stage < CNB_STAGE_COUNT; stage++) {
        char name[64];
        snprintf(name, sizeof name, "stage_%s_ms", cnb_stage_names[stage]);
        cnb_bench_note(bench, name, stage_ms[stage] / (double)bench->iterations);
    }
    return note_floor(bench, buildings, report.threads, error);
}
