/* The city spreads over the template from its centre, always to the best cell that one of its roads has reached.
 * Growing further never changes the zones already taken, so any first part of them is a city with one network. */
#pragma once

#include "base/list.h"
#include "pipeline/crew.h"

typedef struct {
    float cost, share;
    cnb_cell cell;
    bool is_rough;
} cnb_candidate;

enum { CNB_OUTLINE_WAVES = 4, CNB_MOST_PROSPECTS = 128 };

/* Zero-initialise it and set the first three fields. */
typedef struct {
    const cnb_crew *crew;
    const cnb_measures *measures;
    const cnb_landscape *land;

    CNB_LIST(cnb_zone) zones;
    double room_m2;     /* of them all */
    size_t clear_count; /* of those taken before the first that is near the land's edge */
    cnb_vec heart;
    bool failed; /* for want of memory */

    cnb_vec waves[CNB_OUTLINE_WAVES];
    cnb_cell first, end;              /* of the cells that are on the land */
    uint32_t *marks;                  /* for each of those, and a border around them */
    CNB_LIST(cnb_candidate) frontier; /* a heap */
    /* The next cells to take, which threads have looked at together. */
    size_t next_prospect, prospect_count;
    cnb_zone prospects[CNB_MOST_PROSPECTS];
} cnb_growth;

static inline bool cnb_can_grow(const cnb_growth *growth) {
    return growth->frontier.count > 0 || growth->next_prospect < growth->prospect_count;
}

/* Finds where to start, within `reach_m` of the centre, and grows to `room_m2`; or, if no start allows that, as far as
 * the best does. */
void cnb_start_growth(cnb_growth *growth, double reach_m, double room_m2);
/* Stops sooner at CNB_MAX_DISTRICTS + 1 zones, or when no cell is left. */
void cnb_grow(cnb_growth *growth, double room_m2);
void cnb_free_growth(cnb_growth *growth);
