/* Drawing the course of a street that grows: where it turns, and when it has come too near to another. */
#pragma once

#include "base/random.h"
#include "roads/grain.h"
#include "roads/nearness.h"
#include "roads/path.h"

/* How a pattern's streets grow. Lengths with no unit are in spacings, from one street to the next across a block. */
typedef struct {
    float segment_m, deviation_degrees, branching, snap_m, loops; /* as the parameters of those names */
    float room;         /* that a street keeps from those that it does not join */
    float quarters;     /* a square kilometre, each with a grain of its own */
    float crossing;     /* the share of junctions that are made crossroads if they can be */
    float wobble;       /* of its deviation, how much is chance; the rest follows the grain */
    size_t through;     /* the most streets that set out to cross the district */
    float sway;         /* how far a through street swings from its line, in deviations */
    float longest;      /* that a street runs before it turns or ends */
    float turning;      /* the share of streets that turn a corner */
    float returning;    /* of those, the share that turn again, and so come back */
    int corner_links;   /* that round a corner: 0 to 2 */
    float access;       /* how much farther apart side streets are along a main road */
    float shortest_end; /* that a dead end may be */
} cnb_habit;

typedef struct {
    cnb_district *district;
    cnb_habit habit;
    float spacing_m;
    float room_m; /* that a street keeps from those that it does not join */
    float step_m, most_turn;
    uint32_t steps_a_segment;
    bool is_hilly; /* if not, its streets heed the ground only where that is rough */
    uint64_t stream, draws;
    cnb_nearness nearness;
    cnb_grain grain;
} cnb_grower;

static inline float cnb_chance(cnb_grower *grow) {
    return cnb_draw_unit(grow->stream, grow->draws++);
}

static inline float cnb_signed_chance(cnb_grower *grow) {
    return 2 * cnb_chance(grow) - 1;
}

/* The grade of the ground in a unit direction, as a share of the steepest that a street may have. */
float cnb_steepness(const cnb_grower *grow, cnb_vec at, cnb_vec way);

/* Each of these adds to a path, until another street or the ground stops it. */
void cnb_follow_grain(cnb_grower *grow, cnb_path *path, float length_m);
/* By a right angle: `side` is 1 for left and -1 for right. It begins a step sooner if need be, and if it
 * is still stopped it adds nothing and is false. */
bool cnb_turn_corner(cnb_grower *grow, cnb_path *path, float side);
/* How far a corner takes a street, both on and to the side. */
float cnb_corner_m(const cnb_grower *grow);

/* Winds towards a station until it is stopped, aiming to meet the border squarely. */
void cnb_make_for(cnb_grower *grow, cnb_path *path, uint32_t station);
