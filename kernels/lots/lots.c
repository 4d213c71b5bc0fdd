/* Cuts a district's blocks into lots by the chosen method, and stores those that are on good ground and have room. */
#include "lots/methods.h"

#include <string.h>

cnb_lot_size cnb_lot_size_in(const cnb_district *district) {
    const cnb_district_type *type = district->brief.type;
    return (cnb_lot_size){cnb_lot_width(district->measures, type), cnb_lot_depth(district->measures, type)};
}

size_t cnb_take_lots(cnb_district *district, float width_m) {
    const size_t blocks = district->rows.blocks.count, frontages = district->frontage_first[blocks];
    size_t length_m = 0;
    for (size_t i = 0; i < frontages; i++)
        length_m += (size_t)(int32_t)(district->frontages[i].length_m + 1);
    const size_t most = 2 * frontages + (size_t)((float)length_m / width_m);
    district->lots = cnb_take_quads(district->arena, most);
    district->on_corner = CNB_TAKE(district->arena, uint8_t, most);
    district->lot_first = CNB_TAKE(district->arena, uint32_t, blocks + 1);
    if (district->lot_first)
        district->lot_first[0] = 0;
    return most;
}

static float side_m(const cnb_quads *quads, int side, size_t row) {
    const int next = (side + 1) % 4;
    return cnb_length((cnb_vec){quads->x[next][row] - quads->x[side][row], quads->y[next][row] - quads->y[side][row]});
}

/* What is left of a frontage between corners and bends may be too small for any building at that spacing. */
static void mark_scraps(size_t count, const cnb_quads *quads, float spacing_m, uint8_t *unfit) {
    for (size_t row = 0; row < count; row++) {
        const float width_m = 0.5f * (side_m(quads, 0, row) + side_m(quads, 2, row));
        const float depth_m = 0.5f * (side_m(quads, 1, row) + side_m(quads, 3, row));
        unfit[row] |= cnb_min(width_m, depth_m) < spacing_m + CNB_LEAST_FOOTPRINT_SIDE_M;
    }
}

static void mark_unfit_lots(const cnb_district *district, uint8_t *unfit) {
    const size_t count = district->rows.lots.count;
    const double spacing_m = district->measures->params->spacing_m;
    cnb_site site = district->site;
    if (site.blocked) {
        site.spacing_m = 1 / site.cells_a_metre;
        district->kernels->screen_lots(count, &district->lots, &site, unfit);
    } else {
        memset(unfit, 0, count);
    }
    if (spacing_m > 0)
        mark_scraps(count, &district->lots, (float)spacing_m, unfit);
}

static void drop_unfit_lots(cnb_district *district) {
    cnb_lots *lots = &district->rows.lots;
    const cnb_quads *quads = &district->lots;
    uint8_t *unfit = lots->use; /* which has no other meaning yet */
    mark_unfit_lots(district, unfit);
    size_t kept = 0, block = 0;
    for (size_t first = 0, end; first <= lots->count; first = end + 1) {
        const uint8_t *next = memchr(unfit + first, 1, lots->count - first);
        end = next ? (size_t)(next - unfit) : lots->count;
        for (; block <= district->rows.blocks.count && district->lot_first[block] <= end; block++)
            district->lot_first[block] -= (uint32_t)(first - kept);
        for (int c = 0; end > first && kept < first && c < 4; c++) {
            memmove(quads->x[c] + kept, quads->x[c] + first, (end - first) * sizeof(float));
            memmove(quads->y[c] + kept, quads->y[c] + first, (end - first) * sizeof(float));
        }
        memmove(district->on_corner + kept, district->on_corner + first, end - first);
        kept += end - first;
    }
}

bool cnb_cut_lots(cnb_district *district) {
    const cnb_lot_size size = cnb_lot_size_in(district);
    if (!(district->measures->params->lots == CNB_LOTS_STRIPS ? cnb_cut_strips(district, size)
                                                              : cnb_split_blocks(district, size)))
        return false;
    const size_t blocks = district->rows.blocks.count;
    cnb_take_table(district, CNB_LOTS, district->lot_first[blocks]);
    if (district->arena->failed)
        return false;

    cnb_lots *lots = &district->rows.lots;
    lots->count = district->lot_first[blocks];
    if (district->site.blocked || district->measures->params->spacing_m > 0)
        drop_unfit_lots(district);
    lots->count = district->lot_first[blocks];
    for (size_t b = 0, lot = 0; b < blocks; b++)
        for (; lot < district->lot_first[b + 1]; lot++)
            lots->block[lot] = (uint16_t)b;
    district->kernels->pack_lots(lots->count, &district->lots, district->brief.origin, lots);
    return true;
}
