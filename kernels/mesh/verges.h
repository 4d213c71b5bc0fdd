/* The side of a closed run of roads: three lines (the centre, the kerb, the back of the sidewalk) with the paving
 * between them, and the ground on their left. */
#pragma once

#include "mesh/terrain.h"

/* The ground of one district, with the city's climate. */
typedef struct {
    const cnb_tables *city;
    cnb_ground_grid grid;
} cnb_ground_reader;

cnb_ground_point cnb_read_ground(const cnb_ground_reader *reader, cnb_point_cm at);
/* Sets a point's moisture and temperature from the land. */
void cnb_read_climate(const cnb_tables *city, cnb_ground_point *point);

typedef struct {
    cnb_point_cm centre, kerb, back;
    float centre_z_m, kerb_z_m, back_z_m; /* at the road's level */
    float junction_m;                     /* how far a junction here reaches, or -1 */
    uint8_t way;                          /* to the next */
    bool is_node;
    const cnb_ground_reader *ground;
} cnb_verge;

typedef CNB_LIST(cnb_verge) cnb_verges;
typedef CNB_LIST(cnb_ground_point) cnb_ground_points;

/* These are false when out of memory. */

/* Adds a run's nodes to `verges`, with points between them wherever the road must bend to follow the ground. Both
 * sides of a road get the same points on its centre line. */
bool cnb_follow_ground(const cnb_verge *nodes, size_t count, cnb_verges *verges);
/* Adds the patches from one verge to the next. */
bool cnb_pave(const cnb_verge *before, const cnb_verge *from, const cnb_verge *to, cnb_mesh *mesh);
/* Replaces `outline` with the edge of the ground beside a run. Under a bridge, or where no road is built, that is the
 * centre line. */
bool cnb_trace_ground(const cnb_verge *verges, size_t count, cnb_ground_points *outline);
