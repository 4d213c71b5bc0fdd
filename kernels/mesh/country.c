/* All that lies outside the districts: the far side of the rim's roads, the open land and the sea, out to the horizon.
 */
#include "base/sort.h"
#include "land/view.h"
#include "mesh/furnishing.h"
#include "mesh/paving.h"
#include "mesh/rim.h"
#include "mesh/roadside.h"

#include <stdlib.h>

enum { PART_FACETS = 8192, PART_VERGES = 256, BANK_BATCH = 16, HORIZON_SIDE = 48 };

#define FARTHEST_CM 1e9

/* Across a river, where its points lie: in half widths, and in metres beyond that. */
static const cnb_vec bank_places[] = {{0, 0}, {0.85f, 0}, {-0.85f, 0}, {1, CNB_BANK_M}, {-1, -CNB_BANK_M}};

struct cnb_country {
    const cnb_tables *city;
    cnb_road_index index;
    cnb_rim rim;
    cnb_terrain_piece land;
    uint32_t *order; /* of its facets, so that near ones are together */
    cnb_hinterland *hinterland;
};

typedef struct {
    cnb_country *country;
    cnb_land_view *view;
    cnb_window window;
    cnb_land_samples grid;
    cnb_tolerance tolerance;
    cnb_arena arena, scratch;
} surveyor;

static int32_t whole_cm(double metres) {
    return (int32_t)lrint(fmin(fmax(100 * metres, -0.9 * FARTHEST_CM), 0.9 * FARTHEST_CM));
}

static cnb_ground_point grid_point(const surveyor *land, size_t column, size_t row) {
    const size_t i = row * land->window.stride + column;
    const cnb_land_samples *grid = &land->grid;
    return (cnb_ground_point){
        {whole_cm(cnb_window_place(&land->window, 0, column)), whole_cm(cnb_window_place(&land->window, 1, row))},
        grid->z_m[i],
        grid->depth_m[i],
        {grid->slope[0][i], grid->slope[1][i]},
        grid->moisture[i],
        grid->celsius[i]};
}

static bool offer_grid_point(void *context, uint32_t column, uint32_t row) {
    const surveyor *land = context;
    const cnb_ground_point point = grid_point(land, column, row);
    return cnb_terrain_offer(&land->country->land, &point, &land->tolerance);
}

static bool sample_grid(surveyor *land, cnb_error *error) {
    land->window = cnb_land_window(&land->country->city->world);
    float **columns[] = {&land->grid.z_m,      &land->grid.depth_m,  &land->grid.slope[0],
                         &land->grid.slope[1], &land->grid.moisture, &land->grid.celsius};
    for (size_t i = 0; i < CNB_COUNT_OF(columns); i++)
        *columns[i] = cnb_take_values(&land->arena, &land->window);
    land->tolerance = (cnb_tolerance){0.025f * land->window.cell_m[0] + 0.3f, 0.1f, 12};
    return !land->arena.failed && cnb_sample_land(land->view, &land->window, &land->grid, error);
}

/* Rivers and lakes are finer than the land's grid, so their banks bring points of their own. */
static bool add_waterside(surveyor *land, cnb_points points) {
    const cnb_kernels *kernels = land->view->kernels;
    cnb_arena *arena = &land->scratch;
    const cnb_beds beds = {CNB_TAKE(arena, float, points.count), CNB_TAKE(arena, float, points.count)};
    float *slopes[] = {CNB_TAKE(arena, float, points.count), CNB_TAKE(arena, float, points.count)};
    if (arena->failed)
        return false;
    kernels->probe_field(&land->view->beds, points.count, points.x, points.y, beds.bed_m);
    kernels->probe_field(&land->view->depths, points.count, points.x, points.y, beds.depth_m);
    for (int axis = 0; axis < 2; axis++)
        kernels->probe_field(&(cnb_field){land->window, land->grid.slope[axis]}, points.count, points.x, points.y,
                             slopes[axis]);
    const cnb_spots spots = cnb_scattered_spots(points);
    bool done = cnb_carve_spots(kernels, &land->view->waters, &spots, arena, &beds);
    for (size_t i = 0; done && i < points.count; i++) {
        cnb_ground_point point = {{whole_cm(points.x[i]), whole_cm(points.y[i])},
                                  beds.bed_m[i] + cnb_max(beds.depth_m[i], 0),
                                  beds.depth_m[i],
                                  {slopes[0][i], slopes[1][i]}};
        cnb_read_climate(land->country->city, &point);
        if (cnb_box_holds(cnb_window_box(&land->window), cnb_box_around((cnb_vec){points.x[i], points.y[i]}, 0)))
            done = cnb_terrain_offer(&land->country->land, &point, &(cnb_tolerance){.margin_m = 3});
    }
    return done;
}

