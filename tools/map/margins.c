/* Lengths here are those of a map of the default size, and are scaled as they are used. */
#include "layout.h"
#include "legend.h"
#include "numbers.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { TICK = 7, LEAST_TICK_GAP = 100, LEGEND_GAP = 50, SCALE_BAR_ROOM = 64, MOST_SCALE_BAR = 215, EDGE = 24 };

/* Pixels beyond the panel, so that a region's round edge has its tick however the panel was rounded. */
#define TICK_SLACK 0.501

/* Lettering that might not fit, such as a name that the user chose. */
static void print_fitted(const cnb_map_sheet *sheet, cnb_lettering lettering, char *text, cnb_press *press) {
    const int room = sheet->layout.width - cnb_scaled(sheet, EDGE) - lettering.x;
    cnb_text_shorten(text, lettering.weight, lettering.size, (float)room);
    press->text(press, lettering, text);
}

static void print_title(const cnb_map_sheet *sheet, cnb_press *press) {
    const cnb_params *params = &sheet->city->params;
    const int left = sheet->layout.panel.left, top = sheet->block.top;
    press->text(press,
                (cnb_lettering){left, top + cnb_scaled(sheet, 56), cnb_scaled(sheet, 32), .colour = CNB_LETTERING,
                                .weight = CNB_BOLD},
                sheet->layer->title);
    char text[CNB_LABEL_CAPACITY], count[48] = "land alone";
    if (sheet->city->tables.districts.count > 0)
        snprintf(count, sizeof count, "%zu buildings", cnb_city_rows(sheet->city, CNB_BUILDINGS));
    snprintf(text, sizeof text, "%s · seed %" PRIu64 " · %s", cnb_presets[params->preset].name, params->seed, count);
    print_fitted(sheet,
                 (cnb_lettering){left, top + cnb_scaled(sheet, 86), cnb_scaled(sheet, 19), .colour = CNB_SMALL_PRINT},
                 text, press);
}

static void print_footer(const cnb_map_sheet *sheet, cnb_press *press) {
    const cnb_world *world = &sheet->city->tables.world;
    const double latitude = world->latitude_e7[0] / 1e7, longitude = world->longitude_e7[0] / 1e7;
    const char *ground = sheet->city->params.elevation, *slash = strrchr(ground, '/');
    char text[CNB_VALUE_CAPACITY + CNB_LABEL_CAPACITY];
    snprintf(text, sizeof text, "Origin %s° %c, %s° %c · transverse Mercator%s%s", cnb_number(fabs(latitude), 5).text,
             latitude < 0 ? 'S' : 'N', cnb_number(fabs(longitude), 5).text, longitude < 0 ? 'W' : 'E',
             ground[0] ? " · ground from " : "", slash ? slash + 1 : ground);
    print_fitted(sheet,
                 (cnb_lettering){sheet->layout.panel.left,
                                 sheet->block.top + sheet->block.height - cnb_scaled(sheet, EDGE),
                                 cnb_scaled(sheet, CNB_LETTER_SIZE - 2), .colour = CNB_SMALL_PRINT},
                 text, press);
}

static void print_border(const cnb_map_sheet *sheet, cnb_press *press) {
    const int rule = cnb_scaled(sheet, 1);
    const cnb_pixel_box outer = cnb_pixel_box_grown(sheet->layout.panel, rule);
    for (int far = 0; far < 2; far++) {
        press->box(press, (cnb_pixel_box){outer.left, outer.top + far * (outer.height - rule), outer.width, rule},
                   CNB_LETTERING);
        press->box(press, (cnb_pixel_box){outer.left + far * (outer.width - rule), outer.top, rule, outer.height},
                   CNB_LETTERING);
    }
}

/* Multiples of a step. */
typedef struct {
    long first, last;
    double step_m;
} tick_range;

/* The step is the same on both axes, but an axis that is too short for any tick gets one at a finer step. */
static tick_range ticks_between(const cnb_map_sheet *sheet, double low_m, double high_m) {
    const double from = low_m - TICK_SLACK * sheet->layout.metres_a_pixel,
                 to = high_m + TICK_SLACK * sheet->layout.metres_a_pixel;
    const double step = cnb_round_step_above(cnb_scaled(sheet, LEAST_TICK_GAP) * sheet->layout.metres_a_pixel);
    const tick_range ticks = {lround(ceil(from / step)), lround(floor(to / step)), step};
    const double finer = cnb_round_step_below(to - from);
    const long middle = lround((from + to) / 2 / finer);
    return ticks.first <= ticks.last ? ticks : (tick_range){middle, middle, finer};
}

/* Where a rule begins that is centred on a distance along the panel. */
static int rule_at(const cnb_map_sheet *sheet, double distance_m) {
    return (int)floor(distance_m / sheet->layout.metres_a_pixel - 0.5 * cnb_scaled(sheet, 1) + 0.5);
}

