#pragma once

#include "pipeline/crew.h"

/* Whether the land's grid may miss ground that is too steep. */
static inline bool cnb_hides_slopes(const cnb_landscape *land) {
    return land->hidden_grade > 0.5 * land->params->max_grade;
}

/* Whether a junction would be clear of the water. True, with the arena failed, when out of memory. */
bool cnb_is_dry(const cnb_landscape *land, cnb_position at, cnb_arena *arena);

/* Gives a zone that has its cell a face, a share, and as much of each road as the land allows. A rough zone is judged
 * by the very ground that its district will have. `spurs`, unless NULL, gets what cnb_find_spurs does. False when
 * out of memory. */
bool cnb_prospect_spurs(const cnb_crew *crew, cnb_zone *zone, cnb_passage *spurs);

static inline bool cnb_prospect(const cnb_crew *crew, cnb_zone *zone) {
    return cnb_prospect_spurs(crew, zone, NULL);
}
