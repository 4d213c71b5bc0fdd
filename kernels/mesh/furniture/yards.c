#include "mesh/furniture/yards.h"

#include "mesh/furniture/parking.h"

#include <conurb/cover.h>

#define MOST_BUILT_SHARE 0.85f
/* How far the back of a yard may be raised to keep the ground from showing through it. */
#define MOST_LIFT_M 0.35f
#define DRIVE_WIDTH_M 3.0f
#define BAY_LENGTH_M 5.0f
#define PLAZA_FRONTAGE_M 22.0f

/* Boxes are in metres along its front and back from it. */
typedef struct {
    cnb_tile surface;
    cnb_vec corners[4], way;
    cnb_box building;
    float width_m, depth_m;
    uint32_t luck;
} lot;

void cnb_footprint_in(const cnb_mesh *mesh, const cnb_buildings *buildings, size_t row, cnb_vec corners[4]) {
    const cnb_vec centre = cnb_place_in(mesh, buildings->x_mm[row], buildings->y_mm[row]);
    for (int c = 0; c < 4; c++)
        corners[c] = cnb_step(centre, (cnb_vec){buildings->dx_cm[c][row], buildings->dy_cm[c][row]}, 0.01f);
}

void cnb_area_corners(const cnb_yard *yard, cnb_yard_area area, cnb_vec corners[4]) {
    const cnb_vec step =
        cnb_scale(cnb_unit((cnb_vec){yard->corners_cm[0][0], yard->corners_cm[0][1]}), 1.0f / CNB_YARD_STEPS);
    for (int c = 0; c < 4; c++) {
        const cnb_vec at = {(float)(c == 1 || c == 2 ? area.right : area.left),
                            (float)(c < 2 ? area.front : area.back)};
        corners[c] = cnb_add(cnb_plan_of(yard->first_corner), cnb_rotate(at, step));
    }
}

static cnb_yard_area area_of(cnb_box box) {
    return (cnb_yard_area){cnb_in_steps(box.least.x, CNB_YARD_STEPS), cnb_in_steps(box.least.y, CNB_YARD_STEPS),
                           cnb_in_steps(box.most.x, CNB_YARD_STEPS), cnb_in_steps(box.most.y, CNB_YARD_STEPS)};
}

static cnb_vec placed(const lot *site, cnb_vec at) {
    return cnb_add(site->corners[0], cnb_rotate(at, site->way));
}

static cnb_vec seen(const lot *site, cnb_vec at) {
    return cnb_rotate(cnb_sub(at, site->corners[0]), (cnb_vec){site->way.x, -site->way.y});
}

/* Whether a box lies in the lot and clear of its building. */
static bool is_free(const lot *site, cnb_box box) {
    bool free = !cnb_boxes_meet(box, site->building);
    for (int c = 0; free && c < 4; c++) {
        const cnb_vec at = placed(site, (cnb_vec){c & 1 ? box.most.x : box.least.x, c & 2 ? box.most.y : box.least.y});
        for (int side = 0; side < 4; side++)
            free &= cnb_cross(cnb_sub(site->corners[(side + 1) % 4], site->corners[side]),
                              cnb_sub(at, site->corners[side])) >= 0;
    }
    return free;
}

static float twice_area(const cnb_vec corners[4]) {
    return cnb_cross(cnb_sub(corners[2], corners[0]), cnb_sub(corners[3], corners[1]));
}

/* False if there is no yard to speak of. */
static bool survey(const cnb_mesh *mesh, const cnb_tables *rows, size_t building, lot *site) {
    const cnb_lots *lots = &rows->lots;
    const size_t row = rows->buildings.lot[building];
    *site = (lot){.corners = {cnb_place_in(mesh, lots->x_mm[row], lots->y_mm[row])},
                  .building = CNB_EMPTY_BOX,
                  .luck = cnb_stir(~rows->buildings.seed[building])};
    for (int c = 0; c < 3; c++)
        site->corners[c + 1] = cnb_step(site->corners[0], (cnb_vec){lots->dx_cm[c][row], lots->dy_cm[c][row]}, 0.01f);
    site->width_m = cnb_length(cnb_sub(site->corners[1], site->corners[0]));
    site->way = cnb_scale(cnb_sub(site->corners[1], site->corners[0]), 1 / cnb_max(site->width_m, 1));
    site->depth_m = cnb_min(seen(site, site->corners[2]).y, seen(site, site->corners[3]).y);
    cnb_vec footprint[4];
    cnb_footprint_in(mesh, &rows->buildings, building, footprint);
    for (int c = 0; c < 4; c++)
        site->building = cnb_box_joined(site->building, cnb_box_around(seen(site, footprint[c]), 0));
    return site->width_m > 1 && twice_area(footprint) < MOST_BUILT_SHARE * twice_area(site->corners);
}

