/* Each of a district's kernels against a plain statement of what it must compute. */
#include "support/trial_fields.h"

#include <math.h>

static const cnb_position origin = {-912345670, 401234560, 7000};

static cnb_quads quad_columns(trial *run) {
    cnb_quads quads;
    for (int c = 0; c < 4; c++) {
        quads.x[c] = column(run, 4);
        quads.y[c] = column(run, 4);
    }
    return quads;
}

static quad quad_at(const cnb_quads *quads, size_t row) {
    quad shape;
    for (int c = 0; c < 4; c++)
        shape.corners[c] = (point){quads->x[c][row], quads->y[c][row]};
    return shape;
}

/* Trapezoids at any angle, with parallel sides; every other one is a rectangle. */
static cnb_quads random_lots(trial *run) {
    const cnb_quads lots = quad_columns(run);
    for (size_t row = 0; row < run->count; row++) {
        const double x = draw(run, -900, 900), y = draw(run, -900, 900), angle = draw(run, 0, 2 * M_PI);
        const double width = draw(run, 2, 60), left = draw(run, 3, 60), right = row % 2 ? left : draw(run, 3, 60);
        const point corners[4] = {{0, 0}, {width, 0}, {width, right}, {0, left}};
        for (int c = 0; c < 4; c++) {
            lots.x[c][row] = (float)(x + corners[c].x * cos(angle) - corners[c].y * sin(angle));
            lots.y[c][row] = (float)(y + corners[c].x * sin(angle) + corners[c].y * cos(angle));
        }
    }
    return lots;
}

static cnb_drafts draft_columns(trial *run) {
    cnb_drafts drafts = {column(run, 4), column(run, 4), {0}, column(run, 4), column(run, 4)};
    for (int c = 0; c < 4; c++)
        drafts.corner[c] = column(run, 4);
    return drafts;
}

static cnb_drafts random_drafts(trial *run) {
    const cnb_quads footprints = random_lots(run);
    const cnb_drafts drafts = draft_columns(run);
    cnb_kernels_for(CNB_ISA_SCALAR, NULL)->pack_footprints(run->count, &footprints, origin, &drafts);
    for (size_t row = 0; row < run->count; row++)
        drafts.look[row] = (uint32_t)random_bits(&run->random) & 0x3fff07ff;
    return drafts;
}

static point draft_corner(const cnb_drafts *drafts, int c, size_t row) {
    const uint32_t word = drafts->corner[c][row];
    return (point){0.01 * (int16_t)(word & 0xffff), 0.01 * (int16_t)(word >> 16)};
}

static double draft_side(const cnb_drafts *drafts, int to, size_t row) {
    return distance(draft_corner(drafts, 0, row), draft_corner(drafts, to, row));
}

static void check_measure_inside(trial *run) {
    enum { SPIKES = 11 };
    float x[SPIKES], y[SPIKES];
    for (int i = 0; i < SPIKES; i++) {
        const double radius = draw(run, 100, 700);
        x[i] = (float)(radius * cos(2 * M_PI * i / SPIKES));
        y[i] = (float)(radius * sin(2 * M_PI * i / SPIKES));
    }
    const cnb_points points = {run->count, column(run, 4), column(run, 4)};
    for (size_t row = 0; row < run->count; row++) {
        points.x[row] = (float)draw(run, -700, 700);
        points.y[row] = row % 3 ? (float)draw(run, -700, 700) : y[row % SPIKES]; /* level with a corner */
    }
    float *found = column(run, 4);
    run->kernels->measure_inside(&points, &(cnb_points){SPIKES, x, y}, found);

    for (size_t row = 0; row < run->count; row++) {
        const point p = {points.x[row], points.y[row]};
        double nearest = INFINITY, turned = 0;
        for (int i = 0; i < SPIKES; i++) {
            const point a = {x[i], y[i]}, b = {x[(i + 1) % SPIKES], y[(i + 1) % SPIKES]};
            nearest = fmin(nearest, distance_to_segment(p, a, b));
            turned += atan2(winding(p, a, b), (a.x - p.x) * (b.x - p.x) + (a.y - p.y) * (b.y - p.y));
        }
        assert_true(fabs(found[row] - (turned > M_PI ? nearest : -nearest)) < 0.002);
    }
}

static const cnb_lot_size lot_size = {12, 30};
enum { FIRST_STRIP = CNB_REPEATED_FRONTAGES };

/* One block of run->count + 4 frontages. It wanders round a ring, with bends, corners, steps and sides with no road. */
static cnb_strips random_block(trial *run) {
    const size_t sides = run->count + 4, count = sides + 2 * (size_t)FIRST_STRIP, room = count + CNB_MAX_LANES;
    cnb_strips strips = {.count = count, .flags = trial_bytes(0, room)};
    float **columns[] = CNB_FLOAT_COLUMNS_OF(strips);
    for (size_t c = 0; c < CNB_COUNT_OF(columns); c++)
        *columns[c] = trial_bytes(0, room * sizeof(float));
    strips.lot_count = trial_bytes(0, room * sizeof(uint32_t));
    strips.side_streets = trial_bytes(0, room * sizeof(uint32_t));

    point corners[MOST_TRIAL_ROWS + 4];
    bool has_road[MOST_TRIAL_ROWS + 4];
    double angle = 0, swell = 0;
    for (size_t i = 0; i < sides; i++) {
        const bool is_short = i % 7 == 6;
        angle = is_short ? angle + draw(run, 0.05, 0.2) : (double)i + draw(run, 0, 0.6);
        swell = is_short ? swell + draw(run, -3, 3) : draw(run, 0, run->number % 2 ? 12 : 60);
        const double radius_m = 4.0 * (double)sides + 15 + swell, turn = 2 * M_PI * angle / (double)sides;
        corners[i] = (point){radius_m * cos(turn), radius_m * sin(turn)};
        has_road[i] = draw(run, 0, 1) < 0.9;
    }
    for (size_t row = 0; row < count; row++) {
        const size_t i = (row + sides - FIRST_STRIP) % sides;
        const point from = corners[i], to = corners[(i + 1) % sides];
        strips.x[row] = (float)from.x;
        strips.y[row] = (float)from.y;
        strips.length_m[row] = (float)distance(from, to);
        strips.east[row] = (float)((to.x - from.x) / distance(from, to));
        strips.north[row] = (float)((to.y - from.y) / distance(from, to));
        strips.flags[row] =
            (uint8_t)(has_road[i] * CNB_FRONTAGE_HAS_ROAD | (i + FIRST_STRIP != row) * CNB_FRONTAGE_IS_REPEAT);
    }
    return strips;
}

