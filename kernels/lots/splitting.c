/* Splits blocks in two, again and again, until the pieces are the size of a lot. Pieces with no frontage are let go.
 * `bisect` is after Kelly and McCabe, "Citygen: an interactive system for procedural city generation", 2007. */
#include "base/random.h"
#include "lots/piece.h"

#include <string.h>

/* The smaller part of each cut is finished first, so this many are enough for any block. */
enum { MOST_PIECES = 64 };
/* Far more than any block needs: it only makes certain that splitting ends. */
enum { MOST_CUTS_A_LOT = 16 };

/* A piece is split while it is this many times the size of a lot. */
#define TOO_LARGE 1.5f
#define TOO_DEEP 1.25f
/* A piece with less frontage than this is let go. */
#define LEAST_RUN_M 2.0f
/* A corner that juts into a piece by less than this is as good as straight. */
#define STRAIGHT_M 0.002f

/* One street's frontage, round its bends. */
typedef struct {
    size_t first, count;
    float length_m;
} street_run;

typedef struct {
    cnb_piece shape;
    float area_m2;
    street_run longest, shortest; /* of those that are long enough for a lot */
    bool has_corner;              /* of two streets */
} part;

static bool runs_on(const cnb_frontage *before, const cnb_frontage *edge) {
    return before->has_road && edge->has_road &&
           (cnb_cross(before->way, edge->way) <= 0 || cnb_dot(before->way, edge->way) > CNB_COS_SHARPEST_BEND);
}

static void note_run(part *found, street_run run) {
    if (run.length_m < LEAST_RUN_M)
        return;
    found->longest = run.length_m > found->longest.length_m ? run : found->longest;
    found->shortest = run.length_m < found->shortest.length_m ? run : found->shortest;
}

static part survey(cnb_piece piece) {
    part found = {piece, .shortest.length_m = INFINITY};
    size_t edge = 0, before = piece.count - 1;
    while (edge + 1 < piece.count && runs_on(&piece.edges[before], &piece.edges[edge]))
        before = edge++;
    street_run run = {edge};
    for (size_t i = 0; i < piece.count; i++, before = edge, edge = cnb_edge_after(piece, edge)) {
        const cnb_frontage *next = &piece.edges[edge];
        found.area_m2 += 0.5f * cnb_cross(cnb_sub(next->start, piece.edges[0].start), next->way) * next->length_m;
        if (!next->has_road)
            continue;
        if (!runs_on(&piece.edges[before], next)) {
            found.has_corner |= piece.edges[before].has_road;
            note_run(&found, run);
            run = (street_run){edge};
        }
        run.count++;
        run.length_m += next->length_m;
    }
    note_run(&found, run);
    return found;
}

/* Each rule finds a cut that the piece needs, if there is one. `jitter` is from -1 to 1. */
typedef bool cut_rule(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut);

static bool is_oversized(const part *whole, cnb_lot_size size) {
    return whole->area_m2 > TOO_LARGE * size.width_m * size.depth_m;
}

/* At the start of an edge, half-way between its normal and that of the edge before. */
static cnb_cut fanned_cut(cnb_piece piece, size_t edge) {
    const cnb_vec before = piece.edges[cnb_edge_before(piece, edge)].way;
    return (cnb_cut){{edge, 0}, cnb_left(cnb_unit(cnb_add(before, piece.edges[edge].way))), true};
}

/* Square to the run at a distance along it, or at one of its bends if that is within `snap_m`. */
static cnb_cut cut_run_at(cnb_piece piece, street_run run, float along_m, float snap_m) {
    size_t edge = run.first, passed = 0;
    for (; passed + 1 < run.count && along_m > piece.edges[edge].length_m; passed++) {
        along_m -= piece.edges[edge].length_m;
        edge = cnb_edge_after(piece, edge);
    }
    const float back_m = passed > 0 ? along_m : INFINITY;
    const float ahead_m = passed + 1 < run.count ? piece.edges[edge].length_m - along_m : INFINITY;
    if (cnb_min(back_m, ahead_m) < snap_m)
        return fanned_cut(piece, back_m < ahead_m ? edge : cnb_edge_after(piece, edge));
    return (cnb_cut){{edge, along_m}, cnb_left(piece.edges[edge].way), true};
}

