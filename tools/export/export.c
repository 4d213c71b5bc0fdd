/* Threads turn parts into text, each holding one part at a time, and write them in order. */
#include "format.h"

#include <conurb/output_file.h>

#include <omp.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    const cnb_format *format;
} formats[] = {{"geojson", &cnb_geojson_format}, {"osm", &cnb_osm_format}, {"csv", &cnb_csv_format}};

const char *const cnb_export_layer_names[CNB_EXPORT_LAYER_COUNT] = {"district", "building", "road", "lot",
                                                                    "block",    "park",     "water"};

cnb_names cnb_export_format_names(void) {
    return (cnb_names)CNB_NAMES_OF(formats, CNB_COUNT_OF(formats));
}

typedef struct {
    const cnb_format *format;
    const cnb_export_scope *scope;
    cnb_progress progress;
    cnb_output_file file;
    cnb_export_report *report;
    cnb_error *error;
    _Atomic bool failed;
} export_stream;

static bool send(export_stream *stream, const char *bytes, size_t size) {
    stream->report->bytes += size;
    return cnb_output_write(&stream->file, CNB_OUTPUT_NEXT, bytes, size, stream->error);
}

/* The head waits for the first feature, so that an empty export sends nothing down a pipe. */
static bool send_part(export_stream *stream, const cnb_scribe *scribe) {
    if (scribe->starved || scribe->shape.starved || scribe->spare.starved)
        return CNB_OUT_OF_MEMORY(stream->error, "the export");
    if (scribe->text.count == 0)
        return true;
    stream->report->features[scribe->layer] += scribe->features;
    const bool is_first = stream->report->bytes == 0;
    const size_t skipped = is_first ? stream->format->separator_bytes : 0;
    return (!is_first || send(stream, stream->format->head, strlen(stream->format->head))) &&
           send(stream, scribe->text.items + skipped, scribe->text.count - skipped);
}

/* Jobs count through each section's parts in turn. */
static void write_part(const cnb_format *format, size_t job, cnb_scribe *scribe) {
    const cnb_section *section = format->sections;
    for (; job >= cnb_parts_of(scribe->scope, section->layer)->count; section++)
        job -= cnb_parts_of(scribe->scope, section->layer)->count;
    scribe->layer = section->layer;
    scribe->part = cnb_parts_of(scribe->scope, section->layer)->items[job];
    if (section->layer != CNB_WATER_LAYER)
        scribe->rows = cnb_district_rows(scribe->scope->city, scribe->part);
    scribe->text.count = scribe->features = scribe->numbered = 0;
    section->write(scribe);
}

static bool send_sections(export_stream *stream, const void *prepared) {
    size_t jobs = 0;
    for (size_t i = 0; i < stream->format->section_count; i++)
        jobs += cnb_parts_of(stream->scope, stream->format->sections[i].layer)->count;
#pragma omp parallel num_threads(stream->scope->threads)
    {
        cnb_scribe scribe = {.scope = stream->scope, .prepared = prepared};
#pragma omp for ordered schedule(dynamic)
        for (size_t job = 0; job < jobs; job++) {
            if (!stream->failed)
                write_part(stream->format, job, &scribe);
#pragma omp ordered
            stream->failed = stream->failed || !send_part(stream, &scribe);
            if (omp_get_thread_num() == 0)
                cnb_report_progress(stream->progress, job, jobs);
        }
        free(scribe.text.items);
        cnb_shape_free(&scribe.shape);
        cnb_shape_free(&scribe.spare);
    }
    return !stream->failed;
}

static bool send_tail(export_stream *stream, bool has_region) {
    const cnb_format *format = stream->format;
    if (stream->report->bytes > 0)
        return send(stream, format->tail, strlen(format->tail));
    if (!has_region)
        return CNB_FAIL(stream->error, CNB_BAD_INPUT, "%s: not written, since the city has no %s", stream->file.path,
                        format->holds);
    const cnb_extent city = cnb_city_extent(stream->scope->city);
    return CNB_FAIL(stream->error, CNB_BAD_INPUT,
                    "%s: not written, since the region has no %s; the city lies in %.0f,%.0f,%.0f,%.0f",
                    stream->file.path, format->holds, city.west, city.south, city.east, city.north);
}

/* Around a pole, the straight lines between places in degrees are nothing like the scene's. */
static bool check_poles(const cnb_export_scope *scope, cnb_error *error) {
    const cnb_rectangle land = scope->land_region;
    if (land.south >= land.north ||
        (land.north < cnb_pole_y_mm(&scope->globe, 1) && land.south > cnb_pole_y_mm(&scope->globe, -1)))
        return true;
    return CNB_FAIL(error, CNB_BAD_INPUT, "the land reaches a pole; give another --origin, or a --region short of it");
}

static bool save_scope(const cnb_export_scope *scope, const cnb_export_request *request, const char *path,
                       cnb_export_report *report, cnb_error *error) {
    const cnb_format *format = formats[request->format].format;
    if (format->is_in_degrees && !check_poles(scope, error))
        return false;
    void *prepared = format->prepare ? format->prepare(scope) : NULL;
    if (format->prepare && !prepared)
        return CNB_OUT_OF_MEMORY(error, "the export");
    export_stream stream = {format, scope, request->progress, .report = report, .error = error};
    const bool done =
        cnb_output_open(&stream.file, path, error) &&
        cnb_output_close(&stream.file, send_sections(&stream, prepared) && send_tail(&stream, request->has_region),
                         error);
    free(prepared);
    return done;
}

bool cnb_export_save(const cnb_city *city, const cnb_export_request *request, const char *path,
                     cnb_export_report *report, cnb_error *error) {
    *report = (cnb_export_report){0};
    cnb_export_scope scope;
    const bool done =
        cnb_scope_create(city, request, &scope, error) && save_scope(&scope, request, path, report, error);
    cnb_scope_free(&scope);
    return done;
}
