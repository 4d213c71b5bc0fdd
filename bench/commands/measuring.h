/* What the commands that measure have in common: a workload, Google Benchmark's flags, rounds of rows, and output. */
#pragma once

#include "results/results.h"
#include "results/table.h"
#include "rows/registry.h"
#include "workload.h"

/* clang-format off */
#define CNB_FILTER_OPTION \
    {"benchmark_filter", 0, "REGEX", "Only the rows that match; or, after a '-', those that do not."}
#define CNB_MIN_TIME_OPTION \
    {"benchmark_min_time", 0, "SECONDS", "The least length of a repetition, as in 0.5s; or 20x for that many iterations."}
#define CNB_MEASURING_OPTIONS \
    {"benchmark_repetitions", 0, "N", "How many times to measure each row."}, \
    CNB_MIN_TIME_OPTION, \
    {"benchmark_format", 0, "FORMAT", "What stdout gets: console, json, csv, github or counters."}, \
    {"benchmark_out", 0, "FILE", "Also writes the results to a file."}, \
    {"benchmark_out_format", 0, "FORMAT", "That file's format: csv if its name says so, and otherwise json."}
/* clang-format on */

typedef struct {
    const cnb_arguments *arguments;
    cnb_settings workload;
    size_t repetitions;
    cnb_least_time least; /* negative seconds: each row's usual */
    int format, out_format;
    cnb_row_list rows;
    cnb_results results;
} cnb_measuring;

bool cnb_read_least_time(const cnb_arguments *arguments, cnb_least_time *least, cnb_error *error);
/* Leaves `value` alone if the option was not given. */
bool cnb_read_number(const cnb_arguments *arguments, const char *option, double least, double most, bool whole,
                     double *value, cnb_error *error);

/* The first that is set of the parameters which only matter to drawing, or NULL. */
const cnb_param *cnb_view_param_in(const cnb_settings *settings);
bool cnb_refuse_view_params(const cnb_settings *flags, cnb_error *error);

/* Close it even if this fails. */
bool cnb_measuring_open(const cnb_arguments *arguments, size_t usual_repetitions, cnb_measuring *job, cnb_error *error);
void cnb_measuring_close(cnb_measuring *job);

typedef struct {
    bool shuffled;
    uint64_t first_seed;
    size_t seed_count;     /* if not zero, each round takes the next seed */
    size_t drawing_rounds; /* if not zero, rows that draw stop after this many */
} cnb_round_plan;

/* Checks every row's parameters. Then it measures each row once, and then again, so that a slow minute shows as spread
 * and not as one slow row. */
bool cnb_run_rounds(cnb_measuring *job, cnb_round_plan plan, cnb_error *error);

/* Writes the file, if one was asked for, and then stdout: by `summary`, if there is one and the format is console. */
bool cnb_measuring_write(const cnb_measuring *job, bool (*summary)(const cnb_results *, cnb_table_style, FILE *),
                         cnb_error *error);

/* Whether a row passes --benchmark_filter. */
typedef struct cnb_row_filter cnb_row_filter;
bool cnb_row_filter_open(const char *pattern, cnb_row_filter **filter, cnb_error *error);
bool cnb_row_filter_passes(const cnb_row_filter *filter, const char *row);
void cnb_row_filter_close(cnb_row_filter *filter);

extern const cnb_command cnb_suite_command, cnb_compare_command, cnb_ab_command, cnb_variants_command,
    cnb_sweep_command, cnb_report_command;
