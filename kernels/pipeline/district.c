#include "pipeline/district.h"

#include "base/random.h"

void cnb_take_table(cnb_district *district, int table, size_t capacity) {
    const cnb_table_range range = {table, table + 1};
    size_t capacities[CNB_TABLE_COUNT] = {0};
    capacities[table] = capacity;
    unsigned char *memory = cnb_arena_take(district->arena, cnb_tables_bytes(range, capacities));
    if (memory)
        cnb_tables_lay_out(&district->rows, range, capacities, memory);
}

cnb_quads cnb_take_quads(cnb_arena *arena, size_t count) {
    cnb_quads quads;
    for (int corner = 0; corner < 4; corner++) {
        quads.x[corner] = CNB_TAKE(arena, float, count);
        quads.y[corner] = CNB_TAKE(arena, float, count);
    }
    return quads;
}

uint64_t cnb_district_stream(const cnb_district *district, int purpose) {
    return cnb_stream(district->brief.seed, district->brief.key, (cnb_purpose)purpose);
}

bool cnb_make_district(cnb_district *district, double ended[CNB_STAGE_COUNT]) {
    static const struct {
        cnb_stage stage;
        bool (*run)(cnb_district *);
    } stages[] = {{CNB_STAGE_GROUND, cnb_shape_district},
                  {CNB_STAGE_STREETS, cnb_lay_streets},
                  {CNB_STAGE_BLOCKS, cnb_trace_blocks},
                  {CNB_STAGE_LOTS, cnb_cut_lots},
                  {CNB_STAGE_BUILDINGS, cnb_place_buildings}};
    for (size_t i = 0; i < CNB_COUNT_OF(stages); i++) {
        if (!stages[i].run(district))
            return false;
        ended[stages[i].stage] = cnb_wall_seconds();
    }
    return true;
}
