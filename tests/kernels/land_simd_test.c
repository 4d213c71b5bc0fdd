/* Each of the land's kernels against a plain statement of its contract. Those whose constants are a matter of taste are
 * held to their properties. */
#include "support/trial_fields.h"

#include <math.h>

static bool lies_between(double value, double a, double b, double tolerance) {
    return value >= fmin(a, b) - tolerance && value <= fmax(a, b) + tolerance;
}

static cnb_field noise_over(const cnb_kernels *kernels, const cnb_window *window, cnb_octaves octaves) {
    const cnb_field noise = output_field(window);
    kernels->sum_octaves(window, &octaves, noise.values);
    return noise;
}

/* The root mean square of the differences between neighbours, along one axis. */
static double roughness(const cnb_field *field, int east, int north) {
    double sum = 0;
    for (int64_t row = 0; row + 1 < field->at.rows; row++)
        for (int64_t column = 0; column + 1 < field->at.columns; column++)
            sum += pow(field_value(field, column + east, row + north) - field_value(field, column, row), 2);
    return sqrt(sum / ((field->at.rows - 1) * (field->at.columns - 1)));
}

/* One octave's curvature is under 25 / size², so a step or a crease at a line of its lattice shows. */
static void expect_smooth_noise(trial *run, const cnb_window *window) {
    const cnb_field noise = noise_over(run->kernels, window, (cnb_octaves){64 * 16, 1, 0.5f, 1, run->number});
    for (int64_t row = 1; row + 1 < window->rows; row++) {
        for (int64_t column = 1; column + 1 < window->columns; column++) {
            const double twice = 2 * field_value(&noise, column, row), most = 25.0 / (64 * 64);
            EXPECT_NEAR(field_value(&noise, column - 1, row) + field_value(&noise, column + 1, row), twice, most);
            EXPECT_NEAR(field_value(&noise, column, row - 1) + field_value(&noise, column, row + 1), twice, most);
        }
    }
}

/* It takes many cells of the noise's lattice to judge an octave's size. */
static void expect_octaves_to_halve(trial *run, const cnb_window *window) {
    const cnb_window square = {window->column, window->row, window->columns, window->rows, window->stride, {0}, {8, 8}};
    const cnb_field first = noise_over(run->kernels, &square, (cnb_octaves){100, 1, 1, 1, 5});
    const cnb_field second = noise_over(run->kernels, &square, (cnb_octaves){100, 1, 1, 2, 5});
    const cnb_field reseeded = noise_over(run->kernels, &square, (cnb_octaves){100, 1, 1, 1, 5 + (1 << 16)});
    for (size_t i = 0; i < cnb_window_values(&square); i++) {
        second.values[i] -= first.values[i];
        reseeded.values[i] -= first.values[i];
    }
    const double rough = roughness(&first, 1, 0);
    EXPECT_NEAR(rough * 100 / 8, 0.8, 0.25);
    EXPECT_NEAR(roughness(&first, 0, 1) / rough, 1, 0.25);
    EXPECT_NEAR(roughness(&second, 1, 0) / rough, 2, 0.4);
    EXPECT_NEAR(roughness(&reseeded, 1, 0) / rough, M_SQRT2, 0.3);
}

