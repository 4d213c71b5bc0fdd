#include "pipeline/prospect.h"

#include "routes/junctions.h"
#include "routes/main_roads.h"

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

bool cnb_prospect_spurs(const cnb_crew *crew, cnb_zone *zone, cnb_passage *spurs) {
    const cnb_face *face = &zone->face;
    cnb_template_face(crew->measures, zone->cell, &zone->face);
    zone->share = 1;
    zone->quota = UINT32_MAX;
    for (size_t side = 0; side < face->corner_count; side++)
        zone->built[side] = CNB_WHOLE_PASSAGE;
    cnb_district district = cnb_start_district(crew);
    if (!cnb_settle_junctions(crew->land, crew->measures, district.arena, &zone->face))
        return false;
    if (!spurs && !zone->is_rough && !cnb_may_be_too_steep(crew->land, face))
        return true;
    if (!cnb_brief_zone(crew->measures, zone, district.arena, &district.brief) || !cnb_view_district(&district))
        return false;
    zone->is_rough = district.site.blocked;
    zone->share = zone->is_rough ? roomy_share(&district) : 1;
    return cnb_find_passages(&district, zone->built) && (!spurs || cnb_find_spurs(&district, spurs));
}
