/* A first look at what the panel holds, from which gauges, shading and the legend are chosen. */
#pragma once

#include "sheet.h"

/* The caller frees the survey's districts, even if this fails. */
bool cnb_map_take_survey(cnb_map_sheet *sheet, cnb_error *error);
