/* The lists of skins, styles and district types, as they are written. */
#include "scene_entries.h"

#include <stdlib.h>
#include <string.h>

#define COMMENT_HINT "an unquoted # starts a comment, so write a colour as \"#a0522d\" or a0522d"

static const char *const examples[CNB_ENTRY_KIND_COUNT] = {"{name: dock-brick, walling: brick, colours: [a0522d]}",
                                                           "{name: store, like: warehouse, rules: [{cap: gable}]}",
                                                           "{name: harbour, like: industrial, floors: [2, 5]}"};

static bool is_empty(const cnb_scene_reader *reader) {
    return reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0;
}

/* A list is spelled "a,b", or "none" if it has no items. */
static bool read_words(cnb_scene_reader *reader, const cnb_param *field, cnb_scene_text *value, cnb_error *error) {
    if (is_empty(reader))
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is empty%s", field->name,
                        cnb_field_is_colour(field) ? "" : "; give it a value, or leave it out");
    if (reader->event.type == YAML_MAPPING_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" takes no mapping", field->name);
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return cnb_scene_append(reader, 0, value, error);
    if (!field->type || !cnb_param_separator(field))
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" takes one value, not a list", field->name);
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT) {
            if (!value->text[0])
                *value = (cnb_scene_text){"none"};
            return true;
        }
        if (is_empty(reader))
            return CNB_FAIL(error, CNB_BAD_INPUT, "an item of \"%s\" is empty", field->name);
        if (!cnb_scene_append(reader, ',', value, error))
            return false;
    }
    return false;
}

/* The value after the current key. A # makes the rest of its line vanish, and what fails then may be lines later. */
static bool read_value(cnb_scene_reader *reader, const cnb_param *field, cnb_written_value *written, cnb_error *error) {
    cnb_scene_text value = {0};
    written->line = reader->line;
    if (cnb_scene_advance(reader, error) && read_words(reader, field, &value, error)) {
        written->text = strdup(value.text);
        return written->text || CNB_OUT_OF_MEMORY(error, "the scene");
    }
    if (!cnb_field_is_colour(field) || reader->line == 0)
        return false;
    const cnb_error cause = *error;
    reader->line = written->line;
    return CNB_FAIL(error, cause.kind, "%.800s; " COMMENT_HINT, cause.message);
}

static bool read_key(const cnb_scene_reader *reader, cnb_names keys, const cnb_written_value *values, int *key,
                     cnb_error *error) {
    cnb_scene_text word = {0};
    if (!cnb_scene_append(reader, 0, &word, error) || !cnb_names_choose(keys, "key", word.text, key, error))
        return false;
    return values[*key].line == 0 ||
           CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is set twice; keep one", cnb_name_at(keys, (size_t)*key));
}

static void free_values(cnb_written_value *values, size_t count) {
    for (size_t i = 0; i < count; i++)
        free(values[i].text);
}

enum { AMOUNT = CNB_RULE_KIND_COUNT, CHANCE, RULE_KEY_COUNT };

static bool read_rule_values(cnb_scene_reader *reader, cnb_written_value values[RULE_KEY_COUNT], cnb_error *error) {
    cnb_param keys[RULE_KEY_COUNT] = {[AMOUNT] = cnb_amount_field(cnb_rule_kinds[0].ways), [CHANCE] = cnb_chance_field};
    for (int kind = 0; kind < CNB_RULE_KIND_COUNT; kind++)
        keys[kind].name = cnb_rule_kinds[kind].name;
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "each rule is like {cap: hip, amount: 0.6}");
    while (cnb_scene_advance(reader, error)) {
        int key;
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_key(reader, (cnb_names)CNB_NAMES_OF(keys, RULE_KEY_COUNT), values, &key, error) ||
            !read_value(reader, &keys[key], &values[key], error))
            return false;
    }
    return false;
}

