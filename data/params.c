#include "value_types.h"

#include <conurb/entries.h>

#include <locale.h>
#include <math.h>
#include <string.h>

/* Numbers are read and written with a point, whatever locale the calling program has set. */
static locale_t enter_c_locale(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous) {
    const locale_t entered = uselocale(previous);
    if (entered != previous)
        freelocale(entered);
}

static void copy_field(const cnb_param *param, cnb_params *to, const cnb_params *from) {
    memcpy((char *)to + param->offset, (const char *)from + param->offset, param->size);
}

cnb_names cnb_param_names(void) {
    return (cnb_names)CNB_NAMES_OF(cnb_param_table, cnb_param_count);
}

const cnb_param *cnb_param_find(const char *name) {
    const int index = cnb_names_find(cnb_param_names(), name);
    return index < 0 ? NULL : &cnb_param_table[index];
}

const char *cnb_param_class_name(cnb_param_class param_class) {
    if (param_class == CNB_CITY_PARAM)
        return "city";
    return param_class == CNB_LOOK_PARAM ? "look" : "run";
}

bool cnb_field_parse(const cnb_param *field, const char *text, void *record, cnb_error *error) {
    max_align_t parsed[CNB_VALUE_CAPACITY / sizeof(max_align_t)]; /* no field is larger than its text may be */
    cnb_error hint;
    hint.message[0] = '\0';
    const locale_t previous = enter_c_locale();
    const bool valid = field->type->parse(field, text, parsed, &hint);
    leave_c_locale(previous);
    if (valid) {
        memcpy((char *)record + field->offset, parsed, field->size);
        return true;
    }
    char accepted[CNB_VALUE_CAPACITY];
    cnb_param_describe(field, accepted);
    return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is %.100s; it must be %s%s%s", field->name, text[0] ? text : "empty",
                    accepted, hint.message[0] ? "; " : "", hint.message);
}

void cnb_field_format(const cnb_param *field, const void *record, char text[CNB_VALUE_CAPACITY]) {
    const locale_t previous = enter_c_locale();
    text[0] = '\0';
    field->type->format(field, (const char *)record + field->offset, text);
    leave_c_locale(previous);
}

bool cnb_param_names_types(const cnb_param *param) {
    return param->offset == offsetof(cnb_params, mix);
}

static cnb_param with_names(const cnb_param *param, const cnb_params *params) {
    cnb_param named = *param;
    if (cnb_param_names_types(param))
        named.choices = cnb_entry_names(cnb_catalogue_of(params), CNB_TYPE_ENTRY);
    return named;
}

bool cnb_param_parse(const cnb_param *param, const char *text, cnb_params *params, cnb_error *error) {
    const cnb_param named = with_names(param, params);
    return cnb_field_parse(&named, text, params, error);
}

void cnb_param_format(const cnb_param *param, const cnb_params *params, char text[CNB_VALUE_CAPACITY]) {
    const cnb_param named = with_names(param, params);
    cnb_field_format(&named, params, text);
}

void cnb_param_describe(const cnb_param *param, char text[CNB_VALUE_CAPACITY]) {
    const locale_t previous = enter_c_locale();
    text[0] = '\0';
    param->type->describe(param, text);
    leave_c_locale(previous);
}

char cnb_param_separator(const cnb_param *param) {
    return param->type->separator;
}

bool cnb_param_is_file(const cnb_param *param) {
    return param->type == &cnb_file_type;
}

/* The tests parse every default and override, so errors are not looked for. */
static void apply(const cnb_override *overrides, cnb_params *params) {
    for (const cnb_override *override = overrides; override->name; override++)
        cnb_param_parse(cnb_param_find(override->name), override->value, params, &(cnb_error){0});
}

cnb_params cnb_params_preset(cnb_preset_id preset) {
    cnb_params params = {0};
    cnb_error unused;
    for (size_t i = 0; i < cnb_param_count; i++)
        cnb_param_parse(&cnb_param_table[i], cnb_param_table[i].default_text, &params, &unused);
    apply(cnb_presets[preset].overrides, &params);
    params.preset = (int)preset;
    return params;
}

void cnb_params_for_real_ground(cnb_params *params) {
    apply(cnb_real_ground_overrides, params);
}

static bool has_real_ground(const cnb_params *params) {
    return params->elevation[0] || params->ground.read;
}

double cnb_widest_main_road_m(const cnb_params *params) {
    return params->main_road_width_m;
}

