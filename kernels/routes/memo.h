/* A main road is traced by the districts on both sides, and on rough land by the plan before them. The memo lets the
 * first to do so save the others the work. It may forget, and never changes a result. Threads share it. */
#pragma once

#include "base/arena.h"
#include "plan/routes.h"

/* Where a straight leg ends. */
typedef struct {
    int32_t x_mm, y_mm;
    uint32_t station;
} cnb_bend;

/* With no bends, a road is straight. Otherwise the last is its far junction. */
typedef struct {
    size_t count;
    cnb_bend *bends;
} cnb_course;

enum { CNB_MOST_REMEMBERED_BENDS = 61 };

typedef struct cnb_course_memo cnb_course_memo;

/* For a city of about that many districts, on one land. NULL when out of memory. */
cnb_course_memo *cnb_take_memo(cnb_arena *arena, double districts);

/* The memo may be NULL. The first only starts to fetch what the second will read.
 * The course must have room for CNB_MOST_REMEMBERED_BENDS. */
void cnb_expect_course(const cnb_course_memo *memo, const cnb_route *route);
bool cnb_recall_course(cnb_course_memo *memo, const cnb_route *route, cnb_course *course);
void cnb_remember_course(cnb_course_memo *memo, const cnb_route *route, cnb_course course);
