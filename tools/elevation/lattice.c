#include "lattice.h"

#include <math.h>
#include <string.h>

/* Beyond the largest scene, and well short of where transverse Mercator breaks down. */
#define FARTHEST_M 1.5e6

static void spread(const cnb_box *box, cnb_probes *probes) {
    for (int i = 0; i < CNB_PROBE_COUNT; i++) {
        const int column = i % CNB_PROBES_A_SIDE, row = i / CNB_PROBES_A_SIDE;
        probes->x[i] = box->low[0] + (box->high[0] - box->low[0]) * column / (CNB_PROBES_A_SIDE - 1);
        probes->y[i] = box->low[1] + (box->high[1] - box->low[1]) * row / (CNB_PROBES_A_SIDE - 1);
    }
}

void cnb_probe(const cnb_sheet *sheet, const cnb_box *box, cnb_space from, cnb_space to, cnb_probes *probes) {
    spread(box, probes);
    sheet->gdal->convert(sheet->layout.placed_by, from, to, CNB_PROBE_COUNT, probes->x, probes->y);
}

static void include(cnb_box *box, double x, double y) {
    *box = (cnb_box){{fmin(box->low[0], x), fmin(box->low[1], y)}, {fmax(box->high[0], x), fmax(box->high[1], y)}};
}

static bool holds(const cnb_box *box, double x, double y) {
    return x >= box->low[0] && x <= box->high[0] && y >= box->low[1] && y <= box->high[1];
}

cnb_box cnb_probes_bounds(const cnb_probes *probes) {
    cnb_box bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = 0; i < CNB_PROBE_COUNT; i++)
        include(&bounds, probes->x[i], probes->y[i]);
    return bounds;
}

cnb_box cnb_cells_box(const cnb_sheet *sheet) {
    return (cnb_box){{0, 0}, {(double)sheet->facts.size[0], (double)sheet->facts.size[1]}};
}

/* The sheet's own points find the edges of a small one, and the scene's those of one that spans continents. */
static cnb_box find_footprint(const cnb_sheet *sheet) {
    const cnb_box limit = {{-FARTHEST_M, -FARTHEST_M}, {FARTHEST_M, FARTHEST_M}}, cells = cnb_cells_box(sheet);
    cnb_box footprint = {0};
    cnb_probes in_scene, in_cells;
    cnb_probe(sheet, &cells, CNB_IN_CELLS, CNB_IN_SCENE, &in_scene);
    for (int i = 0; i < CNB_PROBE_COUNT; i++)
        if (holds(&limit, in_scene.x[i], in_scene.y[i]))
            include(&footprint, in_scene.x[i], in_scene.y[i]);
    spread(&limit, &in_scene);
    cnb_probe(sheet, &limit, CNB_IN_SCENE, CNB_IN_CELLS, &in_cells);
    for (int i = 0; i < CNB_PROBE_COUNT; i++)
        if (holds(&cells, sheet->facts.period ? 0 : in_cells.x[i], in_cells.y[i]))
            include(&footprint, in_scene.x[i], in_scene.y[i]);
    return footprint;
}

static cnb_lattice placed_lattice(const cnb_sheet *sheet, const double cell_m[2]) {
    const cnb_box footprint = find_footprint(sheet);
    cnb_lattice lattice = {.cell_m = {cell_m[0], cell_m[1]}};
    for (int axis = 0; axis < 2; axis++) {
        const double first = ceil(footprint.low[axis] / cell_m[axis]);
        lattice.first[axis] = (int64_t)first;
        lattice.count[axis] = (int64_t)fmax(2, floor(footprint.high[axis] / cell_m[axis]) - first + 1);
    }
    return lattice;
}

/* Index i is block i of the sheet, or block -i where its rows run from the north. */
static cnb_lattice unplaced_lattice(const cnb_sheet *sheet, const double cell_m[2]) {
    const cnb_sheet_layout *layout = &sheet->layout;
    cnb_lattice lattice = {0};
    for (int axis = 0; axis < 2; axis++) {
        const double cells = (double)sheet->facts.size[axis];
        const double step =
            fmax(1, fmin(ceil(cell_m[axis] / layout->cell_m[axis] - CNB_CELL_TOLERANCE), floor(cells / 2)));
        lattice.count[axis] = (int64_t)(cells / step);
        lattice.cell_m[axis] = step * layout->cell_m[axis];
        lattice.offset_m[axis] = ((step - 1) / 2 - layout->centre[axis]) * layout->cell_m[axis];
    }
    if (!layout->is_south_up) {
        lattice.first[1] = 1 - lattice.count[1];
        lattice.offset_m[1] = -lattice.offset_m[1];
    }
    return lattice;
}