double cnb_narrowest_main_road_m(const cnb_params *params) {
    double width_m = params->main_road_width_m;
    for (size_t i = 0; i < params->drawings.count; i++)
        if (params->drawings.items[i].kind == CNB_DRAWN_ROAD && params->drawings.items[i].width_m > 0)
            width_m = fmin(width_m, params->drawings.items[i].width_m);
    return width_m;
}

double cnb_ground_cell_m(const cnb_params *params) {
    if (!isnan(params->ground_cell_m))
        return params->ground_cell_m;
    double cell_m = 16;
    for (size_t i = 0; i < params->drawings.count; i++)
        if (params->drawings.items[i].kind == CNB_DRAWN_RIVER)
            cell_m = fmin(cell_m, params->drawings.items[i].width_m / CNB_CELLS_ACROSS_A_RIVER);
    return cell_m;
}

double cnb_sea_level_m(const cnb_params *params) {
    if (!isnan(params->sea_level_m))
        return params->sea_level_m;
    return params->coast != CNB_COAST_NONE || has_real_ground(params) ? 0 : -INFINITY;
}

static bool is_none(const cnb_param *param, const cnb_params *params) {
    char text[CNB_VALUE_CAPACITY];
    cnb_param_format(param, params, text);
    return strcmp(text, "none") == 0 || (param->type == &cnb_quantity_type && strcmp(text, "0") == 0);
}

static bool check_extent(const cnb_params *params, cnb_error *error) {
    const bool sized = params->size_m[0] > 0, bounded = params->land_size_m[0] > 0 || has_real_ground(params);
    if (params->layout == CNB_LAYOUT_NONE && params->buildings > 0 &&
        cnb_count_drawings(&params->drawings, CNB_DRAWN_ROAD) == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "with \"layout\" none, a scene must draw the main roads, as in \"roads: [{points: [[0, 0], "
                        "[900, 0], [400, 700], [0, 0]]}]\"");
    if (!sized && !bounded && params->buildings == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "with no buildings, the land needs a \"size\"");
    if (!sized && !bounded && params->buildings == CNB_ALL_THAT_FIT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "all the buildings that fit need a \"land_size\" or an \"elevation\"");
    if (sized && params->land_size_m[0] > 0 && params->buildings == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "with no buildings, give either \"size\" or \"land_size\", not both");
    if (params->land_size_m[0] > 0 &&
        (params->size_m[0] > params->land_size_m[0] || params->size_m[1] > params->land_size_m[1]))
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"size\" is larger than \"land_size\"");
    return params->land_cells == 0 || params->land_cells >= 32 ||
           CNB_FAIL(error, CNB_BAD_INPUT, "\"land_cells\" must be 0, or 32 to 1024");
}

static bool check_ground(const cnb_params *params, cnb_error *error) {
    static const char *const about_the_file[] = {"elevation_cell", "elevation_range", "elevation_crs",
                                                 "elevation_centre", "water"};
    for (size_t i = 0; !params->elevation[0] && i < CNB_COUNT_OF(about_the_file); i++)
        if (!is_none(cnb_param_find(about_the_file[i]), params))
            return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" needs an \"elevation\" file", about_the_file[i]);
    if (has_real_ground(params) && (params->relief_m > 0 || params->coast != CNB_COAST_NONE))
        return CNB_FAIL(error, CNB_BAD_INPUT, "real ground has its own \"%s\"; leave that out",
                        params->relief_m > 0 ? "relief" : "coast");
    if (params->origin.is_set && fabs(params->origin.values[0]) > 90)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"origin\" has a latitude beyond 90; the latitude comes first");
    if (!cnb_drawings_check(&params->drawings, error))
        return false;
    for (size_t i = 0; i < params->drawings.count; i++) {
        const cnb_drawing *drawing = &params->drawings.items[i];
        const double coarsest_m = drawing->width_m / CNB_CELLS_ACROSS_A_RIVER;
        if (drawing->kind == CNB_DRAWN_DISTRICT && (int)drawing->choice.type >= cnb_type_count(params))
            return CNB_FAIL(error, CNB_BAD_INPUT, "drawing %zu: there is no district type number %d", i + 1,
                            (int)drawing->choice.type);
        if (drawing->kind == CNB_DRAWN_RIVER && params->ground_cell_m > coarsest_m)
            return CNB_FAIL(error, CNB_BAD_INPUT, "a river %g m wide needs a \"ground_cell\" of %g m or less",
                            drawing->width_m, coarsest_m);
    }
    return true;
}

cnb_params cnb_params_default(void) {
    return cnb_params_preset(CNB_METROPOLIS);
}

