#include "sky/light.h"

#include "sky/palette.h"

#include <conurb/land.h>

#include <cglm/cglm.h>

/* The Sun's altitudes, in degrees, at which things happen. */
#define LIGHTS_START 3.0
#define LIGHTS_ALL_ON (-6.0)
#define SUN_GONE (-0.5)
#define TWILIGHT_ENDS (-18.0)

#define THICKEST_FOG_PER_M (1.0 / 600)
#define CLOUD_KM_PER_S (1.0 / 144)
#define WAVE_M_PER_S 1.5

/* From 0 at `from` to 1 at `to`, either of which may be the greater. */
static float ramp(double from, double to, double value) {
    return glm_smooth((float)fmin(fmax((value - from) / (to - from), 0), 1));
}

static void narrow(const double from[3], float to[3]) {
    for (int axis = 0; axis < 3; axis++)
        to[axis] = (float)from[axis];
}

static void tint(float colour[3], vec3 by, float share) {
    for (int channel = 0; channel < 3; channel++)
        colour[channel] *= glm_lerp(1, by[channel], share);
}

/* How much of a high full Moon's light there is. A crescent gives far more than its due, as to an eye used to it. */
static float moon_strength(const cnb_heavens *heavens, double sun_deg) {
    return (float)sqrt(fmax(cnb_moon_lit_share(heavens), 0)) *
           ramp(0, 12, cnb_sky_place_of(heavens->moon.way).altitude_deg) * ramp(-4, -10, sun_deg);
}

static void add_moonlit_air(float strength, cnb_sky_palette *palette) {
    static const float shares[CNB_SKY_COLOURS] = {
        [CNB_ZENITH] = 0.4f,       [CNB_LOW_AWAY] = 0.9f,        [CNB_LOW_TOWARDS] = 0.9f,
        [CNB_HORIZON_AWAY] = 1.1f, [CNB_HORIZON_TOWARDS] = 1.1f, [CNB_FROM_ABOVE] = 1};
    for (int colour = 0; colour < CNB_SKY_COLOURS; colour++)
        glm_vec3_muladds((vec3){0.004f, 0.009f, 0.021f}, shares[colour] * strength * strength,
                         palette->colours[colour]);
}

/* From inside the city its glow is all round. From outside it is a dome, which takes over the sky's bright side as
 * twilight ends. */
static void add_city_glow(const cnb_sky *sky, double sun_deg, cnb_sky_palette *palette, cnb_sky_data *data) {
    const double east_m = data->city[0], north_m = data->city[1];
    const double reach_m = sky->city.radius_m, range_m = hypot(hypot(east_m, north_m), 0.3 * reach_m + 1);
    const float strength = data->night * (float)(reach_m / (reach_m + 300 + 0.1 * range_m) * (0.85 + 0.9 * sky->fog));
    const float all_round = glm_lerp(0.15f, 0.7f, ramp(3 * reach_m + 1, 0, range_m));
    vec3 glow = {0.085f, 0.056f, 0.066f}, high_glow = {0.006f, 0.014f, 0.038f};
    glm_vec3_muladds(glow, strength, palette->colours[CNB_HORIZON_TOWARDS]);
    glm_vec3_muladds(glow, strength * all_round, palette->colours[CNB_HORIZON_AWAY]);
    glm_vec3_muladds(high_glow, strength, palette->colours[CNB_LOW_TOWARDS]);
    glm_vec3_muladds(high_glow, strength * all_round, palette->colours[CNB_LOW_AWAY]);
    glm_vec3_muladds(high_glow, 0.5f * strength, palette->colours[CNB_FROM_ABOVE]);
    glm_vec3_muladds((vec3){0.034f, 0.020f, 0.010f}, strength, data->from_below);
    glm_vec3_lerp(data->sun, (vec3){(float)(east_m / range_m), (float)(north_m / range_m), 0},
                  ramp(-13, TWILIGHT_ENDS, sun_deg), data->bright_side);
}