/* On whichever of the tiles that were last found holds the place, or comes nearest to that. */
static cnb_footing ground_at(const cnb_mesh *mesh, const cnb_box_index *tiles, size_t found, cnb_vec at) {
    cnb_footing best = {.inwardness = -INFINITY};
    for (size_t i = 0; i < found && best.inwardness < 0; i++) {
        if (!cnb_boxes_meet(tiles->boxes[tiles->found[i]], cnb_box_around(at, 0.1f)))
            continue;
        const cnb_footing ground = cnb_footing_on(&mesh->tiles.items[tiles->found[i]], at);
        best = ground.inwardness > best.inwardness ? ground : best;
    }
    return best;
}

/* Lays the lot's surface on the ground, and gives the ground at its middle. False if it does not fit. */
static bool drape(const cnb_mesh *mesh, const cnb_box_index *tiles, lot *site, cnb_footing *middle) {
    /* Shares of the way across and back. */
    static const cnb_vec probes[] = {{0.15f, 0.17f}, {0.85f, 0.17f}, {0, 0.55f}, {1, 0.55f}, {0.5f, 1}, {0.5f, 0.5f}};
    cnb_ground_corner *corners = site->surface.corners;
    for (int c = 0; c < 4; c++)
        corners[c] = (cnb_ground_corner){{site->corners[c].x, site->corners[c].y}};
    const size_t found = cnb_find_boxes(tiles, cnb_tile_box(&site->surface), tiles->found);
    for (int c = 0; c < 4; c++) {
        const cnb_footing ground = ground_at(mesh, tiles, found, site->corners[c]);
        if (ground.inwardness < -0.05f || ground.depth_m > 0)
            return false;
        corners[c].at[2] = ground.z_m;
    }
    float lift_m = 0, hollow_m = 0;
    for (const cnb_vec *probe = probes; probe < probes + CNB_COUNT_OF(probes); probe++) {
        const cnb_vec *c = site->corners, front = cnb_step(c[0], cnb_sub(c[1], c[0]), probe->x);
        const cnb_vec back = cnb_step(c[3], cnb_sub(c[2], c[3]), probe->x);
        *middle = ground_at(mesh, tiles, found, cnb_step(front, cnb_sub(back, front), probe->y));
        if (middle->inwardness < -0.05f)
            return false;
        const float over_m = middle->z_m - cnb_footing_on(&site->surface, middle->at).z_m;
        lift_m = cnb_max(lift_m, over_m / cnb_max(probe->y, 0.5f));
        hollow_m = cnb_max(hollow_m, -over_m);
    }
    corners[2].at[2] += lift_m;
    corners[3].at[2] += lift_m;
    return lift_m + hollow_m < MOST_LIFT_M;
}

/* Nose in or out, if there is room. */
static bool park(const lot *site, cnb_vec at, cnb_mesh *mesh) {
    const cnb_vec half = {0.5f * CNB_CAR_WIDTH_M + 0.1f, 0.5f * CNB_CAR_LENGTH_M + 0.1f};
    if (!is_free(site, (cnb_box){cnb_sub(at, half), cnb_add(at, half)}))
        return true;
    const cnb_vec middle = placed(site, at);
    return cnb_park_car(&site->surface, middle, cnb_scale(cnb_left(site->way), cnb_luck_at(middle) % 4 ? 1 : -1), mesh);
}

/* A drive runs beside the house if there is room, and otherwise up to it. */
static bool lay_out_garden(const lot *site, cnb_yard *yard, cnb_mesh *mesh) {
    const cnb_box house = site->building;
    const float pools = 0.45f * cnb_ramp(6, 28, yard->celsius), pick = cnb_byte_share(site->luck, 1);
    const cnb_vec corner = {cnb_mix(house.least.x, house.most.x - 6, cnb_byte_share(site->luck, 2)), house.most.y + 4};
    const cnb_box bed = {corner, cnb_add(corner, (cnb_vec){6.5f, 3.5f})};
    yard->has_pool = pick < pools && house.least.y > 3;
    if ((yard->has_pool || pick > 0.75f) && is_free(site, cnb_box_grown(bed, 1)))
        yard->bed = area_of(bed);
    if (house.least.y < 3.5f)
        return true;
    const bool on_left = house.least.x > site->width_m - house.most.x;
    const bool is_beside = (on_left ? house.least.x : site->width_m - house.most.x) > DRIVE_WIDTH_M + 0.2f;
    const float left_m = (on_left ? house.least.x : house.most.x) - (on_left == is_beside ? DRIVE_WIDTH_M : 0);
    const float length_m = house.least.y + (is_beside ? 5.5f : 0.5f);
    yard->parking = area_of((cnb_box){{left_m, -1}, {left_m + DRIVE_WIDTH_M, length_m}});
    const cnb_vec car = {0.5f * (float)(yard->parking.left + yard->parking.right) / CNB_YARD_STEPS, length_m - 3};
    return cnb_byte_share(site->luck, 3) > 0.6f || park(site, car, mesh);
}

