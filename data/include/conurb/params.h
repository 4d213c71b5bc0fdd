/* The whole input to generation and rendering, and the one table that describes it. */
#pragma once

#include <conurb/catalogue.h>
#include <conurb/drawings.h>
#include <conurb/height_grid.h>
#include <conurb/moment.h>
#include <conurb/names.h>
#include <conurb/system.h>

typedef enum {
    CNB_METROPOLIS,
    CNB_MANHATTAN,
    CNB_HILLSIDE,
    CNB_ISLAND,
    CNB_CONTINENT,
    CNB_DESERT,
    CNB_ARCTIC,
    CNB_OLD_TOWN_PRESET,
    CNB_SUBURBIA,
    CNB_CITYSCAPE,
    CNB_PRESET_COUNT
} cnb_preset_id;
typedef enum { CNB_TERRAIN_NOISE, CNB_TERRAIN_MIDPOINT, CNB_TERRAIN_DIAMOND_SQUARE, CNB_TERRAIN_COUNT } cnb_terrain;
typedef enum { CNB_CRATERS, CNB_PEAKS, CNB_CRACKS, CNB_FILTER_COUNT } cnb_filter;
typedef enum { CNB_COAST_NONE, CNB_COAST_SHORE, CNB_COAST_ISLAND, CNB_COAST_COUNT } cnb_coast;
typedef enum { CNB_LAYOUT_VORONOI, CNB_LAYOUT_GRID, CNB_LAYOUT_RADIAL, CNB_LAYOUT_NONE, CNB_LAYOUT_COUNT } cnb_layout;
typedef enum {
    CNB_ROUTE_EVEN_DIFFERENCE,
    CNB_ROUTE_LEAST_DIFFERENCE,
    CNB_ROUTE_MIN_ELEVATION,
    CNB_ROUTE_STRAIGHT,
    CNB_ROUTE_COUNT
} cnb_route_strategy;
typedef enum { CNB_LOTS_STRIPS, CNB_LOTS_BISECT, CNB_LOTS_LONGEST_SIDE, CNB_LOT_METHOD_COUNT } cnb_lot_method;
typedef enum { CNB_CURVE_UNIFORM, CNB_CURVE_SQUARE, CNB_CURVE_CUBE, CNB_CURVE_RANDOM, CNB_CURVE_COUNT } cnb_curve_kind;
/* The first three are the fractals of cnb_terrain. */
typedef enum {
    CNB_SKYLINE_NOISE,
    CNB_SKYLINE_MIDPOINT,
    CNB_SKYLINE_DIAMOND_SQUARE,
    CNB_SKYLINE_NONE,
    CNB_SKYLINE_COUNT
} cnb_skyline_kind;
typedef enum { CNB_DETAIL_FULL, CNB_DETAIL_MASSES, CNB_DETAIL_BOXES, CNB_DETAIL_COUNT } cnb_detail;
typedef enum { CNB_FACADE_FLAT, CNB_FACADE_NORMAL, CNB_FACADE_RELIEF, CNB_FACADE_COUNT } cnb_facade_mode;
typedef enum { CNB_STARS_REAL, CNB_STARS_RANDOM, CNB_STARS_NONE, CNB_STARS_COUNT } cnb_stars;
typedef enum { CNB_OVERLAY_NONE, CNB_OVERLAY_SKYLINE, CNB_OVERLAY_COUNT } cnb_overlay;
typedef enum {
    CNB_CAMERA_STREET,
    CNB_CAMERA_SKYLINE,
    CNB_CAMERA_OBLIQUE,
    CNB_CAMERA_AERIAL,
    CNB_CAMERA_WHOLE,
    CNB_CAMERA_FLYBY,
    CNB_CAMERA_COUNT
} cnb_camera_id;

enum { CNB_VALUE_CAPACITY = 1024 };

/* As a count of buildings. */
#define CNB_ALL_THAT_FIT UINT64_MAX

typedef struct {
    bool is_set;
    double values[2];
} cnb_pair;

