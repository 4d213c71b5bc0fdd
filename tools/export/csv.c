/* A row a building, in the scene's metres. */
#include "format.h"
#include "text.h"

typedef struct {
    int64_t width_cm, depth_cm, rotation_centidegrees;
} footprint_size;

/* Of the least rectangle around the footprint that lies along its front. */
static footprint_size measure_footprint(const cnb_buildings *buildings, size_t row) {
    const double east = buildings->dx_cm[1][row] - buildings->dx_cm[0][row];
    const double north = buildings->dy_cm[1][row] - buildings->dy_cm[0][row];
    double left = 0, right = 0, back = 0;
    for (int c = 1; c < 4; c++) {
        const double x = buildings->dx_cm[c][row] - buildings->dx_cm[0][row];
        const double y = buildings->dy_cm[c][row] - buildings->dy_cm[0][row];
        const double along = east * x + north * y, behind = east * y - north * x;
        left = along < left ? along : left;
        right = along > right ? along : right;
        back = behind > back ? behind : back;
    }
    const double front_cm = fmax(sqrt(east * east + north * north), 1);
    return (footprint_size){lrint((right - left) / front_cm), lrint(back / front_cm),
                            (lrint(atan2(north, east) * (18000 / M_PI)) + 36000) % 36000};
}

static char *put_cell(char *at, int64_t value, int places) {
    return cnb_put_decimal(cnb_put(at, ","), value, places);
}

static void write_buildings(cnb_scribe *scribe) {
    const cnb_export_scope *scope = scribe->scope;
    const cnb_buildings *buildings = &scribe->rows.buildings;
    const uint64_t first_id = cnb_feature_id(scope, CNB_BUILDING_LAYER, scribe->part, 0);
    const uint64_t district = cnb_feature_id(scope, CNB_DISTRICT_LAYER, scribe->part, 0);
    const char *type = cnb_type_of_part(scribe)->name;
    for (size_t row = 0; row < buildings->count; row++) {
        if (!cnb_rectangle_holds(scope->region, buildings->x_mm[row], buildings->y_mm[row]))
            continue;
        char *at = cnb_begin_text(scribe, 0);
        if (!at)
            return;
        const footprint_size size = measure_footprint(buildings, row);
        at = cnb_put_whole(at, first_id + row);
        at = put_cell(at, buildings->x_mm[row], 3);
        at = put_cell(at, buildings->y_mm[row], 3);
        at = put_cell(at, buildings->z_mm[row], 3);
        at = put_cell(at, size.width_cm, 2);
        at = put_cell(at, size.depth_cm, 2);
        at = put_cell(at, buildings->height_dm[row], 1);
        at = cnb_put_whole(cnb_put(at, ","), buildings->floors[row]);
        at = put_cell(at, size.rotation_centidegrees, 2);
        at = cnb_put(cnb_put(at, ","), cnb_form_names[buildings->form[row]]);
        at = cnb_put_whole(cnb_put(at, ","), district);
        at = cnb_put(cnb_put(at, ","), type);
        cnb_end_text(scribe, cnb_put(at, "\n"));
        scribe->features++;
    }
}

static const cnb_section sections[] = {{CNB_BUILDING_LAYER, write_buildings}};

const cnb_format cnb_csv_format = {.holds = "buildings",
                                   .head = "id,x,y,z,width,depth,height,floors,rotation,form,district,district_type\n",
                                   .tail = "",
                                   .sections = sections,
                                   .section_count = CNB_COUNT_OF(sections)};
