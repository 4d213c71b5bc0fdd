/* Writing a city in other programs' formats. */
#pragma once

#include <conurb/city.h>
#include <conurb/land.h>
#include <conurb/progress.h>

/* In the order of their ids. */
typedef enum {
    CNB_DISTRICT_LAYER,
    CNB_BUILDING_LAYER,
    CNB_ROAD_LAYER,
    CNB_LOT_LAYER,
    CNB_BLOCK_LAYER,
    CNB_PARK_LAYER,
    CNB_WATER_LAYER,
    CNB_EXPORT_LAYER_COUNT
} cnb_export_layer;

extern const char *const cnb_export_layer_names[CNB_EXPORT_LAYER_COUNT];

/* Each format is named by its files' ending, without the dot. */
cnb_names cnb_export_format_names(void);

typedef struct {
    int format; /* among those names */
    bool has_region;
    cnb_extent region; /* holds its west and south sides, and not the others */
    const cnb_kernels *kernels;
    int threads;
    cnb_progress progress;
} cnb_export_request;

typedef struct {
    uint64_t bytes;
    uint64_t features[CNB_EXPORT_LAYER_COUNT];
} cnb_export_report;

/* Replaces the file, unless there is nothing to put in it, which is an error. A city from a file must have had its
 * districts checked. */
bool cnb_export_save(const cnb_city *city, const cnb_export_request *request, const char *path,
                     cnb_export_report *report, cnb_error *error);
