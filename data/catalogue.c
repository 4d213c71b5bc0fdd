#include <conurb/catalogue.h>

const cnb_catalogue cnb_built_in_catalogue = {CNB_SKIN_COUNT, CNB_STYLE_COUNT, CNB_DISTRICT_TYPE_COUNT,
                                              cnb_skins,      cnb_styles,      cnb_district_types};
