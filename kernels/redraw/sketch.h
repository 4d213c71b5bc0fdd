/* The primary graph while it is being edited. A road never changes its ends: it is removed, and others are added. */
#pragma once

#include "base/list.h"
#include "pipeline/crew.h"

#define CNB_NOTHING UINT32_MAX
/* Between the places that are tried in a search for dry land. */
#define CNB_SHORE_STEP_M 20.0f

/* What lies beside a road: one of the districts that the plan had, by its row, or one of these. */
#define CNB_OPEN_LAND CNB_NO_DISTRICT
#define CNB_UNKNOWN_LAND (CNB_OPEN_LAND - 1)
#define CNB_NEW_TOWN (CNB_OPEN_LAND - 2)
#define CNB_ROADSIDE (CNB_OPEN_LAND - 3) /* open land that is a district only so as to hold a road */

/* Of two nodes that become one, the later in this list stays where it is. */
typedef enum { CNB_OLD_NODE, CNB_JOINING_NODE, CNB_CROSSING_NODE, CNB_DRAWN_NODE } cnb_node_rank;

typedef enum {
    CNB_OLD_LINE,     /* the plan had it, or the road that it is part of */
    CNB_DRAWN_LINE,   /* the scene draws it */
    CNB_PLANNED_LINE, /* it joins an island to the network, or splits a face */
    CNB_SEAM          /* it bounds a roadside, and is never built */
} cnb_line_kind;

typedef struct {
    cnb_junction junction;
    cnb_node_rank rank;
    uint32_t first_half; /* of those that leave it */
    uint32_t visit;      /* scratch, for a walk round a face */
} cnb_sketch_node;

/* One direction of a road, and the side on its left. Half h is of road h / 2, and its twin is h ^ 1. */
typedef struct {
    uint32_t from;
    uint32_t sibling; /* the next that leaves the same node */
    uint32_t land;
    cnb_apex apex;
    bool holds;     /* the district on this side stores the road, if there is one */
    bool is_walked; /* by the pass over the faces that is in hand */
} cnb_sketch_half;

typedef struct {
    cnb_sketch_half halves[2]; /* the first leaves the junction of lower key */
    cnb_line_kind kind;
    uint16_t width_cm;
    cnb_passage built; /* until a new road has its own, this only says from which ends it may be built */
    uint32_t drawing;  /* of a drawn line, */
    cnb_vec drawn_way; /* and its direction before any snapping */
    uint32_t stroke;   /* of the draft's strokes if it is drawn, or of its links if it is part of one */
    bool is_gone;
    bool is_kept; /* with its corridor and passage, so that the districts beside it need not change */
    bool is_in_country;
    bool is_traced;
    uint32_t bulge_first, bulge_count; /* where a kept road leaves its straight line, once it is traced */
    uint32_t last_search;
} cnb_sketch_road;

/* A district as the plan had it; or, at the end, as it will. */
typedef struct {
    uint64_t key;
    cnb_position origin;
    uint8_t type;
    uint32_t quota;
    uint32_t first_half, half_count;
    double area_m2;
    uint16_t fringe_m;
} cnb_sketch_district;

typedef struct {
    uint32_t road, next;
} cnb_sketch_entry;

typedef struct {
    cnb_position ends[2];
    cnb_vec way; /* as the scene drew it */
    uint32_t drawing;
    bool has_failed; /* the land does not take all of it */
} cnb_stroke;

/* What is not built of one drawing. */
typedef struct {
    float length_m, longest_m;
    cnb_position at; /* the middle of the longest gap */
    bool has_road;
} cnb_loss;

/* What one sketch of a scene's roads hands on to the next. */
typedef struct {
    CNB_LIST(cnb_stroke) strokes;
    CNB_LIST(cnb_stroke) links; /* those that failed before, and then this sketch's own */
    CNB_LIST(cnb_loss) losses;  /* for each drawing */
    int sketches, trims, relinks;
} cnb_draft;

typedef struct {
    const cnb_crew *crew;
    cnb_draft *draft;
    CNB_LIST(cnb_sketch_node) nodes;
    CNB_LIST(cnb_sketch_road) roads;
    CNB_LIST(cnb_sketch_district) districts;
    size_t old_road_count;
    CNB_LIST(cnb_position) bulges;
    bool has_drawings; /* so every district that can stay as it is must */
    bool failed;       /* for want of memory */

    /* Roads by the squares of the map that they touch, hashed. */
    CNB_LIST(uint32_t) buckets;
    CNB_LIST(cnb_sketch_entry) entries;
    CNB_LIST(uint32_t) near; /* what the last search found */
    uint32_t searches;

    CNB_LIST(uint32_t) face; /* the halves around the last one walked, anticlockwise */
} cnb_sketch;

