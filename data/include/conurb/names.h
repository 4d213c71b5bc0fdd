/* Looking up what a user typed among the names in a table. */
#pragma once

#include <conurb/error.h>

#include <stddef.h>

#define CNB_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* `count` names, `stride` bytes apart: an array of strings, or one field of an array of structs. */
typedef struct {
    const char *const *first;
    size_t count, stride;
} cnb_names;

#define CNB_NAMES_OF(table, count)                                                                                     \
    { &(table)[0].name, count, sizeof((table)[0]) }
#define CNB_NAME_LIST(array)                                                                                           \
    { array, CNB_COUNT_OF(array), sizeof((array)[0]) }

const char *cnb_name_at(cnb_names names, size_t index);

/* The index of `word`, or -1. Letter case is ignored, and '-' equals '_'. */
int cnb_names_find(cnb_names names, const char *word);

/* The name that `word` is probably a slip for, or NULL. */
const char *cnb_names_nearest(cnb_names names, const char *word);

/* Writes "a, b, c", or "a, b, ..." if there is no room for all. */
void cnb_names_join(cnb_names names, char *text, size_t capacity);

/* cnb_names_find, with an error that suggests the nearest name and lists the choices for `what`. */
bool cnb_names_choose(cnb_names names, const char *what, const char *word, int *index, cnb_error *error);
