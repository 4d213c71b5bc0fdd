/* A city wants gentle dry land around it, a shore close by, and a mild climate. */
#include "land/stages.h"
#include "plan/measures.h"

#include <conurb/site.h>

#define SEASIDE_M 1200.0f
#define PASSABLE_SHARE 0.6f
#define MILD_CELSIUS 16.0f

typedef struct {
    uint8_t *blocked;
    cnb_field room, sea; /* the shares of each around a point */
    cnb_field lowland;   /* the square metres that roads could reach from it */
} surroundings;

/* Turns the share of open ground near each point into the area of the open country that it is part of. */
static void measure_lowlands(const cnb_field *open, uint32_t *queue) {
    const ptrdiff_t stride = (ptrdiff_t)open->at.stride, steps[] = {1, -1, stride, -stride};
    const size_t values = cnb_window_values(&open->at);
    for (size_t i = 0; i < values; i++)
        open->values[i] = open->values[i] > PASSABLE_SHARE ? -1 : 0;
    for (size_t seed = 0; seed < values; seed++) {
        size_t count = open->values[seed] < 0;
        queue[0] = (uint32_t)seed;
        open->values[seed] = cnb_max(open->values[seed], 0);
        for (size_t next = 0; next < count; next++) {
            for (size_t i = 0; i < CNB_COUNT_OF(steps); i++) {
                const size_t other = queue[next] + (size_t)steps[i];
                if (other < values && open->values[other] < 0) {
                    open->values[other] = 0;
                    queue[count++] = (uint32_t)other;
                }
            }
        }
        for (size_t i = 0; i < count; i++)
            open->values[queue[i]] = (float)count * open->at.cell_m[0] * open->at.cell_m[1];
    }
}

static bool look_around(cnb_landscape *land, const cnb_window *at, float city_m, surroundings *around) {
    cnb_arena *arena = &land->arena;
    *around = (surroundings){CNB_TAKE(arena, uint8_t, cnb_window_values(at)), cnb_take_field(arena, at),
                             cnb_take_field(arena, at), cnb_take_field(arena, at)};
    uint32_t *queue = CNB_TAKE(arena, uint32_t, cnb_window_values(at));
    cnb_beds beds;
    if (arena->failed || !cnb_shape_land(land, at, arena, &beds))
        return false;
    /* A coarse field hides part of every slope. */
    land->kernels->grade_ground(at, &beds, 0.6f * (float)land->params->max_grade, around->blocked);
    for (size_t row = 0, i = 0; row < at->rows; row++) {
        for (size_t column = 0; column < at->stride; column++, i++) {
            if (row == 0 || column == 0 || row + 2 >= at->rows || column + 2 >= at->columns)
                around->blocked[i] = true;
            around->room.values[i] = around->lowland.values[i] = (float)!around->blocked[i];
            around->sea.values[i] = (float)(beds.bed_m[i] <= land->sea_level_m);
        }
    }
    if (!cnb_blur(land->kernels, &around->lowland, 0.4f * (float)land->params->district_size_m, arena))
        return false;
    measure_lowlands(&around->lowland, queue);
    const cnb_vec size_m = cnb_box_size(cnb_window_box(at));
    const float reach_m = cnb_max(cnb_min(0.35f * city_m, cnb_min(size_m.x, size_m.y) / 10), 2 * at->cell_m[0]);
    return cnb_blur(land->kernels, &around->room, reach_m, arena) &&
           cnb_blur(land->kernels, &around->sea, cnb_max(SEASIDE_M, 1.5f * at->cell_m[0]), arena);
}

bool cnb_find_site(cnb_landscape *land, const cnb_window *at, float city_m, float homing, cnb_vec *site) {
    surroundings around;
    if (!look_around(land, at, city_m, &around))
        return false;
    const cnb_box box = cnb_window_box(at);
    const bool is_real = land->is_real;
    float best = -INFINITY, narrowest_m2, widest_m2;
    cnb_field_range(&around.lowland, &narrowest_m2, &widest_m2);
    const float needed_m2 = cnb_min(1.3f * city_m * city_m, widest_m2) + 1;
    *site = cnb_scale(cnb_add(box.least, box.most), 0.5f);
    for (size_t row = 0; row + 1 < at->rows; row++) {
        const float northing = (float)row / (float)(at->rows - 1);
        const float celsius = cnb_mix((float)land->params->south_celsius, (float)land->params->north_celsius, northing);
        const float harshness = is_real ? 0 : fabsf(celsius - MILD_CELSIUS) / 14;
        for (size_t column = 0, i = row * at->stride; column + 1 < at->columns; column++, i++) {
            const cnb_vec offset = {2 * (float)column / (float)(at->columns - 1) - 1, 2 * northing - 1};
            const float seaside = cnb_min(around.sea.values[i], 0.2f) * (is_real ? 1.0f : 7.0f);
            const float score = around.room.values[i] +
                                (is_real ? 0.3f : 1.2f) * cnb_min(around.lowland.values[i] / needed_m2, 1) + seaside -
                                harshness - homing * cnb_dot(offset, offset);
            if (!around.blocked[i] && score > best) {
                best = score;
                *site = (cnb_vec){cnb_window_place(at, 0, column) + at->cell_m[0] / 2,
                                  cnb_window_place(at, 1, row) + at->cell_m[1] / 2};
            }
        }
    }
    return true;
}

bool cnb_choose_site(const cnb_height_grid *grid, const cnb_params *params, double site_m[2], cnb_error *error) {
    cnb_params real = *params;
    real.hills_m = 0;
    cnb_landscape land = {.params = &real,
                          .kernels = cnb_kernels_for(params->isa, error),
                          .is_real = true,
                          .sea_level_m = isnan(params->sea_level_m) ? 0 : (float)params->sea_level_m,
                          .shrink = 1};
    bool done = land.kernels && cnb_adopt_ground(&land, grid, error);
    if (done) {
        const cnb_window *own = &land.relief.at;
        const cnb_window coarse =
            cnb_window_over(cnb_window_box(own), (uint32_t)fmin(fmax(fmax(own->columns, own->rows), 16), 512));
        cnb_vec site = {0};
        done = cnb_find_site(&land, &coarse, (float)cnb_nominal_city_m(params), 0.7f, &site) ||
               CNB_OUT_OF_MEMORY(error, "the site");
        site_m[0] = site.x;
        site_m[1] = site.y;
    }
    cnb_free_landscape(&land);
    return done;
}