/* Adds the points across `count` places on a line, evenly from one of a water's points towards the next. */
static bool add_crossings(surveyor *land, size_t row, size_t next, size_t first, size_t count, size_t parts) {
    const cnb_water_points *water = &land->country->city->water_points;
    const cnb_vec from = cnb_water_point(water, row), span = cnb_sub(cnb_water_point(water, next), from);
    const cnb_vec aside = cnb_scale(cnb_left(span), 1 / cnb_max(cnb_length(span), 1e-3f));
    const float half_m = water->width_dm[row] ? 0.05f * (float)water->width_dm[row] : 3;
    cnb_arena_reset(&land->scratch);
    const size_t room = count * CNB_COUNT_OF(bank_places);
    cnb_points points = {0, CNB_TAKE(&land->scratch, float, room), CNB_TAKE(&land->scratch, float, room)};
    for (size_t i = 0; !land->scratch.failed && i < room; i++, points.count++) {
        const cnb_vec place = bank_places[i % CNB_COUNT_OF(bank_places)];
        const size_t part = first + i / CNB_COUNT_OF(bank_places);
        const cnb_vec at =
            cnb_step(cnb_step(from, span, (float)part / (float)parts), aside, place.x * half_m + place.y);
        points.x[i] = at.x;
        points.y[i] = at.y;
    }
    return !land->scratch.failed && add_waterside(land, points);
}

static bool add_water(surveyor *land, size_t water) {
    const cnb_tables *city = land->country->city;
    const size_t first = city->waters.point_first[water], count = city->waters.point_count[water];
    const bool is_lake = city->waters.kind[water] == CNB_LAKE;
    bool done = true;
    for (size_t i = 0; done && i + !is_lake < count; i++) {
        const size_t row = first + i, next = first + (i + 1) % count;
        const float length_m =
            cnb_length(cnb_sub(cnb_water_point(&city->water_points, next), cnb_water_point(&city->water_points, row)));
        const size_t parts = (size_t)cnb_min(length_m / (0.1f * (float)city->water_points.width_dm[row] + 25), 256) + 1;
        for (size_t part = 0; done && part < parts; part += BANK_BATCH)
            done = add_crossings(land, row, next, part, parts - part < BANK_BATCH ? parts - part : BANK_BATCH, parts);
    }
    return done;
}

/* Beyond the land, its edge goes on, ever smoother. `reach` counts half-sizes from the middle. */
static cnb_ground_point beyond(const surveyor *land, cnb_vec place, double reach) {
    const cnb_window *at = &land->window;
    const double columns = at->columns - 1, rows = at->rows - 1;
    const size_t column = (size_t)lrint(columns * (place.x + 1) / 2), row = (size_t)lrint(rows * (place.y + 1) / 2);
    cnb_ground_point point = grid_point(land, column, row);
    point.depth_m = land->view->depths.values[row * at->stride + column]; /* rivers end at the edge */
    const double margin = (reach - 1) * fmax(columns, rows);
    point.at = (cnb_point_cm){whole_cm(at->origin_m[0] + at->cell_m[0] * (columns + (columns + margin) * place.x) / 2),
                              whole_cm(at->origin_m[1] + at->cell_m[1] * (rows + (rows + margin) * place.y) / 2)};
    point.slope[0] = point.slope[1] = 0;
    return point;
}

static double horizon_reach(const surveyor *land) {
    const cnb_vec size_m = cnb_box_size(cnb_window_box(&land->window));
    return 30 + 6e5 / cnb_max(cnb_max(size_m.x, size_m.y), 1);
}

static bool add_horizon(const surveyor *land) {
    const cnb_point_cm least = land->country->land.points.items[0].at, most = land->country->land.points.items[2].at;
    bool done = true;
    for (int ring = 0; ring < 12; ring++) {
        const int side = ring < 3 ? HORIZON_SIDE >> ring : HORIZON_SIDE / 8;
        for (int i = 0; done && i < 4 * side; i++) {
            cnb_vec place = {2 * (float)(i % side) / (float)side - 1, -1};
            for (int turn = 0; turn < i / side; turn++)
                place = cnb_left(place);
            const cnb_ground_point point = beyond(land, place, 1 + 0.04 * pow(2.6, ring));
            if (point.at.x > least.x && point.at.x < most.x && point.at.y > least.y && point.at.y < most.y)
                done = cnb_terrain_offer(&land->country->land, &point, &(cnb_tolerance){.margin_m = 12});
        }
    }
    return done;
}

