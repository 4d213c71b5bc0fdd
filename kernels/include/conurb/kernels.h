/* The SIMD kernels. Each is written once and built for every instruction set, and every build gives the same bits.
 *
 * Unless a name says otherwise, values are metres from the district's origin. Every column must have room to be read
 * and written for 16 rows past `count`; what is written there means nothing. */
#pragma once

#include <conurb/building_rules.h>
#include <conurb/digest.h>
#include <conurb/land_kernels.h>
#include <conurb/materials.h>
#include <conurb/skyline.h>

enum { CNB_MAX_LANES = 16 };

typedef struct {
    size_t count;
    float *x, *y;
} cnb_points;

/* Convex and anticlockwise. Corner 0 to corner 1 is the front. */
typedef struct {
    float *x[4], *y[4];
} cnb_quads;

typedef struct {
    int32_t x_mm, y_mm, z_mm;
} cnb_position;

/* Each point's distance from a simple polygon's outline: positive inside and negative outside. */
typedef void cnb_measure_inside_fn(const cnb_points *points, const cnb_points *polygon, float *distance_m);

/* Which of a lot's sides have a street along them. */
enum { CNB_STREET_ON_LEFT = 1, CNB_STREET_ON_RIGHT = 2 };

/* What every way of cutting lots aims for. */
typedef struct {
    float width_m, depth_m;
} cnb_lot_size;

#define CNB_LEAST_LOT_FRONT_M 3.5f
#define CNB_LEAST_LOT_BACK_M 1.0f
#define CNB_LEAST_LOT_DEPTH_M 4.0f
/* A lot's corners are stored as 16-bit centimetres from its first. */
#define CNB_LONGEST_LOT_M 320.0f
/* Lots fan round any outward turn, and any inward one with a greater cosine than this. The rest are street corners. */
#define CNB_COS_SHARPEST_BEND 0.68f

/* Each block's last frontages are repeated before its first, and its first after its last, this many of each. */
enum { CNB_REPEATED_FRONTAGES = 2 };
enum { CNB_FRONTAGE_HAS_ROAD = 1, CNB_FRONTAGE_IS_REPEAT = 2 };

/* The straight frontages round a district's blocks, and the strip of land on the left of each. */
typedef struct {
    size_t count;
    float *x, *y, *east, *north, *length_m; /* where the frontage begins, its unit direction and its length */
    uint8_t *flags;

    float *end_m[2], *lean[2]; /* where the strip's two sides leave it, and how far along they go per metre of depth */
    float *depth_m;            /* zero if it has no lots, and then its sides are the frontage's ends */
    float *first_m, *pitch_m;  /* cut number i belongs at first_m + i × pitch_m */
    uint32_t *lot_count, *side_streets;
    float *least[2], *most[2]; /* x and y of the box round the strip and the whole frontage */
} cnb_strips;

/* For whoever makes room for them. */
#define CNB_FLOAT_COLUMNS_OF(strips)                                                                                   \
    {                                                                                                                  \
        &(strips).x, &(strips).y, &(strips).east, &(strips).north, &(strips).length_m, &(strips).end_m[0],             \
            &(strips).end_m[1], &(strips).lean[0], &(strips).lean[1], &(strips).depth_m, &(strips).first_m,            \
            &(strips).pitch_m, &(strips).least[0], &(strips).least[1], &(strips).most[0], &(strips).most[1]            \
    }

/* Fills in the strips, but for the first and last CNB_REPEATED_FRONTAGES rows. At a bend, two strips share a side that
 * halves the angle. At a street corner, the shorter frontage's runs up to the other's street, and the other starts from
 * its back. The land behind a very short frontage is shared between its neighbours. A repeat gets no lots. */
typedef void cnb_plan_strips_fn(const cnb_strips *strips, cnb_lot_size size);

/* Lots at their strips' full depth. */
typedef struct {
    cnb_quads quads;
    uint32_t *tag;   /* side_streets | strip << 2 */
    uint32_t *first; /* the first of each strip that plan_strips filled in, and then their count */
} cnb_slices;

#define CNB_LOT_JITTER 0.2f

/* The cuts within a strip are square to it, and each lies within CNB_LOT_JITTER of the pitch from its even place. */
typedef void cnb_slice_strips_fn(const cnb_strips *strips, uint32_t seed, const cnb_slices *slices);

