/* A scene's roads and districts, and the plan that is redrawn for them. */
#include "support/geometry.h"
#include "support/soundness.h"
#include "support/support.h"

#include "plan/primary_graph.h"

#include <conurb/city_file.h>
#include <conurb/scene_file.h>
#include <conurb/validate.h>

#include <math.h>
#include <stdio.h>

#define FLAT "preset: manhattan\nlayout: voronoi\n"

static char warnings[2048]; /* of the last scene */

static void note_warning(void *context, const char *message) {
    const size_t used = strlen(warnings);
    snprintf(warnings + used, sizeof warnings - used, "%s\n", message);
}

static bool generate_scene(const char *text, cnb_city **city, cnb_error *error) {
    warnings[0] = 0;
    char *copy = strdup(text);
    cnb_settings settings = {0};
    REQUIRE(copy, "out of memory");
    bool done = cnb_scene_parse(copy, &settings, error);
    const cnb_params params = cnb_settings_resolve(&settings);
    done = done && cnb_generate_with(&params, &(cnb_generate_options){.warner = {note_warning}}, city,
                                     &(cnb_generate_report){0}, error);
    cnb_drawings_free(&settings.values.drawings);
    free(copy);
    return done;
}

static void expect_sound(const cnb_city *city) {
    cnb_error error;
    cnb_validation found;
    const bool is_sound = city_is_sound(&city->tables, &city->params, &error) &&
                          cnb_validate(city, 1, (cnb_progress){0}, &found, &error) &&
                          (found.fault_count == 0 || CNB_FAIL(&error, CNB_FAILED, "validation finds faults")) &&
                          cnb_city_check_plan(city, &error);
    if (!is_sound)
        print_params(&city->params);
    REQUIRE(is_sound, "%s", error.message);
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        const double area_m2 = cnb_district_area_m2(&city->tables, district);
        REQUIRE(area_m2 > 0 && area_m2 <= 4.0001e6, "a district has %.0f square metres", area_m2);
    }
}

static cnb_city *sound_city(const char *scene) {
    cnb_city *city = NULL;
    EXPECT_OK(generate_scene(scene, &city, &error));
    expect_sound(city);
    return city;
}

static point junction_point(const cnb_tables *plan, size_t row) {
    return (point){0.001 * plan->junctions.x_mm[row], 0.001 * plan->junctions.y_mm[row]};
}

/* How many built main roads meet within a metre of a point. */
static int degree_at(const cnb_city *city, point at) {
    const cnb_main_roads *roads = &city->tables.main_roads;
    int degree = 0;
    for (size_t row = 0; row < roads->count; row++)
        degree += (roads->head[row] && distance(junction_point(&city->tables, roads->from[row]), at) < 1) +
                  (roads->tail[row] && distance(junction_point(&city->tables, roads->to[row]), at) < 1);
    return degree;
}

static double length_of_width_m(const cnb_city *city, unsigned width_cm) {
    double length_m = 0;
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, district);
        for (size_t road = 0; road < rows.roads.count; road++)
            if (rows.roads.width_cm[road] == width_cm)
                length_m += distance(node_point(&rows.nodes, rows.roads.from[road]),
                                     node_point(&rows.nodes, rows.roads.to[road]));
    }
    return length_m;
}

static void random_roads_give_sound_cities(void **state) {
    int made = 0;
    for (int i = 0; i < case_count(60); i++) {
        cnb_city *city = city_with_random_roads(i);
        if (city)
            expect_sound(city);
        made += city != NULL;
        cnb_city_free(city);
    }
    assert_true(2 * made > case_count(60));
}

typedef struct {
    point corners[3];
} triangle;

static triangle corridor_of(const cnb_tables *plan, size_t road, size_t hand) {
    const point a = junction_point(plan, plan->main_roads.from[road]),
                b = junction_point(plan, plan->main_roads.to[road]);
    const double along = plan->main_roads.along_m[hand][road] / distance(a, b);
    const double aside = (hand ? -1 : 1) * plan->main_roads.aside_m[hand][road] / distance(a, b);
    return (triangle){
        {a, b, {a.x + along * (b.x - a.x) - aside * (b.y - a.y), a.y + along * (b.y - a.y) + aside * (b.x - a.x)}}};
}