/* Replaces the rim's nodes with its finished verges. */
static bool shape_rim(cnb_country *country) {
    cnb_rim *rim = &country->rim;
    const cnb_verges nodes = rim->verges;
    rim->verges = (cnb_verges){0};
    bool done = cnb_index_rim(&country->index, country->city);
    for (size_t run = 0, first = 0; done && run < rim->run_ends.count; run++) {
        const size_t end = rim->run_ends.items[run];
        done = cnb_shape_run(&country->index, nodes.items + first, end - first, &rim->verges);
        rim->run_ends.items[run] = rim->verges.count;
        first = end;
    }
    free(nodes.items);
    return done;
}

static bool fence_city(const surveyor *land) {
    cnb_country *country = land->country;
    cnb_ground_point least = beyond(land, (cnb_vec){-1, -1}, horizon_reach(land)),
                     most = beyond(land, (cnb_vec){1, 1}, horizon_reach(land));
    for (size_t i = 0; i < country->rim.verges.count; i++) { /* a file's districts need not be on its land */
        const cnb_point_cm at = country->rim.verges.items[i].centre;
        least.at = (cnb_point_cm){at.x < least.at.x ? at.x : least.at.x, at.y < least.at.y ? at.y : least.at.y};
        most.at = (cnb_point_cm){at.x > most.at.x ? at.x : most.at.x, at.y > most.at.y ? at.y : most.at.y};
    }
    least.at = cnb_moved(least.at, (cnb_vec){-1000, -1000});
    most.at = cnb_moved(most.at, (cnb_vec){1000, 1000});
    cnb_ground_points outline = {0};
    bool done = cnb_terrain_start(&country->land, &least, &most);
    for (size_t run = 0, first = 0; done && run < country->rim.run_ends.count;
         first = country->rim.run_ends.items[run++])
        done =
            cnb_trace_ground(country->rim.verges.items + first, country->rim.run_ends.items[run] - first, &outline) &&
            cnb_terrain_add_outline(&country->land, outline.items, outline.count);
    free(outline.items);
    return done && cnb_terrain_close_outlines(&country->land, true);
}

static uint32_t spread_bits(double share) {
    uint32_t bits = (uint32_t)fmin(fmax(256 * share, 0), 255);
    bits = (bits | bits << 4) & 0x0f0f;
    bits = (bits | bits << 2) & 0x3333;
    return (bits | bits << 1) & 0x5555;
}

static bool sort_facets(surveyor *land) {
    cnb_country *country = land->country;
    const size_t count = country->land.facets.count;
    const cnb_extent extent = cnb_land_extent(country->city);
    const double side_m = fmax(extent.east - extent.west, extent.north - extent.south);
    uint32_t *keys = CNB_TAKE(&land->arena, uint32_t, count), *ends = CNB_TAKE(&land->arena, uint32_t, 1 << 16);
    country->order = malloc((count + 1) * sizeof *country->order);
    if (land->arena.failed || !country->order)
        return false;
    for (size_t i = 0; i < count; i++) {
        const cnb_point_cm at = country->land.points.items[country->land.facets.items[i].vertices[0]].at;
        keys[i] = spread_bits((0.01 * at.x - extent.west) / side_m) | spread_bits((0.01 * at.y - extent.south) / side_m)
                                                                          << 1;
    }
    cnb_sort_by_key(count, keys, 1 << 16, ends, country->order);
    return true;
}

static bool pave_rim(const cnb_rim *rim, cnb_index_range rows, cnb_mesh *mesh) {
    bool done = true;
    for (size_t run = 0, first = 0; run < rim->run_ends.count; first = rim->run_ends.items[run++]) {
        const size_t end = rim->run_ends.items[run];
        for (size_t i = first > rows.first ? first : rows.first; done && i < end && i < rows.end; i++)
            done = cnb_pave(cnb_stretch_at(rim->verges.items + first, end - first, i - first), mesh);
    }
    return done;
}

static bool find_hinterland(cnb_country *country) {
    cnb_mesh roads = {0};
    if (pave_rim(&country->rim, (cnb_index_range){0, country->rim.verges.count}, &roads))
        country->hinterland = cnb_hinterland_create(&roads);
    cnb_mesh_free(&roads);
    return country->hinterland != NULL;
}

