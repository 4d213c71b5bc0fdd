#include "scene_entries.h"

#include <errno.h>
#include <string.h>

/* What waits for the end of the scene, since it holds names that may be defined anywhere in it. */
typedef struct {
    cnb_written_entries lists[CNB_ENTRY_KIND_COUNT];
    cnb_scene_text mix;
    size_t mix_line; /* 0 if there is none */
} held_back;

/* Spells a list or a mapping as its flag would: [1, 2, 3] as "1,2,3", and {park: 5} as "park=5". */
static bool read_value(cnb_scene_reader *reader, const cnb_param *param, cnb_scene_text *value, cnb_error *error) {
    const bool mapping = reader->event.type == YAML_MAPPING_START_EVENT;
    if (!mapping && reader->event.type != YAML_SEQUENCE_START_EVENT)
        return cnb_scene_append(reader, 0, value, error);
    const char separator = cnb_param_separator(param);
    if (!separator)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" takes one value, not a list or a mapping", param->name);
    for (size_t item = 0; cnb_scene_advance(reader, error); item++) {
        if (reader->event.type == YAML_MAPPING_END_EVENT || reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!cnb_scene_append(reader, (char)(mapping && item % 2 ? '=' : separator), value, error))
            return false;
    }
    return false;
}

/* `rivers` is a count or a list, so a scene that draws some gives the count under a key of its own. */
static const char *param_name(const char *key) {
    static const char *const alias[] = {CNB_GENERATED_RIVERS_KEY};
    return cnb_names_find((cnb_names)CNB_NAME_LIST(alias), key) == 0 ? "rivers" : key;
}

static bool start_from_folder(const char *scene, cnb_scene_text *file, cnb_error *error) {
    const char *slash = strrchr(scene, '/');
    if (!slash || file->text[0] == '/' || file->text[0] == '\0' || strcmp(file->text, "none") == 0)
        return true;
    const cnb_scene_text given = *file;
    return snprintf(file->text, sizeof file->text, "%.*s/%s", (int)(slash - scene), scene, given.text) <
               CNB_VALUE_CAPACITY ||
           CNB_FAIL(error, CNB_BAD_INPUT, "with the scene's folder, this name is %d bytes or more", CNB_VALUE_CAPACITY);
}

/* The list that a key is probably a slip for, or NULL. */
static const char *list_meant(const char *key) {
    const char *lists[CNB_DRAWING_KIND_COUNT + CNB_ENTRY_KIND_COUNT];
    memcpy(lists, cnb_drawing_keys, sizeof cnb_drawing_keys);
    for (int kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++)
        lists[CNB_DRAWING_KIND_COUNT + kind] = cnb_entry_forms[kind].key;
    return cnb_names_nearest((cnb_names)CNB_NAME_LIST(lists), key);
}

static bool read_entry(cnb_scene_reader *reader, cnb_settings *settings, held_back *held, cnb_error *error) {
    cnb_scene_text key = {0}, value = {0};
    const size_t line = reader->line;
    if (!cnb_scene_append(reader, 0, &key, error) || !cnb_scene_advance(reader, error))
        return false;
    const char *name = param_name(key.text);
    const cnb_param *param = cnb_param_find(name);
    const int kind = cnb_names_find((cnb_names)CNB_NAME_LIST(cnb_drawing_keys), key.text);
    const bool is_list = kind >= 0 && (!param || reader->event.type != YAML_SCALAR_EVENT);
    const int entries =
        cnb_names_find((cnb_names){&cnb_entry_forms[0].key, CNB_ENTRY_KIND_COUNT, sizeof(cnb_entry_form)}, name);
    const bool is_mix = param && cnb_param_names_types(param);
    if ((is_list ? reader->has_list[kind] : cnb_settings_has(settings, name)) ||
        (entries >= 0 && held->lists[entries].is_given) || (is_mix && held->mix_line)) {
        reader->line = line;
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is set twice; keep one", key.text);
    }
    if (entries >= 0)
        return cnb_scene_read_entries(reader, (cnb_entry_kind)entries, &held->lists[entries], error);
    if (is_mix) {
        held->mix_line = line;
        return read_value(reader, param, &held->mix, error);
    }
    if (is_list) {
        reader->has_list[kind] = true;
        return cnb_scene_read_drawings(reader, (cnb_drawing_kind)kind, &settings->values.drawings, error);
    }
    if (param && !read_value(reader, param, &value, error))
        return false;
    reader->line = line;
    const char *meant = param ? NULL : list_meant(name);
    if (meant)
        return CNB_FAIL(error, CNB_BAD_INPUT, "unknown key \"%.80s\"; did you mean \"%s\"?", name, meant);
    return (!param || !cnb_param_is_file(param) || start_from_folder(reader->path, &value, error)) &&
           cnb_settings_set(settings, name, value.text, error);
}