static point in_strip(const cnb_strips *strips, size_t s, double along_m, double depth_m) {
    return (point){strips->x[s] + along_m * strips->east[s] - depth_m * strips->north[s],
                   strips->y[s] + along_m * strips->north[s] + depth_m * strips->east[s]};
}

static point on_side(const cnb_strips *strips, size_t s, int end, double depth_m) {
    return in_strip(strips, s, strips->end_m[end][s] + strips->lean[end][s] * depth_m, depth_m);
}

static double depth_of(const cnb_strips *strips, size_t s, point p) {
    return winding(in_strip(strips, s, 0, 0), in_strip(strips, s, 1, 0), p);
}

static double turn_between(const cnb_strips *strips, size_t a, size_t b) {
    return remainder(
        atan2(strips->north[b], (double)strips->east[b]) - atan2(strips->north[a], (double)strips->east[a]), 2 * M_PI);
}

/* Their sides are one line, which halves the angle between them unless that is very sharp. */
static void expect_fanned(const cnb_strips *strips, size_t a, size_t b) {
    const double lean = tan(turn_between(strips, a, b) / 2);
    EXPECT_NEAR(strips->lean[1][a], -fmax(lean, -1), 1e-4);
    EXPECT_NEAR(strips->lean[0][b], fmax(lean, -1), 1e-4);
    for (int depth_m = 0; depth_m <= 20 && lean > -1; depth_m += 20)
        assert_true(distance_to_segment(on_side(strips, a, 1, depth_m), on_side(strips, b, 0, -20),
                                        on_side(strips, b, 0, 60)) < 0.005);
}

/* The back of one strip's side is on the other's street, and the back of the other's is a full depth from the first's.
 */
static void expect_cornered(const cnb_strips *strips, size_t a) {
    const size_t b = a + 1;
    const bool first_wins = strips->side_streets[a] & CNB_STREET_ON_RIGHT;
    assert_true(first_wins != (bool)(strips->side_streets[b] & CNB_STREET_ON_LEFT));
    if (fmin(strips->length_m[a], (double)strips->length_m[b]) > lot_size.width_m)
        assert_true(first_wins == (strips->length_m[a] < strips->length_m[b]));
    EXPECT_NEAR(depth_of(strips, b, on_side(strips, a, 1, lot_size.depth_m)), first_wins ? 0 : lot_size.depth_m, 0.02);
    EXPECT_NEAR(depth_of(strips, a, on_side(strips, b, 0, lot_size.depth_m)), first_wins ? lot_size.depth_m : 0, 0.02);
}

static void expect_sliceable(const cnb_strips *strips, size_t s) {
    const double depth_m = strips->depth_m[s], lots = strips->lot_count[s], pitch_m = strips->pitch_m[s];
    assert_true(strips->flags[s] == CNB_FRONTAGE_HAS_ROAD && depth_m > 0 && depth_m <= lot_size.depth_m);
    assert_true(strips->end_m[1][s] - strips->end_m[0][s] > CNB_LEAST_LOT_FRONT_M - 0.002);
    assert_true(distance(on_side(strips, s, 0, depth_m), on_side(strips, s, 1, depth_m)) >
                CNB_LEAST_LOT_BACK_M - 0.002);
    if (lots < 2)
        return;
    EXPECT_NEAR(pitch_m, lot_size.width_m, 0.501 * lot_size.width_m / lots);
    const double first_m = strips->first_m[s] + (1 - CNB_LOT_JITTER) * pitch_m;
    const double last_m = strips->first_m[s] + (lots - 1 + CNB_LOT_JITTER) * pitch_m;
    assert_true(first_m > strips->end_m[0][s] + fmax(strips->lean[0][s] * depth_m, 0) + 1);
    assert_true(last_m < strips->end_m[1][s] + fmin(strips->lean[1][s] * depth_m, 0) - 1);
}

static void check_plan_strips(trial *run) {
    cnb_strips strips = random_block(run);
    run->kernels->plan_strips(&strips, lot_size);
    const size_t end = strips.count - FIRST_STRIP;
    for (size_t s = FIRST_STRIP; s < end; s++) {
        const point held[4] = {in_strip(&strips, s, 0, 0), in_strip(&strips, s, strips.length_m[s], 0),
                               on_side(&strips, s, 0, strips.depth_m[s]), on_side(&strips, s, 1, strips.depth_m[s])};
        for (const point *p = held; p < held + 4; p++)
            assert_true(fmin(p->x - strips.least[0][s], strips.most[0][s] - p->x) > -0.002 &&
                        fmin(p->y - strips.least[1][s], strips.most[1][s] - p->y) > -0.002);
        if (strips.lot_count[s] == 0) {
            assert_true(strips.depth_m[s] == 0 && strips.end_m[0][s] == 0 && strips.end_m[1][s] == strips.length_m[s]);
            const bool is_smooth =
                fmax(fabs(turn_between(&strips, s - 1, s)), fabs(turn_between(&strips, s, s + 1))) < 0.7;
            assert_false(strips.flags[s] == CNB_FRONTAGE_HAS_ROAD && strips.length_m[s] > 15 && is_smooth);
            continue;
        }
        expect_sliceable(&strips, s);
        const double turn = turn_between(&strips, s, s + 1);
        if (s + 1 < end && strips.lot_count[s + 1] > 0)
            turn > acos((double)CNB_COS_SHARPEST_BEND) ? expect_cornered(&strips, s) : expect_fanned(&strips, s, s + 1);
        else if (s + 2 < end && strips.lot_count[s + 2] > 0 &&
                 (strips.end_m[1][s] > strips.length_m[s] || strips.end_m[0][s + 2] < 0) && strips.length_m[s + 1] < 7)
            expect_fanned(&strips, s, s + 2);
    }
    float **columns[] = CNB_FLOAT_COLUMNS_OF(strips);
    for (size_t c = 0; c < CNB_COUNT_OF(columns); c++)
        compare_bits(*columns[c] + FIRST_STRIP, (end - FIRST_STRIP) * sizeof(float));
    compare_bits(strips.lot_count + FIRST_STRIP, (end - FIRST_STRIP) * sizeof(uint32_t));
    compare_bits(strips.side_streets + FIRST_STRIP, (end - FIRST_STRIP) * sizeof(uint32_t));
}

