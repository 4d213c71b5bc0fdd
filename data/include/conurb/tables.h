/* A city's columns, and the description of them that drives allocation, digest, checks and files.
 *
 * Coordinates are x east, y north, z up. Every column is 64-byte aligned and readable for 64 bytes past its end.
 * Numbers in the enums here are stored in city files: add at the end. */
#pragma once

#include <conurb/system.h>

#include <stdint.h>

typedef enum {
    /* The plan: references index whole tables. */
    CNB_WORLD,
    CNB_LAND,
    CNB_WATERS,
    CNB_WATER_POINTS,
    CNB_SKYLINE,
    CNB_JUNCTIONS,
    CNB_MAIN_ROADS,
    CNB_BORDERS,
    CNB_DISTRICTS,
    /* What districts hold: references count from the district's first row. */
    CNB_GROUND,
    CNB_DEPTHS,
    CNB_NODES,
    CNB_ROADS,
    CNB_BLOCKS,
    CNB_KERBS,
    CNB_LOTS,
    CNB_BUILDINGS,
    CNB_TABLE_COUNT
} cnb_table_id;

enum { CNB_FIRST_DISTRICT_TABLE = CNB_GROUND, CNB_COLUMN_ALIGNMENT = 64 };

#define CNB_NO_DISTRICT UINT32_MAX
#define CNB_WHOLE_ROAD UINT16_MAX

typedef enum { CNB_PRIMARY, CNB_STREET, CNB_ROAD_CLASS_COUNT } cnb_road_class;
typedef enum { CNB_BLOCK_PAVED, CNB_BLOCK_GARDENS, CNB_BLOCK_PARK, CNB_BLOCK_WILD, CNB_BLOCK_USE_COUNT } cnb_block_use;
/* What lies along one length of a block's edge. All but the first are for main roads alone, and nothing opens on to
 * them. A banked road lies well above or below the ground beside it. */
typedef enum { CNB_WAY_ROAD, CNB_WAY_BRIDGE, CNB_WAY_UNBUILT, CNB_WAY_TUNNEL, CNB_WAY_BANKED, CNB_WAY_COUNT } cnb_way;
typedef enum { CNB_RIVER, CNB_LAKE, CNB_WATER_KIND_COUNT } cnb_water_kind;
typedef enum { CNB_TO_NOTHING, CNB_TO_SEA, CNB_TO_LAKE, CNB_TO_RIVER, CNB_TO_EDGE, CNB_MOUTH_COUNT } cnb_mouth;
typedef enum { CNB_NO_BRIDGE, CNB_ON_BRIDGE, CNB_BRIDGE_BEGINS, CNB_BRIDGE_STATE_COUNT } cnb_bridge_state;
typedef enum { CNB_LOT_EMPTY, CNB_LOT_BUILT, CNB_LOT_USE_COUNT } cnb_lot_use;
typedef enum {
    CNB_FORM_BOX,
    CNB_FORM_CYLINDER,
    CNB_FORM_TIERED,
    CNB_FORM_COMBO,
    CNB_FORM_HOUSE,
    CNB_FORM_TERRACE,
    CNB_FORM_COURTYARD,
    CNB_FORM_SLAB,
    CNB_FORM_WAREHOUSE,
    CNB_FORM_COUNT
} cnb_form;
/* The forms before the house are those of towers. */
enum { CNB_TOWER_FORMS = CNB_FORM_HOUSE };
/* With those that a scene adds. */
enum { CNB_MAX_DISTRICT_TYPES = 32, CNB_MAX_STYLES = 255, CNB_MAX_SKINS = 255 };

/* One row, which says where the grids lie. */
typedef struct {
    size_t count;
    int32_t *latitude_e7, *longitude_e7; /* of the centre, in ten-millionths of a degree */
    int32_t *heart_x_mm, *heart_y_mm;    /* where the city grew from: the centre, unless it had no room there */
    uint32_t *breadth_m;                 /* the side of a square as large as the city was planned */
    int32_t *downtown_x_mm, *downtown_y_mm;
    uint32_t *downtown_radius_mm;
    int32_t *west_mm, *south_mm; /* of the land's first point */
    uint32_t *land_cell_mm;
    uint16_t *land_columns, *land_rows;
    uint32_t *ground_cell_mm;
    int32_t *ground_base_mm; /* a ground point's height is this plus its `steps` of ground_step_mm */
    uint16_t *ground_step_mm;
    int32_t *skyline_west_mm, *skyline_south_mm;
    uint32_t *skyline_cell_mm;
    uint16_t *skyline_columns, *skyline_rows;
} cnb_world;

