#include "region.h"

#include <stdlib.h>
#include <string.h>

/* A decimal number of metres, or of the unit that follows it. */
static bool take_length(const char **text, double *metres) {
    char *end;
    *metres = strtod(*text, &end);
    const size_t length = (size_t)(end - *text);
    if (length == 0 || strspn(*text, " 0123456789+-.eE") < length)
        return false;
    end += strspn(end, " ");
    const bool in_km = strncmp(end, "km", 2) == 0;
    end += in_km ? 2 : *end == 'm';
    *metres *= in_km ? 1000 : 1;
    *text = end + strspn(end, " ");
    return true;
}

bool cnb_parse_region(const char *text, cnb_extent *region, cnb_error *error) {
    double sides[4];
    const char *rest = text;
    for (int i = 0; i < 4; i++)
        if (!take_length(&rest, &sides[i]) || *rest++ != (i < 3 ? ',' : '\0'))
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "--region is \"%.80s\"; it must be WEST,SOUTH,EAST,NORTH in metres, as in -500,0,500,800",
                            text);
    *region = (cnb_extent){sides[0], sides[1], sides[2], sides[3]};
    return true;
}
