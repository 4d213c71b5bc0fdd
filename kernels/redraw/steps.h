/* The steps of a redraw, in their order. When memory runs out, each marks the sketch as failed and does little more. */
#pragma once

#include "redraw/sketch.h"

#include <conurb/generate.h>

/* Of districts. */
#define CNB_LARGEST_FACE_M2 4e6
#define CNB_LONGEST_FACE_M 4500.0f

void cnb_load_plan(cnb_sketch *sketch, const cnb_tables *plan);

/* Fills an empty draft from the scene's roads. */
bool cnb_list_strokes(cnb_sketch *sketch, cnb_error *error);
void cnb_draw_strokes(cnb_sketch *sketch);
void cnb_free_draft(cnb_draft *draft);

/* Snaps, splits and moves the roads from `first` on, and what they meet, until roads meet only at nodes, at angles that
 * can be paved, and keep their gaps elsewhere. */
bool cnb_settle_roads(cnb_sketch *sketch, size_t first, cnb_error *error);

/* Moves each junction that settling left in the water along its drawn road, to the shore. Its roads must settle again.
 */
void cnb_beach_junctions(cnb_sketch *sketch);

/* Adds a road from each group of drawn roads that meets no other, so that the graph is connected. */
void cnb_link_islands(cnb_sketch *sketch);

/* Gives all the halves around each face the same land. */
void cnb_label_faces(cnb_sketch *sketch);

/* Splits districts that are too large or have a hole, and cuts roadsides out of the open land. */
bool cnb_split_faces(cnb_sketch *sketch, cnb_error *error);

/* Whether a straight road would come too near to where a kept one really runs. */
bool cnb_crowds_road(cnb_sketch *sketch, cnb_position from, cnb_position to, float gap_m, uint32_t kept);
/* Gives up the kept roads that new ones crowd, and shares the room out among all that are not kept. */
void cnb_find_corridors(cnb_sketch *sketch);

/* Builds as much of each road as the land allows and the largest network reaches. If the sketch would be better made
 * again, it changes the draft and says so instead. */
bool cnb_build_network(cnb_sketch *sketch, bool *is_to_be_redone, cnb_error *error);
/* Leaves in the draft only what is built of the drawn roads, and bars its links that are not whole. Each is true if it
 * found any. */
bool cnb_trim_strokes(cnb_sketch *sketch);
bool cnb_bar_broken_links(cnb_sketch *sketch);

/* Tells of each drawn road that is not wholly built. */
void cnb_warn_of_losses(cnb_sketch *sketch, cnb_warner warner);

/* Replaces the city's junctions, main roads, borders and districts. */
bool cnb_store_plan(cnb_sketch *sketch, cnb_city *city, cnb_error *error);

/* Shares the types out among the new town's districts, once they are listed. */
void cnb_zone_town(cnb_sketch *sketch, cnb_position downtown);

/* What several steps need. */

typedef struct {
    double area_m2; /* negative for the face that surrounds all others */
    cnb_box box;
} cnb_face_size;

/* Lists the face on a half's left in the sketch's `face`, from that half on. */
cnb_face_size cnb_walk_face(cnb_sketch *sketch, uint32_t first);
void cnb_mark_face(cnb_sketch *sketch, uint32_t land);
void cnb_forget_walks(cnb_sketch *sketch);

/* Moves to the front those that have failed, or those that have not, and returns their count. */
size_t cnb_keep_strokes(cnb_stroke *strokes, size_t count, bool has_failed);

/* For disjoint sets of nodes. */
static inline uint32_t cnb_root_of(uint32_t *parents, uint32_t node) {
    while (parents[node] != node) {
        parents[node] = parents[parents[node]];
        node = parents[node];
    }
    return node;
}

/* Each node in a set of its own, for the caller to free; or NULL. */
uint32_t *cnb_separate_nodes(cnb_sketch *sketch);

/* A brief of one road, there and back, in this thread's arena. `roads` must outlive the district. */
cnb_district cnb_district_of_road(const cnb_sketch *sketch, uint32_t road, cnb_border_road roads[2]);

/* Puts the place of the drawn road that is nearest to a point before the message. Returns false. */
bool cnb_blame_nearest_road(const cnb_sketch *sketch, cnb_position at, cnb_error *error);
