/* How far the land and the city reach. */
#pragma once

#include "pipeline/crew.h"

/* Makes the crew's land, and takes cells on it until their estimated yield reaches `buildings`, or takes all that it
 * can within `size`. Also estimates the rows that they will put in each table. The caller frees the zones. */
bool cnb_choose_extent(const cnb_crew *crew, cnb_zoning *zoning, double rows[CNB_TABLE_COUNT], double *land_seconds,
                       cnb_error *error);
