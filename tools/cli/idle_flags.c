/* Scenes are not held to this, since a city's own scene names every parameter. */
#include <conurb/building_rules.h>
#include <conurb/command_line.h>

/* A scene's drawings may bring in any type. */
static bool may_stand_free(const cnb_params *params) {
    bool may = false;
    for (int type = 0; type < cnb_type_count(params); type++)
        may |= (params->mix[type] > 0 || params->drawings.count > 0) && cnb_type_of(params, type)->built &&
               cnb_stands_free(params, cnb_type_of(params, type));
    return may;
}

bool cnb_refuse_idle_flags(const cnb_settings *flags, const cnb_settings *settings, cnb_error *error) {
    const cnb_params params = cnb_settings_resolve(settings);
    const double *share = params.filter_share;
    const bool no_hills = params.hills_m == 0, no_coast = params.coast == CNB_COAST_NONE;
    const bool is_grid = params.pattern == CNB_PATTERN_GRID;
    const char *growth = "a --pattern other than grid";
    const bool is_straight = params.route == CNB_ROUTE_STRAIGHT;
    const char *steering = "a --route other than straight";
    const bool no_span = params.floors.is_set && params.floors.values[0] == params.floors.values[1];
    const char *span = "--floors whose least and greatest differ";
    const bool no_turns = params.rotation_degrees * params.rotation_share == 0, none_free = !may_stand_free(&params);
    const char *freedom = "free-standing buildings: a --mix with some, or a --spacing of 2 or more";
    const struct {
        const char *name;
        bool is_idle;
        const char *needs;
    } rules[] = {
        {"segment_length", is_grid, growth},
        {"deviation", is_grid, growth},
        {"branching", is_grid, growth},
        {"snap_distance", is_grid, growth},
        {"loops", is_grid, growth},
        {"route_step", is_straight, steering},
        {"route_samples", is_straight, steering},
        {"route_fan", is_straight, steering},
        {"avenue_width", params.layout != CNB_LAYOUT_GRID, "--layout grid"},
        {"height_curve", no_span, span},
        {"height_coefficient", no_span, span},
        {"height_coefficient", params.height_curve == CNB_CURVE_UNIFORM, "a --height-curve other than uniform"},
        {"tower_forms", params.tower_floors > params.max_floors, "a --max-floors of at least --tower-floors"},
        {"rotation", no_turns && params.rotation_degrees > 0, "--rotation-share"},
        {"rotation_share", no_turns && params.rotation_share > 0, "--rotation"},
        {"rotation_curve", no_turns, "--rotation and --rotation-share"},
        {"rotation", none_free && !no_turns, freedom},
        {"rotation_share", none_free && !no_turns, freedom},
        {"rotation_curve", none_free, freedom},
        {"craters", no_hills && share[CNB_CRATERS] > 0, "--hills"},
        {"peaks", no_hills && share[CNB_PEAKS] > 0, "--hills"},
        {"cracks", no_hills && share[CNB_CRACKS] > 0, "--hills"},
        {"hill_size", no_hills, "--hills"},
        {"region_size", no_hills || share[CNB_CRATERS] + share[CNB_PEAKS] + share[CNB_CRACKS] == 0,
         "--hills, and --craters, --peaks or --cracks"},
        {"terrain", no_hills && no_coast && params.relief_m == 0, "--relief, --hills or --coast"},
        {"cliffs", no_coast && params.cliff_share > 0, "--coast"},
        {"river_width", params.rivers == 0, "--rivers"}};
    for (size_t i = 0; i < CNB_COUNT_OF(rules); i++) {
        if (rules[i].is_idle && cnb_settings_has(flags, rules[i].name)) {
            char flag[CNB_VALUE_CAPACITY];
            cnb_flag_name(cnb_param_find(rules[i].name), flag);
            return CNB_FAIL(error, CNB_BAD_INPUT, "%s would change nothing here; it needs %s", flag, rules[i].needs);
        }
    }
    return true;
}
