/* Records, runs, counts and times one frame. */
#include "renderer.h"
#include "sky/light.h"
#include "view.h"

#include <string.h>

const char *const cnb_pass_names[CNB_PASS_COUNT] = {"cull", "buildings", "furniture", "surfaces", "sky", "lights"};

/* Each pass's start, and the last one's end. */
enum { MARKS = CNB_PASS_COUNT + 1 };

static cnb_pass pass_of(uint32_t shape) {
    return cnb_shapes[shape]->pass;
}

static void push_data(const cnb_frame *frame, const cnb_bank *bank, uint32_t record) {
    const cnb_push_data push = {(uint32_t)bank->capacity.clusters, (uint32_t)bank->size.clusters, record};
    vkCmdPushConstants(frame->device->commands, frame->shading->layout, CNB_PUSH_STAGES, 0, sizeof push, &push);
}

static void bind_bank(const cnb_frame *frame, const cnb_bank *bank, VkPipelineBindPoint point) {
    vkCmdBindDescriptorSets(frame->device->commands, point, frame->shading->layout, 0, 1, &bank->set, 0, NULL);
}

static void count_draw(cnb_frame_counters *counters, uint32_t indices, uint32_t instances) {
    counters->triangles += (uint64_t)(indices / 3) * instances;
    counters->draw_calls++;
    counters->instances += instances;
}

void cnb_use_list(const cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list) {
    push_data(frame, bank, CNB_RECORD(list, shape));
}

void cnb_draw_list(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list) {
    const uint32_t record = CNB_RECORD(list, shape), stride = sizeof(VkDrawIndexedIndirectCommand);
    cnb_use_list(frame, bank, shape, list);
    vkCmdDrawIndexedIndirect(frame->device->commands, bank->records.buffer, (VkDeviceSize)record * stride, 1, stride);
    frame->drawn[record] = true;
}

void cnb_draw_parts(cnb_frame *frame, uint32_t shape, uint32_t entry, uint32_t first_part, uint32_t parts) {
    const uint32_t indices = cnb_shapes[shape]->indices;
    vkCmdDrawIndexed(frame->device->commands, parts * indices, 1, cnb_first_index(shape) + first_part * indices, 0,
                     entry);
    count_draw(&frame->direct[frame->pass], parts * indices, 1);
}

static void record_cull(const cnb_frame *frame, const cnb_residency *residency, VkPipeline pipeline) {
    VkCommandBuffer commands = frame->device->commands;
    for (size_t i = 0; i < residency->bank_count; i++)
        cnb_bank_empty_list(&residency->banks[i], frame->device, CNB_LIST_VISIBLE);
    cnb_barrier(frame->device, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT,
                VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    for (size_t i = 0; i < residency->bank_count; i++) {
        const cnb_bank *bank = &residency->banks[i];
        bind_bank(frame, bank, VK_PIPELINE_BIND_POINT_COMPUTE);
        push_data(frame, bank, 0);
        vkCmdDispatch(commands, (uint32_t)(bank->size.clusters + CNB_CULL_GROUP - 1) / CNB_CULL_GROUP, 1, 1);
    }
    cnb_barrier(frame->device, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT,
                VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
                VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                    VK_PIPELINE_STAGE_TRANSFER_BIT,
                VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT);
}

static void record_shapes(cnb_frame *frame, const cnb_residency *residency, const cnb_render_path *path) {
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        if (pass_of(shape) != frame->pass)
            continue;
        vkCmdBindPipeline(frame->device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, frame->shading->shapes[shape]);
        for (size_t i = 0; i < residency->bank_count; i++) {
            bind_bank(frame, &residency->banks[i], VK_PIPELINE_BIND_POINT_GRAPHICS);
            path->draw(frame, &residency->banks[i], shape);
        }
    }
}

/* Buildings, then the ground, then the sky: each hides as much of the next as it can. */
static void record_pass(cnb_frame *frame, const cnb_renderer *renderer, int path) {
    VkCommandBuffer commands = frame->device->commands;
    if (frame->pass == CNB_PASS_CULL && renderer->cull[path])
        record_cull(frame, &renderer->residency, renderer->cull[path]);
    record_shapes(frame, &renderer->residency, &cnb_render_paths[path]);
    if (frame->pass == CNB_PASS_SKY) {
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, frame->shading->sky);
        vkCmdDraw(commands, 3, 1, 0, 0);
        count_draw(&frame->direct[frame->pass], 3, 1);
        if (frame->stars > 0) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, frame->shading->starlight);
            vkCmdDraw(commands, 6 * frame->stars, 1, 0, 0);
            count_draw(&frame->direct[frame->pass], 6 * frame->stars, 1);
        }
    }
}