static void check_sum_octaves(trial *run) {
    const cnb_window window = random_window(run, 16, 12), other = window_within(run, &window, 1);
    const cnb_octaves octaves = {(float)draw(run, 30, 900), 3, 0.4f, 2 + run->number % 5,
                                 (uint32_t)random_bits(&run->random)};
    const cnb_field noise = noise_over(run->kernels, &window, octaves);
    const cnb_field overlapping = noise_over(run->kernels, &other, octaves);
    expect_agreement(&noise, &overlapping);

    /* The last octave alone, at amplitude 1, is the difference that it makes when there is no gain. */
    const uint32_t last = octaves.count - 1;
    const cnb_field fewer =
        noise_over(run->kernels, &window, (cnb_octaves){octaves.size_m, 3, 0.4f, last, octaves.seed});
    const cnb_field with =
        noise_over(run->kernels, &window, (cnb_octaves){octaves.size_m, 1, 1, last + 1, octaves.seed});
    const cnb_field without =
        noise_over(run->kernels, &window, (cnb_octaves){octaves.size_m, 1, 1, last, octaves.seed});
    const double amplitude = 3 * pow(0.4, last);
    for (size_t i = 0; i < cnb_window_values(&window); i++) {
        EXPECT_NEAR(with.values[i] - without.values[i], 0, 1.4);
        EXPECT_NEAR(noise.values[i] - fewer.values[i], amplitude * (with.values[i] - without.values[i]), 1e-5);
    }

    /* Every fourth row, as a lattice of its own, steps over whole cells of the finer octaves. */
    cnb_window sparse = window;
    sparse.row = (int32_t)ceil(window.row / 4.0);
    sparse.cell_m[1] *= 4;
    const cnb_field skipping = noise_over(run->kernels, &sparse, octaves);
    for (size_t row = (size_t)(4 * sparse.row - window.row), i = 0; row < window.rows; row += 4, i++)
        assert_memory_equal(noise.values + row * window.stride, skipping.values + i * window.stride, 4 * window.stride);

    expect_smooth_noise(run, &window);
    if (window.columns > 100 && window.rows > 100)
        expect_octaves_to_halve(run, &window);
}

static cnb_field subdivided(trial *run, const cnb_field *coarse, bool diamonds, float amplitude) {
    cnb_window at = {2 * (coarse->at.column + 1), 2 * (coarse->at.row + 1), 2 * (coarse->at.columns - 2),
                     2 * (coarse->at.rows - 2)};
    at.stride = cnb_stride_for(at.columns + 32);
    const cnb_field fine = {at, trial_bytes(0, cnb_window_values(&at) * sizeof(float))};
    run->kernels->subdivide(coarse, diamonds, amplitude, 41, &fine);
    for (size_t row = 0; row < at.rows; row++)
        compare_bits(fine.values + row * at.stride, at.columns * sizeof(float));
    return fine;
}

/* How far each point is from the mean that it was moved from: at most, and on average. */
static void expect_moves(const cnb_field *coarse, const cnb_field *fine, bool diamonds, double amplitude) {
    double most = 0, sum = 0, moved = 0;
    for (int64_t row = 0; row < fine->at.rows; row++) {
        for (int64_t column = 0; column < fine->at.columns; column++) {
            const int64_t west = 1 + column / 2, south = 1 + row / 2, odd_column = column % 2, odd_row = row % 2;
            double mean =
                (field_value(coarse, west, south) + field_value(coarse, west + odd_column, south) +
                 field_value(coarse, west, south + odd_row) + field_value(coarse, west + odd_column, south + odd_row)) /
                4;
            if (diamonds && odd_column != odd_row) {
                if (row == 0 || column == 0) /* one of its centres is outside the fine field */
                    continue;
                mean = mean / 2 + field_value(fine, column - odd_row, row - odd_column) / 4 +
                       field_value(fine, column + odd_row, row + odd_column) / 4;
            }
            const double move = field_value(fine, column, row) - mean;
            EXPECT_NEAR(move, 0, odd_column || odd_row ? amplitude + 1e-4 : 0);
            most = fmax(most, fabs(move));
            sum += move;
            moved += odd_column || odd_row;
        }
    }
    if (moved > 500) {
        EXPECT_NEAR(most, amplitude, 0.05 * amplitude + 1e-4);
        EXPECT_NEAR(sum / moved, 0, 0.1 * amplitude + 1e-4);
    }
}

static void check_subdivide(trial *run) {
    run->columns = run->columns * 3 / 4 + 2;
    run->rows = run->rows * 3 / 4 + 2;
    const cnb_window window = random_window(run, 32, 32);
    const cnb_field coarse = random_field(run, &window, -50, 50);
    cnb_window inner = window_within(run, &window, 3);
    inner.columns = window.columns - (uint32_t)(inner.column - window.column);
    inner.rows = window.rows - (uint32_t)(inner.row - window.row);
    inner.stride = cnb_stride_for(inner.columns);
    const cnb_field part = field_part(&coarse, &inner);
    for (int diamonds = 0; diamonds < 2; diamonds++) {
        const float amplitude = run->number % 3 == 2 ? 0 : 2;
        const cnb_field fine = subdivided(run, &coarse, diamonds, amplitude);
        const cnb_field overlapping = subdivided(run, &part, diamonds, amplitude);
        expect_moves(&coarse, &fine, diamonds, amplitude);
        expect_agreement(&fine, &overlapping);
    }
}

