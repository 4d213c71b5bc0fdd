#include "plan/radial.h"

#include "base/random.h"

/* In bands: the first ring's radius, how far a ring strays from its place and from a circle, and the widest sector. */
#define FIRST_RING 0.8
#define STRAY 0.1
#define WIDEST_SECTOR 1.4
/* In turns, how far spokes stray from even angles. */
#define SPOKE_STRAY 0.008

/* A ring is this many straight roads or more, from the first ring outward, which keeps its bends gentle. */
static const int32_t ring_roads[] = {32, 48, 64, 96};

typedef struct {
    double x, y;
} direction;

/* Taylor's series for a sixteenth of the angle, doubled four times. libm's sine differs between machines. */
static direction direction_at(double turns) {
    const double angle = (turns - round(turns)) * (M_PI / 8), square = angle * angle;
    direction way = {1 - square / 2 * (1 - square / 12 * (1 - square / 30 * (1 - square / 56))),
                     angle * (1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72))))};
    for (int i = 0; i < 4; i++)
        way = (direction){way.x * way.x - way.y * way.y, 2 * way.x * way.y};
    return way;
}

int32_t cnb_count_sectors(int32_t band) {
    int32_t sectors = 4;
    while (2 * M_PI * (band + FIRST_RING - 0.5) > WIDEST_SECTOR * sectors)
        sectors *= 2;
    return sectors;
}

int32_t cnb_radial_columns(int32_t band) {
    return cnb_count_sectors(band + 1) + ring_roads[CNB_COUNT_OF(ring_roads) - 1];
}

static double stray_of(double radius) {
    return STRAY * fmin(radius / 2, 1);
}

/* With a size, the last whole ring just fits it. */
static double band_m(const cnb_measures *measures) {
    const double half_m = fmin(measures->params->size_m[0], measures->params->size_m[1]) / 2;
    const double cell_m = fmin(measures->cell_m[0], measures->cell_m[1]);
    const double radius = fmax(round(half_m / cell_m - FIRST_RING), 0) + FIRST_RING;
    return half_m > 0 ? half_m / (radius + 2.01 * stray_of(radius)) : cell_m;
}

int32_t cnb_count_bands(const cnb_measures *measures, double reach_m) {
    return (int32_t)(reach_m / band_m(measures)) + 2;
}

/* A multiple of the sectors on both sides; fewer than usual if each would be too short for a street to join. */
static int32_t count_ring_roads(const cnb_measures *measures, int32_t ring) {
    const int32_t sectors = cnb_count_sectors(ring + 1), last = (int32_t)CNB_COUNT_OF(ring_roads) - 1;
    const int32_t wanted = (ring_roads[ring < last ? ring : last] + sectors - 1) / sectors;
    const double fitting = 2 * M_PI * (ring + FIRST_RING) * band_m(measures) / (sectors * 3.4 * measures->station_m);
    return sectors * (int32_t)fmax(fmin(wanted, fitting), 1);
}

/* `ring` is whole on a ring, and `turns` is what the angle would be if the spokes were even. */
static cnb_position place(const cnb_measures *measures, double ring, double turns) {
    const uint64_t stream = cnb_stream(measures->params->seed, 0, CNB_FOR_SITES);
    const double uneven =
        direction_at(2 * turns + cnb_draw_unit(stream, 0)).x + direction_at(3 * turns + cnb_draw_unit(stream, 1)).x;
    const direction way = direction_at(turns + cnb_draw_unit(stream, 2) + SPOKE_STRAY * uneven);
    const double oval = direction_at(2 * turns + cnb_draw_unit(stream, 3)).x;
    const double shift = ring == round(ring) ? cnb_draw_signed(~stream, (uint64_t)ring) : 0;
    const double radius_m = band_m(measures) * (ring + FIRST_RING + stray_of(ring + FIRST_RING) * (oval + shift));
    return (cnb_position){10 * (int32_t)lrint(100 * radius_m * way.x), 10 * (int32_t)lrint(100 * radius_m * way.y), 0};
}

cnb_position cnb_radial_origin(const cnb_measures *measures, cnb_cell cell) {
    return place(measures, cell.row ? cell.row - 0.5 : -0.35, (cell.column + 0.5) / cnb_count_sectors(cell.row));
}

static void add_corner(cnb_face *face, cnb_cell cell, cnb_junction junction, cnb_cell across) {
    face->across[face->corner_count][0] = (int16_t)(across.column - cell.column);
    face->across[face->corner_count][1] = (int16_t)(across.row - cell.row);
    face->corners[face->corner_count++] = junction;
}

static cnb_junction ring_junction(const cnb_measures *measures, int32_t ring, int32_t index, int32_t roads) {
    index %= roads;
    return (cnb_junction){cnb_cell_key((cnb_cell){index / 2, ring}) << 1 | (uint64_t)(index % 2),
                          place(measures, ring, (double)index / roads)};
}

/* Along the outer ring, in by a spoke, back along the inner ring, and out by the other spoke. */
void cnb_radial_face(const cnb_measures *measures, cnb_cell cell, cnb_face *face) {
    const int32_t band = cell.row, sectors = cnb_count_sectors(band);
    const cnb_cell after = {(cell.column + 1) % sectors, band}, before = {(cell.column + sectors - 1) % sectors, band};
    face->origin = cnb_radial_origin(measures, cell);
    face->corner_count = 0;

    int32_t roads = count_ring_roads(measures, band), each = roads / sectors;
    for (int32_t i = cell.column * each, end = i + each; i <= end; i++)
        add_corner(face, cell, ring_junction(measures, band, i, roads),
                   i < end ? (cnb_cell){i / (roads / cnb_count_sectors(band + 1)), band + 1} : after);
    if (band == 0) {
        add_corner(face, cell, (cnb_junction){cnb_cell_key((cnb_cell){0, -1}) << 1}, before);
        return;
    }
    roads = count_ring_roads(measures, band - 1);
    each = roads / sectors;
    for (int32_t end = cell.column * each, i = end + each; i >= end; i--)
        add_corner(face, cell, ring_junction(measures, band - 1, i, roads),
                   i > end ? (cnb_cell){(i - 1) / (roads / cnb_count_sectors(band - 1)), band - 1} : before);
}
