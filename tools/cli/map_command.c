/* `map`. */
#include "commands.h"
#include "region.h"

#include <conurb/city_file.h>
#include <conurb/digest.h>
#include <conurb/map.h>

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

static const char *const endings[CNB_MAP_FORMAT_COUNT] = {[CNB_MAP_PNG] = ".png", [CNB_MAP_SVG] = ".svg"};

static bool choose_format(const cnb_arguments *arguments, cnb_map_request *request, cnb_error *error) {
    const char *output = cnb_option_value(arguments, "output");
    if (!output)
        return CNB_FAIL(error, CNB_BAD_INPUT, "map needs a file to write: give -o map.png or -o map.svg");
    for (request->format = 0; request->format < CNB_MAP_FORMAT_COUNT; request->format++)
        if (cnb_has_ending(output, endings[request->format]))
            return cnb_check_output(arguments, output, NULL, error);
    return CNB_FAIL(error, CNB_BAD_INPUT, "%s: map writes .png and .svg files; give the output one of those endings",
                    output);
}

/* Resolved parameters cannot tell a scene that asks for the default resolution from one that is silent. */
static bool scene_has_resolution(const char *input, const cnb_params *params) {
    const cnb_params defaults = cnb_params_default();
    if (memcmp(params->resolution, defaults.resolution, sizeof defaults.resolution) != 0)
        return true;
    struct stat status;
    if (!input || stat(input, &status) != 0 || !S_ISREG(status.st_mode) || cnb_is_city_file(input))
        return false;
    cnb_settings scene;
    const bool has = cnb_gather_settings(&(cnb_arguments){0}, input, &scene, &(cnb_error){0}) &&
                     cnb_settings_has(&scene, "resolution");
    cnb_drawings_free(&scene.values.drawings);
    return has;
}

/* It is an option here, and not a parameter, because its default is not render's. */
static bool choose_resolution(const cnb_arguments *arguments, cnb_params *params, cnb_map_request *request,
                              cnb_error *error) {
    const char *flag = cnb_option_value(arguments, "resolution");
    if (flag && !cnb_param_parse(cnb_param_find("resolution"), flag, params, error))
        return CNB_FAIL_IN(error, "--resolution");
    if (flag || scene_has_resolution(arguments->inputs[0], params)) {
        request->width = (uint32_t)params->resolution[0];
        request->height = (uint32_t)params->resolution[1];
    }
    return true;
}

static bool read_request(const cnb_arguments *arguments, cnb_params *params, cnb_map_request *request,
                         cnb_error *error) {
    const char *layer = cnb_option_value(arguments, "layer"), *region = cnb_option_value(arguments, "region");
    *request = (cnb_map_request){.has_region = region != NULL,
                                 .kernels = cnb_kernels_for(params->isa, error),
                                 .threads = cnb_thread_count((int)params->threads)};
    return request->kernels &&
           (!layer || cnb_names_choose(cnb_map_layer_names(), "layer", layer, &request->layer, error)) &&
           (!region || cnb_parse_region(region, &request->region, error)) &&
           choose_resolution(arguments, params, request, error) && cnb_map_check(request, error) &&
           choose_format(arguments, request, error);
}

typedef struct {
    const char *layer;
    uint64_t digest;
    cnb_map_layout layout;
    double city_seconds, map_seconds;
} outcome;

static bool print_outcome(const cnb_arguments *arguments, const outcome *drawn, cnb_error *error) {
    const cnb_map_layout *layout = &drawn->layout;
    const cnb_extent region = layout->region;
    if (!cnb_option_value(arguments, "json")) {
        printf("%-12s %s\n%-12s %.0f,%.0f,%.0f,%.0f (%.3g m a pixel)\n", "layer", drawn->layer, "region", region.west,
               region.south, region.east, region.north, layout->metres_a_pixel);
        printf("%-12s %.0f ms\n%-12s %s (%dx%d)\n", "drawing", 1000 * drawn->map_seconds, "map",
               cnb_option_value(arguments, "output"), layout->width, layout->height);
        return true;
    }
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, drawn->digest);
    const cnb_pixel_box panel = layout->panel;
    return cnb_print_json(json_pack("{ss ss s[ii] s[iiii] s[ffff] sf s{sf sf}}", "layer", drawn->layer, "digest",
                                    digest, "resolution", layout->width, layout->height, "panel", panel.left, panel.top,
                                    panel.width, panel.height, "region", region.west, region.south, region.east,
                                    region.north, "metres_per_pixel", layout->metres_a_pixel, "seconds", "city",
                                    drawn->city_seconds, "map", drawn->map_seconds),
                          error);
}

static bool draw_map(const cnb_arguments *arguments, const cnb_params *params, const cnb_map_request *request,
                     cnb_error *error) {
    outcome drawn = {.layer = cnb_name_at(cnb_map_layer_names(), (size_t)request->layer)};
    const double start = cnb_wall_seconds();
    cnb_city *city = NULL;
    bool done = cnb_obtain_city(arguments, params, (cnb_tracer){0}, &city, &(cnb_generate_report){0}, error) &&
                (!city->path || cnb_city_check_districts(city, request->threads, request->kernels->hash, error));
    drawn.city_seconds = cnb_wall_seconds() - start;
    done = done && cnb_map_save(city, request, cnb_option_value(arguments, "output"), &drawn.layout, error);
    drawn.map_seconds = cnb_wall_seconds() - start - drawn.city_seconds;
    drawn.digest = done ? city->digest : 0;
    cnb_city_free(city);
    return done && print_outcome(arguments, &drawn, error);
}

static bool run_map(const cnb_arguments *arguments, cnb_error *error) {
    cnb_params params;
    cnb_map_request request;
    const bool done = cnb_resolve_params(arguments, &params, error) &&
                      read_request(arguments, &params, &request, error) &&
                      draw_map(arguments, &params, &request, error);
    cnb_drawings_free(&params.drawings);
    return done;
}

const cnb_command cnb_map_command = {
    "map",
    {.usage = "conurb map [CITY|SCENE] [parameters] [--layer NAME] -o map.png|map.svg",
     .summary = "Draws a map of a city or its land, with a legend, a scale bar and axes.",
     .param_classes = CNB_CITY_PARAM | CNB_RUN_PARAM,
     .most_inputs = 1,
     .options = {CNB_JSON_OPTION,
                 {.name = "output", .letter = 'o', .argument = "FILE", .help = "The map, as .png or .svg."},
                 {.name = "layer",
                  .argument = "NAME",
                  .help =
                      "streets (the default), land-use, height, skyline, elevation, moisture, temperature or ground."},
                 {.name = "region",
                  .argument = "WEST,SOUTH,EAST,NORTH",
                  .help = "What to frame, in metres. By default, the city or the whole land, as suits the layer."},
                 {.name = "resolution",
                  .argument = "WIDTHxHEIGHT",
                  .help = "The picture's size, from 400x300 up. By default it fits a map 1400 pixels across."}}},
    run_map};
