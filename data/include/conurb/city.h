/* A city in memory or mapped from a file: its parameters, columns and digest. */
#pragma once

#include <conurb/params.h>
#include <conurb/tables.h>

typedef struct {
    cnb_params params; /* only the city parameters mean anything; its drawings and catalogue are the city's own */
    cnb_tables tables;
    uint64_t digest;

    char *path; /* of its file, whose rows must pass cnb_city_check_district before use; else NULL */
    cnb_mapping plan_memory, row_memory;
    size_t capacity[CNB_TABLE_COUNT];
} cnb_city;

/* A city with no rows, or NULL. */
cnb_city *cnb_city_create(const cnb_params *params);
void cnb_city_free(cnb_city *city);

/* Makes room for `capacity[table]` rows in the plan's tables or in the districts', keeping the rows they have. */
bool cnb_city_reserve(cnb_city *city, cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT], cnb_error *error);

/* Appends a district's rows and points its ranges at them. False, with nothing changed, if there is no room.
 * Threads may append different districts at once. */
bool cnb_city_append(cnb_city *city, size_t district, const cnb_tables *rows);

/* Rows that the plan or a district uses, and the bytes of all such rows. */
size_t cnb_city_rows(const cnb_city *city, int table);
size_t cnb_city_bytes(const cnb_city *city);
