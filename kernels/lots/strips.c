/* Gives each frontage a strip of land that overlaps no other, a kite lot at each sharp corner, and slices the rest. */
#include "base/random.h"
#include "pipeline/district.h"

#include <string.h>

#define LEAST_LOT_SIDE_M 4.0f
/* In lot widths: the most frontage that a corner lot takes on each street. */
#define CORNER_FRONTAGE 1.3f

/* A strip's first two limits are the bisectors of its corners. */
enum { AT_START, AT_END, CORNER_LIMITS };
enum { FEW_STRIPS = 14 };

typedef struct {
    const cnb_frontage *frontages;
    size_t count;
    cnb_strip *strips;
    float *corner_slant; /* the tangent of half the turn at each frontage's start; 0 where it turns outward */
    float width_m, depth_m;
    float *west, *south, *east, *north; /* each full strip's bounds */
    uint8_t *is_near;
} block_plan;

static void open_strips(const block_plan *block) {
    for (size_t i = 0; i < block->count; i++) {
        const cnb_frontage *frontage = &block->frontages[i];
        cnb_strip *strip = &block->strips[i];
        strip->x = frontage->start.x;
        strip->y = frontage->start.y;
        strip->east = frontage->way.x;
        strip->north = frontage->way.y;
        strip->start_m = 0;
        strip->end_m = frontage->length_m;
        strip->depth_m = block->depth_m;
        strip->limit_count = CORNER_LIMITS;
        strip->limits[AT_START] = strip->limits[AT_END] = (cnb_depth_limit){block->depth_m, 0};
    }
}

/* A gentle bend just leaves a narrow wedge between its strips; a sharper one limits both to its bisector. */
static void part_neighbours(const block_plan *block) {
    for (size_t i = 0, before = block->count - 1; i < block->count; before = i++) {
        const cnb_frontage *a = &block->frontages[before], *b = &block->frontages[i];
        const float slant = cnb_max(cnb_cross(a->way, b->way), 0) / cnb_max(1 + cnb_dot(a->way, b->way), 1e-6f);
        const float wedge_m = slant * block->depth_m;
        block->corner_slant[i] = wedge_m < LEAST_LOT_SIDE_M ? 0 : slant;
        if (wedge_m < LEAST_LOT_SIDE_M) {
            block->strips[before].end_m -= wedge_m;
            block->strips[i].start_m += wedge_m;
        } else {
            block->strips[before].limits[AT_END] = (cnb_depth_limit){a->length_m / slant, -1 / slant};
            block->strips[i].limits[AT_START] = (cnb_depth_limit){0, 1 / slant};
        }
    }
}

/* Another frontage as seen from this one: x along it, and y into the block. */
typedef struct {
    cnb_vec start, end, way;
} seen_frontage;

static seen_frontage see(const cnb_frontage *from, const cnb_frontage *other) {
    const cnb_vec offset = cnb_sub(other->start, from->start);
    const cnb_vec start = {cnb_dot(from->way, offset), cnb_cross(from->way, offset)};
    const cnb_vec way = {cnb_dot(from->way, other->way), cnb_cross(from->way, other->way)};
    return (seen_frontage){start, cnb_step(start, way, other->length_m), way};
}

/* Whether the other's full strip lies wholly beyond one edge of this one's. */
static bool is_beyond(const seen_frontage *other, float length_m, float depth_m) {
    const cnb_vec back = cnb_scale(cnb_left(other->way), depth_m);
    return cnb_min(other->start.y, other->end.y) + cnb_min(back.y, 0) >= depth_m ||
           cnb_max(other->start.y, other->end.y) + cnb_max(back.y, 0) <= 0 ||
           cnb_min(other->start.x, other->end.x) + cnb_min(back.x, 0) >= length_m ||
           cnb_max(other->start.x, other->end.x) + cnb_max(back.x, 0) <= 0;
}

/* Keeps the strip to dot(normal, point) <= reach, in its own frame. Its frontage is known to be on that side. */
static void add_limit(cnb_strip *strip, float length_m, cnb_vec normal, float reach) {
    if (normal.y <= 0)
        return;
    const float per_depth = 1 / cnb_max(normal.y, 1e-3f);
    const cnb_depth_limit limit = {reach * per_depth, -normal.x * per_depth};
    const float shallowest = cnb_min(limit.base_m, limit.base_m + limit.slope * length_m);
    if (shallowest >= strip->depth_m)
        return;
    if (strip->limit_count < CNB_MAX_DEPTH_LIMITS)
        strip->limits[strip->limit_count++] = limit;
    else
        strip->depth_m = shallowest;
}

