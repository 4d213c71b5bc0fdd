/* Round numbers, and numbers as lettering that no locale changes. */
#pragma once

/* The nearest of 1, 2 or 5 times a power of ten that is at least, or at most, a positive value. */
double cnb_round_step_above(double value);
double cnb_round_step_below(double value);

typedef struct {
    char text[48];
} cnb_numeral;

/* With a decimal point and a true minus sign. */
cnb_numeral cnb_number(double value, int decimals);
/* With as many decimals as multiples of a round step need. */
cnb_numeral cnb_tick_number(double value, double step);
