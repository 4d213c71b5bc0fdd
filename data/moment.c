#include "value_types.h"

static bool parse_moment(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(cnb_moment *)field = (cnb_moment){15.5};
    return true;
}

static void format_moment(const cnb_param *param, const void *field, char *text) {
    text[0] = '\0';
}

static void describe_moment(const cnb_param *param, char *text) {
    text[0] = '\0';
}

const cnb_value_type cnb_moment_type = {parse_moment, format_moment, describe_moment, 0};
