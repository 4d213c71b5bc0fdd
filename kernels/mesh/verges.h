/* The side of a closed run of roads: three lines (the centre, the kerb, the back of the sidewalk) with the paving
 * between them, and the ground on their left. */
#pragma once

#include "mesh/junctions.h"

/* A cut across half of a road. */
typedef struct {
    cnb_point_cm centre, kerb, back;
    float centre_z_m, kerb_z_m, back_z_m; /* at the road's level */
    float junction_m;                     /* how far beyond it the last junction reaches; negative if not so far */
    uint8_t way;                          /* to the next */
    bool is_node;
    const cnb_ground_reader *ground;

    /* These, like the heights of the kerb and the back, are set by cnb_shape_run. */
    float next_junction_m;      /* how far back from the next verge the coming junction reaches */
    uint8_t crossings;          /* CNB_CROSSING_ flags for those two junctions */
    bool is_marked, is_main;    /* to the next */
    const cnb_meeting *meeting; /* NULL between nodes */
    cnb_vec slope;
    float bend, kerb_turn; /* the sines of half the angles by which the centre line and the kerb turn left */
    float rounded_m;       /* how far the kerb's curve runs each way */
} cnb_verge;

typedef CNB_LIST(cnb_verge) cnb_verges;

/* One length of a run, and the verge before it. */
typedef struct {
    const cnb_verge *before, *from, *to;
} cnb_stretch;

static inline cnb_stretch cnb_stretch_at(const cnb_verge *run, size_t count, size_t index) {
    return (cnb_stretch){&run[index ? index - 1 : count - 1], &run[index], &run[index + 1 < count ? index + 1 : 0]};
}

/* Whether the ground comes up to the sidewalk, and does not run on under the road or over it. */
static inline bool cnb_is_on_ground(uint8_t way) {
    return way == CNB_WAY_ROAD || way == CNB_WAY_BANKED;
}

/* Adds a run's nodes to `verges`, with points between them wherever the road must bend to follow the ground or to meet
 * a junction. Both sides of a road get the same points on its centre line. The verges point into the index. False when
 * out of memory. */
bool cnb_shape_run(const cnb_road_index *index, const cnb_verge *nodes, size_t count, cnb_verges *verges);
