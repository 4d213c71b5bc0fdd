/* `ab`: two programs, run in pairs until each row's verdict is clear. */
#include "commands/judging.h"

#include <conurb/output_file.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_LOOK_PAIRS = 8, MOST_WORDS = CNB_MAX_PARAMS + 8 };
#define LOOK_GROWTH 1.5
#define USUAL_SECONDS_A_ROW 60.0
#define USUAL_MOST_SECONDS 600.0

typedef struct {
    char *name;
    bool on_side[2];
    size_t pairs, judged_pairs, looks;
    double seconds;
    bool settled;
} contest_row;

typedef struct {
    const cnb_arguments *arguments;
    cnb_flag_list workload;
    size_t drawing_count;
    bool has_catalogue;
    cnb_path lists; /* a scene of those, since no flag can carry one */
    cnb_rules rules;
    cnb_results sides[2];
    cnb_scratch_folder folder;
    unsigned most_seconds; /* for one run of a program */
    size_t count;
    contest_row rows[CNB_MAX_ROWS];
    cnb_verdict *verdicts;
} contest;

static bool has_lists(const contest *match) {
    return match->drawing_count > 0 || match->has_catalogue;
}

/* `flags` ends at a NULL. */
static bool run_side(contest *match, int side, const char *const *flags, cnb_error *error) {
    const char *program = match->arguments->inputs[side], *words[MOST_WORDS] = {program};
    char local[PATH_MAX];
    snprintf(local, sizeof local, "./%s", program);
    if (!strchr(program, '/') && access(local, X_OK) == 0)
        words[0] = local;
    size_t count = 1;
    while (*flags)
        words[count++] = *flags++;
    for (size_t i = 0; i < match->workload.count; i++)
        words[count++] = match->workload.words[i];
    words[count] = has_lists(match) ? match->lists.text : NULL;
    return cnb_run_program(words, match->most_seconds, &match->folder, error);
}

static bool note_row(contest *match, int side, const char *name, cnb_error *error) {
    size_t index = 0;
    while (index < match->count && strcmp(match->rows[index].name, name) != 0)
        index++;
    if (index == CNB_MAX_ROWS)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there are over %d rows; use a filter", CNB_MAX_ROWS);
    if (index == match->count)
        match->rows[match->count++].name = strdup(name);
    match->rows[index].on_side[side] = true;
    return match->rows[index].name || CNB_OUT_OF_MEMORY(error, "the rows");
}

/* The filter is applied here, over a full list, so that a row which only one side has is seen to be missing. */
static bool list_side(contest *match, int side, const cnb_row_filter *filter, bool everything, cnb_error *error) {
    const char *flags[] = {"--benchmark_list_tests=true", everything ? "--benchmark_filter=." : NULL, NULL};
    cnb_path path;
    if (!run_side(match, side, flags, error) || !cnb_scratch_path(&match->folder, "stdout", &path, error))
        return false;
    FILE *list = fopen(path.text, "re");
    char name[1024];
    bool done = true;
    while (done && list && fgets(name, sizeof name, list)) {
        name[strcspn(name, "\r\n")] = '\0';
        done = !*name || !cnb_row_filter_passes(filter, name) || note_row(match, side, name, error);
    }
    if (list)
        fclose(list);
    return done;
}

static bool list_rows(contest *match, cnb_error *error) {
    const char *pattern = cnb_option_value(match->arguments, "benchmark_filter");
    const bool everything = pattern && *pattern && *pattern != '-';
    cnb_row_filter *filter;
    const bool done = cnb_row_filter_open(pattern, &filter, error) && list_side(match, 0, filter, everything, error) &&
                      list_side(match, 1, filter, everything, error);
    cnb_row_filter_close(filter);
    if (done && match->count == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "neither program lists a row that matches \"%s\"",
                        pattern ? pattern : "");
    return done;
}

static void filter_flag(const char *name, char *flag) {
    flag = stpcpy(flag, "--benchmark_filter=^");
    for (; *name; name++) {
        if (strchr(".[\\()*+?{|^$", *name))
            *flag++ = '\\';
        *flag++ = *name;
    }
    stpcpy(flag, "$");
}

/* A benchmark may set its own repetitions, whatever the flag says; a sample is then its first. */
static bool take_run(contest *match, int side, const char *name, const char *path, cnb_error *error) {
    cnb_results taken;
    bool done = cnb_results_init(&taken, error) && cnb_results_read(path, &taken, error);
    json_t *run = json_array_get(json_object_get(taken.rows, name), 0);
    done = done && (run || CNB_FAIL(error, CNB_BAD_INPUT, "it wrote no result for %s", name)) &&
           cnb_results_add(&match->sides[side], name, json_incref(run), error);
    json_object_update(match->sides[side].context, taken.context);
    cnb_results_free(&taken);
    return done || CNB_FAIL_IN(error, "%s", match->arguments->inputs[side]);
}