cnb_lattice cnb_whole_lattice(const cnb_sheet *sheet, const double cell_m[2]) {
    return sheet->layout.placed_by ? placed_lattice(sheet, cell_m) : unplaced_lattice(sheet, cell_m);
}

cnb_lattice cnb_ground_lattice(const cnb_sheet *sheet, double ground_cell_m) {
    const double *native_m = sheet->layout.cell_m;
    if (sheet->layout.placed_by) {
        double cell_m = ground_cell_m;
        while (2 * cell_m <= fmin(native_m[0], native_m[1]) / 2 * (1 + CNB_CELL_TOLERANCE))
            cell_m *= 2;
        return placed_lattice(sheet, (double[]){cell_m, cell_m});
    }
    const cnb_lattice native = unplaced_lattice(sheet, native_m);
    if (cnb_lattice_fits(&native))
        return native;
    return unplaced_lattice(sheet, (double[]){native_m[0] * floor(ground_cell_m / native_m[0]),
                                              native_m[1] * floor(ground_cell_m / native_m[1])});
}

cnb_lattice cnb_lattice_within(const cnb_lattice *whole, const double reach_m[2]) {
    cnb_lattice part = *whole;
    for (int axis = 0; axis < 2; axis++) {
        const double lowest = (double)whole->first[axis], highest = lowest + (double)(whole->count[axis] - 1);
        const double centre = -whole->offset_m[axis] / whole->cell_m[axis], reach = reach_m[axis] / whole->cell_m[axis];
        const double first = fmax(lowest, fmin(floor(centre - reach) - 1, highest - 1));
        const double last = fmin(highest, fmax(ceil(centre + reach) + 1, first + 1));
        part.first[axis] = (int64_t)first;
        part.count[axis] = (int64_t)(last - first) + 1;
    }
    return part;
}

cnb_lattice cnb_lattice_that_fits(const cnb_lattice *whole, const double reach_m[2]) {
    cnb_lattice best = cnb_lattice_within(whole, reach_m);
    if (cnb_lattice_fits(&best))
        return best;
    double radius_m = 0;
    for (int bit = 48; bit >= -8; bit--) {
        const double trial_m = radius_m + ldexp(1, bit);
        const cnb_lattice trial =
            cnb_lattice_within(whole, (double[]){fmin(trial_m, reach_m[0]), fmin(trial_m, reach_m[1])});
        if (cnb_lattice_fits(&trial)) {
            radius_m = trial_m;
            best = trial;
        }
    }
    return best;
}

size_t cnb_lattice_size(const cnb_lattice *lattice) {
    return (size_t)lattice->count[0] * (size_t)lattice->count[1];
}

bool cnb_lattice_fits(const cnb_lattice *lattice) {
    return cnb_lattice_size(lattice) <= CNB_MAX_HEIGHT_CELLS;
}

bool cnb_lattices_match(const cnb_lattice *a, const cnb_lattice *b) {
    return memcmp(a->first, b->first, sizeof a->first) == 0 && memcmp(a->count, b->count, sizeof a->count) == 0;
}

cnb_box cnb_lattice_box(const cnb_lattice *lattice) {
    cnb_box box;
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] = lattice->offset_m[axis] + (double)lattice->first[axis] * lattice->cell_m[axis];
        box.high[axis] = box.low[axis] + (double)(lattice->count[axis] - 1) * lattice->cell_m[axis];
    }
    return box;
}

cnb_height_grid cnb_lattice_grid(const cnb_lattice *lattice, const float *z_m, const uint8_t *water) {
    const cnb_box box = cnb_lattice_box(lattice);
    return (cnb_height_grid){.columns = (size_t)lattice->count[0],
                             .rows = (size_t)lattice->count[1],
                             .west_m = box.low[0],
                             .south_m = box.low[1],
                             .cell_m = {lattice->cell_m[0], lattice->cell_m[1]},
                             .z_m = z_m,
                             .water = water};
}
