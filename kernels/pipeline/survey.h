/* No formula gives a district's yield for every set of parameters and every land, so some zones of each kind are
 * surveyed: made in scratch, counted, and thrown away. Which they are depends only on the zoning. */
#pragma once

#include "pipeline/crew.h"

enum { CNB_STRATA = 2 * CNB_MAX_DISTRICT_TYPES };

typedef struct {
    uint32_t zone;
    uint8_t type; /* that the zone had */
    uint32_t rows[CNB_TABLE_COUNT];
} cnb_sample;

/* Zero-initialise it, and free its samples. */
typedef struct {
    size_t count;
    cnb_sample *samples;
    double rows_a_m2[CNB_STRATA][CNB_TABLE_COUNT];
} cnb_survey;

/* Sets its rows. False when out of memory. */
bool cnb_take_sample(const cnb_crew *crew, const cnb_zone *zone, cnb_sample *sample);

/* Adds the samples that it lacks. False when out of memory. */
bool cnb_run_survey(const cnb_crew *crew, const cnb_zoning *zoning, cnb_survey *survey);

/* Adds what a zone will put in each table to `rows`. */
void cnb_add_estimate(const cnb_survey *survey, const cnb_zone *zone, double rows[CNB_TABLE_COUNT]);

/* Adds to `rows` for the land that a redrawn plan has beyond its zones, if that is much. False when out of memory. */
bool cnb_survey_redrawn(const cnb_crew *crew, const cnb_tables *plan, const cnb_zoning *zoning,
                        double rows[CNB_TABLE_COUNT]);
