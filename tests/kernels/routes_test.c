/* Main roads: how each strategy crosses a cone and a valley, what carries a road over the land, and whole cities. */
#include "support/geometry.h"
#include "support/support.h"

#include "routes/main_roads.h"

#include <conurb/validate.h>

enum { GRID = 251, GRID_CELL_M = 16, REACH_M = GRID_CELL_M * (GRID / 2), MOST_STATIONS = 200 };

typedef double height_function(double x_m, double y_m);

static double cone(double x_m, double y_m) {
    return 100 + 0.2 * fmax(250 - hypot(x_m, y_m), 0);
}

/* Its floor lies north of the straight line, and dips towards the middle. */
static double valley(double x_m, double y_m) {
    return 100 + 0.08 * fabs(y_m - 180) - 20 * exp(-pow(x_m / 250, 2) - pow((y_m - 100) / 200, 2));
}

static double ramp(double x_m, double y_m) {
    return 400 + 0.115 * x_m;
}

static double ridge(double x_m, double y_m) {
    return 100 + 45 * exp(-pow(x_m / 110, 2));
}

static double gorge(double x_m, double y_m) {
    return 200 - ridge(x_m, y_m);
}

static double hummock(double x_m, double y_m) {
    return 100 + 7 * exp(-pow(x_m / 35, 2));
}

/* A strait 90 m wide, at 25 degrees to the straight line. */
static double strait(double x_m, double y_m) {
    return fmin(0.25 * (fabs(0.4226 * x_m - 0.9063 * y_m) - 45), 12);
}

static bool read_heights(void *context, const double reach_m[2], cnb_height_grid *grid, cnb_error *error) {
    *grid = (cnb_height_grid){GRID, GRID, -REACH_M, -REACH_M, {GRID_CELL_M, GRID_CELL_M}, context, NULL, true};
    return true;
}

typedef struct {
    size_t pieces;
    cnb_border_node nodes[MOST_STATIONS];
    double ground_m[MOST_STATIONS]; /* after earthworks */
    cnb_passage passage;
    double length_m, climb_m, steepest_land, steepest, mean_land_m, farthest_m, sharpest_degrees;
    double way_m[CNB_WAY_COUNT];
} traced_road;

static point place_of(const cnb_border_node *node) {
    return (point){0.001 * node->station.at.x_mm, 0.001 * node->station.at.y_mm};
}

static void measure(traced_road *road) {
    for (const cnb_border_node *node = road->nodes; node < road->nodes + road->pieces; node++) {
        const point a = place_of(node), b = place_of(node + 1), before = place_of(node - (node > road->nodes));
        const double run_m = distance(a, b), rise_m = 0.001 * abs(node[1].land_z_mm - node->land_z_mm);
        road->length_m += run_m;
        road->way_m[node->way] += run_m;
        road->climb_m += rise_m;
        road->mean_land_m += 0.001 * node->land_z_mm / (double)road->pieces;
        road->steepest_land = fmax(road->steepest_land, rise_m / run_m);
        road->steepest = fmax(road->steepest, 0.001 * abs(node[1].station.at.z_mm - node->station.at.z_mm) / run_m);
        road->farthest_m = fabs(a.y) > fabs(road->farthest_m) ? a.y : road->farthest_m;
        const double along = (a.x - before.x) * (b.x - a.x) + (a.y - before.y) * (b.y - a.y);
        road->sharpest_degrees = fmax(road->sharpest_degrees, fabs(atan2(winding(before, a, b), along)) * 180 / M_PI);
    }
}

