#include "value_types.h"

#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"

/* Steps over spaces and then over `word`, if it is next. */
static bool take(const char **text, const char *word) {
    *text += strspn(*text, " \t");
    const bool found = strncasecmp(*text, word, strlen(word)) == 0;
    if (found)
        *text += strlen(word);
    return found;
}

static bool at_end(const char *text) {
    return text[strspn(text, " \t")] == '\0';
}

/* Decimal only: strtod alone would also read "nan", and "0x3" as hexadecimal. */
static bool take_number(const char **text, double *value) {
    take(text, "");
    char digits[64], *end;
    snprintf(digits, sizeof digits, "%.*s", (int)strspn(*text, DIGITS "+-.eE"), *text);
    *value = strtod(digits, &end);
    *text += end - digits;
    return end != digits && isfinite(*value);
}

/* Metres in the unit that comes next, or 0 if none does. */
static double take_length_unit(const char **text) {
    if (take(text, "km"))
        return 1000;
    return take(text, "m") ? 1 : 0;
}

static bool take_times(const char **text) {
    return take(text, "x") || take(text, "×");
}

static bool in_range(const cnb_param *param, double value) {
    return value >= param->least && value <= param->most;
}

__attribute__((format(printf, 2, 3))) static void append(char *text, const char *format, ...) {
    const size_t used = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, CNB_VALUE_CAPACITY - used, format, arguments);
    va_end(arguments);
}

static void append_real(char *text, const char *before, double value) {
    char brief[32];
    snprintf(brief, sizeof brief, "%.15g", value);
    append(text, "%s%.*g", before, strtod(brief, NULL) == value ? 15 : 17, value);
}

static const struct {
    const char *suffix;
    uint64_t factor;
} magnitudes[] = {{"B", 1000000000}, {"M", 1000000}, {"k", 1000}};

static void append_count(char *text, const char *before, uint64_t count) {
    for (size_t i = 0; i < CNB_COUNT_OF(magnitudes); i++) {
        if (count > 0 && count % magnitudes[i].factor == 0) {
            append(text, "%s%" PRIu64 "%s", before, count / magnitudes[i].factor, magnitudes[i].suffix);
            return;
        }
    }
    append(text, "%s%" PRIu64, before, count);
}

static bool parse_seed(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    take(&text, "+");
    if (strspn(text, DIGITS) == 0)
        return false;
    char *end;
    errno = 0;
    *(uint64_t *)field = strtoull(text, &end, 10);
    if (*end == '.')
        end += 1 + strspn(end + 1, "0");
    return errno == 0 && at_end(end);
}

static void format_seed(const cnb_param *param, const void *field, char *text) {
    append(text, "%" PRIu64, *(const uint64_t *)field);
}

static void describe_seed(const cnb_param *param, char *text) {
    append(text, "a whole number from 0 to %" PRIu64, UINT64_MAX);
}

/* "100.000" is a hundred to some people and a hundred thousand to others. */
static bool looks_grouped(const char *text) {
    take(&text, "");
    const size_t lead = strspn(text, DIGITS);
    return lead >= 1 && lead <= 3 && text[lead] == '.' && strspn(text + lead + 1, DIGITS) == 3 &&
           at_end(text + lead + 4);
}

static bool parse_count(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    if (looks_grouped(text) || strchr(text, ','))
        return CNB_FAIL(hint, CNB_BAD_INPUT, "write it with no separators, as in 250000 or 250k");
    double value;
    if (!take_number(&text, &value))
        return false;
    for (size_t i = 0; i < CNB_COUNT_OF(magnitudes); i++) {
        if (take(&text, magnitudes[i].suffix)) {
            value *= (double)magnitudes[i].factor;
            break;
        }
    }
    if (!at_end(text) || fabs(value - round(value)) > 1e-6 || !in_range(param, round(value)))
        return false;
    *(uint64_t *)field = (uint64_t)round(value);
    return true;
}

static void format_count(const cnb_param *param, const void *field, char *text) {
    append_count(text, "", *(const uint64_t *)field);
}

