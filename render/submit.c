#include "submit.h"

#include <string.h>

static void push_data(const cnb_frame *frame, const cnb_bank *bank, uint32_t list, uint32_t first_entry) {
    const cnb_push_data push = {(uint32_t)bank->size.clusters, list, first_entry};
    vkCmdPushConstants(frame->device->commands, frame->shading->layout, CNB_PUSH_STAGES, 0, sizeof push, &push);
}

void cnb_bind_bank(const cnb_frame *frame, const cnb_bank *bank, uint32_t list, VkPipelineBindPoint point) {
    const VkDescriptorSet sets[] = {bank->set.set, [CNB_LIGHT_SET] = frame->shading->light.set};
    const uint32_t offset = cnb_view_offset(list);
    vkCmdBindDescriptorSets(frame->device->commands, point, frame->shading->layout, 0, CNB_COUNT_OF(sets), sets, 1,
                            &offset);
}

void cnb_bind_pipeline(const cnb_frame *frame, VkPipeline pipeline) {
    vkCmdBindPipeline(frame->device->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
}

void cnb_cull(const cnb_frame *frame, VkPipeline pipeline, uint32_t list) {
    const cnb_residency *residency = frame->residency;
    VkCommandBuffer commands = frame->device->commands;
    const VkPipelineStageFlags users = VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT | VK_PIPELINE_STAGE_VERTEX_SHADER_BIT |
                                       VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT;
    const VkAccessFlags writes = VK_ACCESS_SHADER_WRITE_BIT | VK_ACCESS_TRANSFER_WRITE_BIT;
    for (size_t i = 0; i < residency->bank_count; i++)
        cnb_bank_empty_list(&residency->banks[i], frame->device, list);
    cnb_barrier(frame->device, users, writes, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT);

    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
    for (size_t i = 0; i < residency->bank_count; i++) {
        const cnb_bank *bank = &residency->banks[i];
        cnb_bind_bank(frame, bank, list, VK_PIPELINE_BIND_POINT_COMPUTE);
        push_data(frame, bank, list, 0);
        vkCmdDispatch(commands, (uint32_t)(bank->size.clusters + CNB_CULL_GROUP - 1) / CNB_CULL_GROUP, 1, 1);
    }
    cnb_barrier(frame->device, users, writes, users,
                writes | VK_ACCESS_INDIRECT_COMMAND_READ_BIT | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_TRANSFER_READ_BIT);
}

static void count_draw(cnb_frame_counters *counters, uint32_t indices, uint32_t instances) {
    counters->triangles += (uint64_t)(indices / 3) * instances;
    counters->draw_calls++;
    counters->instances += instances;
}

void cnb_use_list(const cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list) {
    push_data(frame, bank, list, cnb_first_entry(bank, shape, list));
}

void cnb_draw_list(cnb_frame *frame, const cnb_bank *bank, uint32_t shape, uint32_t list) {
    if (bank->list_length[shape] == 0)
        return;
    const uint32_t record = CNB_RECORD(list, shape);
    cnb_use_list(frame, bank, shape, list);
    vkCmdDrawIndexedIndirect(frame->device->commands, bank->records.buffer, record * sizeof(cnb_record), 1,
                             sizeof(cnb_record));
    bool is_first_bank = true;
    for (const cnb_bank *earlier = frame->residency->banks; earlier < bank; earlier++)
        is_first_bank &= earlier->list_length[shape] == 0;
    frame->drawn[frame->pass][record] += is_first_bank;
}

void cnb_draw_parts(cnb_frame *frame, uint32_t shape, uint32_t entry, uint32_t first_part, uint32_t parts) {
    const uint32_t indices = cnb_shapes[shape]->indices;
    vkCmdDrawIndexed(frame->device->commands, parts * indices, 1, cnb_first_index(shape) + first_part * indices, 0,
                     entry);
    count_draw(&frame->direct[frame->pass], parts * indices, 1);
}

void cnb_draw_triangles(cnb_frame *frame, uint32_t triangles) {
    vkCmdDraw(frame->device->commands, 3 * triangles, 1, 0, 0);
    count_draw(&frame->direct[frame->pass], 3 * triangles, 1);
}

void cnb_record_readback(const cnb_frame *frame) {
    const cnb_residency *residency = frame->residency;
    const VkBufferCopy whole = {.size = CNB_RECORDS * sizeof(cnb_record)};
    for (size_t i = 0; i < residency->bank_count; i++)
        vkCmdCopyBuffer(frame->device->commands, residency->banks[i].records.buffer,
                        residency->banks[i].records_read.buffer, 1, &whole);
    cnb_barrier(frame->device, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_HOST_READ_BIT);
}

static void count_records(const cnb_bank *bank, const uint8_t drawn[CNB_RECORDS], cnb_frame_counters *counters) {
    const cnb_record *records = bank->records_read.mapped;
    for (uint32_t record = 0; record < CNB_RECORDS; record++)
        for (int time = 0; time < drawn[record] && bank->list_length[record / CNB_LISTS] > 0; time++)
            count_draw(counters, records[record].index_count, records[record].instance_count);
}

void cnb_count_work(const cnb_frame *frame, cnb_frame_stats *stats) {
    memcpy(stats->passes, frame->direct, sizeof stats->passes);
    for (int pass = 0; pass < CNB_PASS_COUNT; pass++) {
        for (size_t i = 0; i < frame->residency->bank_count; i++)
            count_records(&frame->residency->banks[i], frame->drawn[pass], &stats->passes[pass]);
        stats->counters.triangles += stats->passes[pass].triangles;
        stats->counters.draw_calls += stats->passes[pass].draw_calls;
        stats->counters.instances += stats->passes[pass].instances;
    }
}
