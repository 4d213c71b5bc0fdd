/* The places of the Sun, the Moon and the stars, through ERFA. */
#include <conurb/sky.h>

#include <erfa.h>
#include <erfam.h>
#include <math.h>

#define JULIAN_1970 2440587.5
/* Terrestrial Time's lead over UTC in the 2020s. An error of a minute moves the Moon by 0.01 degrees. */
#define TT_LEAD_DAYS (69.2 / ERFA_DAYSEC)
#define SUN_RADIUS_M 6.957e8
#define MOON_RADIUS_M 1.7374e6

/* From J2000 to the Earth's own axes. UTC stands for UT1, which is within a second of it. */
static void earth_turn(double days, double turn[3][3]) {
    eraC2t00b(JULIAN_1970, days + TT_LEAD_DAYS, JULIAN_1970, days, 0, 0, turn);
}

/* From the Earth's centre, in au. */
static void find_sun(double days, double place[3]) {
    double from_sun[2][3], from_barycentre[2][3];
    eraEpv00(JULIAN_1970, days + TT_LEAD_DAYS, from_sun, from_barycentre);
    eraSxp(-1, from_sun[0], place);
}

/* Mean solar time, corrected by where the Sun then is. What is left over is under a second. */
static double utc_of_solar_time(double solar_days, double longitude) {
    const double mean_days = solar_days - longitude / ERFA_D2PI;
    double turn[3][3], sun[3];
    earth_turn(mean_days, turn);
    find_sun(mean_days, sun);
    eraRxp(turn, sun, sun);
    const double hour_angle = longitude - atan2(sun[1], sun[0]);
    return mean_days + eraAnpm(ERFA_D2PI * (solar_days - 0.5) - hour_angle) / ERFA_D2PI;
}

/* `place_au` is from the Earth's centre; `observer_m` is too, but on the local axes. */
static cnb_orb orb_at(cnb_heavens *heavens, double place_au[3], double observer_m[3], double radius_m) {
    double local_m[3], range_m;
    cnb_orb orb;
    eraRxp(heavens->from_stars, place_au, local_m);
    eraSxp(ERFA_DAU, local_m, local_m);
    eraPmp(local_m, observer_m, local_m);
    eraPn(local_m, &range_m, orb.way);
    orb.radius = asin(radius_m / range_m);
    return orb;
}

cnb_heavens cnb_heavens_at(cnb_moment moment, double later_s, double latitude_deg, double longitude_deg) {
    const double latitude = latitude_deg * ERFA_DD2R, longitude = longitude_deg * ERFA_DD2R;
    const double stated_days = moment.day + 0.001 * moment.millisecond / ERFA_DAYSEC;
    cnb_heavens heavens = {.days = later_s / ERFA_DAYSEC};
    heavens.days += moment.clock == CNB_BY_UTC ? stated_days : utc_of_solar_time(stated_days, longitude);

    double turn[3][3], to_local[3][3], observer_m[3], sun[3], moon[2][3];
    eraIr(to_local);
    eraRz(longitude + M_PI / 2, to_local);
    eraRx(M_PI / 2 - latitude, to_local);
    earth_turn(heavens.days, turn);
    eraRxr(to_local, turn, heavens.from_stars);
    eraGd2gc(ERFA_WGS84, longitude, latitude, 0, observer_m);
    eraRxp(to_local, observer_m, observer_m);

    find_sun(heavens.days, sun);
    eraMoon98(JULIAN_1970, heavens.days + TT_LEAD_DAYS, moon);
    heavens.sun = orb_at(&heavens, sun, observer_m, SUN_RADIUS_M);
    heavens.moon = orb_at(&heavens, moon[0], observer_m, MOON_RADIUS_M);
    return heavens;
}

void cnb_star_way(const cnb_heavens *heavens, cnb_star star, double way[3]) {
    cnb_heavens copy = *heavens; /* ERFA takes nothing as const */
    eraS2c(star.right_ascension, star.declination, way);
    eraRxp(copy.from_stars, way, way);
}

double cnb_moon_lit_share(const cnb_heavens *heavens) {
    cnb_heavens copy = *heavens;
    return 0.5 - 0.5 * eraPdp(copy.sun.way, copy.moon.way);
}

cnb_sky_place cnb_sky_place_of(const double way[3]) {
    return (cnb_sky_place){atan2(way[2], hypot(way[0], way[1])) * ERFA_DR2D, eraAnp(atan2(way[0], way[1])) * ERFA_DR2D};
}
