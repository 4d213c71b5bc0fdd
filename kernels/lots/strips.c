/* Gives each frontage a strip of land that meets its neighbours' with no gap, and has the kernels slice the strips and
 * keep the rest apart. */
#include "base/random.h"
#include "lots/methods.h"

#define MOST_LEAN 1.0f
/* A step in the street's edge that is no longer than this, such as the flare of a bulb, has no lot of its own. */
#define LONGEST_STEP_M 7.0f

/* How a strip meets its neighbour. Both lengths count toward the strip's middle. */
typedef struct {
    float trim_m, lean;
    bool has_street;
} strip_end;

/* The ends that meet where a frontage starts. */
typedef struct {
    strip_end before, after;
    float turn; /* its sine: positive where the block's edge turns inward */
} corner;

typedef struct {
    const cnb_frontage *frontages;
    cnb_lot_size size;
    corner *corners; /* the first is repeated after the last */
    cnb_strips strips;
} block_plan;

/* Half-way between two sides' normals. */
static float fanned_lean(cnb_vec before, cnb_vec after) {
    return cnb_max(cnb_cross(before, after) / cnb_max(1 + cnb_dot(before, after), 1e-3f), -MOST_LEAN);
}

/* The shorter side of a block faces its street from corner to corner, if it is long enough for a lot. */
static float claim_to_corner(const cnb_frontage *frontage, float width_m) {
    if (!frontage->has_road)
        return 0;
    return frontage->length_m < 0.6f * width_m ? 1e-6f * frontage->length_m : 1 / frontage->length_m;
}

/* At a street corner one strip runs right up to the other's street, and the other starts from its back. */
static corner meet(const cnb_frontage *a, const cnb_frontage *b, cnb_lot_size size) {
    const float turn = cnb_cross(a->way, b->way), ahead = cnb_dot(a->way, b->way);
    if (cnb_is_bend(a->way, b->way)) {
        const strip_end fanned = {0, fanned_lean(a->way, b->way), false};
        return (corner){fanned, fanned, turn};
    }
    const float per_turn = 1 / cnb_max(turn, 1e-3f), lean = -ahead * per_turn;
    const strip_end through = {cnb_max(lean - MOST_LEAN, 0) * size.depth_m, cnb_min(lean, MOST_LEAN),
                               a->has_road && b->has_road};
    const strip_end butting = {through.trim_m + size.depth_m * per_turn, through.lean, false};
    return claim_to_corner(a, size.width_m) > claim_to_corner(b, size.width_m) ? (corner){through, butting, turn}
                                                                               : (corner){butting, through, turn};
}

/* How far past `end` a frontage must run, in the direction `way`, to meet a side that leans as given from `pivot`. */
static strip_end reach_to(cnb_vec end, cnb_vec way, float sign, cnb_vec pivot, float lean) {
    const cnb_vec offset = cnb_sub(pivot, end);
    return (strip_end){sign * cnb_dot(way, offset) - lean * cnb_cross(way, offset), lean, false};
}

/* Shares the land behind a chamfer or a step between its neighbours. They reach past outward corners only. */
static void bridge_stub(const block_plan *block, size_t i) {
    const size_t count = block->strips.frontage_count, next = i + 1 < count ? i + 1 : 0;
    const cnb_frontage *a = &block->frontages[i ? i - 1 : count - 1], *stub = &block->frontages[i],
                       *b = &block->frontages[next];
    corner *start = &block->corners[i], *end = &block->corners[next];
    const bool is_step = (start->turn > 0) != (end->turn > 0), is_chamfer = start->turn <= 0 && end->turn <= 0;
    if (!(is_step || (is_chamfer && stub->length_m < CNB_LEAST_LOT_FRONT_M)) ||
        cnb_min(cnb_dot(a->way, stub->way), cnb_dot(stub->way, b->way)) < 0.5f || cnb_dot(a->way, b->way) < 0.1f)
        return;
    const cnb_vec pivot = cnb_step(stub->start, stub->way,
                                   (is_chamfer        ? 0.5f
                                    : start->turn > 0 ? 0.0f
                                                      : 1.0f) *
                                       stub->length_m);
    const float lean = fanned_lean(a->way, b->way);
    start->before = reach_to(stub->start, a->way, -1, pivot, lean);
    start->after.trim_m = INFINITY;
    end->after = reach_to(b->start, b->way, 1, pivot, lean);
}

static void plan_corners(const block_plan *block) {
    const size_t count = block->strips.frontage_count;
    for (size_t i = 0, before = count - 1; i < count; before = i++)
        block->corners[i] = meet(&block->frontages[before], &block->frontages[i], block->size);
    for (size_t i = 0; i < count; i++)
        if (block->frontages[i].length_m < LONGEST_STEP_M)
            bridge_stub(block, i);
    block->corners[count] = block->corners[0];
}

