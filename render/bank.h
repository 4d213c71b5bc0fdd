/* As many pages as one storage binding can hold, with the lists and indirect records that draw them. */
#pragma once

#include "page.h"
#include "shading.h"
#include "uploader.h"

enum { CNB_RECORDS = CNB_LISTS * CNB_SHAPES };

typedef struct {
    cnb_page_size size, capacity;
    cnb_buffer parts, clusters, lists, records;
    cnb_buffer records_read; /* the host's copy, from which a frame's work is counted */
    cnb_set set;

    /* Each shape's list of all clusters, and how many parts each has, for paths that draw from the host. */
    uint32_t list_length[CNB_SHAPES];
    uint32_t *list[CNB_SHAPES];
    uint8_t *part_count[CNB_SHAPES];
} cnb_bank;

/* `bank` must be zeroed. Destroy it even if this fails. */
bool cnb_bank_create(const cnb_device *device, const cnb_shading *shading, cnb_page_size capacity, cnb_bank *bank,
                     cnb_error *error);
void cnb_bank_destroy(const cnb_device *device, cnb_bank *bank);

bool cnb_bank_has_room(const cnb_bank *bank, const cnb_page *page);
/* Moves the page's clusters to their place in the bank, so the page cannot be added again. */
bool cnb_bank_add(cnb_bank *bank, cnb_page *page, cnb_uploader *uploader, cnb_error *error);
/* Writes the lists and records for the pages added so far. */
bool cnb_bank_publish(const cnb_bank *bank, cnb_uploader *uploader, cnb_error *error);

/* Records the commands that empty one list of every shape. */
void cnb_bank_empty_list(const cnb_bank *bank, const cnb_device *device, uint32_t list);

/* Where a shape's entries begin in one of the bank's lists. */
uint32_t cnb_first_entry(const cnb_bank *bank, uint32_t shape, uint32_t list);
