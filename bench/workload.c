#include "workload.h"

#include <conurb/city_file.h>
#include <conurb/output_file.h>
#include <conurb/scene_file.h>

bool cnb_workload_read(const cnb_arguments *arguments, const char *scene, cnb_settings *workload, cnb_error *error) {
    *workload = (cnb_settings){0};
    if (scene && cnb_is_city_file(scene))
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: a workload is a scene; `conurb info --json` gives this city's",
                        scene);
    return cnb_gather_settings(arguments, scene, workload, error);
}

void cnb_workload_free(cnb_settings *workload) {
    cnb_drawings_free(&workload->values.drawings);
}

bool cnb_workload_check(const cnb_settings *workload, cnb_error *error) {
    const cnb_params params = cnb_settings_resolve(workload);
    return cnb_params_check(&params, error);
}

bool cnb_workload_is_bounded(const cnb_settings *workload) {
    const cnb_params params = cnb_settings_resolve(workload);
    return params.elevation[0] || params.land_size_m[0] > 0;
}

json_t *cnb_drawings_json(const cnb_drawings *drawings) {
    cnb_params params = cnb_params_default();
    params.drawings = *drawings;
    params.catalogue = drawings->catalogue;
    json_t *scene = cnb_scene_json(&params);
    for (size_t i = 0; i < cnb_param_count; i++)
        if (!json_is_array(json_object_get(scene, cnb_param_table[i].name)))
            json_object_del(scene, cnb_param_table[i].name);
    json_object_del(scene, CNB_GENERATED_RIVERS_KEY);
    return scene;
}

/* A file's name may be any bytes, and JSON holds only UTF-8. */
static json_t *value_json(const cnb_param *param, const cnb_params *params) {
    char text[CNB_VALUE_CAPACITY];
    cnb_param_format(param, params, text);
    json_t *value = json_string(text);
    for (char *byte = text; !value && *byte; byte++)
        *byte = (char)((unsigned char)*byte < 0x80 ? *byte : '?');
    return value ? value : json_string(text);
}

json_t *cnb_workload_json(const cnb_settings *workload) {
    json_t *scene = json_object(), *drawings = cnb_drawings_json(&workload->values.drawings);
    bool whole = true;
    for (size_t i = 0; i < cnb_param_count; i++) {
        const char *name = cnb_param_table[i].name;
        const char *key = json_object_get(drawings, name) ? CNB_GENERATED_RIVERS_KEY : name;
        if (workload->given[i])
            whole &= json_object_set_new(scene, key, value_json(&cnb_param_table[i], &workload->values)) == 0;
    }
    scene = cnb_json_with(scene, drawings);
    if (!whole)
        json_decref(scene);
    return whole ? scene : NULL;
}

static bool print_scene(const void *scene, FILE *text) {
    return json_dumpf(scene, text, 0) == 0;
}

bool cnb_write_scene(json_t *scene, const char *path, cnb_error *error) {
    const bool done = scene ? cnb_output_print(path, print_scene, scene, error) : CNB_OUT_OF_MEMORY(error, "the scene");
    json_decref(scene);
    return done;
}
