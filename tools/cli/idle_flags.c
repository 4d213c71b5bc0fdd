/* Scenes are not held to this, since a city's own scene names every parameter. */
#include <conurb/command_line.h>

bool cnb_refuse_idle_flags(const cnb_settings *flags, const cnb_settings *settings, cnb_error *error) {
    const cnb_params params = cnb_settings_resolve(settings);
    const double *share = params.filter_share;
    const bool no_hills = params.hills_m == 0, no_coast = params.coast == CNB_COAST_NONE;
    const bool is_grid = params.pattern == CNB_PATTERN_GRID;
    const char *growth = "a --pattern other than grid";
    const bool is_straight = params.route == CNB_ROUTE_STRAIGHT;
    const char *steering = "a --route other than straight";
    const struct {
        const char *name;
        bool is_idle;
        const char *needs;
    } rules[] = {{"segment_length", is_grid, growth},
                 {"deviation", is_grid, growth},
                 {"branching", is_grid, growth},
                 {"snap_distance", is_grid, growth},
                 {"loops", is_grid, growth},
                 {"route_step", is_straight, steering},
                 {"route_samples", is_straight, steering},
                 {"route_fan", is_straight, steering},
                 {"avenue_width", params.layout != CNB_LAYOUT_GRID, "--layout grid"},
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