static void describe_count(const cnb_param *param, char *text) {
    append_count(text, "a whole number from ", (uint64_t)param->least);
    append_count(text, " to ", (uint64_t)param->most);
}

static bool is_word(const char *text, const char *word) {
    return take(&text, word) && at_end(text);
}

static bool parse_quantity(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(uint64_t *)field = CNB_ALL_THAT_FIT;
    return is_word(text, "all") || parse_count(param, text, field, hint);
}

static void format_quantity(const cnb_param *param, const void *field, char *text) {
    if (*(const uint64_t *)field == CNB_ALL_THAT_FIT)
        append(text, "all");
    else
        format_count(param, field, text);
}

static void describe_quantity(const cnb_param *param, char *text) {
    describe_count(param, text);
    append(text, ", or all that fit on land of a set size: \"all\"");
}

static bool parse_real(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    double *value = field;
    if (strchr(text, ','))
        return CNB_FAIL(hint, CNB_BAD_INPUT, "write decimals with a point, and no other separator");
    if (!take_number(&text, value))
        return false;
    if (param->unit)
        *value *= fmax(1, take_length_unit(&text));
    return at_end(text) && in_range(param, *value);
}

static void format_real(const cnb_param *param, const void *field, char *text) {
    append_real(text, "", *(const double *)field);
}

static void describe_real(const cnb_param *param, char *text) {
    append(text, "%g to %g", param->least, param->most);
    if (param->unit)
        append(text, " %s", param->unit);
}

static bool parse_optional(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(double *)field = NAN;
    return is_word(text, "auto") || parse_real(param, text, field, hint);
}

static void format_optional(const cnb_param *param, const void *field, char *text) {
    if (isnan(*(const double *)field))
        append(text, "auto");
    else
        format_real(param, field, text);
}

static void describe_optional(const cnb_param *param, char *text) {
    describe_real(param, text);
    append(text, ", or auto");
}

static bool parse_randomised(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(double *)field = NAN;
    return is_word(text, "random") || parse_real(param, text, field, hint);
}

static void format_randomised(const cnb_param *param, const void *field, char *text) {
    if (isnan(*(const double *)field))
        append(text, "random");
    else
        format_real(param, field, text);
}

static void describe_randomised(const cnb_param *param, char *text) {
    describe_real(param, text);
    append(text, ", or random");
}

static bool parse_bearing(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    static const char *const winds[][3] = {{"n", "north", "north"}, {"ne", "northeast", "north-east"},
                                           {"e", "east", "east"},   {"se", "southeast", "south-east"},
                                           {"s", "south", "south"}, {"sw", "southwest", "south-west"},
                                           {"w", "west", "west"},   {"nw", "northwest", "north-west"}};
    for (size_t wind = 0; wind < CNB_COUNT_OF(winds); wind++) {
        *(double *)field = 45 * (double)wind;
        if (cnb_names_find((cnb_names)CNB_NAME_LIST(winds[wind]), text) >= 0)
            return true;
    }
    return parse_real(param, text, field, hint);
}

static void describe_bearing(const cnb_param *param, char *text) {
    append(text, "0 to 360 degrees clockwise from north, or a name such as west or south-east");
}

static bool parse_choice(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(int *)field = cnb_names_find(param->choices, text);
    if (*(int *)field >= 0)
        return true;
    const char *nearest = cnb_names_nearest(param->choices, text);
    return nearest ? CNB_FAIL(hint, CNB_BAD_INPUT, "did you mean \"%s\"?", nearest) : false;
}

static bool parse_switch(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    const int index = cnb_names_find((cnb_names)CNB_NAME_LIST(words), text);
    *(int *)field = index % 2;
    return index >= 0;
}

bool cnb_param_is_switch(const cnb_param *param) {
    return param->type == &cnb_switch_type;
}