static bool sample_side(contest *match, int side, const char *name, cnb_error *error) {
    const char *least = cnb_option_value(match->arguments, "benchmark_min_time");
    char filter[2100], out[sizeof(cnb_path) + 32], min_time[128];
    cnb_path path;
    if (!cnb_scratch_path(&match->folder, "result.json", &path, error))
        return false;
    remove(path.text);
    filter_flag(name, filter);
    snprintf(out, sizeof out, "--benchmark_out=%s", path.text);
    snprintf(min_time, sizeof min_time, "--benchmark_min_time=%s", least ? least : "0.05");
    const char *flags[] = {filter, out, min_time, "--benchmark_out_format=json", "--benchmark_repetitions=1", NULL};
    return run_side(match, side, flags, error) && take_run(match, side, name, path.text, error);
}

static cnb_comparison comparison_of(const contest *match) {
    return (cnb_comparison){&match->rules, &match->sides[0], &match->sides[1], true};
}

static void look(contest *match, size_t index) {
    contest_row *row = &match->rows[index];
    cnb_verdict *verdict = &match->verdicts[index];
    const cnb_comparison comparison = comparison_of(match);
    /* One pair can show a wrong picture or a counter's growth, but has no interval, so that look risks nothing. */
    row->looks += row->pairs > 1;
    row->judged_pairs = row->pairs;
    cnb_judge_row(&comparison, row->name,
                  CNB_RISK / (double)match->count * cnb_share_for_look(row->looks ? row->looks : 1), verdict);
    row->settled = verdict->outcome != CNB_TOO_NOISY || row->pairs == CNB_MAX_RUNS;
    for (size_t i = 0; verdict->outcome == CNB_SAME && i < match->rules.count; i++)
        row->settled &=
            !(match->rules.metrics[i].gated && verdict->metrics[i].may_be_better) || row->pairs == CNB_MAX_RUNS;
}

static bool sample_pair(contest *match, size_t index, cnb_error *error) {
    contest_row *row = &match->rows[index];
    const int first = (int)(lrand48() >> 8 & 1);
    const double start = cnb_wall_seconds();
    if (!sample_side(match, first, row->name, error) || !sample_side(match, !first, row->name, error))
        return false;
    row->seconds += cnb_wall_seconds() - start;
    row->pairs++;
    const double due = fmin(fmax(FIRST_LOOK_PAIRS, LOOK_GROWTH * (double)row->judged_pairs), CNB_MAX_RUNS);
    if (row->pairs == 1 || (double)row->pairs >= due)
        look(match, index);
    return true;
}

/* The unsettled row that has had the least time, or the count if there is none. */
static size_t next_row(const contest *match, size_t *settled) {
    size_t next = match->count;
    *settled = 0;
    for (size_t i = 0; i < match->count; i++) {
        *settled += match->rows[i].settled;
        if (!match->rows[i].settled && (next == match->count || match->rows[i].seconds < match->rows[next].seconds))
            next = i;
    }
    return next;
}

/* Every row gets one pair, whatever the budget. */
static bool sample_rows(contest *match, double budget_seconds, cnb_error *error) {
    const double end = cnb_wall_seconds() + budget_seconds;
    cnb_progress_line line;
    const cnb_progress progress = cnb_progress_begin(&line, "");
    bool done = true;
    size_t settled, index;
    while (done && (index = next_row(match, &settled)) < match->count &&
           (match->rows[index].pairs == 0 || cnb_wall_seconds() < end)) {
        line.doing = match->rows[index].name;
        cnb_report_progress(progress, settled, match->count);
        const bool first_pair = match->rows[index].pairs == 0;
        done = sample_pair(match, index, error);
        /* As soon as every row has been seen, so that a misspelt metric does not waste the budget. */
        index = next_row(match, &settled);
        if (done && first_pair && index < match->count && match->rows[index].pairs > 0)
            done = cnb_rules_check(&match->rules, match->verdicts, match->count, error);
    }
    cnb_progress_end(&line);
    for (size_t i = 0; done && i < match->count; i++)
        if (match->rows[i].pairs > match->rows[i].judged_pairs)
            look(match, i);
    return done;
}

static bool save_runs(const contest *match, cnb_error *error) {
    const char *path = cnb_option_value(match->arguments, "benchmark_out"), *row;
    if (!path)
        return true;
    cnb_results both = {json_deep_copy(match->sides[1].context), json_object(), json_object()};
    bool whole = json_object_set(both.context, "old", match->sides[0].context) == 0;
    for (int side = 0; side < 2; side++) {
        json_t *runs;
        json_object_foreach (match->sides[side].rows, row, runs) {
            json_t *name = json_sprintf("%s:%s", side ? "new" : "old", row);
            whole &= json_object_set(both.rows, json_string_value(name), runs) == 0;
            json_decref(name);
        }
    }
    const int json = cnb_names_find(cnb_result_format_names, "json");
    whole = whole ? cnb_output_print(path, cnb_result_formats[json].print, &both, error)
                  : CNB_OUT_OF_MEMORY(error, "the results");
    cnb_results_free(&both);
    return whole;
}

