/* What a benchmark function is given. Each call of it is one repetition, in a process of its own:
 *
 *     static bool measure_thing(cnb_bench *bench, cnb_error *error) {
 *         (prepare)
 *         while (cnb_bench_next(bench))
 *             (do the thing once, as bench->params say)
 *         cnb_bench_count(bench, "bytes", ...);
 *         cnb_bench_add_work(bench, &what_was_asked, sizeof what_was_asked);
 *         return true;
 *     }
 */
#pragma once

#include "process.h"

#include <conurb/generate.h>

#include <jansson.h>

/* How long a repetition goes on. */
typedef struct {
    double seconds;
    size_t iterations; /* if not zero, this many instead */
} cnb_least_time;

/* Iterations are timed in laps, and a repetition's time is its median lap's. A virtual machine's host stalls one
 * iteration in several, and a mean would carry each stall. */
enum { CNB_MAX_LAPS = 1024 };

typedef struct {
    cnb_params params;
    const cnb_settings *settings; /* which of them were asked for */
    const void *detail;           /* from the benchmark's table entry */
    cnb_least_time least;
    cnb_scratch_folder *folder;
    json_t *context;            /* of the results; a row may add to it */
    const json_t *earlier_runs; /* of the same row, or NULL */
    json_t *run;
    uint64_t work;

    size_t iterations;
    double wall_seconds; /* of them all */
    bool warm;
    double wall_start, cpu_start;
    size_t lap_iterations; /* in the lap under way */
    size_t lap_count;
    double lap_wall_seconds[CNB_MAX_LAPS], lap_cpu_seconds[CNB_MAX_LAPS]; /* an iteration */
} cnb_bench;

typedef bool cnb_benchmark_fn(cnb_bench *bench, cnb_error *error);

/* True for one untimed warm-up, and then for as long as timed iterations are wanted. */
bool cnb_bench_next(cnb_bench *bench);
/* Ends the lap, and stops the clocks until the next iteration. */
void cnb_bench_pause(cnb_bench *bench);

/* For work that has its own clocks: add laps, with their total times, until there are enough. */
void cnb_bench_add_lap(cnb_bench *bench, double wall_seconds, double cpu_seconds, size_t iterations);
/* Of an iteration. */
double cnb_bench_seconds(const cnb_bench *bench);
bool cnb_bench_has_enough(const cnb_bench *bench);

void cnb_bench_count(cnb_bench *bench, const char *counter, uint64_t value);
void cnb_bench_note(cnb_bench *bench, const char *figure, double value);
/* Adds to the digest of what was asked for. Rows are compared only if theirs agree. */
void cnb_bench_add_work(cnb_bench *bench, const void *bytes, size_t size);
/* Adds the look parameters to it. */
void cnb_bench_add_view(cnb_bench *bench);
/* Makes the city of bench->params, on its real ground if it has any. */
bool cnb_bench_generate(const cnb_bench *bench, const cnb_generate_options *options, cnb_city **city, cnb_error *error);
/* The city's counters, and its digest as work. */
void cnb_bench_count_city(cnb_bench *bench, const cnb_city *city);

/* Runs one repetition in a child process, so that no row inherits another's memory, threads or driver. The caller must
 * not have started OpenMP threads, and sets the fields up to `earlier_runs`. Returns the run, to be released. */
json_t *cnb_bench_repeat(cnb_benchmark_fn *measure, cnb_bench *bench, cnb_error *error);
