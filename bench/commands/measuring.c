#include "commands/measuring.h"

#include "build_facts.h"

#include <conurb/kernels.h>
#include <conurb/output_file.h>
#ifdef CNB_WITH_RENDER
#include <conurb/render.h>
#endif

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

bool cnb_read_number(const cnb_arguments *arguments, const char *option, double least, double most, bool whole,
                     double *value, cnb_error *error) {
    const char *text = cnb_option_value(arguments, option);
    if (!text)
        return true;
    char *end;
    *value = strtod(text, &end);
    return (end != text && !*end && *value >= least && *value <= most && (!whole || *value == floor(*value))) ||
           CNB_FAIL(error, CNB_BAD_INPUT, "--%s is \"%s\"; it must be a %snumber from %g to %g", option, text,
                    whole ? "whole " : "", least, most);
}

bool cnb_read_least_time(const cnb_arguments *arguments, cnb_least_time *least, cnb_error *error) {
    const char *text = cnb_option_value(arguments, "benchmark_min_time");
    *least = (cnb_least_time){.seconds = -1};
    if (!text)
        return true;
    char *end;
    const double value = strtod(text, &end);
    const bool counted = strcmp(end, "x") == 0 && value >= 1 && value <= 1e9 && value == floor(value);
    const bool timed = end != text && (!*end || strcmp(end, "s") == 0) && value >= 0 && value <= 3600;
    *least = (cnb_least_time){timed ? value : 0, counted ? (size_t)value : 0};
    return counted || timed ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "--benchmark_min_time is \"%s\"; it must be seconds up to 3600, as in 0.5s, "
                    "or iterations, as in 20x",
                    text);
}

const cnb_param *cnb_view_param_in(const cnb_settings *settings) {
    for (size_t i = 0; i < cnb_param_count; i++)
        if (settings->given[i] && cnb_param_table[i].param_class & (CNB_LOOK_PARAM | CNB_DRAW_PARAM))
            return &cnb_param_table[i];
    return NULL;
}

bool cnb_refuse_view_params(const cnb_settings *flags, cnb_error *error) {
    const cnb_param *param = cnb_view_param_in(flags);
    return !param ||
           CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" has no bearing on generation; use --measure render", param->name);
}

static bool read_formats(cnb_measuring *job, cnb_error *error) {
    const char *format = cnb_option_value(job->arguments, "benchmark_format");
    const char *out = cnb_option_value(job->arguments, "benchmark_out");
    const char *out_format = cnb_option_value(job->arguments, "benchmark_out_format");
    if (out_format && !out)
        return CNB_FAIL(error, CNB_BAD_INPUT, "--benchmark_out_format needs --benchmark_out");
    if (!out_format)
        out_format = out && cnb_has_ending(out, ".csv") ? "csv" : "json";
    return cnb_names_choose(cnb_result_format_names, "format", format ? format : "console", &job->format, error) &&
           cnb_names_choose(cnb_result_format_names, "format", out_format, &job->out_format, error) &&
           cnb_check_output(job->arguments, out, NULL, error);
}

static bool describe_machine(cnb_measuring *job, cnb_error *error) {
    const cnb_params params = cnb_settings_resolve(&job->workload);
    const cnb_kernels *kernels = cnb_kernels_for(params.isa, error);
    if (!kernels)
        return false;
#ifdef CNB_WITH_RENDER
    if (!cnb_names_choose(cnb_render_path_names(), "render path", params.path, &(int){0}, error))
        return false;
#endif
    char date[32], cpu[128];
    strftime(date, sizeof date, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &(struct tm){0}));
    cnb_cpu_name(cpu, sizeof cpu);
    json_t *facts = json_pack("{ss ss si ss ss ss ss ss ss si ss si so}", "date", date, "executable", "conurb-bench",
                              "conurb_result_version", CNB_RESULT_FORMAT_VERSION, "version", CNB_VERSION, "commit",
                              cnb_build.commit, "compiler", cnb_build.compiler, "flags", cnb_build.flags,
                              "library_build_type", cnb_build.type, "cpu", cpu, "num_cpus",
                              (int)sysconf(_SC_NPROCESSORS_ONLN), "isa", cnb_isa_name(kernels->isa), "threads",
                              cnb_thread_count((int)params.threads), "workload", cnb_workload_json(&job->workload));
    return json_object_update_new(job->results.context, facts) == 0 || CNB_OUT_OF_MEMORY(error, "the results");
}

bool cnb_measuring_open(const cnb_arguments *arguments, size_t usual_repetitions, cnb_measuring *job,
                        cnb_error *error) {
    *job = (cnb_measuring){.arguments = arguments};
    double repetitions = (double)usual_repetitions;
    const bool done = cnb_results_init(&job->results, error) &&
                      cnb_workload_read(arguments, arguments->inputs[0], &job->workload, error) &&
                      cnb_read_number(arguments, "benchmark_repetitions", 1, CNB_MAX_RUNS, true, &repetitions, error) &&
                      cnb_read_least_time(arguments, &job->least, error) && read_formats(job, error) &&
                      describe_machine(job, error);
    job->repetitions = done ? (size_t)repetitions : 0;
    return done;
}

