#include <conurb/camera.h>
#include <conurb/mesh.h>
#include <conurb/skyline.h>

#include <math.h>
#include <string.h>

#define DEGREES (M_PI / 180)
#define EYE_HEIGHT_M 1.7
#define LONG_VIEW_M 500.0
/* A street that ends sooner than this shows mostly a wall. */
#define SHORT_VIEW_M 200.0
#define MILD_CELSIUS 14.0
#define CHILL_SPAN_CELSIUS 26.0
/* Views from the air come from the south-south-west, which shows one wall in the sun and one in shade. */
#define APPROACH (243 * DEGREES)

static cnb_camera facing_centre(double bearing, double distance_m, double height_m, double look_height_m) {
    return (cnb_camera){
        {distance_m * cos(bearing), distance_m * sin(bearing), height_m}, {0, 0, look_height_m}, 45 * DEGREES};
}

/* Named views are worked out around the downtown, as if that were the centre. */
static cnb_camera moved_to_downtown(const cnb_city *city, cnb_camera camera) {
    const double downtown_m[] = {0.001 * city->tables.world.downtown_x_mm[0],
                                 0.001 * city->tables.world.downtown_y_mm[0]};
    for (int axis = 0; axis < 2; axis++) {
        camera.eye_m[axis] += downtown_m[axis];
        camera.look_m[axis] += downtown_m[axis];
    }
    return camera;
}

static double land_z_m(const cnb_city *city, double x_m, double y_m) {
    const cnb_world *world = &city->tables.world;
    return 0.001 * city->tables.land.z_mm[cnb_land_row_at(world, x_m + 0.001 * world->downtown_x_mm[0],
                                                          y_m + 0.001 * world->downtown_y_mm[0])];
}

/* Lifts a view of the centre on to the land there, and then clear of any hill that would hide the centre. */
static cnb_camera above_land(const cnb_city *city, cnb_camera camera) {
    const double centre_m = land_z_m(city, 0, 0), clearance_m = 0.6 * camera.eye_m[2];
    camera.look_m[2] += centre_m;
    camera.eye_m[2] += centre_m;
    for (int step = 8; step <= 32; step++) {
        const double share = step / 32.0, z_m = land_z_m(city, share * camera.eye_m[0], share * camera.eye_m[1]);
        camera.eye_m[2] = fmax(camera.eye_m[2], centre_m + (z_m - centre_m) / share + clearance_m);
    }
    return camera;
}

static double radius_of(const cnb_city *city) {
    const cnb_extent extent = cnb_city_extent(&city->tables);
    return fmax(extent.east - extent.west, extent.north - extent.south) / 2;
}

/* The land within `reach_m` of a circle, whose centre is given from the downtown. */
typedef struct {
    double x_m, y_m, radius_m, reach_m;
} ring;

static bool is_on_ring(const cnb_city *city, ring band, int32_t x_mm, int32_t y_mm) {
    const cnb_world *world = &city->tables.world;
    const double x_m = 0.001 * ((double)x_mm - world->downtown_x_mm[0]) - band.x_m;
    const double y_m = 0.001 * ((double)y_mm - world->downtown_y_mm[0]) - band.y_m;
    return fabs(sqrt(x_m * x_m + y_m * y_m) - band.radius_m) < band.reach_m;
}

static bool may_touch_ring(const cnb_city *city, ring band, size_t district) {
    band.reach_m += 1.4 * city->params.district_size_m;
    return is_on_ring(city, band, city->tables.districts.x_mm[district], city->tables.districts.y_mm[district]);
}

/* How far above the downtown's ground its highest roof is. */
static double tallest_on_ring(const cnb_city *city, ring band) {
    const double centre_m = land_z_m(city, 0, 0);
    double tallest_m = 0;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        if (!may_touch_ring(city, band, d))
            continue;
        const cnb_buildings rows = cnb_district_rows(&city->tables, d).buildings;
        for (size_t i = 0; i < rows.count; i++) {
            const double roof_m = 0.001 * rows.z_mm[i] + 0.1 * rows.height_dm[i] - centre_m;
            if (roof_m > tallest_m && is_on_ring(city, band, rows.x_mm[i], rows.y_mm[i]))
                tallest_m = roof_m;
        }
    }
    return tallest_m;
}

/* How far a level view runs before it meets a building, up to LONG_VIEW_M. */
static double clear_view_m(const cnb_city *city, const cnb_camera *view) {
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    const double x = view->eye_m[0] + downtown.x_m, y = view->eye_m[1] + downtown.y_m;
    const double east = (view->look_m[0] - view->eye_m[0]) / 100, north = (view->look_m[1] - view->eye_m[1]) / 100;
    double clear_m = LONG_VIEW_M;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        if (!may_touch_ring(city, (ring){view->eye_m[0], view->eye_m[1], 0, clear_m / 2}, d))
            continue;
        const cnb_buildings rows = cnb_district_rows(&city->tables, d).buildings;
        for (size_t i = 0; i < rows.count; i++) {
            const double to_x = 0.001 * rows.x_mm[i] - x, to_y = 0.001 * rows.y_mm[i] - y;
            const double ahead_m = to_x * east + to_y * north, aside_m = to_y * east - to_x * north;
            for (int c = 0; c < 4 && ahead_m > 0 && ahead_m < clear_m; c++)
                if (aside_m * (aside_m + 0.01 * (rows.dy_cm[c][i] * east - rows.dx_cm[c][i] * north)) <= 0)
                    clear_m = ahead_m;
        }
    }
    return clear_m;
}

