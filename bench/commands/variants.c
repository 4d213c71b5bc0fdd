/* `variants`: every combination of some parameters' values, ranked. */
#include "commands/measuring.h"
#include "commands/streets.h"
#include "judge/verdict.h"
#include "results/findings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_AXES = 8, MOST_VALUES = 64 };

typedef struct {
    const cnb_param *param;
    size_t count;
    char values[MOST_VALUES][CNB_VALUE_CAPACITY];
} axis;

typedef struct {
    size_t count;
    axis axes[MOST_AXES];
} crossing;

/* Each value is parsed and written again, so that "1e3" and "1k" are seen to be one. */
static bool add_value(const cnb_measuring *job, axis *varied, const char *text, size_t length, cnb_error *error) {
    char value[4 * CNB_VALUE_CAPACITY];
    cnb_params params = cnb_settings_resolve(&job->workload);
    snprintf(value, sizeof value, "%.*s", (int)length, text);
    if (varied->count == MOST_VALUES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a parameter may have %d values at most", MOST_VALUES);
    if (!cnb_param_parse(varied->param, value + strspn(value, " "), &params, error))
        return false;
    cnb_param_format(varied->param, &params, varied->values[varied->count]);
    for (size_t i = 0; i < varied->count; i++)
        if (strcmp(varied->values[i], varied->values[varied->count]) == 0)
            return CNB_FAIL(error, CNB_BAD_INPUT, "%s is given twice", varied->values[i]);
    varied->count++;
    return true;
}

static bool read_axis(const char *text, const cnb_measuring *job, crossing *cross, cnb_error *error) {
    const size_t name_length = strcspn(text, "=\n");
    char name[64];
    int index;
    snprintf(name, sizeof name, "%.*s", (int)name_length, text);
    if (text[name_length] != '=' || cross->count == MOST_AXES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "give NAME=A,B,... for each of up to %d parameters", MOST_AXES);
    if (!cnb_names_choose(cnb_param_names(), "parameter", name, &index, error))
        return false;
    axis *varied = &cross->axes[cross->count++];
    varied->param = &cnb_param_table[index];
    bool twice = job->arguments->flags.given[index];
    for (const axis *other = cross->axes; other < varied; other++)
        twice |= other->param == varied->param;
    if (twice)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is already set or varied", varied->param->name);

    const char *separators = cnb_param_separator(varied->param) == ',' ? ";\n" : ",;\n";
    for (text += name_length; *text && *text != '\n'; text += strcspn(text, separators)) {
        text++;
        if (!add_value(job, varied, text, strcspn(text, separators), error))
            return false;
    }
    return true;
}

static bool read_crossing(const cnb_measuring *job, crossing *cross, cnb_error *error) {
    const char *text = cnb_option_value(job->arguments, "vary");
    if (!text)
        return CNB_FAIL(error, CNB_BAD_INPUT, "say what to vary, as in --vary isa=scalar,best");
    for (; text; text = strchr(text, '\n') ? strchr(text, '\n') + 1 : NULL)
        if (!read_axis(text, job, cross, error))
            return CNB_FAIL_IN(error, "--vary");
    return true;
}

/* By default, whatever the flags and the varied parameters bear on. A scene's view does not count: many have one. */
static bool choose_family(const cnb_measuring *job, const crossing *cross, const char **family, cnb_error *error) {
    static const char *const families[] = {"generate", "render"};
    cnb_settings used = job->arguments->flags;
    used.values.catalogue = job->workload.values.catalogue;
    for (const axis *next = cross->axes; next < cross->axes + cross->count; next++)
        if (!cnb_settings_set(&used, next->param->name, next->values[0], error))
            return false;
    const char *wanted = cnb_option_value(job->arguments, "measure");
    int index = cnb_view_param_in(&used) != NULL;
    if (wanted && !cnb_names_choose((cnb_names)CNB_NAME_LIST(families), "measure", wanted, &index, error))
        return false;
    *family = families[index];
    return index || cnb_refuse_view_params(&used, error);
}

static bool add_variant(cnb_measuring *job, const crossing *cross, const char *family, size_t number,
                        cnb_error *error) {
    cnb_settings settings = job->workload, varied = {.values.catalogue = job->workload.values.catalogue};
    char name[sizeof job->rows.rows->name];
    size_t used = (size_t)snprintf(name, sizeof name, "%s", family);
    for (const axis *next = cross->axes; next < cross->axes + cross->count; number /= next++->count) {
        const char *value = next->values[number % next->count];
        used += (size_t)snprintf(name + used, sizeof name - used, "/%s:%s", next->param->name, value);
        if (used >= sizeof name)
            return CNB_FAIL(error, CNB_BAD_INPUT, "a variant's name would be too long; vary fewer parameters");
        if (!cnb_settings_set(&varied, next->param->name, value, error))
            return false;
    }
    cnb_settings_overlay(&settings, &varied);
    cnb_row row;
    if (!cnb_row_for(family, &settings, &row, error))
        return false;
    memcpy(row.name, name, used + 1);
    return cnb_add_row(&job->rows, &row, error);
}

static bool list_variants(cnb_measuring *job, const crossing *cross, cnb_error *error) {
    const char *family;
    if (!choose_family(job, cross, &family, error))
        return false;
    size_t count = 1;
    for (size_t a = 0; a < cross->count; a++)
        count *= cross->axes[a].count;
    for (size_t number = 0; number < count; number++)
        if (!add_variant(job, cross, family, number, error))
            return false;
    return count > 1 || CNB_FAIL(error, CNB_BAD_INPUT, "--vary: give at least two values to compare");
}

/* A whole number of passes over the seeds, so that each counts alike. */
static bool read_seeds(cnb_measuring *job, cnb_round_plan *plan, cnb_error *error) {
    const char *text = cnb_option_value(job->arguments, "seeds"), *dots = text ? strstr(text, "..") : NULL;
    if (!text)
        return true;
    char start[64];
    snprintf(start, sizeof start, "%.*s", dots ? (int)(dots - text) : 0, text);
    cnb_params first, last;
    first = last = cnb_params_default();
    const cnb_param *seed = cnb_param_find("seed");
    if (!dots || !cnb_param_parse(seed, start, &first, error) || !cnb_param_parse(seed, dots + 2, &last, error) ||
        last.seed < first.seed || last.seed - first.seed >= CNB_MAX_RUNS / 2)
        return CNB_FAIL(error, CNB_BAD_INPUT, "--seeds is \"%s\"; it must be a range such as 1..30, of up to %d", text,
                        CNB_MAX_RUNS / 2);
    if (cnb_settings_has(&job->arguments->flags, "seed") || strstr(job->rows.rows[0].name, "/seed:"))
        return CNB_FAIL(error, CNB_BAD_INPUT, "give either a seed or --seeds, not both");
    plan->first_seed = first.seed;
    plan->seed_count = last.seed - first.seed + 1;
    const size_t passes = (job->repetitions + plan->seed_count - 1) / plan->seed_count;
    job->repetitions = plan->seed_count * (passes * plan->seed_count <= CNB_MAX_RUNS ? passes : passes - 1);
    return true;
}

typedef struct {
    const char *name;
    const json_t *runs;
    bool wrong;
    cnb_interval time, against_best;
    size_t rank;
} standing;

static int by_speed(const void *left, const void *right) {
    const standing *a = left, *b = right;
    return a->wrong != b->wrong ? a->wrong - b->wrong
                                : (a->time.estimate > b->time.estimate) - (a->time.estimate < b->time.estimate);
}

static cnb_interval compare_times(const standing *faster, const standing *slower, double risk) {
    double values[2][CNB_MAX_RUNS];
    return cnb_ratio_of_pairs(cnb_run_sample(faster->runs, "real_time", values[0]),
                              cnb_run_sample(slower->runs, "real_time", values[1]), risk);
}

/* Variants share a rank until one is clearly slower than the first of that rank. A wrong one gets none. */
static void rank_variants(const cnb_measuring *job, standing *standings) {
    const size_t count = job->rows.count;
    /* The order comes from the data, so any pair might have been compared, either way round. */
    const double risk = CNB_RISK / (double)(count * (count - 1));
    for (size_t i = 0; i < count; i++) {
        double values[CNB_MAX_RUNS];
        const json_t *runs = json_object_get(job->results.rows, job->rows.rows[i].name);
        const cnb_sample times = cnb_run_sample(runs, "real_time", values);
        standings[i] =
            (standing){job->rows.rows[i].name, runs, cnb_is_wrong(runs), cnb_typical_value(times, CNB_RISK / 2)};
    }
    qsort(standings, count, sizeof *standings, by_speed);
    for (size_t i = 0, leader = 0; i < count; i++) {
        standings[i].against_best = i ? compare_times(&standings[0], &standings[i], risk) : (cnb_interval){1, 1, 1};
        leader = compare_times(&standings[leader], &standings[i], risk).low > 1 ? i : leader;
        standings[i].rank = standings[i].wrong ? 0 : leader + 1;
    }
}

static json_t *finite_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *interval_json(cnb_interval interval) {
    return json_pack("{so so so}", "estimate", finite_or_null(interval.estimate), "low", finite_or_null(interval.low),
                     "high", finite_or_null(interval.high));
}

static bool record_ranking(cnb_measuring *job, const standing *standings, cnb_error *error) {
    json_t *ranking = json_array();
    for (const standing *next = standings; next < standings + job->rows.count; next++)
        json_array_append_new(ranking, json_pack("{ss so sb so so}", "name", next->name, "rank",
                                                 next->wrong ? json_null() : json_integer((json_int_t)next->rank),
                                                 "wrong", next->wrong, "real_time", interval_json(next->time),
                                                 "against_best", interval_json(next->against_best)));
    return json_object_set_new(job->results.findings, "ranking", ranking) == 0 ||
           CNB_OUT_OF_MEMORY(error, "the ranking");
}

static bool varies_the_city(const crossing *cross) {
    for (const axis *next = cross->axes; next < cross->axes + cross->count; next++)
        if (next->param->param_class == CNB_CITY_PARAM)
            return true;
    return false;
}

static bool print_findings(const cnb_results *results, cnb_table_style style, FILE *text) {
    return cnb_print_ranking(results, style, text) && cnb_print_streets(results, style, text);
}

/* The times are written even if the streets cannot be measured. */
static bool report_variants(cnb_measuring *job, const crossing *cross, cnb_round_plan plan, cnb_error *error) {
    const bool measured = !varies_the_city(cross) || cnb_record_streets(job, plan, error);
    return cnb_measuring_write(job, print_findings, error) && measured;
}

static bool run_variants(const cnb_arguments *arguments, cnb_error *error) {
    cnb_measuring job;
    cnb_round_plan plan = {.shuffled = true};
    crossing *cross = calloc(1, sizeof *cross);
    standing *standings = calloc(CNB_MAX_ROWS, sizeof *standings);
    bool done = cnb_measuring_open(arguments, 12, &job, error) &&
                ((cross && standings) || CNB_OUT_OF_MEMORY(error, "the variants")) &&
                read_crossing(&job, cross, error) && list_variants(&job, cross, error) &&
                read_seeds(&job, &plan, error) && cnb_run_rounds(&job, plan, error);
    if (done)
        rank_variants(&job, standings);
    done = done && record_ranking(&job, standings, error) && report_variants(&job, cross, plan, error);
    free(cross);
    free(standings);
    cnb_measuring_close(&job);
    return done;
}

const cnb_command cnb_variants_command = {
    "variants",
    {.usage = "conurb-bench variants --vary NAME=A,B,... [SCENE] [parameters] [options]",
     .summary = "Measures every combination of the values, interleaved in 12 rounds, and ranks them by wall time.",
     .param_classes = CNB_ANY_PARAM,
     .most_inputs = 1,
     .options = {{"vary", 0, "NAME=A,B,...", "A parameter and its values; put ';' between values that hold commas.",
                  .repeats = true},
                 {"measure", 0, "generate|render",
                  "What to time; by default render, if a view parameter is a flag or varied."},
                 {"seeds", 0, "FIRST..LAST", "Gives each round the next seed, so that the ranking spans cities."},
                 CNB_MEASURING_OPTIONS}},
    run_variants};
