#include "query/box_index.h"

#include <string.h>

typedef struct {
    uint32_t west, south, east, north;
} cell_range;

static inline uint32_t line_of(const cnb_box_index *index, float offset_m, uint32_t lines) {
    const uint32_t line = (uint32_t)cnb_clamp(offset_m * index->cells_a_metre, 0, (float)lines);
    return line < lines ? line : lines - 1;
}

static inline cell_range cells_under(const cnb_box_index *index, cnb_box box) {
    const cnb_vec least = cnb_sub(box.least, index->bounds.least), most = cnb_sub(box.most, index->bounds.least);
    return (cell_range){line_of(index, least.x, index->columns), line_of(index, least.y, index->rows),
                        line_of(index, most.x, index->columns), line_of(index, most.y, index->rows)};
}

static bool is_empty(cnb_box box) {
    return box.least.x > box.most.x;
}

/* Cells no smaller than a typical box, and about as many as boxes, keep both arrays in proportion to the count. */
static void choose_grid(cnb_box_index *index, size_t count) {
    double squares = 0;
    for (const cnb_box *box = index->boxes; box < index->boxes + count; box++) {
        const cnb_vec size = cnb_box_size(*box);
        const float side = cnb_max(cnb_max(size.x, size.y), 0);
        squares += side * side;
        index->bounds = cnb_box_joined(index->bounds, *box);
    }
    if (is_empty(index->bounds))
        return;
    const cnb_vec size = cnb_box_size(index->bounds);
    const float typical_m = sqrtf(cnb_max((float)squares, size.x * size.y) / (float)count);
    index->cells_a_metre = 1 / cnb_max(cnb_max(typical_m, (size.x + size.y) / (float)count), 1);
    index->columns = (uint32_t)(size.x * index->cells_a_metre) + 1;
    index->rows = (uint32_t)(size.y * index->cells_a_metre) + 1;
}

bool cnb_index_boxes(const cnb_box *boxes, size_t count, cnb_arena *arena, cnb_box_index *index) {
    *index = (cnb_box_index){.boxes = boxes, .bounds = CNB_EMPTY_BOX};
    choose_grid(index, count);
    const size_t cells = (size_t)index->columns * index->rows;
    uint32_t *starts = index->starts = CNB_TAKE(arena, uint32_t, cells + 1);
    cell_range *ranges = CNB_TAKE(arena, cell_range, count);
    index->found = CNB_TAKE(arena, uint32_t, count);
    if (arena->failed)
        return false;
    memset(starts, 0, (cells + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        ranges[i] = is_empty(boxes[i]) ? (cell_range){1, 1, 0, 0} : cells_under(index, boxes[i]);
        for (size_t row = ranges[i].south; row <= ranges[i].north; row++)
            for (size_t column = ranges[i].west; column <= ranges[i].east; column++)
                starts[row * index->columns + column]++;
    }
    for (size_t cell = 0; cell < cells; cell++)
        starts[cell + 1] += starts[cell];
    index->entries = CNB_TAKE(arena, uint32_t, starts[cells]);
    if (arena->failed)
        return false;
    for (size_t i = 0; i < count; i++)
        for (size_t row = ranges[i].south; row <= ranges[i].north; row++)
            for (size_t column = ranges[i].west; column <= ranges[i].east; column++)
                index->entries[--starts[row * index->columns + column]] = (uint32_t)i;
    return true;
}

size_t cnb_find_boxes(const cnb_box_index *index, cnb_box box, uint32_t *found) {
    if (!cnb_boxes_meet(box, index->bounds))
        return 0;
    const cell_range range = cells_under(index, box);
    size_t count = 0;
    for (size_t row = range.south; row <= range.north; row++) {
        for (size_t column = range.west; column <= range.east; column++) {
            const uint32_t *start = &index->starts[row * index->columns + column];
            for (uint32_t entry = start[0]; entry < start[1]; entry++) {
                const cnb_box other = index->boxes[index->entries[entry]];
                if (!cnb_boxes_meet(box, other))
                    continue;
                /* A pair counts only in the first cell that both are in. */
                const cell_range others = cells_under(index, other);
                if ((column == range.west || column == others.west) && (row == range.south || row == others.south))
                    found[count++] = index->entries[entry];
            }
        }
    }
    return count;
}