/* Lower is better: a wide road on the ground, on the side of the downtown's hill, that leads towards its top. */
static double street_penalty(const cnb_roads *roads, size_t road, const double from[3], const double to[3],
                             double wanted_m) {
    const double length_m = hypot(to[0] - from[0], to[1] - from[1]), distance_m = hypot(from[0], from[1]);
    if (length_m == 0 || roads->tunnel[road])
        return INFINITY;
    const double approach = (distance_m - hypot(to[0], to[1])) / length_m;
    return fabs(distance_m / wanted_m - 1) + 6 * (1 - approach) - fmin(roads->width_cm[road], 2200) / 1100 +
           3 * fabs(to[2] - from[2]) / length_m + (roads->bridge[road] ? 1 : 0);
}

static void node_position(const cnb_world *world, const cnb_nodes *nodes, size_t node, double position[3]) {
    position[0] = 0.001 * ((double)nodes->x_mm[node] - world->downtown_x_mm[0]);
    position[1] = 0.001 * ((double)nodes->y_mm[node] - world->downtown_y_mm[0]);
    position[2] = 0.001 * nodes->z_mm[node];
}

/* A little way along, looking down the street and slightly up. In the right-hand lane, or by the centre line of a road
 * so narrow that cars may park there. */
static cnb_camera stand_in(const double from[3], const double to[3], double width_m) {
    const double aside_m = width_m < 2 * CNB_LANED_HALF_WIDTH_M ? 0.2 : 1.5;
    const double length_m = hypot(to[0] - from[0], to[1] - from[1]);
    const double east = (to[0] - from[0]) / length_m, north = (to[1] - from[1]) / length_m, along = length_m / 4;
    const double x = from[0] + along * east + aside_m * north, y = from[1] + along * north - aside_m * east;
    const double z = from[2] + (to[2] - from[2]) / 4 + EYE_HEIGHT_M;
    return (cnb_camera){
        {x, y, z}, {x + 100 * east, y + 100 * north, z + 20 + 100 * (to[2] - from[2]) / length_m}, 60 * DEGREES};
}

/* Puts the eye at its height over the paving, which follows the ground between its nodes. Short of memory, it stays. */
static cnb_camera on_paving(const cnb_city *city, size_t district, cnb_camera view) {
    cnb_mesh mesh = {0};
    cnb_error unused;
    const bool is_made = cnb_mesh_district(city, district, CNB_DETAIL_BOXES, &mesh, &unused);
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    const double x = view.eye_m[0] + downtown.x_m - 0.001 * mesh.origin.x_mm;
    const double y = view.eye_m[1] + downtown.y_m - 0.001 * mesh.origin.y_mm;
    double least_m = 2, rise_m = 0;
    for (size_t i = 0; is_made && i < mesh.half_roads.count; i++) {
        const float *from = mesh.half_roads.items[i].centre[0], *to = mesh.half_roads.items[i].centre[1];
        const double east = to[0] - from[0], north = to[1] - from[1];
        const double along = ((x - from[0]) * east + (y - from[1]) * north) / (east * east + north * north + 1e-9);
        const double share = fmin(fmax(along, 0), 1);
        const double away_m = hypot(from[0] + share * east - x, from[1] + share * north - y);
        if (away_m < least_m) {
            least_m = away_m;
            rise_m = 0.001 * mesh.origin.z_mm + from[2] + share * (to[2] - from[2]) + EYE_HEIGHT_M - view.eye_m[2];
        }
    }
    cnb_mesh_free(&mesh);
    view.eye_m[2] += rise_m;
    view.look_m[2] += rise_m;
    return view;
}

static cnb_camera street_view(const cnb_city *city) {
    cnb_camera camera = above_land(city, facing_centre(APPROACH, 100, 20, 20));
    const double wanted_m = fmin(fmax(0.6 * cnb_downtown_of(&city->tables).radius_m, 250), 700);
    double best = INFINITY;
    size_t district = 0;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        if (!may_touch_ring(city, (ring){.reach_m = wanted_m}, d))
            continue;
        const cnb_tables rows = cnb_district_rows(&city->tables, d);
        for (size_t road = 0; road < rows.roads.count; road++) {
            double ends[2][3];
            node_position(&city->tables.world, &rows.nodes, rows.roads.from[road], ends[0]);
            node_position(&city->tables.world, &rows.nodes, rows.roads.to[road], ends[1]);
            const int farther = hypot(ends[1][0], ends[1][1]) > hypot(ends[0][0], ends[0][1]);
            double penalty = street_penalty(&rows.roads, road, ends[farther], ends[!farther], wanted_m);
            if (penalty >= best)
                continue;
            const cnb_camera view = stand_in(ends[farther], ends[!farther], 0.01 * rows.roads.width_cm[road]);
            const double clear_m = clear_view_m(city, &view);
            penalty += 1.5 * (1 - clear_m / LONG_VIEW_M) + 4 * fmax(1 - clear_m / SHORT_VIEW_M, 0);
            district = penalty < best ? d : district;
            camera = penalty < best ? view : camera;
            best = fmin(penalty, best);
        }
    }
    return isfinite(best) ? on_paving(city, district, camera) : camera;
}

