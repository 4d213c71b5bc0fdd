#include "road_line.h"

/* How far a line may leave the ground, where that is sampled. */
#define SAG_MM 50.0
#define SAMPLES_A_CELL 4
/* Points that are nearer than this might be written as one. */
#define LEAST_LENGTH_MM 1.0

static cnb_coords node_at(const cnb_tables *rows, size_t node) {
    return (cnb_coords){rows->nodes.x_mm[node], rows->nodes.y_mm[node]};
}

static cnb_coords along(cnb_coords from, cnb_coords to, double share) {
    return (cnb_coords){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

static double distance(cnb_coords a, cnb_coords b) {
    return sqrt((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y));
}

/* Narrows the ends to the band between two sides. A road that runs along the second belongs to the region beyond. */
static bool clip_to_band(double from, double to, const double sides[2], cnb_cut first_side, cnb_road_end ends[2]) {
    if (from == to)
        return from >= sides[0] && from < sides[1];
    for (int end = 0; end < 2; end++) {
        const int side = (to < from) != end;
        const double share = (sides[side] - from) / (to - from);
        if (end ? share < ends[end].share : share > ends[end].share)
            ends[end] = (cnb_road_end){.share = share, .cut = first_side + side};
    }
    return ends[0].share < ends[1].share;
}

bool cnb_clip_road(const cnb_tables *rows, size_t road, cnb_rectangle region, cnb_road_end ends[2]) {
    const cnb_coords from = node_at(rows, rows->roads.from[road]), to = node_at(rows, rows->roads.to[road]);
    ends[0] = (cnb_road_end){.share = 0, .cut = CNB_UNCUT};
    ends[1] = (cnb_road_end){.share = 1, .cut = CNB_UNCUT};
    if (!clip_to_band(from.x, to.x, (double[]){region.west, region.east}, CNB_WEST_SIDE, ends) ||
        !clip_to_band(from.y, to.y, (double[]){region.south, region.north}, CNB_SOUTH_SIDE, ends))
        return false;
    for (int end = 0; end < 2; end++)
        ends[end].at = along(from, to, ends[end].share);
    return distance(ends[0].at, ends[1].at) >= LEAST_LENGTH_MM;
}

/* Heights at even steps along a whole road, so that no region changes which are kept. */
typedef struct {
    size_t steps;
    double z_mm[CNB_MOST_ROAD_POINTS];
    bool is_kept[CNB_MOST_ROAD_POINTS];
} road_profile;

static double height_between(const road_profile *profile, size_t first, size_t last, double step) {
    return profile->z_mm[first] +
           (profile->z_mm[last] - profile->z_mm[first]) * (step - (double)first) / (double)(last - first);
}

/* Douglas and Peucker's method. */
static void keep_bends(road_profile *profile, size_t first, size_t last) {
    size_t worst = first;
    double worst_mm = SAG_MM;
    for (size_t i = first + 1; i < last; i++) {
        const double gap_mm = fabs(profile->z_mm[i] - height_between(profile, first, last, (double)i));
        if (gap_mm > worst_mm) {
            worst = i;
            worst_mm = gap_mm;
        }
    }
    if (worst == first)
        return;
    profile->is_kept[worst] = true;
    keep_bends(profile, first, worst);
    keep_bends(profile, worst, last);
}

static double height_at(const road_profile *profile, double share) {
    const double step = share * (double)profile->steps;
    size_t first = (size_t)fmin(step, (double)profile->steps - 1), last = first + 1;
    while (first > 0 && !profile->is_kept[first])
        first--;
    while (last < profile->steps && !profile->is_kept[last])
        last++;
    return height_between(profile, first, last, step);
}

static void add_point(cnb_road_line *line, cnb_coords at, double z_mm) {
    line->at[line->count] = at;
    line->z_mm[line->count++] = z_mm;
}

void cnb_drape_road(const cnb_tables *rows, size_t road, const cnb_ground_grid *ground, const cnb_road_end ends[2],
                    cnb_road_line *line) {
    const cnb_coords from = node_at(rows, rows->roads.from[road]), to = node_at(rows, rows->roads.to[road]);
    const double length_mm = distance(from, to);
    const bool is_straight = !ground->steps || rows->roads.road_class[road] == CNB_PRIMARY;
    const size_t steps =
        is_straight ? 1 : 1 + (size_t)fmin(length_mm * ground->cells_a_mm * SAMPLES_A_CELL, CNB_MOST_ROAD_POINTS - 2);
    road_profile profile = {.steps = steps};
    profile.z_mm[0] = rows->nodes.z_mm[rows->roads.from[road]];
    profile.z_mm[steps] = rows->nodes.z_mm[rows->roads.to[road]];
    for (size_t i = 1; i < steps; i++) {
        const cnb_coords at = along(from, to, (double)i / (double)steps);
        profile.z_mm[i] = cnb_ground_z_mm(ground, (int32_t)lrint(at.x), (int32_t)lrint(at.y));
    }
    keep_bends(&profile, 0, steps);

    const double margin = LEAST_LENGTH_MM / length_mm;
    line->count = 0;
    add_point(line, ends[0].at, height_at(&profile, ends[0].share));
    for (size_t i = 1; i < steps; i++) {
        const double share = (double)i / (double)steps;
        if (profile.is_kept[i] && share > ends[0].share + margin && share < ends[1].share - margin)
            add_point(line, along(from, to, share), profile.z_mm[i]);
    }
    add_point(line, ends[1].at, height_at(&profile, ends[1].share));
}
