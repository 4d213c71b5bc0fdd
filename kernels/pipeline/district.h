/* One district on its way from a brief to rows. Each stage reads what those before it left here, takes its memory from
 * the arena, and returns false only when that runs out. */
#pragma once

#include "land/landscape.h"
#include "plan/primary_graph.h"
#include "roads/street_graph.h"

#include <conurb/generate.h>
#include <conurb/kernels.h>

typedef struct {
    cnb_position at;
    bool bends;    /* the road is straight between the stations that bend */
    bool favoured; /* both sides try these first, so that their streets meet at crossroads */
} cnb_station;

/* A node on the border. */
typedef struct {
    cnb_station station;
    bool is_junction;
    const cnb_border_road *road; /* that leads on from it */
    uint8_t way, bridge;         /* of the piece that does */
    int32_t land_z_mm;           /* before earthworks */
    uint32_t first_visit;        /* the first border node at this place, which a dead end passes more than once */
} cnb_border_node;

/* A straight length of a block's edge, behind the sidewalk, with the block on its left. */
typedef struct {
    cnb_vec start, way;
    float length_m;
    bool has_road; /* that lots can open on to */
} cnb_frontage;

typedef struct {
    const cnb_measures *measures;
    const cnb_landscape *land;
    const cnb_kernels *kernels;
    cnb_arena *arena;
    cnb_brief brief;
    cnb_tables rows;

    /* The border is the graph's first nodes and first links, anticlockwise: half-link 2i leaves node i. */
    uint32_t border_count;
    cnb_border_node *border;
    cnb_points outline;      /* the border nodes where it bends */
    uint32_t *outline_nodes; /* their numbers, and then border_count */
    float reach_m;           /* from the origin, on either axis */
    cnb_street_graph graph;

    cnb_ground_grid ground;
    cnb_ground_grid untouched; /* as it was before earthworks */
    cnb_site site;             /* the same, for kernels */
    float steepest;            /* no slope of it is steeper */
    float even_m;              /* over this distance it is as good as flat */

    cnb_frontage *frontages;
    uint32_t *frontage_first; /* of each block, and then their count; none for a block that is not to be built on */

    cnb_quads lots;
    uint8_t *on_corner;  /* CNB_STREET_ON_LEFT and CNB_STREET_ON_RIGHT, for each */
    uint32_t *lot_first; /* of each block, and then their count */
} cnb_district;

bool cnb_shape_district(cnb_district *district);
bool cnb_lay_streets(cnb_district *district);
bool cnb_trace_blocks(cnb_district *district);
bool cnb_cut_lots(cnb_district *district);
bool cnb_place_buildings(cnb_district *district);

/* Runs those five on a district that has its brief, and notes when each ended. */
bool cnb_make_district(cnb_district *district, double ended[CNB_STAGE_COUNT]);

/* Makes room for `capacity` rows in one of the district's tables. */
void cnb_take_table(cnb_district *district, int table, size_t capacity);
cnb_quads cnb_take_quads(cnb_arena *arena, size_t count);
uint64_t cnb_district_stream(const cnb_district *district, int purpose);