static bool read_entries(cnb_scene_reader *reader, cnb_settings *settings, held_back *held, cnb_error *error) {
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_entry(reader, settings, held, error))
            return false;
    }
    return false;
}

static bool read_stream(cnb_scene_reader *reader, cnb_settings *settings, held_back *held, cnb_error *error) {
    bool seen_entries = false;
    while (cnb_scene_advance(reader, error)) {
        const yaml_event_type_t type = reader->event.type;
        if (type == YAML_STREAM_END_EVENT)
            return true;
        if (type == YAML_SEQUENCE_START_EVENT || type == YAML_ALIAS_EVENT ||
            (type == YAML_SCALAR_EVENT && reader->event.data.scalar.length > 0))
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "a scene is made of lines like \"seed: 7\"; `conurb params --scene` prints one");
        if (type != YAML_MAPPING_START_EVENT)
            continue;
        if (seen_entries)
            return CNB_FAIL(error, CNB_BAD_INPUT, "a second document begins here; a scene is one");
        seen_entries = true;
        if (!read_entries(reader, settings, held, error))
            return false;
    }
    return false;
}

static bool look_up_names(cnb_scene_reader *reader, const held_back *held, cnb_settings *settings, cnb_error *error) {
    cnb_params *values = &settings->values;
    if (held->lists[CNB_SKIN_ENTRY].count + held->lists[CNB_STYLE_ENTRY].count + held->lists[CNB_TYPE_ENTRY].count >
        0) {
        values->catalogue = values->drawings.catalogue = cnb_catalogue_copy(&cnb_built_in_catalogue);
        if (!values->catalogue)
            return CNB_OUT_OF_MEMORY(error, "the scene");
        if (!cnb_catalogue_extend(values->drawings.catalogue, held->lists, &reader->line, error))
            return false;
    }
    reader->line = held->mix_line;
    return (!held->mix_line || cnb_settings_set(settings, "mix", held->mix.text, error)) &&
           cnb_scene_look_up_types(reader, cnb_catalogue_of(values), &values->drawings, error);
}

/* Closes the file. */
static bool read_scene(FILE *file, const char *path, cnb_settings *settings, cnb_error *error) {
    if (!file)
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: cannot read it: %s", path, strerror(errno));
    cnb_scene_reader reader = {.file = file, .path = path};
    cnb_settings scene = {0};
    bool done = cnb_scene_start(&reader) || CNB_OUT_OF_MEMORY(error, "the scene");
    if (done) {
        held_back held = {0};
        done = read_stream(&reader, &scene, &held, error) && look_up_names(&reader, &held, &scene, error);
        for (int kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++)
            cnb_written_entries_free(&held.lists[kind]);
        cnb_scene_stop(&reader);
    }
    fclose(file);
    if (!done) {
        cnb_drawings_free(&scene.values.drawings);
        return reader.line ? CNB_FAIL_IN(error, "%s:%zu", path, reader.line) : CNB_FAIL_IN(error, "%s", path);
    }
    if (reader.bytes_read == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: the file is empty", path);
    cnb_settings_overlay(settings, &scene);
    return true;
}

bool cnb_scene_read(const char *path, cnb_settings *settings, cnb_error *error) {
    return read_scene(fopen(path, "rbe"), path, settings, error);
}

bool cnb_scene_parse(char *text, cnb_settings *settings, cnb_error *error) {
    return read_scene(fmemopen(text, strlen(text), "r"), "scene", settings, error);
}