/* From the foot of the downtown's hill, just over the roofs there, and far enough for the tallest tower to fit. */
static cnb_camera skyline_view(const cnb_city *city) {
    const double radius_m = cnb_downtown_of(&city->tables).radius_m;
    const double peak_m = fmax(tallest_on_ring(city, (ring){.reach_m = radius_m}), 80);
    const double distance_m = fmax(fmin(1.6 * radius_m, 4000), 5 * peak_m);
    cnb_camera camera = facing_centre(APPROACH, distance_m, INFINITY, 0);
    for (int turn = 0; turn < 9; turn++) { /* to each side in turn, for the lowest foreground */
        const double bearing = APPROACH + (turn % 2 ? turn + 1 : -turn) * 4 * DEGREES;
        const ring foreground = {(distance_m - 200) * cos(bearing), (distance_m - 200) * sin(bearing), 0, 220};
        const double height_m = fmax(tallest_on_ring(city, foreground) + 12, fmax(0.28 * peak_m, 55));
        if (height_m < 0.9 * camera.eye_m[2])
            camera = facing_centre(bearing, distance_m, height_m, 0.5 * peak_m);
    }
    camera.vertical_fov = 30 * DEGREES;
    return above_land(city, camera);
}

/* From due south and steeply, just far enough for the near corners and the near edge to be in the picture.
 * An island is shown whole. */
static cnb_camera whole_view(const cnb_city *city, double aspect) {
    const cnb_extent extent =
        (city->params.coast == CNB_COAST_ISLAND ? cnb_land_extent : cnb_city_extent)(&city->tables);
    const double pitch = 58 * DEGREES, fov = 30 * DEGREES;
    const double half_width = (extent.east - extent.west) / 2, half_depth = (extent.north - extent.south) / 2;
    const double range_m =
        half_depth * cos(pitch) + 1.04 * fmax(half_depth * sin(pitch), half_width / aspect) / tan(fov / 2);
    const double x = extent.west + half_width, y = extent.south + half_depth;
    const double z = land_z_m(city, 0, 0);
    return (cnb_camera){{x, y - range_m * cos(pitch), z + range_m * sin(pitch)}, {x, y, z}, fov};
}

/* Circles the centre above every roof, two metres a frame. */
static cnb_camera flyby_view(const cnb_city *city, size_t frame) {
    const double ring_m = fmin(fmax(0.5 * radius_of(city), 200), 1400);
    const double height_m = fmax(tallest_on_ring(city, (ring){0, 0, ring_m, 100}) + 40, 320);
    cnb_camera camera = above_land(city, facing_centre(APPROACH + 2 * (double)frame / ring_m, ring_m, height_m, 0));
    for (int degrees = 0; degrees < 360; degrees += 3) /* at one height all the way round */
        camera.eye_m[2] =
            fmax(camera.eye_m[2], above_land(city, facing_centre(degrees * DEGREES, ring_m, height_m, 0)).eye_m[2]);
    return camera;
}

static cnb_camera view_of_downtown(const cnb_city *city, int camera, size_t frame) {
    switch (camera) {
    case CNB_CAMERA_STREET:
        return street_view(city);
    case CNB_CAMERA_SKYLINE:
        return skyline_view(city);
    case CNB_CAMERA_AERIAL:
        return above_land(city, facing_centre(APPROACH, 3600, 4000, 0));
    case CNB_CAMERA_FLYBY:
        return flyby_view(city, frame);
    default:
        return above_land(
            city,
            facing_centre(APPROACH, fmin(fmax(2.3 * cnb_downtown_of(&city->tables).radius_m, 2300), 3200), 900, 150));
    }
}

cnb_camera cnb_camera_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    cnb_camera camera = {.vertical_fov = 45 * DEGREES};
    if (params->eye.is_set) {
        memcpy(camera.eye_m, params->eye.xyz_m, sizeof camera.eye_m);
        memcpy(camera.look_m, params->look.xyz_m, sizeof camera.look_m);
    } else if (params->camera == CNB_CAMERA_WHOLE) {
        camera = whole_view(city, (double)params->resolution[0] / (double)params->resolution[1]);
    } else {
        camera = moved_to_downtown(city, view_of_downtown(city, params->camera, frame));
    }
    const size_t row = cnb_land_row_at(&city->tables.world, camera.look_m[0], camera.look_m[1]);
    camera.chill = fmin(fmax((MILD_CELSIUS - 0.1 * city->tables.land.temperature_dc[row]) / CHILL_SPAN_CELSIUS, 0), 1);
    return camera;
}