/* A road from 600 m west of the centre to 600 m east, with 600 m of room on each side. */
static traced_road road_over(height_function *height, const char *words) {
    static float z_m[GRID * GRID];
    for (int row = 0; row < GRID; row++)
        for (int column = 0; column < GRID; column++)
            z_m[row * GRID + column] = (float)height(column * GRID_CELL_M - REACH_M, row * GRID_CELL_M - REACH_M);
    cnb_params params = params_from(words);
    cnb_params_for_real_ground(&params);
    params.land_cells = 64;
    params.layout = CNB_LAYOUT_GRID; /* where a road has no curve but what the land gives it */
    params.ground = (cnb_ground_source){read_heights, z_m};
    const cnb_kernels *kernels = cnb_kernels_for(CNB_ISA_BEST, NULL);
    const cnb_measures measures = cnb_measure(&params, INFINITY);
    cnb_arena arena = {0};
    cnb_landscape land = {0};
    EXPECT_OK(cnb_make_landscape(&params, kernels, 2 * REACH_M, 1000, 1, &arena, &land, &error));

    const cnb_route route = {{-600000, 0}, {600000, 0}, {{600, 600}, {600, 600}}, 1800, CNB_WHOLE_PASSAGE};
    cnb_border_road sides[] = {{route, false}, {route, true}};
    cnb_district district = {&measures, &land, kernels, &arena, {.road_count = 2, .roads = sides}};
    cnb_passage passages[2];
    assert_true(cnb_shape_district(&district) && cnb_find_passages(&district, passages));
    traced_road road = {sides[0].route.pieces, .passage = passages[0]};
    assert_in_range(road.pieces, 1, MOST_STATIONS - 1);
    for (size_t i = 0; i <= road.pieces; i++) {
        road.nodes[i] = district.border[i];
        const cnb_position at = road.nodes[i].station.at;
        road.ground_m[i] = 0.001 * cnb_ground_z_mm(&district.ground, at.x_mm, at.y_mm);
        assert_memory_equal(&at, &district.border[(2 * road.pieces - i) % (2 * road.pieces)].station.at, sizeof at);
    }
    assert_true(place_of(road.nodes).x == -600 && place_of(road.nodes + road.pieces).x == 600);
    measure(&road);
    assert_true(road.sharpest_degrees < 45);
    cnb_free_landscape(&land);
    cnb_arena_free(&arena);
    return road;
}

static void on_a_cone_all_but_the_straight_road_go_round(void **state) {
    const traced_road straight = road_over(cone, "route=straight");
    assert_true(straight.farthest_m == 0 && fabs(straight.climb_m - 100) < 6);
    static const char *const others[] = {"route=least-difference", "route=even-difference", "route=min-elevation"};
    for (size_t i = 0; i < CNB_COUNT_OF(others); i++) {
        const traced_road road = road_over(cone, others[i]);
        REQUIRE(road.climb_m < 12 && fabs(road.farthest_m) > 220 && road.length_m < 1500, "%s climbs %.0f m in %.0f",
                others[i], road.climb_m, road.length_m);
        assert_true(road.way_m[CNB_WAY_ROAD] == road.length_m);
    }
}

static void in_a_valley_one_seeks_the_floor_and_the_others_keep_their_height(void **state) {
    const traced_road straight = road_over(valley, "route=straight"), low = road_over(valley, "route=min-elevation");
    assert_true(straight.farthest_m == 0 && straight.climb_m > 28);
    assert_true(low.farthest_m > 120 && low.farthest_m < 220 && low.mean_land_m < straight.mean_land_m - 7);
    for (int even = 0; even < 2; even++) {
        const traced_road road = road_over(valley, even ? "route=even-difference" : "route=least-difference");
        REQUIRE(road.climb_m < 0.6 * straight.climb_m && road.farthest_m < -60, "%.0f m of climb, %.0f m aside",
                road.climb_m, road.farthest_m);
    }
}

/* The rise of 20 m lies across the middle of the straight line, and is spread out farther north. */
static double terrace(double x_m, double y_m) {
    return 100 + 10 * fmin(fmax(x_m / fmin(60 + 2.5 * fmax(y_m, 0), 560), -1), 1);
}