typedef struct {
    bool is_set;
    double xyz_m[3];
} cnb_point;

/* Start from cnb_params_default or cnb_params_preset. `conurb params` explains each field. */
typedef struct {
    int preset; /* records where the values began; setting it changes no other field */
    uint64_t seed;
    uint64_t buildings;
    double size_m[2]; /* zero: the extent follows `buildings` */
    int layout;
    double district_size_m;
    double mix[CNB_MAX_DISTRICT_TYPES];
    const cnb_catalogue *catalogue; /* not owned; NULL is the built-in one */
    int route;
    double route_step_m, route_fan_degrees;
    uint64_t route_samples;
    double main_road_grade, street_grade;
    double main_road_width_m, street_width_m, sidewalk_width_m;
    double avenue_width_m; /* NAN: as other streets */
    double block_width_m, block_length_m;
    int pattern;
    double segment_length_m, deviation_degrees, branching, snap_distance_m, loops; /* NAN: the pattern's own */
    int lots;
    double lot_width_m, lot_depth_m;
    cnb_pair floors; /* unset: each district type's own */
    int height_curve;
    double height_coefficient, height_scale;
    double height_variance; /* NAN: picked by the seed */
    uint64_t max_floors;
    int skyline;
    cnb_pair downtown;
    uint64_t tower_floors;
    double tower_forms[CNB_TOWER_FORMS];
    double rotation_degrees, rotation_share;
    int rotation_curve;
    double spacing_m; /* NAN: each district type's own */

    int terrain;
    double relief_m, relief_size_m, hills_m, hill_size_m;
    double region_size_m, filter_share[CNB_FILTER_COUNT];
    int coast;
    double cliff_share;
    double sea_level_m; /* NAN: auto */
    double wind_degrees, moisture, north_celsius, south_celsius;
    uint64_t rivers;
    double river_width_m;
    double max_grade;
    double land_size_m[2]; /* zero: it follows the city */
    uint64_t land_cells;
    double ground_cell_m;  /* NAN: auto */
    cnb_drawings drawings; /* not owned */

    cnb_pair origin;
    char elevation[CNB_VALUE_CAPACITY], water[CNB_VALUE_CAPACITY], elevation_crs[CNB_VALUE_CAPACITY];
    double elevation_cell_m[2];
    cnb_pair elevation_range, elevation_centre;
    cnb_ground_source ground; /* what those files hold, or the caller's own */

    int camera;
    cnb_point eye, look;
    uint64_t resolution[2];
    double fog;
    cnb_moment time;
    double time_step_s;
    int stars;
    int detail, facade;
    int shadows, occlusion, bloom, antialias, wireframe;
    int overlay;

    char path[CNB_VALUE_CAPACITY];
    char device[CNB_VALUE_CAPACITY];
    uint64_t frames;
    int validation;
    uint64_t threads;
    int isa;
} cnb_params;

typedef enum {
    CNB_CITY_PARAM = 1, /* changes the digest, and is stored */
    CNB_LOOK_PARAM = 2, /* changes only pictures */
    CNB_DRAW_PARAM = 4, /* how rendering runs; changes no result */
    CNB_RUN_PARAM = 8,  /* how computing runs; changes no result */
    CNB_ANY_PARAM = 15
} cnb_param_class;

typedef struct cnb_value_type cnb_value_type;

typedef struct {
    const char *name; /* the scene key; its flag has hyphens */
    cnb_param_class param_class;
    const cnb_value_type *type;
    size_t offset, size; /* of its field */
    const char *default_text;
    double least, most;
    const char *unit; /* or what the names in its value are names of */
    cnb_names choices;
    const cnb_names *words; /* in an entry's field, choices that another table holds */
    const char *replaces;   /* a parameter that says the same thing another way */
    const char *help;
} cnb_param;

enum { CNB_MAX_PARAMS = 128 };
extern const cnb_param cnb_param_table[];
extern const size_t cnb_param_count;

