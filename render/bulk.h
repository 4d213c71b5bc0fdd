/* A few boxes that hold everything on the device, from which the host can tell where a view meets the city. */
#pragma once

#include "page.h"

typedef struct {
    double least[3], most[3]; /* metres */
} cnb_bounds;

/* Zero-initialise one. */
typedef struct {
    cnb_bounds *boxes;
    size_t count, capacity;
} cnb_bulk;

bool cnb_bulk_add(cnb_bulk *bulk, const cnb_page *page, cnb_error *error);
void cnb_bulk_free(cnb_bulk *bulk);
