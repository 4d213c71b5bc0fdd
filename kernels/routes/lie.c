#include "routes/lie.h"

/* No road is so many cells long, so places counted from that far back are never negative. */
enum { FAR_BACK = 2048, LEAST_CELL_MM = 32000 };

bool cnb_find_lie(const cnb_landscape *land, cnb_box box, cnb_arena *arena, cnb_lie_field *lie) {
    const int32_t ground_mm = (int32_t)land->tables.world.ground_cell_mm[0];
    lie->cell_mm = ground_mm > LEAST_CELL_MM ? ground_mm : LEAST_CELL_MM;
    const float cell_m = 0.001f * (float)lie->cell_mm;
    const int32_t column = (int32_t)floorf(box.least.x / cell_m) - 1, row = (int32_t)floorf(box.least.y / cell_m) - 1;
    const uint32_t columns = (uint32_t)((int32_t)floorf(box.most.x / cell_m) + 3 - column);
    const uint32_t rows = (uint32_t)((int32_t)floorf(box.most.y / cell_m) + 3 - row);
    lie->window = (cnb_window){column, row, columns, rows, cnb_stride_for(columns), {0, 0}, {cell_m, cell_m}};

    cnb_beds beds;
    if (!cnb_shape_land(land, &lie->window, arena, &beds) ||
        !cnb_carve_window(land->kernels, &land->waters, &lie->window, arena, &beds))
        return false;
    const float *hazard_m = cnb_find_hazards(land, &lie->window, beds.depth_m, CNB_FORBIDDEN_M, arena);
    if (!hazard_m)
        return false;
    lie->values = (cnb_lie){beds.bed_m, NULL, (uint32_t)lie->window.stride};
    if (hazard_m == beds.depth_m && isinf(land->sea_level_m) && !land->real_depths.values &&
        !cnb_waters_reach(&land->waters, cnb_window_box(&lie->window)))
        return true;
    int is_near = 0;
    const size_t count = cnb_window_values(&lie->window);
#pragma omp simd reduction(| : is_near)
    for (size_t i = 0; i < count; i++) {
        beds.bed_m[i] += cnb_max(beds.depth_m[i], 0);
        is_near |= hazard_m[i] >= -CNB_ALOFT_M;
    }
    lie->values.depth_m = is_near ? hazard_m : NULL;
    return true;
}

cnb_lie cnb_lie_from(const cnb_lie_field *field, cnb_position from, cnb_vec *place) {
    const int32_t cell_mm = field->cell_mm;
    *place = (cnb_vec){FAR_BACK + (float)(from.x_mm % cell_mm) / (float)cell_mm,
                       FAR_BACK + (float)(from.y_mm % cell_mm) / (float)cell_mm};
    cnb_lie lie = field->values;
    lie.first = (from.y_mm / cell_mm - FAR_BACK - field->window.row) * (int32_t)lie.stride + from.x_mm / cell_mm -
                FAR_BACK - field->window.column;
    return lie;
}
