/* A river on its way into the tables. What takes an arena leaves it failed when out of memory. */
#pragma once

#include "land/landscape.h"

/* From the source. */
typedef struct {
    cnb_points points;
    float *width_m;
    float *ground_m, *level_m;
} cnb_course;

cnb_course cnb_take_course(cnb_arena *arena, size_t capacity);
void cnb_extend_course(cnb_course *course, cnb_vec at, float width_m);

/* Rounds the corners, starting no farther than `most_cut_m` from each, and spaces the points evenly to suit the width.
 */
cnb_course cnb_smooth_course(const cnb_course *rough, float most_cut_m, cnb_arena *arena);

/* From -1 to 1, swinging from side to side by uneven amounts, about once for each whole number. */
float cnb_swing(uint64_t stream, float phase);
/* Swings the course by its width, less where ground_m is steep, and not at all at its ends. */
void cnb_meander(const cnb_course *course, uint64_t stream);

/* Gives a course levels below its ground that never rise, and that meet the sea's and those of the waters in the
 * landscape's index. With `stops`, it ends at the first of those that it meets. Returns where it ends. */
cnb_mouth cnb_level_course(cnb_landscape *land, cnb_course *course, bool stops);

/* Adds it to the landscape's tables, but not yet to its index. */
bool cnb_store_course(cnb_landscape *land, const cnb_course *course, cnb_water_kind kind, cnb_mouth mouth);

static inline cnb_vec cnb_course_point(const cnb_course *course, size_t index) {
    return (cnb_vec){course->points.x[index], course->points.y[index]};
}
