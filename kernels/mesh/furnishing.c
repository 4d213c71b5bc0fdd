#include "mesh/furnishing.h"

#include <stdlib.h>

bool cnb_furnish_district(const cnb_tables *city, size_t district, cnb_mesh *mesh) {
    return true;
}

size_t cnb_likely_furniture_bytes(const cnb_tables *city, size_t district) {
    return 0;
}

void cnb_furniture_clear(cnb_furniture *furniture) {
    furniture->lights.count = 0;
}

void cnb_furniture_free(cnb_furniture *furniture) {
    free(furniture->lights.items);
}
