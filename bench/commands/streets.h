/* What each variant's streets are like, as `conurb validate` measures them. */
#pragma once

#include "commands/measuring.h"

/* Adds "streets" to the findings: for each row, the mean of each figure over the plan's seeds. It starts OpenMP
 * threads, so no row can be timed after it. */
bool cnb_record_streets(cnb_measuring *job, cnb_round_plan plan, cnb_error *error);

/* Prints nothing if they were not recorded. False when out of memory. */
bool cnb_print_streets(const cnb_results *results, cnb_table_style style, FILE *text);
