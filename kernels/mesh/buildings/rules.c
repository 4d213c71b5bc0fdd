/* Shape rules. One that would leave a mass too small to use does nothing. */
#include "mesh/buildings/rules.h"

#include "mesh/buildings/caps.h"

#define LEAST_SIDE_M 3.0f
/* Roofs and walls that would lie in one plane are kept this far apart. */
#define STAGGER_M 0.15f
#define TIER_PARAPET_M 0.4f
#define MOST_OVAL 1.35f
enum { MOST_MASSES = 48 };

typedef struct {
    cnb_building *building;
    const cnb_rule *rule;
    float amount;
} step;

static void follow_from(cnb_building *building, const cnb_rule *rule, cnb_mass mass);

static float draw(const cnb_building *building, const cnb_rule *rule, const cnb_mass *mass, uint32_t topic) {
    return cnb_mass_draw(building, mass, (uint32_t)(rule - building->style->rules) * CNB_TOPICS_A_RULE + topic);
}

static bool acts(const cnb_building *building, const cnb_rule *rule, const cnb_mass *mass) {
    return rule->chance >= 1 || draw(building, rule, mass, 0) < rule->chance;
}

static step step_for(cnb_building *building, const cnb_rule *rule, const cnb_mass *mass) {
    return (step){building, rule, cnb_mix(rule->amount[0], rule->amount[1], draw(building, rule, mass, 1))};
}

static float storey_m(const cnb_mass *mass) {
    return (mass->eaves_m - mass->foot_m) / (float)mass->floors;
}

/* Takes the lowest floors off a mass, and returns them. */
static cnb_mass take_floors(cnb_mass *mass, uint32_t floors, float parapet_m) {
    cnb_mass lower = *mass;
    lower.floors = floors;
    lower.eaves_m = mass->foot_m + (float)floors * storey_m(mass);
    mass->floors -= floors;
    mass->foot_m = lower.eaves_m + parapet_m;
    return lower;
}

static void split_up(step now, cnb_mass *mass, float share) {
    if (mass->floors < 2)
        return;
    const float floors = cnb_clamp(share * (float)mass->floors + 0.5f, 1, (float)mass->floors - 1);
    const cnb_mass lower = take_floors(mass, (uint32_t)floors, TIER_PARAPET_M);
    cnb_add_walls(now.building, &lower, TIER_PARAPET_M, false);
}

static void branch(step now, cnb_mass piece) {
    piece.number = ++now.building->masses;
    if (piece.is_wing)
        piece.eaves_m -= STAGGER_M * (float)(1 + piece.number % 3);
    follow_from(now.building, now.rule + 1, piece);
}

/* A wing runs on into the main mass, so that its roof dies into that and a round one meets it. */
static void split_wing(step now, cnb_mass *mass) {
    const bool is_back = now.rule->way == CNB_SPLIT_BACK, is_left = draw(now.building, now.rule, mass, 2) < 0.5f;
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float cut = 1 - now.amount, kept = 0.5f + 0.3f * draw(now.building, now.rule, mass, 3);
    const float cut_m = is_back ? size.y : size.x, other_m = is_back ? size.x : size.y,
                margin = 4 * STAGGER_M / other_m;
    if (mass->is_wing || cnb_min(now.amount, cut / 2) * cut_m < LEAST_SIDE_M || kept * other_m < LEAST_SIDE_M + 1)
        return;
    const float from = is_left ? margin : 1 - margin - kept, start = 0.6f * cut;
    cnb_mass wing = *mass;
    if (is_back) {
        wing.plan = cnb_plan_piece(&mass->plan, from, from + kept, start, 1);
        mass->plan = cnb_plan_piece(&mass->plan, 0, 1, 0, cut);
    } else {
        const float front = 0.5f * (1 - kept) * (0.3f + draw(now.building, now.rule, mass, 3));
        wing.plan = cnb_plan_piece(&mass->plan, is_left ? 0 : start, is_left ? 1 - start : 1, front, front + kept);
        mass->plan = cnb_plan_piece(&mass->plan, is_left ? now.amount : 0, is_left ? 1 : cut, 0, 1);
    }
    wing.floors = (uint32_t)cnb_max((float)mass->floors * (0.4f + 0.45f * draw(now.building, now.rule, mass, 4)), 1);
    wing.eaves_m = mass->foot_m + (float)wing.floors * storey_m(mass);
    wing.is_wing = true;
    wing.blank_walls &= is_left ? CNB_LEFT_WALL : CNB_RIGHT_WALL;
    mass->blank_walls &= is_back ? CNB_ALL_WALLS : is_left ? CNB_RIGHT_WALL : CNB_LEFT_WALL;
    branch(now, wing);
}

/* The front wing stays the main mass. */
static void split_court(step now, cnb_mass *mass) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float depth_m = cnb_min(now.amount, 0.33f * cnb_min(size.x, size.y));
    if (depth_m < LEAST_SIDE_M)
        return;
    const float wide = depth_m / size.x, deep = depth_m / size.y, margin = 4 * STAGGER_M / size.x;
    cnb_mass wing = *mass;
    wing.plan = cnb_plan_piece(&mass->plan, 0, 1, 1 - deep, 1);
    const cnb_rule *rest = now.rule + 1;
    follow_from(now.building, rest, wing);
    for (int side = 0; side < 2; side++) {
        wing.plan =
            cnb_plan_piece(&mass->plan, side ? 1 - wide : margin, side ? 1 - margin : wide, deep / 2, 1 - deep / 2);
        wing.blank_walls = mass->blank_walls & (side ? CNB_RIGHT_WALL : CNB_LEFT_WALL);
        wing.eaves_m = mass->eaves_m - 2 * STAGGER_M;
        wing.is_wing = true;
        follow_from(now.building, rest, wing);
    }
    now.building->masses += 3;
    mass->plan = cnb_plan_piece(&mass->plan, 0, 1, 0, deep);
}

