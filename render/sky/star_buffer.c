#include "sky/star_buffer.h"

bool cnb_stars_create(const cnb_device *device, cnb_star_buffer *stars, cnb_error *error) {
    return cnb_buffer_create(device, "stars", 16, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, CNB_HOST_WRITES, &stars->buffer,
                             error);
}

void cnb_stars_destroy(const cnb_device *device, cnb_star_buffer *stars) {
    cnb_buffer_destroy(device, &stars->buffer);
}

bool cnb_stars_use(const cnb_device *device, const cnb_sky *sky, cnb_star_buffer *stars, cnb_error *error) {
    return true;
}

uint32_t cnb_stars_to_draw(const cnb_star_buffer *stars, const cnb_sky_data *sky) {
    return 0;
}
