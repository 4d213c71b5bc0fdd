#include "support/support.h"

#include <conurb/city_file.h>
#include <conurb/digest.h>

#include <libdeflate.h>
#include <unistd.h>

#define TINY "buildings=20 land_cells=32 ground_cell=64 rivers=1 river_width=300"

static void save(const cnb_city *city, const char *path) {
    EXPECT_OK(cnb_city_save(city, path, 2, (cnb_progress){0}, &error));
}

static char *saved_bytes(const char *words, size_t *size) {
    cnb_city *city = city_of(words);
    save(city, "city.npz");
    cnb_city_free(city);
    return read_file("city.npz", size);
}

/* Opens and checks all of city.npz, as `info` does. */
static bool read_digest(uint64_t *digest, cnb_error *error) {
    cnb_city *city;
    if (!cnb_city_open("city.npz", &city, error))
        return false;
    *digest = city->digest;
    const bool done = cnb_city_check_districts(city, 1, cnb_hash_bytes, error);
    cnb_city_free(city);
    return done;
}

static void a_saved_city_opens_with_the_same_rows_and_scene(void **state) {
    cnb_city *city = city_of("preset=manhattan size=3x2km seed=18446744073709551615 lot_width=11.3"), *opened;
    save(city, "city.npz");
    EXPECT_OK(cnb_city_open("city.npz", &opened, &error));
    assert_int_equal(opened->digest, city->digest);
    assert_int_equal(cnb_city_bytes(opened), cnb_city_bytes(city));
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(&opened->tables, d);
        assert_int_equal(cnb_district_hash(&rows, cnb_hash_bytes), city->tables.districts.hash[d]);
    }
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        for (size_t c = 0; c < cnb_schema[table].column_count; c++)
            assert_int_equal((uintptr_t)cnb_column_data(&opened->tables, &cnb_schema[table].columns[c]) % 64, 0);

    cnb_city *again = city_from(&opened->params);
    assert_int_equal(again->digest, city->digest);
    cnb_city_free(again);
    cnb_city_free(opened);
    cnb_city_free(city);
}

static void the_file_is_the_same_whatever_made_it(void **state) {
    size_t size, other_size;
    char *bytes = saved_bytes("threads=1 isa=scalar", &size), *other = saved_bytes("threads=7", &other_size);
    assert_int_equal(size, other_size);
    assert_true(memcmp(bytes, other, size) == 0);
    free(bytes);
    free(other);
}

static void every_prefix_is_refused(void **state) {
    size_t size;
    free(saved_bytes(TINY, &size));
    uint64_t digest;
    while (size-- > 0) {
        assert_int_equal(truncate("city.npz", (off_t)size), 0);
        EXPECT_ERROR(read_digest(&digest, &error), CNB_BAD_INPUT, size >= 2 ? "city.npz: truncated" : "city.npz: ");
    }
}

static void a_flipped_bit_is_refused_or_harmless(void **state) {
    size_t size, refused = 0;
    unsigned char *bytes = (unsigned char *)saved_bytes(TINY, &size);
    uint64_t expected, digest;
    EXPECT_OK(read_digest(&expected, &error));
    test_random random = {0};
    const int flips = case_count(3000);
    for (int i = 0; i < flips; i++) {
        const size_t bit = random_bits(&random) % (8 * size);
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        write_file("city.npz", bytes, size);
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        cnb_error error;
        if (read_digest(&digest, &error))
            assert_int_equal(digest, expected);
        else
            refused += strstr(error.message, "city.npz: ") == error.message;
    }
    assert_true(refused > (size_t)flips / 2);
    free(bytes);
}

static void expect_refused_though_hashed(cnb_city *city, const char *cause) {
    const cnb_tables rows = cnb_district_rows(&city->tables, 0);
    city->tables.districts.hash[0] = cnb_district_hash(&rows, cnb_hash_bytes);
    city->digest = cnb_plan_digest(&city->tables);
    save(city, "city.npz");
    uint64_t digest;
    EXPECT_ERROR(read_digest(&digest, &error), CNB_BAD_INPUT, cause);
}

static void values_out_of_range_are_refused_though_the_hashes_match(void **state) {
    for (int table = 0; table < CNB_TABLE_COUNT; table++) {
        for (size_t c = 0; c < cnb_schema[table].column_count; c++) {
            const cnb_column *column = &cnb_schema[table].columns[c];
            if (column->role == CNB_PLAIN || column->role == CNB_PLACEMENT)
                continue;
            cnb_city *city = city_of(TINY);
            memset(cnb_column_data(&city->tables, column), 0x7f, column->size);
            expect_refused_though_hashed(city, column->name);
            cnb_city_free(city);
        }
    }
    cnb_city *city = city_of(TINY);
    city->tables.blocks.kerb_count[0] = UINT16_MAX;
    expect_refused_though_hashed(city, "kerbs are out of place");
    city->tables.districts.border_count[0] = 1000;
    expect_refused_though_hashed(city, "outside the tables");
    city->tables.waters.point_count[0]++;
    expect_refused_though_hashed(city, "do not fit their tables");
    city->tables.waters.point_count[0]--;
    city->tables.world.skyline_rows[0]++;
    expect_refused_though_hashed(city, "do not fit their tables");
    cnb_city_free(city);
    city = city_of(TINY);
    city->tables.districts.ground_columns[0] = 0;
    expect_refused_though_hashed(city, "outside the tables");
    cnb_city_free(city);
}

static void a_newer_version_is_refused_by_name(void **state) {
    size_t size;
    char *bytes = saved_bytes(TINY, &size);
    char *manifest = memmem(bytes, size, "{\n", 2), *end = memmem(bytes, size, "\n}", 2);
    char *version = memmem(bytes, size, "\"version\": 1", 12), *entry = memmem(bytes, size, "PK\1\2", 4);
    REQUIRE(manifest && end && version && entry, "the manifest is not where it was");
    version[11] = '9';
    const uint32_t crc = libdeflate_crc32(0, manifest, (size_t)(end + 2 - manifest));
    memcpy(entry + 16, &crc, sizeof crc);
    write_file("city.npz", bytes, size);
    uint64_t digest;
    EXPECT_ERROR(read_digest(&digest, &error), CNB_BAD_INPUT, "version 9");
    free(bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_saved_city_opens_with_the_same_rows_and_scene),
        TEST_IN_FOLDER(the_file_is_the_same_whatever_made_it),
        TEST_IN_FOLDER(every_prefix_is_refused),
        TEST_IN_FOLDER(a_flipped_bit_is_refused_or_harmless),
        TEST_IN_FOLDER(values_out_of_range_are_refused_though_the_hashes_match),
        TEST_IN_FOLDER(a_newer_version_is_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
