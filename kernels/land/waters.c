#include "land/waters.h"

#include <string.h>

enum { RUN_REACHES = 8, GROUP_RUNS = 32 };

static float valley_m(const cnb_water_index *index, size_t point) {
    return cnb_max(cnb_max(index->points.valley_m[point], index->least_valley_m), 2 * CNB_BANK_M);
}

static float half_width_m(const cnb_water_index *index, size_t point) {
    return 0.05f * (float)index->points.width_dm[point];
}

static cnb_box valley_box(const cnb_water_index *index, size_t first, size_t count) {
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t point = first; point < first + count; point++)
        box = cnb_box_joined(box, cnb_box_around(cnb_water_point(&index->points, point),
                                                 half_width_m(index, point) + valley_m(index, point) + 1));
    return box;
}

static void add_run(cnb_water_index *index, uint32_t first, uint32_t count, bool is_lake) {
    const cnb_water_run run = {valley_box(index, first, count), first, count, is_lake};
    cnb_box *group = &index->groups[index->run_count / GROUP_RUNS];
    *group = index->run_count % GROUP_RUNS ? cnb_box_joined(*group, run.box) : run.box;
    index->runs[index->run_count++] = run;
}

bool cnb_index_waters(const cnb_tables *plan, size_t first, float least_valley_m, cnb_arena *arena,
                      cnb_water_index *index) {
    const cnb_waters *waters = &plan->waters;
    const size_t most_runs = plan->water_points.count / RUN_REACHES + waters->count;
    *index = (cnb_water_index){plan->water_points, 0, CNB_TAKE(arena, cnb_water_run, most_runs),
                               CNB_TAKE(arena, cnb_box, most_runs / GROUP_RUNS + 1), least_valley_m};
    for (size_t w = first; !arena->failed && w < waters->count; w++) {
        const uint32_t end = waters->point_first[w] + waters->point_count[w];
        if (waters->kind[w] == CNB_LAKE)
            add_run(index, waters->point_first[w], waters->point_count[w], true);
        for (uint32_t point = waters->point_first[w]; waters->kind[w] == CNB_RIVER && point + 1 < end;
             point += RUN_REACHES)
            add_run(index, point, end - point < RUN_REACHES + 1 ? end - point : RUN_REACHES + 1, false);
    }
    return !arena->failed;
}

size_t cnb_next_water_run(const cnb_water_index *index, size_t run, cnb_box box) {
    while (run < index->run_count) {
        if (run % GROUP_RUNS == 0 && !cnb_boxes_meet(index->groups[run / GROUP_RUNS], box))
            run += GROUP_RUNS;
        else if (!cnb_boxes_meet(index->runs[run].box, box))
            run++;
        else
            return run;
    }
    return index->run_count;
}

bool cnb_waters_reach(const cnb_water_index *index, cnb_box box) {
    return cnb_next_water_run(index, 0, box) < index->run_count;
}

cnb_spots cnb_window_spots(const cnb_window *window, cnb_arena *arena) {
    const cnb_spots spots = {
        window,
        {cnb_window_values(window), cnb_take_values(arena, window), cnb_take_values(arena, window)},
        cnb_window_box(window)};
    for (size_t column = 0; !arena->failed && column < window->stride; column++)
        spots.points.x[column] = cnb_window_place(window, 0, column);
    for (size_t row = 0; !arena->failed && row < window->rows; row++) {
        const float y = cnb_window_place(window, 1, row);
        memmove(spots.points.x + row * window->stride, spots.points.x, window->stride * sizeof(float));
        for (size_t column = 0; column < window->stride; column++)
            spots.points.y[row * window->stride + column] = y;
    }
    return spots;
}

cnb_spots cnb_scattered_spots(cnb_points points) {
    cnb_spots spots = {NULL, points, CNB_EMPTY_BOX};
    for (size_t i = 0; i < points.count; i++)
        spots.box = cnb_box_joined(spots.box, cnb_box_around((cnb_vec){points.x[i], points.y[i]}, 0));
    return spots;
}

/* The spots in a box, as the same stretch of each of some rows. Stretches are whole vectors at every width. */
typedef struct {
    cnb_index_range rows, columns;
    size_t stride;
} spot_block;

static spot_block block_in(const cnb_spots *spots, cnb_box box) {
    if (!spots->window)
        return (spot_block){{0, cnb_boxes_meet(spots->box, box)}, {0, spots->points.count}, 0};
    const cnb_index_range columns = cnb_window_range(spots->window, 0, box.least.x, box.most.x);
    const cnb_index_range rows = cnb_window_range(spots->window, 1, box.least.y, box.most.y);
    return (spot_block){{rows.first, columns.first < columns.end ? rows.end : rows.first},
                        {columns.first / CNB_MAX_LANES * CNB_MAX_LANES, cnb_stride_for(columns.end)},
                        spots->window->stride};
}

static void measure_block(const cnb_kernels *kernels, const cnb_spots *spots, const cnb_points *polygon,
                          spot_block block, float *inside_m) {
    for (size_t row = block.rows.first; row < block.rows.end; row++) {
        const size_t first = row * block.stride + block.columns.first;
        const cnb_points stretch = {block.columns.end - block.columns.first, spots->points.x + first,
                                    spots->points.y + first};
        kernels->measure_inside(&stretch, polygon, inside_m + first);
    }
}

