/* `validate`. */
#include "commands.h"

#include <conurb/digest.h>
#include <conurb/kernels.h>
#include <conurb/validate.h>

#include <inttypes.h>
#include <math.h>

static const char *const class_names[CNB_ROAD_CLASS_COUNT] = {[CNB_PRIMARY] = "primary", [CNB_STREET] = "street"};

typedef struct {
    cnb_validation found;
    uint64_t digest;
    size_t buildings;
    double city_seconds, validate_seconds;
} outcome;

static json_t *number_or_null(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

static json_t *describe_faults(const cnb_validation *found) {
    json_t *kinds = json_object();
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++) {
        const cnb_faults *faults = &found->faults[kind];
        const cnb_fault_description *about = &cnb_fault_descriptions[kind];
        json_t *worst = json_array();
        for (const cnb_fault *fault = faults->worst; fault < faults->worst + cnb_faults_kept(faults); fault++)
            json_array_append_new(worst, json_pack("{s[ff] so}", "at", fault->x_m, fault->y_m, "size",
                                                   number_or_null(about->size_unit ? fault->size : NAN)));
        kinds = cnb_json_with(kinds,
                              json_pack("{s{sI so}}", about->name, "count", (json_int_t)faults->count, "worst", worst));
    }
    return kinds;
}

static json_t *describe_indicators(const cnb_network_figures *network) {
    json_t *indicators = json_object();
    for (int i = 0; i < CNB_INDICATOR_COUNT; i++) {
        const cnb_indicator_description *about = &cnb_indicator_descriptions[i];
        indicators = cnb_json_with(indicators, json_pack("{s{so s[ff]}}", about->name, "value",
                                                         number_or_null(network->indicators[i]), "real_cities",
                                                         about->real_low, about->real_high));
    }
    return indicators;
}

static json_t *describe_grades(const cnb_grade_figures *grades) {
    return json_pack("{so so so so}", "climb_m_per_km", number_or_null(grades->climb_m_per_km),
                     "share_within_10_percent", number_or_null(grades->gentle_share), "grade_p99",
                     number_or_null(grades->grade_p99), "steepest_grade", number_or_null(grades->steepest_grade));
}

static json_t *describe_roads(const cnb_validation *found) {
    json_t *classes = json_object();
    for (int i = 0; i < CNB_ROAD_CLASS_COUNT; i++) {
        const cnb_road_figures *roads = &found->roads[i];
        json_t *figures = json_pack("{sf sf sf sf sf so}", "length_m", roads->length_m, "bridge_m", roads->bridge_m,
                                    "tunnel_m", roads->tunnel_m, "cut_m3", roads->cut_m3, "fill_m3", roads->fill_m3,
                                    "before_earthworks", describe_grades(&roads->land));
        figures = cnb_json_with(figures, describe_grades(&roads->road));
        classes = cnb_json_with(classes, json_pack("{so}", class_names[i], figures));
    }
    return classes;
}

static json_t *describe_lots(const cnb_lot_figures *lots) {
    return json_pack("{sI so so so}", "count", (json_int_t)lots->count, "built_share",
                     number_or_null(lots->built_share), "square_share", number_or_null(lots->square_share),
                     "mean_area_m2", number_or_null(lots->mean_area_m2));
}

static json_t *describe_outcome(const outcome *checked) {
    const cnb_validation *found = &checked->found;
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, checked->digest);
    return json_pack("{sb ss s{sI sI sI sI sI} so so so so s{sf sf}}", "valid", found->fault_count == 0, "digest",
                     digest, "counts", "faults", (json_int_t)found->fault_count, "buildings",
                     (json_int_t)checked->buildings, "networks", (json_int_t)found->network.networks, "nodes",
                     (json_int_t)found->network.nodes, "segments", (json_int_t)found->network.segments, "faults",
                     describe_faults(found), "indicators", describe_indicators(&found->network), "roads",
                     describe_roads(found), "lots", describe_lots(&found->lots), "seconds", "city",
                     checked->city_seconds, "validate", checked->validate_seconds);
}

static void print_faults(const cnb_faults *faults, const cnb_fault_description *about) {
    printf("\n%s: %zu\n", about->label, faults->count);
    for (const cnb_fault *fault = faults->worst; fault < faults->worst + cnb_faults_kept(faults); fault++) {
        printf("  at %.1f,%.1f", fault->x_m, fault->y_m);
        if (about->size_unit && *about->size_unit)
            printf(" (%.2f %s)", fault->size, about->size_unit);
        else if (about->size_unit)
            printf(" (%.1f%%)", 100 * fault->size);
        putchar('\n');
    }
}