static double depth_in(const triangle *shape, point at) {
    const point *c = shape->corners;
    double depth_m = INFINITY;
    for (int i = 0; i < 3; i++)
        depth_m = fmin(depth_m, copysign(1, winding(c[0], c[1], c[2])) * winding(c[i], c[(i + 1) % 3], at) /
                                    distance(c[i], c[(i + 1) % 3]));
    return depth_m;
}

static void corridors_keep_clear_of_each_other(void **state) {
    size_t roomy = 0, all = 0;
    for (int i = 0; i < case_count(10); i++) {
        cnb_city *city = city_with_random_roads(8 * i + 6); /* which have no template */
        const cnb_main_roads *roads = city ? &city->tables.main_roads : &(cnb_main_roads){0};
        for (size_t side = 0; side < 2 * roads->count; side++) {
            all += roads->width_cm[side / 2] != CNB_SEAM_WIDTH_CM;
            if (roads->aside_m[side % 2][side / 2] == 0)
                continue;
            roomy++;
            const triangle own = corridor_of(&city->tables, side / 2, side % 2);
            for (size_t other = 0; other < 2 * roads->count; other++) {
                const triangle theirs = corridor_of(&city->tables, other / 2, other % 2);
                for (int step = 0; other / 2 != side / 2 && step < (roads->aside_m[other % 2][other / 2] ? 60 : 20);
                     step++) {
                    const point a = theirs.corners[step / 20], b = theirs.corners[(step / 20 + 1) % 3];
                    const double share = step % 20 / 20.0;
                    assert_true(depth_in(&own, (point){a.x + share * (b.x - a.x), a.y + share * (b.y - a.y)}) < 0.1);
                }
            }
        }
        cnb_city_free(city);
    }
    assert_true(2 * roomy > all);
}

static double distance_from_drawings(const cnb_tables *city, size_t district, const cnb_drawings *drawings) {
    const cnb_tables rows = cnb_district_rows(city, district);
    double least_m = INFINITY;
    for (const cnb_drawing *road = drawings->items; road < drawings->items + drawings->count; road++) {
        for (size_t i = 1; i < road->count; i++) {
            const point a = {road->points_m[i - 1][0], road->points_m[i - 1][1]},
                        b = {road->points_m[i][0], road->points_m[i][1]};
            for (size_t node = 0; node < rows.nodes.count; node++)
                least_m = fmin(least_m, distance_between_segments(a, b, node_point(&rows.nodes, node),
                                                                  node_point(&rows.nodes, node)));
        }
    }
    return least_m;
}

static bool has_district(const cnb_city *city, uint64_t key, uint64_t hash) {
    for (size_t row = 0; row < city->tables.districts.count; row++)
        if (city->tables.districts.key[row] == key)
            return city->tables.districts.hash[row] == hash;
    return false;
}

/* The road begins as a dead end, and runs out into the country. */
static void districts_that_no_road_touches_keep_their_rows(void **state) {
    static const char *const layouts[] = {"voronoi", "grid", "radial"};
    size_t kept = 0, changed = 0;
    for (int i = 0; i < case_count(9); i++) {
        cnb_params params = params_from("buildings=30k land_cells=128 rivers=0");
        params.seed = (uint64_t)i;
        EXPECT_OK(cnb_param_parse(cnb_param_find("layout"), layouts[i % 3], &params, &error));
        params.district_size_m = i % 4 == 3 ? 2000 : 700;
        params.buildings *= i % 4 == 3 ? 4 : 1;
        cnb_city *before = city_from(&params);
        test_random random = {(uint64_t)i << 32};
        double line[][2] = {
            {random_between(&random, -900, 900), -1100}, {250, random_between(&random, -400, 400)}, {5000, 900}};
        params.drawings = (cnb_drawings){1, &(cnb_drawing){CNB_DRAWN_ROAD, 30, 3, line}};
        cnb_city *after = city_from(&params);
        const cnb_districts *districts = &before->tables.districts;
        for (size_t row = 0; row < districts->count; row++) {
            const bool is_same = has_district(after, districts->key[row], districts->hash[row]);
            const double distance_m = distance_from_drawings(&before->tables, row, &params.drawings);
            REQUIRE(is_same || distance_m < 200, "case %d: a district changed %.0f m from the road", i, distance_m);
            kept += is_same;
            changed += !is_same;
        }
        assert_memory_equal(before->tables.land.z_mm, after->tables.land.z_mm,
                            before->tables.land.count * sizeof(int32_t));
        cnb_city_free(before);
        cnb_city_free(after);
    }
    assert_true(changed > 0 && kept > 2 * changed);
}

