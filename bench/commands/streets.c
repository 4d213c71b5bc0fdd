#include "commands/streets.h"

#include <conurb/validate.h>

#include <math.h>
#include <string.h>

enum { CLIMB = CNB_INDICATOR_COUNT, FIGURE_COUNT };

static cnb_indicator_description description_of(int figure) {
    return figure == CLIMB ? (cnb_indicator_description){"climb_m_per_km", "climb m/km", 1}
                           : cnb_indicator_descriptions[figure];
}

static double climb_of_all_roads(const cnb_validation *found) {
    double length_m = 0, weighted = 0;
    for (const cnb_road_figures *roads = found->roads; roads < found->roads + CNB_ROAD_CLASS_COUNT; roads++) {
        length_m += roads->length_m;
        weighted += roads->length_m > 0 ? roads->road.climb_m_per_km * roads->length_m : 0;
    }
    return length_m > 0 ? weighted / length_m : NAN;
}

static bool add_city(const cnb_bench *bench, double sums[FIGURE_COUNT], cnb_error *error) {
    cnb_city *city;
    cnb_validation found;
    const bool done = cnb_bench_generate(bench, &(cnb_generate_options){0}, &city, error) &&
                      cnb_validate(city, (int)bench->params.threads, (cnb_progress){0}, &found, error);
    cnb_city_free(city);
    for (int figure = 0; done && figure < FIGURE_COUNT; figure++)
        sums[figure] += figure == CLIMB ? climb_of_all_roads(&found) : found.network.indicators[figure];
    return done;
}

static json_t *describe_means(const double sums[FIGURE_COUNT], size_t cities) {
    json_t *means = json_object();
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        json_t *mean = isnan(sums[figure]) ? json_null() : json_real(sums[figure] / (double)cities);
        means = cnb_json_with(means, json_pack("{so}", description_of(figure).name, mean));
    }
    return means;
}

bool cnb_record_streets(cnb_measuring *job, cnb_round_plan plan, cnb_error *error) {
    const size_t cities = plan.seed_count ? plan.seed_count : 1;
    json_t *streets = json_object();
    cnb_progress_line line;
    const cnb_progress progress = cnb_progress_begin(&line, "measuring streets");
    bool done = true;
    for (size_t i = 0; done && i < job->rows.count; i++) {
        const cnb_row *row = &job->rows.rows[i];
        cnb_bench bench = {.params = cnb_settings_resolve(&row->settings)};
        double sums[FIGURE_COUNT] = {0};
        for (size_t city = 0; done && city < cities; city++) {
            cnb_report_progress(progress, i * cities + city, job->rows.count * cities);
            bench.params.seed = plan.seed_count ? plan.first_seed + city : bench.params.seed;
            done = add_city(&bench, sums, error) || CNB_FAIL_IN(error, "%s", row->name);
        }
        done = done && (json_object_set_new_nocheck(streets, row->name, describe_means(sums, cities)) == 0 ||
                        CNB_OUT_OF_MEMORY(error, "the streets' figures"));
    }
    cnb_progress_end(&line);
    done = done && (json_object_set(job->results.findings, "streets", streets) == 0 ||
                    CNB_OUT_OF_MEMORY(error, "the streets' figures"));
    json_decref(streets);
    return done;
}

bool cnb_print_streets(const cnb_results *results, cnb_table_style style, FILE *text) {
    json_t *streets = json_object_get(results->findings, "streets"), *means;
    if (!streets)
        return true;
    cnb_table_text table = {0};
    cnb_cell(&table, "Streets");
    for (int figure = 0; figure < FIGURE_COUNT; figure++) {
        table.to_right[figure + 1] = true;
        cnb_cell(&table, "%s", description_of(figure).label);
    }
    cnb_end_row(&table);
    const char *name;
    json_object_foreach (streets, name, means) {
        cnb_cell(&table, "%s", strchr(name, '/') + 1);
        for (int figure = 0; figure < FIGURE_COUNT; figure++) {
            const json_t *mean = json_object_get(means, description_of(figure).name);
            cnb_cell(&table, json_is_number(mean) ? "%.*f" : "", description_of(figure).decimals,
                     json_number_value(mean));
        }
        cnb_end_row(&table);
    }
    cnb_cell(&table, "real cities");
    for (const cnb_indicator_description *real = cnb_indicator_descriptions;
         real < cnb_indicator_descriptions + CNB_INDICATOR_COUNT; real++)
        cnb_cell(&table, "%g to %g", real->real_low, real->real_high);
    cnb_end_row(&table);
    fputc('\n', text);
    return cnb_print_table(&table, style, text);
}
