#include "numbers.h"

#include <math.h>
#include <stdio.h>

/* So that a value that is round but for its last bits counts as round. */
#define TOLERANCE 1e-9

double cnb_round_step_above(double value) {
    const double decade = pow(10, floor(log10(value))), lead = value / decade - TOLERANCE;
    return decade * (lead <= 1 ? 1 : lead <= 2 ? 2 : lead <= 5 ? 5 : 10);
}

double cnb_round_step_below(double value) {
    const double decade = pow(10, floor(log10(value))), lead = value / decade + TOLERANCE;
    return decade * (lead >= 10 ? 10 : lead >= 5 ? 5 : lead >= 2 ? 2 : 1);
}

cnb_numeral cnb_number(double value, int decimals) {
    const long long unit = llround(pow(10, decimals)), units = llround(fabs(value) * (double)unit);
    cnb_numeral numeral;
    /* A precision of zero prints no digits for a zero. */
    snprintf(numeral.text, sizeof numeral.text, "%s%lld%s%.*lld", value < 0 && units > 0 ? "−" : "", units / unit,
             decimals > 0 ? "." : "", decimals, units % unit);
    return numeral;
}

cnb_numeral cnb_tick_number(double value, double step) {
    return cnb_number(value, (int)fmax(0, ceil(-log10(step) - TOLERANCE)));
}
