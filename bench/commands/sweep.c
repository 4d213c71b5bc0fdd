/* `sweep`: how costs grow with the city's size, or fall with the number of threads. */
#include "commands/measuring.h"
#include "judge/statistics.h"
#include "results/findings.h"

#include <math.h>
#include <string.h>

enum { MOST_STEPS = 64 };

typedef struct {
    const char *param; /* "buildings" or "threads" */
    size_t steps, family_count;
    const char *families[2];
    double values[MOST_STEPS];
} sweep_plan;

static bool over_threads(const sweep_plan *plan) {
    return strcmp(plan->param, "threads") == 0;
}

static bool read_steps(const char *text, sweep_plan *plan, cnb_error *error) {
    do {
        char item[64];
        cnb_params params = cnb_params_default();
        snprintf(item, sizeof item, "%.*s", (int)strcspn(text, ","), text);
        if (plan->steps == MOST_STEPS)
            return CNB_FAIL(error, CNB_BAD_INPUT, "there may be %d at most", MOST_STEPS);
        if (!cnb_param_parse(cnb_param_find(plan->param), item, &params, error))
            return false;
        const double value = (double)(over_threads(plan) ? params.threads : params.buildings);
        if (value <= (plan->steps ? plan->values[plan->steps - 1] : 0))
            return CNB_FAIL(error, CNB_BAD_INPUT, "they must rise, from 1 or more");
        plan->values[plan->steps++] = value;
        text += strcspn(text, ",");
    } while (*text++);
    return plan->steps > 1 || CNB_FAIL(error, CNB_BAD_INPUT, "a fit needs at least two");
}

static void usual_thread_steps(sweep_plan *plan) {
    const int most = cnb_thread_count(0) > 1 ? cnb_thread_count(0) : 2;
    for (int threads = 1; threads < most; threads *= 2)
        plan->values[plan->steps++] = threads;
    plan->values[plan->steps++] = most;
}

static bool read_plan(const cnb_measuring *job, sweep_plan *plan, cnb_error *error) {
    static const char *const axes[] = {"buildings", "threads"}, *const measures[] = {"generate", "render", "both"};
    const char *over = cnb_option_value(job->arguments, "over"), *steps = cnb_option_value(job->arguments, "steps");
    const char *wanted = cnb_option_value(job->arguments, "measure");
    int axis = 0;
    if (over && !cnb_names_choose((cnb_names)CNB_NAME_LIST(axes), "thing to sweep", over, &axis, error))
        return false;
    plan->param = axes[axis];
    int measure = !over_threads(plan) && cnb_row_for("render", &job->workload, &(cnb_row){0}, error) ? 2 : 0;
    if (wanted && !cnb_names_choose((cnb_names)CNB_NAME_LIST(measures), "measure", wanted, &measure, error))
        return false;
    for (int family = 0; family < 2; family++)
        if (measure == family || measure == 2)
            plan->families[plan->family_count++] = measures[family];

    const cnb_settings *flags = &job->arguments->flags;
    if (cnb_settings_has(flags, plan->param) || (!over_threads(plan) && cnb_settings_has(flags, "size")))
        return CNB_FAIL(error, CNB_BAD_INPUT, "the sweep sets \"%s\" itself; choose its values with --steps",
                        plan->param);
    if (over_threads(plan) && measure != 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"threads\" has no bearing on a frame; use --measure generate");
    if (measure == 0 && !cnb_refuse_view_params(flags, error))
        return false;
    if (!steps && !over_threads(plan) && cnb_workload_is_bounded(&job->workload))
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "only so many buildings fit on this land; choose counts, as in --steps 1k,10k,all");
    if (!steps && over_threads(plan)) {
        usual_thread_steps(plan);
        return true;
    }
    return read_steps(steps ? steps : "1k,10k,100k,1M,10M", plan, error) || CNB_FAIL_IN(error, "--steps");
}

static bool add_step(cnb_measuring *job, const sweep_plan *plan, const char *family, double value, cnb_error *error) {
    cnb_settings settings = {0}, step = {0};
    char text[32];
    snprintf(text, sizeof text, value == (double)CNB_ALL_THAT_FIT ? "all" : "%.0f", value);
    /* A small city would only show what it costs to start threads, but bounded land may hold no large one. */
    const bool is_bounded = cnb_workload_is_bounded(&job->workload);
    if ((!is_bounded && !cnb_settings_set(&settings, "buildings", "3M", error)) ||
        !cnb_settings_set(&step, plan->param, text, error))
        return false;
    /* At any more detail, the usual steps end in a city that a software device cannot hold. */
    if (strcmp(family, "render") == 0 && !cnb_settings_set(&settings, "detail", "boxes", error))
        return false;
    cnb_settings_overlay(&settings, &job->workload);
    cnb_settings_overlay(&settings, &step);
    cnb_row row;
    if (!cnb_row_for(family, &settings, &row, error))
        return false;
    if (over_threads(plan))
        snprintf(row.name + strlen(row.name), sizeof row.name - strlen(row.name), "/threads:%s", text);
    return cnb_add_row(&job->rows, &row, error);
}

