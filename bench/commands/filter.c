#include "commands/measuring.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

struct cnb_row_filter {
    regex_t pattern;
    bool excludes;
};

/* A NULL filter passes every row. */
bool cnb_row_filter_open(const char *pattern, cnb_row_filter **filter, cnb_error *error) {
    *filter = NULL;
    if (!pattern || !*pattern || strcmp(pattern, "all") == 0)
        return true;
    cnb_row_filter *made = malloc(sizeof *made);
    if (!made)
        return CNB_OUT_OF_MEMORY(error, "the filter");
    made->excludes = *pattern == '-';
    const int code = regcomp(&made->pattern, pattern + made->excludes, REG_EXTENDED | REG_NOSUB);
    if (code == 0) {
        *filter = made;
        return true;
    }
    char cause[200];
    regerror(code, &made->pattern, cause, sizeof cause);
    free(made);
    return CNB_FAIL(error, CNB_BAD_INPUT, "--benchmark_filter is \"%s\", which is not a regular expression: %s",
                    pattern, cause);
}

bool cnb_row_filter_passes(const cnb_row_filter *filter, const char *row) {
    return !filter || (regexec(&filter->pattern, row, 0, NULL, 0) == 0) != filter->excludes;
}

void cnb_row_filter_close(cnb_row_filter *filter) {
    if (filter)
        regfree(&filter->pattern);
    free(filter);
}
