#include "support/support.h"

static bool parse(const char *text, cnb_params *params, cnb_error *error) {
    *params = cnb_params_default();
    return cnb_param_parse(cnb_param_find("time"), text, params, error);
}

static const char *rewritten(const char *text) {
    static char value[CNB_VALUE_CAPACITY];
    cnb_params params;
    EXPECT_OK(parse(text, &params, &error));
    cnb_param_format(cnb_param_find("time"), &params, value);
    return value;
}

static void times_are_read_as_people_type_them(void **state) {
    static const char *const cases[][2] = {
        {"21:30", "21:30"},
        {" 9:05 ", "09:05"},
        {"7", "07:00"},
        {"2130", "21:30"},
        {"9:30 PM", "21:30"},
        {"12am", "00:00"},
        {"12pm", "12:00"},
        {"06:00:07", "06:00:07"},
        {"24:00", "2022-04-07T00:00"},
        {"2022-04-06T08:00", "08:00"},
        {"2027-12-21 9:00", "2027-12-21T09:00"},
        {"2027-06-21T12:00Z", "2027-06-21T12:00Z"},
        {"2027-06-21t12z", "2027-06-21T12:00Z"},
        {"2027/6/1 12:00 UTC", "2027-06-01T12:00Z"},
        {"20270621T120005Z", "2027-06-21T12:00:05Z"},
        {"2027-06-21T12:00:05.250987+00:00", "2027-06-21T12:00:05.250Z"},
        {"2027-06-21T12:00:05,5Z", "2027-06-21T12:00:05.500Z"},
        {"2027-01-01T03:00+05:30", "2026-12-31T21:30Z"},
        {"2024-02-28 22:00:00 -0400", "2024-02-29T02:00Z"},
        {"2027-06-21 2pm GMT+2", "2027-06-21T12:00Z"},
        {"2016-12-31T23:59:60Z", "2017-01-01T00:00Z"},
        {"1969-07-20T20:17Z", "1969-07-20T20:17Z"},
    };
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        assert_string_equal(rewritten(cases[i][0]), cases[i][1]);
}

static void bad_times_are_refused_with_the_cause(void **state) {
    static const char *const cases[][2] = {
        {"", "such as 21:30"},
        {"dusk", "such as 21:30"},
        {"21.5", "such as 21:30"},
        {"21:3", "such as 21:30"},
        {"21:30.5", "such as 21:30"},
        {"130", "such as 21:30"},
        {"-1:00", "such as 21:30"},
        {"21:30:00:00", "such as 21:30"},
        {"2027-06-2112:00Z", "such as 21:30"},
        {"24:01", "no such time"},
        {"12:60", "no such time"},
        {"12:00:60", "no such time"},
        {"13pm", "1 to 12"},
        {"21:30Z", "needs a date"},
        {"2027-06-21", "needs a time"},
        {"2027-02-29T12:00Z", "no day 29"},
        {"2027-13-01T12:00Z", "month 13"},
        {"2027-06-00T12:00Z", "no day 0"},
        {"2027-06-21T12:00+25:00", "offset"},
        {"2027-06-21T12:00 CET", "a zone is Z or"},
        {"0000-01-01T00:00Z", "1800 to 2199"},
        {"2199-12-31T23:00-02:00", "1800 to 2199"},
    };
    cnb_params params;
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        EXPECT_ERROR(parse(cases[i][0], &params, &error), CNB_BAD_INPUT, cases[i][1]);
}

static void any_moment_survives_being_written_and_read(void **state) {
    static const int32_t steps_ms[] = {1, 1000, 60000};
    test_random random = {0};
    for (int i = 0; i < case_count(600); i++) {
        cnb_params written = cnb_params_default(), read;
        written.time =
            (cnb_moment){.clock = i % 2 ? CNB_BY_UTC : CNB_BY_THE_SUN,
                         .day = i % 5 ? (int32_t)random_between(&random, -62000, 84000) : CNB_USUAL_DAY,
                         .millisecond = (int32_t)(random_bits(&random) % 86400000) / steps_ms[i % 3] * steps_ms[i % 3]};
        char text[CNB_VALUE_CAPACITY];
        cnb_param_format(cnb_param_find("time"), &written, text);
        EXPECT_OK(parse(text, &read, &error));
        assert_memory_equal(&read.time, &written.time, sizeof read.time);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(times_are_read_as_people_type_them),
        cmocka_unit_test(bad_times_are_refused_with_the_cause),
        cmocka_unit_test(any_moment_survives_being_written_and_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
