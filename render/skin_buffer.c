#include "skin_buffer.h"

#include <conurb/skin_code.h>

bool cnb_skins_create(const cnb_device *device, cnb_buffer *skins, cnb_error *error) {
    return cnb_buffer_create(device, "skins", CNB_MAX_SKINS * sizeof(cnb_skin_code), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                             CNB_HOST_WRITES, skins, error);
}

void cnb_skins_fill(const cnb_catalogue *catalogue, const cnb_buffer *skins) {
    for (size_t i = 0; i < catalogue->skin_count; i++)
        ((cnb_skin_code *)skins->mapped)[i] = cnb_code_skin(&catalogue->skins[i]);
}