static int32_t count_lots(street_run run, cnb_lot_size size) {
    return (int32_t)(run.length_m / size.width_m + 0.5f);
}

/* Near the middle of the longest frontage, at a whole number of lots. A corner lot's side is no frontage. */
static bool halve_frontage(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    const street_run run = whole->longest;
    const int32_t lots = count_lots(run, size);
    if (lots < 2 || (whole->has_corner && !is_oversized(whole, size) && run.length_m < TOO_LARGE * size.depth_m))
        return false;
    const float pitch_m = run.length_m / (float)lots;
    const int32_t lots_before = (lots + (jitter < 0)) / 2;
    *cut =
        cut_run_at(whole->shape, run, ((float)lots_before + 0.6f * CNB_LOT_JITTER * jitter) * pitch_m, 0.3f * pitch_m);
    return true;
}

/* Across the back of a frontage: half-way to a street behind, or at a lot's depth. */
static bool cut_behind(cnb_piece piece, street_run run, cnb_lot_size size, float jitter, cnb_cut *cut) {
    const cnb_cut middle = cut_run_at(piece, run, 0.5f * run.length_m, 0);
    const cnb_vec front = cnb_place_of(piece, middle.from), way = piece.edges[middle.from.edge].way;
    cnb_landing back = middle.from;
    const float through_m = cnb_cast_ray(piece, front, middle.way, &back);
    if (through_m < TOO_DEEP * size.depth_m || through_m == INFINITY)
        return false;
    const bool is_shared = piece.edges[back.edge].has_road && through_m < 2 * TOO_DEEP * size.depth_m;
    const float depth_m = (is_shared ? 0.5f * through_m : size.depth_m) * (1 + 0.06f * jitter);
    *cut = (cnb_cut){middle.from, cnb_scale(way, -1), true};
    return cnb_cast_ray(piece, cnb_step(front, middle.way, depth_m), way, &cut->from) < INFINITY;
}

/* A frontage that is down to one lot gets its depth at once, before cuts from other streets can run into it. */
static bool back_single_lot(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    return !whole->has_corner && count_lots(whole->shortest, size) < 2 &&
           cut_behind(whole->shape, whole->shortest, size, jitter, cut);
}

static bool halve_depth(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    return (whole->has_corner || whole->longest.first != whole->shortest.first) &&
           cut_behind(whole->shape, whole->longest, size, jitter, cut);
}

/* Makes a pie-shaped lot of each side of a bulb, or of any sharp outward turn. */
static bool fan_out(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    const cnb_piece piece = whole->shape;
    for (size_t i = 0, before = piece.count - 1; i < piece.count; before = i++) {
        const cnb_frontage *a = &piece.edges[before], *b = &piece.edges[i];
        if (a->has_road && b->has_road && cnb_cross(a->way, b->way) < -0.4f &&
            cnb_min(a->length_m, b->length_m) > 1.4f * CNB_LEAST_LOT_FRONT_M) {
            *cut = fanned_cut(piece, i);
            return true;
        }
    }
    return false;
}

static bool halve_longest_side(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    const cnb_frontage *edges = whole->shape.edges;
    size_t longest = 0;
    for (size_t i = 1; i < whole->shape.count; i++)
        longest = edges[i].length_m > edges[longest].length_m ? i : longest;
    *cut = (cnb_cut){{longest, edges[longest].length_m * (0.5f + 0.5f * CNB_LOT_JITTER * jitter)},
                     cnb_left(edges[longest].way)};
    return is_oversized(whole, size) || edges[longest].length_m > TOO_LARGE * cnb_max(size.width_m, size.depth_m);
}

/* Carries one edge of a corner that juts in on across the piece: a street's if there is one, or else the longer. */
static bool make_convex(const part *whole, cnb_lot_size size, float jitter, cnb_cut *cut) {
    const cnb_piece piece = whole->shape;
    for (size_t i = 0, before = piece.count - 1; i < piece.count; before = i++) {
        const cnb_frontage *a = &piece.edges[before], *b = &piece.edges[i];
        if (cnb_cross(a->way, b->way) * cnb_min(a->length_m, b->length_m) < -STRAIGHT_M) {
            const bool forward = a->has_road != b->has_road ? a->has_road : a->length_m > b->length_m;
            *cut = (cnb_cut){{i, 0}, forward ? a->way : cnb_scale(b->way, -1)};
            return true;
        }
    }
    return false;
}

