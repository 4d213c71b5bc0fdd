/* Whatever the fields' ranges allow must make a sound city. */
#include "support/soundness.h"
#include "support/support.h"

#include <conurb/city_file.h>
#include <conurb/entries.h>
#include <conurb/mesh.h>
#include <conurb/scene_file.h>
#include <conurb/validate.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>

enum { ADDED = 3 };

static double draw_number(test_random *random, double least, double most) {
    const double choices[] = {least, most, random_between(random, least, most)};
    return choices[random_bits(random) % CNB_COUNT_OF(choices)];
}

/* Text of the kinds that any field takes. The field's own parser tells whether it is one of this field's. */
static void draw_text(test_random *random, const cnb_param *field, char text[CNB_VALUE_CAPACITY]) {
    const uint64_t items = 1 + random_bits(random) % 2, kind = random_bits(random) % 3;
    text[0] = '\0';
    for (uint64_t i = 0; i < items; i++) {
        char *end = text + strlen(text);
        const size_t count = field->choices.count, room = CNB_VALUE_CAPACITY / 2;
        const size_t among = count > ADDED && kind == 0 ? ADDED : count;
        if (i > 0)
            *end++ = ',';
        if (count > 0)
            snprintf(end, room, "%s", cnb_name_at(field->choices, count - 1 - random_bits(random) % among));
        else if (field->most > 0)
            snprintf(end, room, "%.9g", (float)draw_number(random, field->least, field->most));
        else
            snprintf(end, room, "%06x", (unsigned)(random_bits(random) % 0x1000000));
    }
}

static void draw_rules(test_random *random, cnb_style *style) {
    const size_t count = random_bits(random) % (CNB_MAX_RULES + 1);
    for (style->rule_count = 0; style->rule_count < count; style->rule_count++) {
        cnb_rule *rule = &style->rules[style->rule_count];
        rule->kind = random_bits(random) % CNB_RULE_KIND_COUNT;
        rule->way = (int)(random_bits(random) % cnb_rule_kinds[rule->kind].way_count);
        const cnb_rule_way *way = &cnb_rule_kinds[rule->kind].ways[rule->way];
        rule->amount[0] = (float)draw_number(random, way->least, way->most);
        rule->amount[1] = (float)draw_number(random, rule->amount[0], way->most);
        rule->chance =
            (float)draw_number(random, 0.3, rule->kind == CNB_CAP && style->rule_count + 1 < count ? 0.5 : 1);
    }
}

static void add_random_entry(test_random *random, cnb_catalogue *catalogue, cnb_entry_kind kind) {
    const size_t id = cnb_entry_names(catalogue, kind).count;
    const bool is_open = kind == CNB_TYPE_ENTRY && id > CNB_DISTRICT_TYPE_COUNT && random_bits(random) % 5 == 0;
    cnb_entry entry = is_open ? cnb_entry_at(catalogue, kind, CNB_PARK) : cnb_plain_entry(kind);
    for (size_t i = 0; i < cnb_entry_forms[kind].field_count; i++) {
        const cnb_param field = cnb_entry_field(catalogue, kind, i);
        for (int tries = 0; tries < 8; tries++) {
            char text[CNB_VALUE_CAPACITY];
            cnb_entry changed = entry;
            cnb_error unused;
            draw_text(random, &field, text);
            if (cnb_field_parse(&field, text, &changed, &unused) &&
                cnb_field_check(catalogue, kind, id, &changed, i, &unused)) {
                entry = changed;
                break;
            }
        }
    }
    if (kind == CNB_STYLE_ENTRY)
        draw_rules(random, &entry.style);
    if (kind == CNB_TYPE_ENTRY)
        entry.type.pick = (int)id;
    char name[32];
    snprintf(name, sizeof name, "own-%zu", id);
    entry.name = name;
    cnb_entry_put(catalogue, kind, id, &entry);
}

