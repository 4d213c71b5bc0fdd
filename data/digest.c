#include <conurb/digest.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "digests and city files are little-endian");

uint64_t cnb_hash_bytes(const void *bytes, size_t size) {
    return XXH3_64bits(bytes, size);
}

static uint64_t hash_tables(const cnb_tables *tables, cnb_table_range range, cnb_hash_function *hash) {
    uint64_t hashes[CNB_MAX_COLUMNS];
    size_t count = 0;
    for (int table = range.begin; table < range.end; table++) {
        const size_t rows = cnb_row_count(tables, table);
        for (size_t c = 0; c < cnb_schema[table].column_count; c++) {
            const cnb_column *column = &cnb_schema[table].columns[c];
            if (column->role != CNB_PLACEMENT)
                hashes[count++] = hash(cnb_column_data(tables, column), rows * column->size);
        }
    }
    return hash(hashes, count * sizeof hashes[0]);
}

uint64_t cnb_district_hash(const cnb_tables *rows, cnb_hash_function *hash) {
    return hash_tables(rows, CNB_DISTRICT_TABLES, hash);
}

uint64_t cnb_plan_digest(const cnb_tables *city) {
    return hash_tables(city, CNB_PLAN_TABLES, cnb_hash_bytes);
}

/* One more than the greatest value. Adding one first makes CNB_NO_DISTRICT wrap to zero, where that is allowed. */
static uint64_t value_bound(const cnb_column *column, const void *data, size_t count) {
    const uint32_t shift = column->role == CNB_REFERENCE_OR_NO;
    uint32_t most = 0;
#define FIND_MOST(type)                                                                                                \
    for (size_t i = 0; i < count; i++) {                                                                               \
        const uint32_t value = ((const type *)data)[i] + shift;                                                        \
        most = value > most ? value : most;                                                                            \
    }
    if (column->size == 1) {
        FIND_MOST(uint8_t)
    } else if (column->size == 2) {
        FIND_MOST(uint16_t)
    } else {
        FIND_MOST(uint32_t)
    }
#undef FIND_MOST
    return count ? (uint64_t)most + 1 - shift : 0;
}

/* The schema bounds types and styles only by what any catalogue may hold. */
static size_t value_limit(const cnb_tables *tables, const cnb_catalogue *catalogue, const cnb_column *column) {
    if (column->offset == offsetof(cnb_tables, districts.type))
        return catalogue->type_count;
    if (column->offset == offsetof(cnb_tables, buildings.style))
        return catalogue->style_count;
    return column->role == CNB_ENUMERATED ? column->target : cnb_row_count(tables, (int)column->target);
}

static bool check_values(const cnb_tables *tables, const cnb_catalogue *catalogue, cnb_table_range range,
                         cnb_error *error) {
    for (int table = range.begin; table < range.end; table++) {
        for (size_t c = 0; c < cnb_schema[table].column_count; c++) {
            const cnb_column *column = &cnb_schema[table].columns[c];
            if (column->role == CNB_PLAIN || column->role == CNB_PLACEMENT)
                continue;
            const size_t limit = value_limit(tables, catalogue, column);
            if (value_bound(column, cnb_column_data(tables, column), cnb_row_count(tables, table)) > limit)
                return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: %s/%s holds a value out of range",
                                cnb_schema[table].name, column->name);
        }
    }
    return true;
}

static bool fits(uint64_t first, uint64_t count, size_t rows) {
    return first <= rows && count <= rows - first;
}

