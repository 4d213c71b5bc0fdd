/* What sets one kind of district apart from another. */
#pragma once

#include <conurb/styles.h>
#include <conurb/tables.h>

/* Stored in city files: add at the end. */
typedef enum {
    CNB_FINANCIAL,
    CNB_CHINATOWN,
    CNB_OLD_TOWN,
    CNB_RESIDENTIAL,
    CNB_SUBURB,
    CNB_INDUSTRIAL,
    CNB_PARK,
    CNB_DISTRICT_TYPE_COUNT
} cnb_district_type_id;

typedef enum {
    CNB_PATTERN_GRID,
    CNB_PATTERN_ORGANIC,
    CNB_PATTERN_SUBURB,
    CNB_PATTERN_INDUSTRIAL,
    CNB_PATTERN_MIXED,
    CNB_PATTERN_COUNT
} cnb_pattern;

/* A building takes its style from the first of these that fits it. */
typedef enum { CNB_TOWERS, CNB_BROAD_BUILDINGS, CNB_TALL_BUILDINGS, CNB_LOW_BUILDINGS, CNB_STATURE_COUNT } cnb_stature;

#define CNB_BROAD_SIDE_M 21.0f /* the least of a broad building's narrower side */
enum { CNB_TALL_FLOORS = 5 };

typedef struct {
    const char *name;

    /* Zoning. Types choose their districts in order of `pick`. */
    int pick;
    float ring;    /* favoured place, from the heart to 1 at the rim; 0 itself is the downtown */
    float scatter; /* how far chance outweighs the ring */

    /* Streets and blocks. Scales multiply the parameters of the same name. */
    bool built;          /* false: one block, with no streets or lots */
    cnb_pattern pattern; /* that it has in a mixed city */
    float block_width_scale, block_length_scale;
    float narrowing_m; /* by which its streets are narrower than others, but for those that cross it */
    float unevenness;  /* how far a street strays from its even place, as a share of the spacing */
    float gap_share;   /* of links left out, which makes T-junctions and dead ends */
    float park_share;  /* of blocks */
    cnb_block_use block_use;

    /* Lots and footprints. */
    float lot_width_scale, lot_depth_scale;
    float setback_m, side_gap_m, rear_gap_m;
    float depth_m;   /* of a typical building */
    float looseness; /* how far setbacks and gaps vary, as a share */

    /* Heights. The height curve spans these floors, unless the `floors` parameter is set. */
    float least_floors, greatest_floors;
    float tower_share, tower_floors; /* of buildings for which it runs on to these */
    float storey_m;

    cnb_choices styles[CNB_STATURE_COUNT]; /* each has at least one, if the type is built */
} cnb_district_type;

extern const cnb_district_type cnb_district_types[CNB_DISTRICT_TYPE_COUNT];
