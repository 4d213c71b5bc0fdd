/* Where the ground meets a run of roads, or passes under or over it. */
#pragma once

#include "mesh/verges.h"

/* The least height of the ground over a tunnel's road. */
#define CNB_TUNNEL_COVER_M 6.8f

typedef CNB_LIST(cnb_ground_point) cnb_ground_points;

/* The ground's heights across a verge. */
typedef struct {
    float centre_z_m, kerb_z_m, back_z_m;
} cnb_ground_section;

/* `way_in` is the way of the verge before. */
cnb_ground_section cnb_ground_across(const cnb_verge *verge, uint8_t way_in);

/* Replaces `outline` with the edge of the ground beside a run. Under a bridge, over a tunnel, or where no road is
 * built, that is the centre line. False when out of memory. */
bool cnb_trace_ground(const cnb_verge *verges, size_t count, cnb_ground_points *outline);
