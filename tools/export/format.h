/* What a format is, and what it is given to write with. */
#pragma once

#include "scope.h"

/* One thread's means of turning a part of a layer into text. */
typedef struct {
    const cnb_export_scope *scope;
    const void *prepared; /* by the format */
    cnb_export_layer layer;
    size_t part;
    cnb_tables rows; /* the part's, if it is a district */

    CNB_LIST(char) text;
    uint64_t features; /* in that text */
    uint64_t numbered; /* for the format's use; zero when a part begins */
    cnb_shape shape, spare;
    bool starved; /* it ran out of memory */
} cnb_scribe;

static inline const cnb_district_type *cnb_type_of_part(const cnb_scribe *scribe) {
    return &scribe->scope->catalogue->types[scribe->scope->city->districts.type[scribe->part]];
}

/* Room enough for any one feature apart from its points, and for any one point. */
enum { CNB_FEATURE_BYTES = 512, CNB_POINT_BYTES = 96 };

/* A cursor with room for a feature of so many points, or NULL. */
static inline char *cnb_begin_text(cnb_scribe *scribe, size_t points) {
    if (CNB_MAKE_ROOM(scribe->text, CNB_FEATURE_BYTES + points * CNB_POINT_BYTES))
        return scribe->text.items + scribe->text.count;
    scribe->starved = true;
    return NULL;
}

static inline void cnb_end_text(cnb_scribe *scribe, const char *cursor) {
    scribe->text.count = (size_t)(cursor - scribe->text.items);
}

/* A stretch of the file, which is `write` applied to each of a layer's parts in turn. */
typedef struct {
    cnb_export_layer layer;
    void (*write)(cnb_scribe *scribe);
} cnb_section;

typedef struct {
    const char *holds; /* for the message when there is none of it */
    bool is_in_degrees;
    const char *head, *tail;
    size_t separator_bytes; /* that begin every feature, and are left off the first */
    const cnb_section *sections;
    size_t section_count;
    /* Optional. What all the scribes need, in one allocation for free(); NULL if out of memory. */
    void *(*prepare)(const cnb_export_scope *scope);
} cnb_format;

extern const cnb_format cnb_csv_format, cnb_geojson_format, cnb_osm_format;