/* A coarse grid over all the land, row by row from the south, before the waters are carved into it. */
typedef struct {
    size_t count;
    int32_t *z_mm;           /* of the ground, or of the water on it */
    int32_t *depth_mm;       /* of that water; on dry land it is negative, and tends to zero at a shore */
    uint8_t *moisture;       /* from desert at 0 to rain forest at 255 */
    int16_t *temperature_dc; /* tenths of a degree Celsius */
} cnb_land;

/* Rivers, each from its source, and lakes, each an outline. */
typedef struct {
    size_t count;
    uint8_t *kind, *mouth;
    uint32_t *point_first, *point_count;
} cnb_waters;

typedef struct {
    size_t count;
    int32_t *x_mm, *y_mm, *z_mm; /* on the water's surface */
    uint16_t *width_dm;          /* zero on a lake's outline */
    uint16_t *valley_m;          /* how far from the bank the ground is reshaped */
} cnb_water_points;

/* A grid over the city, row by row from the south, of what heights are multiplied by. */
typedef struct {
    size_t count;
    uint8_t *level; /* in 255ths */
} cnb_skyline;

/* Where main roads meet. */
typedef struct {
    size_t count;
    uint64_t *key;
    int32_t *x_mm, *y_mm;
    uint16_t *width_cm; /* of the widest that is built there */
} cnb_junctions;

/* The edges of the primary graph. Each runs from its junction of lower key. */
typedef struct {
    size_t count;
    uint32_t *from, *to;
    uint32_t *left, *right;           /* districts, or CNB_NO_DISTRICT */
    uint16_t *width_cm;               /* 10 for a line that only bounds a piece of open country */
    int16_t *along_m[2], *aside_m[2]; /* the apexes of its corridor, on its left and on its right */
    uint16_t *pieces;                 /* one more than its stations */
    uint16_t *head, *tail;            /* the pieces that are built at each end, or both CNB_WHOLE_ROAD */
} cnb_main_roads;

/* Each district's main roads, anticlockwise. A dead end is there twice: on the way out, and on the way back. */
typedef struct {
    size_t count;
    uint32_t *main_road;
    uint8_t *reversed; /* the border runs against the road */
    uint8_t *held;     /* the road is stored as this border passes along it, and at no other time */
} cnb_borders;

/* The faces of the primary graph, in key order. */
typedef struct {
    size_t count;
    uint64_t *key;
    uint8_t *type, *pattern;
    uint64_t *seed;
    int32_t *x_mm, *y_mm, *z_mm; /* the origin that kernels and meshes work from */
    uint32_t *quota;             /* the most buildings it may have */
    uint16_t *fringe_m;          /* in the outskirts, about how far from the town it is built on; else 0 */
    uint32_t *border_first, *border_count;
    int32_t *ground_column, *ground_row; /* of its first ground point, in ground cells from the centre */
    uint16_t *ground_columns;
    uint64_t *hash;
    /* Its rows in each table from CNB_FIRST_DISTRICT_TABLE on. Ranges need not adjoin or be in order. */
    uint64_t *first[CNB_TABLE_COUNT];
    uint32_t *rows[CNB_TABLE_COUNT];
} cnb_districts;

/* The ground, or the water on it, over the district's bounds, row by row from the south. Neighbours agree exactly where
 * they overlap. A district with no rows here is level with its origin. */
typedef struct {
    size_t count;
    uint16_t *steps;
} cnb_ground;

/* As the land's depths, for each ground point. A district that is far from water has no rows here. */
typedef struct {
    size_t count;
    int16_t *depth_cm;
} cnb_depths;

/* The street graph's vertices. The first are the border's stations, anticlockwise, which stand in both districts at the
 * same coordinates. */
typedef struct {
    size_t count;
    int32_t *x_mm, *y_mm, *z_mm;
    int16_t *cut_cm; /* how far above it the land was before earthworks; negative for fill */
} cnb_nodes;

/* Straight lengths of road. Of two districts that share a main road, one holds it. */
typedef struct {
    size_t count;
    uint16_t *from, *to;
    uint16_t *width_cm;
    uint8_t *road_class;
    uint8_t *bridge, *tunnel;
} cnb_roads;

