/* The city spreads over the template from its centre, always to the best cell that one of its roads has reached.
 * Growing further never changes the zones already taken, so any first part of them is a city with one network. */
#pragma once

#include "base/list.h"
#include "land/landscape.h"
#include "plan/zoning.h"

typedef struct {
    float cost, share;
    cnb_cell cell;
    bool is_rough;
} cnb_candidate;

enum { CNB_OUTLINE_WAVES = 4 };

/* Zero-initialise it and set the first two fields. */
typedef struct {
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
    cnb_arena scratch;
} cnb_growth;

/* Finds where to start, and grows to `room_m2`; or, if no start allows that, as far as the best does. */
void cnb_start_growth(cnb_growth *growth, double room_m2);
/* Stops sooner at CNB_MAX_DISTRICTS + 1 zones, or when no cell is left. */
void cnb_grow(cnb_growth *growth, double room_m2);
void cnb_free_growth(cnb_growth *growth);
