/* A city wants gentle dry land around it, a shore close by, and a mild climate. */
#include "land/stages.h"
#include "plan/measures.h"

#include <conurb/site.h>

#define SEASIDE_M 1200.0f
#define MILD_CELSIUS 16.0f

typedef struct {
    uint8_t *blocked;
    cnb_field room, sea; /* the shares of each around a point */
} surroundings;

static bool look_around(cnb_landscape *land, const cnb_window *at, float city_m, surroundings *around) {
    cnb_arena *arena = &land->arena;
    *around = (surroundings){CNB_TAKE(arena, uint8_t, cnb_window_values(at)), cnb_take_field(arena, at),
                             cnb_take_field(arena, at)};
    cnb_beds beds;
    if (arena->failed || !cnb_shape_land(land, at, arena, &beds))
        return false;
    /* A coarse field hides part of every slope. */
    land->kernels->grade_ground(at, &beds, 0.6f * (float)land->params->max_grade, around->blocked);
    for (size_t row = 0, i = 0; row < at->rows; row++) {
        for (size_t column = 0; column < at->stride; column++, i++) {
            if (row == 0 || column == 0 || row + 2 >= at->rows || column + 2 >= at->columns)
                around->blocked[i] = true;
            around->room.values[i] = !around->blocked[i];
            around->sea.values[i] = beds.bed_m[i] <= land->sea_level_m;
        }
    }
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
    float best = -INFINITY;
    *site = cnb_scale(cnb_add(box.least, box.most), 0.5f);
    for (size_t row = 0; row + 1 < at->rows; row++) {
        const float northing = (float)row / (float)(at->rows - 1);
        const float celsius = cnb_mix((float)land->params->south_celsius, (float)land->params->north_celsius, northing);
        const float harshness = is_real ? 0 : fabsf(celsius - MILD_CELSIUS) / 30;
        for (size_t column = 0, i = row * at->stride; column + 1 < at->columns; column++, i++) {
            const cnb_vec offset = {2 * (float)column / (float)(at->columns - 1) - 1, 2 * northing - 1};
            const float seaside = cnb_min(around.sea.values[i], 0.2f) * (is_real ? 1.0f : 3.0f);
            const float score = around.room.values[i] + seaside - harshness - homing * cnb_dot(offset, offset);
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
