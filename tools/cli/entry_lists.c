#include "entry_lists.h"

#include <conurb/city_file.h>
#include <conurb/entries.h>

#include <jansson.h>

static void print_word(const json_t *word) {
    const char *text = json_string_value(word), *quote = text[0] == '#' ? "\"" : "";
    printf("%s%s%s", quote, text, quote);
}

/* A word, or a list of them. */
static void print_value(const json_t *value) {
    if (!json_is_array(value)) {
        print_word(value);
        return;
    }
    printf("[");
    for (size_t i = 0; i < json_array_size(value); i++) {
        printf("%s", i ? ", " : "");
        print_word(json_array_get(value, i));
    }
    printf("]");
}

static void print_rule(json_t *rule) {
    const char *key, *before = "\n      - {";
    json_t *value;
    json_object_foreach (rule, key, value) {
        printf("%s%s: ", before, key);
        print_value(value);
        before = ", ";
    }
    printf("}");
}

static void print_entry(json_t *entry) {
    const char *key, *before = "  - ";
    json_t *value;
    json_object_foreach (entry, key, value) {
        const bool has_rules = json_is_object(json_array_get(value, 0));
        printf("%s%s:%s", before, key, has_rules ? "" : " ");
        for (size_t i = 0; has_rules && i < json_array_size(value); i++)
            print_rule(json_array_get(value, i));
        if (!has_rules)
            print_value(value);
        printf("\n");
        before = "    ";
    }
}

bool cnb_print_built_in_entries(cnb_error *error) {
    json_t *scene = cnb_catalogue_json(&cnb_built_in_catalogue, true), *list;
    if (!scene)
        return CNB_OUT_OF_MEMORY(error, "the list");
    printf("# conurb's built-in skins, styles and district types, as a scene. Copy an entry and give it a new name,\n"
           "# or keep its name to change it. `conurb params --styles --markdown` explains each field.\n");
    const char *key;
    json_object_foreach (scene, key, list) {
        printf("\n%s:\n", key);
        for (size_t i = 0; i < json_array_size(list); i++)
            print_entry(json_array_get(list, i));
    }
    json_decref(scene);
    return true;
}

static void print_fields(cnb_entry_kind kind) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    const cnb_names built_in = cnb_entry_names(&cnb_built_in_catalogue, kind);
    printf("### `%s`\n\n| field | default | takes | |\n|---|---|---|---|\n", form->key);
    for (size_t i = 0; i < form->field_count; i++) {
        const cnb_param field = cnb_entry_field(&cnb_built_in_catalogue, kind, i);
        char accepted[CNB_VALUE_CAPACITY];
        cnb_param_describe(&field, accepted);
        printf("| `%s` | %s`%s` | %s | %s |\n", field.name, field.default_text ? "" : "as in ",
               field.default_text ? field.default_text : cnb_name_at(built_in, form->plain), accepted, field.help);
    }
    printf("\n");
}

void cnb_print_entry_reference(void) {
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++)
        print_fields(kind);
    printf("### `rules`\n\n| rule | default amount | range | the amount is |\n|---|---|---|---|\n");
    for (const cnb_rule_grammar *kind = cnb_rule_kinds; kind < cnb_rule_kinds + CNB_RULE_KIND_COUNT; kind++) {
        for (const cnb_rule_way *way = kind->ways; way < kind->ways + kind->way_count; way++) {
            printf("| `%s: %s` |", kind->name, way->name);
            if (way->most == 0)
                printf(" | | |\n");
            else
                printf(" `[%g, %g]` | %g to %g | %s |\n", way->usual[0], way->usual[1], way->least, way->most,
                       way->meaning);
        }
    }
}