static void set_back(int way, float amount, cnb_mass *mass) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float inset_m = amount * cnb_min(size.x, size.y);
    const float sides = way == CNB_SET_BACK_ALL ? inset_m / size.x : way == CNB_SET_BACK_SIDES ? amount : 0;
    const float back = way == CNB_SET_BACK_ALL ? inset_m / size.y : 0,
                front = way == CNB_SET_BACK_FRONT ? amount : back;
    if (cnb_min((1 - 2 * sides) * size.x, (1 - front - back) * size.y) < LEAST_SIDE_M)
        return;
    mass->plan = cnb_plan_piece(&mass->plan, sides, 1 - sides, front, 1 - back);
    mass->blank_walls = sides > 0 ? 0 : mass->blank_walls;
}

static void shape(int way, float amount, cnb_mass *mass) {
    static const uint32_t solids[CNB_SHAPE_WAYS] = {CNB_SOLID_PRISM, CNB_SOLID_OCTAGON, CNB_SOLID_DRUM, CNB_SOLID_DRUM};
    mass->solid = solids[way];
    mass->rounding = way == CNB_SHAPE_CHAMFERED || way == CNB_SHAPE_FLATTENED ? amount : 0;
    if (mass->solid != CNB_SOLID_DRUM)
        return;
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float wide = cnb_min(MOST_OVAL * size.y / size.x / (1 - mass->rounding), 1);
    const float deep = cnb_min(MOST_OVAL * size.x * (1 - mass->rounding) / size.y, 1);
    mass->plan = cnb_plan_piece(&mass->plan, 0.5f - wide / 2, 0.5f + wide / 2, 0.5f - deep / 2, 0.5f + deep / 2);
}

/* The next rule comes between each tier and the one above, and then acts on the last as usual. */
static void repeat_up(step now, cnb_mass *mass) {
    const cnb_style *style = now.building->style;
    const cnb_rule *next = now.rule + 1 < style->rules + style->rule_count ? now.rule + 1 : NULL;
    const float amount = next ? step_for(now.building, next, mass).amount : 0;
    for (int above = cnb_nearest(now.amount) - 1; next && above > 0 && mass->floors > 1; above--) {
        if (next->kind == CNB_CAP) {
            const cnb_mass lower =
                take_floors(mass, mass->floors / ((uint32_t)above + 1) + (mass->floors <= (uint32_t)above), 0);
            cnb_cap_mass(now.building, &lower, next->way, amount);
            set_back(CNB_SET_BACK_ALL, 0.11f, mass);
            continue;
        }
        split_up(now, mass, 0.42f + 0.2f * draw(now.building, now.rule, mass, 2));
        if (above > 1 && next->kind == CNB_SET_BACK)
            set_back(next->way, amount, mass);
    }
}

/* The first piece stays the main mass. */
static void repeat_level(step now, cnb_mass *mass) {
    const bool is_along = now.rule->way == CNB_REPEAT_ALONG;
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const int count = (int)cnb_clamp((is_along ? size.x : size.y) / now.amount + 0.3f, 1, 12);
    mass->is_repeated |= count > 1;
    const cnb_mass whole = *mass;
    for (int i = count - 1; i >= 0; i--) {
        const float from = (float)i / (float)count, to = (float)(i + 1) / (float)count;
        mass->plan =
            is_along ? cnb_plan_piece(&whole.plan, from, to, 0, 1) : cnb_plan_piece(&whole.plan, 0, 1, from, to);
        mass->blank_walls = whole.blank_walls | (i > 0 ? (is_along ? CNB_LEFT_WALL : CNB_FRONT_WALL) : 0U) |
                            (i + 1 < count ? (is_along ? CNB_RIGHT_WALL : CNB_BACK_WALL) : 0U);
        now.building->masses += i > 0;
        if (i > 0)
            follow_from(now.building, now.rule + 1, *mass);
    }
}

static void divide(step now, cnb_mass *mass) {
    const int way = now.rule->way;
    if (now.rule->kind == CNB_REPEAT)
        (way == CNB_REPEAT_UP ? repeat_up : repeat_level)(now, mass);
    else if (way == CNB_SPLIT_UP)
        split_up(now, mass, now.amount);
    else
        (way == CNB_SPLIT_COURT ? split_court : split_wing)(now, mass);
}

static void follow_from(cnb_building *building, const cnb_rule *rule, cnb_mass mass) {
    for (; rule < building->style->rules + building->style->rule_count; rule++) {
        if (!acts(building, rule, &mass))
            continue;
        const step now = step_for(building, rule, &mass);
        if (rule->kind == CNB_CAP) {
            cnb_cap_mass(building, &mass, rule->way, now.amount);
            return;
        }
        if (rule->kind == CNB_SET_BACK)
            set_back(rule->way, now.amount, &mass);
        else if (rule->kind == CNB_SHAPE)
            shape(rule->way, now.amount, &mass);
        else if (building->masses < MOST_MASSES)
            divide(now, &mass);
    }
    cnb_cap_mass(building, &mass, CNB_CAP_FLAT, 0);
}

void cnb_follow_rules(cnb_building *building, cnb_mass mass) {
    follow_from(building, building->style->rules, mass);
}

int cnb_main_cap(const cnb_building *building, const cnb_mass *mass) {
    const cnb_style *style = building->style;
    for (const cnb_rule *rule = style->rules; rule < style->rules + style->rule_count; rule++)
        if (rule->kind == CNB_CAP && acts(building, rule, mass))
            return rule->way;
    return CNB_CAP_FLAT;
}
