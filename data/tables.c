#include <conurb/district_types.h>
#include <conurb/names.h>
#include <conurb/tables.h>

#include <string.h>

/* clang-format off */
#define VALUE(field) (*((cnb_tables *)NULL)->field)
#define IS_SIGNED(value) _Generic(value, int16_t: true, int32_t: true, default: false)
#define DESCRIBE(field, name, role, target) \
    {name, offsetof(cnb_tables, field), sizeof VALUE(field), IS_SIGNED(VALUE(field)), role, target}
#define NAMED(field, name) DESCRIBE(field, name, CNB_PLAIN, 0)
#define COLUMN(table, field) NAMED(table.field, #field)
#define CHECKED(table, field, role, target) DESCRIBE(table.field, #field, role, target)
#define POSITION(table) COLUMN(table, x_mm), COLUMN(table, y_mm), COLUMN(table, z_mm)
#define CORNER(table, index, number) \
    NAMED(table.dx_cm[index], "dx" #number "_cm"), NAMED(table.dy_cm[index], "dy" #number "_cm")
#define RANGE(table, name) \
    DESCRIBE(districts.first[table], name "_first", CNB_PLACEMENT, table), NAMED(districts.rows[table], name "_count")

static const cnb_column world[] = {
    COLUMN(world, latitude_e7), COLUMN(world, longitude_e7), COLUMN(world, heart_x_mm), COLUMN(world, heart_y_mm),
    COLUMN(world, breadth_m), COLUMN(world, downtown_x_mm), COLUMN(world, downtown_y_mm),
    COLUMN(world, downtown_radius_mm), COLUMN(world, west_mm), COLUMN(world, south_mm),
    COLUMN(world, land_cell_mm), COLUMN(world, land_columns), COLUMN(world, land_rows),
    COLUMN(world, ground_cell_mm), COLUMN(world, ground_base_mm), COLUMN(world, ground_step_mm),
    COLUMN(world, skyline_west_mm), COLUMN(world, skyline_south_mm), COLUMN(world, skyline_cell_mm),
    COLUMN(world, skyline_columns), COLUMN(world, skyline_rows),
};

static const cnb_column land[] = {
    COLUMN(land, z_mm), COLUMN(land, depth_mm), COLUMN(land, moisture), COLUMN(land, temperature_dc),
};

static const cnb_column waters[] = {
    CHECKED(waters, kind, CNB_ENUMERATED, CNB_WATER_KIND_COUNT),
    CHECKED(waters, mouth, CNB_ENUMERATED, CNB_MOUTH_COUNT),
    COLUMN(waters, point_first), COLUMN(waters, point_count),
};

static const cnb_column water_points[] = {
    POSITION(water_points), COLUMN(water_points, width_dm), COLUMN(water_points, valley_m),
};

static const cnb_column skyline[] = {COLUMN(skyline, level)};

static const cnb_column junctions[] = {
    COLUMN(junctions, key), COLUMN(junctions, x_mm), COLUMN(junctions, y_mm), COLUMN(junctions, width_cm),
};

static const cnb_column main_roads[] = {
    CHECKED(main_roads, from, CNB_REFERENCE, CNB_JUNCTIONS),
    CHECKED(main_roads, to, CNB_REFERENCE, CNB_JUNCTIONS),
    CHECKED(main_roads, left, CNB_REFERENCE_OR_NO, CNB_DISTRICTS),
    CHECKED(main_roads, right, CNB_REFERENCE_OR_NO, CNB_DISTRICTS),
    COLUMN(main_roads, width_cm),
    NAMED(main_roads.along_m[0], "left_along_m"), NAMED(main_roads.aside_m[0], "left_aside_m"),
    NAMED(main_roads.along_m[1], "right_along_m"), NAMED(main_roads.aside_m[1], "right_aside_m"),
    COLUMN(main_roads, pieces), COLUMN(main_roads, head), COLUMN(main_roads, tail),
};

static const cnb_column borders[] = {
    CHECKED(borders, main_road, CNB_REFERENCE, CNB_MAIN_ROADS),
    CHECKED(borders, reversed, CNB_ENUMERATED, 2), CHECKED(borders, held, CNB_ENUMERATED, 2),
};

static const cnb_column districts[] = {
    COLUMN(districts, key),
    CHECKED(districts, type, CNB_ENUMERATED, CNB_MAX_DISTRICT_TYPES),
    CHECKED(districts, pattern, CNB_ENUMERATED, CNB_PATTERN_MIXED), COLUMN(districts, seed),
    POSITION(districts), COLUMN(districts, quota), COLUMN(districts, fringe_m),
    COLUMN(districts, border_first), COLUMN(districts, border_count),
    COLUMN(districts, ground_column), COLUMN(districts, ground_row), COLUMN(districts, ground_columns),
    COLUMN(districts, hash),
    RANGE(CNB_GROUND, "ground"), RANGE(CNB_DEPTHS, "depths"),
    RANGE(CNB_NODES, "nodes"), RANGE(CNB_ROADS, "roads"), RANGE(CNB_BLOCKS, "blocks"),
    RANGE(CNB_KERBS, "kerbs"), RANGE(CNB_LOTS, "lots"), RANGE(CNB_BUILDINGS, "buildings"),
};

static const cnb_column ground[] = {COLUMN(ground, steps)};

static const cnb_column depths[] = {COLUMN(depths, depth_cm)};

static const cnb_column nodes[] = {POSITION(nodes), COLUMN(nodes, cut_cm)};

static const cnb_column roads[] = {
    CHECKED(roads, from, CNB_REFERENCE, CNB_NODES),
    CHECKED(roads, to, CNB_REFERENCE, CNB_NODES),
    COLUMN(roads, width_cm),
    DESCRIBE(roads.road_class, "class", CNB_ENUMERATED, CNB_ROAD_CLASS_COUNT),
    CHECKED(roads, bridge, CNB_ENUMERATED, CNB_BRIDGE_STATE_COUNT),
    CHECKED(roads, tunnel, CNB_ENUMERATED, 2),
};

static const cnb_column blocks[] = {
    COLUMN(blocks, kerb_first), COLUMN(blocks, kerb_count),
    CHECKED(blocks, use, CNB_ENUMERATED, CNB_BLOCK_USE_COUNT),
};

static const cnb_column kerbs[] = {
    CHECKED(kerbs, node, CNB_REFERENCE, CNB_NODES),
    COLUMN(kerbs, dx_cm), COLUMN(kerbs, dy_cm), COLUMN(kerbs, back_dx_cm), COLUMN(kerbs, back_dy_cm),
    CHECKED(kerbs, way, CNB_ENUMERATED, CNB_WAY_COUNT),
};

static const cnb_column lots[] = {
    COLUMN(lots, x_mm), COLUMN(lots, y_mm), CORNER(lots, 0, 1), CORNER(lots, 1, 2), CORNER(lots, 2, 3),
    CHECKED(lots, block, CNB_REFERENCE, CNB_BLOCKS),
    CHECKED(lots, use, CNB_ENUMERATED, CNB_LOT_USE_COUNT),
};

static const cnb_column buildings[] = {
    POSITION(buildings),
    CORNER(buildings, 0, 0), CORNER(buildings, 1, 1), CORNER(buildings, 2, 2), CORNER(buildings, 3, 3),
    COLUMN(buildings, height_dm), COLUMN(buildings, plinth_dm), COLUMN(buildings, floors),
    CHECKED(buildings, form, CNB_ENUMERATED, CNB_FORM_COUNT),
    CHECKED(buildings, style, CNB_ENUMERATED, CNB_MAX_STYLES),
    COLUMN(buildings, seed),
    CHECKED(buildings, lot, CNB_REFERENCE, CNB_LOTS),
};

#define TABLE(name) {#name, offsetof(cnb_tables, name.count), name, CNB_COUNT_OF(name)}

const cnb_table cnb_schema[CNB_TABLE_COUNT] = {
    TABLE(world), TABLE(land), TABLE(waters), TABLE(water_points), TABLE(skyline),
    TABLE(junctions), TABLE(main_roads), TABLE(borders), TABLE(districts),
    TABLE(ground), TABLE(depths), TABLE(nodes), TABLE(roads), TABLE(blocks), TABLE(kerbs), TABLE(lots), TABLE(buildings),
};
/* clang-format on */

_Static_assert(sizeof(cnb_tables) / sizeof(void *) <= CNB_MAX_COLUMNS, "raise CNB_MAX_COLUMNS");

size_t cnb_row_count(const cnb_tables *tables, int table) {
    return *(const size_t *)((const char *)tables + cnb_schema[table].offset);
}

void cnb_set_row_count(cnb_tables *tables, int table, size_t count) {
    *(size_t *)((char *)tables + cnb_schema[table].offset) = count;
}

size_t cnb_row_bytes(int table) {
    size_t bytes = 0;
    for (size_t c = 0; c < cnb_schema[table].column_count; c++)
        bytes += cnb_schema[table].columns[c].size;
    return bytes;
}

unsigned char *cnb_column_data(const cnb_tables *tables, const cnb_column *column) {
    unsigned char *data;
    memcpy(&data, (const char *)tables + column->offset, sizeof data);
    return data;
}

void cnb_set_column_data(cnb_tables *tables, const cnb_column *column, void *data) {
    memcpy((char *)tables + column->offset, &data, sizeof data);
}

/* An odd number of cache lines, so that equal columns do not compete for the same cache sets. */
static size_t column_stride(const cnb_column *column, size_t rows) {
    const size_t lines = (rows * column->size + CNB_COLUMN_ALIGNMENT - 1) / CNB_COLUMN_ALIGNMENT + 1;
    return (lines | 1) * CNB_COLUMN_ALIGNMENT;
}

size_t cnb_tables_bytes(cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT]) {
    size_t bytes = 0;
    for (int table = range.begin; table < range.end; table++)
        for (size_t c = 0; c < cnb_schema[table].column_count; c++)
            bytes += column_stride(&cnb_schema[table].columns[c], capacity[table]);
    return bytes;
}

