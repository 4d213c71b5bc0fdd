#include "overlay.h"

#include <conurb/skyline.h>

/* The field is shown this far beyond the city. */
#define MARGIN_M 200

bool cnb_overlay_create(const cnb_device *device, const cnb_shading *shading, cnb_buffer *overlay, cnb_error *error) {
    if (!cnb_buffer_create(device, "overlay", sizeof(cnb_overlay_data), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                           CNB_HOST_WRITES, overlay, error))
        return false;
    cnb_set_buffer(device, &shading->light_kind, &shading->light, CNB_BIND_OVERLAY, overlay, VK_WHOLE_SIZE);
    return true;
}

void cnb_overlay_fill(const cnb_city *city, const cnb_buffer *overlay) {
    const cnb_extent extent = cnb_city_extent(&city->tables);
    const double west_m = extent.west - MARGIN_M, south_m = extent.south - MARGIN_M;
    const double cell_m[2] = {(extent.east + MARGIN_M - west_m) / (CNB_OVERLAY_SIDE - 1),
                              (extent.north + MARGIN_M - south_m) / (CNB_OVERLAY_SIDE - 1)};
    cnb_overlay_data *data = overlay->mapped;
    data->west_m = (float)west_m;
    data->south_m = (float)south_m;
    data->cell_width_m = (float)cell_m[0];
    data->cell_depth_m = (float)cell_m[1];
    for (int row = 0; row < CNB_OVERLAY_SIDE; row++)
        for (int column = 0; column < CNB_OVERLAY_SIDE; column++)
            data->levels[row * CNB_OVERLAY_SIDE + column] =
                cnb_skyline_at(&city->tables, west_m + column * cell_m[0], south_m + row * cell_m[1]);
}