static bool land_is_whole(const cnb_tables *city) {
    const cnb_world *world = &city->world;
    if (world->count != 1 || world->land_columns[0] < 2 || world->land_rows[0] < 2 || world->land_cell_mm[0] == 0 ||
        world->ground_cell_mm[0] == 0 || city->land.count != (size_t)world->land_columns[0] * world->land_rows[0] ||
        city->skyline.count != (size_t)world->skyline_columns[0] * world->skyline_rows[0])
        return false;
    const int64_t cell_mm = world->land_cell_mm[0];
    bool whole = world->west_mm[0] + cell_mm * (world->land_columns[0] - 1) <= INT32_MAX &&
                 world->south_mm[0] + cell_mm * (world->land_rows[0] - 1) <= INT32_MAX;
    size_t next = 0;
    for (size_t water = 0; water < city->waters.count; water++) {
        whole &= city->waters.point_first[water] == next && city->waters.point_count[water] > 0;
        next += city->waters.point_count[water];
    }
    return whole && next == city->water_points.count;
}

static bool ground_is_a_grid(const cnb_districts *districts, size_t d) {
    const uint32_t points = districts->rows[CNB_GROUND][d], depths = districts->rows[CNB_DEPTHS][d];
    const uint32_t columns = districts->ground_columns[d];
    return (depths == 0 || depths == points) &&
           (points == 0 || (columns >= 2 && points % columns == 0 && points > columns));
}

static uint64_t count_stations(const cnb_tables *city, size_t d) {
    uint64_t stations = 0;
    for (size_t i = 0; i < city->districts.border_count[d]; i++)
        stations += city->main_roads.pieces[city->borders.main_road[city->districts.border_first[d] + i]];
    return stations;
}

bool cnb_city_check_plan(const cnb_city *city, cnb_error *error) {
    const cnb_districts *districts = &city->tables.districts;
    if (cnb_plan_digest(&city->tables) != city->digest)
        return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: the plan does not match the digest");
    if (!land_is_whole(&city->tables))
        return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: its land, waters and skyline do not fit their tables");
    if (!check_values(&city->tables, cnb_catalogue_of(&city->params), CNB_PLAN_TABLES, error))
        return false;
    for (size_t d = 0; d < districts->count; d++) {
        bool inside = fits(districts->border_first[d], districts->border_count[d], city->tables.borders.count);
        for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++)
            inside &= fits(districts->first[table][d], districts->rows[table][d], cnb_row_count(&city->tables, table));
        if (!inside || !ground_is_a_grid(districts, d) ||
            count_stations(&city->tables, d) > districts->rows[CNB_NODES][d])
            return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: district %zu's rows lie outside the tables", d);
    }
    return true;
}

static bool check_rows(const cnb_tables *rows, const cnb_catalogue *catalogue, uint64_t expected,
                       cnb_hash_function *hash, cnb_error *error) {
    if (cnb_district_hash(rows, hash) != expected)
        return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: its rows do not match its hash");
    size_t next = 0;
    for (size_t block = 0; block < rows->blocks.count; block++) {
        if (rows->blocks.kerb_first[block] != next || !fits(next, rows->blocks.kerb_count[block], rows->kerbs.count))
            return CNB_FAIL(error, CNB_BAD_INPUT, "damaged: block %zu's kerbs are out of place", block);
        next += rows->blocks.kerb_count[block];
    }
    return check_values(rows, catalogue, CNB_DISTRICT_TABLES, error);
}

bool cnb_city_check_district(const cnb_city *city, size_t district, cnb_hash_function *hash, cnb_error *error) {
    const cnb_tables rows = cnb_district_rows(&city->tables, district);
    return check_rows(&rows, cnb_catalogue_of(&city->params), city->tables.districts.hash[district], hash, error) ||
           CNB_FAIL_IN(error, "%s: district %zu", city->path ? city->path : "the city", district);
}

bool cnb_city_check_districts(const cnb_city *city, int threads, cnb_hash_function *hash, cnb_error *error) {
    const size_t count = city->tables.districts.count;
    size_t first_damaged = count;
#pragma omp parallel for num_threads(threads) schedule(dynamic, 16) reduction(min : first_damaged)
    for (size_t district = 0; district < count; district++) {
        cnb_error unused;
        if (district < first_damaged && !cnb_city_check_district(city, district, hash, &unused))
            first_damaged = district;
    }
    return first_damaged == count || cnb_city_check_district(city, first_damaged, hash, error);
}
