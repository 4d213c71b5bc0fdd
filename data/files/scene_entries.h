/* A scene's skins, styles and district types. They are kept as text until the scene ends, since they may name those
 * that come later in it. */
#pragma once

#include "scene_reader.h"

#include <conurb/entries.h>

typedef struct {
    size_t line; /* 0 if it was not given */
    char *text;
} cnb_written_value;

enum {
    CNB_RULES_KEY,
    CNB_NAME_KEY,
    CNB_LIKE_KEY,
    CNB_FIRST_FIELD_KEY,
    CNB_ENTRY_KEYS = CNB_FIRST_FIELD_KEY + CNB_MAX_ENTRY_FIELDS
};

typedef struct {
    size_t line;
    cnb_written_value values[CNB_ENTRY_KEYS];
    cnb_style ruled; /* holds the rules alone, which name nothing and so are read at once */
} cnb_written_entry;

/* Zero-initialise it. */
typedef struct {
    bool is_given;
    size_t count;
    cnb_written_entry *items;
} cnb_written_entries;

/* Reads the list that the current event begins. Free it even if this fails. */
bool cnb_scene_read_entries(cnb_scene_reader *reader, cnb_entry_kind kind, cnb_written_entries *list, cnb_error *error);
void cnb_written_entries_free(cnb_written_entries *list);
/* Always false. */
bool cnb_refuse_more_entries(cnb_entry_kind kind, cnb_error *error);

/* Adds the entries to a cnb_catalogue_copy of the built-in ones. An error comes with its `line`. */
bool cnb_catalogue_extend(cnb_catalogue *copy, const cnb_written_entries lists[CNB_ENTRY_KIND_COUNT], size_t *line,
                          cnb_error *error);
