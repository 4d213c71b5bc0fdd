/* One lattice lies over the whole world, with a chance place in each cell. The tile that holds the place decides
 * whether a tree grows there, so each stands on the ground as it is drawn. */
#include "mesh/furniture/planting.h"

#include "mesh/furniture/species.h"

#define CELL_M 8.5f
#define JITTER 0.8f
#define FROM_PAVING_M 1.0f
#define LEAST_HEIGHT_OVER_WATER_M 0.4f
#define STEEPEST 0.8f
#define GROVE_M 64.0f
/* More than any district has, and a bound on the work that a strange file can ask for. */
#define DISTRICT_REACH_M 2e4f

typedef struct {
    const cnb_obstacles *obstacles;
    const cnb_hinterland *hinterland;
    cnb_mesh *mesh;
    cnb_vec origin;
} planter;

typedef struct {
    float chance;
    cnb_setting setting;
    float neighbours;
} prospect;

static prospect in_country(const cnb_footing *ground, cnb_vec world) {
    const cnb_countryside land = cnb_countryside_at(world.x, world.y, ground->moisture, ground->celsius,
                                                    cnb_length(ground->slope), ground->depth_m);
    const float neighbours = 0.5f + 0.7f * land.fine - 0.3f * land.broad;
    if (land.woods > 0) /* only the edge must be dense, as the floor is shaded like crowns */
        return (prospect){land.woods < 0.06f ? 0.85f : 0.55f, CNB_IN_WOODS, neighbours};
    const float thrives = cnb_woods_thrive(ground->moisture, ground->celsius);
    const float hedge = land.hedge_m < 3 ? 0.8f * cnb_ramp(-0.2f, 0.2f, land.fine) : 0;
    const float strays = 0.004f + 0.03f * cnb_ramp(0, 0.4f, land.fine) + 0.14f * cnb_ramp(-0.07f, 0, land.woods);
    const float bank = 0.3f * thrives * cnb_ramp(-3.5f, -2.5f, ground->depth_m) * cnb_ramp(-0.2f, 0.2f, land.fine);
    const float chance = cnb_mix(strays, hedge, land.farmed) + bank;
    return (prospect){ground->depth_m < -1.4f && ground->celsius > -17 ? chance : 0, CNB_IN_THE_OPEN, neighbours};
}

static prospect in_park(const cnb_footing *ground, cnb_vec world) {
    const cnb_parkland park = cnb_parkland_at(world.x, world.y);
    const float neighbours = 0.55f + 0.9f * park.broad - 0.5f * park.fine;
    if (park.path_m < CNB_PATH_HALF_WIDTH_M + FROM_PAVING_M)
        return (prospect){0};
    if (park.woods > 0)
        return (prospect){0.85f, ground->moisture < 0.3f ? CNB_IN_GARDEN : CNB_IN_WOODS, neighbours};
    return (prospect){park.path_m < 6 ? 0.3f : 0.045f, CNB_IN_GARDEN, neighbours};
}

static prospect in_town(const cnb_footing *ground, cnb_vec world, float greatest_chance) {
    const float leafiness = cnb_swell_at(world.x, world.y, GROVE_M).value;
    const float climate = 0.45f + 0.55f * cnb_woods_thrive(ground->moisture, ground->celsius);
    return (prospect){greatest_chance * climate * (0.62f + 0.76f * leafiness), CNB_IN_GARDEN, 0.55f + 0.5f * leafiness};
}

static prospect prospect_on(uint8_t material, const cnb_footing *ground, cnb_vec world) {
    switch (material) {
    case CNB_MATERIAL_COUNTRY:
        return in_country(ground, world);
    case CNB_MATERIAL_PARK:
        return in_park(ground, world);
    case CNB_MATERIAL_GARDEN:
        return in_town(ground, world, 0.85f);
    case CNB_MATERIAL_YARD:
        return in_town(ground, world, 0.3f);
    default:
        return in_town(ground, world, cnb_parkland_at(world.x, world.y).woods > CNB_UNPAVED_WOODS ? 0.6f : 0.05f);
    }
}

