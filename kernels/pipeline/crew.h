/* What a team of threads needs to make districts. */
#pragma once

#include "pipeline/district.h"

#include <omp.h>

typedef struct {
    cnb_measures *measures;
    cnb_landscape *land;
    const cnb_kernels *kernels;
    int threads;
    cnb_arena *arenas; /* one a thread */
} cnb_crew;

/* An empty district in this thread's arena, in place of its last. */
static inline cnb_district cnb_start_district(const cnb_crew *crew) {
    cnb_arena *arena = &crew->arenas[omp_get_thread_num()];
    cnb_arena_reset(arena);
    return (cnb_district){.measures = crew->measures, .land = crew->land, .kernels = crew->kernels, .arena = arena};
}
