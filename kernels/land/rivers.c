/* The scene's lakes and rivers, the great river that crosses inland country, and the valleys of them all. */
#include "base/random.h"
#include "land/confluence.h"
#include "land/course.h"
#include "land/stages.h"
#include "land/streams.h"

#define TRIBUTARY_WIDTH_SHARE 0.4f

static cnb_course course_from(cnb_landscape *land, const cnb_drawing *drawing, bool backward) {
    cnb_course course = cnb_take_course(&land->arena, drawing->count);
    for (size_t i = 0; !land->arena.failed && i < drawing->count; i++)
        cnb_extend_course(&course, cnb_drawn_point(drawing, backward ? drawing->count - 1 - i : i),
                          drawing->kind == CNB_DRAWN_RIVER ? (float)drawing->width_m : 0);
    return course;
}

static bool probe_ground(cnb_landscape *land, const cnb_course *course) {
    if (!land->arena.failed)
        land->kernels->probe_field(&land->relief, course->points.count, course->points.x, course->points.y,
                                   course->ground_m);
    return !land->arena.failed;
}

/* It lies just below the lowest ground around it. Its first point holds the valley that the highest needs. */
static bool add_lake(cnb_landscape *land, const cnb_drawing *drawing) {
    const cnb_course outline = course_from(land, drawing, false);
    if (!probe_ground(land, &outline))
        return false;
    float lowest_m = INFINITY, highest_m = -INFINITY;
    for (size_t i = 0; i < drawing->count; i++) {
        lowest_m = cnb_min(lowest_m, outline.ground_m[i]);
        highest_m = cnb_max(highest_m, outline.ground_m[i]);
    }
    for (size_t i = 0; i < drawing->count; i++) {
        outline.level_m[i] = cnb_max(lowest_m - 0.6f * CNB_BANK_HEIGHT_M, land->sea_level_m);
        outline.ground_m[i] = highest_m;
    }
    return cnb_store_course(land, &outline, CNB_LAKE, CNB_TO_NOTHING);
}

/* It flows from its higher end, whichever was drawn first. */
static bool add_drawn_river(cnb_landscape *land, const cnb_drawing *drawing) {
    const cnb_course drawn = course_from(land, drawing, false);
    if (!probe_ground(land, &drawn))
        return false;
    const cnb_course rough = course_from(land, drawing, drawn.ground_m[drawing->count - 1] > drawn.ground_m[0]);
    cnb_course course = land->arena.failed ? rough : cnb_smooth_course(&rough, (float)drawing->width_m, &land->arena);
    return probe_ground(land, &course) &&
           cnb_store_course(land, &course, CNB_RIVER, cnb_level_course(land, &course, false));
}

static bool add_drawn(cnb_landscape *land, cnb_drawing_kind kind) {
    const cnb_drawings *drawings = &land->params->drawings;
    for (const cnb_drawing *drawing = drawings->items; drawing && drawing < drawings->items + drawings->count;
         drawing++)
        if (drawing->kind == kind && !(kind == CNB_DRAWN_LAKE ? add_lake : add_drawn_river)(land, drawing))
            return false;
    return true;
}

/* How far the great river lies to one side of its axis: bends within bends, down to those that its width sets. */
static float wander_m(uint64_t stream, float along_m, float width_m, float side_m) {
    float aside_m = 0, wave_m = 34 * width_m + 1500;
    for (uint64_t octave = 0; octave == 0 || wave_m < 1.3f * side_m; octave++, wave_m *= 3.1f)
        aside_m += (octave ? 0.08f : 0.15f) * wave_m *
                   cnb_swing(cnb_draw(stream, octave), along_m / wave_m + cnb_draw_unit(~stream, octave));
    return aside_m;
}

/* It comes from beyond the land's edge and passes a short way from the centre. */
static cnb_course trace_great_river(cnb_landscape *land, uint64_t stream) {
    const cnb_vec way = cnb_draw_direction(stream), size_m = cnb_box_size(land->bounds);
    const float width_m =
        cnb_max((float)land->params->river_width_m, (float)CNB_CELLS_ACROSS_A_RIVER * land->ground_cell_m);
    const float side_m = cnb_max(size_m.x, size_m.y),
                step_m = cnb_max(cnb_min(2 * width_m + 100, side_m / 16), side_m / 1000);
    const float bank_m =
        cnb_min(1.5f * width_m + 420 + 300 * cnb_draw_unit(stream, 2), 0.2f * cnb_min(size_m.x, size_m.y));
    const float shift_m = bank_m - wander_m(stream, 0, width_m, side_m);
    const int32_t steps = (int32_t)(side_m / step_m) + 1;
    cnb_course course = cnb_take_course(&land->arena, 2 * (size_t)steps + 1);
    for (int32_t i = -steps; !land->arena.failed && i <= steps; i++) {
        const float along_m = step_m * (float)i;
        const cnb_vec at =
            cnb_step(cnb_scale(way, along_m), cnb_left(way), shift_m + wander_m(stream, along_m, width_m, side_m));
        const bool outside = !cnb_box_holds(land->bounds, cnb_box_around(at, 0));
        course.points.count = outside && i < 0 ? 0 : course.points.count;
        cnb_extend_course(&course, at, width_m);
        if (outside && i > 0)
            break;
    }
    return course;
}

