/* Puts a building on each lot that has room for one. */
#include "base/random.h"
#include "base/sort.h"
#include "lots/methods.h"

#include <string.h>

static cnb_drafts take_drafts(cnb_arena *arena, size_t count, bool is_level) {
    cnb_drafts drafts = {.x_mm = CNB_TAKE(arena, int32_t, count),
                         .y_mm = CNB_TAKE(arena, int32_t, count),
                         .look = CNB_TAKE(arena, uint32_t, count),
                         .sort_key = CNB_TAKE(arena, uint32_t, count),
                         .seat = is_level ? NULL : CNB_TAKE(arena, uint32_t, count)};
    for (int corner = 0; corner < 4; corner++)
        drafts.corner[corner] = CNB_TAKE(arena, uint32_t, count);
    return drafts;
}

/* Any less is a shed among its neighbours, and its lot a sliver. */
static float least_footprint_m2(const cnb_district *district) {
    const cnb_lot_size size = cnb_lot_size_in(district);
    return cnb_min(0.08f * size.width_m * size.depth_m, 50);
}

/* Puts blocks in order of their first lots' distance from the city's heart, to within a few metres. */
static const uint32_t *blocks_from_heart(const cnb_district *district) {
    enum { RANKS = 512 };
    const size_t count = district->rows.blocks.count;
    uint32_t *ranks = CNB_TAKE(district->arena, uint32_t, count), *order = CNB_TAKE(district->arena, uint32_t, count);
    if (district->arena->failed)
        return NULL;
    const cnb_position origin = district->brief.origin;
    const cnb_vec heart = cnb_step(district->brief.heart, (cnb_vec){(float)origin.x_mm, (float)origin.y_mm}, -0.001f);
    for (size_t block = 0; block < count; block++) {
        const uint32_t lot = district->lot_first[block];
        const cnb_vec at = lot < district->lot_first[block + 1]
                               ? (cnb_vec){district->lots.x[0][lot], district->lots.y[0][lot]}
                               : heart;
        const float farther = (cnb_length(cnb_sub(at, heart)) - cnb_length(heart)) / (3 * district->reach_m);
        ranks[block] = (uint32_t)cnb_clamp(RANKS * (0.5f + farther), 0, RANKS - 1);
    }
    uint32_t ends[RANKS];
    cnb_sort_by_key(count, ranks, RANKS, ends, order);
    return order;
}

/* Builds on the side nearest the heart, and leaves the blocks beyond as the land made them. False when out of memory.
 */
static bool keep_to_quota(const cnb_district *district) {
    const cnb_tables *rows = &district->rows;
    if (district->brief.quota >= rows->lots.count)
        return true;
    const uint32_t *order = blocks_from_heart(district);
    for (size_t i = 0, built = 0; order && i < rows->blocks.count; i++) {
        if (built >= district->brief.quota)
            rows->blocks.use[order[i]] = CNB_BLOCK_WILD;
        for (size_t lot = district->lot_first[order[i]]; lot < district->lot_first[order[i] + 1]; lot++) {
            built += rows->lots.use[lot] == CNB_LOT_BUILT;
            if (built > district->brief.quota)
                rows->lots.use[lot] = CNB_LOT_EMPTY;
        }
    }
    return order;
}

static void turn_bare_blocks_to_parks(const cnb_district *district) {
    const cnb_tables *rows = &district->rows;
    for (size_t block = 0; block < rows->blocks.count; block++) {
        const uint32_t first = district->lot_first[block];
        if (rows->blocks.use[block] != CNB_BLOCK_WILD &&
            !memchr(rows->lots.use + first, CNB_LOT_BUILT, district->lot_first[block + 1] - first))
            rows->blocks.use[block] = CNB_BLOCK_PARK;
    }
}

/* Returns what turns their seats into heights. */
static cnb_height_code seat_drafts(const cnb_district *district, const cnb_quads *footprints,
                                   const cnb_drafts *drafts) {
    if (!drafts->seat)
        return (cnb_height_code){district->ground.level_mm, 0};
    const cnb_measures *measures = district->measures;
    cnb_site site = district->site;
    site.street_m = cnb_max(measures->half_width_m[CNB_STREET], (float)cnb_widest_main_road_m(measures->params) / 2) +
                    measures->sidewalk_m;
    site.spacing_m = district->even_m;
    uint32_t *scratch = CNB_TAKE(district->arena, uint32_t, (size_t)site.columns * site.rows);
    if (scratch)
        district->kernels->seat_buildings(district->rows.lots.count, &district->lots, footprints, district->on_corner,
                                          &site, scratch, drafts->seat, district->rows.lots.use);
    return (cnb_height_code){district->ground.code.base_mm + cnb_nearest(1000 * CNB_DOORSTEP_M), site.step_mm};
}