static cnb_quads quads_with_room(size_t count) {
    cnb_quads quads;
    for (int c = 0; c < 4; c++) {
        quads.x[c] = trial_bytes(0, (count + CNB_MAX_LANES) * sizeof(float));
        quads.y[c] = trial_bytes(0, (count + CNB_MAX_LANES) * sizeof(float));
    }
    return quads;
}

static cnb_slices slices_of(const cnb_kernels *kernels, const cnb_strips *strips, size_t *count) {
    cnb_kernels_for(CNB_ISA_SCALAR, NULL)->plan_strips(strips, lot_size);
    *count = 0;
    for (size_t s = FIRST_STRIP; s + FIRST_STRIP < strips->count; s++)
        *count += strips->lot_count[s];
    const cnb_slices slices = {quads_with_room(*count), trial_bytes(0, (*count + CNB_MAX_LANES) * sizeof(uint32_t)),
                               trial_bytes(0, (strips->count + CNB_MAX_LANES) * sizeof(uint32_t))};
    kernels->slice_strips(strips, 77, &slices);
    return slices;
}

static void expect_cut(const cnb_strips *strips, size_t s, uint32_t index, point front, point back) {
    if (index == 0 || index == strips->lot_count[s]) {
        assert_true(distance(front, on_side(strips, s, index > 0, 0)) < 0.002);
        assert_true(distance(back, on_side(strips, s, index > 0, strips->depth_m[s])) < 0.002);
        return;
    }
    const double along_m = distance(front, in_strip(strips, s, -100, 0)) - 100, pitch_m = strips->pitch_m[s];
    EXPECT_NEAR(along_m, strips->first_m[s] + index * pitch_m, CNB_LOT_JITTER * pitch_m + 0.002);
    assert_true(distance(front, in_strip(strips, s, along_m, 0)) < 0.002);
    assert_true(distance(back, in_strip(strips, s, along_m, strips->depth_m[s])) < 0.002);
}

static void check_slice_strips(trial *run) {
    const cnb_strips strips = random_block(run);
    for (size_t s = 20; s < 45 && s < strips.count; s++) /* more strips with no lots than a vector holds */
        strips.flags[s] &= (uint8_t)~CNB_FRONTAGE_HAS_ROAD;
    size_t count, row = 0;
    const cnb_slices slices = slices_of(run->kernels, &strips, &count);
    for (size_t s = FIRST_STRIP; s + FIRST_STRIP < strips.count; s++) {
        assert_int_equal(slices.first[s], row);
        for (uint32_t lot = 0; lot < strips.lot_count[s]; lot++, row++) {
            const quad shape = quad_at(&slices.quads, row);
            expect_cut(&strips, s, lot, shape.corners[0], shape.corners[3]);
            expect_cut(&strips, s, lot + 1, shape.corners[1], shape.corners[2]);
            assert_true(lot == 0 || distance(shape.corners[3], quad_at(&slices.quads, row - 1).corners[2]) == 0);
            const uint32_t ends =
                (lot == 0) * CNB_STREET_ON_LEFT | (lot + 1 == strips.lot_count[s]) * CNB_STREET_ON_RIGHT;
            assert_int_equal(slices.tag[row], (strips.side_streets[s] & ends) | s << 2);
            compare_bits(&shape, sizeof shape);
        }
    }
    assert_int_equal(slices.first[strips.count - FIRST_STRIP], count);
}

/* Whether a slice is near any frontage but its own and those next to it. Else nothing may trim it. */
static bool is_crowded(const quad *slice, size_t own, const cnb_strips *strips) {
    const size_t sides = strips->count - 2 * (size_t)FIRST_STRIP;
    for (size_t step = 2; step + 1 < sides; step++) {
        const size_t s = FIRST_STRIP + (own - FIRST_STRIP + step) % sides;
        if (distance_from_quad(slice, in_strip(strips, s, 0, 0), in_strip(strips, s, strips->length_m[s], 0)) <
            2 * lot_size.depth_m)
            return true;
    }
    return false;
}

static void expect_trimmed(const quad *lot, const quad *slice, size_t own, const cnb_strips *strips) {
    for (int side = 0; side < 2; side++) {
        const point back = lot->corners[3 - side];
        assert_true(distance(lot->corners[side], slice->corners[side]) == 0);
        assert_true(distance_to_segment(back, slice->corners[side], slice->corners[3 - side]) < 0.002);
        assert_true(distance(back, lot->corners[side]) > CNB_LEAST_LOT_DEPTH_M - 0.002);
        assert_true(distance(back, slice->corners[3 - side]) < 0.002 || is_crowded(slice, own, strips));
    }
    for (size_t s = FIRST_STRIP; s + FIRST_STRIP < strips->count; s++) {
        if (distance(in_strip(strips, s, 0, 0), lot->corners[0]) > 200)
            continue;
        for (int step = 0; step <= 8; step++)
            assert_true(depth_in_quad(lot, in_strip(strips, s, step / 8.0 * strips->length_m[s], 0)) < 0.02);
    }
}

