/* Puts all of a city's pages on the device. */
#pragma once

#include "bank.h"
#include "bulk.h"

enum { CNB_MAX_BANKS = 1024 };

typedef struct {
    cnb_bulk bulk;
    size_t bank_count;
    cnb_bank banks[CNB_MAX_BANKS];
} cnb_residency;

typedef struct {
    const cnb_device *device;
    const cnb_shading *shading;
    const cnb_kernels *kernels;
    int threads;
    cnb_progress progress;
    cnb_tracer tracer;
    cnb_detail detail;
} cnb_loader;

/* Refuses a city that would not fit. `residency` must be empty. Clear it even if this fails. */
bool cnb_residency_load(cnb_residency *residency, const cnb_loader *loader, const cnb_city *city, cnb_error *error);
void cnb_residency_clear(cnb_residency *residency, const cnb_device *device);
/* Whether the city has any part of a shape. */
bool cnb_residency_has(const cnb_residency *residency, uint32_t shape);
