#include <conurb/names.h>

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 63 };

static int fold(char letter) {
    if (letter == '-')
        return '_';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* Insertions, deletions, substitutions and swaps of neighbours that turn one word into the other. */
static size_t edit_distance(const char *a, const char *b) {
    const size_t rows = strnlen(a, LONGEST_NAME), columns = strnlen(b, LONGEST_NAME);
    size_t cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            const size_t substitute = cost[i - 1][j - 1] + (fold(a[i - 1]) != fold(b[j - 1]));
            cost[i][j] = least(substitute, least(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a[i - 1]) == fold(b[j - 2]) && fold(a[i - 2]) == fold(b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

static bool begins_with(const char *name, const char *start) {
    for (; *start; name++, start++)
        if (fold(*name) != fold(*start))
            return false;
    return true;
}

const char *cnb_name_at(cnb_names names, size_t index) {
    return *(const char *const *)((const char *)names.first + index * names.stride);
}

int cnb_names_find(cnb_names names, const char *word) {
    for (size_t i = 0; i < names.count; i++) {
        const char *name = cnb_name_at(names, i);
        if (begins_with(name, word) && strlen(name) == strlen(word))
            return (int)i;
    }
    return -1;
}

const char *cnb_names_nearest(cnb_names names, const char *word) {
    const char *nearest = NULL;
    size_t best = strlen(word) / 3 + 2;
    for (size_t i = 0; i < names.count; i++) {
        const char *name = cnb_name_at(names, i);
        const size_t distance = strlen(word) > 2 && begins_with(name, word) ? 1 : edit_distance(name, word);
        if (distance < best) {
            best = distance;
            nearest = name;
        }
    }
    return nearest;
}

void cnb_names_join(cnb_names names, char *text, size_t capacity) {
    text[0] = '\0';
    for (size_t i = 0; i < names.count; i++) {
        const size_t used = strlen(text);
        const bool fits = used + strlen(cnb_name_at(names, i)) + sizeof ", , ..." <= capacity;
        snprintf(text + used, capacity - used, "%s%s", i ? ", " : "", fits ? cnb_name_at(names, i) : "...");
        if (!fits)
            return;
    }
}

bool cnb_names_choose(cnb_names names, const char *what, const char *word, int *index, cnb_error *error) {
    const int found = cnb_names_find(names, word);
    if (found >= 0) {
        *index = found;
        return true;
    }
    char choices[512];
    cnb_names_join(names, choices, sizeof choices);
    const char *nearest = cnb_names_nearest(names, word);
    if (nearest)
        return CNB_FAIL(error, CNB_BAD_INPUT, "unknown %s \"%.80s\"; did you mean \"%s\"? The choices are %s", what,
                        word, nearest, choices);
    return CNB_FAIL(error, CNB_BAD_INPUT, "unknown %s \"%.80s\"; the choices are %s", what, word, choices);
}