static void a_loop_inside_a_district_changes_no_other(void **state) {
    cnb_city *before = sound_city(FLAT "size: 3km\n");
    cnb_city *after = sound_city(FLAT "size: 3km\nroads: [[[-120, -100], [130, -110], [0, 140], [-120, -100]]]\n");
    size_t changed = 0;
    for (size_t row = 0; row < before->tables.districts.count; row++)
        changed += !has_district(after, before->tables.districts.key[row], before->tables.districts.hash[row]);
    assert_int_equal(changed, 1);
    assert_int_equal(after->tables.districts.count, before->tables.districts.count + 2);
    cnb_city_free(before);
    cnb_city_free(after);
}

#define SQUARE                                                                                                         \
    "preset: manhattan\nlayout: none\nroads:\n- [[-600, -600], [600, -600], [600, 600], [-600, 600], [-600, -600]]\n"

static void crossings_and_near_misses_become_junctions(void **state) {
    cnb_city *city = sound_city(SQUARE "- [[-590, 0], [610, 0]]\n- [[100, -580], [100, 300]]\n");
    assert_int_equal(degree_at(city, (point){100, 0}), 4);
    assert_int_equal(degree_at(city, (point){-600, 0}), 3);
    assert_int_equal(degree_at(city, (point){600, 0}), 3);
    assert_int_equal(degree_at(city, (point){100, -600}), 3);
    assert_int_equal(degree_at(city, (point){100, 300}), 1);
    assert_int_equal(city->tables.districts.count, 3);
    cnb_city_free(city);
}

static void a_road_just_too_far_to_snap_is_still_joined(void **state) {
    for (int gap_m = 26; gap_m <= 50; gap_m += 4) {
        char scene[256];
        snprintf(scene, sizeof scene, SQUARE "- [[1000, -300], [%d, 0], [1000, 300]]\n", 600 + gap_m);
        cnb_city_free(sound_city(scene));
    }
}

static void streets_join_a_dead_end_that_is_stored_once(void **state) {
    static const char *const patterns[] = {"grid", "organic", "suburb"};
    for (size_t i = 0; i < CNB_COUNT_OF(patterns); i++) {
        char scene[256];
        snprintf(scene, sizeof scene, SQUARE "- {points: [[0, -600], [0, 300]], width: 17}\npattern: %s\n",
                 patterns[i]);
        cnb_city *city = sound_city(scene);
        assert_int_equal(city->tables.districts.count, 1);
        assert_true(fabs(length_of_width_m(city, 1700) - 900) < 0.1);
        const cnb_tables rows = cnb_district_rows(&city->tables, 0);
        int joining[2] = {0};
        for (size_t end = 0; end < 2 * rows.roads.count; end++) {
            const point at = node_point(&rows.nodes, (end % 2 ? rows.roads.to : rows.roads.from)[end / 2]);
            const point other = node_point(&rows.nodes, (end % 2 ? rows.roads.from : rows.roads.to)[end / 2]);
            joining[other.x > 0] += rows.roads.road_class[end / 2] == CNB_STREET && at.x == 0 && at.y < 300;
        }
        assert_true(joining[0] > 0 && joining[1] > 0);
        cnb_city_free(city);
    }
}

static void a_template_road_gives_way(void **state) {
    cnb_city *city =
        sound_city("preset: manhattan\nsize: 3km\nroads: [{points: [[-1500, 530], [1500, 480]], width: 31}]\n");
    assert_true(fabs(length_of_width_m(city, 3100) - 3000) < 1);
    assert_int_equal(city->tables.districts.count, 9);
    cnb_city_free(city);
}

static void a_road_in_open_country_is_built_and_nothing_else(void **state) {
    cnb_city *town = sound_city(SQUARE),
             *city = sound_city(SQUARE "- {points: [[600, 600], [3600, 4600], [6600, 4600]], width: 31}\n");
    assert_true(fabs(length_of_width_m(city, 3100) - 8000) < 1);
    assert_int_equal(cnb_city_rows(city, CNB_BUILDINGS), cnb_city_rows(town, CNB_BUILDINGS));
    cnb_city_free(town);
    cnb_city_free(city);
}