static bool plant_cell(const planter *work, const cnb_tile *tile, int32_t column, int32_t row) {
    const uint32_t luck = cnb_hash_cell(column, row);
    const cnb_vec world = {CELL_M * ((float)column + JITTER * cnb_byte_share(luck, 0)),
                           CELL_M * ((float)row + JITTER * cnb_byte_share(luck, 1))};
    const float need = (float)((luck >> 16) + 1) * 0x1p-16f;
    const float share = work->hinterland ? cnb_hinterland_share(work->hinterland, world) : 1;
    if (need > share)
        return true;
    const cnb_footing ground = cnb_footing_on(tile, cnb_sub(world, work->origin));
    if (ground.inwardness <= 0 || ground.depth_m > -LEAST_HEIGHT_OVER_WATER_M ||
        cnb_dot(ground.slope, ground.slope) > STEEPEST * STEEPEST)
        return true;
    const prospect found = prospect_on(tile->corners[0].material, &ground, world);
    if (need > share * found.chance)
        return true;
    const cnb_room room = cnb_room_at(work->obstacles, ground.at);
    const cnb_tree_site site = {{ground.at.x, ground.at.y, ground.z_m},
                                found.setting,
                                ground.moisture,
                                ground.celsius,
                                room.wall_m,
                                cnb_stir(luck),
                                cnb_clamp(found.neighbours, 0, 1)};
    return room.paving_m < FROM_PAVING_M || cnb_grow_tree(&site, work->mesh);
}

/* The bounds of a tile's part that lies between two lines of y. */
static cnb_box slice_of(const cnb_tile *tile, float south, float north) {
    cnb_box box = CNB_EMPTY_BOX;
    for (int c = 0; c < 4; c++) {
        const cnb_vec from = cnb_plan_of(tile->corners[c].at), to = cnb_plan_of(tile->corners[(c + 1) % 4].at);
        if (cnb_max(from.y, to.y) < south || cnb_min(from.y, to.y) > north || from.y == to.y)
            continue;
        const float per_y = 1 / (to.y - from.y), shares[] = {(south - from.y) * per_y, (north - from.y) * per_y};
        for (int i = 0; i < 2; i++)
            box = cnb_box_joined(box, cnb_box_around(cnb_step(from, cnb_sub(to, from), cnb_clamp(shares[i], 0, 1)), 0));
    }
    return box;
}

/* The first cell whose place may lie at or beyond a line, and the last that may lie before one. */
static int32_t first_cell(float world_m) {
    return (int32_t)ceilf(world_m * (1 / CELL_M) - JITTER);
}

static int32_t last_cell(float world_m) {
    return (int32_t)floorf(world_m * (1 / CELL_M));
}

static bool plant_tile(const planter *work, const cnb_tile *tile) {
    const cnb_box limit = work->hinterland ? work->hinterland->bounds : cnb_box_around(work->origin, DISTRICT_REACH_M);
    const cnb_box box = cnb_tile_box(tile);
    const int32_t last_row = last_cell(cnb_min(box.most.y + work->origin.y, limit.most.y));
    bool done = true;
    for (int32_t row = first_cell(cnb_max(box.least.y + work->origin.y, limit.least.y)); done && row <= last_row;
         row++) {
        const float south = CELL_M * (float)row - work->origin.y;
        const cnb_box slice = slice_of(tile, south, south + CELL_M * JITTER);
        const float west = cnb_max(slice.least.x + work->origin.x, limit.least.x);
        const float east = cnb_min(slice.most.x + work->origin.x, limit.most.x);
        if (west > east)
            continue;
        for (int32_t column = first_cell(west), last = last_cell(east); done && column <= last; column++)
            done = plant_cell(work, tile, column, row);
    }
    return done;
}

bool cnb_plant_tiles(const cnb_obstacles *obstacles, const cnb_hinterland *hinterland, cnb_mesh *mesh) {
    const planter work = {obstacles, hinterland, mesh, cnb_origin_m(mesh)};
    bool done = true;
    for (size_t i = 0; done && i < mesh->tiles.count; i++)
        done =
            mesh->tiles.items[i].corners[0].material == CNB_MATERIAL_WATER || plant_tile(&work, &mesh->tiles.items[i]);
    return done;
}