static void format_choice(const cnb_param *param, const void *field, char *text) {
    const int choice = *(const int *)field;
    if (choice >= 0 && (size_t)choice < param->choices.count)
        append(text, "%s", cnb_name_at(param->choices, (size_t)choice));
    else
        append(text, "%d", choice);
}

static void describe_choice(const cnb_param *param, char *text) {
    append(text, "one of ");
    cnb_names_join(param->choices, text + strlen(text), CNB_VALUE_CAPACITY - strlen(text));
}

/* "2km", "2x3km" or "800m x 2km": a last unit also serves a first number that has none. */
static bool parse_extent(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    double *size = field, unit[2];
    size[0] = size[1] = 0;
    if (take(&text, "none"))
        return at_end(text);
    if (!take_number(&text, &size[0]))
        return false;
    size[1] = size[0];
    unit[0] = unit[1] = take_length_unit(&text);
    if (take_times(&text)) {
        if (!take_number(&text, &size[1]))
            return false;
        unit[1] = take_length_unit(&text);
    }
    size[0] *= fmax(1, unit[0] > 0 ? unit[0] : unit[1]);
    size[1] *= fmax(1, unit[1]);
    return at_end(text) && in_range(param, size[0]) && in_range(param, size[1]);
}

static void format_extent(const cnb_param *param, const void *field, char *text) {
    const double *size = field;
    if (size[0] == 0 && size[1] == 0) {
        append(text, "none");
        return;
    }
    append_real(text, "", size[0]);
    append_real(text, "x", size[1]);
    append(text, "m");
}

static void describe_extent(const cnb_param *param, char *text) {
    append(text, "a size such as %s, from %g m to %g km a side", param->least < 30 ? "30m or 67x93m" : "2km or 2x3km",
           param->least, param->most / 1000);
}

static bool take_name(const cnb_param *param, const char **text, int *index, cnb_error *hint) {
    take(text, "");
    const size_t length = strcspn(*text, "=:, \t");
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)length, *text);
    *text += length;
    return cnb_names_choose(param->choices, param->unit, name, index, hint);
}

static bool take_weight(const cnb_param *param, const char **text, double *mix, bool *named, cnb_error *hint) {
    int type;
    if (!take_name(param, text, &type, hint))
        return false;
    if (named[type])
        return CNB_FAIL(hint, CNB_BAD_INPUT, "%s is named twice", cnb_name_at(param->choices, (size_t)type));
    named[type] = true;
    mix[type] = 1;
    if (!take(text, "=") && !take(text, ":"))
        return true;
    return take_number(text, &mix[type]) && in_range(param, mix[type]);
}

static void format_mix(const cnb_param *param, const void *field, char *text) {
    const double *mix = field;
    for (size_t type = 0; type < param->choices.count; type++) {
        if (mix[type] != 0) {
            append(text, "%s%s", text[0] ? "," : "", cnb_name_at(param->choices, type));
            append_real(text, "=", mix[type]);
        }
    }
}

/* Text that fills its buffer may have been cut short. */
static bool fits_when_stored(const char *text, cnb_error *hint) {
    return strlen(text) < CNB_VALUE_CAPACITY - 1 ||
           CNB_FAIL(hint, CNB_BAD_INPUT, "it is too long to store; use shorter names, or fewer digits");
}

static bool parse_mix(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    double *mix = field, total = 0;
    bool named[CNB_MAX_DISTRICT_TYPES] = {0};
    memset(mix, 0, param->size);
    if (!fits_when_stored(text, hint))
        return false;
    do {
        if (!take_weight(param, &text, mix, named, hint))
            return false;
    } while (take(&text, ","));
    for (size_t type = 0; type < param->choices.count; type++)
        total += mix[type];
    char stored[CNB_VALUE_CAPACITY] = "";
    format_mix(param, mix, stored);
    return at_end(text) && fits_when_stored(stored, hint) &&
           (total > 0 || CNB_FAIL(hint, CNB_BAD_INPUT, "every weight is zero"));
}

static void describe_mix(const cnb_param *param, char *text) {
    append(text, "NAME=WEIGHT,... with weights from %g to %g", param->least, param->most);
}

