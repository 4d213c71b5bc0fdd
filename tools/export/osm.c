/* OpenStreetMap's XML. Readers want nodes, then ways, then relations, each by rising id, so layers are passed over once
 * for each. Ids are kept dense where they are many, since readers index them with bitmaps. */
#include "areas.h"
#include "osm_nodes.h"
#include "road_line.h"
#include "text.h"

enum { DEGREE_PLACES = 7, CORNERS = 4, SIDES = CNB_UNCUT, LANE_CM = 350, MOST_LANES_EACH_WAY = 3 };
#define STEPS_A_DEGREE 1e7
/* About twice as many points as a tile's shores can have, and far more than a district's parks. */
enum { IDS_A_PART = 1 << 18 };
/* The cosine of the sharpest bend within one way. */
#define COS_SHARPEST_BEND 0.9

#define TAG(key, value) "<tag k=\"" key "\" v=\"" value "\"/>"

static const char *const class_tags[] = {[CNB_PRIMARY] = TAG("highway", "primary") TAG("maxspeed", "50"),
                                         [CNB_STREET] = TAG("highway", "residential") TAG("maxspeed", "30")};
_Static_assert(CNB_COUNT_OF(class_tags) == CNB_ROAD_CLASS_COUNT, "every class of road needs tags");

static uint64_t total_rows(const cnb_export_scope *scope, int table) {
    return scope->before[scope->city->districts.count].rows[table];
}

/* After the street graph's nodes come the places where the region cuts roads, */
static uint64_t cut_id(const cnb_scribe *scribe, size_t road, cnb_cut side) {
    const cnb_export_scope *scope = scribe->scope;
    return 1 + total_rows(scope, CNB_NODES) + SIDES * (scope->before[scribe->part].rows[CNB_ROADS] + road) + side;
}

/* then the corners of buildings, */
static uint64_t corner_id(const cnb_export_scope *scope, uint64_t building) {
    return 1 + total_rows(scope, CNB_NODES) + SIDES * total_rows(scope, CNB_ROADS) + CORNERS * building;
}

/* and then the points of parks and water, whose ways and relations take the ids of their first nodes. */
static uint64_t take_node_ids(cnb_scribe *scribe, size_t row, size_t count) {
    const cnb_export_scope *scope = scribe->scope;
    if (scribe->layer == CNB_BUILDING_LAYER)
        return corner_id(scope, scope->before[scribe->part].rows[CNB_BUILDINGS] + row);
    const uint64_t part = scribe->part + (scribe->layer == CNB_WATER_LAYER ? total_rows(scope, CNB_DISTRICTS) : 0);
    scribe->numbered += count;
    return corner_id(scope, total_rows(scope, CNB_BUILDINGS)) + IDS_A_PART * part + scribe->numbered - count;
}

static void write_node(cnb_scribe *scribe, uint64_t id, cnb_coords point, const int32_t *z_mm) {
    char *at = cnb_begin_text(scribe, 0);
    if (!at)
        return;
    const cnb_place place = cnb_place_at(&scribe->scope->globe, point.x, point.y);
    const double longitude = place.longitude + cnb_longitude_wrap(place.longitude);
    at = cnb_put_whole(cnb_put(at, "<node id=\""), id);
    at =
        cnb_put_decimal(cnb_put(at, "\" version=\"1\" lat=\""), llrint(place.latitude * STEPS_A_DEGREE), DEGREE_PLACES);
    at = cnb_put_decimal(cnb_put(at, "\" lon=\""), llrint(longitude * STEPS_A_DEGREE), DEGREE_PLACES);
    at = z_mm ? cnb_put(cnb_put_decimal(cnb_put(at, "\"><tag k=\"ele\" v=\""), *z_mm, 3), "\"/></node>\n")
              : cnb_put(at, "\"/>\n");
    cnb_end_text(scribe, at);
}

static void write_graph_nodes(cnb_scribe *scribe) {
    const cnb_nodes *nodes = &scribe->rows.nodes;
    for (size_t node = 0; node < nodes->count; node++)
        if (cnb_node_is_due(scribe->prepared, scribe->part, node))
            write_node(scribe, cnb_node_number(scribe->prepared, scribe->part, node),
                       (cnb_coords){nodes->x_mm[node], nodes->y_mm[node]}, &nodes->z_mm[node]);
}

