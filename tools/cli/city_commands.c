/* `generate` and `info`. */
#include "commands.h"

#include <conurb/city_file.h>
#include <conurb/land.h>
#include <conurb/skyline.h>

#include <inttypes.h>

static const int counted[] = {CNB_BUILDINGS, CNB_LOTS, CNB_BLOCKS, CNB_ROADS, CNB_DISTRICTS};

static size_t count_bridges(const cnb_city *city) {
    size_t bridges = 0;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const uint8_t *state = city->tables.roads.bridge + city->tables.districts.first[CNB_ROADS][d];
        for (size_t road = 0; road < city->tables.districts.rows[CNB_ROADS][d]; road++)
            bridges += state[road] == CNB_BRIDGE_BEGINS;
    }
    return bridges;
}

typedef struct {
    cnb_extent extent;
    double lowest_m, highest_m, latitude, longitude;
} land_facts;

static land_facts survey_land(const cnb_tables *city) {
    int32_t lowest_mm = INT32_MAX, highest_mm = INT32_MIN;
    for (size_t row = 0; row < city->land.count; row++) {
        lowest_mm = city->land.z_mm[row] < lowest_mm ? city->land.z_mm[row] : lowest_mm;
        highest_mm = city->land.z_mm[row] > highest_mm ? city->land.z_mm[row] : highest_mm;
    }
    return (land_facts){cnb_land_extent(city), lowest_mm / 1e3, highest_mm / 1e3, city->world.latitude_e7[0] / 1e7,
                        city->world.longitude_e7[0] / 1e7};
}

static json_t *describe_land(const cnb_tables *city) {
    const land_facts land = survey_land(city);
    const cnb_downtown downtown = cnb_downtown_of(city);
    return json_pack("{s[ffff] s[ff] s[ff] s[ff] s[ff]}", "extent", land.extent.west, land.extent.south,
                     land.extent.east, land.extent.north, "heights", land.lowest_m, land.highest_m, "origin",
                     land.latitude, land.longitude, "heart", city->world.heart_x_mm[0] / 1e3,
                     city->world.heart_y_mm[0] / 1e3, "downtown", downtown.x_m, downtown.y_m);
}

static json_t *describe_city(const cnb_city *city) {
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, city->digest);
    json_t *counts = json_object();
    for (size_t i = 0; i < CNB_COUNT_OF(counted); i++)
        json_object_set_new(counts, cnb_schema[counted[i]].name,
                            json_integer((json_int_t)cnb_city_rows(city, counted[i])));
    json_object_set_new(counts, "bridges", json_integer((json_int_t)count_bridges(city)));
    return json_pack("{ss sI sI so so}", "digest", digest, "bytes", (json_int_t)cnb_city_bytes(city), "peak_memory",
                     (json_int_t)cnb_memory_peak(), "counts", counts, "land", describe_land(&city->tables));
}

static void print_city(const cnb_city *city) {
    for (size_t i = 0; i < CNB_COUNT_OF(counted); i++)
        printf("%-12s %zu\n", cnb_schema[counted[i]].name, cnb_city_rows(city, counted[i]));
    const land_facts land = survey_land(&city->tables);
    printf("%-12s %zu\n%-12s %.1f by %.1f km, %.0f to %.0f m high, at %.5f,%.5f\n", "bridges", count_bridges(city),
           "land", (land.extent.east - land.extent.west) / 1000, (land.extent.north - land.extent.south) / 1000,
           land.lowest_m, land.highest_m, land.latitude, land.longitude);
    const cnb_world *world = &city->tables.world;
    if (world->heart_x_mm[0] || world->heart_y_mm[0])
        printf("%-12s %d,%d m from the origin, which had too little room\n", "heart", world->heart_x_mm[0] / 1000,
               world->heart_y_mm[0] / 1000);
    const size_t bytes = cnb_city_bytes(city), buildings = cnb_city_rows(city, CNB_BUILDINGS);
    printf("%-12s %.1f MB", "memory", (double)bytes / 1e6);
    if (buildings > 0)
        printf(" (%.1f bytes a building)", (double)bytes / (double)buildings);
    printf("\n%-12s %016" PRIx64 "\n", "digest", city->digest);
}