/* Metres, unless a unit follows. */
static bool take_coordinate(const cnb_param *param, const char **text, bool is_length, double *value) {
    if (!take_number(text, value))
        return false;
    *value *= is_length ? fmax(1, take_length_unit(text)) : 1;
    return in_range(param, *value);
}

static bool parse_point(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    cnb_point *point = field;
    *point = (cnb_point){.is_set = !take(&text, "none")};
    for (int axis = 0; point->is_set && axis < 3; axis++)
        if ((axis > 0 && !take(&text, ",")) || !take_coordinate(param, &text, true, &point->xyz_m[axis]))
            return false;
    return at_end(text);
}

static void format_point(const cnb_param *param, const void *field, char *text) {
    const cnb_point *point = field;
    if (!point->is_set)
        append(text, "none");
    for (int axis = 0; point->is_set && axis < 3; axis++)
        append_real(text, axis ? "," : "", point->xyz_m[axis]);
}

static void describe_point(const cnb_param *param, char *text) {
    append(text, "X,Y,Z in metres, each within %g km of the centre", param->most / 1000);
}

static bool parse_pair(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    cnb_pair *pair = field;
    *pair = (cnb_pair){.is_set = !take(&text, "none")};
    for (int i = 0; pair->is_set && i < 2; i++)
        if ((i > 0 && !take(&text, ",") && !take(&text, ":")) ||
            !take_coordinate(param, &text, param->type == &cnb_lengths_type, &pair->values[i]))
            return false;
    return at_end(text);
}

static void format_pair(const cnb_param *param, const void *field, char *text) {
    const cnb_pair *pair = field;
    if (!pair->is_set)
        append(text, "none");
    for (int i = 0; pair->is_set && i < 2; i++)
        append_real(text, i ? "," : "", pair->values[i]);
}

static void describe_pair(const cnb_param *param, char *text) {
    append(text, "%s, each from %.0f to %.0f", param->unit, param->least, param->most);
}

static bool parse_resolution(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    for (int axis = 0; axis < 2; axis++) {
        double pixels;
        if ((axis > 0 && !take_times(&text)) || !take_number(&text, &pixels) || pixels != floor(pixels) ||
            !in_range(param, pixels))
            return false;
        ((uint64_t *)field)[axis] = (uint64_t)pixels;
    }
    return at_end(text);
}

static void format_resolution(const cnb_param *param, const void *field, char *text) {
    const uint64_t *pixels = field;
    append(text, "%" PRIu64 "x%" PRIu64, pixels[0], pixels[1]);
}

static void describe_resolution(const cnb_param *param, char *text) {
    append(text, "WIDTHxHEIGHT, each from %g to %g pixels", param->least, param->most);
}

static bool parse_text(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    snprintf(field, CNB_VALUE_CAPACITY, "%s", text);
    return text[0] != '\0' && strlen(text) < CNB_VALUE_CAPACITY;
}

static void format_text(const cnb_param *param, const void *field, char *text) {
    append(text, "%.*s", CNB_VALUE_CAPACITY - 1, (const char *)field);
}

static void describe_text(const cnb_param *param, char *text) {
    append(text, "a name");
}

static bool parse_label(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    *(char *)field = '\0';
    return strcmp(text, "none") == 0 || parse_text(param, text, field, hint);
}

static void format_label(const cnb_param *param, const void *field, char *text) {
    format_text(param, *(const char *)field ? field : "none", text);
}

static void describe_file(const cnb_param *param, char *text) {
    append(text, "a file's name, of under %d bytes", CNB_VALUE_CAPACITY);
}

/* A float is held to its range as a float, since 0.7f is less than 0.7. */
static bool parse_float(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    const cnb_param any = {.least = -FLT_MAX, .most = FLT_MAX, .unit = param->unit};
    double exact;
    if (!parse_real(&any, text, &exact, hint))
        return false;
    const float value = (float)exact;
    *(float *)field = value;
    return value >= (float)param->least && value <= (float)param->most;
}