static void write_cut_nodes(cnb_scribe *scribe) {
    const cnb_ground_grid ground = cnb_district_ground(scribe->scope->city, scribe->part);
    for (size_t road = 0; road < scribe->rows.roads.count; road++) {
        cnb_road_end ends[2];
        if (!cnb_clip_road(&scribe->rows, road, scribe->scope->region, ends) ||
            (ends[0].cut == CNB_UNCUT && ends[1].cut == CNB_UNCUT))
            continue;
        cnb_road_line line;
        cnb_drape_road(&scribe->rows, road, &ground, ends, &line);
        for (int i = 0; i < 2; i++) {
            const int end = i != (ends[1].cut < ends[0].cut);
            const int32_t z_mm = (int32_t)lrint(line.z_mm[end ? line.count - 1 : 0]);
            if (ends[end].cut != CNB_UNCUT)
                write_node(scribe, cut_id(scribe, road, ends[end].cut), ends[end].at, &z_mm);
        }
    }
}

static void write_area_nodes(cnb_scribe *scribe, size_t row) {
    const cnb_shape *shape = &scribe->shape;
    for (const cnb_ring *ring = shape->rings.items; ring < shape->rings.items + shape->rings.count; ring++) {
        const uint64_t first = take_node_ids(scribe, row, ring->count);
        for (size_t i = 0; i < ring->count; i++)
            write_node(scribe, first + i, shape->points.items[ring->first + i], NULL);
    }
}

static char *put_way_start(char *at, uint64_t id) {
    return cnb_put(cnb_put_whole(cnb_put(at, "<way id=\""), id), "\" version=\"1\">");
}

static char *put_reference(char *at, uint64_t node) {
    return cnb_put(cnb_put_whole(cnb_put(at, "<nd ref=\""), node), "\"/>");
}

static char *put_area_tags(char *at, const cnb_scribe *scribe, size_t row) {
    if (scribe->layer != CNB_BUILDING_LAYER)
        return cnb_put(at, scribe->layer == CNB_PARK_LAYER ? TAG("leisure", "park") : TAG("natural", "water"));
    const cnb_buildings *buildings = &scribe->rows.buildings;
    at = cnb_put_decimal(cnb_put(at, TAG("building", "yes") "<tag k=\"height\" v=\""), buildings->height_dm[row], 1);
    return cnb_put(cnb_put_whole(cnb_put(at, "\"/><tag k=\"building:levels\" v=\""), buildings->floors[row]), "\"/>");
}

/* A lone ring carries its own tags, and several leave them to a relation. */
static void write_area_ways(cnb_scribe *scribe, size_t row) {
    const cnb_shape *shape = &scribe->shape;
    for (const cnb_ring *ring = shape->rings.items; ring < shape->rings.items + shape->rings.count; ring++) {
        char *at = cnb_begin_text(scribe, ring->count + 1);
        if (!at)
            return;
        const uint64_t first = take_node_ids(scribe, row, ring->count);
        const bool is_building = scribe->layer == CNB_BUILDING_LAYER;
        at = put_way_start(at, is_building ? cnb_feature_id(scribe->scope, scribe->layer, scribe->part, row) : first);
        for (size_t i = 0; i < ring->count; i++)
            at = put_reference(at, first + i);
        at = put_reference(at, first);
        cnb_end_text(scribe, cnb_put(shape->rings.count == 1 ? put_area_tags(at, scribe, row) : at, "</way>\n"));
    }
    scribe->features++;
}

static void write_area_relation(cnb_scribe *scribe, size_t row) {
    const cnb_shape *shape = &scribe->shape;
    char *at = cnb_begin_text(scribe, shape->rings.count);
    if (!at)
        return;
    for (size_t i = 0; i < shape->rings.count; i++) {
        const uint64_t way = take_node_ids(scribe, row, shape->rings.items[i].count);
        if (i == 0)
            at = cnb_put(cnb_put_whole(cnb_put(at, "<relation id=\""), way), "\" version=\"1\">");
        at = cnb_put_whole(cnb_put(at, "<member type=\"way\" ref=\""), way);
        at = cnb_put(at, shape->rings.items[i].area > 0 ? "\" role=\"outer\"/>" : "\" role=\"inner\"/>");
    }
    if (shape->rings.count > 1)
        cnb_end_text(scribe,
                     cnb_put(put_area_tags(cnb_put(at, TAG("type", "multipolygon")), scribe, row), "</relation>\n"));
}

