/* The roads that meet at each node. A main road's halves are meshed apart, so this gathers what every district there
 * knows, and both halves read the same. */
#pragma once

#include "mesh/ground_reader.h"

/* One of the links that leave a node, which stays in the list even where no road is built. */
typedef struct {
    cnb_point_cm to;
    cnb_vec heading;
    float length_m, grade;
    float corner_m;   /* how far along it the farther of its two kerbs begins */
    float junction_m; /* how far along it the last junction or dead end reaches; negative if that is behind */
    uint32_t next;    /* the node's next arm, counted from 1; or 0 */
    uint8_t way;
    bool is_street, has_crossing; /* the crossing is at `junction_m` */
} cnb_arm;

typedef struct {
    cnb_point_cm at;
    uint32_t first_arm;          /* counted from 1 */
    uint8_t arms[CNB_WAY_COUNT]; /* how many there are of each way */
    uint8_t built_arms;
    bool has_main_road;
    cnb_vec slope;   /* of the plane that its paving lies in */
    cnb_vec through; /* where just two built arms meet: the heading of the one less that of the other */
} cnb_meeting;

/* Zero-initialise one, and use it again and again. */
typedef struct {
    CNB_LIST(cnb_meeting) meetings;
    CNB_LIST(cnb_arm) arms;
    CNB_LIST(uint32_t) slots; /* a hash table of meetings, counted from 1 */
    CNB_LIST(uint32_t) districts;
} cnb_road_index;

/* These replace what the index held, and are false when out of memory. */
bool cnb_index_district(cnb_road_index *index, size_t district, const cnb_ground_reader *ground);
bool cnb_index_rim(cnb_road_index *index, const cnb_tables *city);
void cnb_index_free(cnb_road_index *index);

/* Where the index has no such node or link, these give one with no junction. */
const cnb_meeting *cnb_meeting_at(const cnb_road_index *index, cnb_point_cm at);
const cnb_arm *cnb_arm_to(const cnb_road_index *index, const cnb_meeting *meeting, cnb_point_cm to);