/* NULL if there is none. */
const cnb_param *cnb_param_find(const char *name);
cnb_names cnb_param_names(void);
const char *cnb_param_class_name(cnb_param_class param_class);

/* The one parser behind flags, scenes, presets, defaults and city files. It ignores the locale. */
bool cnb_param_parse(const cnb_param *param, const char *text, cnb_params *params, cnb_error *error);
/* Text that parses back to the same value. */
void cnb_param_format(const cnb_param *param, const cnb_params *params, char text[CNB_VALUE_CAPACITY]);
/* The same two for a field of any record, such as a skin. */
bool cnb_field_parse(const cnb_param *field, const char *text, void *record, cnb_error *error);
void cnb_field_format(const cnb_param *field, const void *record, char text[CNB_VALUE_CAPACITY]);
/* What it accepts, as in "4 to 200 m". */
void cnb_param_describe(const cnb_param *param, char text[CNB_VALUE_CAPACITY]);
/* Whether its value is the name of a file, which a scene gives from its own folder. */
bool cnb_param_is_file(const cnb_param *param);
/* Whether its value names district types. Those are looked up in the catalogue of the parameters that it is read into,
 * so it must be read after any scene. */
bool cnb_param_names_types(const cnb_param *param);
/* Whether it is on or off. */
bool cnb_param_is_switch(const cnb_param *param);
/* What stands between the items of its value, or 0 if it has just one. */
char cnb_param_separator(const cnb_param *param);

typedef struct {
    const char *name, *value;
} cnb_override;

typedef struct {
    const char *name;
    const char *help;
    const cnb_override *overrides; /* ends at a NULL name */
} cnb_preset;

extern const cnb_preset cnb_presets[CNB_PRESET_COUNT];

cnb_params cnb_params_default(void);
cnb_params cnb_params_preset(cnb_preset_id preset);

/* Turns off all that would alter real ground, and asks for as many buildings as fit. */
void cnb_params_for_real_ground(cnb_params *params);

static inline const cnb_catalogue *cnb_catalogue_of(const cnb_params *params) {
    return params->catalogue ? params->catalogue : &cnb_built_in_catalogue;
}

static inline const cnb_district_type *cnb_type_of(const cnb_params *params, size_t type) {
    return &cnb_catalogue_of(params)->types[type];
}

static inline int cnb_type_count(const cnb_params *params) {
    return (int)cnb_catalogue_of(params)->type_count;
}

/* Whether a count of buildings sets the extent. */
static inline bool cnb_has_count(const cnb_params *params) {
    return params->layout != CNB_LAYOUT_NONE && params->size_m[0] == 0 && params->buildings > 0 &&
           params->buildings != CNB_ALL_THAT_FIT;
}

/* From kerb to kerb. The first leaves out a scene's roads, so that drawing a wide one moves no street elsewhere. */
double cnb_widest_main_road_m(const cnb_params *params);
double cnb_narrowest_main_road_m(const cnb_params *params);

/* The spacing of the districts' ground, with "auto" worked out. */
double cnb_ground_cell_m(const cnb_params *params);
/* Likewise the sea's level, or minus infinity if there is no sea. */
double cnb_sea_level_m(const cnb_params *params);

/* Checks every field against the table, for values that a caller set directly. */
bool cnb_params_check(const cnb_params *params, cnb_error *error);

/* The parameters that one source (flags, or a scene) names. Zero-initialise it. */
typedef struct {
    cnb_params values;
    bool given[CNB_MAX_PARAMS];
} cnb_settings;

bool cnb_settings_set(cnb_settings *settings, const char *name, const char *text, cnb_error *error);
bool cnb_settings_has(const cnb_settings *settings, const char *name);
/* Lets `upper` override `lower`. */
void cnb_settings_overlay(cnb_settings *lower, const cnb_settings *upper);
/* The settings, over what real ground needs if they name some, over their preset, over the defaults.
 * A `max_floors` that they do not name gives way to their `floors` and `height_scale`. */
cnb_params cnb_settings_resolve(const cnb_settings *settings);