/* Adds an item to one of a sketch's lists, or marks the sketch as failed. */
#define CNB_SKETCH_PUSH(sketch, list, ...)                                                                             \
    (CNB_MAKE_ROOM(list, 1) ? ((list).items[(list).count++] = (__VA_ARGS__), true) : ((sketch)->failed = true, false))

/* Zero-initialise it and set its crew. */
bool cnb_start_sketch(cnb_sketch *sketch, size_t likely_roads);
void cnb_free_sketch(cnb_sketch *sketch);

static inline cnb_sketch_half *cnb_half(const cnb_sketch *sketch, uint32_t half) {
    return &sketch->roads.items[half / 2].halves[half % 2];
}

static inline cnb_position cnb_node_at(const cnb_sketch *sketch, uint32_t node) {
    return sketch->nodes.items[node].junction.at;
}

static inline cnb_position cnb_start_of(const cnb_sketch *sketch, uint32_t half) {
    return cnb_node_at(sketch, cnb_half(sketch, half)->from);
}

static inline cnb_vec cnb_span_of(const cnb_sketch *sketch, uint32_t half) {
    return cnb_span_between(cnb_start_of(sketch, half), cnb_start_of(sketch, half ^ 1));
}

static inline bool cnb_is_tip(const cnb_sketch *sketch, uint32_t node) {
    const uint32_t half = sketch->nodes.items[node].first_half;
    return half != CNB_NOTHING && cnb_half(sketch, half)->sibling == CNB_NOTHING;
}

static inline bool cnb_ends_at(const cnb_sketch_road *road, uint32_t node) {
    return road->halves[0].from == node || road->halves[1].from == node;
}

static inline cnb_position cnb_drawn_position(const cnb_drawing *drawing, size_t point) {
    return (cnb_position){10 * (int32_t)lrint(100 * drawing->points_m[point][0]),
                          10 * (int32_t)lrint(100 * drawing->points_m[point][1]), 0};
}

/* To the nearest centimetre. */
cnb_position cnb_part_way(cnb_position from, cnb_position to, double share);
/* How far along a segment its nearest point to `at` is, as a share. */
float cnb_nearest_share(cnb_position from, cnb_position to, cnb_position at);
float cnb_distance_from(cnb_position from, cnb_position to, cnb_position at);
/* Where along the first segment the second crosses it, as a share; or -1. */
double cnb_crossing_share(cnb_position from, cnb_position to, cnb_position other_from, cnb_position other_to);

/* How far a node must be from a road that does not end at it, if the wider road there is this wide. */
float cnb_road_gap_m(const cnb_sketch *sketch, uint16_t width_cm);
/* The same from another node. A road that bends to pass through a node is then two shorter ones, so snapping ends. */
static inline float cnb_node_gap_m(const cnb_sketch *sketch, uint16_t width_cm) {
    return 1.42f * cnb_road_gap_m(sketch, width_cm);
}
bool cnb_is_ashore(cnb_sketch *sketch, cnb_position at);

/* A road of the plan's own, to be added between two nodes with this land on both sides. */
cnb_sketch_road cnb_blank_road(const cnb_sketch *sketch, cnb_line_kind kind, uint32_t land);

/* Its key follows from its position alone. */
uint32_t cnb_add_sketch_node(cnb_sketch *sketch, cnb_position at, cnb_node_rank rank);
/* Adds a road whose halves say where it runs, in either order. */
void cnb_insert_road(cnb_sketch *sketch, cnb_sketch_road road);
/* Adds a road like another, with a corridor and a passage still to be found. Its first half leaves `from`. */
void cnb_add_road(cnb_sketch *sketch, uint32_t from, uint32_t to, cnb_sketch_road like);
/* The same, with nodes along it if it is long. */
void cnb_add_line(cnb_sketch *sketch, uint32_t from, uint32_t to, cnb_sketch_road like);
void cnb_remove_road(cnb_sketch *sketch, uint32_t road);
/* Makes a road two, which meet at a node. */
void cnb_split_road(cnb_sketch *sketch, uint32_t road, uint32_t node);

/* Lists in `near` the roads that may come within `reach_m` of a segment; a kept road's corridor counts. */
void cnb_find_roads(cnb_sketch *sketch, cnb_position from, cnb_position to, float reach_m);

cnb_route cnb_route_of(const cnb_sketch *sketch, uint32_t road);
/* From the road's first junction, and then in metres from there. */
cnb_vec cnb_apex_offset(cnb_vec span, cnb_apex apex, int hand);