/* The line as far from one frontage as from the other: the fair one, when each lies in front of the other. */
static void limit_to_bisector(cnb_strip *strip, float length_m, const seen_frontage *other) {
    const cnb_vec inward = cnb_left(other->way);
    add_limit(strip, length_m, (cnb_vec){-inward.x, 1 - inward.y}, -cnb_dot(inward, other->start));
}

static void limit_to_line(cnb_strip *strip, const cnb_frontage *frontage, cnb_vec point, cnb_vec outward) {
    const cnb_vec normal = {cnb_dot(frontage->way, outward), cnb_cross(frontage->way, outward)};
    add_limit(strip, frontage->length_m, normal, cnb_dot(outward, cnb_sub(point, frontage->start)));
}

static bool lies_behind(const cnb_frontage *frontage, cnb_vec point, cnb_vec outward) {
    const float start = cnb_dot(outward, cnb_sub(frontage->start, point));
    return cnb_max(start, start + frontage->length_m * cnb_dot(outward, frontage->way)) <= 0;
}

/* A line through the middle of the shortest way between two frontages. Square across that way, it parts any two that
 * do not cross; but at the bisector's angle it leaves them more depth, so that is tried first. */
static void part_at_narrowest(const block_plan *block, size_t i, size_t j) {
    const cnb_frontage *pair[2] = {&block->frontages[i], &block->frontages[j]};
    cnb_vec middle = {0, 0}, across = {INFINITY, 0};
    for (int end = 0; end < 4; end++) {
        const cnb_frontage *own = pair[end / 2], *other = pair[1 - end / 2];
        const cnb_vec point = cnb_step(own->start, own->way, end % 2 ? own->length_m : 0);
        const cnb_vec gap = cnb_sub(cnb_nearest_on(other->start, other->way, other->length_m, point), point);
        if (cnb_dot(gap, gap) < cnb_dot(across, across)) {
            middle = cnb_step(point, gap, 0.5f);
            across = own == pair[0] ? gap : cnb_scale(gap, -1);
        }
    }
    const cnb_vec fair = cnb_left(cnb_sub(pair[0]->way, pair[1]->way));
    if (cnb_dot(fair, fair) > 0.01f && lies_behind(pair[0], middle, fair) &&
        lies_behind(pair[1], middle, cnb_scale(fair, -1)))
        across = fair;
    across = cnb_scale(across, 1 / cnb_max(cnb_length(across), 1e-3f));
    limit_to_line(&block->strips[i], pair[0], middle, across);
    limit_to_line(&block->strips[j], pair[1], middle, cnb_scale(across, -1));
}

static void part_pair(const block_plan *block, size_t i, size_t j) {
    const cnb_frontage *a = &block->frontages[i], *b = &block->frontages[j];
    const seen_frontage b_from_a = see(a, b);
    if (is_beyond(&b_from_a, a->length_m, block->depth_m))
        return;
    const seen_frontage a_from_b = see(b, a);
    if (is_beyond(&a_from_b, b->length_m, block->depth_m))
        return;
    if (cnb_min(cnb_min(b_from_a.start.y, b_from_a.end.y), cnb_min(a_from_b.start.y, a_from_b.end.y)) < 0) {
        part_at_narrowest(block, i, j);
        return;
    }
    limit_to_bisector(&block->strips[i], a->length_m, &b_from_a);
    limit_to_bisector(&block->strips[j], b->length_m, &a_from_b);
}

static void bound_strips(const block_plan *block) {
    for (size_t i = 0; i < block->count; i++) {
        const cnb_frontage *frontage = &block->frontages[i];
        const cnb_vec along = cnb_scale(frontage->way, frontage->length_m),
                      back = cnb_scale(cnb_left(frontage->way), block->depth_m);
        block->west[i] = frontage->start.x + cnb_min(along.x, 0) + cnb_min(back.x, 0);
        block->east[i] = frontage->start.x + cnb_max(along.x, 0) + cnb_max(back.x, 0);
        block->south[i] = frontage->start.y + cnb_min(along.y, 0) + cnb_min(back.y, 0);
        block->north[i] = frontage->start.y + cnb_max(along.y, 0) + cnb_max(back.y, 0);
    }
}

