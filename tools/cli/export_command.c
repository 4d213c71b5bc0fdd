/* `export`. */
#include "commands.h"
#include "region.h"

#include <conurb/digest.h>
#include <conurb/export.h>

#include <inttypes.h>
#include <string.h>

static bool choose_format(const cnb_arguments *arguments, cnb_export_request *request, cnb_error *error) {
    const char *output = cnb_option_value(arguments, "output"), *dot = output ? strrchr(output, '.') : NULL;
    request->format = dot ? cnb_names_find(cnb_export_format_names(), dot + 1) : -1;
    if (request->format >= 0)
        return cnb_check_output(arguments, output, NULL, error);
    char endings[128];
    cnb_names_join(cnb_export_format_names(), endings, sizeof endings);
    if (!output)
        return CNB_FAIL(error, CNB_BAD_INPUT, "export needs a file to write: give -o FILE, with an ending from: %s",
                        endings);
    return CNB_FAIL(error, CNB_BAD_INPUT, "%s: export goes by the output's ending; give it one from: %s", output,
                    endings);
}

static bool check_span(const char *low_name, double low, const char *high_name, double high, cnb_error *error) {
    return (isfinite(low) && isfinite(high) && low < high) ||
           CNB_FAIL(error, CNB_BAD_INPUT, "the region's %s is %g and its %s is %g; both must be finite, and %s greater",
                    low_name, low, high_name, high, high_name);
}

static bool read_region(const char *text, cnb_extent *region, cnb_error *error) {
    return cnb_parse_region(text, region, error) && check_span("west", region->west, "east", region->east, error) &&
           check_span("south", region->south, "north", region->north, error);
}

static bool read_request(const cnb_arguments *arguments, const cnb_params *params, cnb_export_request *request,
                         cnb_error *error) {
    const char *region = cnb_option_value(arguments, "region");
    *request = (cnb_export_request){.has_region = region != NULL,
                                    .kernels = cnb_kernels_for(params->isa, error),
                                    .threads = cnb_thread_count((int)params->threads)};
    return request->kernels && (!region || read_region(region, &request->region, error)) &&
           choose_format(arguments, request, error);
}

typedef struct {
    const char *format;
    uint64_t digest;
    cnb_export_report report;
    double city_seconds, export_seconds;
} outcome;

static bool print_outcome(const cnb_arguments *arguments, const outcome *written, cnb_error *error) {
    const cnb_export_report *report = &written->report;
    if (!cnb_option_value(arguments, "json")) {
        for (int layer = 0; layer < CNB_EXPORT_LAYER_COUNT; layer++)
            if (report->features[layer] > 0)
                printf("%-12s %" PRIu64 "\n", cnb_export_layer_names[layer], report->features[layer]);
        printf("%-12s %.0f ms\n%-12s %s (%.1f MB)\n", "writing", 1000 * written->export_seconds, "file",
               cnb_option_value(arguments, "output"), (double)report->bytes / 1e6);
        return true;
    }
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, written->digest);
    json_t *features = json_object();
    for (int layer = 0; layer < CNB_EXPORT_LAYER_COUNT; layer++)
        json_object_set_new(features, cnb_export_layer_names[layer], json_integer((json_int_t)report->features[layer]));
    return cnb_print_json(json_pack("{ss ss sI sI so s{sf sf}}", "format", written->format, "digest", digest, "bytes",
                                    (json_int_t)report->bytes, "peak_memory", (json_int_t)cnb_memory_peak(), "features",
                                    features, "seconds", "city", written->city_seconds, "export",
                                    written->export_seconds),
                          error);
}

static bool export_city(const cnb_arguments *arguments, const cnb_params *params, cnb_export_request *request,
                        cnb_error *error) {
    outcome written = {.format = cnb_name_at(cnb_export_format_names(), (size_t)request->format)};
    const double start = cnb_wall_seconds();
    cnb_city *city = NULL;
    bool done = cnb_obtain_city(arguments, params, (cnb_tracer){0}, &city, &(cnb_generate_report){0}, error) &&
                (!city->path || cnb_city_check_districts(city, request->threads, request->kernels->hash, error));
    written.city_seconds = cnb_wall_seconds() - start;
    cnb_progress_line line;
    request->progress = cnb_progress_begin(&line, "exporting");
    done = done && cnb_export_save(city, request, cnb_option_value(arguments, "output"), &written.report, error);
    cnb_progress_end(&line);
    written.export_seconds = cnb_wall_seconds() - start - written.city_seconds;
    written.digest = done ? city->digest : 0;
    cnb_city_free(city);
    return done && print_outcome(arguments, &written, error);
}

static bool run_export(const cnb_arguments *arguments, cnb_error *error) {
    cnb_params params;
    cnb_export_request request;
    const bool done = cnb_resolve_params(arguments, &params, error) &&
                      read_request(arguments, &params, &request, error) &&
                      export_city(arguments, &params, &request, error);
    cnb_drawings_free(&params.drawings);
    return done;
}

const cnb_command cnb_export_command = {
    "export",
    {.usage = "conurb export [CITY|SCENE] [parameters] [--region WEST,SOUTH,EAST,NORTH] -o FILE",
     .summary = "Writes a city for other programs, as GeoJSON, OpenStreetMap XML or CSV.",
     .param_classes = CNB_CITY_PARAM | CNB_RUN_PARAM,
     .most_inputs = 1,
     .options = {CNB_JSON_OPTION,
                 {.name = "output", .letter = 'o', .argument = "FILE", .help = "The export: .geojson, .osm or .csv."},
                 {.name = "region",
                  .argument = "WEST,SOUTH,EAST,NORTH",
                  .help = "What to keep, in metres. Buildings go by their centres, and all else is clipped."}}},
    run_export};