static void a_road_with_points_in_a_river_is_bridged(void **state) {
    static const char *const scenes[] = {
        "size: 3km\nroads: [{points: [[550, -150], [870, -150], [1300, -150]], width: 17}]\n",
        "size: 3km\nroads: [{points: [[550, -150], [840, -150], [890, -150], [1300, -150]], width: 17}]\n"};
    for (size_t i = 0; i < CNB_COUNT_OF(scenes); i++) {
        cnb_city *city = sound_city(scenes[i]);
        assert_true(length_of_width_m(city, 1700) >= 750 && degree_at(city, (point){1300, -150}) > 0);
        assert_string_equal(warnings, "");
        cnb_city_free(city);
    }
}

static void a_road_that_stops_short_is_reported_with_its_line(void **state) {
    static const char *const scenes[] = {
        SQUARE "- [[-600, 0], [0, 0]]\nlakes: [{at: [0, 0], radius: 200}]\n",
        SQUARE "- [[600, -300], [1500, 0], [600, 300]]\nlakes: [{at: [1500, 0], radius: 400}]\n",
        SQUARE "- [[600, 0], [2500, 0]]\nkeep_clear: [[[1500, -4000], [1900, -4000], [1900, 4000], [1500, 4000]]]\n",
        SQUARE "- [[600, -300], [1500, -300], [1500, 300], [600, 300]]\n"
               "keep_clear: [[[1300, -100], [1700, -100], [1700, 100], [1300, 100]]]\n"};
    for (size_t i = 0; i < CNB_COUNT_OF(scenes); i++) {
        cnb_city_free(sound_city(scenes[i]));
        REQUIRE(strstr(warnings, "scene:5: about ") == warnings && !strstr(warnings, "scene:4"), "%zu: %s", i,
                warnings);
    }
}

static void a_link_that_cannot_be_built_gives_way_to_another(void **state) {
    cnb_city *city = sound_city("size: 2500m\nseed: 27\nroads: [{points: [[-950, -780], [-1140, -600]]}]\n");
    assert_true(degree_at(city, (point){-950, -780}) > 0);
    cnb_city_free(city);
    city = sound_city(SQUARE "- {points: [[-350, 0], [200, 0]], width: 17}\n"
                             "keep_clear: [[[-500, -80], [-450, -80], [-450, 80], [-500, 80]]]\n");
    assert_int_equal(degree_at(city, (point){200, 0}), 2);
    assert_true(fabs(length_of_width_m(city, 1700) - 550) < 5);
    assert_string_equal(warnings, "");
    cnb_city_free(city);
}

#define WALLED FLAT "size: 3km\nkeep_clear: [[[-200, -400], [-150, -400], [-150, 400], [-200, 400]]]\n"

static void what_is_not_built_cuts_no_district(void **state) {
    cnb_city *before = sound_city(WALLED), *after = sound_city(WALLED "roads: [[[-900, 0], [900, 0]]]\n");
    const cnb_main_roads *roads = &after->tables.main_roads;
    for (size_t row = 0; row < roads->count; row++)
        assert_int_equal(roads->head[row], CNB_WHOLE_ROAD);
    assert_int_equal(after->tables.districts.count, before->tables.districts.count);
    assert_non_null(strstr(warnings, "scene:5: about "));
    cnb_city_free(before);
    cnb_city_free(after);
}

/* A town of ten by ten districts, each 400 m square. */
static cnb_city *chequered_town(int seed, const char *last_road) {
    char scene[2048];
    int used = snprintf(scene, sizeof scene,
                        "preset: manhattan\nlayout: none\nsize: 4km\ndistrict_size: 400\nseed: %d\n"
                        "mix: financial=10,residential=20,industrial=50,park=20\nroads:\n",
                        seed);
    for (int at = -2000; at <= 2000; at += 400)
        used += snprintf(scene + used, sizeof scene - (size_t)used,
                         "- [[%d, -2000], [%d, 2000]]\n- [[-2000, %d], [2000, %d]]\n", at, at, at, at);
    snprintf(scene + used, sizeof scene - (size_t)used, "%s", last_road);
    cnb_city *city = NULL;
    EXPECT_OK(generate_scene(scene, &city, &error));
    return city;
}