bool cnb_country_create(const cnb_city *city, const cnb_kernels *kernels, cnb_country **country, cnb_error *error) {
    surveyor land = { *country = calloc(1, sizeof **country)};
    if (!*country)
        return CNB_OUT_OF_MEMORY(error, "the country's mesh");
    land.country->city = &city->tables;
    bool done = cnb_land_view_create(&city->tables, kernels, &land.view, error) && sample_grid(&land, error) &&
                cnb_trace_rim(city, &land.country->rim) && shape_rim(land.country) && fence_city(&land) &&
                add_horizon(&land);
    for (size_t water = 0; done && water < city->tables.waters.count; water++)
        done = add_water(&land, water);
    done = done && cnb_visit_coarse_first(land.window.columns, land.window.rows, offer_grid_point, &land) &&
           cnb_terrain_finish(&land.country->land) && sort_facets(&land) && find_hinterland(land.country);
    cnb_land_view_free(land.view);
    cnb_arena_free(&land.arena);
    cnb_arena_free(&land.scratch);
    if (!done) {
        cnb_country_free(*country);
        *country = NULL;
    }
    return done || CNB_OUT_OF_MEMORY(error, "the country's mesh");
}

void cnb_country_free(cnb_country *country) {
    if (country) {
        cnb_index_free(&country->index);
        cnb_rim_free(&country->rim);
        cnb_terrain_free(&country->land);
        free(country->order);
        cnb_hinterland_free(country->hinterland);
    }
    free(country);
}

static size_t count_rim_parts(const cnb_country *country) {
    return (country->rim.verges.count + PART_VERGES - 1) / PART_VERGES;
}

size_t cnb_country_parts(const cnb_country *country) {
    return count_rim_parts(country) + (country->land.facets.count + PART_FACETS - 1) / PART_FACETS;
}

/* Each of a part's rows, which are verges or facets. */
static cnb_index_range rows_of(const cnb_country *country, size_t part) {
    const bool is_rim = part < count_rim_parts(country);
    const size_t size = is_rim ? PART_VERGES : PART_FACETS,
                 count = is_rim ? country->rim.verges.count : country->land.facets.count;
    const size_t first = size * (is_rim ? part : part - count_rim_parts(country));
    return (cnb_index_range){first, first + size < count ? first + size : count};
}

size_t cnb_likely_country_bytes(const cnb_country *country, size_t part) {
    const size_t rows = rows_of(country, part).end - rows_of(country, part).first;
    const bool is_rim = part < count_rim_parts(country);
    return rows * (is_rim ? sizeof(cnb_half_road) : sizeof(cnb_tile));
}

static cnb_position origin_near(const cnb_tables *city, cnb_point_cm at) {
    const cnb_extent extent = cnb_land_extent(city);
    return (cnb_position){10 * whole_cm(fmin(fmax(0.01 * at.x, extent.west), extent.east)),
                          10 * whole_cm(fmin(fmax(0.01 * at.y, extent.south), extent.north))};
}

bool cnb_mesh_country(const cnb_country *country, size_t part, cnb_detail detail, cnb_mesh *mesh, cnb_error *error) {
    const cnb_index_range rows = rows_of(country, part);
    const cnb_terrain_piece *land = &country->land;
    cnb_mesh_clear(mesh);
    if (part < count_rim_parts(country)) {
        const cnb_point_cm at = country->rim.verges.items[rows.first].centre;
        mesh->origin = (cnb_position){10 * at.x, 10 * at.y};
        return (pave_rim(&country->rim, rows, mesh) &&
                (detail != CNB_DETAIL_FULL || cnb_furnish_rim(country->city, mesh))) ||
               CNB_OUT_OF_MEMORY(error, "the country's mesh");
    }
    const cnb_facet middle = land->facets.items[country->order[(rows.first + rows.end) / 2]];
    mesh->origin = origin_near(country->city, land->points.items[middle.vertices[0]].at);
    for (size_t i = rows.first; i < rows.end; i++)
        if (!cnb_terrain_emit(land, land->facets.items[country->order[i]], CNB_MATERIAL_COUNTRY, mesh))
            return CNB_OUT_OF_MEMORY(error, "the country's mesh");
    return detail != CNB_DETAIL_FULL || cnb_furnish_country(country->hinterland, mesh) ||
           CNB_OUT_OF_MEMORY(error, "the country's mesh");
}
