#pragma once

#include <conurb/generate.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* cmocka's failures do not return, but it does not declare so; the abort tells static analysers. */
#define REQUIRE(condition, ...)                                                                                        \
    do {                                                                                                               \
        if (!(condition)) {                                                                                            \
            fail_msg(__VA_ARGS__);                                                                                     \
            abort();                                                                                                   \
        }                                                                                                              \
    } while (0)

/* For calls that take `&error`. */
#define EXPECT_OK(call)                                                                                                \
    do {                                                                                                               \
        cnb_error error = {0};                                                                                         \
        REQUIRE(call, "%s", error.message);                                                                            \
    } while (0)

#define EXPECT_ERROR(call, expected_kind, words)                                                                       \
    do {                                                                                                               \
        cnb_error error = {0};                                                                                         \
        REQUIRE(!(call), "expected an error with \"%s\"", words);                                                      \
        REQUIRE(strstr(error.message, words), "\"%s\" lacks \"%s\"", error.message, words);                            \
        assert_int_equal(error.kind, expected_kind);                                                                   \
    } while (0)

typedef struct {
    uint64_t state;
} test_random;

uint64_t random_bits(test_random *random);
double random_between(test_random *random, double least, double most);

/* Parameters from words such as "preset=manhattan buildings=2k". */
cnb_params params_from(const char *words);
/* Some preset's land, and every other city parameter but the size from its whole range, often from its very ends. */
cnb_params random_params(test_random *random);
/* The same for the land's, which may leave no room for a city. */
void randomise_land(test_random *random, cnb_params *params);
/* Adds roads within `reach_m` of the centre, which cross, touch, loop, fork sharply and end anywhere. The caller frees
 * the drawings. */
void draw_random_roads(test_random *random, double reach_m, cnb_params *params);
/* A small city of any layout with such roads, or NULL if it is refused for a reason that the docs give. */
cnb_city *city_with_random_roads(int index);
/* As a scene. */
void print_params(const cnb_params *params);

cnb_city *city_from(const cnb_params *params);
/* NULL if it is refused for want of room on its land. */
cnb_city *city_if_it_fits(const cnb_params *params);
cnb_city *city_of(const char *words);

/* How many cases a property test tries: `usual`, times CONURB_TEST_EFFORT if that is set. */
int case_count(int usual);

/* cmocka set-up and tear-down that run a test in an empty folder of its own. */
int enter_scratch_folder(void **state);
int leave_scratch_folder(void **state);
#define TEST_IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_scratch_folder, leave_scratch_folder)

void write_file(const char *path, const void *bytes, size_t size);
/* For the caller to free. A zero follows the bytes. */
char *read_file(const char *path, size_t *size);
size_t count_files(void);
