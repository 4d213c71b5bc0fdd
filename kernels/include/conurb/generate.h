/* From parameters to a city. */
#pragma once

#include <conurb/city.h>
#include <conurb/progress.h>
#include <conurb/trace.h>

enum { CNB_MAX_DISTRICTS = 1 << 22 };

typedef enum {
    CNB_STAGE_LAND,
    CNB_STAGE_PLAN,
    CNB_STAGE_GROUND,
    CNB_STAGE_STREETS,
    CNB_STAGE_BLOCKS,
    CNB_STAGE_LOTS,
    CNB_STAGE_BUILDINGS,
    CNB_STAGE_HASH,
    CNB_STAGE_STORE,
    CNB_STAGE_COUNT
} cnb_stage;

extern const char *const cnb_stage_names[CNB_STAGE_COUNT];

/* Takes one district's rows, which last only for the call. Threads call it at once, in no fixed order. */
typedef bool cnb_sink(void *context, size_t district, const cnb_tables *rows, cnb_error *error);
/* The sink for when only counts and the digest are wanted. */
cnb_sink cnb_discard_rows;

/* Told of what a scene asks for and does not get, on the thread that asked for the city. Zeroed, it does nothing. */
typedef struct {
    void (*warn)(void *context, const char *message);
    void *context;
} cnb_warner;

/* Zero-initialise for the defaults. */
typedef struct {
    cnb_sink *sink; /* with one, the city gets a plan, counts and a digest, but no rows to read */
    void *sink_context;
    cnb_progress progress;
    cnb_tracer tracer; /* gets the plan, and each district with its stages */
    cnb_warner warner;
} cnb_generate_options;

typedef struct {
    cnb_isa isa;
    int threads;
    double total_seconds;
    double stage_seconds[CNB_STAGE_COUNT]; /* the mean over the threads, so they add up to about the total */
} cnb_generate_report;

/* The caller frees the city with cnb_city_free. */
bool cnb_generate(const cnb_params *params, cnb_city **city, cnb_error *error);
bool cnb_generate_with(const cnb_params *params, const cnb_generate_options *options, cnb_city **city,
                       cnb_generate_report *report, cnb_error *error);
