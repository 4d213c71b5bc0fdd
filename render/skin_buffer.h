/* A catalogue's skins on the device. */
#pragma once

#include "device.h"

/* Room for any catalogue's, to bind at CNB_BIND_SKINS. */
bool cnb_skins_create(const cnb_device *device, cnb_buffer *skins, cnb_error *error);
void cnb_skins_fill(const cnb_catalogue *catalogue, const cnb_buffer *skins);
