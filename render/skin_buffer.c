#include "skin_buffer.h"

#include <math.h>

static void to_linear(uint32_t srgb, float colour[3]) {
    for (int channel = 0; channel < 3; channel++) {
        const float level = (float)(srgb >> (16 - 8 * channel) & 0xff) / 255;
        colour[channel] = level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
    }
}

bool cnb_skins_create(const cnb_device *device, cnb_buffer *skins, cnb_error *error) {
    return cnb_buffer_create(device, "skins", CNB_MAX_SKINS * 64, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, CNB_HOST_WRITES,
                             skins, error);
}

void cnb_skins_fill(const cnb_catalogue *catalogue, const cnb_buffer *skins) {
    for (size_t i = 0; i < catalogue->skin_count; i++) {
        float *data = (float *)skins->mapped + 16 * i;
        const cnb_skin *skin = &catalogue->skins[i];
        to_linear(skin->colours[0], data);
        to_linear(skin->glass, data + 4);
        to_linear(0x8b877e, data + 8);
        data[3] = skin->bay_m, data[7] = 0.5f, data[12] = skin->window_width, data[13] = skin->window_height;
    }
}