static cnb_field resampled(trial *run, const cnb_field *from, const cnb_window *to) {
    const cnb_field field = output_field(to);
    run->kernels->resample(from, to, field.values);
    return field;
}

static void check_resample(trial *run) {
    static const float cells_m[][2] = {{70, 45}, {16, 16}, {3, 5}};
    const cnb_window to = random_window(run, 16, 12), other = window_within(run, &to, 1);
    /* It covers the middle of the window, so that each of its edges is repeated. */
    const float *cell_m = cells_m[run->number % CNB_COUNT_OF(cells_m)];
    const point middle = window_point(&to, to.columns / 2, to.rows / 2);
    cnb_window at = {0, 0, 0, 0, 0, {11, -7}, {cell_m[0], cell_m[1]}};
    at.columns = (uint32_t)fmin(12.0 * to.columns / cell_m[0] + 2, 200);
    at.rows = (uint32_t)fmin(9.0 * to.rows / cell_m[1] + 2, 200);
    at.column = (int32_t)(middle.x / cell_m[0] - at.columns / 2.0);
    at.row = (int32_t)(middle.y / cell_m[1] - at.rows / 2.0);
    at.stride = cnb_stride_for(at.columns);
    const cnb_field from = random_field(run, &at, -1, 1), found = resampled(run, &from, &to);
    for (size_t i = 0; i < cnb_window_values(&to); i++)
        EXPECT_NEAR(found.values[i], catmull_rom_value(&from, window_point(&to, i % to.stride, i / to.stride)), 1e-3);
    const cnb_field overlapping = resampled(run, &from, &other);
    expect_agreement(&found, &overlapping);

    for (size_t i = 0; i < cnb_window_values(&at); i++)
        from.values[i] = 731.3f;
    const cnb_field level = resampled(run, &from, &to);
    for (size_t i = 0; i < cnb_window_values(&to); i++)
        EXPECT_NEAR(level.values[i], 731.3f, 0);
}

static void check_probe_field(trial *run) {
    const cnb_window window = random_window(run, 30, 45), other = window_within(run, &window, 2);
    const cnb_field field = random_field(run, &window, -1, 1), part = field_part(&field, &other);
    const point first = window_point(&window, 0, 0), last = window_point(&window, window.columns - 1, window.rows - 1);
    const float *x = random_column(run, first.x - 60, last.x + 60), *y = random_column(run, first.y - 60, last.y + 60);
    float *found = column(run, 4), *in_part = column(run, 4);
    run->kernels->probe_field(&field, run->count, x, y, found);
    run->kernels->probe_field(&part, run->count, x, y, in_part);
    const point from = window_point(&other, 0, 0), to = window_point(&other, other.columns - 1, other.rows - 1);
    for (size_t i = 0; i < run->count; i++) {
        EXPECT_NEAR(found[i], bilinear_value(&field, (point){x[i], y[i]}), 1e-3);
        if (x[i] > from.x && x[i] < fmin(to.x, last.x) && y[i] > from.y && y[i] < fmin(to.y, last.y))
            EXPECT_NEAR(in_part[i], found[i], 0);
    }
}

static double how_far_inland(const cnb_relief_rules *rules, double u, double v, double noise) {
    const double open =
        rules->middle + rules->tilt[0] * u + rules->tilt[1] * v - rules->bowl * (u * u + v * v) + rules->wobble * noise;
    return rules->rim > 0 ? fmin(open, rules->rim * (1 - fmax(fabs(u), fabs(v))) - 0.25) : open;
}

