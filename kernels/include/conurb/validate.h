/* Checking a city for faults, and measuring its streets. */
#pragma once

#include <conurb/city.h>
#include <conurb/progress.h>

typedef enum {
    CNB_MISSHAPEN_PLOT,
    CNB_OVERLAPPING_LOTS,
    CNB_OVERLAPPING_BUILDINGS,
    CNB_ROAD_THROUGH_BUILDING,
    CNB_ROAD_IN_WATER,
    CNB_BUILDING_IN_WATER,
    CNB_CROSSING_WITHOUT_JUNCTION,
    CNB_DOUBLED_ROAD,
    CNB_UNREACHABLE_NETWORK,
    CNB_STEEP_ROAD,
    CNB_FLOATING_BUILDING,
    CNB_BURIED_BUILDING,
    CNB_REMOTE_BUILDING,
    CNB_FAULT_KIND_COUNT
} cnb_fault_kind;

typedef struct {
    const char *name, *label;
    const char *size_unit; /* of a fault's size; NULL if it has none, and "" for a ratio */
} cnb_fault_description;

extern const cnb_fault_description cnb_fault_descriptions[CNB_FAULT_KIND_COUNT];

typedef struct {
    double x_m, y_m, size;
} cnb_fault;

enum { CNB_FAULTS_KEPT = 5 };

typedef struct {
    size_t count;
    cnb_fault worst[CNB_FAULTS_KEPT]; /* the largest first, then from the west */
} cnb_faults;

static inline size_t cnb_faults_kept(const cnb_faults *faults) {
    return faults->count < CNB_FAULTS_KEPT ? faults->count : CNB_FAULTS_KEPT;
}

/* As in G. Boeing, "Urban spatial order: street network orientation, configuration, and entropy", Applied Network
 * Science 4:67 (2019). A node is a junction or a dead end, and a segment runs from one node to the next. */
typedef enum {
    CNB_ORIENTATION_ORDER,
    CNB_MEDIAN_SEGMENT,
    CNB_CIRCUITY,
    CNB_MEAN_DEGREE,
    CNB_DEAD_END_SHARE,
    CNB_FOUR_WAY_SHARE,
    CNB_INDICATOR_COUNT
} cnb_indicator;

typedef struct {
    const char *name, *label;
    int decimals;
    double real_low, real_high; /* the 5th and 95th percentiles of that paper's 100 cities */
} cnb_indicator_description;

extern const cnb_indicator_description cnb_indicator_descriptions[CNB_INDICATOR_COUNT];

typedef struct {
    size_t networks, nodes, segments;
    double indicators[CNB_INDICATOR_COUNT]; /* NaN where there is nothing to measure */
} cnb_network_figures;

/* NaN for a class with no roads. */
typedef struct {
    double climb_m_per_km; /* rises and falls together */
    double gentle_share;   /* of the length, that is no steeper than 10% */
    double grade_p99, steepest_grade;
} cnb_grade_figures;

/* Lengths are on the map. */
typedef struct {
    double length_m, bridge_m, tunnel_m;
    double cut_m3, fill_m3;       /* under the paved width, where the road is neither bridge nor tunnel */
    cnb_grade_figures land, road; /* before earthworks, and as built */
} cnb_road_figures;

/* With no lots, all but the count are NaN. */
typedef struct {
    size_t count;
    double built_share;
    double square_share; /* whose sides are both within 15 degrees of square to their front */
    double mean_area_m2;
} cnb_lot_figures;

typedef struct {
    size_t fault_count;
    cnb_faults faults[CNB_FAULT_KIND_COUNT];
    cnb_network_figures network;
    cnb_road_figures roads[CNB_ROAD_CLASS_COUNT];
    cnb_lot_figures lots;
} cnb_validation;

/* Fails only for want of memory: faults are part of the result, which is the same for any `threads` (0 for the
 * default). The city must hold its rows, and one from a file must have passed cnb_city_check_districts. */
bool cnb_validate(const cnb_city *city, int threads, cnb_progress progress, cnb_validation *result, cnb_error *error);