static double unevenness(const traced_road *road) {
    double sum = 0;
    for (const cnb_border_node *node = road->nodes; node < road->nodes + road->pieces; node++)
        sum += pow(0.001 * (node[1].land_z_mm - node->land_z_mm) - 20.0 / (double)road->pieces, 2);
    return sqrt(sum);
}

static void even_difference_spreads_a_climb_out(void **state) {
    const traced_road even = road_over(terrace, "route=even-difference route_fan=72 route_samples=13 route_step=32"),
                      straight = road_over(terrace, "route=straight");
    assert_true(unevenness(&even) < 0.45 * unevenness(&straight) && even.steepest_land < 0.04);
}

static void the_fan_and_the_step_limit_how_a_road_can_turn(void **state) {
    const traced_road usual = road_over(cone, "route=least-difference"), narrow = road_over(cone, "route_fan=12");
    assert_true(fabs(narrow.farthest_m) > 50 && fabs(narrow.farthest_m) < 600 * tan(12 * M_PI / 180));
    assert_true(narrow.climb_m > 3 * usual.climb_m);
    assert_true(road_over(ramp, "route_step=200").length_m != road_over(ramp, "route_step=32").length_m);
    assert_true(road_over(valley, "route_samples=3").climb_m > road_over(valley, "route_samples=31").climb_m);
}

static void switchbacks_climb_what_a_straight_road_cannot(void **state) {
    const traced_road winding = road_over(ramp, "route_fan=72 route_samples=13 route_step=32"),
                      straight = road_over(ramp, "route=straight");
    assert_true(winding.passage.head == CNB_WHOLE_ROAD && winding.steepest <= 0.1 && winding.length_m > 1450);
    assert_true(winding.way_m[CNB_WAY_TUNNEL] + winding.way_m[CNB_WAY_BRIDGE] == 0);
    assert_true(straight.passage.head + straight.passage.tail < (int)straight.pieces);
}

static void a_ridge_gets_a_tunnel_and_a_gorge_a_viaduct(void **state) {
    for (int is_ridge = 0; is_ridge < 2; is_ridge++) {
        const traced_road road = road_over(is_ridge ? ridge : gorge, "route=straight");
        const cnb_way way = is_ridge ? CNB_WAY_TUNNEL : CNB_WAY_BRIDGE;
        assert_true(road.passage.head == CNB_WHOLE_ROAD && road.steepest <= 0.1 && road.steepest_land > 0.3);
        assert_true(road.way_m[way] > 100 && road.way_m[way] < 300);
        assert_true(road.way_m[CNB_WAY_TUNNEL] + road.way_m[CNB_WAY_BRIDGE] == road.way_m[way]);
        for (size_t i = 0; i < road.pieces; i++)
            assert_true(road.nodes[i].way != CNB_WAY_TUNNEL ||
                        road.ground_m[i] > 0.001 * road.nodes[i].station.at.z_mm + 7);
    }
}

static void a_hummock_is_cut_away_until_the_ground_meets_the_road(void **state) {
    const traced_road road = road_over(hummock, "route=straight main_road_grade=0.06");
    assert_true(road.steepest <= 0.06 && road.way_m[CNB_WAY_ROAD] == road.length_m);
    double deepest_m = 0;
    for (size_t i = 0; i <= road.pieces; i++) {
        deepest_m = fmax(deepest_m, 0.001 * road.nodes[i].land_z_mm - road.ground_m[i]);
        assert_true(fabs(road.ground_m[i] - 0.001 * road.nodes[i].station.at.z_mm) < 0.7);
    }
    assert_true(deepest_m > 2);
}