static void check_raise_relief(trial *run) {
    static const cnb_relief_rules kinds[] = {{0.7f, {0, 0}, 1.2f, 0.7f, 4, 0, 70, 700},
                                             {0.15f, {0.9f, -0.5f}, 0, 0.8f, 0, 25, 60, 300}};
    const cnb_relief_rules rules = kinds[run->number % 2];
    cnb_relief_rules shelf_only = rules;
    shelf_only.relief_m = 0;
    const cnb_window at = random_window(run, 100, 100);
    const float *uplands = random_field(run, &at, -1, 1).values, *ridges = random_field(run, &at, -1, 1).values;
    const float *coast = random_field(run, &at, -1, 1).values, *higher = random_field(run, &at, 1, 1).values;
    const float *crests = random_field(run, &at, 0, 0).values;
    float *z_m = output_field(&at).values, *shelf_m = output_field(&at).values, *highest_m = output_field(&at).values;
    run->kernels->raise_relief(&at, &rules, uplands, ridges, coast, z_m);
    run->kernels->raise_relief(&at, &shelf_only, uplands, ridges, coast, shelf_m);
    run->kernels->raise_relief(&at, &rules, higher, crests, coast, highest_m);
    for (size_t row = 0; row < at.rows; row++) {
        for (size_t column = 0, i = row * at.stride; column < at.columns; column++, i++) {
            const double inland = how_far_inland(&rules, 2.0 * (double)column / (at.columns - 1) - 1,
                                                 2.0 * (double)row / (at.rows - 1) - 1, coast[i]);
            assert_true(fabs(inland) < 1e-4 || (z_m[i] > rules.base_m) == (inland > 0));
            assert_true(lies_between(shelf_m[i] - rules.base_m, 0, rules.shelf_m * inland, 1e-3));
            assert_true(z_m[i] >= shelf_m[i] && z_m[i] <= highest_m[i]);
            EXPECT_NEAR(highest_m[i], shelf_m[i], 10 * rules.relief_m * fmax(inland + 1e-5, 0));
            if (inland > 0.7)
                assert_true(lies_between((highest_m[i] - shelf_m[i]) / rules.relief_m, 0.5, 3, 0));
        }
    }
}

static void expect_filtered(cnb_filter filter, double before, double after) {
    const bool untouched = filter == CNB_CRACKS ? fabs(before) > CNB_CRACK_BAND : before < CNB_FILTER_LEVEL;
    if (untouched)
        EXPECT_NEAR(after, before, 1e-6);
    else if (filter == CNB_PEAKS)
        assert_true(after > before);
    else if (filter == CNB_CRACKS)
        assert_true(after < before || fabs(before) > 0.99 * CNB_CRACK_BAND);
    else if (before < CNB_FILTER_LEVEL + 0.03) /* a crater's rim */
        assert_true(after >= before);
    else if (before > 0.6) /* and its bowl */
        assert_true(after < CNB_FILTER_LEVEL);
}

static void check_filter_hills(trial *run) {
    const float *hills = random_column(run, -1, 1), *everywhere = random_column(run, 1, 1);
    const float *region = random_column(run, -0.1, 1.1);
    for (int filter = 0; filter < CNB_FILTER_COUNT; filter++) {
        float *whole = column_copy(run, hills), *faded = column_copy(run, hills);
        run->kernels->filter_hills(run->count, filter, everywhere, whole);
        run->kernels->filter_hills(run->count, filter, region, faded);
        for (size_t i = 0; i < run->count; i++) {
            expect_filtered(filter, hills[i], whole[i]);
            const double share = fmin(fmax(4.0 * region[i] - 2, 0), 1), change = whole[i] - hills[i];
            EXPECT_NEAR(faded[i], hills[i] + share * change, 2 * share * (1 - share) * fabs(change) + 1e-6);
        }
    }
}

static void check_shape_ground(trial *run) {
    const float sea_level_m = run->number % 4 == 3 ? -INFINITY : 2;
    const float *hills = random_column(run, -1, 1), *hills_m = random_column(run, 0, 2);
    const float *cliffs_m = random_column(run, -5, 30);
    float *relief_m = random_column(run, -1, 5);
    for (size_t i = 0; i < run->count; i += 5)
        relief_m[i] *= 80;
    const cnb_beds plain = {column_copy(run, relief_m), column(run, 4)};
    const cnb_beds cliffed = {column_copy(run, relief_m), column(run, 4)};
    run->kernels->shape_ground(run->count, hills, hills_m, NULL, 0.7f, sea_level_m, &plain);
    run->kernels->shape_ground(run->count, hills, hills_m, cliffs_m, 0.7f, sea_level_m, &cliffed);
    for (size_t i = 0; i < run->count; i++) {
        const double bed_m = relief_m[i] + (double)hills[i] * hills_m[i], cliff_m = fmax(cliffs_m[i], 0);
        EXPECT_NEAR(plain.bed_m[i], bed_m, 1e-4);
        if (bed_m > sea_level_m)
            EXPECT_NEAR(cliffed.bed_m[i], bed_m + cliff_m * fmin((bed_m - sea_level_m) / 0.7, 1), 1e-3);
        else
            assert_true(lies_between(cliffed.bed_m[i], bed_m - cliff_m, bed_m, 1e-3));
        EXPECT_NEAR(plain.depth_m[i], fmax(sea_level_m - bed_m, CNB_FAR_FROM_WATER_M), 1e-4);
        EXPECT_NEAR(cliffed.depth_m[i], fmaxf(sea_level_m - cliffed.bed_m[i], CNB_FAR_FROM_WATER_M), 1e-4);
    }
}

