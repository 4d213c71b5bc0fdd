/* Turns what splitting leaves, a convex polygon, into a quad whose first side is its frontage. */
#include "lots/piece.h"

/* The cosine of the sharpest turn that one lot's front may cut across. */
#define COS_STRAIGHT_ENOUGH 0.9f
#define MOST_STRAY_M 1.0f
#define MOST_ROADLESS_M 20.0f
/* Of the depth or the width that was asked for, whichever is greater. */
#define MOST_DEPTHS 1.6f

/* A run of edges, from the start of `first` to the start of `end`. */
typedef struct {
    size_t first, end;
} edge_run;

/* A front may take in a street that bends a little, but must not stray far from the street along any other edge. */
static bool carries_on(cnb_vec way, const cnb_frontage *edge) {
    return cnb_dot(way, edge->way) > COS_STRAIGHT_ENOUGH &&
           (edge->has_road ||
            (edge->length_m < MOST_ROADLESS_M && fabsf(cnb_cross(way, edge->way)) * edge->length_m < MOST_STRAY_M));
}

/* The street edge that is nearest to a lot's width, with any edges that nearly carry on its line. */
static bool choose_front(cnb_piece piece, float width_m, edge_run *front) {
    float best = 0;
    for (size_t i = 0; i < piece.count; i++) {
        if (!piece.edges[i].has_road)
            continue;
        const cnb_vec way = piece.edges[i].way;
        edge_run run = {i, cnb_edge_after(piece, i)};
        while (carries_on(way, &piece.edges[run.end]) && run.end != i)
            run.end = cnb_edge_after(piece, run.end);
        while (carries_on(way, &piece.edges[cnb_edge_before(piece, run.first)]) && run.end != i)
            run.first = cnb_edge_before(piece, run.first);
        const float front_m = cnb_length(cnb_sub(piece.edges[run.end].start, piece.edges[run.first].start));
        const float fitness = front_m < width_m ? front_m / width_m : cnb_max(width_m / front_m, 0.5f);
        if (front_m >= CNB_LEAST_LOT_FRONT_M && fitness > best) {
            best = fitness;
            *front = run;
        }
    }
    return best > 0;
}

static float twice_area(const cnb_vec quad[4]) {
    return cnb_cross(cnb_sub(quad[2], quad[0]), cnb_sub(quad[3], quad[1]));
}

/* Takes a lot with its front along the x axis, and draws its back corners in along its sides until it is shallow enough
 * and has a back. Returns twice its area; or zero if it is too shallow, or might not be convex once it is rounded. */
static float settle(cnb_vec quad[4], float deepest_m) {
    if (cnb_min(quad[2].y, quad[3].y) < CNB_LEAST_LOT_DEPTH_M)
        return 0;
    const float width_m = quad[1].x, lean[2] = {quad[3].x / quad[3].y, (quad[2].x - width_m) / quad[2].y};
    const float most_m = cnb_min(deepest_m, (width_m - CNB_LEAST_LOT_BACK_M) / cnb_max(lean[0] - lean[1], 1e-3f));
    for (int side = 0; side < 2; side++) {
        const float depth_m = cnb_min(quad[3 - side].y, most_m);
        quad[3 - side] = (cnb_vec){quad[side].x + lean[side] * depth_m, depth_m};
    }
    bool sound = most_m >= CNB_LEAST_LOT_DEPTH_M;
#pragma GCC unroll 4
    for (int c = 0; c < 4; c++) {
        const cnb_vec in = cnb_sub(quad[c], quad[(c + 3) % 4]), out = cnb_sub(quad[(c + 1) % 4], quad[c]);
        sound &= cnb_cross(in, out) > 0.03f * (fabsf(in.x) + fabsf(in.y) + fabsf(out.x) + fabsf(out.y));
        sound &= cnb_dot(quad[c], quad[c]) < CNB_LONGEST_LOT_M * CNB_LONGEST_LOT_M;
    }
    return sound ? twice_area(quad) : 0;
}

/* A piece is convex only corner by corner, and very short edges can hide a dent. */
static bool is_dented(cnb_piece piece, const cnb_vec corners[4]) {
    cnb_vec sides[4];
    for (int c = 0; c < 4; c++)
        sides[c] = cnb_sub(corners[(c + 1) % 4], corners[c]);
    bool dented = false;
    for (size_t i = 0; i < piece.count; i++) {
        bool inside = true;
        for (int c = 0; c < 4; c++)
            inside &= cnb_cross(sides[c], cnb_sub(piece.edges[i].start, corners[c])) >
                      0.004f * (fabsf(sides[c].x) + fabsf(sides[c].y));
        dented |= inside;
    }
    return dented;
}

bool cnb_fit_lot(cnb_piece piece, cnb_lot_size size, cnb_vec corners[4], uint8_t *side_streets) {
    edge_run front = {0, 0};
    if (!choose_front(piece, size.width_m, &front))
        return false;
    const cnb_vec origin = piece.edges[front.first].start, along = cnb_sub(piece.edges[front.end].start, origin);
    const float width_m = cnb_length(along);
    const cnb_vec way = cnb_scale(along, 1 / width_m), unturn = {way.x, -way.y};
    float best = 0;
    for (size_t right = cnb_edge_after(piece, front.end); right != front.first; right = cnb_edge_after(piece, right)) {
        /* The largest come first, so that most of the rest need no settling. */
        for (size_t left = front.first; left != right;) {
            left = cnb_edge_before(piece, left);
            cnb_vec quad[4] = {{0, 0},
                               {width_m, 0},
                               cnb_rotate(cnb_sub(piece.edges[right].start, origin), unturn),
                               cnb_rotate(cnb_sub(piece.edges[left].start, origin), unturn)};
            const float area =
                twice_area(quad) > best ? settle(quad, MOST_DEPTHS * cnb_max(size.depth_m, size.width_m)) : 0;
            if (area <= best)
                continue;
            best = area;
            for (int c = 0; c < 4; c++)
                corners[c] = cnb_add(origin, cnb_rotate(quad[c], way));
        }
    }
    *side_streets = (uint8_t)(piece.edges[cnb_edge_before(piece, front.first)].has_road * CNB_STREET_ON_LEFT |
                              piece.edges[front.end].has_road * CNB_STREET_ON_RIGHT);
    return best > 0 && (piece.count == 4 || !is_dented(piece, corners));
}
