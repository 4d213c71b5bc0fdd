#include "rows/bench.h"

#include <conurb/command_line.h>
#include <conurb/digest.h>
#include <conurb/elevation.h>
#include <conurb/quantile.h>

#include <inttypes.h>
#include <string.h>

/* Long enough that reading the processor's clock, which is a system call, does not show. */
#define LEAST_LAP_SECONDS 1e-3

void cnb_bench_add_lap(cnb_bench *bench, double wall_seconds, double cpu_seconds, size_t iterations) {
    const size_t lap = bench->lap_count++ % CNB_MAX_LAPS;
    bench->lap_wall_seconds[lap] = wall_seconds / (double)iterations;
    bench->lap_cpu_seconds[lap] = cpu_seconds / (double)iterations;
    bench->wall_seconds += wall_seconds;
    bench->iterations += iterations;
}

static double median_lap(const cnb_bench *bench, const double laps[CNB_MAX_LAPS]) {
    double copy[CNB_MAX_LAPS];
    const size_t count = bench->lap_count < CNB_MAX_LAPS ? bench->lap_count : CNB_MAX_LAPS;
    return count ? cnb_quantile(memcpy(copy, laps, sizeof copy), count, 0.5) : 0;
}

double cnb_bench_seconds(const cnb_bench *bench) {
    return median_lap(bench, bench->lap_wall_seconds);
}

bool cnb_bench_has_enough(const cnb_bench *bench) {
    if (!cnb_not_interrupted(&(cnb_error){0}))
        return true;
    if (bench->least.iterations > 0)
        return bench->iterations >= bench->least.iterations;
    return bench->iterations > 0 && bench->wall_seconds >= bench->least.seconds;
}

void cnb_bench_pause(cnb_bench *bench) {
    if (bench->lap_iterations > 0) {
        const double wall_seconds = cnb_wall_seconds() - bench->wall_start;
        cnb_bench_add_lap(bench, wall_seconds, cnb_cpu_seconds() - bench->cpu_start, bench->lap_iterations);
    }
    bench->lap_iterations = 0;
}

bool cnb_bench_next(cnb_bench *bench) {
    if (!bench->warm) {
        bench->warm = true;
        return true;
    }
    if (bench->iterations + bench->lap_iterations == bench->least.iterations ||
        cnb_wall_seconds() - bench->wall_start >= LEAST_LAP_SECONDS)
        cnb_bench_pause(bench);
    if (bench->lap_iterations == 0) {
        if (cnb_bench_has_enough(bench))
            return false;
        bench->cpu_start = cnb_cpu_seconds();
        bench->wall_start = cnb_wall_seconds();
    }
    bench->lap_iterations++;
    return true;
}

void cnb_bench_count(cnb_bench *bench, const char *counter, uint64_t value) {
    json_object_set_new(bench->run, counter, json_integer((json_int_t)value));
}

void cnb_bench_note(cnb_bench *bench, const char *figure, double value) {
    json_object_set_new(bench->run, figure, json_real(value));
}

void cnb_bench_add_work(cnb_bench *bench, const void *bytes, size_t size) {
    const uint64_t both[2] = {bench->work, cnb_hash_bytes(bytes, size)};
    bench->work = cnb_hash_bytes(both, sizeof both);
}

void cnb_bench_add_view(cnb_bench *bench) {
    for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
        char text[CNB_VALUE_CAPACITY];
        cnb_param_format(param, &bench->params, text);
        if (param->param_class == CNB_LOOK_PARAM)
            cnb_bench_add_work(bench, text, strlen(text));
    }
}

bool cnb_bench_generate(const cnb_bench *bench, const cnb_generate_options *options, cnb_city **city,
                        cnb_error *error) {
    cnb_params grounded = bench->params;
    *city = NULL;
    const bool done = cnb_elevation_open(&grounded, error) &&
                      cnb_generate_with(&grounded, options, city, &(cnb_generate_report){0}, error);
    cnb_elevation_close(&grounded);
    return done;
}

void cnb_bench_count_city(cnb_bench *bench, const cnb_city *city) {
    cnb_bench_count(bench, "buildings", cnb_city_rows(city, CNB_BUILDINGS));
    cnb_bench_count(bench, "bytes", cnb_city_bytes(city));
    cnb_bench_add_work(bench, &city->digest, sizeof city->digest);
}

typedef struct {
    cnb_benchmark_fn *measure;
    cnb_bench *bench;
    cnb_path outcome;
} repetition;

static json_t *finish_run(cnb_bench *bench) {
    if (!json_object_get(bench->run, "peak_memory"))
        cnb_bench_count(bench, "peak_memory", cnb_memory_peak());
    json_t *times = json_pack(
        "{sI sf sf so}", "iterations", (json_int_t)bench->iterations, "real_time", 1000 * cnb_bench_seconds(bench),
        "cpu_time", 1000 * median_lap(bench, bench->lap_cpu_seconds), "work", json_sprintf("%016" PRIx64, bench->work));
    return cnb_json_with(times, json_incref(bench->run));
}

static bool repeat_here(void *context, cnb_error *error) {
    const repetition *job = context;
    cnb_bench *bench = job->bench;
    bench->run = json_object();
    cnb_memory_peak_reset();
    bool done = job->measure(bench, error) && cnb_not_interrupted(error);
    json_t *outcome = done ? json_pack("{so sO}", "run", finish_run(bench), "context", bench->context) : NULL;
    done = done && (json_dump_file(outcome, job->outcome.text, 0) == 0 ||
                    CNB_FAIL(error, CNB_FAILED, "cannot write %s", job->outcome.text));
    json_decref(outcome);
    json_decref(bench->run);
    return done;
}

json_t *cnb_bench_repeat(cnb_benchmark_fn *measure, cnb_bench *bench, cnb_error *error) {
    repetition job = {measure, bench};
    if (!cnb_scratch_path(bench->folder, "run.json", &job.outcome, error) || !cnb_run_apart(repeat_here, &job, error))
        return NULL;
    json_t *outcome = cnb_scratch_json(bench->folder, "run.json", error);
    json_t *run = json_incref(json_object_get(outcome, "run"));
    json_object_update(bench->context, json_object_get(outcome, "context"));
    json_decref(outcome);
    return run;
}