static cnb_banks fresh_banks(trial *run) {
    const cnb_banks banks = {column(run, 4), random_column(run, 0, 0), random_column(run, 0, 0),
                             random_column(run, 0, 0)};
    for (size_t i = 0; i < run->count; i++)
        banks.shore_m[i] = INFINITY;
    return banks;
}

/* What one body of water must leave at a point, both where it is `alone` and where it is `added` to others. */
typedef struct {
    cnb_banks alone, others, added;
    size_t first;
} approaches;

static approaches prepare_approaches(trial *run) {
    const cnb_banks others = {random_column(run, -20, 150), random_column(run, 0, 1), random_column(run, 0, 1e-5),
                              random_column(run, 0, 1e-4)};
    const cnb_banks added = {column_copy(run, others.shore_m), column_copy(run, others.pull),
                             column_copy(run, others.weight), column_copy(run, others.weighted_level_m)};
    return (approaches){fresh_banks(run), others, added, run->number % 2 ? run->count / 3 : 0};
}

static void expect_approach(const approaches *made, size_t i, double shore_m, double valley_m, double level_m) {
    const cnb_banks *alone = &made->alone, *others = &made->others, *added = &made->added;
    if (i < made->first || shore_m > valley_m + 0.01) {
        assert_true(isinf(alone->shore_m[i]) && alone->pull[i] == 0);
        assert_true(alone->weight[i] == 0 && alone->weighted_level_m[i] == 0);
    } else if (shore_m < valley_m - 0.01) {
        const double share = fmin((valley_m - shore_m) / (valley_m - CNB_BANK_M), 1);
        EXPECT_NEAR(alone->shore_m[i], shore_m, 1e-3);
        EXPECT_NEAR(alone->pull[i], share, share * (1 - share) + 1e-5);
        EXPECT_NEAR(alone->weighted_level_m[i] / alone->weight[i], level_m, 1e-3);
    }
    EXPECT_NEAR(added->shore_m[i], fminf(others->shore_m[i], alone->shore_m[i]), 0);
    EXPECT_NEAR(added->pull[i], fmaxf(others->pull[i], alone->pull[i]), 0);
    EXPECT_NEAR(added->weight[i], others->weight[i] + alone->weight[i], 0);
    EXPECT_NEAR(added->weighted_level_m[i], others->weighted_level_m[i] + alone->weighted_level_m[i], 0);
}

static void check_approach_river(trial *run) {
    const bool is_point = run->number % 5 == 2;
    const cnb_reach reach = {{-90, is_point ? -90 : 110}, {40, is_point ? 40 : -25}, {31, 28}, {12, 20}, {60, 130}};
    const float *x = random_column(run, -250, 250), *y = random_column(run, -150, 150);
    const approaches made = prepare_approaches(run);
    run->kernels->approach_river(&reach, made.first, run->count, x, y, &made.alone);
    run->kernels->approach_river(&reach, made.first, run->count, x, y, &made.added);
    const point a = {reach.x[0], reach.y[0]}, b = {reach.x[1], reach.y[1]};
    for (size_t i = 0; i < run->count; i++) {
        const point p = {x[i], y[i]};
        const double away_m = is_point ? distance(p, a) : distance_to_segment(p, a, b);
        const double ahead = (p.x - a.x) * (b.x - a.x) + (p.y - a.y) * (b.y - a.y);
        const double along = is_point ? 0 : fmin(fmax(ahead / pow(distance(a, b), 2), 0), 1);
        expect_approach(&made, i, away_m - (12 + 8 * along), 60 + 70 * along, 31 - 3 * along);
    }
}

