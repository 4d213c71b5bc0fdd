/* A catalogue in a scene's terms. */
#include <conurb/city_file.h>
#include <conurb/entries.h>

#include <jansson.h>
#include <string.h>

/* Text, as a parameter's value is, but for a list. */
static json_t *field_json(const cnb_param *field, const void *record) {
    char text[CNB_VALUE_CAPACITY], *rest;
    cnb_field_format(field, record, text);
    if (!cnb_param_separator(field))
        return json_string(text);
    json_t *items = json_array();
    if (strcmp(text, "none") == 0)
        return items;
    for (const char *item = strtok_r(text, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
        if (json_array_append_new(items, json_string(item)) != 0) {
            json_decref(items);
            return NULL;
        }
    }
    return items;
}

static bool add_field(json_t *object, const cnb_param *field, const void *record) {
    return json_object_set_new(object, field->name, field_json(field, record)) == 0;
}

static bool add_rules(json_t *object, const cnb_style *style) {
    json_t *rules = json_array();
    bool done = json_object_set_new(object, "rules", rules) == 0;
    for (const cnb_rule *rule = style->rules; done && rule < style->rules + style->rule_count; rule++) {
        const cnb_rule_way *way = &cnb_rule_kinds[rule->kind].ways[rule->way];
        const cnb_param amount = cnb_amount_field(way);
        json_t *item = json_pack("{ss}", cnb_rule_kinds[rule->kind].name, way->name);
        done = json_array_append_new(rules, item) == 0 && (way->most == 0 || add_field(item, &amount, rule)) &&
               (rule->chance == 1 || add_field(item, &cnb_chance_field, rule));
    }
    return done;
}

/* If so they need give no `pick`, since they fill the places that the others leave. */
static bool built_in_types_keep_order(const cnb_catalogue *catalogue) {
    bool kept = true;
    for (size_t a = 0; a < CNB_DISTRICT_TYPE_COUNT; a++)
        for (size_t b = 0; b < a; b++)
            kept &= (catalogue->types[a].pick < catalogue->types[b].pick) ==
                    (cnb_district_types[a].pick < cnb_district_types[b].pick);
    return kept;
}

static bool add_entry(json_t *list, const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id, bool in_full) {
    const bool is_whole = in_full || id >= cnb_entry_names(&cnb_built_in_catalogue, kind).count;
    const cnb_entry entry = cnb_entry_at(catalogue, kind, id);
    cnb_entry built_in = cnb_entry_at(&cnb_built_in_catalogue, kind, is_whole ? 0 : id);
    if (kind == CNB_TYPE_ENTRY && built_in_types_keep_order(catalogue))
        built_in.type.pick = entry.type.pick;
    json_t *object = json_pack("{ss}", "name", entry.name);
    bool done = object != NULL;
    for (size_t i = 0; done && i < cnb_entry_forms[kind].field_count; i++) {
        const cnb_param field = cnb_entry_field(catalogue, kind, i);
        if (cnb_field_applies(kind, &entry, &field) && (is_whole || cnb_field_differs(&field, &entry, &built_in)))
            done = add_field(object, &field, &entry);
    }
    if (done && kind == CNB_STYLE_ENTRY && (is_whole || cnb_rules_differ(&entry.style, &built_in.style)))
        done = add_rules(object, &entry.style);
    done = done && (json_object_size(object) == 1 || json_array_append(list, object) == 0);
    json_decref(object);
    return done;
}

json_t *cnb_catalogue_json(const cnb_catalogue *catalogue, bool in_full) {
    json_t *scene = json_object();
    bool done = scene != NULL;
    for (cnb_entry_kind kind = 0; done && kind < CNB_ENTRY_KIND_COUNT; kind++) {
        json_t *list = json_array();
        for (size_t id = 0; done && id < cnb_entry_names(catalogue, kind).count; id++)
            done = list && add_entry(list, catalogue, kind, id, in_full);
        done = done && (json_array_size(list) == 0 || json_object_set(scene, cnb_entry_forms[kind].key, list) == 0);
        json_decref(list);
    }
    if (!done)
        json_decref(scene);
    return done ? scene : NULL;
}
