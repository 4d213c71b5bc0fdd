#include "roads/patterns.h"

bool cnb_lay_streets(cnb_district *district) {
    const cnb_pattern pattern = district->brief.pattern;
    if (!district->brief.type->built)
        return cnb_start_street_graph(district, 0);
    return pattern == CNB_PATTERN_ORGANIC || pattern == CNB_PATTERN_SUBURB ? cnb_grow_streets(district, pattern)
                                                                           : cnb_lay_grid(district);
}
