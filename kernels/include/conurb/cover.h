/* What covers open land, in the common subset of C and GLSL, so that maps and shaders agree. Colours are linear. */
#ifndef CNB_COVER_H
#define CNB_COVER_H

#include <conurb/portable.h>

#define CNB_JUNGLE CNB_RGB(0.016f, 0.062f, 0.014f)
#define CNB_GRASS CNB_RGB(0.085f, 0.15f, 0.04f)
#define CNB_SCRUB CNB_RGB(0.27f, 0.235f, 0.085f)
#define CNB_DESERT_SAND CNB_RGB(0.5f, 0.36f, 0.155f)
#define CNB_TUNDRA CNB_RGB(0.19f, 0.27f, 0.24f)
#define CNB_SNOW CNB_RGB(0.66f, 0.67f, 0.68f)
#define CNB_ICE CNB_RGB(0.3f, 0.43f, 0.52f)
#define CNB_BEACH CNB_RGB(0.54f, 0.45f, 0.29f)
#define CNB_DIRT CNB_RGB(0.155f, 0.12f, 0.06f)
#define CNB_ROCK CNB_RGB(0.145f, 0.135f, 0.12f)
#define CNB_SHALLOWS CNB_RGB(0.045f, 0.15f, 0.17f)
#define CNB_DEEPS CNB_RGB(0.005f, 0.022f, 0.07f)

/* What grows there. `moisture` runs from 0 to 1. */
CNB_SHARED cnb_rgb cnb_growth_colour(float moisture, float celsius) {
    const cnb_rgb dry = cnb_blend(CNB_DESERT_SAND, CNB_SCRUB, cnb_ramp(0.08f, 0.27f, moisture));
    const cnb_rgb green = cnb_blend(CNB_GRASS, CNB_JUNGLE, cnb_ramp(0.5f, 0.9f, moisture));
    return cnb_blend(cnb_blend(dry, green, cnb_ramp(0.27f, 0.52f, moisture)), CNB_TUNDRA,
                     cnb_ramp(6.0f, -1.0f, celsius));
}

CNB_SHARED float cnb_snow_share(float celsius) {
    return cnb_ramp(-2.5f, -5.0f, celsius);
}

/* `depth_m` is negative, as on all dry land. `grain` is noise of about -0.5 to 0.5 that frays the borders, or 0. */
CNB_SHARED cnb_rgb cnb_land_colour(float moisture, float celsius, float slope, float depth_m, float grain) {
    const float bareness = slope * (1.55f - 0.85f * moisture) * (1.0f + 0.9f * grain);
    const float woods = 0.3f * cnb_ramp(0.12f, 0.3f, slope) * cnb_ramp(0.3f, 0.5f, moisture); /* which no one clears */
    const cnb_rgb growth = cnb_growth_colour((moisture + woods) * (1.0f + 0.5f * grain), celsius + 3.0f * grain);
    const float sand = cnb_ramp(-1.9f, -0.9f, depth_m + grain) * cnb_ramp(0.3f, 0.08f, slope);
    const cnb_rgb soil = cnb_blend(cnb_blend(growth, CNB_BEACH, sand), CNB_DIRT, cnb_ramp(0.42f, 0.7f, bareness));
    const cnb_rgb snowy = cnb_blend(soil, CNB_SNOW, cnb_snow_share(celsius + 3.0f * grain));
    return cnb_blend(snowy, CNB_ROCK, cnb_ramp(0.68f, 0.85f, bareness));
}

CNB_SHARED cnb_rgb cnb_water_colour(float depth_m, float celsius) {
    const cnb_rgb open = cnb_blend(CNB_SHALLOWS, CNB_DEEPS, 1.12f * depth_m / (depth_m + 9.0f + 0.12f * depth_m));
    const cnb_rgb shoal = cnb_blend(open, CNB_BEACH, 0.3f * cnb_ramp(1.0f, 0.0f, depth_m));
    return cnb_blend(shoal, CNB_ICE, cnb_ramp(-3.0f, -6.0f, celsius + 0.5f * depth_m));
}

#endif