static void shape_footprints(const cnb_district *district, const cnb_quads *footprints) {
    const cnb_params *params = district->measures->params;
    const cnb_district_type *type = district->brief.type;
    const cnb_lots *lots = &district->rows.lots;
    const bool is_spaced = !isnan(params->spacing_m);
    cnb_district_type deepened = *type;
    if (is_spaced) /* by what the margin will take off the front */
        deepened.depth_m += cnb_max(cnb_margin_m(params) - type->setback_m * (1 - type->looseness), 0);
    const cnb_footprint_rules rules = {&deepened, is_spaced ? 0 : type->side_gap_m, least_footprint_m2(district),
                                       (uint32_t)cnb_district_stream(district, CNB_FOR_FOOTPRINTS)};
    district->kernels->fit_footprints(lots->count, &district->lots, district->on_corner, &rules, footprints, lots->use);
    if (is_spaced)
        district->kernels->space_footprints(lots->count, &district->lots, cnb_margin_m(params), footprints, lots->use);
    if (cnb_stands_free(params, type) && params->rotation_degrees * params->rotation_share > 0) {
        const cnb_turn_rules turns = cnb_turn_rules_for(params, (uint32_t)cnb_district_stream(district, CNB_FOR_TURNS));
        district->kernels->turn_footprints(lots->count, &district->lots, &turns, footprints);
    }
}

/* Gives the drafts heights and styles, and writes those that are built as rows. False when out of memory. */
static bool raise_drafts(cnb_district *district, const cnb_drafts *drafts, cnb_height_code code) {
    const cnb_kernels *kernels = district->kernels;
    const cnb_params *params = district->measures->params;
    const cnb_brief *brief = &district->brief;
    const cnb_lots *lots = &district->rows.lots;
    float *skyline = CNB_TAKE(district->arena, float, lots->count);
    uint32_t *ends = CNB_TAKE(district->arena, uint32_t, CNB_EMPTY_SORT_KEY + 1);
    cnb_take_table(district, CNB_BUILDINGS, lots->count);
    if (district->arena->failed)
        return false;
    const cnb_height_rules rules =
        cnb_height_rules_for(params, brief->type, (uint32_t)cnb_district_stream(district, CNB_FOR_HEIGHTS));
    const cnb_style_menu menu = cnb_style_menu_for(params, brief->type);
    kernels->sample_skyline(lots->count, drafts->x_mm, drafts->y_mm, &brief->skyline, skyline);
    kernels->raise_buildings(lots->count, skyline, lots->block, &rules, &menu, drafts);

    cnb_buildings *buildings = &district->rows.buildings;
    kernels->rank_buildings(lots->count, lots->use, brief->origin, district->reach_m, drafts);
    cnb_sort_by_key(lots->count, drafts->sort_key, CNB_EMPTY_SORT_KEY + 1, ends, buildings->lot);
    buildings->count = ends[CNB_EMPTY_SORT_KEY - 1];
    memset(buildings->lot + buildings->count, 0, CNB_MAX_LANES * sizeof *buildings->lot);
    kernels->gather_buildings(drafts, &menu, code, (uint32_t)cnb_district_stream(district, CNB_FOR_BUILDING_SEEDS),
                              buildings);
    return true;
}

static size_t count_built(const cnb_lots *lots) {
    uint32_t built = 0;
#pragma omp simd reduction(+ : built)
    for (size_t row = 0; row < lots->count; row++)
        built += lots->use[row] == CNB_LOT_BUILT;
    return built;
}

bool cnb_place_buildings(cnb_district *district) {
    const cnb_lots *lots = &district->rows.lots;
    const cnb_quads footprints = cnb_take_quads(district->arena, lots->count);
    const cnb_drafts drafts = take_drafts(district->arena, lots->count, !district->ground.steps);
    if (district->arena->failed)
        return false;
    shape_footprints(district, &footprints);
    const cnb_height_code code = seat_drafts(district, &footprints, &drafts);
    if (district->arena->failed || !keep_to_quota(district))
        return false;
    if (!district->brief.skyline.levels) {
        district->rows.buildings.count = count_built(lots);
        return true;
    }
    turn_bare_blocks_to_parks(district);
    district->kernels->pack_footprints(lots->count, &footprints, district->brief.origin, &drafts);
    return raise_drafts(district, &drafts, code);
}
