#include "routes/profile.h"

/* A bridge lands where the ground is this far above the water, or a piece after it has left it. */
#define ABUTMENT_M 3.5f
#define SOUNDINGS_A_CELL 4.0
#define MOST_UNSEEN_M 3.0f
#define MOST_CAMBER_MM 5000.0
#define HEADROOM_MM 2000.0
#define LONGEST_BRIDGE_MM 480000.0
#define TALLEST_BRIDGE_MM 60000.0
/* Beyond these, a cutting becomes a tunnel and an embankment a viaduct. */
#define DEEPEST_CUT_MM 7500.0
#define HIGHEST_FILL_MM 7000.0
#define DEEPEST_OPEN_CUT_MM 16000.0

/* Not fmin and fmax, which are library calls. */
static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

void cnb_peg_out(const cnb_border_run *run, cnb_peg *pegs) {
    const cnb_ground_grid *ground = &run->district->untouched;
    double along_mm = 0;
    for (size_t i = 0; i <= run->route->pieces; i++) {
        const cnb_border_node *node = &run->district->border[cnb_run_node(run, i)];
        const cnb_position a = node->station.at, b = *cnb_run_station(run, i + (i < run->route->pieces));
        const int32_t east = b.x_mm - a.x_mm, north = b.y_mm - a.y_mm;
        pegs[i] = (cnb_peg){along_mm, node->land_z_mm, cnb_ground_depth_m(ground, a.x_mm, a.y_mm)};
        const double length_mm = sqrt((double)east * east + (double)north * north);
        const int32_t parts = 1 + (int32_t)(SOUNDINGS_A_CELL * length_mm * ground->cells_a_mm);
        along_mm += length_mm;
        float before_m = pegs[i].depth_m;
        for (int32_t part = 0; ground->depth_cm && part <= parts; part++) {
            const float depth_m =
                cnb_ground_depth_m(ground, a.x_mm + east / parts * part, a.y_mm + north / parts * part);
            /* Between soundings, the water may rise by as much as it changes from one to the next. */
            pegs[i].is_wet |= depth_m + cnb_min(fabsf(depth_m - before_m), MOST_UNSEEN_M) > -0.2f;
            before_m = depth_m;
        }
    }
}

static void raise_deck(cnb_peg *first, cnb_peg *end) {
    const double length_mm = end->along_mm - first->along_mm, camber_mm = lesser(0.015 * length_mm, MOST_CAMBER_MM);
    for (cnb_peg *peg = first; peg < end; peg++) {
        const double t = (peg->along_mm - first->along_mm) / length_mm;
        peg->z_mm = greater(peg->z_mm, first->z_mm + (end->z_mm - first->z_mm) * t + camber_mm * 4 * t * (1 - t));
        peg->way = CNB_WAY_BRIDGE;
    }
}

static bool span_water(cnb_peg *pegs, size_t pieces) {
    bool any = false;
    for (size_t first = 0, end = 1; first < pieces; first = end++) {
        if (!pegs[first].is_wet)
            continue;
        while (end < pieces && (pegs[end].is_wet || (end + 1 < pieces && pegs[end + 1].is_wet)))
            end++;
        first -= first > 0 && pegs[first].depth_m > -ABUTMENT_M;
        end += end < pieces && pegs[end].depth_m > -ABUTMENT_M;
        raise_deck(pegs + first, pegs + end);
        any = true;
    }
    return any;
}

/* Lowers `low_mm` and raises `high_mm` until neither is anywhere steeper than the grade. */
static void ease_bounds(cnb_peg *pegs, size_t pieces, double grade) {
    for (ptrdiff_t sense = 1; sense >= -1; sense -= 2) {
        cnb_peg *peg = sense > 0 ? pegs : pegs + pieces;
        for (size_t i = 0; i < pieces; i++, peg += sense) {
            const double rise_mm = grade * fabs(peg[sense].along_mm - peg->along_mm);
            peg[sense].low_mm = lesser(peg[sense].low_mm, peg->low_mm + rise_mm);
            peg[sense].high_mm = greater(peg[sense].high_mm, peg->high_mm - rise_mm);
        }
    }
}

/* The median of three lines that keep to a grade keeps to it too: the highest under the land, the lowest over it, and
 * the straight one. */
static void keep_to_grade(cnb_peg *pegs, size_t pieces, double grade, double overall) {
    for (size_t i = 0; i <= pieces; i++)
        pegs[i].low_mm = pegs[i].high_mm = pegs[i].z_mm;
    ease_bounds(pegs, pieces, grade);
    for (size_t i = 0; i <= pieces; i++) {
        const double line_mm = pegs->land_mm + overall * (pegs[i].along_mm - pegs->along_mm);
        pegs[i].z_mm = lesser(greater(line_mm, pegs[i].low_mm), pegs[i].high_mm);
    }
}

