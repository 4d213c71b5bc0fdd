#include "residency.h"

#include <omp.h>
#include <stdlib.h>

/* The least storage binding that Vulkan guarantees, and all that lavapipe gives. */
enum { BANK_WORDS = (128 << 20) / sizeof(uint32_t), BANK_CLUSTERS = 1 << 16 };
enum { BATCH_PAGES = 64, ROUGH_LAND_FACTOR = 3 };

typedef struct {
    cnb_mesh mesh;
    cnb_page page;
    bool done;
    cnb_error error;
} page_job;

typedef struct {
    cnb_residency *residency;
    const cnb_loader *loader;
    const cnb_city *city;
    cnb_country *country;
    cnb_uploader uploader;
    cnb_page_size to_come; /* by an estimate that errs low */
} loading;

/* A page for each district, and last the country's, so that the city hides what it can of that. */
static size_t page_count(const loading *load) {
    return load->city->tables.districts.count + (load->country ? cnb_country_parts(load->country) : 0);
}

static cnb_page_size page_bound(const loading *load, size_t page) {
    const cnb_tables *tables = &load->city->tables;
    return cnb_likely_page_size(page < tables->districts.count
                                    ? cnb_likely_mesh_bytes(tables, page, load->loader->detail)
                                    : cnb_likely_country_bytes(load->country, page - tables->districts.count));
}

static bool make_page(const loading *load, size_t page, page_job *job) {
    const cnb_tables *tables = &load->city->tables;
    return (page < tables->districts.count
                ? cnb_mesh_district(load->city, page, load->loader->detail, &job->mesh, &job->error)
                : cnb_mesh_country(load->country, page - tables->districts.count, load->loader->detail, &job->mesh,
                                   &job->error)) &&
           cnb_page_pack(&job->mesh, &job->page, &job->error);
}

static size_t device_room(const cnb_device *device) {
    const VkPhysicalDeviceMemoryProperties *memory;
    VmaBudget budgets[VK_MAX_MEMORY_HEAPS];
    vmaGetMemoryProperties(device->allocator, &memory);
    vmaGetHeapBudgets(device->allocator, budgets);
    size_t room = 0;
    for (uint32_t heap = 0; heap < memory->memoryHeapCount; heap++) {
        const VkDeviceSize used = budgets[heap].statistics.allocationBytes;
        if (memory->memoryHeaps[heap].flags & VK_MEMORY_HEAP_DEVICE_LOCAL_BIT && budgets[heap].budget > used + room)
            room = budgets[heap].budget - used;
    }
    const size_t host = device->info.is_software ? cnb_memory_available() : SIZE_MAX;
    return room < host ? room : host;
}

static size_t bytes_of(cnb_page_size size) {
    return size.words * sizeof(uint32_t) + size.clusters * (sizeof(cnb_cluster) + CNB_LISTS * sizeof(uint32_t));
}

static bool has_room_for(const loading *load, size_t needed, cnb_error *error) {
    const cnb_device *device = load->loader->device;
    const size_t room = device_room(device);
    size_t held = 0;
    for (size_t bank = 0; bank < load->residency->bank_count; bank++)
        held += bytes_of(load->residency->banks[bank].capacity);
    return needed <= room ||
           CNB_FAIL(error, CNB_FAILED,
                    "drawing %zu buildings takes at least %.2f GB of device memory, and %s has %.2f GB free; every "
                    "render path holds the whole city, so draw a smaller one, or with less \"detail\"",
                    cnb_city_rows(load->city, CNB_BUILDINGS), (double)(held + needed) / 1e9, device->info.name,
                    (double)(held + room) / 1e9);
}

static bool check_fit(loading *load, cnb_error *error) {
    load->to_come = (cnb_page_size){0};
    for (size_t page = 0; page < page_count(load); page++) {
        const cnb_page_size bound = page_bound(load, page);
        load->to_come = (cnb_page_size){load->to_come.words + bound.words, load->to_come.clusters + bound.clusters};
    }
    return has_room_for(load, bytes_of(load->to_come), error);
}

static bool open_bank(loading *load, cnb_page_size first_page, cnb_error *error) {
    cnb_residency *residency = load->residency;
    if (residency->bank_count == CNB_MAX_BANKS)
        return CNB_FAIL(error, CNB_FAILED, "the city needs over %d banks of pages; draw a smaller one", CNB_MAX_BANKS);
    const cnb_page_size least = {load->to_come.words + first_page.words + 1,
                                 load->to_come.clusters + first_page.clusters + 1};
    if (!has_room_for(load, bytes_of(least), error))
        return false;
    const size_t spare =
        ROUGH_LAND_FACTOR * bytes_of(least) <= device_room(load->loader->device) ? ROUGH_LAND_FACTOR : 1;
    const cnb_page_size wanted = {spare * least.words, spare * least.clusters};
    const cnb_page_size capacity = {wanted.words < BANK_WORDS ? wanted.words : BANK_WORDS,
                                    wanted.clusters < BANK_CLUSTERS ? wanted.clusters : BANK_CLUSTERS};
    cnb_bank *bank = &residency->banks[residency->bank_count++];
    *bank = (cnb_bank){0};
    return cnb_bank_create(load->loader->device, load->loader->shading, capacity, bank, error);
}