/* One block's rows among the strips, without the repeats, and the greatest depth of any. */
typedef struct {
    uint32_t first, count;
    float depth_m;
} cnb_strip_ring;

/* Shortens the sides of one block's slices until each crosses no frontage, and has no land that is in another strip and
 * nearer to that strip's frontage than to its own. Its own and the two next to it are known to be clear. Those that
 * keep CNB_LEAST_LOT_DEPTH_M on both sides, and are within CNB_LONGEST_LOT_M, go in rows `first` onward. Returns the
 * next. */
typedef size_t cnb_trim_lots_fn(const cnb_strips *strips, const cnb_slices *slices, cnb_strip_ring ring, size_t first,
                                const cnb_quads *lots, uint8_t *side_streets);

#define CNB_LEAST_FOOTPRINT_SIDE_M 3.0f
/* Buildings of a type whose side gaps are this wide stand apart. */
#define CNB_DETACHED_GAP_M 2.0f

typedef struct {
    const cnb_district_type *type;
    float side_gap_m; /* in place of the type's, which still says whether buildings stand apart */
    float least_m2;
    uint32_t seed;
} cnb_footprint_rules;

/* Sets a convex footprint back from each lot's edges: a rectangle square to the street if the type's buildings stand
 * apart, and otherwise one that follows the lot's sides, and at a corner its whole depth. A lot whose footprint would
 * have a side shorter than CNB_LEAST_FOOTPRINT_SIDE_M, or cover less than `least_m2`, is marked CNB_LOT_EMPTY, and its
 * footprint means nothing. */
typedef void cnb_fit_footprints_fn(size_t count, const cnb_quads *lots, const uint8_t *side_streets,
                                   const cnb_footprint_rules *rules, const cnb_quads *footprints, uint8_t *use);

/* Slides each wall in, along those at its ends, until it keeps the margin from the lot's edge beside it. A lot that has
 * no room for that is marked CNB_LOT_EMPTY. */
typedef void cnb_space_footprints_fn(size_t count, const cnb_quads *lots, float margin_m, const cnb_quads *footprints,
                                     uint8_t *use);

/* Turns a share of the footprints either way about the means of their corners, and shrinks each just enough to keep the
 * margin. One that would then have a side shorter than CNB_LEAST_FOOTPRINT_SIDE_M stays as it was. */
typedef void cnb_turn_footprints_fn(size_t count, const cnb_quads *lots, const cnb_turn_rules *rules,
                                    const cnb_quads *footprints);

/* A district's ground, as its lots see it. */
typedef struct {
    const uint16_t *steps;
    const uint8_t *blocked; /* as grade_ground leaves it, or NULL if no square is */
    uint32_t columns, rows;
    float origin_cells[2], cells_a_metre; /* where the district's origin lies from the first point */
    int32_t step_mm;
    float spacing_m; /* a quad is sampled where it would be cut, each way, into the fewest even parts under this */
    float street_m;  /* from a lot's front to the middle of its street, at most */
} cnb_site;

/* Sets `blocked` for each lot that has a sample on a blocked square, and clears it for the others. */
typedef void cnb_screen_lots_fn(size_t count, const cnb_quads *lots, const cnb_site *site, uint8_t *blocked);

/* A ground floor is this far above the highest ground by it, and a plinth goes this far below the lowest. */
#define CNB_DOORSTEP_M 0.3f
#define CNB_FOOTING_M 1.7f
#define CNB_TALLEST_PLINTH_M 15.0f

/* Finds the highest ground under each built footprint, and in the street before its front corners. On a side with a
 * street, that point moves into the junction, and there is one more beside the lot's back corner (the right one, if
 * both have). A seat is those steps | plinth_dm << 16. A lot whose plinth would be over CNB_TALLEST_PLINTH_M is marked
 * CNB_LOT_EMPTY. `scratch` has a word for each point of the ground. */
typedef void cnb_seat_buildings_fn(size_t count, const cnb_quads *lots, const cnb_quads *footprints,
                                   const uint8_t *side_streets, const cnb_site *site, uint32_t *scratch, uint32_t *seat,
                                   uint8_t *use);

/* Rounds lots to whole centimetres, into the position columns of `rows`. */
typedef void cnb_pack_lots_fn(size_t count, const cnb_quads *lots, cnb_position origin, const cnb_lots *rows);

