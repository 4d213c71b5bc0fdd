#include "routes/memo.h"

#include "base/random.h"

#include <stdatomic.h>
#include <string.h>

enum { WAYS = 8, MOST_SETS = 1 << 14, ROADS_A_DISTRICT = 8 };

typedef struct {
    int32_t ends_mm[4];
    cnb_apex apex[2];
} road_name;

/* A few roads that hash alike, of which the oldest is forgotten first. A thread that finds it busy does without. */
typedef struct {
    atomic_bool is_busy;
    uint32_t written;
    road_name names[WAYS];
    uint8_t counts[WAYS];
} road_set;

struct cnb_course_memo {
    size_t set_count;
    road_set *sets;
    cnb_bend (*bends)[CNB_MOST_REMEMBERED_BENDS]; /* way by way, so that few pages are touched while it is empty */
};

cnb_course_memo *cnb_take_memo(cnb_arena *arena, double districts) {
    const size_t count = (size_t)fmin(districts * ROADS_A_DISTRICT / WAYS + 8, MOST_SETS);
    cnb_course_memo *memo = CNB_TAKE(arena, cnb_course_memo, 1);
    road_set *sets = CNB_TAKE(arena, road_set, count);
    void *bends = CNB_TAKE(arena, cnb_bend, count * WAYS * CNB_MOST_REMEMBERED_BENDS);
    if (arena->failed)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        atomic_init(&sets[i].is_busy, false);
        sets[i].written = 0;
    }
    *memo = (cnb_course_memo){count, sets, bends};
    return memo;
}

static road_name name_of(const cnb_route *route) {
    return (road_name){{route->from.x_mm, route->from.y_mm, route->to.x_mm, route->to.y_mm},
                       {route->apex[0], route->apex[1]}};
}

static road_set *set_for(const cnb_course_memo *memo, const road_name *name) {
    const uint64_t from = (uint64_t)(uint32_t)name->ends_mm[0] << 32 | (uint32_t)name->ends_mm[1];
    return &memo->sets[(cnb_draw(from, (uint32_t)name->ends_mm[2]) >> 32) * memo->set_count >> 32];
}

static road_set *lock_set(cnb_course_memo *memo, const road_name *name) {
    road_set *set = memo ? set_for(memo, name) : NULL;
    return set && !atomic_exchange_explicit(&set->is_busy, true, memory_order_acquire) ? set : NULL;
}

void cnb_expect_course(const cnb_course_memo *memo, const cnb_route *route) {
    const road_name name = name_of(route);
    for (size_t byte = 0; memo && byte < sizeof(road_set) + 63; byte += 64)
        __builtin_prefetch((const char *)set_for(memo, &name) + byte);
}

static cnb_bend *bends_in(const cnb_course_memo *memo, const road_set *set, size_t way) {
    return memo->bends[way * memo->set_count + (size_t)(set - memo->sets)];
}

bool cnb_recall_course(cnb_course_memo *memo, const cnb_route *route, cnb_course *course) {
    const road_name name = name_of(route);
    road_set *set = lock_set(memo, &name);
    if (!set)
        return false;
    bool found = false;
    for (size_t way = 0; !found && way < WAYS && way < set->written; way++) {
        found = memcmp(&set->names[way], &name, sizeof name) == 0;
        if (found) {
            course->count = set->counts[way];
            memcpy(course->bends, bends_in(memo, set, way), course->count * sizeof *course->bends);
        }
    }
    atomic_store_explicit(&set->is_busy, false, memory_order_release);
    return found;
}

void cnb_remember_course(cnb_course_memo *memo, const cnb_route *route, cnb_course course) {
    const road_name name = name_of(route);
    road_set *set = course.count <= CNB_MOST_REMEMBERED_BENDS ? lock_set(memo, &name) : NULL;
    if (!set)
        return;
    const size_t way = set->written++ % WAYS;
    set->names[way] = name;
    set->counts[way] = (uint8_t)course.count;
    memcpy(bends_in(memo, set, way), course.bends, course.count * sizeof *course.bends);
    atomic_store_explicit(&set->is_busy, false, memory_order_release);
}