static void print_x_axis(const cnb_map_sheet *sheet, cnb_press *press) {
    const cnb_pixel_box panel = sheet->layout.panel;
    const cnb_extent region = sheet->layout.region;
    const int rule = cnb_scaled(sheet, 1), tick = cnb_scaled(sheet, TICK), bottom = panel.top + panel.height;
    const tick_range ticks = ticks_between(sheet, region.west, region.east);
    for (long i = ticks.first; i <= ticks.last; i++) {
        const double at_m = (double)i * ticks.step_m;
        const int x = panel.left + rule_at(sheet, at_m - region.west);
        press->box(press, (cnb_pixel_box){x, panel.top - tick, rule, tick}, CNB_LETTERING);
        press->box(press, (cnb_pixel_box){x, bottom, rule, tick}, CNB_LETTERING);
        press->text(press, cnb_lettering_beside(sheet, x + rule / 2, bottom + cnb_scaled(sheet, 22), CNB_ABOUT_MIDDLE),
                    cnb_tick_number(at_m, ticks.step_m).text);
    }
    cnb_lettering name =
        cnb_lettering_beside(sheet, panel.left + panel.width / 2, bottom + cnb_scaled(sheet, 50), CNB_ABOUT_MIDDLE);
    name.colour = CNB_SMALL_PRINT;
    press->text(press, name, "x, metres east");
}

static void print_y_axis(const cnb_map_sheet *sheet, cnb_press *press) {
    const cnb_pixel_box panel = sheet->layout.panel;
    const cnb_extent region = sheet->layout.region;
    const int rule = cnb_scaled(sheet, 1), tick = cnb_scaled(sheet, TICK), end = panel.left - cnb_scaled(sheet, 12);
    const int size = cnb_scaled(sheet, CNB_LETTER_SIZE);
    const tick_range ticks = ticks_between(sheet, region.south, region.north);
    float widest = 0;
    for (long i = ticks.first; i <= ticks.last; i++) {
        const double at_m = (double)i * ticks.step_m;
        const int y = panel.top + rule_at(sheet, region.north - at_m);
        const cnb_numeral number = cnb_tick_number(at_m, ticks.step_m);
        press->box(press, (cnb_pixel_box){panel.left - tick, y, tick, rule}, CNB_LETTERING);
        press->box(press, (cnb_pixel_box){panel.left + panel.width, y, tick, rule}, CNB_LETTERING);
        press->text(press, cnb_lettering_beside(sheet, end, y + rule / 2, CNB_UP_TO_END), number.text);
        widest = cnb_most(widest, cnb_text_width(number.text, CNB_REGULAR, size));
    }
    press->text(press,
                (cnb_lettering){end - (int)widest - cnb_scaled(sheet, 13), panel.top + panel.height / 2, size,
                                CNB_ABOUT_MIDDLE, CNB_SMALL_PRINT, .reads_upward = true},
                "y, metres north");
}

static void print_scale_bar(const cnb_map_sheet *sheet, int left, int top, cnb_press *press) {
    const double length_m = cnb_round_step_below(cnb_scaled(sheet, MOST_SCALE_BAR) * sheet->layout.metres_a_pixel);
    const double pixels = length_m / sheet->layout.metres_a_pixel;
    const int parts = (int)lround(length_m / cnb_round_step_below(length_m / 4)), rule = cnb_scaled(sheet, 1);
    const cnb_pixel_box bar = {left, top + cnb_scaled(sheet, 26), (int)lround(pixels), cnb_scaled(sheet, 9)};
    press->box(press, bar, CNB_LETTERING);
    for (int part = 1; part < parts; part += 2) {
        const int from = (int)lround(pixels * part / parts);
        const int to = (int)fmin(round(pixels * (part + 1) / parts), bar.width - rule);
        press->box(press, (cnb_pixel_box){left + from, bar.top + rule, to - from, bar.height - 2 * rule}, CNB_PAPER);
    }
    const double shown = length_m >= 1000 ? length_m / 1000 : length_m;
    char label[CNB_LABEL_CAPACITY];
    snprintf(label, sizeof label, "%s %s", cnb_tick_number(shown, shown).text, length_m >= 1000 ? "km" : "m");
    const int middle = bar.top + bar.height + cnb_scaled(sheet, 15);
    press->text(press, cnb_lettering_beside(sheet, left, middle, CNB_ABOUT_MIDDLE), "0");
    press->text(press, cnb_lettering_beside(sheet, left + bar.width, middle, CNB_ABOUT_MIDDLE), label);
}

void cnb_print_margins(const cnb_map_sheet *sheet, cnb_press *press) {
    const cnb_pixel_box panel = sheet->layout.panel;
    const int left = panel.left + panel.width + cnb_scaled(sheet, LEGEND_GAP), top = panel.top - cnb_scaled(sheet, 8);
    const int bottom = sheet->block.top + sheet->block.height - cnb_scaled(sheet, 2 * EDGE + SCALE_BAR_ROOM);
    print_title(sheet, press);
    print_border(sheet, press);
    print_x_axis(sheet, press);
    print_y_axis(sheet, press);
    const cnb_pixel_box room = {left, top, cnb_scaled(sheet, CNB_RIGHT_MARGIN - LEGEND_GAP), bottom - top};
    print_scale_bar(sheet, left, cnb_print_legend(sheet, room, press), press);
    print_footer(sheet, press);
}
