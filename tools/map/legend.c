#include "legend.h"

#include "numbers.h"

#include <stdio.h>

/* On a map of the default size. */
enum { ROW = 30, SWATCH_WIDE = 36, SWATCH_HIGH = 20, LABEL_INDENT = 50, GAUGE_STEP = 36, LEAST_LABEL_GAP = 20 };

#define SWATCH_BORDER 0x8a8f96u
/* Behind a hairline that would not show on paper. */
#define HAIRLINE_GROUND 0x66705cu

static void add_key(cnb_map_sheet *sheet, cnb_map_key key, const char *label) {
    snprintf(key.label, sizeof key.label, "%s", label);
    if (sheet->key_count < CNB_MOST_KEYS)
        sheet->keys[sheet->key_count++] = key;
}

void cnb_key_text(cnb_map_sheet *sheet, cnb_key_kind kind, const char *label) {
    add_key(sheet, (cnb_map_key){kind}, label);
}

void cnb_key_area(cnb_map_sheet *sheet, const char *label, cnb_colour colour, cnb_colour edge) {
    add_key(sheet, (cnb_map_key){CNB_KEY_AREA, .colour = colour, .edge = edge}, label);
}

void cnb_key_line(cnb_map_sheet *sheet, const char *label, cnb_colour colour, cnb_colour edge) {
    add_key(sheet, (cnb_map_key){CNB_KEY_LINE, .colour = colour, .edge = edge}, label);
}

void cnb_key_hairline(cnb_map_sheet *sheet, const char *label, cnb_colour colour) {
    add_key(sheet, (cnb_map_key){CNB_KEY_HAIRLINE, .colour = colour}, label);
}

void cnb_key_gauge(cnb_map_sheet *sheet, const char *heading, const cnb_gauge *gauge) {
    cnb_key_text(sheet, CNB_KEY_HEADING, heading);
    add_key(sheet, (cnb_map_key){CNB_KEY_GAUGE, .gauge = gauge}, "");
}

static cnb_pixel_box swatch_in(const cnb_map_sheet *sheet, cnb_pixel_box row, int height) {
    return (cnb_pixel_box){row.left, row.top + (row.height - height) / 2, cnb_scaled(sheet, SWATCH_WIDE), height};
}

static cnb_lettering label_in(const cnb_map_sheet *sheet, cnb_pixel_box row, int indent) {
    return cnb_lettering_beside(sheet, row.left + indent, row.top + row.height / 2, CNB_FROM_START);
}

static void print_heading(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    cnb_lettering lettering = label_in(sheet, row, 0);
    lettering.weight = CNB_BOLD;
    press->text(press, lettering, key->label);
}

static void print_note(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    cnb_lettering lettering = label_in(sheet, row, 0);
    lettering.colour = CNB_SMALL_PRINT;
    lettering.size = cnb_scaled(sheet, CNB_LETTER_SIZE - 2);
    press->text(press, lettering, key->label);
}

static void print_label(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    const int indent = cnb_scaled(sheet, LABEL_INDENT);
    const cnb_lettering lettering = label_in(sheet, row, indent);
    cnb_map_key shown = *key;
    cnb_text_shorten(shown.label, lettering.weight, lettering.size, (float)(row.width - indent));
    press->text(press, lettering, shown.label);
}

static void print_area(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    const cnb_pixel_box swatch = swatch_in(sheet, row, cnb_scaled(sheet, SWATCH_HIGH));
    press->box(press, swatch, SWATCH_BORDER);
    press->box(press, cnb_pixel_box_grown(swatch, -cnb_scaled(sheet, 1)), key->edge);
    if (key->colour != key->edge)
        press->box(press, cnb_pixel_box_grown(swatch, -cnb_scaled(sheet, 6)), key->colour);
    print_label(sheet, key, row, press);
}

static void print_line(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    const int core = cnb_scaled(sheet, 4), edge = cnb_scaled(sheet, key->edge == sheet->colours.bridge ? 3 : 1);
    press->box(press, swatch_in(sheet, row, core + 2 * edge), key->edge);
    press->box(press, swatch_in(sheet, row, core), key->colour);
    print_label(sheet, key, row, press);
}

static void print_hairline(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    if (cnb_ink_lightness(cnb_ink_of(key->colour)) > 200)
        press->box(press, swatch_in(sheet, row, cnb_scaled(sheet, SWATCH_HIGH)), HAIRLINE_GROUND);
    press->box(press, swatch_in(sheet, row, cnb_scaled(sheet, 1)), key->colour);
    print_label(sheet, key, row, press);
}

static void print_gauge(const cnb_map_sheet *sheet, const cnb_map_key *key, cnb_pixel_box row, cnb_press *press) {
    const cnb_gauge *gauge = key->gauge;
    const int rule = cnb_scaled(sheet, 1), steps = cnb_gauge_steps(gauge);
    const cnb_pixel_box bar = {row.left + rule, row.top + cnb_scaled(sheet, 0.4 * ROW),
                               cnb_scaled(sheet, SWATCH_WIDE) - 2 * rule, row.height - cnb_scaled(sheet, ROW)};
    press->box(press, cnb_pixel_box_grown(bar, rule), SWATCH_BORDER);
    press->gradient(press, bar, &gauge->gradient);
    const int labelled = bar.height >= steps * cnb_scaled(sheet, LEAST_LABEL_GAP) ? 1 : 2;
    for (int step = 0; step <= steps; step++) {
        const int y = bar.top + (bar.height - 1) * (steps - step) / steps;
        press->box(press, (cnb_pixel_box){bar.left + bar.width, y - rule / 2, cnb_scaled(sheet, 7), rule},
                   CNB_LETTERING);
        if (step % labelled == 0)
            press->text(
                press, cnb_lettering_beside(sheet, row.left + cnb_scaled(sheet, LABEL_INDENT), y, CNB_FROM_START),
                cnb_tick_number((gauge->counts_down ? -1 : 1) * (gauge->low + step * gauge->step), gauge->step).text);
    }
}

static void (*const printers[CNB_KEY_KIND_COUNT])(const cnb_map_sheet *, const cnb_map_key *, cnb_pixel_box,
                                                  cnb_press *) = {
    [CNB_KEY_HEADING] = print_heading,   [CNB_KEY_AREA] = print_area,   [CNB_KEY_LINE] = print_line,
    [CNB_KEY_HAIRLINE] = print_hairline, [CNB_KEY_GAUGE] = print_gauge, [CNB_KEY_NOTE] = print_note};

int cnb_print_legend(const cnb_map_sheet *sheet, cnb_pixel_box room, cnb_press *press) {
    const int row_high = (int)fmin(cnb_scaled(sheet, ROW), room.height / (double)sheet->key_count);
    int steps = 0;
    for (size_t i = 0; i < sheet->key_count; i++)
        steps += sheet->keys[i].gauge ? cnb_gauge_steps(sheet->keys[i].gauge) : 0;
    const int step_high =
        (int)fmin(cnb_scaled(sheet, GAUGE_STEP), (room.height - row_high * (int)sheet->key_count) / fmax(steps, 1));
    cnb_pixel_box row = room;
    for (const cnb_map_key *key = sheet->keys; key < sheet->keys + sheet->key_count; key++) {
        row.height = row_high + (key->gauge ? step_high * cnb_gauge_steps(key->gauge) : 0);
        printers[key->kind](sheet, key, row, press);
        row.top += row.height;
    }
    return row.top;
}