static void check_approach_lake(trial *run) {
    float *inside_m = random_column(run, -150, 60);
    for (size_t i = 6; i < run->count; i += 7)
        inside_m[i] = -INFINITY; /* too far away to have been measured */
    const approaches made = prepare_approaches(run);
    run->kernels->approach_lake(-4, 90, made.first, run->count, inside_m, &made.alone);
    run->kernels->approach_lake(-4, 90, made.first, run->count, inside_m, &made.added);
    for (size_t i = 0; i < run->count; i++) {
        expect_approach(&made, i, -inside_m[i], 90, -4);
        if (i > made.first && inside_m[i - 1] > inside_m[i] + 0.01)
            assert_true(made.alone.weight[i - 1] >= made.alone.weight[i]);
    }
}

static void check_carve_banks(trial *run) {
    const float level_m = 6, valley_m = 60;
    const float *inside_m = random_column(run, -80, 50), *ground_m = random_column(run, -10, 30);
    const cnb_banks banks = fresh_banks(run);
    const cnb_beds beds = {column_copy(run, ground_m), column(run, 4)};
    for (size_t i = 0; i < run->count; i++)
        beds.depth_m[i] = i % 2 ? -ground_m[i] : CNB_FAR_FROM_WATER_M; /* by a sea at 0, or far from any */
    const float *sea_m = column_copy(run, beds.depth_m);
    run->kernels->approach_lake(level_m, valley_m, 0, run->count, inside_m, &banks);
    run->kernels->carve_banks(run->count, &banks, &beds);
    for (size_t i = 0; i < run->count; i++) {
        const double shore_m = -inside_m[i], rise_m = CNB_BANK_SLOPE * shore_m, bed_m = beds.bed_m[i];
        const double bank_m = level_m + fmin(rise_m, CNB_BANK_HEIGHT_M);
        assert_true(beds.depth_m[i] >= sea_m[i] && beds.depth_m[i] <= fmax(sea_m[i], -rise_m) + 1e-4);
        if (fabs(shore_m) < CNB_BANK_M)
            EXPECT_NEAR(beds.depth_m[i], fmax(sea_m[i], -rise_m), 1e-4);
        if (shore_m < 0) {
            assert_true(beds.depth_m[i] > 0);
            EXPECT_NEAR(bed_m + beds.depth_m[i], level_m, 1e-4);
        } else if (shore_m >= valley_m) {
            assert_true(bed_m == ground_m[i] && beds.depth_m[i] == sea_m[i]);
        } else if (ground_m[i] > bank_m) {
            EXPECT_NEAR(bed_m, ground_m[i] + banks.pull[i] * (bank_m - ground_m[i]), 1e-4);
        } else {
            assert_true(lies_between(bed_m, ground_m[i], sea_m[i] > 0 ? ground_m[i] : bank_m, 1e-4));
            assert_true(bed_m >= level_m - 1e-4 || shore_m > CNB_BANK_M || sea_m[i] > CNB_FAR_FROM_WATER_M);
        }
    }
}

static void check_move_earth(trial *run) {
    const float fill_m = run->number % 2 ? 3.5f : -6, reach_m = 60;
    const float *inside_m = random_column(run, -80, 10), *ground_m = random_column(run, -10, 30);
    const cnb_banks banks = fresh_banks(run);
    const cnb_beds beds = {column_copy(run, ground_m), random_column(run, -8, 1)};
    run->kernels->approach_lake(fill_m, reach_m, 0, run->count, inside_m, &banks);
    run->kernels->move_earth(run->count, &banks, &beds);
    for (size_t i = 0; i < run->count; i++) {
        if (-inside_m[i] >= reach_m || beds.depth_m[i] >= -CNB_FREEBOARD_M)
            assert_true(beds.bed_m[i] == ground_m[i]);
        else if (-inside_m[i] <= CNB_BANK_M && beds.depth_m[i] <= -2 * CNB_FREEBOARD_M)
            EXPECT_NEAR(beds.bed_m[i], ground_m[i] + fill_m, 1e-4);
        else
            assert_true(lies_between(beds.bed_m[i], ground_m[i], ground_m[i] + fill_m, 1e-4));
    }
}