static void check_trim_lots(trial *run) {
    const cnb_strips strips = random_block(run);
    size_t count;
    const cnb_slices slices = slices_of(cnb_kernels_for(CNB_ISA_SCALAR, NULL), &strips, &count);
    const size_t first = 3;
    const cnb_quads lots = quads_with_room(first + count);
    uint8_t *side_streets = trial_bytes(0, first + count + CNB_MAX_LANES);
    const cnb_strip_ring ring = {FIRST_STRIP, (uint32_t)strips.count - 2 * FIRST_STRIP, lot_size.depth_m};
    const size_t end = run->kernels->trim_lots(&strips, &slices, ring, first, &lots, side_streets);
    size_t row = first;
    for (size_t from = 0; from < count; from++) {
        const quad slice = quad_at(&slices.quads, from), lot = quad_at(&lots, row);
        const size_t own = slices.tag[from] >> 2;
        if (row == end || distance(lot.corners[0], slice.corners[0]) > 0) {
            assert_true(strips.depth_m[own] <= CNB_LEAST_LOT_DEPTH_M || is_crowded(&slice, own, &strips));
            continue;
        }
        expect_trimmed(&lot, &slice, own, &strips);
        assert_int_equal(side_streets[row], slices.tag[from] & 3);
        for (size_t earlier = first; earlier < row; earlier++) {
            const quad other = quad_at(&lots, earlier);
            REQUIRE(distance(lot.corners[0], other.corners[0]) > 200 || overlap_of_quads(&lot, &other) < 0.01,
                    "rows %zu and %zu overlap by %.3f m", earlier, row, overlap_of_quads(&lot, &other));
        }
        compare_bits(&lot, sizeof lot);
        row++;
    }
    assert_int_equal(row, end);
    assert_true(count < 30 || end - first > count * 3 / 4);
}

static bool varies_about(double value, double typical, double looseness) {
    return fabs(value - typical) <= typical * looseness + 0.002;
}

/* Fans some lots out toward the back, and closes others in. */
static void lean_sides(trial *run, const cnb_quads *lots) {
    for (size_t row = 2; row < run->count; row += 3) {
        const quad lot = quad_at(lots, row);
        const double depth[2] = {distance(lot.corners[1], lot.corners[2]), distance(lot.corners[0], lot.corners[3])};
        for (int c = 2; c < 4; c++) {
            const float share = (float)(draw(run, -0.8, 0.4) * depth[c - 2] / fmax(depth[0], depth[1]));
            lots->x[c][row] += share * (lots->x[c ^ 2][row] - lots->x[3 - c][row]);
            lots->y[c][row] += share * (lots->y[c ^ 2][row] - lots->y[3 - c][row]);
        }
    }
}

static void check_fit_footprints(trial *run) {
    const cnb_district_type *type = &cnb_district_types[run->count % 2 ? CNB_SUBURB : CNB_RESIDENTIAL];
    const bool detached = type->side_gap_m >= CNB_DETACHED_GAP_M;
    const float least_m2 = 20;
    const cnb_quads lots = random_lots(run), footprints = quad_columns(run);
    lean_sides(run, &lots);
    uint8_t *side_streets = column(run, 1), *use = column(run, 1);
    for (size_t row = 0; row < run->count; row++)
        side_streets[row] = row % 5 == 1 ? CNB_STREET_ON_RIGHT : 0;
    run->kernels->fit_footprints(run->count, &lots, side_streets,
                                 &(cnb_footprint_rules){type, type->side_gap_m, least_m2, 5}, &footprints, use);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row), built = quad_at(&footprints, row);
        const point *l = lot.corners, *b = built.corners;
        const double width = distance(l[0], l[1]),
                     depth = fmin(winding(l[0], l[1], l[2]), winding(l[0], l[1], l[3])) / width;
        if (use[row] == CNB_LOT_EMPTY) {
            assert_true(width < (row % 3 == 2 ? 16 : 9) || depth < 10);
            continue;
        }
        assert_int_equal(use[row], CNB_LOT_BUILT);
        assert_true(polygon_area(b, 4) > least_m2 - 0.1);
        for (int c = 0; c < 4; c++) {
            REQUIRE(depth_in_quad(&lot, b[c]) > 0, "row %zu: corner %d is %.3f m out", row, c,
                    -depth_in_quad(&lot, b[c]));
            assert_true(distance(b[c], b[(c + 1) % 4]) >= CNB_LEAST_FOOTPRINT_SIDE_M - 0.002);
            assert_true(winding(b[c], b[(c + 1) % 4], b[(c + 2) % 4]) > 0);
        }
        EXPECT_NEAR(winding(l[0], l[1], b[0]) / width, winding(l[0], l[1], b[1]) / width, 0.002);
        if (detached || (row % 3 != 2 && depth > 40)) { /* a rectangle */
            EXPECT_NEAR(distance(b[0], b[2]), distance(b[1], b[3]), 0.002);
            EXPECT_NEAR(distance(b[0], b[1]), distance(b[2], b[3]), 0.002);
        }
        if (width < 20 || depth < 35 || row % 3 == 2)
            continue;
        assert_true(varies_about(distance_to_segment(b[0], l[0], l[1]), type->setback_m, type->looseness));
        assert_true(side_streets[row] && !detached ? distance(b[0], b[3]) > 1.5 * type->depth_m
                                                   : varies_about(distance(b[0], b[3]), type->depth_m, 0.25));
        if (detached && width > 2 * type->depth_m) {
            assert_true(distance(b[0], b[1]) < 2 * type->depth_m);
            continue;
        }
        assert_true(varies_about(distance_to_segment(b[0], l[0], l[3]), type->side_gap_m, type->looseness));
        assert_true(varies_about(distance_to_segment(b[1], l[1], l[2]), type->side_gap_m, type->looseness));
    }
}

/* Ground under the middle of the lots, so that some lie beyond each of its edges. Its window is in their metres. */
static cnb_site random_site(trial *run, cnb_window *window) {
    const float cell_m = 1500.0f / (float)(run->columns > run->rows ? run->columns : run->rows);
    cnb_site site = {.columns = run->columns, .rows = run->rows, .cells_a_metre = 1 / cell_m, .step_mm = 20};
    site.origin_cells[0] = (float)(run->columns * draw(run, 0.4, 0.6));
    site.origin_cells[1] = (float)(run->rows * draw(run, 0.4, 0.6));
    site.spacing_m = (float)draw(run, 6, 60);
    site.street_m = 9;
    *window = (cnb_window){.columns = site.columns,
                           .rows = site.rows,
                           .stride = cnb_stride_for(site.columns),
                           .origin_m = {-site.origin_cells[0] * cell_m, -site.origin_cells[1] * cell_m},
                           .cell_m = {cell_m, cell_m}};
    return site;
}

