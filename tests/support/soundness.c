#include "support/soundness.h"

#include "support/geometry.h"
#include "support/support.h"

#include "plan/template.h"

#include <conurb/land.h>

#include <math.h>

/* Corners are rounded to centimetres, and a kerb runs straight past nodes a few centimetres out of line. */
#define ROUNDING_M 0.03
/* On a crease between the samples of very rough ground, a corner may be up to its window sills. */
#define BURIED_M 1.0
#define KERB_TOLERANCE_M 0.08

#define FAULT(what, at) CNB_FAIL(error, CNB_FAILED, "%s at %.2f,%.2f", what, (at).x, (at).y)

/* A lot, or a road from corner 0 to corner 1 with bounds that take in its sidewalks. */
typedef struct {
    point least, most;
    quad shape;
    bool is_road, is_street, fronted;
    double reach_m;
    double overhang_m; /* of a street's round end, past a narrower main road */
    double excess_m;   /* of a drawn road's reach over the usual */
} item;

typedef struct {
    const cnb_tables *city;
    item *items;
    size_t count;
    bool is_redrawn;
} inspection;

typedef struct {
    point at, toward;
    size_t road;
    bool is_street;
} road_end;

static item make_item(quad shape, int corners, double margin) {
    item made = {shape.corners[0], shape.corners[0], shape};
    for (int c = 0; c < corners; c++) {
        const point p = shape.corners[c];
        made.least = (point){fmin(made.least.x, p.x - margin), fmin(made.least.y, p.y - margin)};
        made.most = (point){fmax(made.most.x, p.x + margin), fmax(made.most.y, p.y + margin)};
    }
    return made;
}

static size_t list_items(const cnb_tables *city, const cnb_params *params, item *items) {
    size_t count = 0;
    for (size_t d = 0; d < city->districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(city, d);
        for (size_t lot = 0; lot < rows.lots.count; lot++)
            items[count++] = make_item(lot_quad(&rows.lots, lot), 4, 0);
        for (size_t road = 0; road < rows.roads.count; road++) {
            const quad line = {
                {node_point(&rows.nodes, rows.roads.from[road]), node_point(&rows.nodes, rows.roads.to[road])}};
            const double reach_m = 0.005 * rows.roads.width_cm[road] + params->sidewalk_width_m;
            item *made = &items[count++];
            *made = make_item(line, 2, 2 * reach_m + 5);
            made->is_road = true;
            made->is_street = rows.roads.road_class[road] == CNB_STREET;
            made->reach_m = reach_m;
            made->overhang_m =
                made->is_street ? fmax(0.01 * rows.roads.width_cm[road] - cnb_narrowest_main_road_m(params), 0) / 2 : 0;
            made->excess_m =
                made->is_street ? 0 : fmax(0.005 * rows.roads.width_cm[road] - params->main_road_width_m / 2, 0);
        }
    }
    return count;
}

