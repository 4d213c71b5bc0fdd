#include "buildings/drafts.h"

/* The column of the 16 × 16 grid, with a zero between each of its bits and the next. */
static inline vuint spread_cell(const int32_t *world_mm, int32_t origin_mm, float reach_m) {
    const vfloat local_mm = vfloat_from((vint)((vuint)vint_load(world_mm) - (uint32_t)origin_mm));
    vuint cell = (vuint)vint_truncate(vfloat_clamp(local_mm * (0.008f / reach_m) + 8.0f, 0, 15));
    cell = (cell | cell << 2) & 0x33;
    return (cell | cell << 1) & 0x55;
}

void CNB_KERNEL(rank_buildings)(size_t count, const uint8_t *use, cnb_position origin, float reach_m,
                                const cnb_drafts *drafts) {
    const uint32_t exponent_of_512 = 127 + 9;
    const cnb_drafts out = *drafts;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vfloat height = vfloat_from((vint)(vuint_load(out.look + row) & 0xffff)) * 0.1f;
        const vfloat size = vfloat_max(draft_sides(&out, row).wider_m, height * vfloat_clamp(height * 0.05f, 1, 4));
        const vuint octave = exponent_of_512 - (vfloat_bits(vfloat_clamp(size, 8, 512)) >> 23);
        const vuint morton =
            spread_cell(out.x_mm + row, origin.x_mm, reach_m) | spread_cell(out.y_mm + row, origin.y_mm, reach_m) << 1;
        const vmask built = vuint_has(vuint_load_8(use + row), CNB_LOT_BUILT);
        vuint_store(out.sort_key + row,
                    vuint_select(built, octave << CNB_MORTON_BITS | morton, vuint_splat(CNB_EMPTY_SORT_KEY)));
    }
}

enum { X_WORD, Y_WORD, LOOK_WORD, FIRST_CORNER_WORD, SEAT_WORD = FIRST_CORNER_WORD + 4, WORDS };

/* The drafts that a vector of rows name, word by word. */
typedef struct {
    uint32_t words[WORDS][CNB_LANES];
} fetched;

/* Through memory, for the reason that cnb_fetch_pairs gives. */
static inline void fetch_drafts(const cnb_drafts *in, const uint32_t *lots, volatile fetched *out) {
    const uint32_t *seat = in->seat ? in->seat : in->look;
#pragma GCC unroll 16
    for (int lane = 0; lane < CNB_LANES; lane++) {
        const size_t lot = lots[lane];
        out->words[X_WORD][lane] = (uint32_t)in->x_mm[lot];
        out->words[Y_WORD][lane] = (uint32_t)in->y_mm[lot];
        out->words[LOOK_WORD][lane] = in->look[lot];
        for (int c = 0; c < 4; c++)
            out->words[FIRST_CORNER_WORD + c][lane] = in->corner[c][lot];
        out->words[SEAT_WORD][lane] = seat[lot];
    }
}

void CNB_KERNEL(gather_buildings)(const cnb_drafts *drafts, const cnb_style_menu *menu, cnb_height_code code,
                                  uint32_t seed, const cnb_buildings *rows) {
    const cnb_drafts in = *drafts;
    const cnb_buildings out = *rows;
    fetched both[2];
    fetch_drafts(&in, out.lot, &both[0]);
    for (size_t row = 0; row < out.count; row += CNB_LANES) {
        const fetched *own = &both[row / CNB_LANES % 2];
        if (row + CNB_LANES < out.count)
            fetch_drafts(&in, out.lot + row + CNB_LANES, &both[1 - row / CNB_LANES % 2]);
        vint_store(out.x_mm + row, (vint)vuint_load(own->words[X_WORD]));
        vint_store(out.y_mm + row, (vint)vuint_load(own->words[Y_WORD]));
        const vuint seat = in.seat ? vuint_load(own->words[SEAT_WORD]) : vuint_splat(0);
        vint_store(out.z_mm + row, (vint)(seat & 0xffff) * code.step_mm + code.base_mm);
        vuint_store_8(out.plinth_dm + row, seat >> 16);
        for (int c = 0; c < 4; c++) {
            const vuint corner = vuint_load(own->words[FIRST_CORNER_WORD + c]);
            vint_store_16(out.dx_cm[c] + row, (vint)corner);
            vint_store_16(out.dy_cm[c] + row, (vint)(corner >> 16));
        }
        const vuint look = vuint_load(own->words[LOOK_WORD]), entry = vuint_gather(menu->entries, look >> 24);
        vuint_store_16(out.height_dm + row, look);
        vuint_store_8(out.floors + row, look >> 16);
        vuint_store_8(out.style + row, entry);
        vuint_store_8(out.form + row, entry >> 8);
        vuint_store(out.seed + row, vuint_hash(vuint_load(out.lot + row) + seed));
    }
}
