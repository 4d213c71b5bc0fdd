#include "support/geometry.h"
#include "support/support.h"

#include "mesh/delaunay.h"

#include <conurb/mesh.h>

#include <math.h>

typedef struct {
    double x, y, z;
} place;

typedef struct {
    place corners[4];
    uint32_t material;
} face;

/* Patches, and then tiles, in metres from the city's centre. */
static face face_of(const cnb_mesh *mesh, size_t index) {
    const bool is_patch = index < mesh->patches.count;
    const cnb_ground_corner *tile = is_patch ? NULL : mesh->tiles.items[index - mesh->patches.count].corners;
    face found = {.material = is_patch ? mesh->patches.items[index].material : tile->material};
    for (int c = 0; c < 4; c++) {
        const float *at = is_patch ? mesh->patches.items[index].corners[c] : tile[c].at;
        found.corners[c] = (place){0.001 * mesh->origin.x_mm + at[0], 0.001 * mesh->origin.y_mm + at[1],
                                   0.001 * mesh->origin.z_mm + at[2]};
    }
    return found;
}

static size_t count_faces(const cnb_mesh *mesh) {
    return mesh->patches.count + mesh->tiles.count;
}

static point flat(place at) {
    return (point){at.x, at.y};
}

/* The sum of its blocks' faces, measured to the centre lines. */
static double district_area(const cnb_tables *rows) {
    double twice = 0;
    for (size_t block = 0; block < rows->blocks.count; block++) {
        const uint16_t *node = rows->kerbs.node + rows->blocks.kerb_first[block];
        for (size_t i = 1; i + 1 < rows->blocks.kerb_count[block]; i++)
            twice += winding(node_point(&rows->nodes, node[0]), node_point(&rows->nodes, node[i]),
                             node_point(&rows->nodes, node[i + 1]));
    }
    return twice / 2;
}

/* A deck's top and underside cancel out, which leaves the ground beneath. */
static double area_facing_up(const cnb_city *city, const cnb_mesh *mesh) {
    double area = 0;
    for (size_t i = 0; i < count_faces(mesh); i++) {
        const face part = face_of(mesh, i);
        for (int corner = 1; corner < 3; corner++) {
            const point a = flat(part.corners[0]), b = flat(part.corners[corner]), c = flat(part.corners[corner + 1]);
            const double longest = fmax(distance(a, b), fmax(distance(b, c), distance(c, a)));
            if (winding(a, b, c) < -(0.03 + 2e-7 * hypot(a.x, a.y)) * longest &&
                part.material != CNB_MATERIAL_CONCRETE) {
                print_params(&city->params);
                fail_msg("a face of material %u is upside down at %.1f,%.1f", part.material, a.x, a.y);
            }
            area += winding(a, b, c) / 2;
        }
    }
    return area;
}

static cnb_city *varied_city(int i) {
    test_random random = {(uint64_t)i << 32};
    cnb_params params = i % 4 ? random_params(&random) : cnb_params_preset(i / 4 % CNB_PRESET_COUNT);
    if (i % 4 == 1)
        randomise_land(&random, &params);
    params.seed = (uint64_t)i;
    params.land_cells = 128;
    params.buildings = i % 4 ? 3000 : 20000;
    return city_if_it_fits(&params);
}