static void print_workload(const contest *match, cnb_table_style style) {
    if (match->workload.count == 0 && !has_lists(match))
        return;
    fputs("Workload:", stdout);
    for (size_t i = 0; i < match->workload.count; i++) {
        fputc(' ', stdout);
        cnb_print_escaped(match->workload.words[i], style, stdout);
    }
    if (match->drawing_count > 0)
        printf("%s %zu drawing%s", match->workload.count ? " and" : "", match->drawing_count,
               match->drawing_count == 1 ? "" : "s");
    if (match->has_catalogue)
        printf("%s the scene's own styles", match->workload.count || match->drawing_count ? " and" : "");
    fputs("\n\n", stdout);
}

static bool hold_contest(contest *match, cnb_error *error) {
    double budget = fmin(USUAL_SECONDS_A_ROW * (double)match->count, USUAL_MOST_SECONDS);
    match->verdicts = calloc(match->count, sizeof *match->verdicts);
    if (!match->verdicts)
        return CNB_OUT_OF_MEMORY(error, "the verdicts");
    for (size_t i = 0; i < match->count; i++) {
        contest_row *row = &match->rows[i];
        row->settled = !row->on_side[0] || !row->on_side[1];
        match->verdicts[i] = (cnb_verdict){.row = row->name, .outcome = CNB_INCOMPARABLE};
        snprintf(match->verdicts[i].reason, sizeof match->verdicts[i].reason, "missing from the %s program",
                 row->on_side[0] ? "new" : "old");
    }
    if (!cnb_read_number(match->arguments, "budget", 0, 1e6, false, &budget, error) ||
        !sample_rows(match, budget, error))
        return false;
    const cnb_comparison comparison = comparison_of(match);
    const cnb_table_style style = cnb_read_style(match->arguments);
    print_workload(match, style);
    const bool passed = cnb_conclude(&comparison, match->verdicts, match->count, style, error);
    return save_runs(match, error) && passed;
}

static bool take_workload(contest *match, cnb_error *error) {
    cnb_settings workload;
    bool done = cnb_workload_read(match->arguments, match->arguments->inputs[2], &workload, error) &&
                cnb_workload_check(&workload, error);
    cnb_list_flags(&workload, CNB_ANY_PARAM, &match->workload);
    match->drawing_count = workload.values.drawings.count;
    match->has_catalogue = workload.values.catalogue != NULL;
    if (done && has_lists(match))
        done = cnb_scratch_path(&match->folder, "lists.json", &match->lists, error) &&
               cnb_write_scene(cnb_drawings_json(&workload.values.drawings), match->lists.text, error);
    cnb_workload_free(&workload);
    return done;
}

static bool prepare(contest *match, cnb_error *error) {
    const cnb_arguments *arguments = match->arguments;
    if (arguments->input_count < 2)
        return CNB_FAIL(error, CNB_BAD_INPUT, "usage: %s", arguments->syntax->usage);
    if (!take_workload(match, error))
        return false;
    double timeout = USUAL_MOST_SECONDS;
    if (!cnb_read_number(arguments, "timeout", 1, 1e6, true, &timeout, error) ||
        !cnb_check_output(arguments, cnb_option_value(arguments, "benchmark_out"), ".json", error))
        return false;
    match->most_seconds = (unsigned)timeout;
    return cnb_read_rules(arguments, &match->rules, error) &&
           cnb_read_least_time(arguments, &(cnb_least_time){0}, error) && cnb_results_init(&match->sides[0], error) &&
           cnb_results_init(&match->sides[1], error);
}

static bool run_ab(const cnb_arguments *arguments, cnb_error *error) {
    contest *match = calloc(1, sizeof *match);
    if (!match)
        return CNB_OUT_OF_MEMORY(error, "the rows");
    match->arguments = arguments;
    const bool done = prepare(match, error) && list_rows(match, error) && hold_contest(match, error);
    for (size_t i = 0; i < match->count; i++)
        free(match->rows[i].name);
    cnb_results_free(&match->sides[0]);
    cnb_results_free(&match->sides[1]);
    cnb_scratch_remove(&match->folder);
    free(match->verdicts);
    free(match);
    return done;
}

const cnb_command cnb_ab_command = {
    "ab",
    {.usage = "conurb-bench ab OLD_PROGRAM NEW_PROGRAM [SCENE] [parameters] [options]",
     .summary = "Runs two programs that obey the --benchmark_* flags in pairs, in random order, until each row's\n"
                "verdict is clear. Exits as `compare` does.",
     .param_classes = CNB_ANY_PARAM,
     .most_inputs = 3,
     .options = {CNB_JUDGING_OPTIONS,
                 {"budget", 0, "SECONDS", "When to stop sampling; by default a minute a row, and ten at most."},
                 {"timeout", 0, "SECONDS", "When to give up on one run of a program; by default 600."},
                 {"benchmark_out", 0, "FILE", "Also writes every run, as rows named old:ROW and new:ROW."},
                 CNB_MIN_TIME_OPTION}},
    run_ab};