/* Thick fog takes the colour out of the air, and spreads sunlight into skylight. */
static void add_fog(float thickness, cnb_sky_palette *palette) {
    float(*colours)[3] = palette->colours;
    for (int colour = CNB_HORIZON_AWAY; colour <= CNB_HORIZON_TOWARDS; colour++) {
        const float grey = glm_luminance(colours[colour]);
        glm_vec3_lerp(colours[colour], (vec3){grey, grey, grey}, 0.5f * thickness, colours[colour]);
    }
    glm_vec3_lerp(colours[CNB_LOW_AWAY], colours[CNB_HORIZON_AWAY], 0.95f * thickness, colours[CNB_LOW_AWAY]);
    glm_vec3_lerp(colours[CNB_LOW_TOWARDS], colours[CNB_HORIZON_TOWARDS], 0.95f * thickness, colours[CNB_LOW_TOWARDS]);
    glm_vec3_lerp(colours[CNB_ZENITH], colours[CNB_LOW_AWAY], 0.6f * thickness, colours[CNB_ZENITH]);
    glm_vec3_muladds(colours[CNB_HORIZON_AWAY], 0.25f * thickness, colours[CNB_FROM_ABOVE]);
    glm_vec3_scale(colours[CNB_SUNLIGHT], 1 - 0.6f * thickness, colours[CNB_SUNLIGHT]);
}

static void place_heavens(const cnb_heavens *heavens, cnb_sky_data *data) {
    narrow(heavens->sun.way, data->sun);
    narrow(heavens->moon.way, data->moon);
    data->sun_radius = (float)heavens->sun.radius;
    data->moon_radius = (float)heavens->moon.radius;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            data->from_stars[4 * column + row] = (float)heavens->from_stars[row][column];
}

static void place_glow(const cnb_glow *glow, const cnb_camera *camera, float place[4]) {
    for (int axis = 0; axis < 2; axis++)
        place[axis] = (float)(glow->middle_m[axis] - camera->eye_m[axis]);
    place[2] = (float)glow->height_m;
    place[3] = (float)glow->radius_m;
}

static void light_discs(const cnb_sky *sky, double sun_deg, float clearness, cnb_sky_data *data) {
    const double moon_deg = cnb_sky_place_of(sky->heavens.moon.way).altitude_deg;
    glm_vec3_lerp((vec3){9, 2.2f, 0.35f}, (vec3){30, 26, 20}, ramp(0, 12, sun_deg), data->sun_disc);
    glm_vec3_lerp((vec3){1.5f, 0.62f, 0.2f}, (vec3){2.2f, 2.1f, 1.85f}, ramp(-2, 16, moon_deg), data->moon_disc);
    glm_vec3_scale(data->moon_disc, clearness * glm_lerp(0.3f, 1, ramp(6, -6, sun_deg)), data->moon_disc);
    data->moon_halo = (float)cnb_moon_lit_share(&sky->heavens) * ramp(-2, 6, moon_deg) * ramp(0, -8, sun_deg);
}

/* The Sun casts the shadows until it has set, and then the Moon. Neither is ever quite level with the ground. */
static void choose_shadow_caster(double sun_deg, float moonlight, cnb_sky_data *data) {
    if (sun_deg > SUN_GONE) {
        glm_vec3_copy(data->sun, data->to_sun);
        glm_vec3_scale(data->sunlight, ramp(SUN_GONE, 0.7, sun_deg), data->sunlight);
    } else {
        glm_vec3_copy(data->moon[2] > 0 ? data->moon : GLM_ZUP, data->to_sun);
        glm_vec3_scale((vec3){0.11f, 0.16f, 0.27f}, moonlight, data->sunlight);
    }
    data->to_sun[2] = fmaxf(data->to_sun[2], 0.02f);
    glm_vec3_normalize(data->to_sun);
}

/* Round a circle, so that the shift never jumps or outgrows a float. */
static void drift(double distance, double radius, float shift[2]) {
    shift[0] = (float)(radius * cos(distance / radius));
    shift[1] = (float)(radius * sin(distance / radius));
}

static void move_weather(const cnb_sky *sky, cnb_sky_data *data) {
    const double seconds = 86400 * (sky->heavens.days - CNB_USUAL_DAY);
    drift(CLOUD_KM_PER_S * seconds + 1000 * (double)(sky->seed % 1009), 1000, data->cloud_shift_km);
    drift(WAVE_M_PER_S * seconds, 500, data->wave_shift_m);
}