static uint32_t count_parts(const cnb_site *site, const quad *shape, int axis) {
    const point *p = shape->corners;
    const double longer_m = fmax(distance(p[axis], p[axis + 1]), distance(p[axis + 2], p[(axis + 3) % 4]));
    return (uint32_t)(longer_m / site->spacing_m) + 1;
}

static uint32_t count_samples(const cnb_site *site, const quad *shape) {
    return (count_parts(site, shape, 0) + 1) * (count_parts(site, shape, 1) + 1);
}

static point sample_of(const cnb_site *site, const quad *shape, uint32_t sample) {
    const uint32_t parts[2] = {count_parts(site, shape, 0), count_parts(site, shape, 1)};
    const uint32_t across = sample % (parts[0] + 1), back = sample / (parts[0] + 1);
    const double u = (double)across / parts[0], v = (double)back / parts[1];
    const double weights[4] = {(1 - u) * (1 - v), u * (1 - v), u * v, (1 - u) * v};
    point sum = {0, 0};
    for (int c = 0; c < 4; c++)
        sum = (point){sum.x + weights[c] * shape->corners[c].x, sum.y + weights[c] * shape->corners[c].y};
    return sum;
}

static size_t square_along(const cnb_site *site, int axis, double place_m) {
    const double cells = place_m * site->cells_a_metre + site->origin_cells[axis];
    return (size_t)fmin(fmax(cells, 0), (axis ? site->rows : site->columns) - 2);
}

static void check_screen_lots(trial *run) {
    cnb_window window;
    cnb_site site = random_site(run, &window);
    const cnb_quads lots = random_lots(run);
    uint8_t *unhindered = column(run, 1), *found = column(run, 1);
    run->kernels->screen_lots(run->count, &lots, &site, unhindered);

    uint8_t *squares = trial_bytes(0, cnb_window_values(&window)); /* its last row and column stay as rubbish */
    for (size_t row = 0; row + 1 < site.rows; row++)
        for (size_t column = 0; column + 1 < site.columns; column++)
            squares[row * window.stride + column] = draw(run, 0, 1) < 0.15;
    site.blocked = squares;
    run->kernels->screen_lots(run->count, &lots, &site, found);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row);
        bool surely = false, possibly = false; /* a sample within a millimetre of a line may fall on either side */
        for (uint32_t sample = 0; sample < count_samples(&site, &lot); sample++) {
            const point at = sample_of(&site, &lot, sample);
            int blocked = 0;
            for (int nudge = 0; nudge < 4; nudge++)
                blocked += squares[square_along(&site, 1, at.y + (nudge & 2 ? 1e-3 : -1e-3)) * window.stride +
                                   square_along(&site, 0, at.x + (nudge & 1 ? 1e-3 : -1e-3))];
            surely |= blocked == 4;
            possibly |= blocked > 0;
        }
        assert_in_range(found[row], surely, possibly);
        assert_int_equal(unhindered[row], 0);
    }
}

static point street_point(const quad *lot, const quad *footprint, int side_streets, int number, double street_m) {
    const int side = number < 2 ? number : (side_streets & CNB_STREET_ON_RIGHT) != 0;
    const bool has_street = side_streets & (side ? CNB_STREET_ON_RIGHT : CNB_STREET_ON_LEFT);
    const point *l = lot->corners, corner = footprint->corners[side], back = l[3 - side];
    const double width = distance(l[0], l[1]), east = (l[1].x - l[0].x) / width, north = (l[1].y - l[0].y) / width;
    const double out_m = winding(l[0], l[1], corner) / width + street_m,
                 aside_m = has_street * (side ? street_m : -street_m);
    return number == 2 && has_street
               ? (point){back.x + aside_m * east, back.y + aside_m * north}
               : (point){corner.x + out_m * north + aside_m * east, corner.y - out_m * east + aside_m * north};
}

static void check_seat_buildings(trial *run) {
    cnb_window window;
    cnb_site site = random_site(run, &window);
    /* Rough enough that some plinths are too tall, and high enough to need all sixteen bits. */
    const cnb_field ground = random_field(run, &window, 40000, 40000 + fmin(60 * window.cell_m[0] + 200, 25000));
    uint16_t *steps = trial_bytes(0, sizeof *steps * site.columns * site.rows);
    for (size_t i = 0; i < (size_t)site.columns * site.rows; i++) {
        float *value = &ground.values[i / site.columns * window.stride + i % site.columns];
        *value = steps[i] = (uint16_t)*value;
    }
    site.steps = steps;
    const cnb_quads lots = random_lots(run), footprints = quad_columns(run);
    uint8_t *side_streets = column(run, 1), *use = column(run, 1);
    for (size_t row = 0; row < run->count; row++) {
        for (int c = 0; c < 4; c++) {
            footprints.x[c][row] = 0.8f * lots.x[c][row] + 0.2f * lots.x[c ^ 2][row];
            footprints.y[c][row] = 0.8f * lots.y[c][row] + 0.2f * lots.y[c ^ 2][row];
        }
        side_streets[row] = row % 4;
        use[row] = row % 7 == 5 ? CNB_LOT_EMPTY : CNB_LOT_BUILT;
    }
    uint32_t *seat = column(run, 4);
    run->kernels->seat_buildings(run->count, &lots, &footprints, side_streets, &site,
                                 trial_bytes(0, sizeof(uint32_t) * site.columns * site.rows), seat, use);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row), footprint = quad_at(&footprints, row);
        if (row % 7 == 5) {
            assert_int_equal(use[row], CNB_LOT_EMPTY);
            continue;
        }
        double lowest = INFINITY, highest = 0;
        for (uint32_t sample = 0; sample < 3 + count_samples(&site, &footprint); sample++) {
            const point at = sample < 3 ? street_point(&lot, &footprint, side_streets[row], (int)sample, site.street_m)
                                        : sample_of(&site, &footprint, sample - 3);
            lowest = fmin(lowest, bilinear_value(&ground, at));
            highest = fmax(highest, bilinear_value(&ground, at));
        }
        const double plinth_m = 0.001 * site.step_mm * (highest - lowest) + CNB_DOORSTEP_M + CNB_FOOTING_M;
        EXPECT_NEAR(seat[row] & 0xffff, highest, 0.6);
        if (plinth_m < CNB_TALLEST_PLINTH_M)
            EXPECT_NEAR(0.1 * (seat[row] >> 16), plinth_m, 0.055);
        if (fabs(plinth_m - CNB_TALLEST_PLINTH_M) > 0.005)
            assert_int_equal(use[row], plinth_m > CNB_TALLEST_PLINTH_M ? CNB_LOT_EMPTY : CNB_LOT_BUILT);
    }
}