static inline void add_strip(cnb_strips *strips, cnb_strip strip) {
    const size_t row = strips->count++;
    const cnb_vec start = {strip.x, strip.y}, way = {strip.east, strip.north},
                  end = cnb_step(start, way, strip.length_m);
    const cnb_vec back = cnb_scale(cnb_left(way), strip.depth_m);
    const cnb_vec left = cnb_step(cnb_add(start, back), way, strip.lean[0] * strip.depth_m);
    const cnb_vec right = cnb_step(cnb_add(end, back), way, strip.lean[1] * strip.depth_m);
    strips->items[row] = strip;
    strips->west[row] = cnb_min(cnb_min(start.x, end.x), cnb_min(left.x, right.x));
    strips->east[row] = cnb_max(cnb_max(start.x, end.x), cnb_max(left.x, right.x));
    strips->south[row] = cnb_min(cnb_min(start.y, end.y), cnb_min(left.y, right.y));
    strips->north[row] = cnb_max(cnb_max(start.y, end.y), cnb_max(left.y, right.y));
}

/* Cuts are evenly spaced at half the depth, so that lots have like areas; but an end lot keeps some front and back. */
static float margin_m(float lean, cnb_lot_size size) {
    const float drift_m = lean * size.depth_m;
    return cnb_max(cnb_max(0.5f * drift_m, drift_m - 0.4f * size.width_m), -0.25f * size.width_m);
}

static void plan_strip(block_plan *block, size_t i) {
    const cnb_frontage *frontage = &block->frontages[i];
    const strip_end start = block->corners[i].after, end = block->corners[i + 1].before;
    const float length_m = frontage->length_m - start.trim_m - end.trim_m;
    const bool has_lots = frontage->has_road && length_m >= CNB_LEAST_LOT_FRONT_M;
    const cnb_vec way = frontage->way;
    if (!has_lots || cnb_max(start.trim_m, end.trim_m) > 0.01f)
        add_strip(&block->strips, (cnb_strip){frontage->start.x, frontage->start.y, way.x, way.y, frontage->length_m,
                                              .frontage = (uint16_t)i});
    if (!has_lots)
        return;

    const cnb_lot_size size = block->size;
    const float first_m = margin_m(start.lean, size), span_m = length_m - first_m - margin_m(end.lean, size);
    const int32_t lots = (int32_t)cnb_max(span_m / size.width_m + 0.5f, 1);
    const float depth_m =
        cnb_min(size.depth_m, (length_m - CNB_LEAST_LOT_BACK_M) / cnb_max(start.lean + end.lean, 1e-3f));
    const cnb_vec from = cnb_step(frontage->start, way, start.trim_m);
    const int streets = start.has_street * CNB_STREET_ON_LEFT | end.has_street * CNB_STREET_ON_RIGHT;
    add_strip(&block->strips, (cnb_strip){from.x,
                                          from.y,
                                          way.x,
                                          way.y,
                                          length_m,
                                          depth_m,
                                          {start.lean, -end.lean},
                                          first_m,
                                          span_m / (float)lots,
                                          (uint32_t)lots,
                                          (uint16_t)i,
                                          (uint16_t)streets});
}

bool cnb_cut_strips(cnb_district *district, cnb_lot_size size) {
    cnb_arena *arena = district->arena;
    const size_t most_lots = cnb_take_lots(district, size.width_m), most = cnb_most_frontages(district);
    const cnb_slices slices = {cnb_take_quads(arena, most_lots), CNB_TAKE(arena, uint32_t, most_lots)};
    block_plan block = {.size = size,
                        .corners = CNB_TAKE(arena, corner, most + 1),
                        .strips = {.items = CNB_TAKE(arena, cnb_strip, 2 * most),
                                   .west = CNB_TAKE(arena, float, 2 * most),
                                   .south = CNB_TAKE(arena, float, 2 * most),
                                   .east = CNB_TAKE(arena, float, 2 * most),
                                   .north = CNB_TAKE(arena, float, 2 * most)}};
    if (arena->failed)
        return false;

    const uint32_t seed = (uint32_t)cnb_district_stream(district, CNB_FOR_LOTS);
    for (size_t b = 0, row = 0; b < district->rows.blocks.count; b++) {
        block.frontages = district->frontages + district->frontage_first[b];
        block.strips.frontage_count = district->frontage_first[b + 1] - district->frontage_first[b];
        block.strips.count = 0;
        if (block.strips.frontage_count > 0) {
            plan_corners(&block);
            for (size_t i = 0; i < block.strips.frontage_count; i++)
                plan_strip(&block, i);
            const size_t count = district->kernels->slice_strips(&block.strips, seed + (uint32_t)row, &slices);
            row = district->kernels->trim_lots(count, &slices, &block.strips, size.depth_m, row, &district->lots,
                                               district->on_corner);
        }
        district->lot_first[b + 1] = (uint32_t)row;
    }
    return true;
}
