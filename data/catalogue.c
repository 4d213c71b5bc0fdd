#include "value_types.h"

#include <conurb/entries.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

const cnb_catalogue cnb_built_in_catalogue = {CNB_SKIN_COUNT, CNB_STYLE_COUNT, CNB_DISTRICT_TYPE_COUNT,
                                              cnb_skins,      cnb_styles,      cnb_district_types};

typedef struct {
    cnb_catalogue catalogue;
    cnb_skin skins[CNB_MAX_SKINS];
    cnb_style styles[CNB_MAX_STYLES];
    cnb_district_type types[CNB_MAX_DISTRICT_TYPES];
    char names[CNB_MAX_SKINS + CNB_MAX_STYLES + CNB_MAX_DISTRICT_TYPES][CNB_LONGEST_ENTRY_NAME + 1];
    size_t name_count;
} catalogue_block;

/* Every kind of entry begins with its name. */
cnb_names cnb_entry_names(const cnb_catalogue *catalogue, cnb_entry_kind kind) {
    const void *const lists[] = {catalogue->skins, catalogue->styles, catalogue->types};
    const size_t counts[] = {catalogue->skin_count, catalogue->style_count, catalogue->type_count};
    return (cnb_names){lists[kind], counts[kind], cnb_entry_forms[kind].size};
}

cnb_entry cnb_entry_at(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id) {
    const cnb_names list = cnb_entry_names(catalogue, kind);
    cnb_entry entry = {0};
    memcpy(&entry, (const char *)list.first + id * list.stride, list.stride);
    return entry;
}

cnb_entry cnb_plain_entry(cnb_entry_kind kind) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    cnb_entry entry = cnb_entry_at(&cnb_built_in_catalogue, kind, form->plain);
    for (size_t i = 0; i < form->field_count; i++) {
        const cnb_param field = cnb_entry_field(&cnb_built_in_catalogue, kind, i);
        if (field.default_text)
            cnb_field_parse(&field, field.default_text, &entry, &(cnb_error){0});
    }
    if (kind == CNB_STYLE_ENTRY)
        entry.style.rule_count = 0;
    return entry;
}

void cnb_entry_put(cnb_catalogue *copy, cnb_entry_kind kind, size_t id, const cnb_entry *entry) {
    catalogue_block *block = (catalogue_block *)copy;
    void *const lists[] = {block->skins, block->styles, block->types};
    size_t *const counts[] = {&copy->skin_count, &copy->style_count, &copy->type_count};
    cnb_entry named = *entry;
    if (id == *counts[kind]) {
        char *name = block->names[block->name_count++];
        snprintf(name, sizeof block->names[0], "%s", entry->name);
        named.name = name;
        ++*counts[kind];
    } else {
        named.name = cnb_name_at(cnb_entry_names(copy, kind), id);
    }
    memcpy((char *)lists[kind] + id * cnb_entry_forms[kind].size, &named, cnb_entry_forms[kind].size);
}

cnb_catalogue *cnb_catalogue_copy(const cnb_catalogue *catalogue) {
    catalogue_block *block = calloc(1, sizeof *block);
    if (!block)
        return NULL;
    block->catalogue = (cnb_catalogue){.skins = block->skins, .styles = block->styles, .types = block->types};
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++) {
        for (size_t id = 0; id < cnb_entry_names(catalogue, kind).count; id++) {
            const cnb_entry entry = cnb_entry_at(catalogue, kind, id);
            cnb_entry_put((cnb_catalogue *)block, kind, id, &entry);
        }
    }
    return (cnb_catalogue *)block;
}

cnb_param cnb_entry_field(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t field) {
    cnb_param bound = cnb_entry_forms[kind].fields[field];
    if (bound.words)
        bound.choices = *bound.words;
    if (bound.type == &cnb_choices_type && kind > CNB_SKIN_ENTRY)
        bound.choices = cnb_entry_names(catalogue, kind - 1);
    return bound;
}

bool cnb_field_applies(cnb_entry_kind kind, const cnb_entry *entry, const cnb_param *field) {
    return kind != CNB_TYPE_ENTRY || entry->type.built || field->offset <= offsetof(cnb_district_type, built);
}

bool cnb_field_differs(const cnb_param *field, const cnb_entry *a, const cnb_entry *b) {
    return memcmp((const char *)a + field->offset, (const char *)b + field->offset, field->size) != 0;
}

bool cnb_field_is_colour(const cnb_param *field) {
    return field->type == &cnb_colour_type || field->type == &cnb_palette_type;
}

