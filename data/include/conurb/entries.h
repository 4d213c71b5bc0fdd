/* A catalogue's entries as tables of fields, which drive reading, checking, writing and the reference. */
#pragma once

#include <conurb/params.h>

/* An entry may name those of the kind before its own. */
typedef enum { CNB_SKIN_ENTRY, CNB_STYLE_ENTRY, CNB_TYPE_ENTRY, CNB_ENTRY_KIND_COUNT } cnb_entry_kind;

typedef union {
    const char *name;
    cnb_skin skin;
    cnb_style style;
    cnb_district_type type;
} cnb_entry;

enum { CNB_MAX_ENTRY_FIELDS = 32 };

typedef struct {
    const char *key; /* of its list in a scene */
    const char *noun;
    size_t size, most;
    const cnb_param *fields; /* all but the name, and a style's rules */
    size_t field_count;
    size_t plain; /* the built-in entry that gives a new one those fields which have no default text */
} cnb_entry_form;

extern const cnb_entry_form cnb_entry_forms[CNB_ENTRY_KIND_COUNT];
/* Of a cnb_rule. */
extern const cnb_param cnb_chance_field;
/* The way's range is the field's. */
cnb_param cnb_amount_field(const cnb_rule_way *way);

cnb_names cnb_entry_names(const cnb_catalogue *catalogue, cnb_entry_kind kind);
cnb_entry cnb_entry_at(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id);
/* What an entry that is like no other starts from. */
cnb_entry cnb_plain_entry(cnb_entry_kind kind);
/* Replaces an entry of a cnb_catalogue_copy, or adds one if `id` is the count. It keeps a copy of a new name. */
void cnb_entry_put(cnb_catalogue *copy, cnb_entry_kind kind, size_t id, const cnb_entry *entry);

/* A field, with the names that it may hold in this catalogue. */
cnb_param cnb_entry_field(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t field);
/* False for the streets, lots and buildings of a type that is not built. Such fields are as the built-in park's. */
bool cnb_field_applies(cnb_entry_kind kind, const cnb_entry *entry, const cnb_param *field);
bool cnb_field_differs(const cnb_param *field, const cnb_entry *a, const cnb_entry *b);
bool cnb_field_is_colour(const cnb_param *field);
bool cnb_rules_differ(const cnb_style *a, const cnb_style *b);

bool cnb_entry_name_check(const char *name, cnb_error *error);
/* Whether one field suits the rest of an entry that has, or will have, the place `id`. */
bool cnb_field_check(const cnb_catalogue *catalogue, cnb_entry_kind kind, size_t id, const cnb_entry *entry,
                     size_t field, cnb_error *error);
/* One of a style's rules, after those before it. */
bool cnb_rule_check(const cnb_style *style, size_t index, cnb_error *error);
