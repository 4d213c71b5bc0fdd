/* Reads and writes a moment, as ISO 8601 and its everyday variants. */
#include "value_types.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { FIRST_YEAR = 1800, LAST_YEAR = 2199 };
enum { SECOND_MS = 1000, MINUTE_MS = 60 * SECOND_MS, HOUR_MS = 60 * MINUTE_MS, DAY_MS = 24 * HOUR_MS, DAY_S = 86400 };

static size_t digits_at(const char *text) {
    return strspn(text, "0123456789");
}

static void skip_spaces(const char **text) {
    *text += strspn(*text, " \t");
}

static bool take_word(const char **text, const char *word) {
    const bool found = strncasecmp(*text, word, strlen(word)) == 0;
    if (found)
        *text += strlen(word);
    return found;
}

static bool take_digits(const char **text, size_t least, size_t most, int *value) {
    size_t count = 0;
    for (*value = 0; count < most && isdigit((unsigned char)**text); count++)
        *value = 10 * *value + *(*text)++ - '0';
    return count >= least;
}

static struct tm calendar_of(int32_t day) {
    const time_t seconds = (time_t)day * DAY_S;
    struct tm calendar;
    gmtime_r(&seconds, &calendar);
    return calendar;
}

static bool starts_with_date(const char *text) {
    return digits_at(text) == 8 || (digits_at(text) == 4 && (text[4] == '-' || text[4] == '/'));
}

static bool take_date_field(const char **text, int *value) {
    const bool is_separated = take_word(text, "-") || take_word(text, "/");
    return take_digits(text, is_separated ? 1 : 2, 2, value);
}

static bool take_date(const char **text, int32_t *day, cnb_error *hint) {
    int year, month, date;
    if (!take_digits(text, 4, 4, &year) || !take_date_field(text, &month) || !take_date_field(text, &date))
        return false;
    struct tm calendar = {.tm_year = year - 1900, .tm_mon = month - 1, .tm_mday = date};
    *day = (int32_t)(timegm(&calendar) / DAY_S);
    /* timegm carries a day that does not exist over into another month. */
    if (calendar.tm_mon != month - 1)
        return CNB_FAIL(hint, CNB_BAD_INPUT, "month %d of %d has no day %d", month, year, date);
    const char *const end = *text;
    skip_spaces(text);
    if (**text == '\0')
        return CNB_FAIL(hint, CNB_BAD_INPUT, "a date needs a time after it");
    return take_word(text, "T") || take_word(text, "_") || *text != end;
}

/* Minutes or seconds, which are 0 if they are left out. */
static bool take_sixtieths(const char **text, int *value) {
    *value = 0;
    return !(take_word(text, ":") || digits_at(*text) > 0) || take_digits(text, 2, 2, value);
}

/* What is finer than a millisecond is dropped. */
static int take_fraction_ms(const char **text) {
    int ms = 0;
    if ((**text == '.' || **text == ',') && digits_at(*text + 1) > 0)
        for (int weight = 100; isdigit((unsigned char)*++*text); weight /= 10)
            ms += weight * (**text - '0');
    return ms;
}

static bool take_time(const char **text, int32_t *ms, cnb_error *hint) {
    int hour, minute, second;
    if (digits_at(*text) == 3 || !take_digits(text, 1, 2, &hour) || !take_sixtieths(text, &minute))
        return false;
    const char *const after_minutes = *text;
    if (!take_sixtieths(text, &second))
        return false;
    const int fraction_ms = *text != after_minutes ? take_fraction_ms(text) : 0;
    skip_spaces(text);
    const bool is_afternoon = take_word(text, "pm");
    if (is_afternoon || take_word(text, "am")) {
        if (hour < 1 || hour > 12)
            return CNB_FAIL(hint, CNB_BAD_INPUT, "with am or pm, the hour is 1 to 12");
        hour = hour % 12 + (is_afternoon ? 12 : 0);
    }
    *ms = hour * HOUR_MS + minute * MINUTE_MS + second * SECOND_MS + fraction_ms;
    const bool is_leap_second = minute == 59 && second == 60;
    if (minute > 59 || (second > 59 && !is_leap_second) || *ms > DAY_MS)
        return CNB_FAIL(hint, CNB_BAD_INPUT, "a day has no such time");
    return true;
}