static bool make_rule(const cnb_written_value values[RULE_KEY_COUNT], cnb_rule *rule, cnb_error *error) {
    size_t kinds = 0;
    *rule = (cnb_rule){.chance = 1};
    for (cnb_rule_kind kind = 0; kind < CNB_RULE_KIND_COUNT; kind++) {
        kinds += values[kind].text != NULL;
        rule->kind = values[kind].text ? kind : rule->kind;
    }
    if (kinds != 1) {
        char names[128];
        cnb_names_join((cnb_names)CNB_NAMES_OF(cnb_rule_kinds, CNB_RULE_KIND_COUNT), names, sizeof names);
        return CNB_FAIL(error, CNB_BAD_INPUT, "a rule has just one of %s, as in [{shape: round}, {cap: hip}]", names);
    }
    const cnb_rule_grammar *grammar = &cnb_rule_kinds[rule->kind];
    if (!cnb_names_choose((cnb_names)CNB_NAMES_OF(grammar->ways, grammar->way_count), grammar->name,
                          values[rule->kind].text, &rule->way, error))
        return false;
    const cnb_rule_way *way = &grammar->ways[rule->way];
    const cnb_param amount = cnb_amount_field(way);
    memcpy(rule->amount, way->usual, sizeof rule->amount);
    if (values[AMOUNT].text && way->most == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s: %s\" takes no amount; leave it out", grammar->name, way->name);
    if (values[AMOUNT].text && !cnb_field_parse(&amount, values[AMOUNT].text, rule, error))
        return CNB_FAIL_IN(error, "in \"%s: %s\"", grammar->name, way->name);
    return !values[CHANCE].text || cnb_field_parse(&cnb_chance_field, values[CHANCE].text, rule, error);
}

static bool read_rule(cnb_scene_reader *reader, cnb_style *style, cnb_error *error) {
    if (style->rule_count == CNB_MAX_RULES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a style may have %d rules at most", CNB_MAX_RULES);
    cnb_written_value values[RULE_KEY_COUNT] = {0};
    const size_t line = reader->line, index = style->rule_count++;
    bool done = read_rule_values(reader, values, error);
    if (done) {
        reader->line = line;
        done = make_rule(values, &style->rules[index], error) && cnb_rule_check(style, index, error);
    }
    free_values(values, RULE_KEY_COUNT);
    return done;
}

static bool read_rules(cnb_scene_reader *reader, cnb_written_entry *entry, cnb_error *error) {
    entry->values[CNB_RULES_KEY].line = reader->line;
    if (!cnb_scene_advance(reader, error))
        return false;
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "\"rules\" is a list, as in [{shape: round}, {cap: hip}], or [] for none");
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!read_rule(reader, &entry->ruled, error))
            return false;
    }
    return false;
}

static bool read_entry(cnb_scene_reader *reader, cnb_entry_kind kind, cnb_written_entry *entry, cnb_error *error) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    cnb_param keys[CNB_ENTRY_KEYS] = {
        [CNB_RULES_KEY] = {"rules"}, [CNB_NAME_KEY] = {"name"}, [CNB_LIKE_KEY] = {"like"}};
    memcpy(keys + CNB_FIRST_FIELD_KEY, form->fields, form->field_count * sizeof *keys);
    const size_t first = kind == CNB_STYLE_ENTRY ? CNB_RULES_KEY : CNB_NAME_KEY;
    const cnb_names names = CNB_NAMES_OF(keys + first, CNB_FIRST_FIELD_KEY + form->field_count - first);
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "each %s is like %s", form->noun, examples[kind]);
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT) {
            reader->line = entry->line;
            return entry->values[CNB_NAME_KEY].text ||
                   CNB_FAIL(error, CNB_BAD_INPUT, "a %s needs a \"name\", as in %s", form->noun, examples[kind]);
        }
        int found;
        if (!read_key(reader, names, entry->values + first, &found, error))
            return false;
        const size_t key = first + (size_t)found;
        if (!(key == CNB_RULES_KEY ? read_rules(reader, entry, error)
                                   : read_value(reader, &keys[key], &entry->values[key], error)))
            return false;
    }
    return false;
}

bool cnb_refuse_more_entries(cnb_entry_kind kind, cnb_error *error) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    return CNB_FAIL(error, CNB_BAD_INPUT, "there may be %zu %ss at most, the %zu built-in ones among them", form->most,
                    form->noun, cnb_entry_names(&cnb_built_in_catalogue, kind).count);
}

bool cnb_scene_read_entries(cnb_scene_reader *reader, cnb_entry_kind kind, cnb_written_entries *list,
                            cnb_error *error) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    list->is_given = true;
    if (is_empty(reader))
        return true;
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is a list, as in [%s]", form->key, examples[kind]);
    list->items = calloc(form->most, sizeof *list->items);
    if (!list->items)
        return CNB_OUT_OF_MEMORY(error, "the scene");
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (list->count == form->most)
            return cnb_refuse_more_entries(kind, error);
        cnb_written_entry *entry = &list->items[list->count++];
        entry->line = reader->line;
        if (!read_entry(reader, kind, entry, error))
            return false;
    }
    return false;
}

void cnb_written_entries_free(cnb_written_entries *list) {
    for (size_t i = 0; i < list->count; i++)
        free_values(list->items[i].values, CNB_ENTRY_KEYS);
    free(list->items);
}
