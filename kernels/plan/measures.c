#include "plan/measures.h"

enum { LEAST_DISTRICTS_A_SIDE = 3 };

/* The corners of a bulb or a chamfer stand this much farther from their node than the sides do. */
#define CORNER_REACH 1.11f
/* In street widths, at most. */
#define THROUGH_WIDTH 1.5f
/* No type narrows its streets to less. */
#define LEAST_LANE_M 6.0f
/* What a lot has at least, beside the room for `spacing`. */
#define LEAST_LOT_WIDTH_M 5.0f
#define LEAST_LOT_DEPTH_M 8.0f
/* That room, in spacings. It is over 1 because lots come out uneven. */
#define SPACING_ROOM 1.6f
/* A block has that room for two lots across it, and some to spare where its streets close in. */
#define SPACED_BLOCK_ROOMS 2.5f

float cnb_spacing_room_m(const cnb_params *params) {
    return params->spacing_m > 0 ? SPACING_ROOM * (float)params->spacing_m : 0;
}

static float street_room(const cnb_measures *measures) {
    return 2 * (measures->half_width_m[CNB_STREET] + measures->sidewalk_m);
}

static cnb_vec scaled_pitch(const cnb_measures *measures, float length_scale, float width_scale) {
    const float two_lots_m = SPACED_BLOCK_ROOMS * cnb_spacing_room_m(measures->params) + 2 * LEAST_LOT_DEPTH_M;
    const float least = cnb_max(2.05f * measures->clearance_m, two_lots_m + street_room(measures));
    return (cnb_vec){cnb_max((float)measures->params->block_length_m * length_scale + street_room(measures), least),
                     cnb_max((float)measures->params->block_width_m * width_scale + street_room(measures), least)};
}

cnb_vec cnb_street_pitch(const cnb_measures *measures, const cnb_district_type *type) {
    if (measures->params->layout == CNB_LAYOUT_GRID)
        return measures->grid_pitch;
    return scaled_pitch(measures, type->block_length_scale, type->block_width_scale);
}

float cnb_street_half_width(const cnb_measures *measures, const cnb_district_type *type) {
    const float usual_m = measures->half_width_m[CNB_STREET];
    if (measures->params->layout == CNB_LAYOUT_GRID)
        return usual_m;
    /* The corner between two lanes must stay clear of a through street that they join. */
    const float clear_m = 0.6f * (measures->through_half_width_m + measures->sidewalk_m) - measures->sidewalk_m;
    return cnb_max(usual_m - type->narrowing_m / 2,
                   cnb_min(usual_m, cnb_max(LEAST_LANE_M / 2, ceilf(4 * clear_m) / 4)));
}

float cnb_lot_width(const cnb_measures *measures, const cnb_district_type *type) {
    const cnb_params *params = measures->params;
    return cnb_max((float)params->lot_width_m * type->lot_width_scale, cnb_spacing_room_m(params) + LEAST_LOT_WIDTH_M);
}

float cnb_lot_depth(const cnb_measures *measures, const cnb_district_type *type) {
    const cnb_params *params = measures->params;
    return cnb_max((float)params->lot_depth_m * type->lot_depth_scale, cnb_spacing_room_m(params) + LEAST_LOT_DEPTH_M);
}

double cnb_nominal_density(const cnb_measures *measures, const cnb_district_type *type) {
    if (!type->built)
        return 0;
    const cnb_vec pitch = cnb_street_pitch(measures, type);
    const float frontage_m = 2 * (pitch.x + pitch.y - 2 * street_room(measures));
    /* Corner lots take frontage on two streets, and borders and parks take a share of the land. */
    return 0.92 * cnb_max(frontage_m / cnb_lot_width(measures, type) - 6, 4) / (pitch.x * pitch.y);
}

double cnb_nominal_mixed_density(const cnb_measures *measures) {
    double weighted = 0, total = 0;
    for (int type = 0; type < cnb_type_count(measures->params); type++) {
        weighted += measures->params->mix[type] * cnb_nominal_density(measures, cnb_type_of(measures->params, type));
        total += measures->params->mix[type];
    }
    return weighted / total;
}

static double least_district_m(const cnb_measures *measures) {
    return fmax(250, 12.0 * measures->clearance_m);
}