static void copy_colours(cnb_sky_palette *palette, cnb_sky_data *data) {
    float *const places[CNB_SKY_COLOURS] = {[CNB_ZENITH] = data->zenith,
                                            [CNB_LOW_AWAY] = data->low_away,
                                            [CNB_LOW_TOWARDS] = data->low_towards,
                                            [CNB_HORIZON_AWAY] = data->horizon_away,
                                            [CNB_HORIZON_TOWARDS] = data->horizon_towards,
                                            [CNB_AUREOLE] = data->aureole,
                                            [CNB_FROM_ABOVE] = data->from_above,
                                            [CNB_FROM_SIDE] = data->from_side,
                                            [CNB_SUNLIGHT] = data->sunlight,
                                            [CNB_CLOUD_LIGHT] = data->cloud_light};
    for (int colour = 0; colour < CNB_SKY_COLOURS; colour++)
        glm_vec3_copy(palette->colours[colour], places[colour]);
}

/* What streets and walls throw back: warm, and a fifth or so of what falls on them. */
static void add_bounce(cnb_sky_data *data) {
    vec3 on_ground;
    glm_vec3_copy(data->from_above, on_ground);
    glm_vec3_muladds(data->sunlight, 0.2f + 0.8f * data->to_sun[2], on_ground);
    glm_vec3_muladd(on_ground, (vec3){0.16f, 0.145f, 0.13f}, data->from_below);
}

/* Down in the streets most things are in shade, so an eye opens up to it; and sunlit walls make it warmer. */
static void adapt_to_streets(const cnb_sky *sky, const cnb_camera *camera, cnb_sky_data *data) {
    if (!sky->tables || sky->city.radius_m == 0)
        return;
    const double *eye_m = camera->eye_m, radii = hypotf(data->city[0], data->city[1]) / sky->city.radius_m;
    const double land_m = 0.001 * sky->tables->land.z_mm[cnb_land_row_at(&sky->tables->world, eye_m[0], eye_m[1])];
    const float share = ramp(90, 15, eye_m[2] - land_m) * ramp(1.5, 1, radii) * (1 - data->night);
    tint(data->from_above, (vec3){2.9f, 2.4f, 1.9f}, share);
    tint(data->from_below, (vec3){2, 2, 2}, share);
    tint(data->sunlight, (vec3){0.9f, 0.9f, 0.9f}, share);
}

cnb_sky_data cnb_sky_light(const cnb_sky *sky, const cnb_camera *camera) {
    const double sun_deg = cnb_sky_place_of(sky->heavens.sun.way).altitude_deg;
    const float thickness = ramp(0.2, 1, sky->fog), moonlight = moon_strength(&sky->heavens, sun_deg);
    cnb_sky_data data = {.night = ramp(LIGHTS_START, LIGHTS_ALL_ON, sun_deg),
                         .fog_per_m = (float)(sky->fog * sky->fog * THICKEST_FOG_PER_M),
                         .cloud_opacity = (1 - thickness) * ramp(-11, -5, sun_deg),
                         .faintest_star =
                             glm_lerp(-2, 7.4f - 0.8f * moonlight - 5 * thickness, ramp(-1, -16, sun_deg))};
    data.fog_per_m *= 1 + 0.35f * data.night * (1 - thickness); /* air grows damp as it cools */
    place_heavens(&sky->heavens, &data);
    place_glow(&sky->city, camera, data.city);
    place_glow(&sky->downtown, camera, data.downtown);
    light_discs(sky, sun_deg, 1 - 0.8f * thickness, &data);
    move_weather(sky, &data);

    cnb_sky_palette palette = cnb_sky_palette_at(sun_deg);
    tint(palette.colours[CNB_SUNLIGHT], (vec3){0.52f, 0.72f, 1.12f}, (float)camera->chill);
    add_moonlit_air(moonlight, &palette);
    add_city_glow(sky, sun_deg, &palette, &data);
    add_fog(thickness, &palette);
    copy_colours(&palette, &data);
    choose_shadow_caster(sun_deg, moonlight * (1 - 0.6f * thickness), &data);
    add_bounce(&data);
    adapt_to_streets(sky, camera, &data);
    return data;
}