/* Free its drawings. */
static cnb_params random_scene(int index) {
    test_random random = {(uint64_t)index << 32 | 6};
    cnb_params params = index % 2 ? random_params(&random) : cnb_params_preset(random_bits(&random) % CNB_PRESET_COUNT);
    params.catalogue = params.drawings.catalogue = cnb_catalogue_copy(&cnb_built_in_catalogue);
    REQUIRE(params.catalogue, "out of memory");
    for (int i = 0; i < CNB_ENTRY_KIND_COUNT * ADDED; i++)
        add_random_entry(&random, params.drawings.catalogue, i / ADDED);
    for (int type = 0; type < cnb_type_count(&params); type++)
        params.mix[type] = type == CNB_DISTRICT_TYPE_COUNT || random_bits(&random) % (type > CNB_PARK ? 2 : 8) == 0;
    params.seed = (uint64_t)index;
    params.buildings = 1200;
    params.land_cells = 96;
    return params;
}

static bool is_meshed(const cnb_city *city, cnb_error *error) {
    cnb_mesh mesh = {0};
    bool done = true;
    for (size_t district = 0; done && district < city->tables.districts.count; district++) {
        done = cnb_mesh_district(city, district, (cnb_detail)(district % CNB_DETAIL_COUNT), &mesh, error);
        assert_true(!done || mesh.parts.count >= city->tables.districts.rows[CNB_BUILDINGS][district]);
        for (size_t i = 0; done && i < mesh.parts.count; i++)
            assert_true(isfinite(mesh.parts.items[i].base[2]));
    }
    cnb_mesh_free(&mesh);
    return done;
}

static bool is_valid(const cnb_city *city, cnb_error *error) {
    cnb_validation found;
    if (!cnb_validate(city, 1, (cnb_progress){0}, &found, error))
        return false;
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++)
        if (found.faults[kind].count > 0)
            return CNB_FAIL(error, CNB_FAILED, "validate finds %s", cnb_fault_descriptions[kind].label);
    return true;
}

static void any_entries_give_a_sound_city(void **state) {
    int made = 0;
    for (int i = 0; i < case_count(60); i++) {
        cnb_params params = random_scene(i);
        params.threads = 1;
        cnb_city *city = city_if_it_fits(&params);
        cnb_error error;
        if (city &&
            !(is_valid(city, &error) && city_is_sound(&city->tables, &params, &error) && is_meshed(city, &error))) {
            json_dumpf(cnb_scene_json(&params), stderr, 0);
            fail_msg("case %d: %s", i, error.message);
        }
        made += city != NULL;
        cnb_city_free(city);
        cnb_drawings_free(&params.drawings);
    }
    assert_true(made > case_count(45));
}

static void any_entries_survive_being_written_and_read(void **state) {
    for (int i = 0; i < case_count(30); i++) {
        cnb_params params = random_scene(i);
        json_t *stored = cnb_scene_json(&params);
        char *text = json_dumps(stored, 0);
        cnb_settings read = {0};
        EXPECT_OK(text && cnb_scene_parse(text, &read, &error));
        assert_memory_equal(read.values.mix, params.mix, sizeof params.mix);
        for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++) {
            for (size_t id = 0; id < cnb_entry_names(params.catalogue, kind).count; id++) {
                const cnb_entry was = cnb_entry_at(params.catalogue, kind, id);
                const cnb_entry is = cnb_entry_at(read.values.catalogue, kind, id);
                for (size_t field = 0; field < cnb_entry_forms[kind].field_count; field++)
                    assert_false(cnb_field_differs(&cnb_entry_forms[kind].fields[field], &was, &is));
                assert_false(kind == CNB_STYLE_ENTRY && cnb_rules_differ(&was.style, &is.style));
            }
        }
        free(text);
        json_decref(stored);
        cnb_drawings_free(&read.values.drawings);
        cnb_drawings_free(&params.drawings);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_entries_give_a_sound_city),
        cmocka_unit_test(any_entries_survive_being_written_and_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
