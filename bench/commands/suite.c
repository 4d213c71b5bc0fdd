/* conurb-bench with no command: the suite. */
#include "commands/measuring.h"

#include <string.h>

static bool read_switch(const cnb_arguments *arguments, const char *option, bool *value, cnb_error *error) {
    static const char *const words[] = {"false", "true", "0", "1", "no", "yes"};
    const char *text = cnb_option_value(arguments, option);
    int index = 0;
    const bool done = !text || cnb_names_choose((cnb_names)CNB_NAME_LIST(words), "switch value", text, &index, error);
    *value = index % 2;
    return done || CNB_FAIL_IN(error, "--%s", option);
}

/* The suite's largest city does not fit on a software device at full detail, and one refusal would end the run. */
static bool may_not_fit(const cnb_measuring *job, const cnb_row *row) {
    return row->draws && !cnb_settings_has(&job->workload, "buildings") && row->settings.values.buildings > 3000000;
}

static bool choose_rows(cnb_measuring *job, cnb_error *error) {
    const char *pattern = cnb_option_value(job->arguments, "benchmark_filter");
    /* A filter picks from the full suite, but one that only excludes should not bring more in. */
    const bool picks = pattern && *pattern && *pattern != '-', full = cnb_option_value(job->arguments, "full");
    cnb_row_filter *filter;
    if (!cnb_list_suite(&job->workload, &job->rows, error) || !cnb_row_filter_open(pattern, &filter, error))
        return false;
    cnb_row_list *list = &job->rows;
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if ((picks || list->rows[i].is_quick || (full && !may_not_fit(job, &list->rows[i]))) &&
            cnb_row_filter_passes(filter, list->rows[i].name))
            list->rows[kept++] = list->rows[i];
    list->count = kept;
    cnb_row_filter_close(filter);
    return kept > 0 ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "no row matches \"%s\"; --benchmark_list_tests --benchmark_filter=. lists them all", pattern);
}

static bool run_suite(const cnb_arguments *arguments, cnb_error *error) {
    cnb_measuring job;
    bool list_only = false;
    bool done = cnb_measuring_open(arguments, 10, &job, error) && cnb_workload_check(&job.workload, error) &&
                read_switch(arguments, "benchmark_list_tests", &list_only, error) && choose_rows(&job, error);
    for (size_t i = 0; done && list_only && i < job.rows.count; i++)
        puts(job.rows.rows[i].name);
    const cnb_round_plan plan = {.drawing_rounds = cnb_option_value(arguments, "benchmark_repetitions") ? 0 : 3};
    done = done && (list_only || (cnb_run_rounds(&job, plan, error) && cnb_measuring_write(&job, NULL, error)));
    cnb_measuring_close(&job);
    return done;
}

const cnb_command cnb_suite_command = {
    "conurb-bench",
    {.usage = "conurb-bench [SCENE] [parameters] [options]\n"
              "       conurb-bench compare|ab|variants|sweep|report ...   (each has its own --help)",
     .summary = "Runs the benchmark suite, with 10 repetitions, or 3 of a row that draws, unless told otherwise.\n"
                "A parameter that is given is used by every row, and not varied.",
     .param_classes = CNB_ANY_PARAM,
     .most_inputs = 1,
     .options =
         {CNB_FILTER_OPTION,
          {"full", 0, NULL,
           "Every camera and size, but for drawing 10M, which takes hours with no GPU. A filter picks from all."},
          {"benchmark_list_tests", 0, "BOOL", "Lists the rows and runs none.", .is_switch = true},
          CNB_MEASURING_OPTIONS}},
    run_suite};
