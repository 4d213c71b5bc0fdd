#include "sky/palette.h"

#include <conurb/names.h>

#include <math.h>

/* Chosen by eye, each as a photographer would expose it: noon is some 40 times as bright as midnight, not a million.
 * The rows are the zenith and the low sky; the horizon and the aureole; the light from above and from the side; and
 * the light of the Sun and of clouds. */
/* clang-format off */
static const struct {
    double altitude_deg;
    double colours[CNB_SKY_COLOURS][3];
} stages[] = {
    {-18, {{0.0016, 0.0038, 0.0125}, {0.004, 0.012, 0.034}, {0.004, 0.012, 0.034},
           {0.009, 0.019, 0.042}, {0.009, 0.019, 0.042}, {0, 0, 0},
           {0.017, 0.027, 0.060}, {0, 0, 0},
           {0, 0, 0}, {0.006, 0.009, 0.02}}},
    {-12, {{0.003, 0.007, 0.026}, {0.006, 0.017, 0.054}, {0.014, 0.040, 0.105},
           {0.012, 0.024, 0.058}, {0.075, 0.075, 0.095}, {0, 0, 0},
           {0.032, 0.050, 0.115}, {0.008, 0.014, 0.03},
           {0, 0, 0}, {0.01, 0.016, 0.04}}},
    {-7, {{0.009, 0.026, 0.100}, {0.024, 0.050, 0.150}, {0.10, 0.19, 0.36},
          {0.034, 0.052, 0.125}, {0.62, 0.25, 0.09}, {0, 0, 0},
          {0.080, 0.120, 0.270}, {0.07, 0.07, 0.09},
          {0, 0, 0}, {0.075, 0.06, 0.12}}},
    {-3, {{0.026, 0.065, 0.200}, {0.20, 0.17, 0.30}, {0.40, 0.42, 0.48},
          {0.085, 0.115, 0.225}, {1.25, 0.40, 0.09}, {0.25, 0.12, 0.02},
          {0.185, 0.230, 0.430}, {0.24, 0.16, 0.13},
          {0, 0, 0}, {0.80, 0.25, 0.22}}},
    {0, {{0.045, 0.110, 0.290}, {0.36, 0.30, 0.41}, {0.54, 0.47, 0.45},
         {0.22, 0.22, 0.34}, {1.30, 0.40, 0.09}, {0.8, 0.26, 0.04},
         {0.280, 0.320, 0.520}, {0.30, 0.19, 0.12},
         {1.70, 0.50, 0.13}, {1.15, 0.46, 0.26}}},
    {3, {{0.055, 0.140, 0.360}, {0.32, 0.39, 0.53}, {0.56, 0.54, 0.52},
         {0.50, 0.40, 0.42}, {1.25, 0.55, 0.17}, {1.1, 0.50, 0.11},
         {0.310, 0.360, 0.550}, {0.24, 0.17, 0.11},
         {2.90, 1.32, 0.46}, {1.20, 0.76, 0.46}}},
    {9, {{0.060, 0.170, 0.460}, {0.25, 0.43, 0.70}, {0.48, 0.57, 0.68},
         {0.55, 0.61, 0.71}, {1.15, 0.82, 0.46}, {1.2, 0.78, 0.34},
         {0.275, 0.345, 0.520}, {0.16, 0.14, 0.11},
         {3.10, 2.10, 1.12}, {1.25, 1.04, 0.82}}},
    {20, {{0.060, 0.185, 0.540}, {0.21, 0.44, 0.86}, {0.40, 0.61, 0.94},
          {0.54, 0.68, 0.88}, {0.88, 0.90, 0.92}, {1.1, 1.0, 0.80},
          {0.205, 0.275, 0.425}, {0.10, 0.10, 0.10},
          {2.45, 2.06, 1.52}, {1.6, 1.52, 1.42}}},
    {35, {{0.060, 0.190, 0.570}, {0.20, 0.44, 0.90}, {0.34, 0.57, 0.98},
          {0.52, 0.69, 0.94}, {0.74, 0.85, 1.00}, {1.0, 0.95, 0.82},
          {0.175, 0.240, 0.370}, {0.07, 0.075, 0.08},
          {1.92, 1.72, 1.42}, {1.7, 1.7, 1.68}}},
    {70, {{0.060, 0.190, 0.570}, {0.21, 0.45, 0.90}, {0.28, 0.52, 0.95},
          {0.54, 0.70, 0.94}, {0.66, 0.79, 0.98}, {0.9, 0.88, 0.80},
          {0.175, 0.235, 0.355}, {0.04, 0.045, 0.05},
          {1.38, 1.28, 1.11}, {1.7, 1.7, 1.7}}},
};
/* clang-format on */

/* Blends square roots, so that light fades at a pace that looks even. */
static float blend(double from, double to, double share) {
    const double root = sqrt(from) + share * (sqrt(to) - sqrt(from));
    return (float)(root * root);
}

cnb_sky_palette cnb_sky_palette_at(double sun_altitude_deg) {
    size_t high = 1;
    while (high + 1 < CNB_COUNT_OF(stages) && stages[high].altitude_deg < sun_altitude_deg)
        high++;
    const double low_deg = stages[high - 1].altitude_deg;
    const double share = fmin(fmax((sun_altitude_deg - low_deg) / (stages[high].altitude_deg - low_deg), 0), 1);
    cnb_sky_palette palette;
    for (int colour = 0; colour < CNB_SKY_COLOURS; colour++)
        for (int channel = 0; channel < 3; channel++)
            palette.colours[colour][channel] =
                blend(stages[high - 1].colours[colour][channel], stages[high].colours[colour][channel], share);
    return palette;
}
