#include "commands/streets.h"

#include <conurb/validate.h>

#include <math.h>
#include <string.h>

typedef struct {
    const char *name, *label;
    int decimals;
    size_t offset; /* of its double */
    double scale;
} figure_description;

/* clang-format off */
#define ROAD_FIGURES(name, road_class)                                                                                 \
    {name "_length_km", "km", 1, offsetof(cnb_validation, roads[road_class].length_m), 0.001},                         \
    {name "_land_climb_m_per_km", "land m/km", 1, offsetof(cnb_validation, roads[road_class].land.climb_m_per_km), 1}, \
    {name "_climb_m_per_km", "built m/km", 1, offsetof(cnb_validation, roads[road_class].road.climb_m_per_km), 1},     \
    {name "_land_grade_p99", "land p99", 3, offsetof(cnb_validation, roads[road_class].land.grade_p99), 1},            \
    {name "_grade_p99", "built p99", 3, offsetof(cnb_validation, roads[road_class].road.grade_p99), 1},                \
    {name "_cut_m3", "cut m3", 0, offsetof(cnb_validation, roads[road_class].cut_m3), 1},                              \
    {name "_fill_m3", "fill m3", 0, offsetof(cnb_validation, roads[road_class].fill_m3), 1}
/* clang-format on */

/* After the indicators, in the order of the tables below. */
static const figure_description others[] = {
    ROAD_FIGURES("primary", CNB_PRIMARY),
    {"primary_bridge_m", "bridges m", 0, offsetof(cnb_validation, roads[CNB_PRIMARY].bridge_m), 1},
    {"primary_tunnel_m", "tunnels m", 0, offsetof(cnb_validation, roads[CNB_PRIMARY].tunnel_m), 1},
    ROAD_FIGURES("street", CNB_STREET),
    {"lot_mean_area_m2", "mean m2", 0, offsetof(cnb_validation, lots.mean_area_m2), 1},
    {"lot_built_share", "built on", 3, offsetof(cnb_validation, lots.built_share), 1},
    {"lot_square_share", "square", 3, offsetof(cnb_validation, lots.square_share), 1}};

enum { FIGURE_COUNT = CNB_INDICATOR_COUNT + CNB_COUNT_OF(others) };

static const struct {
    const char *title;
    int columns;
} tables[] = {{"Network", CNB_INDICATOR_COUNT}, {"Main roads", 9}, {"Streets", 7}, {"Lots", 3}};

static figure_description description_of(int figure) {
    if (figure >= CNB_INDICATOR_COUNT)
        return others[figure - CNB_INDICATOR_COUNT];
    const cnb_indicator_description *about = &cnb_indicator_descriptions[figure];
    return (figure_description){about->name, about->label, about->decimals,
                                offsetof(cnb_validation, network.indicators) + (size_t)figure * sizeof(double), 1};
}

static double value_of(const cnb_validation *found, figure_description figure) {
    double value;
    memcpy(&value, (const char *)found + figure.offset, sizeof value);
    return value * figure.scale;
}

static bool add_city(const cnb_bench *bench, double sums[FIGURE_COUNT], cnb_error *error) {
    cnb_city *city;
    cnb_validation found;
    const bool done = cnb_bench_generate(bench, &(cnb_generate_options){0}, &city, error) &&
                      cnb_validate(city, (int)bench->params.threads, (cnb_progress){0}, &found, error);
    cnb_city_free(city);
    for (int figure = 0; done && figure < FIGURE_COUNT; figure++)
        sums[figure] += value_of(&found, description_of(figure));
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

static bool print_figures(json_t *streets, const char *title, int first, int end, cnb_table_style style, FILE *text) {
    cnb_table_text table = {0};
    cnb_cell(&table, "%s", title);
    for (int figure = first; figure < end; figure++) {
        table.to_right[figure - first + 1] = true;
        cnb_cell(&table, "%s", description_of(figure).label);
    }
    cnb_end_row(&table);
    const char *name;
    json_t *means;
    json_object_foreach (streets, name, means) {
        cnb_cell(&table, "%s", strchr(name, '/') + 1);
        for (int figure = first; figure < end; figure++) {
            const json_t *mean = json_object_get(means, description_of(figure).name);
            cnb_cell(&table, json_is_number(mean) ? "%.*f" : "", description_of(figure).decimals,
                     json_number_value(mean));
        }
        cnb_end_row(&table);
    }
    if (first == 0) {
        cnb_cell(&table, "real cities");
        for (const cnb_indicator_description *real = cnb_indicator_descriptions;
             real < cnb_indicator_descriptions + CNB_INDICATOR_COUNT; real++)
            cnb_cell(&table, "%g to %g", real->real_low, real->real_high);
        cnb_end_row(&table);
    }
    fputc('\n', text);
    return cnb_print_table(&table, style, text);
}

bool cnb_print_streets(const cnb_results *results, cnb_table_style style, FILE *text) {
    json_t *streets = json_object_get(results->findings, "streets");
    bool done = true;
    for (int i = 0, first = 0; streets && done && i < (int)CNB_COUNT_OF(tables); first += tables[i++].columns)
        done = print_figures(streets, tables[i].title, first, first + tables[i].columns, style, text);
    return done;
}