/* A building for every lot, built on or not, in 32-bit words that are cheap to reorder. */
typedef struct {
    int32_t *x_mm, *y_mm;
    uint32_t *corner[4]; /* dx_cm | dy_cm << 16 */
    uint32_t *look;      /* height_dm | floors << 16 | its entry in the menu of styles << 24 */
    uint32_t *sort_key;
    uint32_t *seat; /* or NULL on level ground, where all stand at the base */
} cnb_drafts;

/* Rounds footprints to whole centimetres about the means of their corners, into the drafts' positions and corners. */
typedef void cnb_pack_footprints_fn(size_t count, const cnb_quads *footprints, cnb_position origin,
                                    const cnb_drafts *drafts);

/* The skyline at each point, from 0 to 1. */
typedef void cnb_sample_skyline_fn(size_t count, const int32_t *x_mm, const int32_t *y_mm, const cnb_skyline_grid *grid,
                                   float *skyline);

/* A footprint bears a height of its narrower side times its slenderness. That is one for each so many metres of the
 * side, within these bounds. */
#define CNB_SLENDERNESS_STEP_M 4.0f
#define CNB_LEAST_SLENDERNESS 3.0f
#define CNB_MOST_SLENDERNESS 8.0f

/* Gives the drafts floors, heights and styles. Floors are curve × skyline × (1 ± variance), within what the footprint
 * bears and never under the least; and then scaled. For a share of tower_share × skyline³, the curve runs from the
 * greatest floors on to the towers'. A least that is not whole is rounded up for that share of the buildings. */
typedef void cnb_raise_buildings_fn(size_t count, const float *skyline, const uint16_t *blocks,
                                    const cnb_height_rules *rules, const cnb_style_menu *menu,
                                    const cnb_drafts *drafts);

enum { CNB_MORTON_BITS = 8, CNB_SIZE_OCTAVES = 7, CNB_EMPTY_SORT_KEY = CNB_SIZE_OCTAVES << CNB_MORTON_BITS };

/* Gives the drafts sort keys. The high bits count octaves of size down from 512 m, where size is
 * max(width, depth, height × clamp(height / 20, 1, 4)). The low bits are the Morton code of a 16 × 16 grid that reaches
 * `reach_m` each way from the origin. Empty lots get CNB_EMPTY_SORT_KEY. */
typedef void cnb_rank_buildings_fn(size_t count, const uint8_t *use, cnb_position origin, float reach_m,
                                   const cnb_drafts *drafts);

/* Fills every other column of `rows` from the drafts that its `lot` column names, padding rows included. */
typedef void cnb_gather_buildings_fn(const cnb_drafts *drafts, const cnb_style_menu *menu, cnb_height_code code,
                                     uint32_t seed, const cnb_buildings *rows);

#define CNB_KERNELS(X)                                                                                                 \
    CNB_LAND_KERNELS(X)                                                                                                \
    CNB_DISTRICT_KERNELS(X)

#define CNB_DISTRICT_KERNELS(X)                                                                                        \
    X(measure_inside)                                                                                                  \
    X(plan_strips)                                                                                                     \
    X(slice_strips)                                                                                                    \
    X(trim_lots)                                                                                                       \
    X(fit_footprints)                                                                                                  \
    X(space_footprints)                                                                                                \
    X(turn_footprints)                                                                                                 \
    X(screen_lots)                                                                                                     \
    X(seat_buildings)                                                                                                  \
    X(pack_lots)                                                                                                       \
    X(pack_footprints)                                                                                                 \
    X(sample_skyline)                                                                                                  \
    X(raise_buildings)                                                                                                 \
    X(rank_buildings)                                                                                                  \
    X(gather_buildings)                                                                                                \
    X(hash)

typedef cnb_hash_function cnb_hash_fn;

typedef struct {
    cnb_isa isa;
#define CNB_KERNEL_FIELD(name) cnb_##name##_fn *name;
    CNB_KERNELS(CNB_KERNEL_FIELD)
#undef CNB_KERNEL_FIELD
} cnb_kernels;

const char *cnb_isa_name(cnb_isa isa);

/* The kernels for `isa`, which may be CNB_ISA_BEST. NULL, with an error, if this processor lacks it. */
const cnb_kernels *cnb_kernels_for(cnb_isa isa, cnb_error *error);
