/* The strategies are Kelly and McCabe's ("Citygen: an interactive system for procedural city generation", 2007). They
 * take the best step each time; here the best chain of steps is taken, so that no road runs into a corner. */
#include "routes/steering.h"

#include "base/random.h"

/* Costs, as cnb_route_costs has them, for a grade limit of USUAL_GRADE. */
#define USUAL_GRADE 0.1f
#define TURN_COST 400.0f
#define HEIGHT_COST 0.3f
#define GRADE_COST 3000.0f
#define STEEP_COST 30000.0f
#define MOST_COST 1500.0f
#define WATER_COST 60.0f
/* Of the limit. Above this, a road would sooner be longer than climb evenly. */
#define EASY_SHARE 0.3f

/* Where the land gives no reason to turn, a road leaves the straight line by these shares of its length, in a C and an
 * S. */
#define MOST_BOW 0.045f
#define MOST_SWAY 0.018f

/* Of up to 80 degrees, to within a degree. */
static float tangent_of(float radians) {
    return radians * (15 - radians * radians) / (15 - 6 * radians * radians);
}

static cnb_route_costs costs_for(const cnb_params *params) {
    const float limit = (float)params->main_road_grade, scale = USUAL_GRADE * USUAL_GRADE / (limit * limit);
    if (params->route == CNB_ROUTE_MIN_ELEVATION)
        return (cnb_route_costs){.turn = 0.05f * TURN_COST, .height = HEIGHT_COST, .water = WATER_COST};
    return (cnb_route_costs){.turn = TURN_COST,
                             .grade = GRADE_COST * scale,
                             .most_wanted = params->route == CNB_ROUTE_EVEN_DIFFERENCE ? EASY_SHARE * limit : 0,
                             .steep = STEEP_COST * scale,
                             .easy_grade = EASY_SHARE * limit,
                             .most = MOST_COST,
                             .water = WATER_COST};
}

cnb_steering cnb_steering_for(const cnb_measures *measures) {
    const cnb_params *params = measures->params;
    const int32_t swerve = (int32_t)params->route_samples / 2;
    return (cnb_steering){params->route == CNB_ROUTE_STRAIGHT,
                          (float)params->route_step_m,
                          tangent_of((float)(params->route_fan_degrees * (M_PI / 180))) / (float)swerve,
                          swerve,
                          1.3f * measures->station_m,
                          1.3f * measures->clearance_m,
                          costs_for(params),
                          params->layout == CNB_LAYOUT_VORONOI,
                          params->seed};
}

static float room_m(const cnb_corridor_side *side, float along_m) {
    return cnb_max(cnb_min(side->base_m[0] + side->slope[0] * along_m, side->base_m[1] + side->slope[1] * along_m), 0);
}

cnb_corridor cnb_corridor_of(const cnb_steering *steering, const cnb_route *route, float length_m) {
    cnb_corridor corridor = {length_m};
    if (steering->is_straight || length_m < 2 * steering->lead_m + 2 * steering->step_m)
        return corridor;
    for (int hand = 0; hand < 2; hand++) {
        const cnb_vec apex = {route->apex[hand].along_m, route->apex[hand].aside_m};
        /* An apex beyond a junction gives way to one within its triangle that is not. */
        const float along_m = cnb_clamp(apex.x, 0.1f * length_m, 0.9f * length_m);
        const float aside_m =
            apex.y * (apex.x < along_m ? (length_m - along_m) / (length_m - apex.x) : along_m / apex.x);
        const float rise = aside_m / along_m, fall = aside_m / (length_m - along_m);
        const cnb_corridor_side side = {{-steering->margin_m * sqrtf(1 + rise * rise),
                                         fall * length_m - steering->margin_m * sqrtf(1 + fall * fall)},
                                        {rise, -fall}};
        const float peak_m = cnb_clamp((side.base_m[1] - side.base_m[0]) / (rise + fall + 1e-6f), 0, length_m);
        corridor.sides[hand] = side;
        corridor.widest[hand] = (cnb_vec){peak_m, (hand ? -1.0f : 1.0f) * room_m(&side, peak_m)};
    }
    return corridor;
}