static void check_pack_ground(trial *run) {
    const cnb_height_code code = run->number % 2 ? (cnb_height_code){-120000, 10} : (cnb_height_code){35000, 7};
    const cnb_window at = random_window(run, 16, 16);
    const cnb_beds beds = {random_field(run, &at, -200, 600).values, random_field(run, &at, -400, 400).values};
    run->count = (size_t)at.columns * at.rows;
    uint16_t *steps = column(run, 2), *steps_alone = column(run, 2);
    int16_t *depth_cm = column(run, 2);
    run->kernels->pack_ground(&at, &beds, code, steps, depth_cm);
    run->kernels->pack_ground(&at, &beds, code, steps_alone, NULL);
    assert_memory_equal(steps, steps_alone, run->count * sizeof *steps);
    for (size_t i = 0; i < run->count; i++) {
        const size_t from = i / at.columns * at.stride + i % at.columns;
        const double depth_m = beds.depth_m[from], surface_mm = 1000 * (beds.bed_m[from] + fmax(depth_m, 0));
        EXPECT_NEAR(steps[i], fmin(fmax((surface_mm - code.base_mm) / code.step_mm, 0), UINT16_MAX), 0.52);
        EXPECT_NEAR(depth_cm[i], 100 * fmin(fmax(depth_m, -300), 300), 0.51);
    }
}

/* Of the square whose south-west point is given, at its middle. */
static cnb_ground_facts facts_of_square(const cnb_field *bed, const cnb_field *depth, int64_t column, int64_t row) {
    const double cell_m = bed->at.cell_m[0], own = field_value(bed, column, row);
    double deepest_m = -INFINITY, east = 0, north = 0, bend = 0;
    for (int corner = 0; corner < 4; corner++) {
        const int64_t x = column + corner % 2, y = row + corner / 2;
        deepest_m = fmax(deepest_m, field_value(depth, x, y));
        east = fmax(east, fabs(field_value(bed, column + 1, y) - field_value(bed, column, y)));
        north = fmax(north, fabs(field_value(bed, x, row + 1) - field_value(bed, x, row)));
    }
    if (column + 2 < bed->at.columns)
        bend = fabs(own - 2 * field_value(bed, column + 1, row) + field_value(bed, column + 2, row));
    if (row + 2 < bed->at.rows)
        bend = fmax(bend, fabs(own - 2 * field_value(bed, column, row + 1) + field_value(bed, column, row + 2)));
    return (cnb_ground_facts){(float)deepest_m, (float)(hypot(east, north) / cell_m),
                              (float)(bend / (cell_m * cell_m))};
}

static void check_grade_ground(trial *run) {
    const float max_grade = run->number & 1 ? 0.2f : 0.9f, wettest_m = run->number & 2 ? -0.5f : -2;
    const cnb_window at = random_window(run, 16, 16);
    const cnb_field bed = input_field(&at), depth = input_field(&at); /* rubbish beyond each row must not count */
    for (size_t row = 0; row < at.rows; row++) {
        for (size_t column = 0; column < at.columns; column++) {
            bed.values[row * at.stride + column] = (float)draw(run, 100, 110);
            depth.values[row * at.stride + column] = (float)draw(run, -12, wettest_m);
        }
    }
    uint8_t *blocked = trial_bytes(0, cnb_window_values(&at));
    const cnb_ground_facts facts =
        run->kernels->grade_ground(&at, &(cnb_beds){bed.values, depth.values}, max_grade, blocked);
    cnb_ground_facts most = {-INFINITY};
    for (int64_t row = 0; row + 1 < at.rows; row++) {
        const uint8_t *marks = blocked + (size_t)row * at.stride;
        for (int64_t column = 0; column + 1 < at.columns; column++) {
            const cnb_ground_facts own = facts_of_square(&bed, &depth, column, row);
            if (fabsf(own.steepest - max_grade) > 1e-5f)
                assert_int_equal(marks[column], own.steepest > max_grade || own.deepest_m > -CNB_FREEBOARD_M);
            most = (cnb_ground_facts){fmaxf(most.deepest_m, own.deepest_m), fmaxf(most.steepest, own.steepest),
                                      fmaxf(most.sharpest_bend, own.sharpest_bend), most.any_blocked || marks[column]};
        }
        compare_bits(marks, at.columns - 1);
    }
    EXPECT_NEAR(facts.deepest_m, most.deepest_m, 0);
    EXPECT_NEAR(facts.steepest, most.steepest, 1e-5);
    EXPECT_NEAR(facts.sharpest_bend, most.sharpest_bend, 1e-6);
    assert_int_equal(facts.any_blocked, most.any_blocked);
    compare_bits(&facts, offsetof(cnb_ground_facts, any_blocked));
}