bool cnb_rules_differ(const cnb_style *a, const cnb_style *b) {
    bool differ = a->rule_count != b->rule_count;
    for (size_t i = 0; !differ && i < a->rule_count; i++) {
        const cnb_rule *x = &a->rules[i], *y = &b->rules[i];
        differ = x->kind != y->kind || x->way != y->way || x->amount[0] != y->amount[0] ||
                 x->amount[1] != y->amount[1] || x->chance != y->chance;
    }
    return differ;
}

bool cnb_entry_name_check(const char *name, cnb_error *error) {
    static const char *const reserved[] = {"none"};
    const size_t length = strlen(name);
    if (strspn(name, LETTERS) > 0 && strspn(name, LETTERS "0123456789-_") == length &&
        length <= CNB_LONGEST_ENTRY_NAME && cnb_names_find((cnb_names)CNB_NAME_LIST(reserved), name) < 0)
        return true;
    return CNB_FAIL(error, CNB_BAD_INPUT,
                    "\"name\" is %.80s; it must be a letter from a to z and then letters, digits, - or _, %d in all at "
                    "most, and not \"none\"",
                    length ? name : "empty", CNB_LONGEST_ENTRY_NAME);
}

static bool is_tower(const cnb_style *style) {
    return (int)style->form < CNB_TOWER_FORMS;
}

static bool check_skin_field(size_t id, const cnb_skin *skin, const cnb_param *field, cnb_error *error) {
    if (field->type == &cnb_palette_type && skin->colour_count == 0 && id < CNB_SKIN_COUNT &&
        cnb_skins[id].colour_count > 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "built-in styles need this skin to have \"colours\"; give at least one");
    return true;
}

static bool check_style_field(const cnb_catalogue *catalogue, size_t id, const cnb_style *style, const cnb_param *field,
                              cnb_error *error) {
    if (field->offset == offsetof(cnb_style, form) && id < CNB_STYLE_COUNT && is_tower(&cnb_styles[id]) &&
        style->form != cnb_styles[id].form)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "\"tower_forms\" needs this built-in style to keep its \"form\", %s; set that, or give the "
                        "style a new name",
                        cnb_form_names[cnb_styles[id].form]);
    /* A base or a top, the two that may be left empty, can borrow the middle's colours. */
    if (field->type != &cnb_choices_type || field->least == 0)
        return true;
    const cnb_choices *choices = (const cnb_choices *)((const char *)style + field->offset);
    for (size_t i = 0; i < choices->count; i++)
        if (catalogue->skins[choices->ids[i]].colour_count == 0)
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "\"%s\" names \"%s\", which has no colours and so suits only a base or a top; name a skin "
                            "that has some",
                            field->name, catalogue->skins[choices->ids[i]].name);
    return true;
}

/* The plan falls back on the built-in types by name: for outskirts, for instance, and for land that it leaves open. */
static bool check_type_field(const cnb_catalogue *catalogue, size_t id, const cnb_district_type *type,
                             const cnb_param *field, cnb_error *error) {
    if (field->offset == offsetof(cnb_district_type, built) && id < CNB_DISTRICT_TYPE_COUNT &&
        type->built != cnb_district_types[id].built)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a built-in type cannot change \"built\"; give this one a new name");
    const cnb_choices *towers = &type->styles[CNB_TOWERS];
    for (size_t i = 0; field->offset == offsetof(cnb_district_type, styles[CNB_TOWERS]) && i < towers->count; i++)
        if (!is_tower(&catalogue->styles[towers->ids[i]]))
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "\"towers\" names \"%s\", whose \"form\" is %s; it must be box, cylinder, tiered or combo",
                            catalogue->styles[towers->ids[i]].name,
                            cnb_form_names[catalogue->styles[towers->ids[i]].form]);
    return true;
}

/* For values that a caller set directly. */
static bool check_range(const cnb_param *field, const void *record, cnb_error *error) {
    char text[CNB_VALUE_CAPACITY];
    cnb_entry parsed;
    cnb_field_format(field, record, text);
    return cnb_field_parse(field, text, &parsed, error);
}

bool cnb_field_check(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id, const cnb_entry *entry,
                     size_t field, cnb_error *error) {
    const cnb_entry park = {.type = cnb_district_types[CNB_PARK]};
    const cnb_param bound = cnb_entry_field(catalogue, kind, field);
    if (!cnb_field_applies(kind, entry, &bound))
        return !cnb_field_differs(&bound, entry, &park) ||
               CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" has no use in a type that is not built; leave it out",
                        bound.name);
    if (!check_range(&bound, entry, error))
        return false;
    if (kind == CNB_SKIN_ENTRY)
        return check_skin_field(id, &entry->skin, &bound, error);
    return kind == CNB_STYLE_ENTRY ? check_style_field(catalogue, id, &entry->style, &bound, error)
                                   : check_type_field(catalogue, id, &entry->type, &bound, error);
}