static bool add_great_river(cnb_landscape *land) {
    const uint64_t stream = cnb_stream(land->params->seed, UINT64_MAX, CNB_FOR_RIVERS);
    const cnb_course rough = trace_great_river(land, stream);
    cnb_course course = land->arena.failed ? rough : cnb_smooth_course(&rough, INFINITY, &land->arena);
    if (land->arena.failed)
        return false;
    float lowest_m, highest_m;
    cnb_field_range(&land->relief, &lowest_m, &highest_m);
    const float least_width_m = (float)CNB_CELLS_ACROSS_A_RIVER * land->ground_cell_m;
    for (size_t i = 0; i < course.points.count; i++) {
        const float upstream = 1 - (float)i / (float)(course.points.count - 1);
        course.ground_m[i] = lowest_m + upstream * 0.12f * (highest_m - lowest_m);
        course.width_m[i] = cnb_max(course.width_m[i] * (1 - 0.3f * upstream), least_width_m);
    }
    cnb_meander(&course, stream);
    return cnb_store_course(land, &course, CNB_RIVER, cnb_level_course(land, &course, false));
}

/* Eases the relief towards the banks of the waters from row `first` on, and quiets the hills and cliffs there. Marks
 * the points that lie in those waters, if asked to. */
static bool open_valleys(cnb_landscape *land, const cnb_field *coarse, size_t first, float reach_m, uint8_t *sinks) {
    const float cell_m = coarse->at.cell_m[0];
    const cnb_spots spots = cnb_window_spots(&coarse->at, &land->arena);
    cnb_water_index index;
    cnb_banks banks;
    if (!cnb_index_waters(&land->tables, first, cnb_max(reach_m, 2.5f * cell_m), &land->arena, &index) ||
        !cnb_find_banks(land->kernels, &index, &spots, &land->arena, &banks))
        return false;
    for (size_t i = 0; i < spots.points.count; i++) {
        const float pull = banks.pull[i];
        if (sinks)
            sinks[i] = banks.shore_m[i] < 0.75f * cell_m;
        if (pull == 0 || land->is_real)
            continue;
        const float floor_m = banks.weighted_level_m[i] / banks.weight[i] + CNB_BANK_HEIGHT_M, z_m = coarse->values[i];
        const float ashore = cnb_clamp((z_m - land->sea_level_m) / CNB_BANK_HEIGHT_M, 0, 1);
        coarse->values[i] = cnb_mix(z_m, floor_m, pull * pull * ashore);
        if (land->hill_heights.values)
            land->hill_heights.values[i] *= 1 - 0.8f * pull;
        if (land->cliffs.values)
            land->cliffs.values[i] *= 1 - pull;
    }
    return true;
}

bool cnb_make_waters(cnb_landscape *land, const cnb_field *coarse, const cnb_climate *climate) {
    const cnb_params *params = land->params;
    const cnb_waters *waters = &land->tables.waters;
    if (!add_drawn(land, CNB_DRAWN_LAKE))
        return false;
    const size_t lakes = waters->count;
    if (!add_drawn(land, CNB_DRAWN_RIVER))
        return false;
    const bool has_drawn_river = waters->count > lakes;
    const bool has_great_river = params->rivers > 0 && !has_drawn_river && !land->is_real && isinf(land->sea_level_m);
    const float relief_m = (float)params->relief_m * land->shrink;
    uint8_t *sinks =
        waters->count > 0 || has_great_river ? CNB_TAKE(&land->arena, uint8_t, cnb_window_values(&coarse->at)) : NULL;
    if (land->arena.failed || (has_great_river && !add_great_river(land)) ||
        (cnb_count_land_drawings(&params->drawings) > 0 && !cnb_reconcile_waters(land)) || !cnb_reindex_waters(land) ||
        (sinks &&
         !open_valleys(land, coarse, 0, has_great_river ? cnb_min(1500 + 6 * relief_m, 6000) : 500 + relief_m, sinks)))
        return false;

    const size_t first_stream = waters->count, streams = params->rivers - has_great_river;
    const float width_m =
        (float)params->river_width_m * (has_great_river || has_drawn_river ? TRIBUTARY_WIDTH_SHARE : 1);
    return streams == 0 || (cnb_add_streams(land, coarse, &climate->moisture, sinks, streams, width_m) &&
                            open_valleys(land, coarse, first_stream, 0, NULL));
}
