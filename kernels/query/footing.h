/* How buildings and roads lie on the ground. */
#pragma once

#include <conurb/validate.h>

/* Grades are counted in thousandths, rounded up. The last bin takes all that are steeper. */
enum { CNB_GRADE_BINS = 2001 };

/* Whole numbers, so that they add up alike in any order. */
typedef struct {
    uint64_t climb_mm, mm_at_grade[CNB_GRADE_BINS];
    double steepest;
} cnb_grade_tally;

typedef struct {
    uint64_t length_mm, bridge_mm, tunnel_mm, cut_litres, fill_litres;
    cnb_grade_tally land, road;
} cnb_road_tally;

/* Adds one district's faults, and its roads to their classes' tallies. */
void cnb_check_footing(const cnb_city *city, size_t district, cnb_faults faults[CNB_FAULT_KIND_COUNT],
                       cnb_road_tally tallies[CNB_ROAD_CLASS_COUNT]);

void cnb_merge_road_tally(cnb_road_tally *into, const cnb_road_tally *from);
cnb_road_figures cnb_sum_up_roads(const cnb_road_tally *tally);
