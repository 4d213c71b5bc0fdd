#include "support/geometry.h"
#include "support/support.h"

#include "base/list.h"
#include "mesh/furnishing.h"

#include <math.h>

enum { SAMPLES_A_PAGE = 120, TREE_KINDS = CNB_TREE_PALM + 1 };

typedef CNB_LIST(quad) quads;

/* A city, meshed: its districts, and then the parts of its country. */
typedef struct {
    cnb_city *city;
    cnb_mesh *pages;
    size_t page_count;
    quads footprints, carriageways; /* but those in tunnels */
} town;

static point world_point(const cnb_mesh *mesh, const float at[3]) {
    return (point){0.001 * mesh->origin.x_mm + at[0], 0.001 * mesh->origin.y_mm + at[1]};
}

static void add_quad(quads *list, quad shape) {
    REQUIRE(CNB_MAKE_ROOM(*list, 1), "out of memory");
    list->items[list->count++] = shape;
}

static void list_obstacles(town *made) {
    for (size_t row = 0; row < made->city->tables.buildings.count; row++)
        add_quad(&made->footprints, building_quad(&made->city->tables.buildings, row));
    for (const cnb_mesh *mesh = made->pages; mesh < made->pages + made->page_count; mesh++) {
        for (size_t i = 0; i < mesh->half_roads.count; i++) {
            const cnb_half_road *road = &mesh->half_roads.items[i];
            if (!(road->finish.flags & (CNB_DARK_AT_START | CNB_DARK_AT_END)))
                add_quad(&made->carriageways,
                         (quad){{world_point(mesh, road->centre[0]), world_point(mesh, road->centre[1]),
                                 world_point(mesh, road->gutter[1]), world_point(mesh, road->gutter[0])}});
        }
    }
}

static town town_from(cnb_city *city, cnb_detail detail) {
    town made = {city};
    cnb_country *country;
    EXPECT_OK(cnb_country_create(made.city, cnb_kernels_for(CNB_ISA_BEST, &error), &country, &error));
    const size_t districts = made.city->tables.districts.count;
    made.page_count = districts + cnb_country_parts(country);
    made.pages = calloc(made.page_count, sizeof *made.pages);
    REQUIRE(made.pages, "out of memory");
    for (size_t page = 0; page < made.page_count; page++)
        EXPECT_OK(page < districts ? cnb_mesh_district(made.city, page, detail, &made.pages[page], &error)
                                   : cnb_mesh_country(country, page - districts, detail, &made.pages[page], &error));
    cnb_country_free(country);
    list_obstacles(&made);
    return made;
}

static town town_of(const char *words, cnb_detail detail) {
    return town_from(city_of(words), detail);
}

static void free_town(town *made) {
    for (size_t page = 0; page < made->page_count; page++)
        cnb_mesh_free(&made->pages[page]);
    free(made->pages);
    free(made->footprints.items);
    free(made->carriageways.items);
    cnb_city_free(made->city);
}

/* How far a quad's two triangles lie over a place; NAN if it is more than 2 cm outside them. */
static double rise_to(const float *const corners[4], const float at[3]) {
    const point p = {at[0], at[1]};
    for (int second = 1; second < 3; second++) {
        const float *own[] = {corners[0], corners[second], corners[second + 1]};
        double area = 0, sum = 0;
        bool is_inside = true;
        for (int i = 0; i < 3; i++) {
            const point a = {own[(i + 1) % 3][0], own[(i + 1) % 3][1]}, b = {own[(i + 2) % 3][0], own[(i + 2) % 3][1]};
            const double weight = winding(a, b, p);
            is_inside = is_inside && (weight >= 0 || weight > -0.02 * distance(a, b));
            area += weight;
            sum += weight * own[i][2];
        }
        if (is_inside && area > 1e-3)
            return sum / area - at[2];
    }
    return NAN;
}

static bool is_on_dry_land(const cnb_mesh *mesh, const float foot[3], double slack_m) {
    for (size_t i = 0; i < mesh->tiles.count; i++) {
        const cnb_ground_corner *c = mesh->tiles.items[i].corners;
        if (c->material != CNB_MATERIAL_WATER &&
            fabs(rise_to((const float *[]){c[0].at, c[1].at, c[2].at, c[3].at}, foot)) < slack_m)
            return true;
    }
    return false;
}

