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
        drafts.look[row] = (uint32_t)random_bits(&run->random) & 0xffff07ff;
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

static cnb_strip random_strip(trial *run, uint32_t lots) {
    const double angle = draw(run, 0, 2 * M_PI);
    cnb_strip strip = {(float)draw(run, -500, 500), (float)draw(run, -500, 500), (float)cos(angle), (float)sin(angle)};
    strip.start_m = (float)draw(run, 0, 20);
    strip.end_m = strip.start_m + (float)(lots * draw(run, 5, 9));
    strip.depth_m = 30;
    strip.lot_count = lots;
    strip.limit_count = (uint32_t)draw(run, 0, CNB_MAX_DEPTH_LIMITS + 1);
    for (uint32_t i = 0; i < strip.limit_count; i++)
        strip.limits[i] = (cnb_depth_limit){(float)draw(run, 20, 40), (float)draw(run, -10, 10) / (strip.end_m + 1)};
    return strip;
}

static void expect_cut(const cnb_strip *strip, uint32_t index, point front, point back) {
    const double width = (strip->end_m - strip->start_m) / (float)strip->lot_count;
    const double along = (front.x - strip->x) * strip->east + (front.y - strip->y) * strip->north;
    const double freedom = index == 0 || index == strip->lot_count ? 0 : CNB_LOT_JITTER * width;
    assert_true(fabs(along - strip->start_m - index * width) <= freedom + 0.002);
    double depth = strip->depth_m;
    for (uint32_t i = 0; i < strip->limit_count; i++)
        depth = fmin(depth, strip->limits[i].base_m + strip->limits[i].slope * along);
    const point on_line = {strip->x + along * strip->east, strip->y + along * strip->north};
    assert_true(distance(front, on_line) < 0.002);
    assert_true(distance(back, (point){on_line.x - depth * strip->north, on_line.y + depth * strip->east}) < 0.002);
}

static void check_slice_strips(trial *run) {
    const uint32_t first = run->count > 0, rest = (uint32_t)run->count - first;
    const cnb_strip strips[3] = {random_strip(run, rest / 3), random_strip(run, 0), random_strip(run, rest - rest / 3)};
    const cnb_quads lots = quad_columns(run);
    assert_int_equal(run->kernels->slice_strips(3, strips, 77, first, &lots), run->count);
    size_t row = first;
    for (const cnb_strip *strip = strips; strip < strips + 3; strip++) {
        for (uint32_t lot = 0; lot < strip->lot_count; lot++, row++) {
            const quad shape = quad_at(&lots, row);
            expect_cut(strip, lot, shape.corners[0], shape.corners[3]);
            expect_cut(strip, lot + 1, shape.corners[1], shape.corners[2]);
            assert_true(lot == 0 || distance(shape.corners[3], quad_at(&lots, row - 1).corners[2]) == 0);
        }
    }
}

static bool varies_about(double value, double typical, double looseness) {
    return fabs(value - typical) <= typical * looseness + 0.002;
}

static void check_fit_footprints(trial *run) {
    const cnb_district_type *type = &cnb_district_types[run->count % 2 ? CNB_SUBURB : CNB_RESIDENTIAL];
    const cnb_quads lots = random_lots(run), footprints = quad_columns(run);
    uint8_t *use = column(run, 1);
    run->kernels->fit_footprints(run->count, &lots, type, 5, &footprints, use);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row), built = quad_at(&footprints, row);
        const point *l = lot.corners, *b = built.corners;
        const double width = distance(l[0], l[1]), depth = fmin(distance(l[0], l[3]), distance(l[1], l[2]));
        if (use[row] == CNB_LOT_EMPTY) {
            assert_true(0.6 * width < CNB_LEAST_FOOTPRINT_SIDE_M ||
                        0.75 * depth - type->rear_gap_m < CNB_LEAST_FOOTPRINT_SIDE_M);
            continue;
        }
        assert_int_equal(use[row], CNB_LOT_BUILT);
        for (int c = 0; c < 4; c++) {
            assert_true(depth_in_quad(&lot, b[c]) > 0);
            assert_true(distance(b[c], b[(c + 1) % 4]) >= CNB_LEAST_FOOTPRINT_SIDE_M - 0.002);
            assert_true(winding(b[c], b[(c + 1) % 4], b[(c + 2) % 4]) > 0);
        }
        if (width < 20 || depth < 35)
            continue;
        assert_true(varies_about(distance_to_segment(b[0], l[0], l[1]), type->setback_m, type->looseness));
        assert_true(varies_about(distance_to_segment(b[0], l[0], l[3]), type->side_gap_m, type->looseness));
        assert_true(varies_about(distance_to_segment(b[1], l[1], l[2]), type->side_gap_m, type->looseness));
        assert_true(varies_about(distance(b[0], b[3]), type->depth_m, 0.25));
        assert_true(fabs(distance(b[0], b[2]) - distance(b[1], b[3])) < 0.002); /* a rectangle */
    }
}