/* The first rule that finds a cut makes it. A piece that none cuts is a lot. */
static cut_rule *const rules[CNB_LOT_METHOD_COUNT][6] = {
    [CNB_LOTS_BISECT] = {fan_out, back_single_lot, halve_frontage, halve_depth, make_convex},
    [CNB_LOTS_LONGEST_SIDE] = {halve_longest_side, make_convex}};

typedef struct {
    cnb_district *district;
    cnb_lot_size size;
    uint64_t stream;
    size_t lot_count, most_lots, cut_count;
    part waiting[MOST_PIECES]; /* a stack, whose edges lie in the same order */
    size_t waiting_count;
    cnb_frontage *edges, *room; /* the stack's, and those of the cut in hand */
    size_t most_edges;
} splitter;

static void push(splitter *split, part next) {
    const cnb_piece *top = split->waiting_count ? &split->waiting[split->waiting_count - 1].shape : NULL;
    cnb_frontage *edges = top ? top->edges + top->count : split->edges;
    if (next.longest.count == 0 || next.area_m2 < CNB_LEAST_LOT_FRONT_M * CNB_LEAST_LOT_DEPTH_M ||
        split->waiting_count == MOST_PIECES || (size_t)(edges - split->edges) + next.shape.count > split->most_edges)
        return;
    next.shape.edges = memcpy(edges, next.shape.edges, next.shape.count * sizeof *edges);
    split->waiting[split->waiting_count++] = next;
}

static void store_lot(splitter *split, cnb_piece piece) {
    const cnb_district *district = split->district;
    cnb_vec corners[4];
    if (!cnb_fit_lot(piece, split->size, corners, &district->on_corner[split->lot_count]))
        return;
    for (int c = 0; c < 4; c++) {
        district->lots.x[c][split->lot_count] = corners[c].x;
        district->lots.y[c][split->lot_count] = corners[c].y;
    }
    split->lot_count++;
}

static void split_piece(splitter *split, part whole) {
    const float jitter = cnb_draw_signed(split->stream, split->cut_count++);
    bool needs_cut = false;
    for (cut_rule *const *rule = rules[split->district->measures->params->lots]; *rule; rule++) {
        cnb_cut cut;
        cnb_piece halves[2];
        needs_cut = (*rule)(&whole, split->size, jitter, &cut);
        if (needs_cut && cnb_cut_piece(whole.shape, cut, split->room, halves)) {
            const part parts[2] = {survey(halves[0]), survey(halves[1])};
            const bool second_is_larger = parts[1].area_m2 > parts[0].area_m2;
            push(split, parts[second_is_larger]);
            push(split, parts[!second_is_larger]);
            return;
        }
    }
    if (!needs_cut) /* the last rule found it convex */
        store_lot(split, whole.shape);
}

bool cnb_split_blocks(cnb_district *district, cnb_lot_size size) {
    splitter split = {.district = district,
                      .size = size,
                      .stream = cnb_district_stream(district, CNB_FOR_LOTS),
                      .most_lots = cnb_take_lots(district, 0.4f * size.width_m)};
    split.most_edges = 2 * split.most_lots + (size_t)MOST_PIECES * CNB_EDGES_A_CUT;
    split.edges = CNB_TAKE(district->arena, cnb_frontage, split.most_edges);
    split.room = CNB_TAKE(district->arena, cnb_frontage, split.most_edges + CNB_EDGES_A_CUT);
    if (district->arena->failed)
        return false;
    for (size_t b = 0; b < district->rows.blocks.count; b++) {
        const uint32_t first = district->frontage_first[b];
        split.waiting_count = 0;
        push(&split, survey((cnb_piece){district->frontages + first, district->frontage_first[b + 1] - first}));
        while (split.waiting_count > 0 && split.lot_count < split.most_lots &&
               split.cut_count < MOST_CUTS_A_LOT * split.most_lots)
            split_piece(&split, split.waiting[--split.waiting_count]);
        district->lot_first[b + 1] = (uint32_t)split.lot_count;
    }
    return true;
}
