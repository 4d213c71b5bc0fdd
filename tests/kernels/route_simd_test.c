/* The kernel that finds routes, against a plain statement of its costs and a search of every way. */
#include "support/trial_fields.h"

#include <math.h>

enum { SIDE = 96, MOST_STEPS = 5 };

typedef struct {
    cnb_field z_m, depth_m;
    cnb_trellis trellis;
    cnb_route_costs costs;
    int32_t least[MOST_STEPS + 1], most[MOST_STEPS + 1];
    float shift[MOST_STEPS + 1];
} puzzle;

static double clamp(double value, double least, double most) {
    return fmin(fmax(value, least), most);
}

static double value_at(const puzzle *road, const cnb_field *field, double rung, double aside) {
    const cnb_trellis *at = &road->trellis;
    return bilinear_value(field, (point){at->start[0] + rung * at->step[0] + aside * at->lane[0],
                                         at->start[1] + rung * at->step[1] + aside * at->lane[1]});
}

static double wetness(double depth_m) {
    return clamp(1 + depth_m / CNB_SHORE_M, 0, 1);
}

/* Without its turn. */
static double step_cost(const puzzle *road, size_t rung, int32_t from, int32_t to) {
    const cnb_trellis *at = &road->trellis;
    const cnb_route_costs *costs = &road->costs;
    const double here = (double)rung, from_aside = from + (double)road->shift[rung],
                 to_aside = to + (double)road->shift[rung + 1];
    const double from_m = value_at(road, &road->z_m, here, from_aside),
                 to_m = value_at(road, &road->z_m, here + 1, to_aside);
    const double length_m = hypot(at->step_m, (to - from) * (double)at->lane_m), grade = (to_m - from_m) / length_m;
    const double rest_m = hypot((double)(at->steps - rung) * at->step_m, from * (double)at->lane_m);
    const double wanted = clamp((value_at(road, &road->z_m, (double)at->steps, 0) - from_m) / rest_m,
                                -costs->most_wanted, costs->most_wanted);
    double rate =
        fmin(costs->grade * pow(grade - wanted, 2) + costs->steep * pow(fmax(fabs(grade) - costs->easy_grade, 0), 2),
             costs->most);
    if (road->depth_m.values) {
        const double between_m = value_at(road, &road->depth_m, here + 0.5, (from_aside + to_aside) / 2);
        rate = rate * (1 - clamp((between_m + CNB_ALOFT_M) / CNB_SHORE_M, 0, 1)) +
               costs->water * (wetness(between_m) + wetness(value_at(road, &road->depth_m, here + 1, to_aside))) / 2;
    }
    return length_m * (1 + rate) + costs->height * at->step_m * (to_m - value_at(road, &road->z_m, 0, 0));
}

static double cheapest_from(const puzzle *road, size_t rung, int32_t lane) {
    if (rung >= road->trellis.steps || rung >= MOST_STEPS)
        return 0;
    double least = INFINITY;
    for (int32_t next = road->least[rung + 1]; next <= road->most[rung + 1]; next++)
        if (abs(next - lane) <= road->trellis.swerve)
            least = fmin(least, step_cost(road, rung, lane, next) + cheapest_from(road, rung + 1, next));
    return least;
}

static void set_puzzle(trial *run, puzzle *road) {
    const cnb_window window = {0, 0, SIDE, SIDE, SIDE, {0, 0}, {1, 1}};
    const int32_t swerve = run->number % 3 ? 1 + (int32_t)run->number % 3 : CNB_MOST_SWERVE;
    const size_t steps = swerve < CNB_MOST_SWERVE ? MOST_STEPS : 3;
    *road = (puzzle){random_field(run, &window, 0, 9),
                     run->number % 2 ? random_field(run, &window, -20, 4) : (cnb_field){.values = NULL}};
    road->trellis = (cnb_trellis){steps, swerve, road->least,    road->most,   road->shift,
                                  32,    14,     {40.3f, 41.7f}, {0.8f, 0.6f}, {-0.3f, 0.4f}};
    road->costs = (cnb_route_costs){0, run->number % 4 ? 0 : 0.3f, 900, (float)draw(run, 0, 0.1), 5000, 0.01f, 200, 20};
    for (size_t rung = 1; rung < steps; rung++) {
        road->least[rung] = -(int32_t)draw(run, 0, 2.5 * swerve);
        road->most[rung] = (int32_t)draw(run, 0, 2.5 * swerve);
        road->shift[rung] = (float)draw(run, -1, 1);
    }
}

static int32_t *solve(trial *run, const puzzle *road) {
    const size_t rungs = road->trellis.steps + 1;
    int32_t *lanes = trial_bytes(rungs * sizeof *lanes, rungs * sizeof *lanes);
    run->kernels->find_route(&(cnb_lie){road->z_m.values, road->depth_m.values, SIDE}, &road->trellis, &road->costs,
                             trial_bytes(0, rungs * CNB_TRELLIS_STRIDE), lanes);
    for (size_t rung = 0; rung < rungs; rung++) {
        assert_true(lanes[rung] >= road->least[rung] && lanes[rung] <= road->most[rung]);
        assert_true(rung == 0 || abs(lanes[rung] - lanes[rung - 1]) <= road->trellis.swerve);
    }
    return lanes;
}

static void check_find_route(trial *run) {
    puzzle road;
    set_puzzle(run, &road);
    const int32_t *lanes = solve(run, &road);
    double cost = 0;
    for (size_t rung = 0; rung < road.trellis.steps; rung++)
        cost += step_cost(&road, rung, lanes[rung], lanes[rung + 1]);
    EXPECT_NEAR(cost / cheapest_from(&road, 0, 0), 1, 1e-3);

    road.costs.turn = 1e9f;
    lanes = solve(run, &road);
    for (size_t rung = 0; rung <= road.trellis.steps; rung++)
        assert_int_equal(lanes[rung], 0);
}

DEFINE_KERNEL_TEST(find_route)

int main(void) {
    const struct CMUnitTest tests[] = {LIST_KERNEL_TEST(find_route)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