static double nominal_side_m(const cnb_measures *measures) {
    const cnb_params *params = measures->params;
    if (params->size_m[0] > 0)
        return fmin(params->size_m[0], params->size_m[1]);
    return sqrt((double)params->buildings / fmax(cnb_nominal_mixed_density(measures), 1e-12));
}

static double district_m(const cnb_measures *measures, double land_m) {
    const double city_m = fmin(nominal_side_m(measures), 0.5 * land_m);
    return fmax(fmin(measures->params->district_size_m, city_m / LEAST_DISTRICTS_A_SIDE), least_district_m(measures));
}

/* Makes a cell a whole number of blocks, and a block a whole number of stations, so streets cross borders straight. */
static void fit_grid(cnb_measures *measures, int axis, float *pitch_m) {
    double blocks = fmax(1, round(measures->cell_m[axis] / *pitch_m));
    if (measures->cells[axis] == 0)
        measures->cell_m[axis] = blocks * *pitch_m;
    else if (blocks > 1 && measures->cell_m[axis] / blocks < 2.05 * measures->clearance_m)
        blocks -= 1;
    *pitch_m = (float)(measures->cell_m[axis] / blocks);
    measures->grid_pieces[axis] = (int)blocks * (int)(*pitch_m / measures->station_m);
}

/* The clearance is made for streets and avenues. Through streets take what it has to spare beside a turning bulb. */
static void fit_widths(cnb_measures *measures) {
    const cnb_params *params = measures->params;
    const float street = measures->half_width_m[CNB_STREET], sidewalk = measures->sidewalk_m;
    const bool has_avenues = params->layout == CNB_LAYOUT_GRID && !isnan(params->avenue_width_m);
    const float avenue = has_avenues ? cnb_max((float)params->avenue_width_m / 2, street) : street;
    const float bulb = street + CNB_BULB_FLARE_M;
    const float widest = cnb_max((float)cnb_widest_main_road_m(params) / 2, cnb_max(bulb, avenue));
    measures->avenue_half_width_m = avenue;
    measures->clearance_m = cnb_max(19, CORNER_REACH * (widest + sidewalk) + avenue + sidewalk);
    const float spare = measures->clearance_m - CORNER_REACH * (bulb + sidewalk) - sidewalk;
    const float through = cnb_min(cnb_min(THROUGH_WIDTH * street, measures->half_width_m[CNB_PRIMARY]), spare);
    measures->through_half_width_m = cnb_max(floorf(4 * through) / 4, street);
}

cnb_measures cnb_measure(const cnb_params *params, double land_m) {
    cnb_measures measures = {.params = params,
                             .half_width_m = {(float)params->main_road_width_m / 2, (float)params->street_width_m / 2},
                             .sidewalk_m = (float)params->sidewalk_width_m};
    fit_widths(&measures);
    /* A street that leaves a station at 55 degrees then just clears the next one. */
    measures.station_m = 1.25f * measures.clearance_m;
    measures.grid_pitch = scaled_pitch(&measures, 1, 1);
    measures.grid_pitch.x += 2 * (measures.avenue_half_width_m - measures.half_width_m[CNB_STREET]);

    double cell_m = district_m(&measures, params->size_m[0] > 0 ? INFINITY : land_m);
    const double shorter_m = fmin(params->size_m[0], params->size_m[1]);
    if (shorter_m > 0) /* fitted to the shorter side first, which keeps cells nearly square */
        cell_m = shorter_m / fmax(1, round(shorter_m / cell_m));
    for (int axis = 0; axis < 2; axis++) {
        const double size_m = params->size_m[axis];
        measures.cells[axis] = size_m > 0 ? (int32_t)round(size_m / cell_m) : 0;
        measures.cell_m[axis] = size_m > 0 ? size_m / measures.cells[axis] : cell_m;
        if (params->layout == CNB_LAYOUT_GRID)
            fit_grid(&measures, axis, axis ? &measures.grid_pitch.y : &measures.grid_pitch.x);
    }
    return measures;
}

double cnb_nominal_city_m(const cnb_params *params) {
    const cnb_measures measures = cnb_measure(params, INFINITY);
    return nominal_side_m(&measures);
}
