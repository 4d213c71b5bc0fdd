#include "city_members.h"

#include <conurb/city_file.h>
#include <conurb/scene_file.h>

#include <inttypes.h>
#include <jansson.h>
#include <string.h>

void cnb_name_member(cnb_zip_member *member, int table, const cnb_column *column) {
    snprintf(member->name, sizeof member->name, "%s/%s.npy", cnb_schema[table].name, column->name);
}

void cnb_npy_header(const cnb_column *column, size_t rows, char header[CNB_NPY_HEADER_BYTES]) {
    enum { PREFIX_BYTES = 10, TEXT_BYTES = CNB_NPY_HEADER_BYTES - PREFIX_BYTES };
    static const unsigned char prefix[PREFIX_BYTES] = {0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_BYTES, 0};
    char *text = mempcpy(header, prefix, sizeof prefix);
    const int length = snprintf(text, TEXT_BYTES, "{'descr': '%c%c%zu', 'fortran_order': False, 'shape': (%zu,), }",
                                column->size == 1 ? '|' : '<', column->is_signed ? 'i' : 'u', column->size, rows);
    memset(text + length, ' ', (size_t)(TEXT_BYTES - length));
    text[TEXT_BYTES - 1] = '\n';
}

/* A file's name may be any bytes, and JSON holds only UTF-8. */
static json_t *text_json(char *text) {
    json_t *string = json_string(text);
    for (char *byte = text; !string && *byte; byte++)
        *byte = (char)((unsigned char)*byte < 0x80 ? *byte : '?');
    return string ? string : json_string(text);
}

/* The seed is text, since JSON's integers stop short of 64 bits. */
static json_t *district_json(const cnb_params *params, const cnb_drawing *district) {
    const cnb_district_choice choice = district->choice;
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, choice.seed);
    return json_pack("{s[ff] ss* ss* ss*}", "at", district->points_m[0][0], district->points_m[0][1], "type",
                     choice.has_type ? cnb_type_of(params, choice.type)->name : NULL, "pattern",
                     choice.has_pattern ? cnb_name_at(cnb_param_find("pattern")->choices, choice.pattern) : NULL,
                     "seed", choice.has_seed ? seed : NULL);
}

static json_t *outline_json(const cnb_drawing *drawing) {
    json_t *points = json_array();
    for (size_t i = 0; i < drawing->count; i++) {
        if (json_array_append_new(points, json_pack("[ff]", drawing->points_m[i][0], drawing->points_m[i][1])) != 0) {
            json_decref(points);
            return NULL;
        }
    }
    const bool has_width =
        (drawing->kind == CNB_DRAWN_RIVER || drawing->kind == CNB_DRAWN_ROAD) && drawing->width_m > 0;
    return has_width ? json_pack("{so sf}", "points", points, "width", drawing->width_m)
                     : json_pack("{so}", "points", points);
}

static bool add_drawing(json_t *scene, const cnb_params *params, const cnb_drawing *drawing) {
    const char *key = cnb_drawing_keys[drawing->kind];
    return (json_object_get(scene, key) || json_object_set_new(scene, key, json_array()) == 0) &&
           json_array_append_new(json_object_get(scene, key), drawing->kind == CNB_DRAWN_DISTRICT
                                                                  ? district_json(params, drawing)
                                                                  : outline_json(drawing)) == 0;
}

/* Every city parameter as its flag would spell it, but for a count that a size has replaced; then the lists. */
json_t *cnb_scene_json(const cnb_params *params) {
    const cnb_param *replaced = params->buildings == 0 ? NULL : cnb_param_find("buildings");
    const cnb_param *unused = params->size_m[0] > 0 ? replaced : cnb_param_find("size");
    const bool draws_rivers = cnb_count_drawings(&params->drawings, CNB_DRAWN_RIVER) > 0;
    bool done = true;
    json_t *scene = json_object();
    for (size_t i = 0; done && i < cnb_param_count; i++) {
        const cnb_param *param = &cnb_param_table[i];
        if (param->param_class != CNB_CITY_PARAM || param == unused)
            continue;
        char text[CNB_VALUE_CAPACITY];
        cnb_param_format(param, params, text);
        const bool renamed = draws_rivers && strcmp(param->name, "rivers") == 0;
        done = json_object_set_new(scene, renamed ? CNB_GENERATED_RIVERS_KEY : param->name, text_json(text)) == 0;
    }
    for (size_t i = 0; done && i < params->drawings.count; i++)
        done = add_drawing(scene, params, &params->drawings.items[i]);
    if (done && params->catalogue)
        done = json_object_update_new(scene, cnb_catalogue_json(params->catalogue, false)) == 0;
    if (!done)
        json_decref(scene);
    return done ? scene : NULL;
}

char *cnb_manifest_write(const cnb_city *city) {
    char digest[17];
    snprintf(digest, sizeof digest, "%016" PRIx64, city->digest);
    json_t *manifest = json_pack("{ss si ss so}", "format", "conurb-city", "version", CNB_CITY_FORMAT_VERSION, "digest",
                                 digest, "scene", cnb_scene_json(&city->params));
    char *text = json_dumps(manifest, JSON_INDENT(2));
    json_decref(manifest);
    return text;
}

static bool read_fields(json_t *manifest, cnb_city *city, cnb_error *error) {
    const char *format, *digest;
    json_int_t version;
    json_t *scene;
    if (json_unpack(manifest, "{ss sI}", "format", &format, "version", &version) != 0 ||
        strcmp(format, "conurb-city") != 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it does not describe a conurb city");
    if (version != CNB_CITY_FORMAT_VERSION)
        return CNB_FAIL(error, CNB_BAD_INPUT, "the format is version %lld and this conurb reads version %d; upgrade it",
                        (long long)version, CNB_CITY_FORMAT_VERSION);
    if (json_unpack(manifest, "{ss so}", "digest", &digest, "scene", &scene) != 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it lacks the digest or the scene");
    city->digest = strtoull(digest, NULL, 16);

    cnb_settings settings = {0};
    char *text = json_dumps(scene, JSON_ENCODE_ANY);
    const bool done = text ? cnb_scene_parse(text, &settings, error) : CNB_OUT_OF_MEMORY(error, "the manifest");
    free(text);
    city->params = cnb_settings_resolve(&settings);
    return done;
}

bool cnb_manifest_read(const char *text, size_t size, cnb_city *city, cnb_error *error) {
    json_error_t cause;
    json_t *manifest = json_loadb(text, size, 0, &cause);
    const bool done = manifest ? read_fields(manifest, city, error) : CNB_FAIL(error, CNB_BAD_INPUT, "%s", cause.text);
    json_decref(manifest);
    return done || CNB_FAIL_IN(error, CNB_MANIFEST_NAME);
}