static bool is_on_paving(const cnb_mesh *mesh, const float foot[3], bool on_sidewalk) {
    for (size_t i = 0; i < mesh->half_roads.count; i++) {
        const cnb_half_road *road = &mesh->half_roads.items[i];
        const float(*gutter)[3] = road->gutter;
        const float kerb[2][3] = {{gutter[0][0], gutter[0][1], gutter[0][2] + CNB_KERB_HEIGHT_M},
                                  {gutter[1][0], gutter[1][1], gutter[1][2] + CNB_KERB_HEIGHT_M}};
        const float *sidewalk[] = {kerb[0], kerb[1], road->back[1], road->back[0]};
        const float *carriageway[] = {road->centre[0], road->centre[1], gutter[1], gutter[0]};
        if (fabs(rise_to(on_sidewalk ? sidewalk : carriageway, foot)) < 0.02)
            return true;
    }
    return false;
}

/* Negative inside one. Those that are far off are not measured. */
static double clearance(const quads *list, point at) {
    double least_m = INFINITY;
    for (const quad *shape = list->items; shape < list->items + list->count; shape++) {
        if (fabs(shape->corners[0].x - at.x) > 400 || fabs(shape->corners[0].y - at.y) > 400)
            continue;
        bool is_inside = true;
        double edge_m = INFINITY;
        for (int c = 0; c < 4; c++) {
            is_inside &= winding(shape->corners[c], shape->corners[(c + 1) % 4], at) >= 0;
            edge_m = fmin(edge_m, distance_to_segment(at, shape->corners[c], shape->corners[(c + 1) % 4]));
        }
        least_m = fmin(least_m, is_inside ? -edge_m : edge_m);
    }
    return least_m;
}

static size_t stride_for(size_t count) {
    return count / SAMPLES_A_PAGE + 1;
}

/* Each returns how many it checked. */
static size_t check_trees(int i, const town *made, const cnb_mesh *mesh) {
    const size_t count = mesh->furniture.trees.count;
    for (size_t index = 0; index < count; index += stride_for(count)) {
        const cnb_tree *tree = &mesh->furniture.trees.items[index];
        const point at = world_point(mesh, tree->foot);
        REQUIRE(is_on_dry_land(mesh, tree->foot, 0.02) || is_on_paving(mesh, tree->foot, true),
                "case %d: a tree at %.1f,%.1f is off the ground", i, at.x, at.y);
        REQUIRE(clearance(&made->footprints, at) > 0.1 * tree->crown_radius_dm - 0.02,
                "case %d: a crown at %.1f,%.1f is in a building", i, at.x, at.y);
        REQUIRE(clearance(&made->carriageways, at) > 0.4, "case %d: a tree at %.1f,%.1f is in a road", i, at.x, at.y);
    }
    return count;
}

static size_t check_lamps(int i, const town *made, const cnb_mesh *mesh) {
    const size_t count = mesh->furniture.lamps.count;
    for (size_t index = 0; index < count; index += stride_for(count)) {
        const cnb_lamp *lamp = &mesh->furniture.lamps.items[index];
        const point at = world_point(mesh, lamp->foot);
        const double reach = 0.1 * lamp->reach_dm / CNB_HEADING_STEPS;
        const point head = {at.x + reach * lamp->heading[0], at.y + reach * lamp->heading[1]};
        const bool has_sidewalk = made->city->params.sidewalk_width_m > 0.2;
        REQUIRE((is_on_paving(mesh, lamp->foot, true) || !has_sidewalk) && clearance(&made->footprints, at) > 0 &&
                    clearance(&made->carriageways, at) > -0.02,
                "case %d: a lamp at %.1f,%.1f is not on the sidewalk", i, at.x, at.y);
        REQUIRE(clearance(&made->carriageways, head) < 0.01, "case %d: a lamp at %.1f,%.1f faces away", i, at.x, at.y);
        const cnb_light *light = &mesh->furniture.lights.items[mesh->furniture.lights.count - count + index];
        REQUIRE(distance(world_point(mesh, light->at), head) < 0.1 &&
                    fabs(light->at[2] - lamp->foot[2] - 0.1 * lamp->height_dm) < 0.2,
                "case %d: a lamp at %.1f,%.1f has no light", i, at.x, at.y);
    }
    return count;
}