/* A row of bays, in front of the building or else behind it. */
static bool lay_out_depot(const lot *site, cnb_yard *yard, cnb_mesh *mesh) {
    const bool in_front = site->building.least.y > BAY_LENGTH_M + 1;
    const float front_m = in_front ? 0.5f : floorf(cnb_min(site->depth_m, 60)) - BAY_LENGTH_M - 1;
    const float left_m = ceilf(cnb_max(site->building.least.x, 0));
    const int bays = (int)((cnb_min(site->building.most.x, 60) - left_m) * 0.75f / CNB_BAY_WIDTH_M);
    const cnb_box row = {{left_m, front_m}, {left_m + (float)bays * CNB_BAY_WIDTH_M, front_m + BAY_LENGTH_M}};
    if (bays < 2 || !is_free(site, row))
        return true;
    yard->parking = area_of(row);
    bool done = true;
    for (int bay = 0; done && bay < bays; bay++)
        if (cnb_byte_share(cnb_stir(site->luck + (uint32_t)bay), 0) < 0.25f + 0.6f * cnb_byte_share(site->luck, 1))
            done = park(site, (cnb_vec){left_m + ((float)bay + 0.5f) * CNB_BAY_WIDTH_M, front_m + 0.5f * BAY_LENGTH_M},
                        mesh);
    return done;
}

static uint8_t kind_of(const cnb_tables *rows, size_t building, const lot *site) {
    if (rows->blocks.use[rows->lots.block[rows->buildings.lot[building]]] != CNB_BLOCK_PAVED)
        return CNB_YARD_GARDEN;
    if (rows->buildings.form[building] == CNB_FORM_WAREHOUSE)
        return CNB_YARD_DEPOT;
    return site->width_m > PLAZA_FRONTAGE_M ? CNB_YARD_PLAZA : CNB_YARD_COURT;
}

static bool add_yard(const cnb_tables *rows, size_t building, const cnb_box_index *tiles, cnb_mesh *mesh) {
    lot site;
    cnb_footing middle;
    if (!survey(mesh, rows, building, &site) || !drape(mesh, tiles, &site, &middle))
        return true;
    const float *first = site.surface.corners[0].at;
    cnb_yard *yard = &mesh->furniture.yards.items[mesh->furniture.yards.count++];
    *yard = (cnb_yard){{first[0], first[1], first[2]},
                       area_of(site.building),
                       .kind = kind_of(rows, building, &site),
                       .seed = (uint8_t)site.luck,
                       .moisture = cnb_as_byte(255 * middle.moisture),
                       .celsius = cnb_in_steps(middle.celsius, 1),
                       .snow = cnb_as_byte(255 * cnb_snow_share(middle.celsius))};
    for (int c = 0; c < 3; c++)
        for (int axis = 0; axis < 3; axis++)
            yard->corners_cm[c][axis] =
                (int16_t)cnb_nearest(100 * (site.surface.corners[c + 1].at[axis] - first[axis]));
    return yard->kind == CNB_YARD_GARDEN  ? lay_out_garden(&site, yard, mesh)
           : yard->kind == CNB_YARD_DEPOT ? lay_out_depot(&site, yard, mesh)
                                          : true;
}

bool cnb_lay_out_yards(const cnb_tables *rows, cnb_arena *arena, cnb_mesh *mesh) {
    cnb_box *boxes = CNB_TAKE(arena, cnb_box, mesh->tiles.count);
    if (arena->failed || !CNB_MAKE_ROOM(mesh->furniture.yards, rows->buildings.count))
        return false;
    for (size_t i = 0; i < mesh->tiles.count; i++)
        boxes[i] = cnb_tile_box(&mesh->tiles.items[i]);
    cnb_box_index tiles;
    bool done = cnb_index_boxes(boxes, mesh->tiles.count, arena, &tiles);
    for (size_t building = 0; done && building < rows->buildings.count; building++)
        done = add_yard(rows, building, &tiles, mesh);
    return done;
}