/* Z, UTC, +02:00, -0530, GMT+2 or nothing. */
static bool take_zone(const char **text, cnb_moment *moment, cnb_error *hint) {
    skip_spaces(text);
    if (take_word(text, "Z")) {
        moment->clock = CNB_BY_UTC;
        return true;
    }
    if (take_word(text, "UTC") || take_word(text, "GMT"))
        moment->clock = CNB_BY_UTC;
    const bool is_east = take_word(text, "+");
    if (is_east || take_word(text, "-") || take_word(text, "−")) {
        int hours, minutes;
        if (!take_digits(text, 1, 2, &hours) || !take_sixtieths(text, &minutes) || hours > 14 || minutes > 59)
            return CNB_FAIL(hint, CNB_BAD_INPUT, "an offset from UTC is -14:00 to +14:00");
        moment->clock = CNB_BY_UTC;
        moment->millisecond -= (is_east ? 1 : -1) * (hours * HOUR_MS + minutes * MINUTE_MS);
    }
    return !isalpha((unsigned char)**text) || CNB_FAIL(hint, CNB_BAD_INPUT, "a zone is Z or an offset such as +02:00");
}

static bool parse_moment(const cnb_param *param, const char *text, void *field, cnb_error *hint) {
    cnb_moment moment = {CNB_BY_THE_SUN, CNB_USUAL_DAY, 0};
    skip_spaces(&text);
    const bool has_date = starts_with_date(text);
    if ((has_date && !take_date(&text, &moment.day, hint)) || !take_time(&text, &moment.millisecond, hint) ||
        !take_zone(&text, &moment, hint))
        return false;
    skip_spaces(&text);
    if (*text != '\0')
        return false;
    if (moment.clock == CNB_BY_UTC && !has_date)
        return CNB_FAIL(hint, CNB_BAD_INPUT, "a time with a zone needs a date");

    moment.day += (moment.millisecond + DAY_MS) / DAY_MS - 1;
    moment.millisecond = (moment.millisecond + DAY_MS) % DAY_MS;
    const int year = 1900 + calendar_of(moment.day).tm_year;
    if (year < FIRST_YEAR || year > LAST_YEAR)
        return CNB_FAIL(hint, CNB_BAD_INPUT, "the year is %d to %d", FIRST_YEAR, LAST_YEAR);
    *(cnb_moment *)field = moment;
    return true;
}

static void format_moment(const cnb_param *param, const void *field, char *text) {
    const cnb_moment *moment = field;
    const int32_t ms = moment->millisecond;
    char date[32] = "", seconds[16] = "";
    if (moment->clock == CNB_BY_UTC || moment->day != CNB_USUAL_DAY) {
        const struct tm calendar = calendar_of(moment->day);
        strftime(date, sizeof date, "%Y-%m-%dT", &calendar);
    }
    if (ms % SECOND_MS != 0)
        snprintf(seconds, sizeof seconds, ":%02d.%03d", ms % MINUTE_MS / SECOND_MS, ms % SECOND_MS);
    else if (ms % MINUTE_MS != 0)
        snprintf(seconds, sizeof seconds, ":%02d", ms % MINUTE_MS / SECOND_MS);
    snprintf(text, CNB_VALUE_CAPACITY, "%s%02d:%02d%s%s", date, ms / HOUR_MS, ms % HOUR_MS / MINUTE_MS, seconds,
             moment->clock == CNB_BY_UTC ? "Z" : "");
}

static void describe_moment(const cnb_param *param, char *text) {
    snprintf(text, CNB_VALUE_CAPACITY, "a solar time such as 21:30, or an instant such as 2027-06-21T12:00Z");
}

const cnb_value_type cnb_moment_type = {parse_moment, format_moment, describe_moment, 0};
