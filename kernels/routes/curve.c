#include "routes/curve.h"

#include <string.h>

enum { MOST_ROUNDS = 24, LEAST_PIECES = 4 };

/* Of 42 degrees, at one station. */
#define COS_SHARPEST_BEND 0.745f
/* How far a leg may leave the curve. */
#define LEG_TOLERANCE_M 1.0f

static float length_of(cnb_curve curve) {
    float length_m = 0;
    for (size_t i = 0; i < curve.pieces; i++)
        length_m += cnb_length(cnb_sub(curve.points[i + 1], curve.points[i]));
    return length_m;
}

static void space_evenly(cnb_curve *curve, float spacing_m, cnb_vec *spare) {
    const float length_m = length_of(*curve);
    const size_t pieces = (size_t)cnb_max(length_m / spacing_m, 1);
    const cnb_vec *points = curve->points;
    const float each_m = length_m / (float)pieces;
    float start_m = 0, piece_m = cnb_length(cnb_sub(points[1], points[0]));
    for (size_t made = 1, i = 0; made < pieces; made++) {
        while (start_m + piece_m < each_m * (float)made && i + 1 < curve->pieces) {
            start_m += piece_m;
            i++;
            piece_m = cnb_length(cnb_sub(points[i + 1], points[i]));
        }
        spare[made] =
            cnb_step(points[i], cnb_sub(points[i + 1], points[i]), (each_m * (float)made - start_m) / piece_m);
    }
    curve->points[pieces] = points[curve->pieces];
    memcpy(curve->points + 1, spare + 1, (pieces - 1) * sizeof *spare);
    curve->points[1].y = curve->points[pieces - 1].y = 0;
    curve->pieces = pieces;
}

static bool is_sharp(const cnb_vec *at) {
    const cnb_vec in = cnb_sub(at[0], at[-1]), out = cnb_sub(at[1], at[0]);
    const float along = cnb_dot(in, out);
    return along * fabsf(along) < COS_SHARPEST_BEND * COS_SHARPEST_BEND * cnb_dot(in, in) * cnb_dot(out, out);
}

/* One step towards a B-spline, everywhere or only about the sharp bends. */
static void relax(cnb_curve curve, bool everywhere, cnb_vec *spare) {
    memcpy(spare, curve.points, (curve.pieces + 1) * sizeof *spare);
    for (size_t i = 2; i + 2 <= curve.pieces; i++)
        if (everywhere || is_sharp(spare + i - 1) || is_sharp(spare + i) || is_sharp(spare + i + 1))
            curve.points[i] = cnb_scale(cnb_step(cnb_add(spare[i - 1], spare[i + 1]), spare[i], 2), 0.25f);
}

static bool smooth(cnb_curve *curve, float spacing_m, cnb_vec *spare) {
    space_evenly(curve, spacing_m, spare);
    for (int round = 0; round < MOST_ROUNDS && curve->pieces >= LEAST_PIECES; round++) {
        relax(*curve, round == 0, spare);
        space_evenly(curve, spacing_m, spare);
        bool any_sharp = false;
        for (size_t i = 1; i < curve->pieces; i++)
            any_sharp |= is_sharp(curve->points + i);
        if (!any_sharp)
            return true;
    }
    return false;
}

cnb_curve cnb_smooth_line(cnb_curve line, float spacing_m, cnb_arena *arena) {
    bool is_straight = true;
    for (size_t i = 0; i <= line.pieces; i++)
        is_straight &= line.points[i].y == 0;
    if (is_straight)
        return (cnb_curve){0, line.points};
    const size_t room = line.pieces + (size_t)(1.5f * length_of(line) / spacing_m) + 2;
    cnb_curve curve = {line.pieces, CNB_TAKE(arena, cnb_vec, 2 * room)};
    if (curve.points) {
        memcpy(curve.points, line.points, (line.pieces + 1) * sizeof *line.points);
        curve.pieces = smooth(&curve, spacing_m, curve.points + room) ? curve.pieces : 0;
    }
    return curve;
}

/* The first and last legs keep to the axis, so the angles at junctions stay the plan's. */
size_t cnb_end_of_leg(cnb_curve curve, size_t first) {
    const cnb_vec start = curve.points[first];
    size_t last = first + 1;
    for (; last < curve.pieces; last++) {
        const cnb_vec span = cnb_sub(curve.points[last + 1], start);
        if ((first == 0 || last + 1 == curve.pieces) && span.y != 0)
            break;
        float most = 0;
        for (size_t i = first + 1; i <= last; i++)
            most = cnb_max(most, fabsf(cnb_cross(span, cnb_sub(curve.points[i], start))));
        if (most * most > LEG_TOLERANCE_M * LEG_TOLERANCE_M * cnb_dot(span, span))
            break;
    }
    return last;
}
