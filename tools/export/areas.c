#include "areas.h"

#include "water.h"

#include <conurb/district_types.h>

static cnb_coords offset_from(int32_t x_mm, int32_t y_mm, int16_t dx_cm, int16_t dy_cm) {
    return (cnb_coords){x_mm + 10.0 * dx_cm, y_mm + 10.0 * dy_cm};
}

/* Every station is kept, so that neighbours share their border point for point; but a dead end bounds nothing. */
static void outline_district(cnb_scribe *scribe, size_t row) {
    const cnb_tables *city = scribe->scope->city;
    const uint32_t *roads = city->borders.main_road + city->districts.border_first[scribe->part];
    for (size_t i = 0, node = 0; i < city->districts.border_count[scribe->part]; i++) {
        const bool is_dead_end = city->main_roads.left[roads[i]] == city->main_roads.right[roads[i]];
        for (const size_t end = node + city->main_roads.pieces[roads[i]]; node < end; node++)
            if (!is_dead_end)
                cnb_shape_add(&scribe->shape,
                              (cnb_coords){scribe->rows.nodes.x_mm[node], scribe->rows.nodes.y_mm[node]});
    }
    cnb_shape_close(&scribe->shape);
    cnb_shape_nest(&scribe->shape);
}

static void outline_building(cnb_scribe *scribe, size_t row) {
    const cnb_buildings *buildings = &scribe->rows.buildings;
    const int32_t x = buildings->x_mm[row], y = buildings->y_mm[row];
    if (!cnb_rectangle_holds(scribe->scope->region, x, y))
        return;
    for (int c = 0; c < 4; c++)
        cnb_shape_add(&scribe->shape, offset_from(x, y, buildings->dx_cm[c][row], buildings->dy_cm[c][row]));
    cnb_shape_close_tidily(&scribe->shape);
}

static void outline_lot(cnb_scribe *scribe, size_t row) {
    const cnb_lots *lots = &scribe->rows.lots;
    const int32_t x = lots->x_mm[row], y = lots->y_mm[row];
    cnb_shape_add(&scribe->shape, (cnb_coords){x, y});
    for (int c = 0; c < 3; c++)
        cnb_shape_add(&scribe->shape, offset_from(x, y, lots->dx_cm[c][row], lots->dy_cm[c][row]));
    cnb_shape_close_tidily(&scribe->shape);
}

static void outline_block(cnb_scribe *scribe, size_t row) {
    const cnb_kerbs *kerbs = &scribe->rows.kerbs;
    const cnb_nodes *nodes = &scribe->rows.nodes;
    const size_t first = scribe->rows.blocks.kerb_first[row];
    for (size_t i = first; i < first + scribe->rows.blocks.kerb_count[row]; i++)
        cnb_shape_add(&scribe->shape, offset_from(nodes->x_mm[kerbs->node[i]], nodes->y_mm[kerbs->node[i]],
                                                  kerbs->dx_cm[i], kerbs->dy_cm[i]));
    cnb_shape_close_tidily(&scribe->shape);
}

static void outline_park(cnb_scribe *scribe, size_t row) {
    const cnb_districts *districts = &scribe->scope->city->districts;
    const bool is_country = districts->quota[scribe->part] == 0;
    if (scribe->rows.blocks.use[row] == CNB_BLOCK_PARK || (!cnb_type_of_part(scribe)->built && !is_country))
        outline_block(scribe, row);
    if (scribe->shape.rings.count > 0 && scribe->rows.depths.count > 0)
        scribe->starved |= !cnb_take_water_from(scribe->scope, &scribe->shape, &scribe->spare);
}

static void (*const outliners[CNB_WATER_LAYER])(cnb_scribe *scribe,
                                                size_t row) = {[CNB_DISTRICT_LAYER] = outline_district,
                                                               [CNB_BUILDING_LAYER] = outline_building,
                                                               [CNB_LOT_LAYER] = outline_lot,
                                                               [CNB_BLOCK_LAYER] = outline_block,
                                                               [CNB_PARK_LAYER] = outline_park};

static void visit_district(cnb_scribe *scribe, cnb_area_visitor *visit) {
    const cnb_export_scope *scope = scribe->scope;
    const size_t count = cnb_feature_id(scope, scribe->layer, scribe->part + 1, 0) -
                         cnb_feature_id(scope, scribe->layer, scribe->part, 0);
    for (size_t row = 0; row < count; row++) {
        cnb_shape_clear(&scribe->shape);
        outliners[scribe->layer](scribe, row);
        if (scribe->layer != CNB_BUILDING_LAYER)
            cnb_shape_clip(&scribe->shape, scope->region, &scribe->spare);
        if (scribe->shape.rings.count > 0)
            visit(scribe, row);
    }
}

/* The whole tile is traced, so that no region changes a body's number or its shore. */
static void visit_water(cnb_scribe *scribe, cnb_area_visitor *visit) {
    cnb_shape water = {0};
    scribe->starved |= !cnb_trace_water(scribe->scope, scribe->part, &water);
    for (size_t ring = 0, body = 0; ring < water.rings.count; body++) {
        cnb_shape_clear(&scribe->shape);
        for (const size_t end = cnb_polygon_end(&water, ring); ring < end; ring++)
            cnb_shape_add_ring(&scribe->shape, water.points.items + water.rings.items[ring].first,
                               water.rings.items[ring].count);
        cnb_shape_clip(&scribe->shape, scribe->scope->land_region, &scribe->spare);
        if (scribe->shape.rings.count > 0)
            visit(scribe, body);
    }
    cnb_shape_free(&water);
}

void cnb_visit_areas(cnb_scribe *scribe, cnb_area_visitor *visit) {
    (scribe->layer == CNB_WATER_LAYER ? visit_water : visit_district)(scribe, visit);
}
