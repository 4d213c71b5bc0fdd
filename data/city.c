#include <conurb/city.h>

#include <stdlib.h>

cnb_city *cnb_city_create(const cnb_params *params) {
    cnb_city *city = calloc(1, sizeof *city);
    if (!city)
        return NULL;
    city->params = *params;
    city->params.drawings = (cnb_drawings){0};
    city->params.ground = (cnb_ground_source){0};
    if (params->catalogue)
        city->params.catalogue = city->params.drawings.catalogue = cnb_catalogue_copy(params->catalogue);
    bool done = city->params.catalogue || !params->catalogue;
    for (size_t i = 0; done && i < params->drawings.count; i++)
        done = cnb_drawings_add(&city->params.drawings, &params->drawings.items[i]);
    if (!done)
        cnb_city_free(city);
    return done ? city : NULL;
}

void cnb_city_free(cnb_city *city) {
    if (!city)
        return;
    cnb_unmap(&city->plan_memory);
    cnb_unmap(&city->row_memory);
    cnb_drawings_free(&city->params.drawings);
    free(city->path);
    free(city);
}

bool cnb_city_reserve(cnb_city *city, cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT], cnb_error *error) {
    const size_t bytes = cnb_tables_bytes(range, capacity);
    cnb_mapping memory;
    if (!cnb_map_memory(bytes, &memory))
        return CNB_FAIL(error, CNB_FAILED, "out of memory for the city's columns (%.0f MB)", (double)bytes / 1e6);

    const cnb_tables old = city->tables;
    cnb_tables_lay_out(&city->tables, range, capacity, memory.bytes);
    for (int table = range.begin; table < range.end; table++) {
        cnb_copy_rows(&city->tables, 0, &old, table);
        city->capacity[table] = capacity[table];
    }
    cnb_mapping *owned = range.begin < CNB_FIRST_DISTRICT_TABLE ? &city->plan_memory : &city->row_memory;
    cnb_unmap(owned);
    *owned = memory;
    return true;
}

static bool claim_rows(cnb_city *city, size_t district, const cnb_tables *rows) {
    for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
        if (cnb_row_count(&city->tables, table) + cnb_row_count(rows, table) > city->capacity[table])
            return false;
    for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++) {
        const size_t first = cnb_row_count(&city->tables, table), count = cnb_row_count(rows, table);
        city->tables.districts.first[table][district] = first;
        city->tables.districts.rows[table][district] = (uint32_t)count;
        cnb_set_row_count(&city->tables, table, first + count);
    }
    return true;
}

bool cnb_city_append(cnb_city *city, size_t district, const cnb_tables *rows) {
    bool claimed;
#pragma omp critical(cnb_city_append)
    claimed = claim_rows(city, district, rows);
    for (int table = CNB_FIRST_DISTRICT_TABLE; claimed && table < CNB_TABLE_COUNT; table++)
        cnb_copy_rows(&city->tables, city->tables.districts.first[table][district], rows, table);
    return claimed;
}

size_t cnb_city_rows(const cnb_city *city, int table) {
    if (table < CNB_FIRST_DISTRICT_TABLE)
        return cnb_row_count(&city->tables, table);
    size_t rows = 0;
    for (size_t district = 0; district < city->tables.districts.count; district++)
        rows += city->tables.districts.rows[table][district];
    return rows;
}

size_t cnb_city_bytes(const cnb_city *city) {
    size_t bytes = 0;
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        bytes += cnb_city_rows(city, table) * cnb_row_bytes(table);
    return bytes;
}
