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

static inline bool cnb_grows_in_rings(const cnb_growth *growth) {
    return growth->measures->params->layout == CNB_LAYOUT_RADIAL;
}

static inline uint32_t *cnb_mark_of(const cnb_growth *growth, cnb_cell cell) {
    return growth->marks +
           (size_t)(cell.row - growth->first.row + 1) * (size_t)(growth->end.column - growth->first.column + 2) +
           (size_t)(cell.column - growth->first.column + 1);
}

static inline size_t cnb_count_marks(const cnb_growth *growth) {
    return (size_t)(growth->end.row - growth->first.row + 2) * (size_t)(growth->end.column - growth->first.column + 2);
}

static inline bool cnb_is_on_land(const cnb_growth *growth, cnb_cell cell) {
    if (cell.column < growth->first.column || cell.column >= growth->end.column || cell.row < growth->first.row ||
        cell.row >= growth->end.row)
        return false;
    return !cnb_grows_in_rings(growth) ||
           (cnb_has_cell(growth->measures, cell) &&
            cnb_box_holds(growth->land->bounds,
                          cnb_box_around(cnb_on_map(cnb_cell_origin(growth->measures, cell)), 0)));
}

static inline cnb_cell cnb_cell_across(const cnb_zone *zone, size_t side) {
    return (cnb_cell){zone->cell.column + zone->face.across[side][0], zone->cell.row + zone->face.across[side][1]};
}

/* Takes the passage of the road that leaves one of another zone's corners. */
static inline void cnb_copy_passage(const cnb_zone *other, uint64_t corner_key, cnb_passage *passage) {
    for (size_t i = 0; i < other->face.corner_count; i++)
        *passage = other->face.corners[i].key == corner_key ? other->built[i] : *passage;
}

static inline bool cnb_can_grow(const cnb_growth *growth) {
    return growth->frontier.count > 0 || growth->next_prospect < growth->prospect_count;
}

/* Finds where to start, within `reach_m` of the centre, and grows to `room_m2`; or, if no start allows that, as far as
 * the best does. */
void cnb_start_growth(cnb_growth *growth, double reach_m, double room_m2);
/* Stops sooner at CNB_MAX_DISTRICTS + 1 zones, or when no cell is left. */
void cnb_grow(cnb_growth *growth, double room_m2);
void cnb_free_growth(cnb_growth *growth);