void cnb_measuring_close(cnb_measuring *job) {
    cnb_results_free(&job->results);
    cnb_workload_free(&job->workload);
    free(job->rows.rows);
}

static bool run_row(cnb_measuring *job, const cnb_row *row, const uint64_t *seed, cnb_scratch_folder *folder,
                    cnb_error *error) {
    cnb_bench bench = {.params = cnb_settings_resolve(&row->settings),
                       .settings = &row->settings,
                       .detail = row->detail,
                       .least = job->least.seconds < 0 ? (cnb_least_time){row->usual_seconds, 0} : job->least,
                       .folder = folder,
                       .context = job->results.context,
                       .earlier_runs = json_object_get(job->results.rows, row->name)};
    if (seed)
        bench.params.seed = *seed;
    json_t *run = cnb_bench_repeat(row->measure, &bench, error);
    if (!run)
        return CNB_FAIL_IN(error, "%s", row->name);
    if (seed)
        json_object_set_new(run, "seed", json_sprintf("%llu", (unsigned long long)*seed));
    return cnb_results_add(&job->results, row->name, run, error);
}

/* What was measured before a failure or Ctrl-C, beside the file asked for so as not to replace whole results. */
static void keep_partial_results(const cnb_measuring *job) {
    const char *out = cnb_option_value(job->arguments, "benchmark_out");
    char path[PATH_MAX];
    if (json_object_size(job->results.rows) == 0)
        return;
    snprintf(path, sizeof path, "%s.partial", out ? out : "");
    if (out && cnb_output_print(path, cnb_result_formats[job->out_format].print, &job->results, &(cnb_error){0}))
        fprintf(stderr, "conurb-bench: what was measured so far is in %s\n", path);
    cnb_result_formats[job->format].print(&job->results, stdout);
}

bool cnb_run_rounds(cnb_measuring *job, cnb_round_plan plan, cnb_error *error) {
    const size_t count = job->rows.count;
    size_t order[CNB_MAX_ROWS];
    for (size_t i = 0; i < count; i++) {
        if (!cnb_workload_check(&job->rows.rows[i].settings, error))
            return CNB_FAIL_IN(error, "%s", job->rows.rows[i].name);
        order[i] = i;
    }
    cnb_scratch_folder folder = {""};
    cnb_progress_line line;
    const cnb_progress progress = cnb_progress_begin(&line, "");
    bool done = true;
    for (size_t round = 0; done && round < job->repetitions; round++) {
        const uint64_t seed = plan.first_seed + (plan.seed_count ? round % plan.seed_count : 0);
        for (size_t i = 0; done && i < count; i++) {
            /* The first round keeps the rows' order, which the results take from it. */
            const size_t other = plan.shuffled && round > 0 ? i + (size_t)lrand48() % (count - i) : i;
            const size_t chosen = order[other];
            order[other] = order[i];
            order[i] = chosen;
            if (plan.drawing_rounds && round >= plan.drawing_rounds && job->rows.rows[chosen].draws)
                continue;
            line.doing = job->rows.rows[chosen].name;
            cnb_report_progress(progress, round * count + i, job->repetitions * count);
            done = run_row(job, &job->rows.rows[chosen], plan.seed_count ? &seed : NULL, &folder, error);
        }
    }
    cnb_progress_end(&line);
    cnb_scratch_remove(&folder);
    if (!done)
        keep_partial_results(job);
    return done;
}

static void print_context(const cnb_results *results) {
    printf("%s, %s, %d threads; %s %s, commit %s\n", cnb_context_text(results, "cpu"), cnb_context_text(results, "isa"),
           (int)json_integer_value(json_object_get(results->context, "threads")), cnb_context_text(results, "compiler"),
           cnb_context_text(results, "library_build_type"), cnb_context_text(results, "commit"));
    if (*cnb_context_text(results, "device"))
        printf("%s; %s\n", cnb_context_text(results, "device"), cnb_context_text(results, "driver"));
    printf("\n");
}

bool cnb_measuring_write(const cnb_measuring *job, bool (*summary)(const cnb_results *, cnb_table_style, FILE *),
                         cnb_error *error) {
    const char *out = cnb_option_value(job->arguments, "benchmark_out");
    /* stdout is written even if the file cannot be, so that the measurements are not lost. */
    const bool saved = !out || cnb_output_print(out, cnb_result_formats[job->out_format].print, &job->results, error);
    const bool console = strcmp(cnb_result_formats[job->format].name, "console") == 0;
    if (console)
        print_context(&job->results);
    const bool printed = console && summary ? summary(&job->results, CNB_PLAIN_TEXT, stdout)
                                            : cnb_result_formats[job->format].print(&job->results, stdout);
    return saved && (printed || CNB_OUT_OF_MEMORY(error, "the results"));
}
