/* What is framed, and where it lies on the picture. */
#pragma once

#include "sheet.h"

/* Around the panel, on a map of the default size. */
enum { CNB_LEFT_MARGIN = 132, CNB_TOP_MARGIN = 112, CNB_RIGHT_MARGIN = 310, CNB_BOTTOM_MARGIN = 116 };

/* Fills in the sheet's layout. Fails if the request's region has none of the land in it. */
bool cnb_map_lay_out(cnb_map_sheet *sheet, const cnb_map_request *request, cnb_error *error);