static void format_float(const cnb_param *param, const void *field, char *text) {
    const float value = *(const float *)field;
    char brief[32];
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(brief, sizeof brief, "%.*g", digits, value);
        if ((float)strtod(brief, NULL) == value)
            break;
    }
    append(text, "%s", brief);
}

static bool parse_span(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    float *span = field;
    const char *comma = strchr(text, ',');
    char first[CNB_VALUE_CAPACITY];
    snprintf(first, sizeof first, "%.*s", (int)strcspn(text, ","), text);
    return parse_float(param, first, &span[0], hint) && parse_float(param, comma ? comma + 1 : text, &span[1], hint) &&
           (span[0] <= span[1] || CNB_FAIL(hint, CNB_BAD_INPUT, "the least comes first"));
}

static void format_span(const cnb_param *param, const void *field, char *text) {
    format_float(param, field, text);
    append(text, ",");
    format_float(param, (const float *)field + 1, text);
}

static void describe_span(const cnb_param *param, char *text) {
    append(text, "a number or [least, greatest], from ");
    describe_real(param, text);
}

static bool parse_int(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    uint64_t count = 0;
    const bool valid = parse_count(param, text, &count, hint);
    *(int *)field = (int)count;
    return valid;
}

static void format_int(const cnb_param *param, const void *field, char *text) {
    append(text, "%d", *(const int *)field);
}

static bool parse_truth(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
    const int found = cnb_names_find((cnb_names)CNB_NAME_LIST(words), text);
    *(bool *)field = found % 2 == 1;
    return found >= 0;
}

static void format_truth(const cnb_param *param, const void *field, char *text) {
    append(text, *(const bool *)field ? "true" : "false");
}

static void describe_truth(const cnb_param *param, char *text) {
    append(text, "true or false");
}

static bool take_colour(const char **text, uint32_t *colour) {
    if (!take(text, "#"))
        take(text, "0x");
    if (strspn(*text, DIGITS "abcdefABCDEF") != 6)
        return false;
    *colour = (uint32_t)strtoul(*text, NULL, 16);
    *text += 6;
    return true;
}

static bool parse_colour(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    return take_colour(&text, field) && at_end(text);
}

static void format_colour(const cnb_param *param, const void *field, char *text) {
    append(text, "#%06" PRIx32, *(const uint32_t *)field);
}

static void describe_colour(const cnb_param *param, char *text) {
    append(text, "six hex digits, as in \"#a0522d\"");
}

static bool parse_palette(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    uint32_t *count = memset(field, 0, param->size), *colours = count + 1;
    if (is_word(text, "none"))
        return true;
    do {
        if (*count == CNB_SKIN_COLOURS || !take_colour(&text, &colours[(*count)++]))
            return false;
    } while (take(&text, ","));
    return at_end(text);
}

/* Ends a list in a way that parses only if it is empty or whole. */
static void end_list(char *text, size_t count, size_t most) {
    if (count == 0 || count > most)
        append(text, count ? ",..." : "none");
}

static void format_palette(const cnb_param *param, const void *field, char *text) {
    const uint32_t *count = field, *colours = count + 1;
    for (uint32_t i = 0; i < *count && i < CNB_SKIN_COLOURS; i++) {
        append(text, "%s", i ? "," : "");
        format_colour(param, &colours[i], text);
    }
    end_list(text, *count, CNB_SKIN_COLOURS);
}

static void describe_palette(const cnb_param *param, char *text) {
    append(text, "0 to %d colours, each ", CNB_SKIN_COLOURS);
    describe_colour(param, text);
}

static bool parse_flags(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    uint32_t *flags = memset(field, 0, param->size);
    if (is_word(text, "none"))
        return true;
    do {
        int bit;
        if (!take_name(param, &text, &bit, hint))
            return false;
        *flags |= 1U << bit;
    } while (take(&text, ","));
    return at_end(text);
}

