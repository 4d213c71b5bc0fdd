/* From a command's arguments to its parameters and its city. */
#include "commands.h"

#include <conurb/city_file.h>
#include <conurb/elevation.h>

/* A saved city is drawn with its own preset's look. */
static bool take_saved_preset(const char *path, cnb_settings *settings, cnb_error *error) {
    cnb_city *city;
    if (!cnb_city_open(path, &city, error))
        return false;
    const bool done = cnb_settings_set(settings, "preset", cnb_presets[city->params.preset].name, error);
    cnb_city_free(city);
    return done;
}

bool cnb_resolve_params(const cnb_arguments *arguments, cnb_params *params, cnb_error *error) {
    params->drawings = (cnb_drawings){0};
    const bool saved = arguments->inputs[0] && cnb_is_city_file(arguments->inputs[0]);
    for (size_t i = 0; saved && i < cnb_param_count; i++) {
        if (arguments->flags.given[i] && cnb_param_table[i].param_class == CNB_CITY_PARAM) {
            char flag[CNB_VALUE_CAPACITY];
            cnb_flag_name(&cnb_param_table[i], flag);
            return CNB_FAIL(error, CNB_BAD_INPUT, "%s: a saved city never changes, so %s cannot apply to it",
                            arguments->inputs[0], flag);
        }
    }
    cnb_settings settings;
    const bool draws = arguments->syntax->param_classes & CNB_DRAW_PARAM;
    const bool gathered = cnb_gather_settings(arguments, saved ? NULL : arguments->inputs[0], &settings, error) &&
                          (!saved || !draws || take_saved_preset(arguments->inputs[0], &settings, error));
    *params = cnb_settings_resolve(&settings);
    return gathered && cnb_params_check(params, error);
}

static void print_warning(void *context, const char *message) {
    fprintf(stderr, "conurb: warning: %s\n", message);
}

bool cnb_obtain_city(const cnb_arguments *arguments, const cnb_params *params, cnb_tracer tracer, cnb_city **city,
                     cnb_generate_report *report, cnb_error *error) {
    if (arguments->inputs[0] && cnb_is_city_file(arguments->inputs[0]))
        return cnb_city_open(arguments->inputs[0], city, error);
    cnb_progress_line line;
    const cnb_generate_options options = {
        .progress = cnb_progress_begin(&line, "generating"), .tracer = tracer, .warner = {print_warning}};
    cnb_params grounded = *params;
    const bool done =
        cnb_elevation_open(&grounded, error) && cnb_generate_with(&grounded, &options, city, report, error);
    cnb_elevation_close(&grounded);
    cnb_progress_end(&line);
    return done;
}