static void print_indicators(const cnb_network_figures *network) {
    printf("\n%-18s %9s   %s\n", "indicator", "this city", "real cities, 5th to 95th percentile");
    for (int i = 0; i < CNB_INDICATOR_COUNT; i++) {
        const cnb_indicator_description *about = &cnb_indicator_descriptions[i];
        const double value = network->indicators[i];
        if (isnan(value))
            continue;
        const char *remark = value < about->real_low ? "  (below)" : value > about->real_high ? "  (above)" : "";
        printf("%-18s %9.*f   %5.*f to %5.*f%s\n", about->label, about->decimals, value, about->decimals,
               about->real_low, about->decimals, about->real_high, remark);
    }
}

static void print_grades(const char *name, const char *when, const cnb_grade_figures *grades) {
    printf("%-8s %-18s %10.1f %10.1f%% %9.1f%% %8.1f%%\n", name, when, grades->climb_m_per_km,
           100 * grades->gentle_share, 100 * grades->grade_p99, 100 * grades->steepest_grade);
}

static void print_roads(const cnb_validation *found) {
    printf("\n%-8s %10s %11s %11s %11s %11s\n", "roads", "length km", "bridges km", "tunnels km", "cut m3", "fill m3");
    for (int i = 0; i < CNB_ROAD_CLASS_COUNT; i++) {
        const cnb_road_figures *roads = &found->roads[i];
        if (roads->length_m > 0)
            printf("%-8s %10.1f %11.2f %11.2f %11.0f %11.0f\n", class_names[i], roads->length_m / 1000,
                   roads->bridge_m / 1000, roads->tunnel_m / 1000, roads->cut_m3, roads->fill_m3);
    }
    printf("\n%-27s %10s %11s %10s %9s\n", "grades", "climb m/km", "within 10%", "p99 grade", "steepest");
    for (int i = 0; i < CNB_ROAD_CLASS_COUNT; i++) {
        if (found->roads[i].length_m > 0) {
            print_grades(class_names[i], "before earthworks", &found->roads[i].land);
            print_grades("", "as built", &found->roads[i].road);
        }
    }
}

static void print_outcome(const outcome *checked) {
    const cnb_validation *found = &checked->found;
    const cnb_lot_figures *lots = &found->lots;
    printf("%-12s %zu\n", "buildings", checked->buildings);
    if (lots->count > 0)
        printf("%-12s %zu, of %.0f m2 on average; %.1f%% built on, %.1f%% square to their front\n", "lots", lots->count,
               lots->mean_area_m2, 100 * lots->built_share, 100 * lots->square_share);
    printf("%-12s %zu, between %zu junctions and dead ends\n%-12s %zu\n", "segments", found->network.segments,
           found->network.nodes, "faults", found->fault_count);
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++)
        if (found->faults[kind].count > 0)
            print_faults(&found->faults[kind], &cnb_fault_descriptions[kind]);
    if (found->network.segments > 0)
        print_indicators(&found->network);
    if (found->network.networks > 0)
        print_roads(found);
}

static bool check_city(const cnb_arguments *arguments, const cnb_params *params, outcome *checked, cnb_error *error) {
    const cnb_kernels *kernels = cnb_kernels_for(params->isa, error);
    const int threads = cnb_thread_count((int)params->threads);
    const double start = cnb_wall_seconds();
    cnb_city *city = NULL;
    bool done = kernels &&
                cnb_obtain_city(arguments, params, (cnb_tracer){0}, &city, &(cnb_generate_report){0}, error) &&
                (!city->path || cnb_city_check_districts(city, threads, kernels->hash, error));
    checked->city_seconds = cnb_wall_seconds() - start;
    if (done) {
        cnb_progress_line line;
        done = cnb_validate(city, threads, cnb_progress_begin(&line, "validating"), &checked->found, error);
        cnb_progress_end(&line);
        checked->validate_seconds = cnb_wall_seconds() - start - checked->city_seconds;
        checked->digest = city->digest;
        checked->buildings = cnb_city_rows(city, CNB_BUILDINGS);
    }
    cnb_city_free(city);
    return done;
}

static bool run_validate(const cnb_arguments *arguments, cnb_error *error) {
    cnb_params params;
    outcome checked;
    const bool done = cnb_resolve_params(arguments, &params, error) && check_city(arguments, &params, &checked, error);
    cnb_drawings_free(&params.drawings);
    if (!done)
        return false;
    if (!cnb_option_value(arguments, "json"))
        print_outcome(&checked);
    else if (!cnb_print_json(describe_outcome(&checked), error))
        return false;
    const size_t faults = checked.found.fault_count;
    return faults == 0 ||
           CNB_FAIL(error, CNB_FAILED, "%s has %zu fault%s", arguments->inputs[0] ? arguments->inputs[0] : "the city",
                    faults, faults == 1 ? "" : "s");
}

const cnb_command cnb_validate_command = {
    "validate",
    {.usage = "conurb validate [CITY|SCENE] [parameters]",
     .summary = "Checks a city for faults, and compares its streets with those of real cities.",
     .param_classes = CNB_CITY_PARAM | CNB_RUN_PARAM,
     .most_inputs = 1,
     .options = {CNB_JSON_OPTION}},
    run_validate};