static void format_flags(const cnb_param *param, const void *field, char *text) {
    const uint32_t flags = *(const uint32_t *)field;
    for (int bit = 0; bit < 32; bit++) {
        if (flags >> bit & 1) {
            append(text, "%s", text[0] ? "," : "");
            format_choice(param, &bit, text);
        }
    }
    end_list(text, flags != 0, 1);
}

static void describe_flags(const cnb_param *param, char *text) {
    append(text, "any of ");
    cnb_names_join(param->choices, text + strlen(text), CNB_VALUE_CAPACITY - strlen(text));
}

static bool parse_choices(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    cnb_choices *choices = memset(field, 0, param->size);
    if (is_word(text, "none"))
        return param->least == 0;
    do {
        int id;
        if (choices->count == CNB_MAX_CHOICES || !take_name(param, &text, &id, hint))
            return false;
        choices->ids[choices->count++] = (uint8_t)id;
    } while (take(&text, ","));
    return at_end(text);
}

static void format_choices(const cnb_param *param, const void *field, char *text) {
    const cnb_choices *choices = field;
    for (int i = 0; i < choices->count && i < CNB_MAX_CHOICES; i++) {
        append(text, "%s", i ? "," : "");
        const int id = choices->ids[i];
        format_choice(param, &id, text);
    }
    end_list(text, choices->count, CNB_MAX_CHOICES);
}

static void describe_choices(const cnb_param *param, char *text) {
    append(text, "%g to %d %ss", param->least, CNB_MAX_CHOICES, param->unit);
}

const cnb_value_type cnb_float_type = {parse_float, format_float, describe_real, 0};
const cnb_value_type cnb_span_type = {parse_span, format_span, describe_span, ','};
const cnb_value_type cnb_int_type = {parse_int, format_int, describe_count, 0};
const cnb_value_type cnb_truth_type = {parse_truth, format_truth, describe_truth, 0};
const cnb_value_type cnb_colour_type = {parse_colour, format_colour, describe_colour, 0};
const cnb_value_type cnb_palette_type = {parse_palette, format_palette, describe_palette, ','};
const cnb_value_type cnb_flags_type = {parse_flags, format_flags, describe_flags, ','};
const cnb_value_type cnb_choices_type = {parse_choices, format_choices, describe_choices, ','};
const cnb_value_type cnb_quantity_type = {parse_quantity, format_quantity, describe_quantity, 0};
const cnb_value_type cnb_optional_type = {parse_optional, format_optional, describe_optional, 0};
const cnb_value_type cnb_randomised_type = {parse_randomised, format_randomised, describe_randomised, 0};
const cnb_value_type cnb_bearing_type = {parse_bearing, format_real, describe_bearing, 0};
const cnb_value_type cnb_pair_type = {parse_pair, format_pair, describe_pair, ','};
const cnb_value_type cnb_label_type = {parse_label, format_label, describe_text, 0};
const cnb_value_type cnb_file_type = {parse_label, format_label, describe_file, 0};
const cnb_value_type cnb_seed_type = {parse_seed, format_seed, describe_seed, 0};
const cnb_value_type cnb_count_type = {parse_count, format_count, describe_count, 0};
const cnb_value_type cnb_real_type = {parse_real, format_real, describe_real, 0};
const cnb_value_type cnb_choice_type = {parse_choice, format_choice, describe_choice, 0};
const cnb_value_type cnb_switch_type = {parse_switch, format_choice, describe_choice, 0};
const cnb_value_type cnb_lengths_type = {parse_pair, format_pair, describe_pair, ','};
const cnb_value_type cnb_extent_type = {parse_extent, format_extent, describe_extent, 'x'};
const cnb_value_type cnb_mix_type = {parse_mix, format_mix, describe_mix, ','};
const cnb_value_type cnb_point_type = {parse_point, format_point, describe_point, ','};
const cnb_value_type cnb_resolution_type = {parse_resolution, format_resolution, describe_resolution, 'x'};
const cnb_value_type cnb_text_type = {parse_text, format_text, describe_text, 0};