static const json_t *runs_of(const cnb_measuring *job, const sweep_plan *plan, size_t family, size_t step) {
    return json_object_get(job->results.rows, job->rows.rows[family * plan->steps + step].name);
}

/* The power of the size that a cost grows as: over all the steps, and over the last, where fixed costs matter least. */
static json_t *fit_growth(const cnb_measuring *job, const sweep_plan *plan, size_t family, const char *metric) {
    double sizes[MOST_STEPS], costs[MOST_STEPS];
    const size_t steps = plan->steps;
    for (size_t step = 0; step < steps; step++) {
        sizes[step] = log(cnb_run_median(runs_of(job, plan, family, step), "buildings"));
        costs[step] = log(cnb_run_median(runs_of(job, plan, family, step), metric));
    }
    const double all = cnb_fit_line((cnb_sample){sizes, steps}, (cnb_sample){costs, steps}).slope;
    const double last = cnb_fit_line((cnb_sample){sizes + steps - 2, 2}, (cnb_sample){costs + steps - 2, 2}).slope;
    if (!isfinite(all) || !isfinite(last))
        return NULL;
    return json_pack("{ss ss sf sf sf}", "measure", plan->families[family], "metric", metric, "exponent", all,
                     "last_exponent", last, "each_building", exp(costs[steps - 1] - sizes[steps - 1]));
}

/* Amdahl's law: time = serial + parallel / threads. */
static json_t *fit_threads(const cnb_measuring *job, const sweep_plan *plan) {
    double shares[MOST_STEPS], times[MOST_STEPS];
    for (size_t step = 0; step < plan->steps; step++) {
        shares[step] = 1 / plan->values[step];
        times[step] = cnb_run_median(runs_of(job, plan, 0, step), "real_time");
    }
    const cnb_line line = cnb_fit_line((cnb_sample){shares, plan->steps}, (cnb_sample){times, plan->steps});
    return json_pack("{ss ss sf sf}", "measure", plan->families[0], "metric", "real_time", "serial_share",
                     line.intercept / (line.intercept + line.slope), "speed_up", times[0] / times[plan->steps - 1]);
}

static bool record_fits(cnb_measuring *job, const sweep_plan *plan, cnb_error *error) {
    json_t *fits = json_array();
    if (over_threads(plan))
        json_array_append_new(fits, fit_threads(job, plan));
    for (size_t family = 0; !over_threads(plan) && family < plan->family_count; family++)
        for (size_t i = 0; i < cnb_swept_metrics.count; i++)
            json_array_append_new(fits, fit_growth(job, plan, family, cnb_name_at(cnb_swept_metrics, i)));
    return json_object_set_new(job->results.findings, "fits", fits) == 0 || CNB_OUT_OF_MEMORY(error, "the fits");
}

static bool run_sweep(const cnb_arguments *arguments, cnb_error *error) {
    cnb_measuring job;
    sweep_plan plan = {0};
    bool done = cnb_measuring_open(arguments, 5, &job, error) && read_plan(&job, &plan, error);
    for (size_t family = 0; family < plan.family_count; family++)
        for (size_t step = 0; done && step < plan.steps; step++)
            done = add_step(&job, &plan, plan.families[family], plan.values[step], error);
    done = done && cnb_run_rounds(&job, (cnb_round_plan){0}, error) && record_fits(&job, &plan, error) &&
           cnb_measuring_write(&job, cnb_print_fits, error);
    cnb_measuring_close(&job);
    return done;
}

const cnb_command cnb_sweep_command = {
    "sweep",
    {.usage = "conurb-bench sweep [SCENE] [parameters] [options]",
     .summary = "Measures a range of sizes or thread counts, 5 times each, and fits how the costs change.",
     .param_classes = CNB_ANY_PARAM,
     .most_inputs = 1,
     .options = {{"over", 0, "buildings|threads", "What to sweep; by default, buildings."},
                 {"steps", 0, "A,B,...", "Its values; by default 1k to 10M, or powers of two up to the cores."},
                 {"measure", 0, "generate|render|both", "What to time; by default both, or generate for threads."},
                 CNB_MEASURING_OPTIONS}},
    run_sweep};
