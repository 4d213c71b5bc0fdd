#include "pipeline/prospect.h"

#include "routes/junctions.h"
#include "routes/lie.h"
#include "routes/main_roads.h"

#include <string.h>

/* Ground this far above the water all round a point can take a junction. */
#define LANDING_M 2.5f
/* Less than this is no room for a street and a lot beside it. */
#define ELBOW_ROOM_M 32.0f

/* Of the middle of a district, where three squares that far apart are all free. */
static float roomy_share(const cnb_district *district) {
    const cnb_site *site = &district->site;
    const size_t stride = cnb_stride_for(site->columns), apart = (size_t)cnb_max(ELBOW_ROOM_M * site->cells_a_metre, 1);
    const uint32_t counts[] = {site->columns, site->rows};
    size_t first[2], end[2];
    for (int axis = 0; axis < 2; axis++) {
        const float half = 0.5f * (float)district->measures->cell_m[axis] * site->cells_a_metre;
        first[axis] = (size_t)cnb_max(site->origin_cells[axis] - half, 0);
        end[axis] = (size_t)cnb_clamp(site->origin_cells[axis] + half - (float)apart, 0,
                                      (float)counts[axis] - (float)apart - 1);
    }
    uint32_t roomy = 0, squares = 0;
    for (size_t row = first[1]; row < end[1]; row++) {
        const uint8_t *blocked = site->blocked + row * stride;
        for (size_t column = first[0]; column < end[0]; column++, squares++)
            roomy += 1U - (blocked[column] | blocked[column + apart] | blocked[column + apart * stride]);
    }
    return squares ? (float)roomy / (float)squares : 0;
}

bool cnb_is_dry(const cnb_landscape *land, cnb_position at, cnb_arena *arena) {
    const cnb_box around = cnb_box_around(cnb_on_map(at), CNB_SHORE_M);
    cnb_lie_field field;
    if (land->is_level || (cnb_free_share(land, around) == 1 && !cnb_waters_reach(&land->waters, around)) ||
        !cnb_find_lie(land, around, arena, &field) || !field.values.depth_m)
        return true;
    const double column = floor((double)at.x_mm / field.cell_mm) - field.window.column;
    const double row = floor((double)at.y_mm / field.cell_mm) - field.window.row;
    const float *south = field.values.depth_m + (size_t)row * field.values.stride + (size_t)column;
    const float *north = south + field.values.stride;
    return cnb_max(cnb_max(south[0], south[1]), cnb_max(north[0], north[1])) < -LANDING_M;
}

/* A corner with the same cell beyond both of its sides is only a bend in a ring. In water it would break the ring, so
 * both cells leave it out. */
static void drop_wet_bends(const cnb_landscape *land, cnb_arena *arena, cnb_face *face) {
    size_t kept = 1;
    for (size_t i = 1; i < face->corner_count; i++) {
        if (memcmp(face->across[i], face->across[kept - 1], sizeof *face->across) == 0 &&
            !cnb_is_dry(land, face->corners[i].at, arena))
            continue;
        face->corners[kept] = face->corners[i];
        memmove(face->across[kept++], face->across[i], sizeof *face->across);
    }
    face->corner_count = kept;
}

bool cnb_prospect_spurs(const cnb_crew *crew, cnb_zone *zone, cnb_passage *spurs) {
    const cnb_face *face = &zone->face;
    cnb_template_face(crew->measures, zone->cell, &zone->face);
    zone->share = 1;
    zone->quota = UINT32_MAX;
    for (size_t side = 0; side < face->corner_count; side++)
        zone->built[side] = CNB_WHOLE_PASSAGE;
    cnb_district district = cnb_start_district(crew);
    drop_wet_bends(crew->land, district.arena, &zone->face);
    if (district.arena->failed || !cnb_settle_junctions(crew->land, crew->measures, district.arena, &zone->face))
        return false;
    if (!spurs && !zone->is_rough && !cnb_may_be_too_steep(crew->land, face))
        return true;
    if (!cnb_brief_zone(crew->measures, zone, district.arena, &district.brief) || !cnb_view_district(&district))
        return false;
    zone->is_rough = district.site.blocked || district.steepest > crew->measures->params->street_grade;
    zone->share = district.site.blocked ? roomy_share(&district) : 1;
    return cnb_find_passages(&district, zone->built) && (!spurs || cnb_find_spurs(&district, spurs));
}