/* The faces of the street graph. */
typedef struct {
    size_t count;
    uint32_t *kerb_first;
    uint16_t *kerb_count;
    uint8_t *use;
} cnb_blocks;

/* A block's outline, anticlockwise: each node around it, with the kerb and the back of the sidewalk beside that node.
 * Points repeat where a corner has swallowed a short side. */
typedef struct {
    size_t count;
    uint16_t *node;
    int16_t *dx_cm, *dy_cm;
    int16_t *back_dx_cm, *back_dy_cm;
    uint8_t *way; /* from here to the next row */
} cnb_kerbs;

/* Convex quads, anticlockwise. The first corner is (x, y); from it to the second is frontage. */
typedef struct {
    size_t count;
    int32_t *x_mm, *y_mm;
    int16_t *dx_cm[3], *dy_cm[3];
    uint16_t *block;
    uint8_t *use;
} cnb_lots;

/* Convex footprints about their centres, corners ordered as their lots'. By size octave, then in Morton order. */
typedef struct {
    size_t count;
    int32_t *x_mm, *y_mm, *z_mm;
    int16_t *dx_cm[4], *dy_cm[4];
    uint16_t *height_dm;
    uint8_t *plinth_dm; /* how far below the ground floor its walls must go to meet the ground */
    uint8_t *floors, *form, *style;
    uint32_t *seed;
    uint32_t *lot;
} cnb_buildings;

/* A whole city, or one district's rows with the plan's tables left empty. */
typedef struct {
    cnb_world world;
    cnb_land land;
    cnb_waters waters;
    cnb_water_points water_points;
    cnb_skyline skyline;
    cnb_junctions junctions;
    cnb_main_roads main_roads;
    cnb_borders borders;
    cnb_districts districts;
    cnb_ground ground;
    cnb_depths depths;
    cnb_nodes nodes;
    cnb_roads roads;
    cnb_blocks blocks;
    cnb_kerbs kerbs;
    cnb_lots lots;
    cnb_buildings buildings;
} cnb_tables;

typedef enum {
    CNB_PLAIN,
    CNB_ENUMERATED,      /* below `target` */
    CNB_REFERENCE,       /* a row of table `target` */
    CNB_REFERENCE_OR_NO, /* or CNB_NO_DISTRICT */
    CNB_PLACEMENT        /* where rows of table `target` happen to lie, which is no part of the digest */
} cnb_column_role;

typedef struct {
    const char *name;
    size_t offset; /* of its pointer in cnb_tables */
    size_t size;   /* of one value */
    bool is_signed;
    cnb_column_role role;
    unsigned target;
} cnb_column;

typedef struct {
    const char *name;
    size_t offset; /* of its count in cnb_tables */
    const cnb_column *columns;
    size_t column_count;
} cnb_table;

enum { CNB_MAX_COLUMNS = 192 };
extern const cnb_table cnb_schema[CNB_TABLE_COUNT];

/* Tables `begin` up to `end`. */
typedef struct {
    int begin, end;
} cnb_table_range;

#define CNB_PLAN_TABLES ((cnb_table_range){0, CNB_FIRST_DISTRICT_TABLE})
#define CNB_DISTRICT_TABLES ((cnb_table_range){CNB_FIRST_DISTRICT_TABLE, CNB_TABLE_COUNT})

size_t cnb_row_count(const cnb_tables *tables, int table);
void cnb_set_row_count(cnb_tables *tables, int table, size_t count);
size_t cnb_row_bytes(int table);
unsigned char *cnb_column_data(const cnb_tables *tables, const cnb_column *column);
void cnb_set_column_data(cnb_tables *tables, const cnb_column *column, void *data);

/* The memory that the tables take with room for `capacity[table]` rows each, padding included. */
size_t cnb_tables_bytes(cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT]);
/* Points their columns into that much 64-byte aligned memory. Counts are left alone. */
void cnb_tables_lay_out(cnb_tables *tables, cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT],
                        unsigned char *memory);

/* Copies all of a table's rows in `from` to row `first` onward in `to`. */
void cnb_copy_rows(const cnb_tables *to, size_t first, const cnb_tables *from, int table);

/* A view of one district's rows. Its columns are not aligned. */
cnb_tables cnb_district_rows(const cnb_tables *city, size_t district);
