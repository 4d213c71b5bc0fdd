#include "paths/path.h"

/* Surfaces go a cluster at a time: they are the stage, and the buildings are what is being measured. */
static void draw_each(cnb_frame *frame, const cnb_bank *bank, uint32_t shape) {
    cnb_use_list(frame, bank, shape, CNB_LIST_ALL);
    for (uint32_t entry = 0; entry < bank->list_length[shape]; entry++) {
        const uint32_t count = bank->part_count[shape][entry],
                       step = cnb_shapes[shape]->pass == CNB_PASS_BUILDINGS ? 1 : count;
        for (uint32_t part = 0; part < count; part += step)
            cnb_draw_parts(frame, shape, entry, part, step);
    }
}

static void draw_all(cnb_frame *frame, const cnb_bank *bank, uint32_t shape) {
    cnb_draw_list(frame, bank, shape, CNB_LIST_ALL);
}

static void draw_visible(cnb_frame *frame, const cnb_bank *bank, uint32_t shape) {
    cnb_draw_list(frame, bank, shape, CNB_LIST_VISIBLE);
}

const cnb_render_path cnb_render_paths[] = {
    {"direct", "A draw call for each part of a building, with no culling: the baseline.", NULL, draw_each},
    {"instanced", "An indirect instanced draw for each shape, with no culling.", NULL, draw_all},
    {"frustum", "A compute pass culls clusters of 64 and writes the indirect draws.", &cnb_frustum_comp, draw_visible},
};
_Static_assert(CNB_COUNT_OF(cnb_render_paths) <= CNB_MAX_PATHS, "raise CNB_MAX_PATHS");

cnb_names cnb_render_path_names(void) {
    return (cnb_names)CNB_NAMES_OF(cnb_render_paths, CNB_COUNT_OF(cnb_render_paths));
}

const char *cnb_render_path_help(size_t path) {
    return cnb_render_paths[path].help;
}