static void a_town_with_no_layout_follows_the_mix(void **state) {
    for (int seed = 0; seed < case_count(3); seed++) {
        cnb_city *city = chequered_town(seed, ""), *cut = chequered_town(seed, "- [[400, 600], [800, 600]]\n");
        const cnb_districts *districts = &city->tables.districts;
        int counts[CNB_DISTRICT_TYPE_COUNT] = {0}, changed = 0;
        for (size_t row = 0; row < districts->count; row++) {
            counts[districts->type[row]]++;
            changed += !has_district(cut, districts->key[row], districts->hash[row]);
            assert_true(districts->type[row] != CNB_FINANCIAL ||
                        hypot(districts->x_mm[row], districts->y_mm[row]) < 1e6);
        }
        for (int type = 0; type < CNB_DISTRICT_TYPE_COUNT; type++)
            assert_int_equal(counts[type], lrint(city->params.mix[type]));
        assert_in_range(changed, 1, 3); /* the one that is cut, and those across the roads that it splits */
        cnb_city_free(city);
        cnb_city_free(cut);
    }
    cnb_city *loop = sound_city(SQUARE "mix: financial=10,suburb=90\n");
    assert_int_equal(loop->tables.districts.type[0], CNB_SUBURB);
    cnb_city_free(loop);
}

static double distance_from_roads(const cnb_city *city, point at) {
    double least_m = INFINITY;
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, district);
        for (size_t road = 0; road < rows.roads.count; road++)
            least_m = fmin(least_m, distance_to_segment(at, node_point(&rows.nodes, rows.roads.from[road]),
                                                        node_point(&rows.nodes, rows.roads.to[road])));
    }
    return least_m;
}

/* The grid's streets are 77 m apart, so this allows for one that cannot join the diagonal, but not for two. */
static void a_diagonal_across_the_grid_leaves_no_hollow_blocks(void **state) {
    for (int i = 0; i < case_count(6); i++) {
        test_random random = {(uint64_t)i << 32};
        const point from = {-1000, round(random_between(&random, -900, -200))},
                    to = {round(random_between(&random, 0, 900)), 1000};
        char scene[256];
        snprintf(scene, sizeof scene, "preset: manhattan\nsize: 2km\nmix: residential\nroads: [[[%g, %g], [%g, %g]]]\n",
                 from.x, from.y, to.x, to.y);
        cnb_city *city = sound_city(scene);
        double most_m = 0;
        for (int x = -1000; x < 1000; x += 20)
            for (int y = -1000; y < 1000; y += 20)
                if (distance_to_segment((point){x, y}, from, to) < 200)
                    most_m = fmax(most_m, distance_from_roads(city, (point){x, y}));
        REQUIRE(most_m < 90, "case %d: a point is %.0f m from any road", i, most_m);
        cnb_city_free(city);
    }
}

static void large_faces_are_split(void **state) {
    static const char *const scenes[] = {
        "layout: none\nroads: [[[-2500, -2000], [2500, -2000], [0, 2500], [-2500, -2000]]]\n",
        "size: 6km\ndistrict_size: 2000\n", "preset: manhattan\nsize: 6.4km\ndistrict_size: 2000\n",
        "layout: radial\nsize: 8km\ndistrict_size: 2000\nmix: industrial\n"};
    for (size_t i = 0; i < CNB_COUNT_OF(scenes); i++) {
        cnb_city *city = sound_city(scenes[i]);
        assert_true(city->tables.districts.key[city->tables.districts.count - 1] >= CNB_REDRAWN_KEY);
        cnb_city_free(city);
    }
}