static void record_readback(const cnb_frame *frame, const cnb_residency *residency) {
    const VkBufferCopy whole = {.size = CNB_RECORDS * sizeof(VkDrawIndexedIndirectCommand)};
    for (size_t i = 0; i < residency->bank_count; i++)
        vkCmdCopyBuffer(frame->device->commands, residency->banks[i].records.buffer,
                        residency->banks[i].records_read.buffer, 1, &whole);
    cnb_barrier(frame->device, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_HOST_READ_BIT);
}

static void mark(const cnb_renderer *renderer, uint32_t index, double *marks) {
    marks[index] = cnb_wall_seconds();
    if (renderer->timestamps)
        vkCmdWriteTimestamp(renderer->device.commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, renderer->timestamps,
                            index);
}

static void record_frame(cnb_frame *frame, const cnb_renderer *renderer, int path, VkQueryPool statistics,
                         double marks[MARKS]) {
    VkCommandBuffer commands = frame->device->commands;
    if (renderer->timestamps)
        vkCmdResetQueryPool(commands, renderer->timestamps, 0, MARKS);
    /* Before the dispatch: lavapipe 22 crashes if this query begins after one with no graphics pipeline bound. */
    if (statistics) {
        vkCmdResetQueryPool(commands, statistics, 0, 1);
        vkCmdBeginQuery(commands, statistics, 0, 0);
    }
    vkCmdBindIndexBuffer(commands, frame->shading->indices.buffer, 0, VK_INDEX_TYPE_UINT16);
    for (frame->pass = 0; frame->pass < CNB_PASS_COUNT; frame->pass++) {
        mark(renderer, frame->pass, marks);
        if (frame->pass == CNB_PASS_BUILDINGS)
            cnb_target_begin_pass(frame->device, &renderer->target);
        cnb_begin_label(frame->device, cnb_pass_names[frame->pass]);
        record_pass(frame, renderer, path);
        cnb_end_label(frame->device);
    }
    vkCmdEndRenderPass(commands);
    mark(renderer, CNB_PASS_COUNT, marks);
    if (statistics)
        vkCmdEndQuery(commands, statistics, 0);
    record_readback(frame, &renderer->residency);
}

static void count_work(const cnb_frame *frame, const cnb_residency *residency, cnb_frame_stats *stats) {
    memcpy(stats->passes, frame->direct, sizeof stats->passes);
    for (size_t i = 0; i < residency->bank_count; i++) {
        const VkDrawIndexedIndirectCommand *records = residency->banks[i].records_read.mapped;
        for (uint32_t record = 0; record < CNB_RECORDS; record++)
            if (frame->drawn[record])
                count_draw(&stats->passes[pass_of(record / CNB_LISTS)], records[record].indexCount,
                           records[record].instanceCount);
    }
    for (int pass = 0; pass < CNB_PASS_COUNT; pass++) {
        stats->counters.triangles += stats->passes[pass].triangles;
        stats->counters.draw_calls += stats->passes[pass].draw_calls;
        stats->counters.instances += stats->passes[pass].instances;
    }
}

static void trace_passes(const cnb_renderer *renderer, int track, const double marks[MARKS]) {
    for (int pass = 0; pass < CNB_PASS_COUNT; pass++)
        cnb_trace(renderer->tracer, (cnb_span){cnb_pass_names[pass], track, -1, marks[pass], marks[pass + 1]});
}