static bool place_page(loading *load, size_t index, page_job *job, cnb_error *error) {
    if (!job->done) {
        *error = job->error;
        return false;
    }
    cnb_residency *residency = load->residency;
    const bool fits =
        residency->bank_count > 0 && cnb_bank_has_room(&residency->banks[residency->bank_count - 1], &job->page);
    if (!fits && !open_bank(load, job->page.size, error))
        return false;
    cnb_bank *bank = &residency->banks[residency->bank_count - 1];
    if (!cnb_bank_has_room(bank, &job->page))
        return CNB_FAIL(error, CNB_BAD_INPUT, "district %zu is too large to draw", index);
    const cnb_page_size bound = page_bound(load, index);
    load->to_come = (cnb_page_size){load->to_come.words - bound.words, load->to_come.clusters - bound.clusters};
    return cnb_bulk_add(&residency->bulk, &job->page, error) && cnb_bank_add(bank, &job->page, &load->uploader, error);
}

/* Threads mesh a batch, and then it is uploaded in order, so the banks are the same on every run. */
static bool load_pages(loading *load, page_job *jobs, cnb_error *error) {
    const size_t count = page_count(load);
    const cnb_tracer tracer = load->loader->tracer;
    for (size_t first = 0; first < count; first += BATCH_PAGES) {
        const size_t batch = count - first < BATCH_PAGES ? count - first : BATCH_PAGES;
#pragma omp parallel for num_threads(load->loader->threads) schedule(dynamic)
        for (size_t i = 0; i < batch; i++) {
            const double start = cnb_wall_seconds();
            jobs[i].done = make_page(load, first + i, &jobs[i]);
            cnb_trace(tracer,
                      (cnb_span){"page", omp_get_thread_num(), (int64_t)(first + i), start, cnb_wall_seconds()});
        }
        const double meshed = cnb_wall_seconds();
        for (size_t i = 0; i < batch; i++)
            if (!place_page(load, first + i, &jobs[i], error))
                return false;
        cnb_trace(tracer, (cnb_span){"upload", 0, -1, meshed, cnb_wall_seconds()});
        cnb_report_progress(load->loader->progress, first + batch, count);
    }
    for (size_t bank = 0; bank < load->residency->bank_count; bank++)
        if (!cnb_bank_publish(&load->residency->banks[bank], &load->uploader, error))
            return false;
    return true;
}

static bool upload_city(loading *load, cnb_error *error) {
    page_job *jobs = calloc(BATCH_PAGES, sizeof *jobs);
    if (!jobs)
        return CNB_OUT_OF_MEMORY(error, "the pages");
    const bool done = cnb_uploader_open(load->loader->device, &load->uploader, error) && load_pages(load, jobs, error);
    for (size_t i = 0; i < BATCH_PAGES; i++) {
        cnb_mesh_free(&jobs[i].mesh);
        cnb_page_free(&jobs[i].page);
    }
    free(jobs);
    return cnb_uploader_close(&load->uploader, done, error);
}

static bool survey_country(loading *load, cnb_error *error) {
    const double start = cnb_wall_seconds();
    const bool done = cnb_country_create(load->city, load->loader->kernels, &load->country, error);
    cnb_trace(load->loader->tracer, (cnb_span){"country", 0, -1, start, cnb_wall_seconds()});
    return done;
}

bool cnb_residency_load(cnb_residency *residency, const cnb_loader *loader, const cnb_city *city, cnb_error *error) {
    loading load = {.residency = residency, .loader = loader, .city = city};
    const bool done = check_fit(&load, error) &&
                      (!city->path || cnb_city_check_districts(city, loader->threads, loader->kernels->hash, error)) &&
                      survey_country(&load, error) && check_fit(&load, error) && upload_city(&load, error);
    cnb_country_free(load.country);
    return done;
}

void cnb_residency_clear(cnb_residency *residency, const cnb_device *device) {
    for (size_t bank = 0; bank < residency->bank_count; bank++)
        cnb_bank_destroy(device, &residency->banks[bank]);
    residency->bank_count = 0;
    cnb_bulk_free(&residency->bulk);
}

bool cnb_residency_has(const cnb_residency *residency, uint32_t shape) {
    for (size_t bank = 0; bank < residency->bank_count; bank++)
        if (residency->banks[bank].list_length[shape] > 0)
            return true;
    return false;
}
