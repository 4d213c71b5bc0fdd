/* The colours of the sky and of its light, by the Sun's altitude. */
#pragma once

typedef enum {
    CNB_ZENITH,
    CNB_LOW_AWAY,
    CNB_LOW_TOWARDS,
    CNB_HORIZON_AWAY,
    CNB_HORIZON_TOWARDS,
    CNB_AUREOLE,
    CNB_FROM_ABOVE,
    CNB_FROM_SIDE,
    CNB_SUNLIGHT,
    CNB_CLOUD_LIGHT,
    CNB_SKY_COLOURS
} cnb_sky_colour;

typedef struct {
    float colours[CNB_SKY_COLOURS][3];
} cnb_sky_palette;

/* With no Moon, no city and no fog. */
cnb_sky_palette cnb_sky_palette_at(double sun_altitude_deg);