static size_t check_cars(int i, const town *made, const cnb_mesh *mesh) {
    const size_t count = mesh->furniture.cars.count;
    for (size_t index = 0; index < count; index += stride_for(count)) {
        const cnb_car *car = &mesh->furniture.cars.items[index];
        const point at = world_point(mesh, car->at);
        REQUIRE(is_on_paving(mesh, car->at, false) || is_on_dry_land(mesh, car->at, 0.5),
                "case %d: a car at %.1f,%.1f is off the ground", i, at.x, at.y);
        for (int end = -1; end <= 1; end += 2) {
            const double reach = end * 0.5 * (CNB_CAR_LENGTH_M - CNB_CAR_WIDTH_M) / CNB_HEADING_STEPS;
            const point axle = {at.x + reach * car->heading[0], at.y + reach * car->heading[1]};
            REQUIRE(clearance(&made->footprints, axle) > 0.5 * CNB_CAR_WIDTH_M,
                    "case %d: a car at %.1f,%.1f is in a building", i, at.x, at.y);
        }
        for (const cnb_car *other = mesh->furniture.cars.items; other < mesh->furniture.cars.items + count; other++)
            REQUIRE(other == car || distance(world_point(mesh, other->at), at) > CNB_CAR_WIDTH_M,
                    "case %d: two cars are at %.1f,%.1f", i, at.x, at.y);
    }
    return count;
}

static size_t check_yards(int i, const town *made, const cnb_mesh *mesh) {
    const size_t count = mesh->furniture.yards.count;
    for (size_t index = 0; index < count; index += stride_for(count)) {
        const cnb_yard *yard = &mesh->furniture.yards.items[index];
        float middle[3];
        for (int axis = 0; axis < 3; axis++)
            middle[axis] = yard->first_corner[axis] + 0.005f * (float)yard->corners_cm[1][axis];
        const point at = world_point(mesh, middle);
        REQUIRE(is_on_dry_land(mesh, middle, 0.7), "case %d: a yard at %.1f,%.1f is off the ground", i, at.x, at.y);
    }
    return count;
}

