#include "render/stage.h"

#include <math.h>

typedef struct {
    double x, y, z;
} vector;

static vector minus(vector a, vector b) {
    return (vector){a.x - b.x, a.y - b.y, a.z - b.z};
}

static vector crossed(vector a, vector b) {
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static double dotted(vector a, vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static vector ray_through(const cnb_camera *camera, double column, double row) {
    const double *eye = camera->eye_m, *look = camera->look_m;
    const double flat = hypot(look[0] - eye[0], look[1] - eye[1]), pitch = atan2(look[2] - eye[2], flat);
    const point ahead = {(look[0] - eye[0]) / flat, (look[1] - eye[1]) / flat};
    const double scale = 2 * tan(camera->vertical_fov / 2) / HEIGHT;
    const double right = (column - WIDTH / 2.0) * scale, up = (HEIGHT / 2.0 - row) * scale,
                 forward = cos(pitch) - up * sin(pitch);
    return (vector){forward * ahead.x + right * ahead.y, forward * ahead.y - right * ahead.x,
                    sin(pitch) + up * cos(pitch)};
}

/* Whether a ray from the origin passes through any triangle. */
static bool ray_hits(const vector (*triangles)[3], size_t count, vector ray) {
    for (size_t i = 0; i < count; i++) {
        bool is_inside = true;
        for (int side = 0; side < 3; side++)
            is_inside &= dotted(ray, crossed(triangles[i][side], triangles[i][(side + 1) % 3])) < 0;
        if (is_inside)
            return true;
    }
    return false;
}

enum { MOST_TRIANGLES = 2000 };

static size_t triangles_from_eye(const cnb_city *city, const cnb_camera *camera, vector (*triangles)[3],
                                 unsigned *solids) {
    cnb_mesh mesh = {0};
    size_t count = 0;
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        EXPECT_OK(cnb_mesh_district(city, district, CNB_DETAIL_MASSES, &mesh, &error));
        const vector eye = {camera->eye_m[0] - 0.001 * mesh.origin.x_mm, camera->eye_m[1] - 0.001 * mesh.origin.y_mm,
                            camera->eye_m[2] - 0.001 * mesh.origin.z_mm};
        for (size_t part = 0; part < mesh.parts.count; part++) {
            cnb_part_surface surface;
            cnb_surface_of_part(&mesh.parts.items[part], &surface);
            *solids |= 1U << mesh.parts.items[part].solid;
            for (size_t i = 0; i < surface.index_count && count / 3 < MOST_TRIANGLES; i++, count++) {
                const float *at = surface.vertices[surface.indices[i]];
                triangles[count / 3][count % 3] = minus((vector){at[0], at[1], at[2]}, eye);
            }
        }
    }
    cnb_mesh_free(&mesh);
    return count / 3;
}

static cnb_city *lone_building(int view) {
    static const int16_t shapes[2][4][2] = {{{-900, -600}, {700, -800}, {900, 600}, {-700, 800}},
                                            {{-400, -700}, {300, -700}, {1300, 700}, {-1200, 700}}};
    static const uint8_t styles[] = {CNB_TENEMENT,    CNB_GLASS_CYLINDER,  CNB_STONE_TIERS, CNB_PAGODA,
                                     CNB_OLD_TERRACE, CNB_MANSARD_TERRACE, CNB_GLASS_TIERS};
    cnb_city *city = city_of("buildings=1 relief=0 hills=0 rivers=0");
    const cnb_buildings *building = &city->tables.buildings;
    assert_int_equal(building->count, 1);
    building->height_dm[0] = 200;
    building->z_mm[0] += 1000; /* clear of the yard */
    building->floors[0] = 6;
    building->plinth_dm[0] = 0;
    building->style[0] = styles[view % CNB_COUNT_OF(styles)];
    for (int c = 0; c < 4; c++) {
        building->dx_cm[c][0] = shapes[view % 2][c][0];
        building->dy_cm[c][0] = shapes[view % 2][c][1];
    }
    return city;
}

static int set_plain_stage(void **state) {
    static stage shared;
    shared.params =
        params_from("resolution=320x180 validation=on fog=0 detail=masses shadows=off ambient_occlusion=off");
    EXPECT_OK(cnb_renderer_create(&shared.params, &shared.renderer, &error));
    *state = &shared;
    return 0;
}

/* Shaders draw only some faces, so from every side a building's pixels must be just those that its mesh covers. */
static void a_building_covers_what_its_mesh_does_from_every_side(void **state) {
    static shot with, without;
    static vector triangles[MOST_TRIANGLES][3];
    unsigned solids = 0;
    for (int view = 0; view < 14; view++) {
        cnb_city *city = lone_building(view);
        const cnb_buildings *building = &city->tables.buildings;
        const double x = 0.001 * building->x_mm[0], y = 0.001 * building->y_mm[0], angle = view * 0.9;
        const cnb_camera camera = {{x + 50 * cos(angle), y + 50 * sin(angle), view % 3 ? 45 : 5}, {x, y, 10}, 0.8};
        const size_t count = triangles_from_eye(city, &camera, triangles, &solids);
        take(with_city(state, city), "frustum", camera, &with);
        building->z_mm[0] = -100000;
        EXPECT_OK(cnb_renderer_load(((stage *)*state)->renderer, city, (cnb_progress){0}, &error));
        take(*state, "frustum", camera, &without);

        size_t covered = 0, wrong = 0;
        for (size_t pixel = (size_t)view; pixel < PIXELS; pixel += 5) {
            const size_t row = pixel / WIDTH;
            const bool changed = memcmp(with.pixels[pixel], without.pixels[pixel], 4) != 0;
            wrong += changed !=
                     ray_hits(triangles, count, ray_through(&camera, (double)(pixel % WIDTH) + 0.5, (double)row + 0.5));
            covered += changed;
        }
        REQUIRE(covered > 400 && wrong <= 4, "view %d: %zu of %zu pixels are wrong", view, wrong, covered);
    }
    assert_int_equal(solids, (1 << CNB_SOLIDS) - 1);
}

static void each_facade_mode_adds_to_the_last(void **state) {
    static shot shots[CNB_FACADE_COUNT];
    stage *set = with_city(state, lone_building(0));
    const cnb_buildings *building = &set->city->tables.buildings;
    const double x = 0.001 * building->x_mm[0], y = 0.001 * building->y_mm[0];
    for (int mode = 0; mode < CNB_FACADE_COUNT; mode++) {
        set->params.facade = mode;
        take(set, "frustum", (cnb_camera){{x - 9, y - 12, 9}, {x, y - 6, 9}, 0.7}, &shots[mode]);
        assert_true(mode == 0 || count_differing(&shots[mode], &shots[mode - 1], 8) > PIXELS / 100);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_building_covers_what_its_mesh_does_from_every_side),
        cmocka_unit_test(each_facade_mode_adds_to_the_last),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_plain_stage, NULL);
}