static int32_t whole_lanes(float lanes, size_t within_reach) {
    return (int32_t)cnb_min(cnb_min(lanes, (float)within_reach), CNB_MOST_LANE);
}

/* Metres to the left of the straight line, at a share of the way along. */
static float wander_m(cnb_vec bow_and_sway_m, float t) {
    return 16 * t * t * (1 - t) * (1 - t) * (bow_and_sway_m.x + 3.5f * bow_and_sway_m.y * (2 * t - 1));
}

static cnb_vec draw_wander(const cnb_steering *steering, const cnb_corridor *corridor, cnb_position from) {
    const uint64_t stream =
        cnb_draw(cnb_stream(steering->seed, (uint64_t)from.x_mm << 32 | (uint32_t)from.y_mm, CNB_FOR_ROUTES),
                 (uint64_t)corridor->length_m);
    const bool has_room = steering->wanders && corridor->widest[0].y > 0 && corridor->widest[1].y < 0;
    const float winding_m = has_room ? cnb_max(corridor->length_m - 5 * steering->lead_m, 0) : 0;
    return (cnb_vec){winding_m * MOST_BOW * cnb_draw_signed(stream, 0),
                     winding_m * MOST_SWAY * cnb_draw_signed(stream, 1)};
}

cnb_curve cnb_steer(const cnb_kernels *kernels, const cnb_steering *steering, const cnb_corridor *corridor,
                    const cnb_lie_field *field, cnb_position from, cnb_vec way, cnb_arena *arena) {
    const float lead_m = steering->lead_m, free_m = corridor->length_m - 2 * lead_m;
    const size_t steps = (size_t)(free_m / steering->step_m + 0.5f);
    const float step_m = free_m / (float)steps, lane_m = step_m * steering->lane_a_step;
    int32_t *least = CNB_TAKE(arena, int32_t, 3 * (steps + 1));
    float *shift = CNB_TAKE(arena, float, steps + 1);
    uint8_t *scratch = CNB_TAKE(arena, uint8_t, (steps + 1) * CNB_TRELLIS_STRIDE);
    const cnb_curve line = {steps + 2, CNB_TAKE(arena, cnb_vec, steps + 3)};
    if (arena->failed)
        return (cnb_curve){0};
    int32_t *most = least + steps + 1, *lanes = most + steps + 1;
    const cnb_vec wander = draw_wander(steering, corridor, from);
    for (size_t rung = 0; rung <= steps; rung++) {
        const float along_m = lead_m + (float)rung * step_m;
        const size_t within_reach = (size_t)steering->swerve * (2 * rung < steps ? rung : steps - rung);
        const float left = room_m(&corridor->sides[0], along_m) / lane_m,
                    right = room_m(&corridor->sides[1], along_m) / lane_m;
        shift[rung] = cnb_clamp(wander_m(wander, (float)rung / (float)steps) / lane_m, -right, left);
        most[rung] = whole_lanes(left - shift[rung], within_reach);
        least[rung] = -whole_lanes(right + shift[rung], within_reach);
    }
    cnb_vec place;
    const cnb_lie lie = cnb_lie_from(field, from, &place);
    const cnb_vec along = cnb_scale(way, 1000 / (float)field->cell_mm), start = cnb_step(place, along, lead_m);
    const cnb_trellis trellis = {steps,
                                 steering->swerve,
                                 least,
                                 most,
                                 shift,
                                 step_m,
                                 lane_m,
                                 {start.x, start.y},
                                 {along.x * step_m, along.y * step_m},
                                 {-along.y * lane_m, along.x * lane_m}};
    kernels->find_route(&lie, &trellis, &steering->costs, scratch, lanes);
    line.points[0] = (cnb_vec){0, 0};
    for (size_t rung = 0; rung <= steps; rung++)
        line.points[rung + 1] = (cnb_vec){lead_m + (float)rung * step_m, ((float)lanes[rung] + shift[rung]) * lane_m};
    line.points[steps + 2] = (cnb_vec){corridor->length_m, 0};
    return line;
}