void cnb_tables_lay_out(cnb_tables *tables, cnb_table_range range, const size_t capacity[CNB_TABLE_COUNT],
                        unsigned char *memory) {
    for (int table = range.begin; table < range.end; table++) {
        for (size_t c = 0; c < cnb_schema[table].column_count; c++) {
            const cnb_column *column = &cnb_schema[table].columns[c];
            cnb_set_column_data(tables, column, memory);
            memory += column_stride(column, capacity[table]);
        }
    }
}

void cnb_copy_rows(const cnb_tables *to, size_t first, const cnb_tables *from, int table) {
    const size_t count = cnb_row_count(from, table);
    for (size_t c = 0; count > 0 && c < cnb_schema[table].column_count; c++) {
        const cnb_column *column = &cnb_schema[table].columns[c];
        memcpy(cnb_column_data(to, column) + first * column->size, cnb_column_data(from, column), count * column->size);
    }
}

cnb_tables cnb_district_rows(const cnb_tables *city, size_t district) {
    cnb_tables view = {0};
    for (int table = CNB_FIRST_DISTRICT_TABLE; table < CNB_TABLE_COUNT; table++) {
        const size_t first = city->districts.first[table][district];
        cnb_set_row_count(&view, table, city->districts.rows[table][district]);
        for (size_t c = 0; c < cnb_schema[table].column_count; c++) {
            const cnb_column *column = &cnb_schema[table].columns[c];
            cnb_set_column_data(&view, column, cnb_column_data(city, column) + first * column->size);
        }
    }
    return view;
}