static void expect_rounded(point packed, point local) {
    assert_true(fabs(packed.x - 0.001 * origin.x_mm - local.x) < 0.0051);
    assert_true(fabs(packed.y - 0.001 * origin.y_mm - local.y) < 0.0051);
}

static void check_pack_lots(trial *run) {
    const cnb_quads lots = random_lots(run);
    cnb_lots rows = {.x_mm = column(run, 4), .y_mm = column(run, 4)};
    for (int c = 0; c < 3; c++) {
        rows.dx_cm[c] = column(run, 2);
        rows.dy_cm[c] = column(run, 2);
    }
    run->kernels->pack_lots(run->count, &lots, origin, &rows);
    for (size_t row = 0; row < run->count; row++)
        for (int c = 0; c < 4; c++)
            expect_rounded(lot_quad(&rows, row).corners[c], quad_at(&lots, row).corners[c]);
}

static void check_pack_footprints(trial *run) {
    const cnb_quads footprints = random_lots(run);
    const cnb_drafts drafts = draft_columns(run);
    run->kernels->pack_footprints(run->count, &footprints, origin, &drafts);
    for (size_t row = 0; row < run->count; row++) {
        point sum = {0, 0};
        for (int c = 0; c < 4; c++) {
            const point offset = draft_corner(&drafts, c, row);
            expect_rounded((point){0.001 * drafts.x_mm[row] + offset.x, 0.001 * drafts.y_mm[row] + offset.y},
                           quad_at(&footprints, row).corners[c]);
            sum = (point){sum.x + offset.x, sum.y + offset.y};
        }
        assert_true(fabs(sum.x) < 0.041 && fabs(sum.y) < 0.041);
    }
}

static uint32_t plain_hash(uint32_t a) {
    a = (a ^ a >> 16) * 0x7feb352dU;
    a = (a ^ a >> 15) * 0x846ca68bU;
    return a ^ a >> 16;
}

static void check_sample_skyline(trial *run) {
    cnb_window window;
    const cnb_site site = random_site(run, &window);
    const cnb_field field = random_field(run, &window, 0, CNB_SKYLINE_TOP);
    uint8_t *levels = trial_bytes(0, (size_t)site.columns * site.rows + 3);
    for (size_t i = 0; i < (size_t)site.columns * site.rows; i++) {
        float *value = &field.values[i / site.columns * window.stride + i % site.columns];
        *value = levels[i] = (uint8_t)*value;
    }
    int32_t *x_mm = column(run, 4), *y_mm = column(run, 4);
    float *skyline = column(run, 4);
    for (size_t row = 0; row < run->count; row++) {
        x_mm[row] = (int32_t)draw(run, -9e5, 9e5);
        y_mm[row] = (int32_t)draw(run, -9e5, 9e5);
    }
    const cnb_skyline_grid grid = {
        levels, site.columns, site.rows, {site.origin_cells[0], site.origin_cells[1]}, site.cells_a_metre / 1000};
    run->kernels->sample_skyline(run->count, x_mm, y_mm, &grid, skyline);
    for (size_t row = 0; row < run->count; row++)
        EXPECT_NEAR(CNB_SKYLINE_TOP * skyline[row],
                    bilinear_value(&field, (point){0.001 * x_mm[row], 0.001 * y_mm[row]}), 0.05);
}

static double share_of(uint32_t bits, int lowest, int count) {
    return ((bits >> lowest) % (1U << count) + 0.5) / (1U << count);
}

static double plain_curve(cnb_spread curve, double u) {
    const double shares[] = {u, curve.coefficient * u * u, 0.5 + 0.5 * curve.coefficient * pow(2 * u - 1, 3)};
    return fmin(fmax(shares[curve.kind], 0), 1);
}

/* Lots of every shape, and footprints that are most of each. */
static void lots_with_footprints(trial *run, cnb_quads *lots, cnb_quads *footprints) {
    *lots = random_lots(run);
    *footprints = quad_columns(run);
    lean_sides(run, lots);
    for (size_t row = 0; row < run->count; row++) {
        const float share = (float)draw(run, 0.02, 0.3);
        for (int c = 0; c < 4; c++) {
            footprints->x[c][row] = (1 - share) * lots->x[c][row];
            footprints->y[c][row] = (1 - share) * lots->y[c][row];
            for (int other = 0; other < 4; other++) {
                footprints->x[c][row] += share / 4 * lots->x[other][row];
                footprints->y[c][row] += share / 4 * lots->y[other][row];
            }
        }
    }
}

/* By how much a footprint clears the margin; negative if it crosses it. */
static double clearance_m(const quad *lot, float margin_m, const quad *shape) {
    double least_m = INFINITY;
    for (int edge = 0; edge < 4; edge++) {
        const point from = lot->corners[edge], to = lot->corners[(edge + 1) % 4];
        for (int c = 0; c < 4; c++)
            least_m = fmin(least_m, winding(from, to, shape->corners[c]) / distance(from, to) - margin_m);
    }
    return least_m;
}

static double shortest_side_m(const quad *shape) {
    double least_m = INFINITY;
    for (int c = 0; c < 4; c++)
        least_m = fmin(least_m, distance(shape->corners[c], shape->corners[(c + 1) % 4]));
    return least_m;
}