/* Each preset, and then as many cities with odd roads and lots. */
static void furniture_stands_on_the_ground_and_clear_of_buildings_roads_and_water(void **state) {
    size_t (*const checks[])(int, const town *, const cnb_mesh *) = {check_trees, check_lamps, check_cars, check_yards};
    size_t seen[CNB_COUNT_OF(checks)] = {0};
    for (int i = 0; i < case_count(3 * CNB_PRESET_COUNT / 2); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = i / CNB_PRESET_COUNT % 2 ? random_params(&random) : cnb_params_preset(i % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.buildings = 1500;
        params.land_cells = 96;
        cnb_city *city = city_if_it_fits(&params);
        if (!city)
            continue;
        town made = town_from(city, CNB_DETAIL_FULL);
        for (size_t check = 0; check < CNB_COUNT_OF(checks); check++)
            for (size_t page = 0; page < made.page_count; page++)
                seen[check] += checks[check](i, &made, &made.pages[page]);
        free_town(&made);
    }
    for (size_t check = 0; check < CNB_COUNT_OF(checks); check++)
        assert_true(seen[check] > 1000);
}

typedef struct {
    double all, snowy, kinds[TREE_KINDS]; /* the first is a count, and the others are shares of it */
} census;

static census count_trees(const char *words) {
    town made = town_of(words, CNB_DETAIL_FULL);
    census found = {0};
    for (size_t page = 0; page < made.page_count; page++)
        found.all += (double)made.pages[page].furniture.trees.count;
    for (const cnb_mesh *mesh = made.pages; mesh < made.pages + made.page_count; mesh++) {
        for (size_t i = 0; i < mesh->furniture.trees.count; i++) {
            found.kinds[mesh->furniture.trees.items[i].kind] += 1 / found.all;
            found.snowy += (mesh->furniture.trees.items[i].snow > 128) / found.all;
        }
    }
    free_town(&made);
    return found;
}

#define IN_CLIMATE(celsius, moisture)                                                                                  \
    "preset=suburbia buildings=2k land_cells=96 north_temperature=" celsius " south_temperature=" celsius              \
    " moisture=" moisture

static void trees_suit_the_climate(void **state) {
    const census mild = count_trees(IN_CLIMATE("13", "0.55")), cool = count_trees(IN_CLIMATE("2", "0.55")),
                 frozen = count_trees(IN_CLIMATE("-9", "0.55")), tropical = count_trees(IN_CLIMATE("28", "0.8")),
                 desert = count_trees(IN_CLIMATE("28", "0.05"));
    assert_true(mild.kinds[CNB_TREE_BROADLEAF] > 0.6 && mild.kinds[CNB_TREE_PALM] == 0 && mild.snowy == 0);
    assert_true(cool.kinds[CNB_TREE_CONIFER] > 0.8 && cool.snowy == 0);
    assert_true(frozen.kinds[CNB_TREE_CONIFER] > 0.8 && frozen.kinds[CNB_TREE_BROADLEAF] == 0 && frozen.snowy > 0.99);
    assert_true(tropical.kinds[CNB_TREE_PALM] > 0.05 && tropical.kinds[CNB_TREE_CONIFER] == 0);
    assert_true(desert.kinds[CNB_TREE_PALM] + desert.kinds[CNB_TREE_SHRUB] > 0.8);
    assert_true(mild.all > 4 * 2000 && desert.all < mild.all / 2 && tropical.all > mild.all);
}

#define SAME_ITEMS(a, b)                                                                                               \
    ((a).count == (b).count && (!(a).count || !memcmp((a).items, (b).items, (a).count * sizeof *(a).items)))

/* One mesh is used again and again, in the other order, for a city that another number of threads made. */
static void a_district_gets_the_same_furniture_every_time(void **state) {
    town first = town_of("buildings=6k land_cells=96 threads=1", CNB_DETAIL_FULL);
    cnb_city *again = city_of("buildings=6k land_cells=96 threads=3");
    cnb_mesh mesh = {0};
    for (size_t district = again->tables.districts.count; district-- > 0;) {
        EXPECT_OK(cnb_mesh_district(again, district, CNB_DETAIL_FULL, &mesh, &error));
        const cnb_furniture *a = &first.pages[district].furniture, *b = &mesh.furniture;
        assert_true(SAME_ITEMS(a->trees, b->trees) && SAME_ITEMS(a->lamps, b->lamps) && SAME_ITEMS(a->cars, b->cars) &&
                    SAME_ITEMS(a->yards, b->yards) && SAME_ITEMS(a->lights, b->lights));
    }
    cnb_mesh_free(&mesh);
    cnb_city_free(again);
    free_town(&first);
}

static size_t bytes_of(const cnb_furniture *furniture) {
    return furniture->trees.count * sizeof(cnb_tree) + furniture->lamps.count * sizeof(cnb_lamp) +
           furniture->cars.count * sizeof(cnb_car) + furniture->yards.count * sizeof(cnb_yard) +
           furniture->lights.count * sizeof(cnb_light);
}

static void only_full_detail_has_furniture(void **state) {
    town made = town_of("buildings=2k land_cells=96", CNB_DETAIL_MASSES);
    for (size_t page = 0; page < made.page_count; page++)
        assert_int_equal(bytes_of(&made.pages[page].furniture), 0);
    free_town(&made);
}

static void the_estimate_of_its_bytes_errs_low(void **state) {
    cnb_mesh mesh = {0};
    for (int preset = 0; preset < CNB_PRESET_COUNT; preset++) {
        cnb_params params = cnb_params_preset(preset);
        params.buildings = 20000;
        params.land_cells = 96;
        cnb_city *city = city_from(&params);
        size_t likely = 0, real = 0;
        for (size_t district = 0; district < city->tables.districts.count; district++) {
            EXPECT_OK(cnb_mesh_district(city, district, CNB_DETAIL_FULL, &mesh, &error));
            likely += cnb_likely_furniture_bytes(&city->tables, district);
            real += bytes_of(&mesh.furniture);
        }
        REQUIRE(likely < real && 3 * likely > real, "%s takes %zu bytes, and not %zu", cnb_presets[preset].name, real,
                likely);
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(furniture_stands_on_the_ground_and_clear_of_buildings_roads_and_water),
        cmocka_unit_test(trees_suit_the_climate),
        cmocka_unit_test(a_district_gets_the_same_furniture_every_time),
        cmocka_unit_test(only_full_detail_has_furniture),
        cmocka_unit_test(the_estimate_of_its_bytes_errs_low),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
