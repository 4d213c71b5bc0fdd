/* Where woods, fields, hedges and the paths of parks lie, in the common subset of C and GLSL, so that trees stand where
 * the ground is shaded for them. Places are metres from the city's centre. */
#ifndef CNB_COUNTRYSIDE_H
#define CNB_COUNTRYSIDE_H

#include <conurb/portable.h>

#ifdef GL_core_profile
#define cnb_cell int
#else
typedef int32_t cnb_cell;
#endif

#define CNB_PATH_HALF_WIDTH_M 1.4f
/* Backland is left green where a park there would be more wooded than this. */
#define CNB_UNPAVED_WOODS 0.03f

CNB_SHARED cnb_word cnb_hash_cell(cnb_cell column, cnb_cell row) {
    return cnb_stir(CNB_WORD(column) * 0x27d4eb2fu + CNB_WORD(row));
}

/* From -0.5 to 0.5, and how much it rises in a metre. */
CNB_SHARED_STRUCT(cnb_swell) {
    float value, east, north;
};

/* The corners share their multiplications, which makes this cheaper than cnb_stir. */
CNB_SHARED float cnb_corner_value(cnb_word column_part, cnb_word row_part) {
    const cnb_word bits = column_part ^ row_part;
    return CNB_FLOAT((bits ^ bits >> 15) * 0x85ebca77u) * (1.0f / 4294967296.0f);
}

/* Smooth noise, on a lattice that is turned away from the streets' grid. */
CNB_SHARED cnb_swell cnb_swell_at(float x, float y, float cell_m) {
    const float along = 0.8f / cell_m, aside = 0.6f / cell_m, u = along * x + aside * y, v = along * y - aside * x;
    const float column = floorf(u), row = floorf(v), s = u - column, t = v - row;
    const cnb_word left = CNB_WORD(column + cell_m) * 0x9e3779b1u, low = CNB_WORD(row) * 0x27d4eb2fu;
    const cnb_word right = left + 0x9e3779b1u, high = low + 0x27d4eb2fu;
    const float first = cnb_corner_value(left, low), by_u = cnb_corner_value(right, low) - first;
    const float by_v = cnb_corner_value(left, high) - first,
                twist = cnb_corner_value(right, high) - first - by_u - by_v;
    const float eased_s = s * s * (3.0f - 2.0f * s), eased_t = t * t * (3.0f - 2.0f * t);
    const float rise_u = 6.0f * s * (1.0f - s) * (by_u + twist * eased_t);
    const float rise_v = 6.0f * t * (1.0f - t) * (by_v + twist * eased_s);
    const cnb_swell swell = {first + by_u * eased_s + (by_v + twist * eased_s) * eased_t,
                             along * rise_u - aside * rise_v, aside * rise_u + along * rise_v};
    return swell;
}

/* 1 where the climate lets woods grow. */
CNB_SHARED float cnb_woods_thrive(float moisture, float celsius) {
    return cnb_ramp(0.2f, 0.42f, moisture) * cnb_ramp(-17.0f, -11.0f, celsius);
}

CNB_SHARED_STRUCT(cnb_countryside) {
    float broad, fine; /* noise from -0.5 to 0.5 */
    float woods;       /* positive among them; it changes by about 1 in 300 m */
    float farmed;      /* from 0 to 1 */
    float along_m;     /* across the furrows */
    float hedge_m;     /* to the field's edge */
    cnb_word field;    /* a hash */
};

/* `depth_m` is negative, as on all dry land. Fields lie in winding rows, where the land is mild, watered and level. */
CNB_SHARED cnb_countryside cnb_countryside_at(float x, float y, float moisture, float celsius, float slope,
                                              float depth_m) {
    const float vast = cnb_swell_at(x, y, 1900.0f).value;
    const float broad = cnb_swell_at(x, y, 470.0f).value, fine = cnb_swell_at(y, x, 110.0f).value;
    const float u = 0.94f * x + 0.34f * y + 420.0f * vast - 24.0f * broad;
    const float v = 0.94f * y - 0.34f * x + 520.0f * vast + 36.0f * broad;
    const float rows = v * (1.0f / 170.0f), row = floorf(rows);
    const cnb_word of_row = cnb_stir(CNB_WORD(row));
    const float width_m = 170.0f + 230.0f * cnb_byte_share(of_row, 0),
                columns = u / width_m + cnb_byte_share(of_row, 1);
    const float column = floorf(columns), across = columns - column;
    const cnb_word of_pair = cnb_stir(of_row + CNB_WORD(column));
    const float split = 0.25f + 0.9f * cnb_byte_share(of_pair, 0); /* most are cut in two */
    const cnb_word field = across > split ? of_pair * 0x9e3779b1u : of_pair;
    const float hedge_m = cnb_least(width_m * cnb_least(cnb_least(across, 1.0f - across), fabsf(across - split)),
                                    170.0f * cnb_least(rows - row, row + 1.0f - rows));
    const float farmed = cnb_ramp(0.12f, 0.08f, slope) * cnb_ramp(4.0f, 8.0f, celsius) *
                         cnb_ramp(-2.5f, -4.0f, depth_m) * cnb_ramp(0.28f, 0.2f, fabsf(moisture - 0.52f));
    const float barren =
        1.0f - cnb_woods_thrive(moisture, celsius) + cnb_ramp(0.5f, 0.75f, slope) + cnb_ramp(-2.2f, -1.2f, depth_m);
    const float woods = 0.7f * broad + 0.36f * fine + 0.45f * vast + 0.9f * cnb_least(slope, 0.25f) +
                        0.7f * (moisture - 0.5f) - 0.1f - 0.9f * barren +
                        farmed * (0.3f * cnb_byte_share(field, 1) - 0.29f);
    const cnb_countryside found = {broad, fine, woods, farmed, (field & 0x10000u) == 0u ? u : v, hedge_m, field};
    return found;
}

CNB_SHARED_STRUCT(cnb_parkland) {
    float broad, fine, woods; /* as the countryside's */
    float path_m;             /* to the middle of the nearest */
};

/* Paths follow contours of the noise: one skirts the woods, and others cross the park. */
CNB_SHARED cnb_parkland cnb_parkland_at(float x, float y) {
    const cnb_swell broad = cnb_swell_at(x, y, 310.0f), fine = cnb_swell_at(y, x, 75.0f);
    const float woods = 0.75f * broad.value + 0.5f * fine.value + 0.02f;
    const float east = 0.75f * broad.east + 0.5f * fine.north, north = 0.75f * broad.north + 0.5f * fine.east;
    const float skirt_m = fabsf(woods + 0.05f) / sqrtf(east * east + north * north + 2e-7f);
    const float ways = (x + 0.3f * y + 200.0f * broad.value + 22.0f * fine.value) * (1.0f / 190.0f);
    const float way_east = 1.0f + 200.0f * broad.east + 22.0f * fine.north;
    const float way_north = 0.3f + 200.0f * broad.north + 22.0f * fine.east;
    const float way_m =
        190.0f * fabsf(ways - floorf(ways) - 0.5f) / sqrtf(way_east * way_east + way_north * way_north + 0.01f);
    const cnb_parkland found = {broad.value, fine.value, woods, cnb_least(skirt_m, way_m)};
    return found;
}

#endif
