/* Krüger's series, to the fourth power of the third flattening. */
#include "globe.h"

#include <complex.h>
#include <math.h>

#define N (1 / (2 * 298.257223563 - 1))
#define N2 (N * N)
#define N3 (N2 * N)
#define N4 (N2 * N2)
#define RADIUS_MM (6378137e3 / (1 + N) * (1 + N2 / 4 + N4 / 64))
#define DEGREES (180 / M_PI)

/* Each holds the weights of sin 2a, sin 4a, sin 6a and sin 8a in the step from one kind of latitude to another. */
enum { TERMS = 4 };
static const double geodetic_to_rectifying[TERMS] = {-3 * N / 2 + 9 * N3 / 16, 15 * N2 / 16 - 15 * N4 / 32,
                                                     -35 * N3 / 48, 315 * N4 / 512};
static const double rectifying_to_conformal[TERMS] = {-N / 2 + 2 * N2 / 3 - 37 * N3 / 96 + N4 / 360,
                                                      -N2 / 48 - N3 / 15 + 437 * N4 / 1440,
                                                      -17 * N3 / 480 + 37 * N4 / 840, -4397 * N4 / 161280};
static const double conformal_to_geodetic[TERMS] = {2 * N - 2 * N2 / 3 - 2 * N3 + 116 * N4 / 45,
                                                    7 * N2 / 3 - 8 * N3 / 5 - 227 * N4 / 45,
                                                    56 * N3 / 15 - 136 * N4 / 35, 4279 * N4 / 630};

/* Clenshaw's summation, from sin 2a and cos 2a. */
static inline double complex sum_sines(const double weights[TERMS], double complex sine, double complex cosine) {
    const double complex twice = 2 * cosine, third = weights[2] + twice * weights[3];
    const double complex second = weights[1] + twice * third - weights[3];
    return sine * (weights[0] + twice * second - third);
}

cnb_globe cnb_globe_of(const cnb_world *world) {
    const double latitude = world->latitude_e7[0] / 1e7 / DEGREES;
    return (cnb_globe){world->longitude_e7[0] / 1e7,
                       latitude + creal(sum_sines(geodetic_to_rectifying, sin(2 * latitude), cos(2 * latitude)))};
}

cnb_place cnb_place_at(const cnb_globe *globe, double x_mm, double y_mm) {
    const double north = globe->rectifying + y_mm * (1 / RADIUS_MM), east = x_mm * (1 / RADIUS_MM);
    const double sine = sin(2 * north), cosine = cos(2 * north), growth = exp(2 * east), decay = 1 / growth;
    const double even = (growth + decay) / 2, odd = (growth - decay) / 2;
    const double complex step =
        sum_sines(rectifying_to_conformal, sine * even + cosine * odd * I, cosine * even - sine * odd * I);

    /* The point on the conformal sphere, as a vector of any length. */
    const double sphere_north = north + creal(step), stretch = exp(east + cimag(step));
    const double up = sin(sphere_north), out = cos(sphere_north), across = (stretch - 1 / stretch) / 2;
    const double level = sqrt(out * out + across * across), scale = 1 / (level * level + up * up);
    const double latitude = atan(up / level) + creal(sum_sines(conformal_to_geodetic, 2 * up * level * scale,
                                                               (level * level - up * up) * scale));
    return (cnb_place){globe->longitude + DEGREES * (out > 0 ? atan(across / out) : atan2(across, out)),
                       DEGREES * latitude};
}

double cnb_pole_y_mm(const cnb_globe *globe, int side) {
    return (side * M_PI / 2 - globe->rectifying) * RADIUS_MM;
}