static void a_bridge_crosses_by_a_short_way(void **state) {
    const traced_road straight = road_over(strait, "route=straight");
    assert_true(straight.way_m[CNB_WAY_BRIDGE] > 230);
    static const char *const others[] = {"route=least-difference", "route=even-difference", "route=min-elevation"};
    for (size_t i = 0; i < CNB_COUNT_OF(others); i++) {
        const traced_road road = road_over(strait, others[i]);
        double wet_m = 0;
        for (const cnb_border_node *node = road.nodes; node < road.nodes + road.pieces; node++) {
            const point a = place_of(node), b = place_of(node + 1);
            for (int part = 0; part < 20; part++) {
                const bool is_wet = strait(a.x + (b.x - a.x) * part / 20, a.y + (b.y - a.y) * part / 20) < 0;
                assert_true(!is_wet || (node->way == CNB_WAY_BRIDGE && node->station.at.z_mm > 1000));
                wet_m += is_wet * distance(a, b) / 20;
            }
        }
        REQUIRE(wet_m > 85 && wet_m < 115, "%s is over water for %.0f m", others[i], wet_m);
    }
}

static cnb_road_figures main_roads_of(const cnb_params *params) {
    cnb_city *city = city_from(params);
    cnb_validation found;
    EXPECT_OK(cnb_validate(city, 0, (cnb_progress){0}, &found, &error));
    cnb_city_free(city);
    const cnb_road_figures roads = found.roads[CNB_PRIMARY];
    assert_true(found.fault_count == 0 && found.network.networks == 1);
    assert_true(roads.road.gentle_share >= 0.99 && found.roads[CNB_STREET].road.steepest_grade <= 0.2);
    return roads;
}

static void on_hillside_the_difference_strategies_climb_far_less(void **state) {
    double climb[CNB_ROUTE_COUNT] = {0};
    for (int i = 0; i < CNB_ROUTE_COUNT * case_count(3); i++) {
        cnb_params params = cnb_params_preset(CNB_HILLSIDE);
        params.buildings = 50000;
        params.seed = 1 + (uint64_t)(i / CNB_ROUTE_COUNT);
        params.route = i % CNB_ROUTE_COUNT;
        const cnb_road_figures roads = main_roads_of(&params);
        assert_true(roads.land.steepest_grade > 0.2 && roads.cut_m3 > 0 && roads.fill_m3 > 0);
        climb[params.route] += roads.land.climb_m_per_km;
    }
    for (int route = CNB_ROUTE_EVEN_DIFFERENCE; route <= CNB_ROUTE_LEAST_DIFFERENCE; route++)
        REQUIRE(climb[route] <= 0.7 * climb[CNB_ROUTE_STRAIGHT], "%.3f", climb[route] / climb[CNB_ROUTE_STRAIGHT]);
}

static bool is_off_rim(const cnb_tables *plan, uint32_t junction) {
    return abs(plan->junctions.x_mm[junction]) < 2499000 && abs(plan->junctions.y_mm[junction]) < 2499000;
}

static void junctions_stand_clear_of_rivers(void **state) {
    size_t roads = 0, broken = 0;
    for (int seed = 0; seed < case_count(20); seed++) {
        cnb_params params = params_from("size=5km");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        const cnb_tables *plan = &city->tables;
        for (size_t road = 0; road < plan->main_roads.count; road++) {
            const uint32_t from = plan->main_roads.from[road], to = plan->main_roads.to[road];
            const bool is_inside = is_off_rim(plan, from) && is_off_rim(plan, to); /* where junctions may move */
            roads += is_inside;
            broken += is_inside && plan->main_roads.head[road] != CNB_WHOLE_ROAD;
        }
        cnb_city_free(city);
    }
    REQUIRE(broken < roads / 50, "%zu of %zu roads are broken", broken, roads);
}

static void outskirts_are_thin_and_have_roads_that_lead_away(void **state) {
    for (int seed = 0; seed < case_count(6); seed++) {
        cnb_params params = params_from(seed % 2 ? "buildings=40k" : "buildings=40k layout=radial");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        const cnb_districts *districts = &city->tables.districts;
        double count[2] = {0}, buildings[2] = {0}, spurs = 0;
        for (size_t d = 0; d < districts->count; d++) {
            count[districts->fringe_m[d] > 0]++;
            buildings[districts->fringe_m[d] > 0] += districts->rows[CNB_BUILDINGS][d];
            assert_int_equal(districts->quota[d], UINT32_MAX);
        }
        const cnb_main_roads *roads = &city->tables.main_roads;
        for (size_t road = 0; road < roads->count; road++)
            spurs += (roads->head[road] == 0) != (roads->tail[road] == 0) && roads->head[road] + roads->tail[road] > 15;
        assert_true(buildings[1] > 2000 && buildings[1] / count[1] < 0.5 * buildings[0] / count[0] && spurs >= 3);
        cnb_city_free(city);
    }
}