static point halfway(point a, point b) {
    return (point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

static point junction_point(const inspection *all, size_t row) {
    return (point){0.001 * all->city->junctions.x_mm[row], 0.001 * all->city->junctions.y_mm[row]};
}

/* Whether a segment touches a main road other than one. */
static bool meets_main_road(const inspection *all, point a, point b, const item *spared) {
    for (const item *road = all->items; road < all->items + all->count; road++)
        if (road->is_road && !road->is_street && road != spared &&
            distance_between_segments(a, b, road->shape.corners[0], road->shape.corners[1]) < ROUNDING_M)
            return true;
    return false;
}

/* One that is not built where it leaves its junction still bounds a district. */
static bool meets_unbuilt_road(const inspection *all, point a, point b) {
    const cnb_main_roads *roads = &all->city->main_roads;
    for (size_t row = 0; row < roads->count; row++)
        if ((roads->head[row] == 0 || roads->tail[row] == 0) &&
            distance_between_segments(a, b, junction_point(all, roads->from[row]),
                                      junction_point(all, roads->to[row])) < ROUNDING_M)
            return true;
    return false;
}

/* A drawn road's paving stops at a narrower main road that it meets, and at the other side of a wedge. */
static bool is_screened(const inspection *all, const item *road, point at) {
    const point middle = halfway(road->shape.corners[0], road->shape.corners[1]);
    return all->is_redrawn && !road->is_street &&
           (meets_main_road(all, middle, at, road) || meets_unbuilt_road(all, middle, at));
}

static bool check_lot_and_road(const inspection *all, item *lot, const item *road, cnb_error *error) {
    const point a = road->shape.corners[0], b = road->shape.corners[1], *front = lot->shape.corners;
    const double trim = 1.25 * road->overhang_m / distance(a, b);
    const point inner_a = {a.x + trim * (b.x - a.x), a.y + trim * (b.y - a.y)};
    const point inner_b = {b.x - trim * (b.x - a.x), b.y - trim * (b.y - a.y)};
    if (distance_from_quad(&lot->shape, inner_a, inner_b) < road->reach_m - KERB_TOLERANCE_M &&
        !is_screened(all, road, halfway(front[0], front[2])))
        return FAULT("a lot overlaps a road or its sidewalk", front[0]);
    /* Mitres at outward corners, and turning bulbs, stand farther from the centre line than the rest. */
    lot->fronted |= distance_between_segments(front[0], front[1], a, b) <= 2 * road->reach_m + 5;
    return true;
}

/* Two main roads at 12 degrees are not yet 10 m apart where their first lengths end. */
static bool make_a_wedge(const inspection *all, const item *a, const item *b) {
    for (size_t row = 0; all->is_redrawn && row < all->city->junctions.count; row++) {
        const point at = junction_point(all, row);
        if (fmax(distance_between_segments(at, at, a->shape.corners[0], a->shape.corners[1]),
                 distance_between_segments(at, at, b->shape.corners[0], b->shape.corners[1])) < 50)
            return true;
    }
    return false;
}

/* Where it joins a wide road, a street is as near to that road's next length as to a usual one's. */
static double room_for_street(const inspection *all, const item *street, const item *other) {
    const point *ends = street->shape.corners;
    if (is_screened(all, other, halfway(ends[0], ends[1])))
        return 1;
    const bool joins = other->excess_m > 0 &&
                       (meets_main_road(all, ends[0], ends[0], NULL) || meets_main_road(all, ends[1], ends[1], NULL));
    return street->reach_m + other->reach_m - (joins ? other->excess_m : 0);
}

static bool check_roads(const inspection *all, const item *a, const item *b, cnb_error *error) {
    const point *p = a->shape.corners, *q = b->shape.corners;
    int shared = 0;
    for (int i = 0; i < 4; i++)
        shared += distance(p[i / 2], q[i % 2]) == 0;
    if (shared > 1)
        return FAULT("a road is doubled", p[0]);
    const double apart_m = shared == 0 ? distance_between_segments(p[0], p[1], q[0], q[1]) : INFINITY;
    if (a->is_street || b->is_street ? apart_m < a->reach_m + b->reach_m &&
                                           apart_m < room_for_street(all, a->is_street ? a : b, a->is_street ? b : a)
                                     : apart_m < 10 && !(apart_m > 1 && make_a_wedge(all, a, b)))
        return FAULT("roads come too near with no junction", p[0]);
    return true;
}

static bool check_pair(const inspection *all, item *a, item *b, cnb_error *error) {
    if (a->is_road && b->is_road)
        return check_roads(all, a, b, error);
    if (a->is_road || b->is_road)
        return a->is_road ? check_lot_and_road(all, b, a, error) : check_lot_and_road(all, a, b, error);
    return overlap_of_quads(&a->shape, &b->shape) <= ROUNDING_M || FAULT("lots overlap", a->shape.corners[0]);
}

static int from_west(const void *a, const void *b) {
    const double x = ((const item *)a)->least.x, other = ((const item *)b)->least.x;
    return (x > other) - (x < other);
}

static bool check_pairs(const inspection *all, cnb_error *error) {
    item *items = all->items;
    const size_t count = all->count;
    qsort(items, count, sizeof *items, from_west);
    for (item *a = items; a < items + count; a++)
        for (item *b = a + 1; b < items + count && b->least.x <= a->most.x; b++)
            if (b->least.y <= a->most.y && a->least.y <= b->most.y && !check_pair(all, a, b, error))
                return false;
    for (const item *lot = items; lot < items + count; lot++)
        if (!lot->is_road && !lot->fronted)
            return FAULT("a lot faces no road", lot->shape.corners[0]);
    return true;
}

static int by_place(const void *a, const void *b) {
    const point p = ((const road_end *)a)->at, q = ((const road_end *)b)->at;
    return p.x != q.x ? (p.x > q.x) - (p.x < q.x) : (p.y > q.y) - (p.y < q.y);
}

static size_t root_of(size_t *parent, size_t road) {
    while (parent[road] != road)
        road = parent[road] = parent[parent[road]];
    return road;
}

static double degrees_between(const road_end *a, const road_end *b) {
    const double dot =
        (a->toward.x - a->at.x) * (b->toward.x - a->at.x) + (a->toward.y - a->at.y) * (b->toward.y - a->at.y);
    return fabs(atan2(winding(a->at, a->toward, b->toward), dot)) * 180 / M_PI;
}

static bool check_junctions(bool is_redrawn, road_end *ends, size_t roads, size_t *parent, cnb_error *error) {
    qsort(ends, 2 * roads, sizeof *ends, by_place);
    size_t networks = roads;
    for (size_t i = 0; i < 2 * roads; i++) {
        for (size_t j = i + 1; j < 2 * roads && by_place(&ends[i], &ends[j]) == 0; j++) {
            const bool has_street = ends[i].is_street || ends[j].is_street;
            if (j - i >= 4 && !is_redrawn)
                return FAULT("more than four roads meet", ends[i].at);
            if (degrees_between(&ends[i], &ends[j]) < (has_street ? 54.9 : is_redrawn ? 11.9 : 30))
                return FAULT(has_street ? "a street joins too sharply" : "main roads meet too sharply", ends[i].at);
            const size_t a = root_of(parent, ends[i].road), b = root_of(parent, ends[j].road);
            networks -= a != b;
            parent[a] = b;
        }
    }
    return networks == 1 || CNB_FAIL(error, CNB_FAILED, "the roads form %zu networks", networks);
}

static bool check_network(const inspection *all, cnb_error *error) {
    const item *items = all->items;
    const size_t count = all->count;
    road_end *ends = malloc(2 * count * sizeof *ends);
    size_t *parent = malloc(count * sizeof *parent), roads = 0;
    REQUIRE(ends && parent, "out of memory");
    for (const item *road = items; road < items + count; road++) {
        for (size_t end = 0; road->is_road && end < 2; end++)
            ends[2 * roads + end] =
                (road_end){road->shape.corners[end], road->shape.corners[!end], roads, road->is_street};
        parent[roads] = roads;
        roads += road->is_road;
    }
    const bool sound = check_junctions(all->is_redrawn, ends, roads, parent, error);
    free(ends);
    free(parent);
    return sound;
}

static bool is_convex(const quad *shape) {
    for (int c = 0; c < 4; c++)
        if (winding(shape->corners[c], shape->corners[(c + 1) % 4], shape->corners[(c + 2) % 4]) <= 0)
            return false;
    return true;
}

static bool check_buildings(const cnb_tables *rows, cnb_error *error) {
    uint64_t unmatched = 0; /* adds a number for each built lot, and takes it away for each building on it */
    for (size_t lot = 0; lot < rows->lots.count; lot++) {
        const quad shape = lot_quad(&rows->lots, lot);
        if (!is_convex(&shape))
            return FAULT("a lot is not convex", shape.corners[0]);
        unmatched += rows->lots.use[lot] == CNB_LOT_BUILT ? random_bits(&(test_random){lot}) : 0;
    }
    for (size_t row = 0; row < rows->buildings.count; row++) {
        const quad shape = building_quad(&rows->buildings, row), lot = lot_quad(&rows->lots, rows->buildings.lot[row]);
        if (!is_convex(&shape))
            return FAULT("a building is not convex", shape.corners[0]);
        for (int c = 0; c < 4; c++)
            if (depth_in_quad(&lot, shape.corners[c]) < -ROUNDING_M)
                return FAULT("a building leaves its lot", shape.corners[c]);
        unmatched -= random_bits(&(test_random){rows->buildings.lot[row]});
    }
    return unmatched == 0 || CNB_FAIL(error, CNB_FAILED, "built lots and buildings do not pair up");
}

static int32_t in_mm(double metres) {
    return (int32_t)lrint(1000 * metres);
}

static bool check_footing(const cnb_ground_grid *ground, const cnb_buildings *buildings, size_t row, double max_grade,
                          cnb_error *error) {
    const quad shape = building_quad(buildings, row);
    const double floor_m = 0.001 * buildings->z_mm[row];
    double z_m[4];
    for (int c = 0; c < 4; c++) {
        const point at = shape.corners[c];
        z_m[c] = 0.001 * cnb_ground_z_mm(ground, in_mm(at.x), in_mm(at.y));
        if (cnb_ground_depth_m(ground, in_mm(at.x), in_mm(at.y)) >= 0)
            return FAULT("a building stands in water", at);
        if (z_m[c] > floor_m + BURIED_M)
            return FAULT("a building is buried", at);
        if (z_m[c] < floor_m - 0.1 * buildings->plinth_dm[row] - 0.001)
            return FAULT("a building floats", at);
    }
    /* The limit is on each square of the ground as a whole, and part of one can be steeper. */
    for (int c = 0; c < 2; c++)
        if (fabs(z_m[c] - z_m[c + 2]) > 2 * max_grade * distance(shape.corners[c], shape.corners[c + 2]) + 1)
            return FAULT("a building is on too steep a slope", shape.corners[c]);
    return true;
}

static bool check_ground(const cnb_tables *city, size_t district, const cnb_params *params, cnb_error *error) {
    const cnb_tables rows = cnb_district_rows(city, district);
    const cnb_ground_grid ground = cnb_district_ground(city, district);
    for (size_t row = 0; row < rows.buildings.count; row++)
        if (!check_footing(&ground, &rows.buildings, row, params->max_grade, error))
            return false;
    for (size_t road = 0; road < rows.roads.count; road++) {
        const point a = node_point(&rows.nodes, rows.roads.from[road]),
                    b = node_point(&rows.nodes, rows.roads.to[road]);
        const double rise_m =
            0.001 * abs(rows.nodes.z_mm[rows.roads.from[road]] - rows.nodes.z_mm[rows.roads.to[road]]);
        if (rise_m > (rows.roads.road_class[road] == CNB_PRIMARY ? params->main_road_grade : params->street_grade) *
                             distance(a, b) +
                         0.1)
            return FAULT("a road is too steep", a);
        for (int step = 0; rows.roads.bridge[road] == CNB_NO_BRIDGE && step <= 4; step++) {
            const point at = {a.x + (b.x - a.x) * step / 4, a.y + (b.y - a.y) * step / 4};
            if (cnb_ground_depth_m(&ground, in_mm(at.x), in_mm(at.y)) >= 0)
                return FAULT("a road is in water", at);
        }
    }
    return true;
}

bool city_is_sound(const cnb_tables *city, const cnb_params *params, cnb_error *error) {
    for (size_t d = 0; d < city->districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(city, d);
        if (!check_buildings(&rows, error) || !check_ground(city, d, params, error))
            return false;
    }
    item *items = malloc((city->lots.count + city->roads.count) * sizeof *items);
    REQUIRE(items, "out of memory");
    const inspection all = {city, items, list_items(city, params, items),
                            city->districts.key[city->districts.count - 1] >= CNB_REDRAWN_KEY};
    const bool sound = all.count > 0 ? check_pairs(&all, error) && check_network(&all, error)
                                     : CNB_FAIL(error, CNB_FAILED, "the city is empty");
    free(items);
    return sound;
}
