/* `compare`: two result files. */
#include "commands/judging.h"

#include <stdlib.h>

/* The names of the rows that either side has and that pass the filter, as the keys of an object. */
static bool list_rows(const cnb_arguments *arguments, const cnb_results sides[2], json_t *names, cnb_error *error) {
    const char *pattern = cnb_option_value(arguments, "benchmark_filter"), *row;
    cnb_row_filter *filter;
    if (!cnb_row_filter_open(pattern, &filter, error))
        return false;
    bool whole = true;
    for (int side = 0; side < 2; side++) {
        json_t *runs;
        json_object_foreach (sides[side].rows, row, runs) {
            if (cnb_row_filter_passes(filter, row))
                whole &= json_object_set(names, row, json_true()) == 0;
        }
    }
    cnb_row_filter_close(filter);
    if (!whole)
        return CNB_OUT_OF_MEMORY(error, "the rows");
    return json_object_size(names) > 0 || CNB_FAIL(error, CNB_BAD_INPUT, "no row matches \"%s\"", pattern);
}

static bool judge_rows(const cnb_comparison *comparison, json_t *names, cnb_table_style style, cnb_error *error) {
    const size_t count = json_object_size(names);
    cnb_verdict *verdicts = malloc(count * sizeof *verdicts), *next = verdicts;
    if (!verdicts)
        return CNB_OUT_OF_MEMORY(error, "the verdicts");
    const char *row;
    json_t *unused;
    json_object_foreach (names, row, unused) {
        cnb_judge_row(comparison, row, CNB_RISK / (double)count, next++);
    }
    const bool done = cnb_conclude(comparison, verdicts, count, style, error);
    free(verdicts);
    return done;
}

static bool run_compare(const cnb_arguments *arguments, cnb_error *error) {
    if (arguments->input_count != 2)
        return CNB_FAIL(error, CNB_BAD_INPUT, "usage: %s", arguments->syntax->usage);
    cnb_rules rules;
    cnb_results sides[2] = {0};
    json_t *names = json_object();
    bool done = cnb_read_rules(arguments, &rules, error);
    for (int side = 0; done && side < 2; side++)
        done = cnb_results_init(&sides[side], error) && cnb_results_read(arguments->inputs[side], &sides[side], error);
    done = done && list_rows(arguments, sides, names, error) &&
           judge_rows(&(cnb_comparison){&rules, &sides[0], &sides[1], false}, names, cnb_read_style(arguments), error);
    json_decref(names);
    cnb_results_free(&sides[0]);
    cnb_results_free(&sides[1]);
    return done;
}

const cnb_command cnb_compare_command = {
    "compare",
    {.usage = "conurb-bench compare OLD.json NEW.json [options]",
     .summary = "Judges new results against old ones. Exits 1 if a row regressed; else 2 if one cannot be compared;\n"
                "else 3 if one is too noisy to say; else 0.",
     .most_inputs = 2,
     .options = {CNB_JUDGING_OPTIONS}},
    run_compare};