static bool is_at(point at, const cnb_nodes *nodes, size_t node) {
    return distance(at, node_point(nodes, node)) < 0.01;
}

typedef struct {
    int count;
    point next;
    bool is_tunnel;
} onward_roads;

static onward_roads roads_onward(const cnb_tables *city, point at, point behind) {
    onward_roads found = {0};
    for (size_t district = 0; district < city->districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(city, district);
        for (size_t end = 0; end < 2 * rows.roads.count; end++) {
            const size_t near = (end % 2 ? rows.roads.to : rows.roads.from)[end / 2],
                         far = (end % 2 ? rows.roads.from : rows.roads.to)[end / 2];
            if (is_at(at, &rows.nodes, near) && !is_at(behind, &rows.nodes, far))
                found = (onward_roads){found.count + 1, node_point(&rows.nodes, far), rows.roads.tunnel[end / 2]};
        }
    }
    return found;
}

/* Whether the way on from a piece of tunnel comes to a fork, a lot or more tunnel before it ends. */
static bool leads_somewhere(const cnb_tables *city, point behind, point at) {
    for (;;) {
        const onward_roads found = roads_onward(city, at, behind);
        if (found.count != 1 || found.is_tunnel)
            return found.count > 0;
        for (size_t lot = 0; lot < city->lots.count; lot++)
            if (distance(found.next, lot_quad(&city->lots, lot).corners[0]) < 30)
                return true;
        behind = at;
        at = found.next;
    }
}

static void tunnels_lead_somewhere(void **state) {
    int tunnels = 0, idle = 0;
    for (int seed = 1; seed <= case_count(6); seed++) {
        cnb_params params = params_from("preset=hillside buildings=20k");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        for (size_t district = 0; district < city->tables.districts.count; district++) {
            const cnb_tables rows = cnb_district_rows(&city->tables, district);
            for (size_t road = 0; road < rows.roads.count; road++) {
                const point a = node_point(&rows.nodes, rows.roads.from[road]),
                            b = node_point(&rows.nodes, rows.roads.to[road]);
                tunnels += rows.roads.tunnel[road];
                idle += rows.roads.tunnel[road] &&
                        !(leads_somewhere(&city->tables, a, b) && leads_somewhere(&city->tables, b, a));
            }
        }
        cnb_city_free(city);
    }
    assert_true(tunnels > 0);
    assert_int_equal(idle, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_cone_all_but_the_straight_road_go_round),
        cmocka_unit_test(in_a_valley_one_seeks_the_floor_and_the_others_keep_their_height),
        cmocka_unit_test(even_difference_spreads_a_climb_out),
        cmocka_unit_test(the_fan_and_the_step_limit_how_a_road_can_turn),
        cmocka_unit_test(switchbacks_climb_what_a_straight_road_cannot),
        cmocka_unit_test(a_ridge_gets_a_tunnel_and_a_gorge_a_viaduct),
        cmocka_unit_test(a_hummock_is_cut_away_until_the_ground_meets_the_road),
        cmocka_unit_test(a_bridge_crosses_by_a_short_way),
        cmocka_unit_test(on_hillside_the_difference_strategies_climb_far_less),
        cmocka_unit_test(tunnels_lead_somewhere),
        cmocka_unit_test(junctions_stand_clear_of_rivers),
        cmocka_unit_test(outskirts_are_thin_and_have_roads_that_lead_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