static void a_scene_sets_one_district_and_no_other(void **state) {
    static const char *const choices[] = {"type: chinatown", "pattern: organic", "seed: 18446744073709551615"};
    cnb_city *before = sound_city(FLAT "size: 2km\nmix: residential\npattern: grid\n");
    for (size_t i = 0; i < CNB_COUNT_OF(choices); i++) {
        char scene[256];
        snprintf(scene, sizeof scene,
                 FLAT "size: 2km\nmix: residential\npattern: grid\ndistricts: [{at: [-700, 600], %s}]\n", choices[i]);
        cnb_city *after = sound_city(scene);
        const cnb_districts *districts = &after->tables.districts;
        for (size_t row = 0; row < districts->count; row++) {
            const bool is_chosen = districts->x_mm[row] < -340000 && districts->y_mm[row] > 340000;
            assert_int_equal(has_district(before, districts->key[row], districts->hash[row]), !is_chosen);
            assert_int_equal(districts->type[row] == CNB_CHINATOWN, is_chosen && i == 0);
            assert_int_equal(districts->pattern[row] == CNB_PATTERN_ORGANIC, is_chosen && i == 1);
            assert_int_equal(districts->seed[row] == UINT64_MAX, is_chosen && i == 2);
        }
        cnb_city_free(after);
    }
    cnb_city_free(before);
}

static void a_saved_city_keeps_its_scene(void **state) {
    cnb_city *city =
        sound_city(SQUARE "- {points: [[0, -600], [0.125, 600]], width: 31}\n"
                          "districts: [{at: [300, 0], type: suburb, pattern: organic, seed: 18446744073709551615}]\n");
    cnb_city *opened;
    EXPECT_OK(cnb_city_save(city, "city.npz", 1, (cnb_progress){0}, &error) &&
              cnb_city_open("city.npz", &opened, &error));
    cnb_city *again = city_from(&opened->params);
    assert_true(opened->params.drawings.count == 3 && again->digest == city->digest);
    cnb_city_free(city);
    cnb_city_free(opened);
    cnb_city_free(again);
}

static void scenes_that_cannot_work_are_refused_with_their_line(void **state) {
    static const struct {
        const char *scene, *message;
    } cases[] = {
        {SQUARE "- [[0, 0], [90000, 0]]\n", "scene:5: this road's point 2, [90000, 0], is outside the land"},
        {SQUARE "- [[0, 0], [0, 0]]\n", "scene:5: a road has no length"},
        {SQUARE "- [[0, 0], [3, 4]]\n", "scene:5: this road is too short"},
        {SQUARE "- [[0, 0]]\n", "scene:5: a road needs at least 2 points"},
        {SQUARE "- {points: [[0, 0], [300, 0]], width: 90}\n", "scene:5: \"width\" is 90"},
        {SQUARE "- {points: [[0, 0], [300, 0]], widht: 9}\n", "did you mean \"width\""},
        {SQUARE "- [[-300, 600], [300, 605]]\n", "scene:5: this road runs on top of the one at scene:4"},
        {SQUARE "- [[0, 0], [300, 0]]\n- [[300, 0], [0, 0]]\n", "scene:6: this road runs on top of the one at scene:5"},
        {SQUARE "- [[-600, 0], [400, 0], [-300, 60]]\n", "scene:5: this road runs on top of itself"},
        {SQUARE "- [[0, 0], [200, 0]]\nlakes: [{at: [0, 0], radius: 400}]\n",
         "scene:5: no part of this road can be built"},
        {SQUARE "- [[3000, 0], [3300, 0]]\nkeep_clear: [[[1500, -4000], [1900, -4000], [1900, 4000], [1500, 4000]]]\n",
         "scene:5: this road cannot be joined"},
        {"layout: none\nsize: 200km\nroads: [[[-90km, -90km], [90km, -90km], [0, 90km], [-90km, -90km]]]\n",
         "scene:3: the roads enclose 16200 square km"},
        {"layout: none\n", "a scene must draw the main roads"},
        {"layout: none\nroads:\n- [[0, 0], [500, 0], [500, 500]]\n", "scene:3: the roads enclose no land"},
        {SQUARE "districts:\n- {at: [900, 0], type: park}\n", "scene:6: [900, 0] is in no district"},
        {SQUARE "districts:\n- {at: [0, 0], type: park}\n- {at: [90, 0], seed: 2}\n",
         "scene:7: this district is already set by scene:6"},
        {SQUARE "districts:\n- {at: [0, 0], type: park, pattern: grid}\n", "scene:6: this district is a park"},
        {SQUARE "districts:\n- {at: [0, 0], type: china}\n", "scene:6: unknown district type"},
        {SQUARE "districts:\n- {at: [0, 0], pattern: spiral}\n", "scene:6: \"pattern\" is spiral"},
        {SQUARE "districts:\n- {at: [0, 0]}\n", "scene:6: this sets nothing"},
        {SQUARE "districts:\n- {type: park}\n", "scene:6: a district needs \"at\""},
        {SQUARE "districts:\n- [0, 0]\n", "scene:6: each item is like {at:"}};
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++) {
        cnb_city *city = NULL;
        EXPECT_ERROR(generate_scene(cases[i].scene, &city, &error), CNB_BAD_INPUT, cases[i].message);
    }
}

