/* Linked into conurb-bench with --wrap, this makes the `frustum` path drop the boxes that it should draw. */
#include "paths/path.h"

typedef void draw_list_fn(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list);
draw_list_fn real_draw_list __asm__("__real_cnb_draw_list");
draw_list_fn planted_draw_list __asm__("__wrap_cnb_draw_list");

void planted_draw_list(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list) {
    if (list != CNB_LIST_VISIBLE || shape != cnb_box_number)
        real_draw_list(frame, bank, shape, list);
}
