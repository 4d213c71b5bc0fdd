#pragma once

#include "land/landscape.h"

/* Lowers the landscape's waters until those that touch are level with each other there, with every lake still level and
 * every river still descending. False when out of memory. */
bool cnb_reconcile_waters(cnb_landscape *land);