static void check_space_footprints(trial *run) {
    const float margin_m = 2;
    cnb_quads lots, footprints;
    lots_with_footprints(run, &lots, &footprints);
    uint8_t *use = column(run, 1);
    quad before[MOST_TRIAL_ROWS];
    for (size_t row = 0; row < run->count; row++) {
        before[row] = quad_at(&footprints, row);
        use[row] = row % 7 == 5 ? CNB_LOT_EMPTY : CNB_LOT_BUILT;
    }
    run->kernels->space_footprints(run->count, &lots, margin_m, &footprints, use);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row), after = quad_at(&footprints, row);
        if (use[row] == CNB_LOT_EMPTY) {
            assert_true(row % 7 == 5 || shortest_side_m(&before[row]) < (row % 2 && row % 3 != 2 ? 7 : 25));
            continue;
        }
        assert_true(row % 7 != 5 && shortest_side_m(&after) > CNB_LEAST_FOOTPRINT_SIDE_M - 0.002);
        EXPECT_NEAR(clearance_m(&lot, margin_m, &after), fmax(clearance_m(&lot, margin_m, &before[row]), 0), 0.01);
        for (int c = 0; c < 4; c++)
            assert_true(depth_in_quad(&before[row], after.corners[c]) > -0.002);
    }
}

static quad turned_and_scaled(const quad *shape, double radians, double scale) {
    const point *p = shape->corners;
    const point centre = {(p[0].x + p[1].x + p[2].x + p[3].x) / 4, (p[0].y + p[1].y + p[2].y + p[3].y) / 4};
    quad turned;
    for (int c = 0; c < 4; c++) {
        const double x = scale * (p[c].x - centre.x), y = scale * (p[c].y - centre.y);
        turned.corners[c] =
            (point){centre.x + x * cos(radians) - y * sin(radians), centre.y + x * sin(radians) + y * cos(radians)};
    }
    return turned;
}

static void check_turn_footprints(trial *run) {
    const cnb_turn_rules rules = {{run->number % CNB_CURVE_RANDOM, 1}, (float)M_PI_4, 0.7f, 0.6f, 8};
    cnb_quads lots, footprints;
    lots_with_footprints(run, &lots, &footprints);
    quad before[MOST_TRIAL_ROWS];
    for (size_t row = 0; row < run->count; row++)
        before[row] = quad_at(&footprints, row);
    run->kernels->turn_footprints(run->count, &lots, &rules, &footprints);
    for (size_t row = 0; row < run->count; row++) {
        const uint32_t random = plain_hash((uint32_t)row + rules.seed);
        const double radians =
            (random >> 16 & 1 ? -M_PI_4 : M_PI_4) * plain_curve(rules.curve, share_of(random, 17, 15));
        const quad lot = quad_at(&lots, row), after = quad_at(&footprints, row);
        double scale = 0;
        for (int halving = 1; halving < 24; halving++) {
            const quad larger = turned_and_scaled(&before[row], radians, scale + ldexp(1, -halving));
            scale += clearance_m(&lot, rules.margin_m, &larger) >= 0 ? ldexp(1, -halving) : 0;
        }
        const double spare_m = scale * shortest_side_m(&before[row]) - CNB_LEAST_FOOTPRINT_SIDE_M;
        const bool is_turned = share_of(random, 0, 16) < rules.share && spare_m > 0;
        const quad expected = is_turned ? turned_and_scaled(&before[row], radians, scale) : before[row];
        for (int c = 0; c < 4 && fabs(spare_m) > 0.01; c++)
            EXPECT_NEAR(distance(after.corners[c], expected.corners[c]), 0, 0.01);
    }
}

/* A building's hashes. */
typedef struct {
    uint32_t own, block, rare;
} dice;

static double plain_draw(const cnb_height_rules *rules, dice from, int byte) {
    const double place = share_of(from.block, 8 * byte, 8) + rules->latitude * (share_of(from.own, 8 * byte, 8) - 0.5);
    return place < 0 ? -place : place > 1 ? 2 - place : place;
}

/* Before it is rounded down. */
static double plain_floors(const cnb_height_rules *rules, double skyline, double narrower_m, dice from) {
    const bool rises = share_of(from.rare, 12, 12) < rules->tower_share * pow(skyline, 3);
    const double low = rises ? rules->greatest_floors : rules->least_floors;
    const double high = rises ? rules->tower_floors : rules->greatest_floors;
    const double u = rises ? share_of(from.rare, 24, 8) : plain_draw(rules, from, 0);
    const double wanted = (low + (high - low) * plain_curve(rules->curve, u)) * skyline *
                          (1 + rules->variance * (2 * plain_draw(rules, from, 1) - 1));
    const double slenderness =
        fmin(fmax(narrower_m / CNB_SLENDERNESS_STEP_M, CNB_LEAST_SLENDERNESS), CNB_MOST_SLENDERNESS);
    const double floors = fmin(wanted, narrower_m * slenderness / rules->storey_m) * rules->scale + 0.5;
    return fmin(fmax(fmax(floors, rules->least_floors * rules->scale + plain_draw(rules, from, 2)), 1),
                rules->max_floors);
}

static uint32_t plain_style_list(const cnb_style_menu *menu, uint32_t floors, double narrower_m, dice from) {
    if ((float)floors < menu->tower_floors)
        return (uint32_t)cnb_style_list_of(narrower_m >= CNB_BROAD_SIDE_M ? CNB_BROAD_BUILDINGS
                                           : floors >= CNB_TALL_FLOORS    ? CNB_TALL_BUILDINGS
                                                                          : CNB_LOW_BUILDINGS);
    uint32_t form = 0;
    while (share_of(from.rare, 0, 12) >= menu->form_ends[form])
        form++;
    return form;
}

