#include "queries.h"

static bool need_pool(const cnb_device *device, VkQueryType type, uint32_t count, VkQueryPool *pool, cnb_error *error) {
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = type,
                                        .queryCount = count,
                                        .pipelineStatistics =
                                            VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT};
    return *pool || cnb_vulkan_check(vkCreateQueryPool(device->device, &info, NULL, pool), "making queries", error);
}

bool cnb_queries_prepare(const cnb_device *device, cnb_queries *queries, cnb_error *error) {
    return (!device->timestamp_bits ||
            need_pool(device, VK_QUERY_TYPE_TIMESTAMP, CNB_MARKS, &queries->timestamps, error)) &&
           (!device->has_statistics ||
            need_pool(device, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1, &queries->statistics, error));
}

void cnb_queries_destroy(const cnb_device *device, cnb_queries *queries) {
    vkDestroyQueryPool(device->device, queries->timestamps, NULL);
    vkDestroyQueryPool(device->device, queries->statistics, NULL);
}

void cnb_queries_begin(const cnb_device *device, bool count_triangles, cnb_queries *queries) {
    if (queries->timestamps)
        vkCmdResetQueryPool(device->commands, queries->timestamps, 0, CNB_MARKS);
    queries->is_counting = count_triangles && queries->statistics;
    /* Before any dispatch: lavapipe 22 crashes if this query begins after one with no graphics pipeline bound. */
    if (queries->is_counting) {
        vkCmdResetQueryPool(device->commands, queries->statistics, 0, 1);
        vkCmdBeginQuery(device->commands, queries->statistics, 0, 0);
    }
}

void cnb_queries_mark(const cnb_device *device, uint32_t pass, cnb_queries *queries) {
    queries->marks[pass] = cnb_wall_seconds();
    if (queries->timestamps)
        vkCmdWriteTimestamp(device->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, queries->timestamps, pass);
}

void cnb_queries_end(const cnb_device *device, cnb_queries *queries) {
    cnb_queries_mark(device, CNB_PASS_COUNT, queries);
    if (queries->is_counting)
        vkCmdEndQuery(device->commands, queries->statistics, 0);
}

static void trace_passes(cnb_tracer tracer, int track, const double marks[CNB_MARKS]) {
    for (int pass = 0; pass < CNB_PASS_COUNT; pass++)
        cnb_trace(tracer, (cnb_span){cnb_pass_names[pass], track, -1, marks[pass], marks[pass + 1]});
}

static bool read_query(const cnb_device *device, VkQueryPool pool, uint32_t count, uint64_t *values, cnb_error *error) {
    return cnb_vulkan_check(vkGetQueryPoolResults(device->device, pool, 0, count, count * sizeof *values, values,
                                                  sizeof *values, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                            "reading a query", error);
}

/* The device's clock has its own zero, so in a trace its work is placed from the moment of submission. */
static bool read_timestamps(const cnb_device *device, const cnb_queries *queries, cnb_tracer tracer,
                            cnb_frame_stats *stats, cnb_error *error) {
    uint64_t ticks[CNB_MARKS];
    if (!read_query(device, queries->timestamps, CNB_MARKS, ticks, error))
        return false;
    const double submitted = queries->marks[CNB_PASS_COUNT];
    double marks[CNB_MARKS];
    for (int i = 0; i < CNB_MARKS; i++) {
        const uint64_t elapsed = (ticks[i] - ticks[0]) & UINT64_MAX >> (64 - device->timestamp_bits);
        marks[i] = submitted + 1e-9 * (double)elapsed * device->properties.limits.timestampPeriod;
    }
    stats->gpu_ms = 1000 * (marks[CNB_PASS_COUNT] - submitted);
    trace_passes(tracer, CNB_DEVICE_TRACK, marks);
    return true;
}

bool cnb_queries_read(const cnb_device *device, const cnb_queries *queries, cnb_tracer tracer, cnb_frame_stats *stats,
                      cnb_error *error) {
    trace_passes(tracer, 0, queries->marks);
    return (!queries->timestamps || read_timestamps(device, queries, tracer, stats, error)) &&
           (!queries->is_counting ||
            read_query(device, queries->statistics, 1, (uint64_t *)&stats->device_triangles, error));
}
