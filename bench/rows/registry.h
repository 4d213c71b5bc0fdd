/* The suite's rows. */
#pragma once

#include "rows/bench.h"

typedef struct {
    char name[512];
    cnb_benchmark_fn *measure;
    const void *detail;
    double usual_seconds; /* of a repetition */
    cnb_settings settings;
    bool is_quick; /* a plain run has it */
    bool draws;    /* and so takes seconds on a software device */
} cnb_row;

typedef struct {
    size_t count, capacity;
    cnb_row *rows;
} cnb_row_list;

enum { CNB_MAX_ROWS = 4096 };

bool cnb_add_row(cnb_row_list *list, const cnb_row *row, cnb_error *error);

/* Every row of the full suite for a workload. A parameter that the workload sets is not varied. */
bool cnb_list_suite(const cnb_settings *workload, cnb_row_list *list, cnb_error *error);

/* The one row that measures a workload as it stands, in the family called "generate" or "render". */
bool cnb_row_for(const char *family, const cnb_settings *workload, cnb_row *row, cnb_error *error);