static void check_raise_buildings(trial *run) {
    cnb_params params = params_from("height_scale=1.3 height_variance=0.6 max_floors=50 height_coefficient=1.5");
    params.height_curve = (int)(run->number % CNB_CURVE_RANDOM);
    const cnb_district_type *type = &cnb_district_types[run->count % CNB_PARK];
    const cnb_height_rules rules = cnb_height_rules_for(&params, type, 31);
    const cnb_style_menu menu = cnb_style_menu_for(&params, type);
    const cnb_drafts drafts = random_drafts(run);
    float *skyline = column(run, 4);
    uint16_t *blocks = column(run, 2);
    for (size_t row = 0; row < run->count; row++) {
        skyline[row] = (float)draw(run, 0, 1);
        blocks[row] = (uint16_t)random_bits(&run->random);
    }
    run->kernels->raise_buildings(run->count, skyline, blocks, &rules, &menu, &drafts);
    for (size_t row = 0; row < run->count; row++) {
        const uint32_t look = drafts.look[row], floors = look >> 16 & 0xff, own = plain_hash((uint32_t)row + 31);
        const dice from = {own, plain_hash(blocks[row] + ~31U), plain_hash(own)};
        const double narrower_m = fmin(draft_side(&drafts, 1, row), draft_side(&drafts, 3, row));
        EXPECT_NEAR(floors, plain_floors(&rules, skyline[row], narrower_m, from) - 0.5, 0.502);
        EXPECT_NEAR(0.1 * (look & 0xffff), floors * (double)type->storey_m + CNB_PARAPET_M, 0.051);
        const uint32_t list = plain_style_list(&menu, floors, narrower_m, from);
        EXPECT_NEAR((look >> 24) - list * CNB_MAX_CHOICES, menu.counts[list] * plain_draw(&rules, from, 3) - 0.5,
                    0.502);
    }
}

static void check_rank_buildings(trial *run) {
    const cnb_drafts drafts = random_drafts(run);
    uint8_t *use = column(run, 1);
    for (size_t row = 0; row < run->count; row++)
        use[row] = row % 5 == 4 ? CNB_LOT_EMPTY : CNB_LOT_BUILT;
    run->kernels->rank_buildings(run->count, use, origin, 777, &drafts);
    for (size_t row = 0; row < run->count; row++) {
        const double height = 0.1 * (drafts.look[row] & 0xffff);
        const double size = fmax(fmax(draft_side(&drafts, 1, row), draft_side(&drafts, 3, row)),
                                 height * fmin(fmax(height / 20, 1), 4));
        uint32_t key = (uint32_t)fmin(fmax(9 - floor(log2(size)), 0), CNB_SIZE_OCTAVES - 1) << CNB_MORTON_BITS;
        const double place[2] = {drafts.x_mm[row] - origin.x_mm, drafts.y_mm[row] - origin.y_mm};
        for (int bit = 0; bit < CNB_MORTON_BITS; bit++)
            key |= ((uint32_t)fmin(fmax(8 + 8 * place[bit % 2] / 777000, 0), 15) >> bit / 2 & 1) << bit;
        assert_int_equal(drafts.sort_key[row], use[row] == CNB_LOT_BUILT ? key : CNB_EMPTY_SORT_KEY);
    }
}

static void check_gather_buildings(trial *run) {
    cnb_drafts drafts = random_drafts(run);
    drafts.seat = run->number % 3 ? column(run, 4) : NULL;
    for (size_t row = 0; drafts.seat && row < run->count; row++)
        drafts.seat[row] = (uint32_t)random_bits(&run->random) & 0xffffff;
    cnb_tables tables = {0};
    for (size_t c = 0; c < cnb_schema[CNB_BUILDINGS].column_count; c++) {
        const cnb_column *next = &cnb_schema[CNB_BUILDINGS].columns[c];
        cnb_set_column_data(&tables, next, column(run, next->size));
    }
    cnb_buildings rows = tables.buildings;
    REQUIRE(rows.lot, "the table has no column of lots");
    rows.count = run->count;
    for (size_t row = 0; row < run->count + CNB_MAX_LANES; row++)
        rows.lot[row] = (uint32_t)draw(run, 0, (double)run->count);
    cnb_style_menu menu;
    for (size_t i = 0; i < CNB_COUNT_OF(menu.entries); i++)
        menu.entries[i] = (uint16_t)random_bits(&run->random);
    run->kernels->gather_buildings(&drafts, &menu, (cnb_height_code){-250, 30}, 3, &rows);
    for (size_t row = 0; row < run->count; row++) {
        const uint32_t lot = rows.lot[row], seat = drafts.seat ? drafts.seat[lot] : 0;
        assert_true(rows.x_mm[row] == drafts.x_mm[lot] && rows.y_mm[row] == drafts.y_mm[lot]);
        assert_int_equal(rows.z_mm[row], -250 + 30 * (int32_t)(seat & 0xffff));
        assert_int_equal(rows.plinth_dm[row], seat >> 16);
        for (int c = 0; c < 4; c++)
            assert_true(distance((point){0.01 * rows.dx_cm[c][row], 0.01 * rows.dy_cm[c][row]},
                                 draft_corner(&drafts, c, lot)) == 0);
        assert_int_equal(rows.height_dm[row] | (uint32_t)rows.floors[row] << 16, drafts.look[lot] & 0xffffff);
        assert_int_equal(rows.style[row] | rows.form[row] << 8, menu.entries[drafts.look[lot] >> 24]);
        assert_int_equal(rows.seed[row], plain_hash(lot + 3));
    }
}

static void check_hash(trial *run) {
    unsigned char bytes[23 * MOST_TRIAL_ROWS + 1];
    for (size_t i = 0; i < sizeof bytes; i++)
        bytes[i] = (unsigned char)random_bits(&run->random);
    assert_int_equal(run->kernels->hash(bytes + 1, 23 * run->count), cnb_hash_bytes(bytes + 1, 23 * run->count));
    assert_int_equal(run->kernels->hash(bytes, 0), 0x2d06800538d394c2U); /* as xxHash publishes */
}

CNB_DISTRICT_KERNELS(DEFINE_KERNEL_TEST)

int main(void) {
    const struct CMUnitTest tests[] = {CNB_DISTRICT_KERNELS(LIST_KERNEL_TEST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
