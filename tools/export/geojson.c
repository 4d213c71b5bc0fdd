/* RFC 7946: one FeatureCollection, a feature a line. */
#include "areas.h"
#include "road_line.h"
#include "text.h"

/* About a tenth of a millimetre, which is well under the least gap in any shape. */
enum { DEGREE_PLACES = 9 };
#define STEPS_A_DEGREE 1e9

static const char *const class_names[] = {[CNB_PRIMARY] = "primary", [CNB_STREET] = "street"};
static const char *const use_names[] = {
    [CNB_BLOCK_PAVED] = "paved", [CNB_BLOCK_GARDENS] = "gardens", [CNB_BLOCK_PARK] = "park", [CNB_BLOCK_WILD] = "wild"};
_Static_assert(CNB_COUNT_OF(class_names) == CNB_ROAD_CLASS_COUNT, "every class of road needs a name");
_Static_assert(CNB_COUNT_OF(use_names) == CNB_BLOCK_USE_COUNT, "every use of a block needs a name");

/* A feature's first point decides its side of the antimeridian, so that it stays in one piece. */
typedef struct {
    const cnb_globe *globe;
    bool has_begun;
    double wrap;
} projector;

/* Leaves the bracket open, for a height. */
static char *put_position(char *at, projector *feature, cnb_coords point) {
    const cnb_place place = cnb_place_at(feature->globe, point.x, point.y);
    feature->wrap = feature->has_begun ? feature->wrap : cnb_longitude_wrap(place.longitude);
    feature->has_begun = true;
    at = cnb_put_decimal(cnb_put(at, "["), llrint((place.longitude + feature->wrap) * STEPS_A_DEGREE), DEGREE_PLACES);
    return cnb_put_decimal(cnb_put(at, ","), llrint(place.latitude * STEPS_A_DEGREE), DEGREE_PLACES);
}

static char *put_ring(char *at, projector *feature, const cnb_coords *points, size_t count) {
    const char *first = at = cnb_put(at, "[");
    size_t first_bytes = 0;
    for (size_t i = 0; i < count; i++) {
        at = cnb_put(put_position(at, feature, points[i]), "],");
        first_bytes = i == 0 ? (size_t)(at - first) - 1 : first_bytes;
    }
    return cnb_put(mempcpy(at, first, first_bytes), "]");
}

static char *put_polygons(char *at, const cnb_globe *globe, const cnb_shape *shape) {
    projector feature = {globe};
    const bool is_single = cnb_polygon_end(shape, 0) == shape->rings.count;
    at = is_single ? cnb_put(at, "\"Polygon\",\"coordinates\":[") : cnb_put(at, "\"MultiPolygon\",\"coordinates\":[[");
    for (size_t i = 0; i < shape->rings.count; i++) {
        const cnb_ring *ring = &shape->rings.items[i];
        if (i > 0)
            at = cnb_put(at, ring->area > 0 ? "],[" : ",");
        at = put_ring(at, &feature, shape->points.items + ring->first, ring->count);
    }
    return is_single ? cnb_put(at, "]") : cnb_put(at, "]]");
}

static inline char *put_name(char *at, const char *key, const char *name) {
    return cnb_put(cnb_put(cnb_put(cnb_put(cnb_put(at, ",\""), key), "\":\""), name), "\"");
}