static cnb_field rain_on(trial *run, const cnb_field *ground, float drift) {
    const cnb_field rain = output_field(&ground->at);
    float *air = trial_bytes(0, (4 * ground->at.stride + 128) * sizeof *air);
    run->kernels->carry_rain(ground, &(cnb_wind){drift, 0.01f, 0.2f, 40}, air, rain.values);
    return rain;
}

/* A lone mountain on a plain, which ends at the sea in row 20. */
static void expect_rain_shadow(trial *run, const cnb_window *at, float drift) {
    const cnb_field ground = random_field(run, at, 1, 1);
    for (size_t i = 20 * at->stride; i < cnb_window_values(at); i++)
        ground.values[i] = -30;
    const cnb_field usual = rain_on(run, &ground, drift);
    const int64_t middle = at->columns / 2, lee = drift > 0 ? 2 : -2;
    ground.values[5 * at->stride + (size_t)middle] = 900;
    const cnb_field rain = rain_on(run, &ground, drift);
    EXPECT_NEAR(field_value(&usual, middle, 0), 1, 0.1);
    assert_true(field_value(&usual, middle, 19) < field_value(&usual, middle, 0));
    assert_true(field_value(&usual, middle, 30) > field_value(&usual, middle, 19));
    assert_true(field_value(&rain, middle, 5) > 1.05 * field_value(&usual, middle, 5));
    assert_true(field_value(&rain, middle + lee, 8) < 0.95 * field_value(&usual, middle + lee, 8));
    EXPECT_NEAR(field_value(&rain, middle - lee, 8), field_value(&usual, middle - lee, 8), 1e-5);
    assert_memory_equal(rain.values, usual.values, 5 * at->stride * sizeof(float));
}

static void check_carry_rain(trial *run) {
    const float drift = run->number % 4 < 2 ? 0.7f : -0.7f;
    const cnb_window at = random_window(run, 200, 200);
    const cnb_field sea = random_field(run, &at, -50, 0), mountains = random_field(run, &at, -300, 1500);
    const cnb_field at_sea = rain_on(run, &sea, drift), on_land = rain_on(run, &mountains, drift);
    for (int64_t row = 0; row < at.rows; row++) {
        for (int64_t column = 0; column < at.columns; column++) {
            EXPECT_NEAR(field_value(&at_sea, column, row), 1, 0.1);
            assert_true(field_value(&on_land, column, row) > 0 && field_value(&on_land, column, row) < 4);
        }
    }
    if (at.columns > 8 && at.rows > 30)
        expect_rain_shadow(run, &at, drift);
}

static void check_blur_columns(trial *run) {
    const cnb_window at = random_window(run, 50, 50);
    const cnb_field before = random_field(run, &at, -10, 10), after = output_field(&at);
    const float share = (float)draw(run, 0, 1);
    memcpy(after.values, before.values, cnb_window_values(&at) * sizeof(float));
    run->kernels->blur_columns(&after, share);
    for (size_t column = 0; column < at.stride; column++) {
        double up[MOST_TRIAL_ROWS] = {before.values[column]};
        for (size_t row = 1; row < at.rows; row++)
            up[row] = share * up[row - 1] + (1.0 - share) * before.values[row * at.stride + column];
        double down = up[at.rows - 1];
        for (size_t row = at.rows; row-- > 0;) {
            down = share * down + (1.0 - share) * up[row];
            EXPECT_NEAR(after.values[row * at.stride + column], down, 1e-4);
        }
    }
}

CNB_FIELD_KERNELS(DEFINE_KERNEL_TEST)

int main(void) {
    const struct CMUnitTest tests[] = {CNB_FIELD_KERNELS(LIST_KERNEL_TEST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
