#include "bank.h"

#include <stdlib.h>

static bool create_buffers(const cnb_device *device, cnb_bank *bank, cnb_error *error) {
    const VkBufferUsageFlags storage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    const size_t record_bytes = CNB_RECORDS * sizeof(cnb_record), clusters = bank->capacity.clusters;
    return cnb_buffer_create(device, "parts", bank->capacity.words * sizeof(uint32_t), storage, CNB_ON_DEVICE,
                             &bank->parts, error) &&
           cnb_buffer_create(device, "clusters", clusters * sizeof(cnb_cluster), storage, CNB_ON_DEVICE,
                             &bank->clusters, error) &&
           cnb_buffer_create(device, "lists", CNB_LISTS * clusters * sizeof(uint32_t), storage, CNB_ON_DEVICE,
                             &bank->lists, error) &&
           cnb_buffer_create(device, "records", record_bytes,
                             storage | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                             CNB_ON_DEVICE, &bank->records, error) &&
           cnb_buffer_create(device, "records read", record_bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT, CNB_HOST_READS,
                             &bank->records_read, error);
}

static bool create_set(const cnb_device *device, const cnb_shading *shading, cnb_bank *bank, cnb_error *error) {
    if (!cnb_set_create(device, &shading->bank_kind, &bank->set, error))
        return false;
    const cnb_buffer *buffers[CNB_BINDINGS] = {
        [CNB_BIND_FRAME] = &shading->views,        [CNB_BIND_SKINS] = &shading->skins,
        [CNB_BIND_STARS] = &shading->stars.buffer, [CNB_BIND_PARTS] = &bank->parts,
        [CNB_BIND_CLUSTERS] = &bank->clusters,     [CNB_BIND_LISTS] = &bank->lists,
        [CNB_BIND_RECORDS] = &bank->records};
    for (uint32_t binding = 0; binding < CNB_BINDINGS; binding++)
        cnb_set_buffer(device, &shading->bank_kind, &bank->set, binding, buffers[binding],
                       binding == CNB_BIND_FRAME ? sizeof(cnb_frame_data) : VK_WHOLE_SIZE);
    return true;
}

bool cnb_bank_create(const cnb_device *device, const cnb_shading *shading, cnb_page_size capacity, cnb_bank *bank,
                     cnb_error *error) {
    bank->capacity = capacity;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        bank->list[shape] = malloc(capacity.clusters * sizeof *bank->list[shape]);
        bank->part_count[shape] = malloc(capacity.clusters);
        if (!bank->list[shape] || !bank->part_count[shape])
            return CNB_OUT_OF_MEMORY(error, "the lists of clusters");
    }
    return create_buffers(device, bank, error) && create_set(device, shading, bank, error);
}

void cnb_bank_destroy(const cnb_device *device, cnb_bank *bank) {
    vkDestroyDescriptorPool(device->device, bank->set.pool, NULL);
    cnb_buffer *buffers[] = {&bank->parts, &bank->clusters, &bank->lists, &bank->records, &bank->records_read};
    for (size_t i = 0; i < CNB_COUNT_OF(buffers); i++)
        cnb_buffer_destroy(device, buffers[i]);
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        free(bank->list[shape]);
        free(bank->part_count[shape]);
    }
}

bool cnb_bank_has_room(const cnb_bank *bank, const cnb_page *page) {
    return bank->size.words + page->size.words <= bank->capacity.words &&
           bank->size.clusters + page->size.clusters <= bank->capacity.clusters;
}

bool cnb_bank_add(cnb_bank *bank, cnb_page *page, cnb_uploader *uploader, cnb_error *error) {
    const cnb_page_size first = bank->size;
    for (size_t i = 0; i < page->size.clusters; i++) {
        cnb_cluster *cluster = &page->clusters[i];
        cluster->first_word += (uint32_t)first.words;
        const uint32_t entry = bank->list_length[cluster->shape]++;
        bank->list[cluster->shape][entry] = (uint32_t)(first.clusters + i);
        bank->part_count[cluster->shape][entry] = (uint8_t)cluster->count;
    }
    bank->size = (cnb_page_size){first.words + page->size.words, first.clusters + page->size.clusters};
    return cnb_upload(uploader, &bank->parts, first.words * sizeof(uint32_t), page->words,
                      page->size.words * sizeof(uint32_t), error) &&
           cnb_upload(uploader, &bank->clusters, first.clusters * sizeof(cnb_cluster), page->clusters,
                      page->size.clusters * sizeof(cnb_cluster), error);
}

uint32_t cnb_first_entry(const cnb_bank *bank, uint32_t shape, uint32_t list) {
    uint32_t first = list * (uint32_t)bank->capacity.clusters;
    for (uint32_t before = 0; before < shape; before++)
        first += bank->list_length[before];
    return first;
}

static cnb_record record_of(const cnb_bank *bank, uint32_t shape, uint32_t list, uint32_t clusters) {
    return (cnb_record){.index_count = CNB_CLUSTER_PARTS * cnb_shapes[shape]->indices,
                        .instance_count = clusters,
                        .first_index = cnb_first_index(shape),
                        .first_entry = cnb_first_entry(bank, shape, list)};
}

bool cnb_bank_publish(const cnb_bank *bank, cnb_uploader *uploader, cnb_error *error) {
    cnb_record records[CNB_RECORDS] = {0};
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        const cnb_record all = record_of(bank, shape, CNB_LIST_ALL, bank->list_length[shape]);
        records[CNB_RECORD(CNB_LIST_ALL, shape)] = all;
        if (!cnb_upload(uploader, &bank->lists, all.first_entry * sizeof(uint32_t), bank->list[shape],
                        bank->list_length[shape] * sizeof(uint32_t), error))
            return false;
    }
    return cnb_upload(uploader, &bank->records, 0, records, sizeof records, error);
}

void cnb_bank_empty_list(const cnb_bank *bank, const cnb_device *device, uint32_t list) {
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        const cnb_record empty = record_of(bank, shape, list, 0);
        vkCmdUpdateBuffer(device->commands, bank->records.buffer, CNB_RECORD(list, shape) * sizeof empty, sizeof empty,
                          &empty);
    }
}
