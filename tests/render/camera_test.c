/* The named views, which need no device. */
#include "support/geometry.h"
#include "support/support.h"

#include <conurb/camera.h>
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

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(named_views_show_the_downtown)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