static bool report_generation(const cnb_arguments *arguments, const cnb_city *city, const cnb_generate_report *report,
                              cnb_error *error) {
    if (!cnb_option_value(arguments, "json")) {
        print_city(city);
        printf("%-12s %.1f ms (%.1f million buildings a second; %s, %d thread%s)\n", "generation",
               1000 * report->total_seconds, 1e-6 * (double)cnb_city_rows(city, CNB_BUILDINGS) / report->total_seconds,
               cnb_isa_name(report->isa), report->threads, report->threads == 1 ? "" : "s");
        return true;
    }
    json_t *seconds = json_pack("{sf}", "total", report->total_seconds);
    for (int stage = 0; stage < CNB_STAGE_COUNT; stage++)
        json_object_set_new(seconds, cnb_stage_names[stage], json_real(report->stage_seconds[stage]));
    return cnb_print_json(cnb_json_with(describe_city(city), json_pack("{ss si so}", "isa", cnb_isa_name(report->isa),
                                                                       "threads", report->threads, "seconds", seconds)),
                          error);
}

static bool run_generate(const cnb_arguments *arguments, cnb_error *error) {
    if (arguments->inputs[0] && cnb_is_city_file(arguments->inputs[0]))
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: generate reads a scene, not a city; to write a city, use -o",
                        arguments->inputs[0]);
    const char *output = cnb_option_value(arguments, "output");
    cnb_params params;
    cnb_generate_report report = {0};
    cnb_city *city = NULL;
    cnb_progress_line line = {0};
    cnb_trace_file *trace = NULL;
    bool done = cnb_resolve_params(arguments, &params, error) && cnb_check_output(arguments, output, ".npz", error) &&
                cnb_trace_file_open(arguments, &trace, error) &&
                cnb_obtain_city(arguments, &params, cnb_trace_file_tracer(trace), &city, &report, error) &&
                (!output || cnb_city_save(city, output, report.threads, cnb_progress_begin(&line, "saving"), error));
    cnb_progress_end(&line);
    done = cnb_trace_file_close(trace, done, error) && report_generation(arguments, city, &report, error);
    cnb_city_free(city);
    cnb_drawings_free(&params.drawings);
    return done;
}

static void print_names(const char *key, const json_t *entries) {
    printf("  %s:", key);
    for (size_t i = 0; i < json_array_size(entries); i++)
        printf("%s %s", i ? "," : "", json_string_value(json_object_get(json_array_get(entries, i), "name")));
    printf("\n");
}

static bool report_file(const cnb_arguments *arguments, const cnb_city *city, cnb_error *error) {
    json_t *scene = cnb_scene_json(&city->params), *value;
    if (cnb_option_value(arguments, "json"))
        return cnb_print_json(cnb_json_with(describe_city(city), json_pack("{so}", "scene", scene)), error);
    if (!scene)
        return CNB_OUT_OF_MEMORY(error, "the report");
    print_city(city);
    printf("\nscene\n");
    const char *key;
    json_object_foreach (scene, key, value) {
        if (json_object_get(json_array_get(value, 0), "name"))
            print_names(key, value);
        else if (json_is_array(value))
            printf("  %s: %zu drawn\n", key, json_array_size(value));
        else
            printf("  %s: %s\n", key, json_string_value(value));
    }
    json_decref(scene);
    return true;
}

static bool run_info(const cnb_arguments *arguments, cnb_error *error) {
    if (!arguments->inputs[0])
        return CNB_FAIL(error, CNB_BAD_INPUT, "info needs a city file; `conurb generate -o city.npz` writes one");
    const cnb_params params = cnb_settings_resolve(&arguments->flags);
    const cnb_kernels *kernels = cnb_kernels_for(params.isa, error);
    cnb_city *city = NULL;
    const bool done = kernels && cnb_city_open(arguments->inputs[0], &city, error) &&
                      cnb_city_check_districts(city, cnb_thread_count((int)params.threads), kernels->hash, error) &&
                      report_file(arguments, city, error);
    cnb_city_free(city);
    return done;
}

const cnb_command cnb_generate_command = {
    "generate",
    {.usage = "conurb generate [SCENE] [parameters] [-o city.npz]",
     .summary = "Makes a city and reports its counts, digest and time.",
     .param_classes = CNB_CITY_PARAM | CNB_RUN_PARAM,
     .most_inputs = 1,
     .options = {CNB_JSON_OPTION,
                 {.name = "output", .letter = 'o', .argument = "FILE", .help = "Saves the city."},
                 CNB_TRACE_OPTION}},
    run_generate};

const cnb_command cnb_info_command = {"info",
                                      {.usage = "conurb info CITY",
                                       .summary = "Checks a saved city, and reports its counts, digest and scene.",
                                       .param_classes = CNB_RUN_PARAM,
                                       .most_inputs = 1,
                                       .options = {CNB_JSON_OPTION}},
                                      run_info};