bool cnb_rule_check(const cnb_style *style, size_t index, cnb_error *error) {
    const cnb_rule *rule = &style->rules[index];
    if ((unsigned)rule->kind >= CNB_RULE_KIND_COUNT || (size_t)rule->way >= cnb_rule_kinds[rule->kind].way_count)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there is no rule of kind %d and way %d", (int)rule->kind, rule->way);
    if (index > 0 && rule[-1].kind == CNB_CAP && rule[-1].chance >= 1)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "this rule would never act, since a cap ends the rules; put it before the cap, or give the cap "
                        "a \"chance\"");
    const cnb_param amount = cnb_amount_field(&cnb_rule_kinds[rule->kind].ways[rule->way]);
    return check_range(&amount, rule, error) && check_range(&cnb_chance_field, rule, error);
}

static bool check_rules(const cnb_style *style, cnb_error *error) {
    if (style->rule_count > CNB_MAX_RULES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a style may have %d rules at most", CNB_MAX_RULES);
    for (size_t i = 0; i < style->rule_count; i++)
        if (!cnb_rule_check(style, i, error))
            return CNB_FAIL_IN(error, "rule %zu", i + 1);
    return true;
}

static bool check_names(const cnb_catalogue *catalogue, cnb_entry_kind kind, cnb_error *error) {
    const cnb_entry_form *form = &cnb_entry_forms[kind];
    const cnb_names names = cnb_entry_names(catalogue, kind), built_in = cnb_entry_names(&cnb_built_in_catalogue, kind);
    if (!names.first || names.count < built_in.count || names.count > form->most)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it must have %zu to %zu %ss, the built-in ones first", built_in.count,
                        form->most, form->noun);
    for (size_t id = 0; id < names.count; id++) {
        const char *name = cnb_name_at(names, id) ? cnb_name_at(names, id) : "";
        if (!cnb_entry_name_check(name, error))
            return CNB_FAIL_IN(error, "%s %zu", form->noun, id);
        if (id < built_in.count && strcmp(name, cnb_name_at(built_in, id)) != 0)
            return CNB_FAIL(error, CNB_BAD_INPUT, "%s %zu is \"%s\"; it must keep its built-in name, \"%s\"",
                            form->noun, id, name, cnb_name_at(built_in, id));
        if (cnb_names_find((cnb_names){names.first, id, names.stride}, name) >= 0)
            return CNB_FAIL(error, CNB_BAD_INPUT, "two %ss are named \"%s\"; rename one", form->noun, name);
    }
    return true;
}

/* Every city is checked as it is made, so no time goes on what is as it was built in. */
static bool check_entry(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id, cnb_error *error) {
    const cnb_entry entry = cnb_entry_at(catalogue, kind, id);
    const bool is_new = id >= cnb_entry_names(&cnb_built_in_catalogue, kind).count;
    const cnb_entry built_in = cnb_entry_at(&cnb_built_in_catalogue, kind, is_new ? 0 : id);
    for (size_t field = 0; field < cnb_entry_forms[kind].field_count; field++)
        if ((is_new || cnb_field_differs(&cnb_entry_forms[kind].fields[field], &entry, &built_in)) &&
            !cnb_field_check(catalogue, kind, id, &entry, field, error))
            return false;
    return kind != CNB_STYLE_ENTRY || !cnb_rules_differ(&entry.style, &built_in.style) ||
           check_rules(&entry.style, error);
}

static bool check_picks(const cnb_catalogue *catalogue, cnb_error *error) {
    bool taken[CNB_MAX_DISTRICT_TYPES] = {0};
    for (const cnb_district_type *type = catalogue->types; type < catalogue->types + catalogue->type_count; type++) {
        if ((size_t)type->pick >= catalogue->type_count || taken[type->pick])
            return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" has \"pick\" %d; the types must have one each of 0 to %zu",
                            type->name, type->pick, catalogue->type_count - 1);
        taken[type->pick] = true;
    }
    return true;
}

bool cnb_catalogue_check(const cnb_catalogue *catalogue, cnb_error *error) {
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++) {
        if (!check_names(catalogue, kind, error))
            return CNB_FAIL_IN(error, "the catalogue");
        const cnb_names names = cnb_entry_names(catalogue, kind);
        for (size_t id = 0; id < names.count; id++)
            if (!check_entry(catalogue, kind, id, error))
                return CNB_FAIL_IN(error, "the %s \"%s\"", cnb_entry_forms[kind].noun, cnb_name_at(names, id));
    }
    return check_picks(catalogue, error);
}