/* Signed areas must add up to the district's. If hardly any is negative, nothing overlaps and nothing is missing. */
static void surfaces_tile_each_district_facing_up(void **state) {
    cnb_mesh mesh = {0};
    for (int i = 0; i < case_count(60); i++) {
        cnb_city *city = varied_city(i);
        for (size_t district = 0; city && district < city->tables.districts.count; district++) {
            EXPECT_OK(cnb_mesh_district(&city->tables, district, &mesh, &error));
            const cnb_tables rows = cnb_district_rows(&city->tables, district);
            const double area = area_facing_up(city, &mesh);
            REQUIRE(fabs(area - district_area(&rows)) < 1e-4 * area + 10, "case %d covers %f of %f", i, area,
                    district_area(&rows));
        }
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

typedef struct {
    place eye, way;
    bool has_hit;
} sight;

/* Möller and Trumbore's test, for a ray that meets a triangle's front. */
static bool meets(const sight *ray, place a, place b, place c) {
    const place u = {b.x - a.x, b.y - a.y, b.z - a.z}, v = {c.x - a.x, c.y - a.y, c.z - a.z}, w = ray->way;
    const place s = {ray->eye.x - a.x, ray->eye.y - a.y, ray->eye.z - a.z};
    const place p = {w.y * v.z - w.z * v.y, w.z * v.x - w.x * v.z, w.x * v.y - w.y * v.x};
    const place q = {s.y * u.z - s.z * u.y, s.z * u.x - s.x * u.z, s.x * u.y - s.y * u.x};
    const double facing = u.x * p.x + u.y * p.y + u.z * p.z;
    const double along_u = s.x * p.x + s.y * p.y + s.z * p.z, along_v = w.x * q.x + w.y * q.y + w.z * q.z;
    return facing > 0 && along_u >= 0 && along_v >= 0 && along_u + along_v <= facing;
}

static void cast(const cnb_mesh *mesh, sight *rays, size_t count) {
    for (size_t i = 0; i < count_faces(mesh); i++) {
        const face part = face_of(mesh, i);
        const place *c = part.corners;
        const double reach =
            60 + distance(flat(c[0]), flat(c[1])) + distance(flat(c[0]), flat(c[2])) + distance(flat(c[0]), flat(c[3]));
        for (sight *ray = rays; ray < rays + count; ray++)
            if (!ray->has_hit && fabs(ray->eye.x - c[0].x) < reach && fabs(ray->eye.y - c[0].y) < reach)
                ray->has_hit = meets(ray, c[0], c[1], c[2]) || meets(ray, c[0], c[2], c[3]);
    }
}

/* Aimed at a slant at the roads' edges, where districts meet each other and the country. */
static void aim_at_seams(const cnb_tables *city, test_random *random, sight *rays, size_t count) {
    for (sight *ray = rays; ray < rays + count; ray++) {
        const cnb_tables rows = cnb_district_rows(city, random_bits(random) % city->districts.count);
        const size_t kerb = random_bits(random) % rows.kerbs.count, node = rows.kerbs.node[kerb];
        const double side = random_between(random, -1.2, 1.2);
        const place eye = {
            0.001 * rows.nodes.x_mm[node] + 0.01 * side * rows.kerbs.back_dx_cm[kerb] + random_between(random, -2, 2),
            0.001 * rows.nodes.y_mm[node] + 0.01 * side * rows.kerbs.back_dy_cm[kerb] + random_between(random, -2, 2),
            0.001 * rows.nodes.z_mm[node]};
        *ray = (sight){eye, {random_between(random, -0.8, 0.8), random_between(random, -0.8, 0.8), -1}};
    }
}

static void no_ray_slips_between_districts_and_country(void **state) {
    enum { RAYS = 400 };
    static sight rays[RAYS];
    cnb_mesh mesh = {0};
    for (int i = 0; i < case_count(2 * CNB_PRESET_COUNT); i++) {
        cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.buildings = 4000;
        params.land_cells = 96;
        cnb_city *city = city_from(&params);
        aim_at_seams(&city->tables, &(test_random){(uint64_t)i << 32}, rays, RAYS);
        cnb_country *country;
        EXPECT_OK(cnb_country_create(city, cnb_kernels_for(CNB_ISA_BEST, &error), &country, &error));
        const size_t districts = city->tables.districts.count;
        for (size_t part = 0; part < districts + cnb_country_parts(country); part++) {
            EXPECT_OK(part < districts ? cnb_mesh_district(&city->tables, part, &mesh, &error)
                                       : cnb_mesh_country(country, part - districts, &mesh, &error));
            area_facing_up(city, &mesh);
            cast(&mesh, rays, RAYS);
        }
        for (const sight *ray = rays; ray < rays + RAYS; ray++)
            REQUIRE(ray->has_hit, "case %d has a gap near %.2f,%.2f", i, ray->eye.x, ray->eye.y);
        cnb_country_free(country);
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

static double drawn_z_m(const cnb_mesh *mesh, point at) {
    for (size_t i = mesh->patches.count; i < count_faces(mesh); i++) {
        const face part = face_of(mesh, i);
        for (int corner = 1; corner < 3; corner++) {
            const place a = part.corners[0], b = part.corners[corner], c = part.corners[corner + 1];
            const double of_a = winding(flat(b), flat(c), at), of_b = winding(flat(c), flat(a), at),
                         of_c = winding(flat(a), flat(b), at);
            if (of_a >= 0 && of_b >= 0 && of_c >= 0 && of_a + of_b + of_c > 0)
                return (of_a * a.z + of_b * b.z + of_c * c.z) / (of_a + of_b + of_c);
        }
    }
    return NAN;
}

static void buildings_meet_the_ground_that_is_drawn(void **state) {
    cnb_mesh mesh = {0};
    for (int i = 0; i < case_count(CNB_PRESET_COUNT); i++) {
        cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.buildings = 2000;
        cnb_city *city = city_from(&params);
        for (size_t district = 0; district < city->tables.districts.count; district++) {
            EXPECT_OK(cnb_mesh_district(&city->tables, district, &mesh, &error));
            const cnb_buildings rows = cnb_district_rows(&city->tables, district).buildings;
            for (size_t row = 0; row < 4 * rows.count; row++) {
                const point at = building_quad(&rows, row / 4).corners[row % 4];
                const int32_t floor_mm = rows.z_mm[row / 4];
                const double below_floor_m = 0.001 * floor_mm - drawn_z_m(&mesh, at);
                REQUIRE(below_floor_m > -1.25 && below_floor_m <= mesh.prisms.items[row / 4].plinth_m,
                        "case %d: the ground is %.2f m below the floor at %.1f,%.1f", i, below_floor_m, at.x, at.y);
            }
        }
        cnb_city_free(city);
    }
    cnb_mesh_free(&mesh);
}

static void every_building_becomes_a_prism_in_its_place(void **state) {
    cnb_city *city = city_of("buildings=5k");
    cnb_mesh mesh = {0};
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        EXPECT_OK(cnb_mesh_district(&city->tables, district, &mesh, &error));
        const cnb_buildings buildings = cnb_district_rows(&city->tables, district).buildings;
        assert_int_equal(mesh.prisms.count, buildings.count);
        for (size_t row = 0; row < buildings.count; row++) {
            const cnb_prism *prism = &mesh.prisms.items[row];
            assert_int_equal(prism->height_dm, buildings.height_dm[row]);
            assert_int_equal(prism->style, buildings.style[row]);
            for (int c = 0; c < 4; c++) {
                const point corner = {0.001 * mesh.origin.x_mm + prism->base[0] + 0.01 * prism->corners_cm[c][0],
                                      0.001 * mesh.origin.y_mm + prism->base[1] + 0.01 * prism->corners_cm[c][1]};
                assert_true(distance(corner, building_quad(&buildings, row).corners[c]) < 0.001);
            }
        }
    }
    cnb_mesh_free(&mesh);
    cnb_city_free(city);
}

static bool has_fixed_path(const cnb_delaunay *mesh, uint32_t from, uint32_t to) {
    const cnb_point_cm a = mesh->vertices.items[from].at, b = mesh->vertices.items[to].at;
    int64_t covered = 0;
    for (uint32_t edge = 0; edge < mesh->edges.count; edge++) {
        const cnb_point_cm p = cnb_edge_start(mesh, edge), q = cnb_edge_start(mesh, cnb_next_edge(edge));
        if (mesh->edges.items[edge].is_fixed && cnb_turn(a, b, p) == 0 && cnb_turn(a, b, q) == 0 && q.y > p.y)
            covered += q.y - p.y;
    }
    return covered == b.y - a.y;
}

/* On so small a grid, points repeat, fall on edges, and lie on one circle all the time. */
static void a_triangulation_keeps_its_area_and_its_fixed_edges(void **state) {
    cnb_delaunay mesh = {0};
    for (int i = 0; i < case_count(300); i++) {
        test_random random = {(uint64_t)i << 32};
        const int32_t side = i % 2 ? 12 : 1 << 29;
        uint32_t from, to;
        assert_true(cnb_delaunay_start(&mesh, (cnb_point_cm){-1, -1}, (cnb_point_cm){side + 1, side + 1}));
        for (int n = 0; n < 120; n++) {
            const cnb_point_cm at = {(int32_t)random_between(&random, 0, side),
                                     (int32_t)random_between(&random, 0, side)};
            assert_true(cnb_delaunay_add(&mesh, at, &from) && cnb_same_point(mesh.vertices.items[from].at, at));
            if (n == 60)
                assert_true(cnb_delaunay_add(&mesh, (cnb_point_cm){at.x, 0}, &from) &&
                            cnb_delaunay_add(&mesh, (cnb_point_cm){at.y, side}, &to) &&
                            cnb_delaunay_fix(&mesh, from, to) && has_fixed_path(&mesh, from, to));
        }
        int64_t twice_area = 0;
        for (uint32_t edge = 0; edge < mesh.edges.count; edge++) {
            const uint32_t twin = mesh.edges.items[edge].twin, next = cnb_next_edge(edge);
            const int64_t turn = cnb_turn(cnb_edge_start(&mesh, edge), cnb_edge_start(&mesh, next),
                                          cnb_edge_start(&mesh, cnb_edge_before(edge)));
            assert_true(turn > 0);
            assert_true(twin == CNB_NO_EDGE || (mesh.edges.items[twin].twin == edge &&
                                                mesh.edges.items[twin].from == mesh.edges.items[next].from));
            twice_area += edge % 3 ? 0 : turn;
        }
        assert_true(twice_area == 2LL * (side + 2) * (side + 2));
    }
    cnb_delaunay_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(surfaces_tile_each_district_facing_up),
        cmocka_unit_test(every_building_becomes_a_prism_in_its_place),
        cmocka_unit_test(no_ray_slips_between_districts_and_country),
        cmocka_unit_test(buildings_meet_the_ground_that_is_drawn),
        cmocka_unit_test(a_triangulation_keeps_its_area_and_its_fixed_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