static bool read_query(const cnb_device *device, VkQueryPool pool, uint32_t count, uint64_t *values, cnb_error *error) {
    return cnb_vulkan_check(vkGetQueryPoolResults(device->device, pool, 0, count, count * sizeof *values, values,
                                                  sizeof *values, VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
                            "reading a query", error);
}

/* The device's clock has its own zero, so in a trace its work is placed from the moment of submission. */
static bool read_timestamps(const cnb_renderer *renderer, double submitted, cnb_frame_stats *stats, cnb_error *error) {
    const cnb_device *device = &renderer->device;
    uint64_t ticks[MARKS];
    if (!read_query(device, renderer->timestamps, MARKS, ticks, error))
        return false;
    double marks[MARKS];
    for (int i = 0; i < MARKS; i++) {
        const uint64_t elapsed = (ticks[i] - ticks[0]) & UINT64_MAX >> (64 - device->timestamp_bits);
        marks[i] = submitted + 1e-9 * (double)elapsed * device->properties.limits.timestampPeriod;
    }
    stats->gpu_ms = 1000 * (marks[CNB_PASS_COUNT] - submitted);
    trace_passes(renderer, CNB_DEVICE_TRACK, marks);
    return true;
}

static bool prepare_queries(const cnb_device *device, VkQueryType type, uint32_t count, VkQueryPool *pool,
                            cnb_error *error) {
    const VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                        .queryType = type,
                                        .queryCount = count,
                                        .pipelineStatistics =
                                            VK_QUERY_PIPELINE_STATISTIC_INPUT_ASSEMBLY_PRIMITIVES_BIT};
    return *pool || cnb_vulkan_check(vkCreateQueryPool(device->device, &info, NULL, pool), "making queries", error);
}

static bool prepare(cnb_renderer *renderer, int path, cnb_error *error) {
    const cnb_device *device = &renderer->device;
    if (path < 0 || (size_t)path >= cnb_render_path_names().count)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there is no render path number %d", path);
    if (renderer->residency.bank_count == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "no city has been loaded");
    if (cnb_render_paths[path].cull && !renderer->cull[path]) {
        if (!cnb_create_compute(device, &renderer->shading, cnb_render_paths[path].cull, &renderer->cull[path], error))
            return false;
        cnb_name_object(device, VK_OBJECT_TYPE_PIPELINE, renderer->cull[path], cnb_render_paths[path].name);
    }
    return (!device->timestamp_bits ||
            prepare_queries(device, VK_QUERY_TYPE_TIMESTAMP, MARKS, &renderer->timestamps, error)) &&
           (!device->has_statistics ||
            prepare_queries(device, VK_QUERY_TYPE_PIPELINE_STATISTICS, 1, &renderer->statistics, error));
}

bool cnb_renderer_draw(cnb_renderer *renderer, const cnb_frame_request *request, cnb_frame_stats *stats,
                       cnb_error *error) {
    if (!prepare(renderer, request->path, error) ||
        !cnb_stars_use(&renderer->device, &request->look.sky, &renderer->shading.stars, error))
        return false;
    const double start = cnb_wall_seconds(), cpu_start = cnb_cpu_seconds();
    const VkExtent2D size = renderer->target.size;
    cnb_frame_data data = cnb_view_data(&request->camera, size.width, size.height);
    data.sky = cnb_sky_light(&request->look.sky, &request->camera);
    const cnb_variant variant = {(uint32_t)request->look.facade, data.sky.night > 0};
    if (!cnb_shading_use(&renderer->device, renderer->target.pass, variant, &renderer->shading, error))
        return false;
    memcpy(renderer->shading.frame.mapped, &data, sizeof data);

    cnb_frame frame = {.device = &renderer->device,
                       .shading = &renderer->shading,
                       .stars = cnb_stars_to_draw(&renderer->shading.stars, &data.sky)};
    VkQueryPool statistics = request->ask_device ? renderer->statistics : VK_NULL_HANDLE;
    double marks[MARKS];
    if (!cnb_device_begin(frame.device, error))
        return false;
    record_frame(&frame, renderer, request->path, statistics, marks);
    renderer->has_picture = cnb_device_submit_and_wait(frame.device, error);
    const double end = cnb_wall_seconds(), recorded = marks[CNB_PASS_COUNT];
    *stats = (cnb_frame_stats){.wall_ms = 1000 * (end - start),
                               .cpu_ms = 1000 * (cnb_cpu_seconds() - cpu_start),
                               .gpu_ms = -1,
                               .device_triangles = -1};
    count_work(&frame, &renderer->residency, stats);

    cnb_trace(renderer->tracer, (cnb_span){"frame", 0, renderer->frames_drawn++, start, end});
    trace_passes(renderer, 0, marks);
    cnb_trace(renderer->tracer, (cnb_span){"submit and wait", 0, -1, recorded, end});
    return renderer->has_picture && (!renderer->timestamps || read_timestamps(renderer, recorded, stats, error)) &&
           (!statistics || read_query(frame.device, statistics, 1, (uint64_t *)&stats->device_triangles, error));
}
