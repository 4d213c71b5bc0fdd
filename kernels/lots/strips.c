/* Cuts lots from a strip of land behind each frontage. */
#include "base/random.h"
#include "lots/methods.h"

static cnb_strips take_strips(cnb_arena *arena, size_t most) {
    cnb_strips strips = {.flags = CNB_TAKE(arena, uint8_t, most),
                         .lot_count = CNB_TAKE(arena, uint32_t, most),
                         .side_streets = CNB_TAKE(arena, uint32_t, most)};
    float **columns[] = CNB_FLOAT_COLUMNS_OF(strips);
    for (size_t c = 0; c < CNB_COUNT_OF(columns); c++)
        *columns[c] = CNB_TAKE(arena, float, most);
    return strips;
}

static inline void list_frontage(cnb_strips *strips, const cnb_frontage *frontage, int flags) {
    const size_t row = strips->count++;
    strips->x[row] = frontage->start.x;
    strips->y[row] = frontage->start.y;
    strips->east[row] = frontage->way.x;
    strips->north[row] = frontage->way.y;
    strips->length_m[row] = frontage->length_m;
    strips->flags[row] = (uint8_t)(flags | frontage->has_road * CNB_FRONTAGE_HAS_ROAD);
}

/* Returns the count of rows. */
static size_t list_frontages(const cnb_district *district, cnb_strips strips) {
    for (size_t b = 0; b < district->rows.blocks.count; b++) {
        const cnb_frontage *first = district->frontages + district->frontage_first[b];
        const cnb_frontage *end = district->frontages + district->frontage_first[b + 1];
        if (first == end)
            continue;
        for (int i = CNB_REPEATED_FRONTAGES; i > 0; i--)
            list_frontage(&strips, end - i, CNB_FRONTAGE_IS_REPEAT);
        for (const cnb_frontage *frontage = first; frontage < end; frontage++)
            list_frontage(&strips, frontage, 0);
        for (int i = 0; i < CNB_REPEATED_FRONTAGES; i++)
            list_frontage(&strips, first + i, CNB_FRONTAGE_IS_REPEAT);
    }
    return strips.count;
}

bool cnb_cut_strips(cnb_district *district, cnb_lot_size size) {
    cnb_arena *arena = district->arena;
    const size_t blocks = district->rows.blocks.count, most_lots = cnb_take_lots(district, size.width_m);
    const size_t most_strips = district->frontage_first[blocks] + 2 * blocks * CNB_REPEATED_FRONTAGES;
    cnb_strips strips = take_strips(arena, most_strips);
    const cnb_slices slices = {cnb_take_quads(arena, most_lots), CNB_TAKE(arena, uint32_t, most_lots),
                               CNB_TAKE(arena, uint32_t, most_strips)};
    if (arena->failed)
        return false;

    const cnb_kernels *kernels = district->kernels;
    strips.count = list_frontages(district, strips);
    kernels->plan_strips(&strips, size);
    kernels->slice_strips(&strips, (uint32_t)cnb_district_stream(district, CNB_FOR_LOTS), &slices);
    cnb_strip_ring ring = {CNB_REPEATED_FRONTAGES, 0, size.depth_m};
    for (size_t b = 0, row = 0; b < blocks; b++) {
        ring.count = district->frontage_first[b + 1] - district->frontage_first[b];
        if (ring.count > 0) {
            row = kernels->trim_lots(&strips, &slices, ring, row, &district->lots, district->on_corner);
            ring.first += ring.count + 2 * CNB_REPEATED_FRONTAGES;
        }
        district->lot_first[b + 1] = (uint32_t)row;
    }
    return true;
}