/* A block of winding streets has many strips, of which few are near each other. */
static void part_strangers(const block_plan *block) {
    const bool has_many = block->count > FEW_STRIPS;
    if (has_many)
        bound_strips(block);
    for (size_t i = 0; i + 2 < block->count; i++) {
        const size_t end = block->count - (i == 0);
        uint8_t *restrict is_near = block->is_near;
        const float *west = block->west, *south = block->south, *east = block->east, *north = block->north;
        for (size_t j = i + 2; has_many && j < end; j++)
            is_near[j] = (uint8_t)((west[j] <= east[i]) & (west[i] <= east[j]) & (south[j] <= north[i]) &
                                   (south[i] <= north[j]));
        for (size_t j = i + 2; j < end; j++) {
            const uint8_t *next = has_many ? memchr(is_near + j, 1, end - j) : is_near + j;
            if (!next)
                break;
            j = (size_t)(next - is_near);
            part_pair(block, i, j);
        }
    }
}

/* How deep a strip lets its half of a kite be, at one end. That half is a triangle, `slant` times as wide as deep. */
static float kite_depth(const cnb_strip *strip, float length_m, uint32_t end, float slant) {
    float depth = cnb_min(strip->depth_m, length_m / (2 * slant));
    for (uint32_t i = 0; i < strip->limit_count; i++) {
        const cnb_depth_limit limit = strip->limits[i];
        const float at_corner = end == AT_START ? limit.base_m : limit.base_m + limit.slope * length_m;
        const float closing = 1 - (end == AT_START ? limit.slope : -limit.slope) * slant;
        if (i != end && at_corner < depth * closing)
            depth = closing > 0 ? at_corner / closing : 0;
    }
    return depth;
}

static size_t cut_kites(const block_plan *block, const cnb_quads *lots, size_t row) {
    for (size_t i = 0, before = block->count - 1; i < block->count; before = i++) {
        const float slant = block->corner_slant[i];
        if (slant == 0)
            continue;
        const cnb_frontage *a = &block->frontages[before], *b = &block->frontages[i];
        const float depth = cnb_min(CORNER_FRONTAGE * block->width_m / slant,
                                    cnb_min(kite_depth(&block->strips[before], a->length_m, AT_END, slant),
                                            kite_depth(&block->strips[i], b->length_m, AT_START, slant)));
        const float frontage = depth * slant;
        if (cnb_min(depth, frontage) < LEAST_LOT_SIDE_M || !a->has_road || !b->has_road)
            continue;
        const cnb_vec front = cnb_step(b->start, b->way, frontage);
        const cnb_vec corners[4] = {b->start, front, cnb_step(front, cnb_left(b->way), depth),
                                    cnb_step(b->start, a->way, -frontage)};
        for (int c = 0; c < 4; c++) {
            lots->x[c][row] = corners[c].x;
            lots->y[c][row] = corners[c].y;
        }
        row++;
        block->strips[before].end_m = a->length_m - frontage;
        block->strips[i].start_m = frontage;
    }
    return row;
}

/* Trims the strip to where it is deep enough for a lot, and counts the lots that fit. */
static void count_lots(cnb_strip *strip, float width_m) {
    for (uint32_t i = 0; i < strip->limit_count; i++) {
        const cnb_depth_limit limit = strip->limits[i];
        if (limit.base_m + limit.slope * strip->start_m < LEAST_LOT_SIDE_M)
            strip->start_m = limit.slope > 0 ? (LEAST_LOT_SIDE_M - limit.base_m) / limit.slope : strip->end_m;
        if (limit.slope < 0 && limit.base_m + limit.slope * strip->end_m < LEAST_LOT_SIDE_M)
            strip->end_m = (LEAST_LOT_SIDE_M - limit.base_m) / limit.slope;
    }
    const float span = strip->end_m - strip->start_m;
    const bool usable = cnb_min(span, strip->depth_m) >= LEAST_LOT_SIDE_M;
    strip->lot_count = usable ? (uint32_t)cnb_max(span / width_m + 0.5f, 1) : 0;
}