/* Ground under the middle of the lots, so that some lie beyond each of its edges. Its window is in their metres. */
static cnb_site random_site(trial *run, cnb_window *window) {
    const float cell_m = 1500.0f / (float)(run->columns > run->rows ? run->columns : run->rows);
    cnb_site site = {.columns = run->columns, .rows = run->rows, .cells_a_metre = 1 / cell_m, .step_mm = 20};
    site.origin_cells[0] = (float)(run->columns * draw(run, 0.4, 0.6));
    site.origin_cells[1] = (float)(run->rows * draw(run, 0.4, 0.6));
    site.splits[0] = 1 + run->number % 3;
    site.splits[1] = 1 + run->number % 4;
    site.street_m = 9;
    *window = (cnb_window){.columns = site.columns,
                           .rows = site.rows,
                           .stride = cnb_stride_for(site.columns),
                           .origin_m = {-site.origin_cells[0] * cell_m, -site.origin_cells[1] * cell_m},
                           .cell_m = {cell_m, cell_m}};
    return site;
}

static uint32_t count_samples(const cnb_site *site) {
    return (site->splits[0] + 1) * (site->splits[1] + 1);
}

static point sample_of(const cnb_site *site, const quad *shape, uint32_t sample) {
    const uint32_t across = sample % (site->splits[0] + 1), back = sample / (site->splits[0] + 1);
    const double u = (double)across / site->splits[0], v = (double)back / site->splits[1];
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
        for (uint32_t sample = 0; sample < count_samples(&site); sample++) {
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

/* Moves a point to the right of the line from `a` to `b`, which is out of an anticlockwise lot. */
static point moved_out(point p, point a, point b, double metres) {
    return (point){p.x + (b.y - a.y) * metres / distance(a, b), p.y - (b.x - a.x) * metres / distance(a, b)};
}

static quad standing_of(const quad *lot, const quad *footprint, bool side_street, double street_m) {
    const point *l = lot->corners;
    quad standing = {{moved_out(l[0], l[0], l[1], street_m), moved_out(l[1], l[0], l[1], street_m),
                      footprint->corners[2], footprint->corners[3]}};
    if (side_street) {
        standing.corners[0] = moved_out(standing.corners[0], l[3], l[0], street_m);
        standing.corners[2] = l[2];
        standing.corners[3] = moved_out(l[3], l[3], l[0], street_m);
    }
    return standing;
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
    uint8_t *side_street = column(run, 1), *use = column(run, 1);
    for (size_t row = 0; row < run->count; row++) {
        for (int c = 0; c < 4; c++) {
            footprints.x[c][row] = 0.8f * lots.x[c][row] + 0.2f * lots.x[c ^ 2][row];
            footprints.y[c][row] = 0.8f * lots.y[c][row] + 0.2f * lots.y[c ^ 2][row];
        }
        side_street[row] = row % 3 == 1;
        use[row] = row % 7 == 5 ? CNB_LOT_EMPTY : CNB_LOT_BUILT;
    }
    uint32_t *seat = column(run, 4);
    run->kernels->seat_buildings(run->count, &lots, &footprints, side_street, &site, seat, use);
    for (size_t row = 0; row < run->count; row++) {
        const quad lot = quad_at(&lots, row), footprint = quad_at(&footprints, row);
        const quad standing = standing_of(&lot, &footprint, side_street[row], site.street_m);
        double lowest = INFINITY, highest = 0;
        for (uint32_t sample = 0; sample < count_samples(&site); sample++) {
            lowest = fmin(lowest, bilinear_value(&ground, sample_of(&site, &standing, sample)));
            highest = fmax(highest, bilinear_value(&ground, sample_of(&site, &standing, sample)));
        }
        const double plinth_m = 0.001 * site.step_mm * (highest - lowest) + CNB_DOORSTEP_M + CNB_FOOTING_M;
        EXPECT_NEAR(seat[row] & 0xffff, highest, 0.6);
        if (plinth_m < CNB_TALLEST_PLINTH_M)
            EXPECT_NEAR(0.1 * (seat[row] >> 16), plinth_m, 0.055);
        if (fabs(plinth_m - CNB_TALLEST_PLINTH_M) > 0.005)
            assert_int_equal(use[row], row % 7 == 5 || plinth_m > CNB_TALLEST_PLINTH_M ? CNB_LOT_EMPTY : CNB_LOT_BUILT);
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

static double plain_octave(double x_mm, double y_mm, double cell_mm, uint32_t seed) {
    const double west = floor(x_mm / cell_mm), south = floor(y_mm / cell_mm);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        const double east = west + (corner & 1), north = south + (corner >> 1);
        const double u = 1 - fabs(x_mm / cell_mm - east), v = 1 - fabs(y_mm / cell_mm - north);
        const uint32_t cell = (uint32_t)(int32_t)east * 0x9e3779b1U + (uint32_t)(int32_t)north * 0x85ebca77U + seed;
        sum += plain_hash(cell) * 0x1p-32 * u * u * (3 - 2 * u) * v * v * (3 - 2 * v);
    }
    return sum;
}

static void check_sample_noise(trial *run) {
    int32_t *x_mm = column(run, 4), *y_mm = column(run, 4);
    float *noise = column(run, 4);
    for (size_t row = 0; row < run->count; row++) {
        x_mm[row] = (int32_t)random_bits(&run->random);
        y_mm[row] = (int32_t)draw(run, -1e6, 1e6);
    }
    run->kernels->sample_noise(run->count, x_mm, y_mm, 9, noise);
    for (size_t row = 0; row < run->count; row++) {
        const double expected =
            0.7 * plain_octave(x_mm[row], y_mm[row], 0x1p19, 9) + 0.3 * plain_octave(x_mm[row], y_mm[row], 0x1p17, ~9U);
        assert_true(fabs(noise[row] - expected) < 1e-4);
    }
}

static double share_of(uint32_t bits, int lowest, int count) {
    return ((bits >> lowest) % (1U << count) + 0.5) / (1U << count);
}

static double plain_floors(const cnb_height_rules *rules, double noise, double from_centre_m, uint32_t random) {
    const cnb_district_type *type = rules->type;
    const double field = fmin(fmax(1.8 * noise - 0.4, 0), 1);
    const double lift = (0.4 + 0.6 / (1 + pow(from_centre_m / rules->downtown_m, 2))) * (0.4 + 0.6 * field);
    double floors = type->low_floors + (type->high_floors - type->low_floors) * field * (1 + lift) / 2;
    if (share_of(random, 9, 12) < 2 * type->tower_share * lift * lift)
        floors += type->tower_floors * lift * (0.25 + pow(share_of(random, 0, 9), 2));
    return floors * (1 + rules->variance * (2 * share_of(random, 21, 8) - 1));
}

static void check_raise_buildings(trial *run) {
    const cnb_height_rules rules = {&cnb_district_types[run->count % CNB_PARK], 1.3f, 0.6f, 50, 2e6f, 31};
    const cnb_drafts drafts = random_drafts(run);
    float *noise = column(run, 4);
    for (size_t row = 0; row < run->count; row++)
        noise[row] = (float)draw(run, 0, 1);
    run->kernels->raise_buildings(run->count, noise, &rules, &drafts);
    for (size_t row = 0; row < run->count; row++) {
        const uint32_t look = drafts.look[row], floors = look >> 16 & 0xff, random = plain_hash((uint32_t)row + 31);
        const double wanted =
            plain_floors(&rules, noise[row], 0.001 * hypot(drafts.x_mm[row], drafts.y_mm[row]), random);
        const double narrower = fmin(draft_side(&drafts, 1, row), draft_side(&drafts, 3, row));
        const double room = (narrower * CNB_MAX_SLENDERNESS - CNB_PARAPET_M) / rules.type->storey_m;
        const double unrounded = fmax(fmin(fmin(wanted, room) * rules.scale + 0.5, rules.max_floors), 1);
        assert_true(floors <= unrounded + 0.001 && floors > unrounded - 1.001);
        assert_true(fabs(0.1 * (look & 0xffff) - (floors * (double)rules.type->storey_m + CNB_PARAPET_M)) < 0.051);
        assert_int_equal(look >> 24,
                         (floors < CNB_TOWER_FLOORS ? rules.type->styles : rules.type->tower_styles)[random >> 29]);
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
    run->kernels->gather_buildings(&drafts, (cnb_height_code){-250, 30}, 3, &rows);
    for (size_t row = 0; row < run->count; row++) {
        const uint32_t lot = rows.lot[row], seat = drafts.seat ? drafts.seat[lot] : 0;
        assert_true(rows.x_mm[row] == drafts.x_mm[lot] && rows.y_mm[row] == drafts.y_mm[lot]);
        assert_int_equal(rows.z_mm[row], -250 + 30 * (int32_t)(seat & 0xffff));
        assert_int_equal(rows.plinth_dm[row], seat >> 16);
        for (int c = 0; c < 4; c++)
            assert_true(distance((point){0.01 * rows.dx_cm[c][row], 0.01 * rows.dy_cm[c][row]},
                                 draft_corner(&drafts, c, lot)) == 0);
        assert_int_equal(rows.height_dm[row] | (uint32_t)rows.floors[row] << 16 | (uint32_t)rows.style[row] << 24,
                         drafts.look[lot]);
        assert_int_equal(rows.form[row], CNB_FORM_BOX);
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
