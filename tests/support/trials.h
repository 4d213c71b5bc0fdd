/* Runs a check of a kernel at many sizes, in every instruction set here. Each set must give the scalar build's bits,
 * and stay within the room that the check gives it. */
#pragma once

#include "support/support.h"

#include <conurb/kernels.h>

enum { MOST_TRIAL_ROWS = 300 };

typedef struct {
    const cnb_kernels *kernels;
    uint32_t number;        /* of the size, for choosing among cases */
    size_t count;           /* of a column's rows */
    uint32_t columns, rows; /* of a window: at least two each way */
    test_random random;
} trial;

void run_trials(void (*check)(trial *));

double draw(trial *run, double least, double most);

/* Memory that is full of rubbish, and lasts until the check ends. Touching a byte outside `room` crashes the test. The
 * first `compared` bytes must end the same in every instruction set. */
void *trial_bytes(size_t compared, size_t room);
/* A column of run->count rows, and the spare ones that every column has. */
void *column(const trial *run, size_t value_size);
/* For any other result that must be the same in every instruction set. */
void compare_bits(const void *bytes, size_t size);

#define EXPECT_NEAR(found, expected, tolerance) expect_near(found, expected, tolerance, #found, __LINE__)
void expect_near(double found, double expected, double tolerance, const char *what, int line);

/* For a list of kernels, so that a new one cannot go untested. Each needs a function called check_NAME. */
#define DEFINE_KERNEL_TEST(name)                                                                                       \
    static void name(void **state) {                                                                                   \
        run_trials(check_##name);                                                                                      \
    }
#define LIST_KERNEL_TEST(name) cmocka_unit_test(name),
