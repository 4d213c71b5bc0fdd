/* What an export covers, and how its features are numbered. Threads share it, and only read. */
#pragma once

#include "globe.h"
#include "shape.h"

#include <conurb/export.h>

/* Water is traced in squares of this many cells a side. Each square may use this many ids. */
enum { CNB_WATER_TILE_CELLS = 256, CNB_IDS_A_WATER_TILE = 1 << 15 };

/* A district's rows count on from those of the districts before it, wherever they happen to be stored. */
typedef struct {
    uint64_t rows[CNB_TABLE_COUNT];
} cnb_rows_before;

/* Tiles over all the land, by rows from the south-west. The first is (column, row) tiles from the centre. */
typedef struct {
    double cell_mm;
    int32_t column, row;
    size_t columns, rows;
} cnb_water_tiles;

typedef CNB_LIST(size_t) cnb_index_list;

typedef struct {
    const cnb_tables *city;
    const cnb_catalogue *catalogue;
    cnb_land_view *land;
    cnb_globe globe;
    int threads;
    cnb_rectangle region;      /* endless, if none was asked for */
    cnb_rectangle land_region; /* the part of it that the land covers */
    cnb_rows_before *before;   /* for each district, and once more for the totals */
    uint64_t first_id[CNB_EXPORT_LAYER_COUNT];
    cnb_water_tiles water;
    cnb_index_list districts, tiles; /* those that meet the region, in order */
} cnb_export_scope;

/* The scope must be freed even if this fails. */
bool cnb_scope_create(const cnb_city *whole, const cnb_export_request *request, cnb_export_scope *scope,
                      cnb_error *error);
void cnb_scope_free(cnb_export_scope *scope);

/* A layer is written a part at a time. The water's parts are tiles, and the others' are districts. */
static inline const cnb_index_list *cnb_parts_of(const cnb_export_scope *scope, cnb_export_layer layer) {
    return layer == CNB_WATER_LAYER ? &scope->tiles : &scope->districts;
}

uint64_t cnb_feature_id(const cnb_export_scope *scope, cnb_export_layer layer, size_t part, size_t row);