static size_t cut_block(const cnb_district *district, const block_plan *block, uint32_t seed, size_t row) {
    open_strips(block);
    part_neighbours(block);
    part_strangers(block);
    const size_t kites_end = cut_kites(block, &district->lots, row);
    memset(district->on_corner + row, true, kites_end - row);
    for (size_t i = 0; i < block->count; i++) {
        count_lots(&block->strips[i], block->width_m);
        block->strips[i].lot_count *= block->frontages[i].has_road;
    }
    return district->kernels->slice_strips(block->count, block->strips, seed, kites_end, &district->lots);
}

static void drop_blocked_lots(cnb_district *district, const block_plan *sizes) {
    cnb_lots *lots = &district->rows.lots;
    const cnb_quads *quads = &district->lots;
    cnb_site site = district->site;
    site.splits[0] = (uint32_t)(1.5f * sizes->width_m * site.cells_a_metre) + 1;
    site.splits[1] = (uint32_t)(sizes->depth_m * site.cells_a_metre) + 1;
    uint8_t *blocked = lots->use; /* which has no other meaning yet */
    district->kernels->screen_lots(lots->count, quads, &site, blocked);
    size_t kept = 0, block = 0;
    for (size_t first = 0, end; first <= lots->count; first = end + 1) {
        const uint8_t *next = memchr(blocked + first, 1, lots->count - first);
        end = next ? (size_t)(next - blocked) : lots->count;
        for (; block <= district->rows.blocks.count && district->lot_first[block] <= end; block++)
            district->lot_first[block] -= (uint32_t)(first - kept);
        for (int c = 0; end > first && kept < first && c < 4; c++) {
            memmove(quads->x[c] + kept, quads->x[c] + first, (end - first) * sizeof(float));
            memmove(quads->y[c] + kept, quads->y[c] + first, (end - first) * sizeof(float));
        }
        memmove(district->on_corner + kept, district->on_corner + first, end - first);
        kept += end - first;
    }
}

bool cnb_cut_lots(cnb_district *district) {
    const cnb_district_type *type = district->brief.type;
    const size_t blocks = district->rows.blocks.count, frontages = district->frontage_first[blocks];
    block_plan block = {.strips = CNB_TAKE(district->arena, cnb_strip, frontages),
                        .corner_slant = CNB_TAKE(district->arena, float, frontages),
                        .west = CNB_TAKE(district->arena, float, frontages),
                        .south = CNB_TAKE(district->arena, float, frontages),
                        .east = CNB_TAKE(district->arena, float, frontages),
                        .north = CNB_TAKE(district->arena, float, frontages),
                        .is_near = CNB_TAKE(district->arena, uint8_t, frontages),
                        .width_m = cnb_lot_width(district->measures, type),
                        .depth_m = (float)district->measures->params->lot_depth_m * type->lot_depth_scale};
    size_t most_lots = 2 * frontages;
    for (size_t i = 0; i < frontages; i++)
        most_lots += (size_t)(district->frontages[i].length_m / block.width_m);
    district->lots = cnb_take_quads(district->arena, most_lots);
    district->on_corner = CNB_TAKE(district->arena, uint8_t, most_lots);
    district->lot_first = CNB_TAKE(district->arena, uint32_t, blocks + 1);
    cnb_take_table(district, CNB_LOTS, most_lots);
    if (district->arena->failed)
        return false;

    cnb_lots *lots = &district->rows.lots;
    const uint32_t seed = (uint32_t)cnb_district_stream(district, CNB_FOR_LOTS);
    memset(district->on_corner, false, most_lots);
    district->lot_first[0] = 0;
    for (size_t b = 0; b < blocks; b++) {
        block.frontages = district->frontages + district->frontage_first[b];
        block.count = district->frontage_first[b + 1] - district->frontage_first[b];
        lots->count = cut_block(district, &block, seed, lots->count);
        district->lot_first[b + 1] = (uint32_t)lots->count;
    }
    if (district->site.blocked)
        drop_blocked_lots(district, &block);
    lots->count = district->lot_first[blocks];
    for (size_t b = 0, lot = 0; b < blocks; b++)
        for (; lot < district->lot_first[b + 1]; lot++)
            lots->block[lot] = (uint16_t)b;
    district->kernels->pack_lots(lots->count, &district->lots, district->brief.origin, lots);
    return true;
}