static char *put_properties(char *at, const cnb_scribe *scribe, size_t row) {
    const cnb_export_scope *scope = scribe->scope;
    const cnb_tables *rows = &scribe->rows;
    switch (scribe->layer) {
    case CNB_DISTRICT_LAYER:
        return put_name(at, "type", cnb_type_of_part(scribe)->name);
    case CNB_BUILDING_LAYER:
        at = cnb_put_decimal(cnb_put(at, ",\"height\":"), rows->buildings.height_dm[row], 1);
        at = cnb_put_whole(cnb_put(at, ",\"floors\":"), rows->buildings.floors[row]);
        at = cnb_put_decimal(cnb_put(at, ",\"elevation\":"), rows->buildings.z_mm[row], 3);
        at = put_name(at, "form", cnb_form_names[rows->buildings.form[row]]);
        at = cnb_put_whole(cnb_put(at, ",\"lot\":"),
                           cnb_feature_id(scope, CNB_LOT_LAYER, scribe->part, rows->buildings.lot[row]));
        break;
    case CNB_ROAD_LAYER:
        at = cnb_put_decimal(cnb_put(at, ",\"width\":"), rows->roads.width_cm[row], 2);
        at = put_name(at, "class", class_names[rows->roads.road_class[row]]);
        at = cnb_put(cnb_put(at, ",\"bridge\":"), rows->roads.bridge[row] == CNB_NO_BRIDGE ? "false" : "true");
        at = cnb_put(cnb_put(at, ",\"tunnel\":"), rows->roads.tunnel[row] ? "true" : "false");
        break;
    case CNB_LOT_LAYER:
        at = cnb_put_whole(cnb_put(at, ",\"block\":"),
                           cnb_feature_id(scope, CNB_BLOCK_LAYER, scribe->part, rows->lots.block[row]));
        break;
    case CNB_BLOCK_LAYER:
        at = put_name(at, "use", use_names[rows->blocks.use[row]]);
        break;
    case CNB_PARK_LAYER:
        break;
    default:
        return at;
    }
    return cnb_put_whole(cnb_put(at, ",\"district\":"), cnb_feature_id(scope, CNB_DISTRICT_LAYER, scribe->part, 0));
}

/* Up to the geometry's type. The id is a property too, since many readers show only those. */
static char *begin_feature(cnb_scribe *scribe, size_t row, size_t points) {
    char *at = cnb_begin_text(scribe, points);
    if (!at)
        return NULL;
    const uint64_t id = cnb_feature_id(scribe->scope, scribe->layer, scribe->part, row);
    at = cnb_put_whole(cnb_put(at, ",\n{\"type\":\"Feature\",\"id\":"), id);
    at = cnb_put_whole(cnb_put(at, ",\"properties\":{\"id\":"), id);
    at = put_properties(put_name(at, "layer", cnb_export_layer_names[scribe->layer]), scribe, row);
    scribe->features++;
    return cnb_put(at, "},\"geometry\":{\"type\":");
}

static void write_area(cnb_scribe *scribe, size_t row) {
    char *at = begin_feature(scribe, row, scribe->shape.points.count + scribe->shape.rings.count);
    if (at)
        cnb_end_text(scribe, cnb_put(put_polygons(at, &scribe->scope->globe, &scribe->shape), "}}"));
}

static void write_areas(cnb_scribe *scribe) {
    cnb_visit_areas(scribe, write_area);
}

static void write_roads(cnb_scribe *scribe) {
    const cnb_ground_grid ground = cnb_district_ground(scribe->scope->city, scribe->part);
    for (size_t road = 0; road < scribe->rows.roads.count; road++) {
        cnb_road_end ends[2];
        if (!cnb_clip_road(&scribe->rows, road, scribe->scope->region, ends))
            continue;
        cnb_road_line line;
        cnb_drape_road(&scribe->rows, road, &ground, ends, &line);
        char *at = begin_feature(scribe, road, line.count);
        if (!at)
            return;
        projector feature = {&scribe->scope->globe};
        at = cnb_put(at, "\"LineString\",\"coordinates\":");
        for (size_t i = 0; i < line.count; i++) {
            at = put_position(cnb_put(at, i == 0 ? "[" : ","), &feature, line.at[i]);
            at = cnb_put(cnb_put_decimal(cnb_put(at, ","), llrint(line.z_mm[i]), 3), "]");
        }
        cnb_end_text(scribe, cnb_put(at, "]}}"));
    }
}

/* From the ground up, for viewers that draw in the file's order. */
static const cnb_section sections[] = {{CNB_DISTRICT_LAYER, write_areas}, {CNB_BLOCK_LAYER, write_areas},
                                       {CNB_PARK_LAYER, write_areas},     {CNB_WATER_LAYER, write_areas},
                                       {CNB_LOT_LAYER, write_areas},      {CNB_ROAD_LAYER, write_roads},
                                       {CNB_BUILDING_LAYER, write_areas}};

const cnb_format cnb_geojson_format = {.holds = "districts or water",
                                       .is_in_degrees = true,
                                       .head = "{\"type\":\"FeatureCollection\",\"features\":[",
                                       .tail = "\n]}\n",
                                       .separator_bytes = 1,
                                       .sections = sections,
                                       .section_count = CNB_COUNT_OF(sections)};
