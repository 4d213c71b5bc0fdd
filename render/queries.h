/* Times a frame's passes, on the host and on the device, and asks the device what it drew. */
#pragma once

#include "device.h"

/* Each pass's start, and the last one's end. */
enum { CNB_MARKS = CNB_PASS_COUNT + 1 };

/* Zero-initialise one. */
typedef struct {
    VkQueryPool timestamps, statistics; /* where the device has them */
    bool is_counting;
    double marks[CNB_MARKS]; /* by the host's clock */
} cnb_queries;

bool cnb_queries_prepare(const cnb_device *device, cnb_queries *queries, cnb_error *error);
void cnb_queries_destroy(const cnb_device *device, cnb_queries *queries);

/* Record these round a frame's passes, with a mark before each. */
void cnb_queries_begin(const cnb_device *device, bool count_triangles, cnb_queries *queries);
void cnb_queries_mark(const cnb_device *device, uint32_t pass, cnb_queries *queries);
void cnb_queries_end(const cnb_device *device, cnb_queries *queries);

/* Once the frame has run: traces its passes, and fills in the device's time and count if there are any. */
bool cnb_queries_read(const cnb_device *device, const cnb_queries *queries, cnb_tracer tracer, cnb_frame_stats *stats,
                      cnb_error *error);