static void radial_cities_meet_their_count_and_fit_their_size(void **state) {
    for (int i = 0; i < case_count(2 * CNB_PRESET_COUNT); i++) {
        cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
        test_random random = {(uint64_t)i << 32};
        params.layout = CNB_LAYOUT_RADIAL;
        params.seed = (uint64_t)i;
        params.land_cells = 128;
        params.buildings = (uint64_t)random_between(&random, 1000, 12000);
        for (int axis = 0; i % 4 == 3 && axis < 2; axis++)
            params.size_m[axis] = round(random_between(&random, 600, 3000));
        cnb_city *city = i % 4 == 3 ? city_if_it_fits(&params) : city_from(&params);
        if (!city)
            continue;
        expect_sound(city);
        assert_true(i % 4 == 3 ||
                    fabs((double)cnb_city_rows(city, CNB_BUILDINGS) / (double)params.buildings - 1) <= 0.1);
        for (size_t row = 0; i % 4 == 3 && row < city->tables.junctions.count; row++) {
            const point at = junction_point(&city->tables, row);
            assert_true(2 * fabs(at.x) <= params.size_m[0] && 2 * fabs(at.y) <= params.size_m[1]);
        }
        cnb_city_free(city);
    }
}

static void radial_roads_are_spokes_or_rings(void **state) {
    cnb_city *city = city_of("preset=manhattan layout=radial buildings=60k");
    const cnb_main_roads *roads = &city->tables.main_roads;
    size_t spokes = 0;
    for (size_t row = 0; row < roads->count; row++) {
        const point a = junction_point(&city->tables, roads->from[row]),
                    b = junction_point(&city->tables, roads->to[row]);
        const double radii_m[] = {hypot(a.x, a.y), hypot(b.x, b.y)},
                     miss_m = fabs(winding(a, b, (point){0, 0})) / distance(a, b);
        spokes += miss_m < 0.2;
        assert_true(miss_m < 0.2 || (miss_m > 0.98 * radii_m[0] && distance(a, b) < 0.25 * radii_m[1]));
    }
    assert_true(spokes >= city->tables.districts.count);
    cnb_city_free(city);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_roads_give_sound_cities),
        cmocka_unit_test(corridors_keep_clear_of_each_other),
        cmocka_unit_test(districts_that_no_road_touches_keep_their_rows),
        cmocka_unit_test(a_loop_inside_a_district_changes_no_other),
        cmocka_unit_test(crossings_and_near_misses_become_junctions),
        cmocka_unit_test(a_road_just_too_far_to_snap_is_still_joined),
        cmocka_unit_test(streets_join_a_dead_end_that_is_stored_once),
        cmocka_unit_test(a_template_road_gives_way),
        cmocka_unit_test(a_road_in_open_country_is_built_and_nothing_else),
        cmocka_unit_test(a_road_with_points_in_a_river_is_bridged),
        cmocka_unit_test(a_road_that_stops_short_is_reported_with_its_line),
        cmocka_unit_test(a_link_that_cannot_be_built_gives_way_to_another),
        cmocka_unit_test(what_is_not_built_cuts_no_district),
        cmocka_unit_test(a_town_with_no_layout_follows_the_mix),
        cmocka_unit_test(a_diagonal_across_the_grid_leaves_no_hollow_blocks),
        cmocka_unit_test(large_faces_are_split),
        cmocka_unit_test(a_scene_sets_one_district_and_no_other),
        TEST_IN_FOLDER(a_saved_city_keeps_its_scene),
        cmocka_unit_test(scenes_that_cannot_work_are_refused_with_their_line),
        cmocka_unit_test(radial_cities_meet_their_count_and_fit_their_size),
        cmocka_unit_test(radial_roads_are_spokes_or_rings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
