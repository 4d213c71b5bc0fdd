/* The named views, which need no device. */
#include "support/geometry.h"
#include "support/support.h"

#include <conurb/camera.h>
#include <conurb/mesh.h>
#include <conurb/skyline.h>

#include <math.h>

static cnb_camera named_view(const cnb_city *city, cnb_camera_id name) {
    cnb_params params = city->params;
    params.camera = name;
    return cnb_camera_for(city, &params, 0);
}

static point level_point(const double at_m[3]) {
    return (point){at_m[0], at_m[1]};
}

static double radians_up(const cnb_camera *view, point at, double z_m) {
    return atan2(z_m - view->eye_m[2], distance(level_point(view->eye_m), at));
}

/* The roofs by the downtown are in the skyline view, and no wall stands close before the street view. */
static void expect_clear_views(const cnb_city *city, point downtown) {
    const cnb_camera skyline = named_view(city, CNB_CAMERA_SKYLINE), street = named_view(city, CNB_CAMERA_STREET);
    const double top = radians_up(&skyline, downtown, skyline.look_m[2]) + skyline.vertical_fov / 2;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_buildings rows = cnb_district_rows(&city->tables, d).buildings;
        for (size_t row = 0; row < rows.count; row++) {
            const quad shape = building_quad(&rows, row);
            const double roof_m = 0.001 * rows.z_mm[row] + 0.1 * rows.height_dm[row];
            assert_true(distance(shape.corners[0], downtown) > 300 ||
                        radians_up(&skyline, shape.corners[0], roof_m) < top);
            assert_true(distance_from_quad(&shape, level_point(street.eye_m), level_point(street.look_m)) > 0);
        }
    }
    assert_true(distance(level_point(street.eye_m), downtown) - distance(level_point(street.look_m), downtown) > 70);
}

static void named_views_show_the_downtown(void **state) {
    static const cnb_preset_id presets[] = {CNB_METROPOLIS, CNB_MANHATTAN, CNB_CITYSCAPE};
    static const cnb_camera_id from_above[] = {CNB_CAMERA_SKYLINE, CNB_CAMERA_OBLIQUE, CNB_CAMERA_AERIAL,
                                               CNB_CAMERA_FLYBY};
    for (int seed = 0; seed < case_count(18); seed++) {
        cnb_params params = cnb_params_preset(presets[seed % CNB_COUNT_OF(presets)]);
        params.seed = (uint64_t)seed;
        params.buildings = 15000;
        cnb_city *city = city_from(&params);
        const point downtown = {cnb_downtown_of(&city->tables).x_m, cnb_downtown_of(&city->tables).y_m};
        for (size_t i = 0; i < CNB_COUNT_OF(from_above); i++) {
            const cnb_camera view = named_view(city, from_above[i]);
            assert_true(distance(level_point(view.look_m), downtown) < 0.01);
        }
        expect_clear_views(city, downtown);
        cnb_city_free(city);
    }
}

static point placed(const cnb_mesh *mesh, const float at[3]) {
    return (point){0.001 * mesh->origin.x_mm + at[0], 0.001 * mesh->origin.y_mm + at[1]};
}

/* Returns how many halves of a road the eye stands by the middle of. */
static int expect_eye_height_and_no_car(const cnb_mesh *mesh, const cnb_camera *view) {
    const point eye = level_point(view->eye_m);
    int halves = 0;
    for (size_t i = 0; i < mesh->half_roads.count; i++) {
        const cnb_half_road *road = &mesh->half_roads.items[i];
        const point from = placed(mesh, road->centre[0]), to = placed(mesh, road->centre[1]);
        if (distance_to_segment(eye, from, to) > 1.6 || distance(from, to) < 1)
            continue;
        const double share = distance(from, eye) / (distance(from, eye) + distance(eye, to));
        const double z_m = road->centre[0][2] + share * (road->centre[1][2] - road->centre[0][2]);
        assert_true(fabs(view->eye_m[2] - 0.001 * mesh->origin.z_mm - z_m - 1.7) < 0.1);
        halves++;
    }
    for (size_t i = 0; i < mesh->furniture.cars.count; i++)
        assert_true(distance(eye, placed(mesh, mesh->furniture.cars.items[i].at)) > 2);
    return halves;
}

static void the_street_view_stands_on_the_road_and_sees_far(void **state) {
    for (int seed = 1; seed <= case_count(8); seed++) {
        cnb_params params = params_from("preset=desert buildings=2k");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        const cnb_camera view = named_view(city, CNB_CAMERA_STREET);
        cnb_mesh mesh = {0};
        int halves = 0;
        for (size_t d = 0; d < city->tables.districts.count; d++) {
            EXPECT_OK(cnb_mesh_district(city, d, CNB_DETAIL_FULL, &mesh, &error));
            halves += expect_eye_height_and_no_car(&mesh, &view);
            const cnb_buildings rows = cnb_district_rows(&city->tables, d).buildings;
            for (size_t row = 0; row < rows.count; row++) {
                const quad shape = building_quad(&rows, row);
                assert_true(distance_from_quad(&shape, level_point(view.eye_m), level_point(view.look_m)) > 0);
            }
        }
        assert_true(halves > 0);
        cnb_mesh_free(&mesh);
        cnb_city_free(city);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(named_views_show_the_downtown),
                                       cmocka_unit_test(the_street_view_stands_on_the_road_and_sees_far)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
