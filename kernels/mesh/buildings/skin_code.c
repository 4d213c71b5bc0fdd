#include <conurb/skin_code.h>

#include <math.h>

static uint32_t byte_of(float share) {
    return (uint32_t)lrintf(255 * share);
}

static uint32_t code_colour(uint32_t srgb, uint32_t top_byte) {
    uint32_t word = top_byte << 24;
    for (int channel = 0; channel < 3; channel++) {
        const float level = (float)(srgb >> (16 - 8 * channel) & 0xff) / 255;
        word |= byte_of(sqrtf(level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f)))
                << 8 * channel;
    }
    return word;
}

cnb_skin_code cnb_code_skin(const cnb_skin *skin) {
    cnb_skin_code code = {.kinds = (uint32_t)(skin->window | skin->door << 4) | skin->features << 8 |
                                   byte_of(fminf(skin->bay_m / 25.5f, 1)) << 16 |
                                   (uint32_t)(skin->colour_count > 0) << 24,
                          .sizes = byte_of(skin->window_width) | byte_of(skin->window_height) << 8,
                          .glass = code_colour(skin->glass, byte_of(skin->mirror)),
                          .trim = code_colour(skin->trim, 0)};
    for (uint32_t i = 0; i < CNB_SKIN_COLOURS; i++)
        code.walls[i] =
            code_colour(skin->colour_count ? skin->colours[i % skin->colour_count] : 0x999999, (uint32_t)skin->walling);
    return code;
}