void cnb_measure_spots(const cnb_kernels *kernels, const cnb_spots *spots, const cnb_points *polygon, cnb_box box,
                       float *inside_m) {
    for (size_t i = 0; i < spots->points.count; i++)
        inside_m[i] = -INFINITY;
    measure_block(kernels, spots, polygon, block_in(spots, box), inside_m);
}

void cnb_approach_reach(const cnb_kernels *kernels, const cnb_reach *reach, const cnb_spots *spots,
                        const cnb_banks *banks) {
    cnb_box box = CNB_EMPTY_BOX;
    for (size_t end = 0; end < 2; end++)
        box = cnb_box_joined(box, cnb_box_around((cnb_vec){reach->x[end], reach->y[end]},
                                                 reach->half_width_m[end] + reach->valley_m[end] + 1));
    const spot_block block = block_in(spots, box);
    for (size_t row = block.rows.first; row < block.rows.end; row++)
        kernels->approach_river(reach, row * block.stride + block.columns.first, row * block.stride + block.columns.end,
                                spots->points.x, spots->points.y, banks);
}

static void approach_reach(const cnb_kernels *kernels, const cnb_water_index *index, size_t point,
                           const cnb_spots *spots, const cnb_banks *banks) {
    cnb_reach reach;
    for (size_t end = 0; end < 2; end++) {
        const cnb_vec at = cnb_water_point(&index->points, point + end);
        reach.x[end] = at.x;
        reach.y[end] = at.y;
        reach.level_m[end] = 0.001f * (float)index->points.z_mm[point + end];
        reach.half_width_m[end] = half_width_m(index, point + end);
        reach.valley_m[end] = valley_m(index, point + end);
    }
    cnb_approach_reach(kernels, &reach, spots, banks);
}

static void approach_lake(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_water_run *lake,
                          const cnb_spots *spots, float *inside_m, cnb_arena *arena, const cnb_banks *banks) {
    const cnb_points outline = {lake->count, CNB_TAKE(arena, float, lake->count), CNB_TAKE(arena, float, lake->count)};
    if (arena->failed)
        return;
    for (size_t i = 0; i < lake->count; i++) {
        outline.x[i] = cnb_water_point(&index->points, lake->first + i).x;
        outline.y[i] = cnb_water_point(&index->points, lake->first + i).y;
    }
    const spot_block block = block_in(spots, lake->box);
    measure_block(kernels, spots, &outline, block, inside_m);
    for (size_t row = block.rows.first; row < block.rows.end; row++)
        kernels->approach_lake(0.001f * (float)index->points.z_mm[lake->first], valley_m(index, lake->first),
                               row * block.stride + block.columns.first, row * block.stride + block.columns.end,
                               inside_m, banks);
}

bool cnb_start_banks(const cnb_spots *spots, cnb_arena *arena, cnb_banks *banks) {
    const size_t room = cnb_stride_for(spots->points.count) + CNB_MAX_LANES;
    float *shore_m = CNB_TAKE(arena, float, room), *sums = CNB_TAKE(arena, float, 3 * room);
    if (arena->failed)
        return false;
    *banks = (cnb_banks){shore_m, sums, sums + room, sums + 2 * room};
    memset(sums, 0, 3 * room * sizeof *sums);
    for (size_t i = 0; i < room; i++)
        shore_m[i] = INFINITY;
    return true;
}

bool cnb_find_banks(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_spots *spots, cnb_arena *arena,
                    cnb_banks *banks) {
    float *inside_m = CNB_TAKE(arena, float, spots->points.count + CNB_MAX_LANES);
    if (!cnb_start_banks(spots, arena, banks))
        return false;
    for (size_t r = cnb_next_water_run(index, 0, spots->box); r < index->run_count;
         r = cnb_next_water_run(index, r + 1, spots->box)) {
        const cnb_water_run *run = &index->runs[r];
        if (run->is_lake)
            approach_lake(kernels, index, run, spots, inside_m, arena, banks);
        for (size_t point = run->first; !run->is_lake && point + 1 < run->first + run->count; point++)
            approach_reach(kernels, index, point, spots, banks);
    }
    return !arena->failed;
}

bool cnb_carve_spots(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_spots *spots, cnb_arena *arena,
                     const cnb_beds *beds) {
    cnb_banks banks;
    if (!cnb_waters_reach(index, spots->box))
        return true;
    if (!cnb_find_banks(kernels, index, spots, arena, &banks))
        return false;
    kernels->carve_banks(spots->points.count, &banks, beds);
    return true;
}

bool cnb_carve_window(const cnb_kernels *kernels, const cnb_water_index *index, const cnb_window *window,
                      cnb_arena *arena, const cnb_beds *beds) {
    if (!cnb_waters_reach(index, cnb_window_box(window)))
        return true;
    const cnb_spots spots = cnb_window_spots(window, arena);
    return !arena->failed && cnb_carve_spots(kernels, index, &spots, arena, beds);
}