bool cnb_params_check(const cnb_params *params, cnb_error *error) {
    if (params->catalogue && !cnb_catalogue_check(params->catalogue, error))
        return false;
    cnb_params copy = *params;
    for (size_t i = 0; i < cnb_param_count; i++) {
        char text[CNB_VALUE_CAPACITY];
        cnb_param_format(&cnb_param_table[i], params, text);
        if (!cnb_param_parse(&cnb_param_table[i], text, &copy, error))
            return false;
    }
    if (params->floors.is_set && params->floors.values[0] > params->floors.values[1])
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"floors\" is %g,%g; the least comes first", params->floors.values[0],
                        params->floors.values[1]);
    if (params->eye.is_set != params->look.is_set)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"eye\" and \"look\" go together: give both");
    const double *eye = params->eye.xyz_m, *look = params->look.xyz_m;
    if (params->eye.is_set && eye[0] == look[0] && eye[1] == look[1] && eye[2] == look[2])
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"eye\" and \"look\" are the same point; move one");
    return check_extent(params, error) && check_ground(params, error);
}

static bool excludes(const cnb_param *a, const cnb_param *b) {
    return (a->replaces && strcmp(a->replaces, b->name) == 0) || (b->replaces && strcmp(b->replaces, a->name) == 0);
}

/* The given parameter that cannot stand beside `param`, or NULL. */
static const cnb_param *find_rival(const cnb_settings *settings, const cnb_param *param) {
    for (size_t i = 0; i < cnb_param_count; i++)
        if (settings->given[i] && excludes(param, &cnb_param_table[i]) &&
            !is_none(&cnb_param_table[i], &settings->values))
            return &cnb_param_table[i];
    return NULL;
}

bool cnb_settings_set(cnb_settings *settings, const char *name, const char *text, cnb_error *error) {
    const cnb_param *param = cnb_param_find(name);
    if (!param) {
        const char *nearest = cnb_names_nearest(cnb_param_names(), name);
        if (nearest)
            return CNB_FAIL(error, CNB_BAD_INPUT, "unknown key \"%.80s\"; did you mean \"%s\"?", name, nearest);
        return CNB_FAIL(error, CNB_BAD_INPUT, "unknown key \"%.80s\"; `conurb params` lists them all", name);
    }
    if (!cnb_param_parse(param, text, &settings->values, error))
        return false;
    const cnb_param *rival = is_none(param, &settings->values) ? NULL : find_rival(settings, param);
    if (rival)
        return CNB_FAIL(error, CNB_BAD_INPUT, "give either \"%s\" or \"%s\", not both", rival->name, param->name);
    settings->given[param - cnb_param_table] = true;
    return true;
}

bool cnb_settings_has(const cnb_settings *settings, const char *name) {
    const cnb_param *param = cnb_param_find(name);
    return param && settings->given[param - cnb_param_table];
}

void cnb_settings_overlay(cnb_settings *lower, const cnb_settings *upper) {
    for (size_t i = 0; i < cnb_param_count; i++) {
        if (upper->given[i]) {
            copy_field(&cnb_param_table[i], &lower->values, &upper->values);
            lower->given[i] = true;
        } else if (find_rival(upper, &cnb_param_table[i]) && !is_none(&cnb_param_table[i], &lower->values)) {
            lower->given[i] = false;
        }
    }
    if (upper->values.drawings.count > 0 || upper->values.drawings.catalogue)
        lower->values.drawings = upper->values.drawings;
    if (upper->values.catalogue)
        lower->values.catalogue = upper->values.catalogue;
}

/* A cap that was not given must not flatten heights that were. */
static double inherited_max_floors(const cnb_settings *settings, const cnb_params *inherited) {
    const double most = cnb_param_find("max_floors")->most;
    if (cnb_settings_has(settings, "floors") && settings->values.floors.is_set)
        return most;
    const double scale = cnb_settings_has(settings, "height_scale") ? settings->values.height_scale : 0;
    return fmin(ceil((double)inherited->max_floors * fmax(scale / inherited->height_scale, 1)), most);
}

cnb_params cnb_settings_resolve(const cnb_settings *settings) {
    cnb_params params =
        cnb_settings_has(settings, "preset") ? cnb_params_preset(settings->values.preset) : cnb_params_default();
    if (cnb_settings_has(settings, "elevation") && settings->values.elevation[0])
        cnb_params_for_real_ground(&params);
    params.max_floors = (uint64_t)inherited_max_floors(settings, &params);
    for (size_t i = 0; i < cnb_param_count; i++)
        if (settings->given[i])
            copy_field(&cnb_param_table[i], &params, &settings->values);
    params.drawings = settings->values.drawings;
    params.catalogue = settings->values.catalogue;
    return params;
}
