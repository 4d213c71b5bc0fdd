/* A flood that spreads from the outlets, always from the lowest point on its front (Barnes, Lehman and Mulla, 2014). It
 * crosses a hollow by its lowest pass and then along its floor, so every point drains. */
#include "land/drainage.h"

#include "base/random.h"

#include <string.h>

#define NONE UINT32_MAX
enum { LEVELS = 2048, JITTER_LEVELS = 4 };

/* A queue for each level of height, first in and first out. */
typedef struct {
    const float *z_m;
    float lowest_m, per_m;
    uint32_t *next;
    uint32_t *first, *last;
    uint32_t lowest_level;
} flood;

/* Levels are finest in the lowlands. A little jitter keeps streams on a plain from running dead straight. */
static void push(flood *front, uint32_t point) {
    const float height = cnb_clamp((front->z_m[point] - front->lowest_m) * front->per_m, 0, 1);
    const uint32_t level =
        (uint32_t)(sqrtf(height) * (LEVELS - JITTER_LEVELS)) + (uint32_t)(cnb_scramble(point) % JITTER_LEVELS);
    front->next[point] = NONE;
    *(front->first[level] == NONE ? &front->first[level] : &front->next[front->last[level]]) = point;
    front->last[level] = point;
    front->lowest_level = level < front->lowest_level ? level : front->lowest_level;
}

static uint32_t pop(flood *front) {
    while (front->lowest_level < LEVELS && front->first[front->lowest_level] == NONE)
        front->lowest_level++;
    if (front->lowest_level == LEVELS)
        return NONE;
    const uint32_t point = front->first[front->lowest_level];
    front->first[front->lowest_level] = front->next[point];
    return point;
}

static void open_outlets(const cnb_field *ground, float sea_level_m, bool has_sea, const uint8_t *sinks, flood *front,
                         uint32_t *receiver) {
    const cnb_window *at = &ground->at;
    for (uint32_t row = 0; row < at->rows; row++) {
        for (uint32_t column = 0; column < at->columns; column++) {
            const uint32_t point = row * (uint32_t)at->stride + column;
            const bool on_edge = row == 0 || column == 0 || row + 1 == at->rows || column + 1 == at->columns;
            const bool is_outlet =
                ground->values[point] <= sea_level_m || (sinks && sinks[point]) || (on_edge && !has_sea);
            receiver[point] = is_outlet ? point : NONE;
            if (is_outlet)
                push(front, point);
        }
    }
}

bool cnb_drain(const cnb_field *ground, float sea_level_m, const uint8_t *sinks, const float *rain, cnb_arena *arena,
               cnb_drainage *drainage) {
    const size_t values = cnb_window_values(&ground->at), margin = ground->at.stride + 1;
    flood front = {ground->values,
                   0,
                   0,
                   CNB_TAKE(arena, uint32_t, values),
                   CNB_TAKE(arena, uint32_t, LEVELS),
                   CNB_TAKE(arena, uint32_t, LEVELS),
                   LEVELS};
    uint32_t *guarded = CNB_TAKE(arena, uint32_t, values + 2 * margin);
    *drainage = (cnb_drainage){0, CNB_TAKE(arena, uint32_t, values), NULL, CNB_TAKE(arena, float, values)};
    if (arena->failed)
        return false;
    /* What lies around the field counts as reached, so that no neighbour needs a bounds check. */
    uint32_t *receiver = drainage->receiver =
        (uint32_t *)memset(guarded, 0, (values + 2 * margin) * sizeof *guarded) + margin;
    memset(front.first, 0xff, LEVELS * sizeof *front.first);
    float least_m, most_m;
    cnb_field_range(ground, &least_m, &most_m);
    front.lowest_m = cnb_max(least_m, sea_level_m);
    front.per_m = 1 / cnb_max(most_m - front.lowest_m, 1);
    open_outlets(ground, sea_level_m, least_m <= sea_level_m, sinks, &front, receiver);

    const ptrdiff_t up = (ptrdiff_t)ground->at.stride, around[] = {1, up, -1, -up, up + 1, up - 1, -up - 1, 1 - up};
    for (uint32_t point; (point = pop(&front)) != NONE;) {
        drainage->order[drainage->count++] = point;
        drainage->flow[point] = rain ? rain[point] : 1;
        for (size_t i = 0; i < CNB_COUNT_OF(around); i++) {
            const ptrdiff_t other = (ptrdiff_t)point + around[i];
            if (receiver[other] == NONE) {
                receiver[other] = point;
                push(&front, (uint32_t)other);
            }
        }
    }
    for (size_t i = drainage->count; i-- > 0;) {
        const uint32_t point = drainage->order[i];
        if (receiver[point] != point)
            drainage->flow[receiver[point]] += drainage->flow[point];
    }
    return true;
}