/* Whether the next row is more of the same road. */
static bool runs_on(const cnb_tables *rows, size_t road) {
    const cnb_roads *roads = &rows->roads;
    const size_t next = road + 1;
    if (next == roads->count || roads->from[next] != roads->to[road] ||
        roads->road_class[next] != roads->road_class[road] || roads->width_cm[next] != roads->width_cm[road] ||
        (roads->bridge[next] == CNB_NO_BRIDGE) != (roads->bridge[road] == CNB_NO_BRIDGE) ||
        roads->tunnel[next] != roads->tunnel[road])
        return false;
    const int32_t *x = rows->nodes.x_mm, *y = rows->nodes.y_mm;
    const size_t a = roads->from[road], b = roads->to[road], c = roads->to[next];
    const cnb_coords in = {(double)x[b] - x[a], (double)y[b] - y[a]}, out = {(double)x[c] - x[b], (double)y[c] - y[b]};
    return in.x * out.x + in.y * out.y >
           COS_SHARPEST_BEND * sqrt((in.x * in.x + in.y * in.y) * (out.x * out.x + out.y * out.y));
}

static uint64_t end_id(const cnb_scribe *scribe, size_t road, size_t node, cnb_cut cut) {
    return cut == CNB_UNCUT ? cnb_node_number(scribe->prepared, scribe->part, node) : cut_id(scribe, road, cut);
}

static char *put_road_tags(char *at, const cnb_roads *roads, size_t road) {
    const int fitting = roads->width_cm[road] / (2 * LANE_CM);
    const int each_way = fitting < 1 ? 1 : fitting > MOST_LANES_EACH_WAY ? MOST_LANES_EACH_WAY : fitting;
    at = cnb_put(at, class_tags[roads->road_class[road]]);
    at = cnb_put_whole(cnb_put(at, "<tag k=\"lanes\" v=\""), 2 * (uint64_t)each_way);
    at = cnb_put(cnb_put_decimal(cnb_put(at, "\"/><tag k=\"width\" v=\""), roads->width_cm[road], 2), "\"/>");
    if (roads->tunnel[road])
        return cnb_put(at, TAG("tunnel", "yes") TAG("layer", "-1"));
    return roads->bridge[road] == CNB_NO_BRIDGE ? at : cnb_put(at, TAG("bridge", "yes") TAG("layer", "1"));
}

/* Rows that run on make one way, with the first one's id; otherwise a simulator takes each station for a junction. */
static void write_road_ways(cnb_scribe *scribe) {
    const cnb_tables *rows = &scribe->rows;
    const cnb_rectangle region = scribe->scope->region;
    bool is_open = false;
    for (size_t road = 0; road < rows->roads.count; road++) {
        cnb_road_end ends[2], next[2];
        char *at = cnb_clip_road(rows, road, region, ends) ? cnb_begin_text(scribe, 2) : NULL;
        if (!at)
            continue;
        if (!is_open) {
            at = put_way_start(at, cnb_feature_id(scribe->scope, CNB_ROAD_LAYER, scribe->part, road));
            at = put_reference(at, end_id(scribe, road, rows->roads.from[road], ends[0].cut));
            scribe->features++;
        }
        at = put_reference(at, end_id(scribe, road, rows->roads.to[road], ends[1].cut));
        is_open = ends[1].cut == CNB_UNCUT && runs_on(rows, road) && cnb_clip_road(rows, road + 1, region, next);
        cnb_end_text(scribe, is_open ? at : cnb_put(put_road_tags(at, &rows->roads, road), "</way>\n"));
    }
}

static void write_nodes(cnb_scribe *scribe) {
    cnb_visit_areas(scribe, write_area_nodes);
}

static void write_ways(cnb_scribe *scribe) {
    cnb_visit_areas(scribe, write_area_ways);
}

static void write_relations(cnb_scribe *scribe) {
    cnb_visit_areas(scribe, write_area_relation);
}

/* clang-format off */
static const cnb_section sections[] = {
    {CNB_ROAD_LAYER, write_graph_nodes}, {CNB_ROAD_LAYER, write_cut_nodes},
    {CNB_BUILDING_LAYER, write_nodes}, {CNB_PARK_LAYER, write_nodes}, {CNB_WATER_LAYER, write_nodes},
    {CNB_BUILDING_LAYER, write_ways}, {CNB_ROAD_LAYER, write_road_ways},
    {CNB_PARK_LAYER, write_ways}, {CNB_WATER_LAYER, write_ways},
    {CNB_PARK_LAYER, write_relations}, {CNB_WATER_LAYER, write_relations},
};
/* clang-format on */

const cnb_format cnb_osm_format = {
    .holds = "buildings, roads, parks or water",
    .is_in_degrees = true,
    .head = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<osm version=\"0.6\" generator=\"conurb\" upload=\"never\">\n",
    .tail = "</osm>\n",
    .sections = sections,
    .section_count = CNB_COUNT_OF(sections),
    .prepare = cnb_number_nodes};