static bool clear_water(cnb_peg *pegs, size_t pieces, double grade) {
    for (size_t i = 0; i <= pieces; i++) {
        const bool by_water = (i < pieces && pegs[i].is_wet) || (i > 0 && pegs[i - 1].is_wet);
        pegs[i].high_mm = by_water ? pegs[i].land_mm + HEADROOM_MM + 1000.0 * lesser(pegs[i].depth_m, 0) : -INFINITY;
    }
    ease_bounds(pegs, pieces, grade);
    bool is_clear = true;
    for (size_t i = 0; i <= pieces; i++) {
        const double reach_mm = lesser(pegs->land_mm + grade * (pegs[i].along_mm - pegs->along_mm),
                                       pegs[pieces].land_mm + grade * (pegs[pieces].along_mm - pegs[i].along_mm));
        pegs[i].z_mm = lesser(greater(pegs[i].z_mm, pegs[i].high_mm), reach_mm);
        is_clear &= pegs[i].z_mm > pegs[i].high_mm - 0.5 * HEADROOM_MM;
    }
    return is_clear;
}

static double cut_mm(const cnb_peg *peg) {
    return peg->land_mm - peg->z_mm;
}

static bool is_buried(const cnb_peg *peg) {
    return peg->way == CNB_WAY_ROAD && lesser(cut_mm(peg), cut_mm(peg + 1)) > DEEPEST_CUT_MM;
}

static bool choose_ways(cnb_peg *pegs, size_t pieces) {
    bool can_build = true;
    double span_mm = 0;
    for (size_t i = 0; i < pieces; i++) {
        cnb_peg *peg = &pegs[i];
        const double fill_mm = -lesser(cut_mm(peg), cut_mm(peg + 1)),
                     deepest_mm = greater(cut_mm(peg), cut_mm(peg + 1));
        if (peg->way == CNB_WAY_BRIDGE && !peg->is_wet && deepest_mm > 1000)
            peg->way = CNB_WAY_ROAD;
        if (fill_mm > HIGHEST_FILL_MM && deepest_mm < 1000)
            peg->way = CNB_WAY_BRIDGE;
        else if (is_buried(peg) && ((i > 0 && peg[-1].way == CNB_WAY_TUNNEL) || (i + 1 < pieces && is_buried(peg + 1))))
            peg->way = CNB_WAY_TUNNEL;
        span_mm = peg->way == CNB_WAY_BRIDGE ? span_mm + peg[1].along_mm - peg->along_mm : 0;
        can_build &= span_mm <= LONGEST_BRIDGE_MM && fill_mm <= TALLEST_BRIDGE_MM &&
                     (peg->way != CNB_WAY_ROAD || greater(fill_mm, deepest_mm) <= DEEPEST_OPEN_CUT_MM) &&
                     (!peg->is_wet || deepest_mm < 3000);
    }
    return can_build;
}

bool cnb_fit_profile(cnb_peg *pegs, size_t pieces, double most_grade) {
    bool is_gentle = true;
    for (size_t i = 0; i <= pieces; i++) {
        pegs[i].z_mm = pegs[i].land_mm;
        pegs[i].way = CNB_WAY_ROAD;
        is_gentle &= i == 0 || fabs(pegs[i].land_mm - pegs[i - 1].land_mm) <=
                                   most_grade * (pegs[i].along_mm - pegs[i - 1].along_mm);
    }
    const bool has_water = span_water(pegs, pieces);
    if (is_gentle && !has_water)
        return true;
    const double overall = (pegs[pieces].land_mm - pegs->land_mm) / (pegs[pieces].along_mm - pegs->along_mm);
    const double grade = greater(most_grade, fabs(overall));
    keep_to_grade(pegs, pieces, grade, overall);
    const bool is_clear = !has_water || clear_water(pegs, pieces, grade);
    return choose_ways(pegs, pieces) && is_clear && grade == most_grade;
}

static void lay_length(const cnb_border_run *run, cnb_peg *pegs, size_t first, size_t pieces) {
    if (pieces == 0)
        return;
    cnb_fit_profile(pegs + first, pieces, cnb_design_grade(run->district));
    for (size_t i = first; i < first + pieces; i++) {
        cnb_border_node *piece = cnb_run_piece(run, i);
        piece->way = pegs[i].way;
        if (piece->way == CNB_WAY_BRIDGE)
            piece->bridge = i > first && pegs[i - 1].way == CNB_WAY_BRIDGE ? CNB_ON_BRIDGE : CNB_BRIDGE_BEGINS;
        if (i > first)
            cnb_run_station(run, i)->z_mm = (int32_t)lrint(pegs[i].z_mm);
    }
}

bool cnb_level_border(cnb_district *district) {
    cnb_peg *pegs = CNB_TAKE(district->arena, cnb_peg, district->border_count + 1);
    cnb_border_run run = {district};
    for (size_t road = 0; pegs && road < district->brief.road_count; road++) {
        run = cnb_next_run(run, road);
        const size_t pieces = run.route->pieces;
        const bool is_whole = run.route->built.head == CNB_WHOLE_ROAD;
        if (is_whole && !district->untouched.depth_cm && district->steepest < cnb_design_grade(district))
            continue;
        const size_t head = is_whole ? pieces : run.route->built.head, tail = is_whole ? 0 : run.route->built.tail;
        cnb_peg_out(&run, pegs);
        lay_length(&run, pegs, 0, head);
        lay_length(&run, pegs, pieces - tail, tail);
        for (size_t piece = head; piece + tail < pieces; piece++)
            cnb_run_piece(&run, piece)->way = CNB_WAY_UNBUILT;
    }
    return pegs != NULL;
}
