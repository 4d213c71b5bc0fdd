/* A city does not stop at its outermost main roads. The cells beyond them are built on only to some depth, and roads
 * lead out between them into the country. That depth also makes up the count of buildings. */
#pragma once

#include "pipeline/growth.h"

/* The share of its buildings that a city of that many districts would like to have there. */
double cnb_outskirts_share(size_t districts);

typedef struct {
    size_t count;
    cnb_zone *zones;
    double rows[CNB_TABLE_COUNT]; /* that they will put in each table */
} cnb_outskirts;

/* Finds the outskirts of the first `town` zones, with a depth that yields `buildings`, give or take `tolerance`, if
 * there is one. Cells among the first `zoned` keep their types. It ends the growth. False when out of memory. */
bool cnb_find_outskirts(cnb_growth *growth, size_t town, size_t zoned, double buildings, double tolerance,
                        cnb_arena *arena, cnb_outskirts *outskirts);
