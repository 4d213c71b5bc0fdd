/* Scenes that add skins, styles and district types, and the cities that keep them. */
#include "support/support.h"

#include <conurb/city_file.h>
#include <conurb/digest.h>
#include <conurb/entries.h>
#include <conurb/scene_file.h>

#include <jansson.h>
#include <math.h>
#include <stdio.h>

#define SKINS                                                                                                          \
    "skins: [{name: dock, walling: brick, colours: ['#a0522d', 0x8F4A32, 123456], features: [piers, bands]}]\n"
#define STYLES                                                                                                         \
    "styles:\n- name: store\n  form: warehouse\n  middle: [dock, dock, shed]\n"                                        \
    "  rules: [{split: up, amount: [0.1, 0.2]}, {set-back: all, chance: 0.5}, {shape: round}, {amount: 0.6, cap: "     \
    "hip}]\n"
#define TYPES                                                                                                          \
    "district_types: [{name: harbour, like: industrial, floors: [2, 5], low: store, broad: store, tall: store}]\n"
#define USES "size: 1km\nrivers: 0\nmix: {harbour: 2, suburb: 1}\ndistricts: [{at: [40, 30], type: Harbour}]\n"

enum { HARBOUR = CNB_DISTRICT_TYPE_COUNT, STORE = CNB_STYLE_COUNT, DOCK = CNB_SKIN_COUNT };

static bool parse(const char *text, cnb_params *params, cnb_error *error) {
    cnb_settings settings = {0};
    char *copy = strdup(text);
    REQUIRE(copy, "out of memory");
    const bool done = cnb_scene_parse(copy, &settings, error);
    free(copy);
    *params = cnb_settings_resolve(&settings);
    return done;
}

static cnb_params scene(const char *text) {
    cnb_params params;
    EXPECT_OK(parse(text, &params, &error) && cnb_params_check(&params, &error));
    return params;
}

/* Releases it. */
static cnb_params scene_from_json(json_t *json) {
    char *text = json_dumps(json, 0);
    REQUIRE(text, "out of memory");
    const cnb_params params = scene(text);
    free(text);
    json_decref(json);
    return params;
}

static void expect_same(const cnb_catalogue *a, const cnb_catalogue *b) {
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++) {
        assert_int_equal(cnb_entry_names(a, kind).count, cnb_entry_names(b, kind).count);
        for (size_t id = 0; id < cnb_entry_names(a, kind).count; id++) {
            const cnb_entry x = cnb_entry_at(a, kind, id), y = cnb_entry_at(b, kind, id);
            const cnb_param *fields = cnb_entry_forms[kind].fields;
            assert_string_equal(x.name, y.name);
            for (size_t i = 0; i < cnb_entry_forms[kind].field_count; i++)
                REQUIRE(!cnb_field_differs(&fields[i], &x, &y), "%s's %s differs", x.name, fields[i].name);
            assert_false(kind == CNB_STYLE_ENTRY && cnb_rules_differ(&x.style, &y.style));
        }
    }
}

static void expect_harbour(const char *text) {
    cnb_params params = scene(text);
    const cnb_catalogue *catalogue = cnb_catalogue_of(&params);
    assert_true(catalogue->skin_count == DOCK + 1 && catalogue->style_count == STORE + 1);
    const cnb_skin *dock = &catalogue->skins[DOCK];
    assert_true(dock->walling == CNB_WALLING_BRICK && dock->features == (CNB_HAS_PIERS | CNB_HAS_BANDS));
    assert_memory_equal(dock->colours, ((uint32_t[]){0xa0522d, 0x8f4a32, 0x123456, 0}), sizeof dock->colours);
    assert_true(dock->colour_count == 3 && dock->bay_m == 3);

    const cnb_style *store = &catalogue->styles[STORE];
    const float *usual = cnb_rule_kinds[CNB_SET_BACK].ways[CNB_SET_BACK_ALL].usual;
    const cnb_style ruled = {.rule_count = 4,
                             .rules = {{CNB_SPLIT, CNB_SPLIT_UP, {0.1f, 0.2f}, 1},
                                       {CNB_SET_BACK, CNB_SET_BACK_ALL, {usual[0], usual[1]}, 0.5f},
                                       {CNB_SHAPE, CNB_SHAPE_ROUND, {0, 0}, 1},
                                       {CNB_CAP, CNB_CAP_HIP, {0.6f, 0.6f}, 1}}};
    assert_false(cnb_rules_differ(store, &ruled));
    assert_true(store->middle.count == 3 && store->middle.ids[1] == DOCK && store->middle.ids[2] == CNB_SKIN_SHED);

    const cnb_district_type *harbour = cnb_type_of(&params, HARBOUR);
    assert_true(harbour->least_floors == 2 && harbour->greatest_floors == 5);
    assert_true(harbour->depth_m == cnb_district_types[CNB_INDUSTRIAL].depth_m);
    assert_true(harbour->styles[CNB_LOW_BUILDINGS].count == 1 && harbour->styles[CNB_LOW_BUILDINGS].ids[0] == STORE);
    assert_true(params.mix[HARBOUR] == 2 && params.drawings.count == 1);
    assert_int_equal(params.drawings.items[0].choice.type, HARBOUR);
    cnb_drawings_free(&params.drawings);
}

static void entries_name_one_another_in_any_order(void **state) {
    expect_harbour(SKINS STYLES TYPES USES);
    expect_harbour(USES TYPES STYLES SKINS);
    expect_harbour(STYLES USES SKINS TYPES);
}

static void a_built_in_name_changes_that_entry_alone(void **state) {
    cnb_params params = scene("district_types: [{name: Suburb, low: [villa]}, {name: estate, like: suburb}]\n"
                              "styles: [{name: villa, like: pagoda, rules: []}]\n");
    const cnb_district_type *suburb = cnb_type_of(&params, CNB_SUBURB);
    assert_string_equal(suburb->name, "suburb");
    assert_true(suburb->setback_m == cnb_district_types[CNB_SUBURB].setback_m);
    assert_true(suburb->styles[CNB_LOW_BUILDINGS].count == 1 && suburb->styles[CNB_LOW_BUILDINGS].ids[0] == CNB_VILLA);
    assert_memory_equal(suburb->styles, cnb_type_of(&params, HARBOUR)->styles, sizeof suburb->styles);
    const cnb_style *villa = &params.catalogue->styles[CNB_VILLA];
    assert_true(params.catalogue->style_count == CNB_STYLE_COUNT && villa->rule_count == 0);
    assert_memory_equal(&villa->roofs, &cnb_styles[CNB_PAGODA].roofs, sizeof villa->roofs);
    cnb_drawings_free(&params.drawings);
}

static void a_type_may_differ_from_its_like_in_being_built(void **state) {
    cnb_params params = scene("district_types: [{name: common, like: suburb, built: no},"
                              " {name: campus, like: park, built: true}]");
    assert_true(cnb_type_of(&params, HARBOUR)->depth_m == 0 &&
                cnb_type_of(&params, HARBOUR)->block_use == CNB_BLOCK_PARK);
    assert_true(cnb_type_of(&params, HARBOUR + 1)->depth_m == cnb_district_types[CNB_RESIDENTIAL].depth_m);
    cnb_drawings_free(&params.drawings);
}

static void a_pick_is_kept_and_the_others_keep_their_order(void **state) {
    cnb_params params = scene("district_types: [{name: a, like: old-town}, {name: b, pick: 0}, {name: park, pick: 8}]");
    assert_int_equal(cnb_type_of(&params, HARBOUR)->pick, cnb_type_of(&params, CNB_OLD_TOWN)->pick + 1);
    assert_int_equal(cnb_type_of(&params, HARBOUR + 1)->pick, 0);
    assert_int_equal(cnb_type_of(&params, CNB_PARK)->pick, 8);
    for (size_t a = 0; a < CNB_PARK; a++)
        for (size_t b = 0; b < CNB_PARK; b++)
            assert_int_equal(cnb_type_of(&params, a)->pick < cnb_type_of(&params, b)->pick,
                             cnb_district_types[a].pick < cnb_district_types[b].pick);
    cnb_params stored = scene_from_json(cnb_scene_json(&params));
    expect_same(cnb_catalogue_of(&stored), cnb_catalogue_of(&params));
    cnb_drawings_free(&stored.drawings);
    cnb_drawings_free(&params.drawings);
}

static void the_built_in_entries_read_back_as_themselves(void **state) {
    cnb_params params = scene_from_json(cnb_catalogue_json(&cnb_built_in_catalogue, true));
    REQUIRE(params.catalogue, "the scene has no entries");
    expect_same(params.catalogue, &cnb_built_in_catalogue);
    cnb_drawings_free(&params.drawings);
}

/* So that a member added to one of the structs cannot be left out of scenes and city files. */
static void fields_leave_only_padding_out(void **state) {
    const size_t ends[] = {sizeof(cnb_skin), offsetof(cnb_style, rule_count), sizeof(cnb_district_type)};
    for (cnb_entry_kind kind = 0; kind < CNB_ENTRY_KIND_COUNT; kind++) {
        const cnb_entry_form *form = &cnb_entry_forms[kind];
        size_t covered = sizeof(char *);
        for (size_t i = 0; i < form->field_count; i++) {
            const cnb_param field = cnb_entry_field(&cnb_built_in_catalogue, kind, i);
            cnb_entry entry;
            covered += field.size;
            if (field.default_text)
                EXPECT_OK(cnb_field_parse(&field, field.default_text, &entry, &error));
        }
        assert_in_range(ends[kind] - covered, 0, 7);
    }
}

static void faults_are_named_with_their_line(void **state) {
    static const char *const cases[][2] = {
        {"skins:\n- name: a\n  glass: #a0522d\n  bay: 3\n",
         "scene:3: \"glass\" is empty; an unquoted # starts a comment"},
        {"skins:\n- name: a\n  colours: [#a0522d, #ffffff]\n  bay: 3\n", "an unquoted #"},
        {"skins:\n- name: a\n  colours:\n  - #a0522d\n  - ffffff\n",
         "scene:3: an item of \"colours\" is empty; an unq"},
        {"skins:\n- {name: a, trim: #a0522d}\n- {name: b}\n", "an unquoted #"},
        {"skins: [{name: a, trim: fff}]", "\"trim\" is fff; it must be six hex digits"},
        {"skins: [{name: a, colours: [111111, 111111, 111111, 111111, 111111]}]", "0 to 4 colours"},
        {"skins:\n- name: a\n\n  bay: 90\n", "scene:4: \"bay\" is 90; it must be 0.5 to 20 m"},
        {"skins: [{name: a, bay: [1, 2]}]", "takes one value"},
        {"skins: [{name: a, bay: {x: 1}}]", "takes no mapping"},
        {"skins: [{name: a, bay: 2, bay: 3}]", "\"bay\" is set twice"},
        {"skins: [{name: a, colors: []}]", "did you mean \"colours\"?"},
        {"skins: [{name: a, features: [pier]}]", "unknown feature \"pier\"; did you mean \"piers\"?"},
        {"skins: [{name: a, rules: []}]", "unknown key \"rules\""},
        {"skins: [{name: mast, colours: []}]", "give at least one"},
        {"skins: [{name: a}]\nskins: [{name: b}]\n", "scene:2: \"skins\" is set twice"},
        {"skins:\n- {name: a}\n- {name: A}\n", "scene:3: line 2 has a skin named \"A\" too"},
        {"skins:\n- {name: a}\n- {bay: 2}\n", "scene:3: a skin needs a \"name\""},
        {"skins: [{name: 'a,b'}]", "\"name\" is a,b; it must be a letter"},
        {"skins: [{name: 1st}]", "must be a letter"},
        {"skins: [{name: None}]", "not \"none\""},
        {"skins: [{name: abcdefghijklmnopqrstuvwxy}]", "24 in all"},
        {"skins: {a: {bay: 2}}", "\"skins\" is a list"},
        {"skins: [a]", "each skin is like"},
        {"style: []", "did you mean \"styles\"?"},
        {"styles:\n- name: a\n  like: vila\n", "scene:3: unknown style \"vila\"; did you mean \"villa\"?"},
        {"styles: [{name: a, like: b}, {name: b}]", "come earlier"},
        {"styles: [{name: a, like: a}]", "come earlier"},
        {"styles:\n- name: a\n  middle: [dok]\n" SKINS,
         "scene:3: \"middle\" is dok; it must be 1 to 16 skins; unknown"},
        {"styles: [{name: a, roofs: []}]", "1 to 16 skins"},
        {"styles: [{name: a, middle: [bare]}]\nskins: [{name: bare, colours: []}]", "has no colours"},
        {"styles:\n- name: a\n  rules:\n  - {shape: round}\n  - {cap: hipp}\n",
         "scene:5: unknown cap \"hipp\"; did you"},
        {"styles: [{name: a, rules: [{cap: hip, amount: 9}]}]", "in \"cap: hip\": \"amount\" is 9; it must be"},
        {"styles: [{name: a, rules: [{cap: hip, amount: [1, 0.5]}]}]", "the least comes first"},
        {"styles: [{name: a, rules: [{cap: hip, chance: 2}]}]", "\"chance\" is 2; it must be 0 to 1"},
        {"styles: [{name: a, rules: [{shape: round, amount: 1}]}]", "takes no amount"},
        {"styles: [{name: a, rules: [{shape: round, cap: hip}]}]", "just one of split, repeat"},
        {"styles: [{name: a, rules: [{chance: 1}]}]", "just one of"},
        {"styles: [{name: a, rules: [{setback: all}]}]", "did you mean \"set-back\"?"},
        {"styles: [{name: a, rules: [{cap: hip}, {shape: round}]}]", "would never act"},
        {"styles: [{name: a, rules: [round]}]", "each rule is like"},
        {"styles: [{name: a, rules: {cap: hip}}]", "\"rules\" is a list"},
        {"district_types: [{name: a, floors: [1, 2, 3]}]", "[least, greatest]"},
        {"styles: [{name: glass-box, like: villa}]", "keep its \"form\", box"},
        {"district_types: [{name: a, towers: [glass-box, villa]}]", "names \"villa\", whose \"form\" is house"},
        {"district_types: [{name: a, pick: 8}]", "with 8 district types it must be 0 to 7"},
        {"district_types:\n- {name: a, pick: 2}\n- {name: b, pick: 2}\n", "scene:3: \"pick\" is 2, as it is for \"a\""},
        {"district_types: [{name: a, like: park, depth: 20}]", "\"depth\" has no use"},
        {"district_types: [{name: a, ground: park}]", "one of paved, gardens"},
        {"district_types: [{name: suburb, like: park}]", "cannot change \"built\""},
        {"mix: harbor\nseed: 1\n" SKINS STYLES TYPES, "unknown district type \"harbor\"; did you mean \"harbour\"?"},
        {"seed: 1\nmix: harbour\nfog: 0\n", "scene:2: \"mix\" is harbour"},
        {"mix: park\nmix: suburb\n", "scene:2: \"mix\" is set twice"},
        {"districts:\n- {at: [0, 0], type: harbor}\n" SKINS STYLES TYPES, "scene:2: unknown district type \"harbor\""},
    };
    cnb_params params;
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        EXPECT_ERROR(parse(cases[i][0], &params, &error), CNB_BAD_INPUT, cases[i][1]);
}

/* `item` is given its number. */
static bool parse_repeated(const char *head, const char *item, size_t count, const char *tail, cnb_error *error) {
    char *text;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    fputs(head, stream);
    for (size_t i = 0; i < count; i++) {
        const int before = (int)strcspn(item, "#");
        fprintf(stream, "%s%.*s", i ? ", " : "", before, item);
        if (item[before])
            fprintf(stream, "%zu%s", i, item + before + 1);
    }
    fputs(tail, stream);
    fclose(stream);
    cnb_params params;
    const bool done = parse(text, &params, error) && cnb_params_check(&params, error);
    cnb_drawings_free(&params.drawings);
    free(text);
    return done;
}

static void each_limit_can_be_reached_and_not_passed(void **state) {
    static const struct {
        const char *head, *item, *tail;
        size_t most;
        const char *refusal;
    } limits[] = {
        {"skins: [", "{name: s#}", "]", CNB_MAX_SKINS - CNB_SKIN_COUNT, "255 skins at most"},
        {"styles: [", "{name: s#}", "]", CNB_MAX_STYLES - CNB_STYLE_COUNT, "255 styles at most"},
        {"district_types: [", "{name: t#}", "]", CNB_MAX_DISTRICT_TYPES - HARBOUR, "32 district types at most"},
        {"styles: [{name: a, rules: [", "{shape: round}", "]}]", CNB_MAX_RULES, "12 rules at most"},
        {"styles: [{name: a, base: [", "slate", "]}]", CNB_MAX_CHOICES, "0 to 16 skins"}};
    for (size_t i = 0; i < CNB_COUNT_OF(limits); i++) {
        EXPECT_OK(parse_repeated(limits[i].head, limits[i].item, limits[i].most, limits[i].tail, &error));
        EXPECT_ERROR(parse_repeated(limits[i].head, limits[i].item, limits[i].most + 1, limits[i].tail, &error),
                     CNB_BAD_INPUT, limits[i].refusal);
    }
    EXPECT_ERROR(parse_repeated("skins: [", "{name: s#}", 100000, "", &error), CNB_BAD_INPUT, "255 skins at most");
    EXPECT_ERROR(parse_repeated("districts: [", "{at: [0, 0], type: t#}", 99, "]", &error), CNB_BAD_INPUT, "32 types");
}

static void a_mix_too_long_to_store_is_refused(void **state) {
    cnb_catalogue *catalogue = cnb_catalogue_copy(&cnb_built_in_catalogue);
    cnb_params params = cnb_params_default();
    params.catalogue = catalogue;
    for (int id = HARBOUR; id < CNB_MAX_DISTRICT_TYPES; id++) {
        char name[CNB_LONGEST_ENTRY_NAME + 1];
        snprintf(name, sizeof name, "t%0*d", CNB_LONGEST_ENTRY_NAME - 1, id);
        cnb_entry entry = cnb_plain_entry(CNB_TYPE_ENTRY);
        entry.name = name;
        entry.type.pick = id;
        cnb_entry_put(catalogue, CNB_TYPE_ENTRY, (size_t)id, &entry);
        params.mix[id] = 123.25;
    }
    EXPECT_OK(cnb_params_check(&params, &error));
    for (int id = 0; id < CNB_MAX_DISTRICT_TYPES; id++)
        params.mix[id] = 1.0 / 3;
    EXPECT_ERROR(cnb_params_check(&params, &error), CNB_BAD_INPUT, "too long to store");
    free(catalogue);
}

/* A caller's own arrays, with one entry added to each. */
typedef struct {
    cnb_catalogue catalogue;
    cnb_skin skins[DOCK + 1];
    cnb_style styles[STORE + 1];
    cnb_district_type types[HARBOUR + 1];
} own_lists;

static bool check_lists(own_lists *lists, cnb_error *error) {
    cnb_params params = cnb_params_default();
    lists->catalogue.skins = lists->skins;
    lists->catalogue.styles = lists->styles;
    lists->catalogue.types = lists->types;
    params.catalogue = &lists->catalogue;
    return cnb_params_check(&params, error);
}

static void expect_refused(const own_lists *sound, own_lists *changed, const char *cause) {
    EXPECT_ERROR(check_lists(changed, &error), CNB_BAD_INPUT, cause);
    *changed = *sound;
}

static void a_callers_catalogue_is_checked(void **state) {
    cnb_params params = scene(SKINS STYLES TYPES USES);
    own_lists sound = {*params.catalogue};
    memcpy(sound.skins, params.catalogue->skins, sizeof sound.skins);
    memcpy(sound.styles, params.catalogue->styles, sizeof sound.styles);
    memcpy(sound.types, params.catalogue->types, sizeof sound.types);
    own_lists own = sound;
    EXPECT_OK(check_lists(&own, &error));
#define REFUSE(change, cause) ((change), expect_refused(&sound, &own, cause))
    REFUSE(own.catalogue.type_count = 3, "7 to 32 district types");
    REFUSE(own.catalogue.skin_count = 300, "to 255 skins");
    REFUSE(own.skins[DOCK].name = NULL, "\"name\" is empty");
    REFUSE(own.skins[DOCK].name = "Slate", "two skins are named");
    REFUSE(own.skins[0].name = "other", "keep its built-in name");
    REFUSE(own.skins[0].bay_m = NAN, "\"bay\" is nan");
    REFUSE(own.skins[DOCK].colour_count = 5, "the skin \"dock\": \"colours\"");
    REFUSE(own.skins[DOCK].colour_count = 0, "has no colours");
    REFUSE(own.skins[DOCK].glass = 1 << 24, "\"glass\"");
    REFUSE(own.skins[DOCK].features = 1 << CNB_FEATURES, "\"features\"");
    REFUSE(own.skins[DOCK].window = -1, "\"window\" is -1");
    REFUSE(own.styles[STORE].top = (cnb_choices)CNB_CHOICES(DOCK + 1), "\"top\"");
    REFUSE(own.styles[STORE].middle.count = 200, "\"middle\"");
    REFUSE(own.styles[STORE].rule_count = 99, "12 rules at most");
    REFUSE(own.styles[STORE].rules[1].way = -1, "rule 2: there is no rule");
    REFUSE(own.styles[STORE].rules[0].amount[1] = 2, "rule 1: \"amount\"");
    REFUSE(own.types[HARBOUR].pick = 0, "one each of 0 to 7");
    REFUSE(own.types[HARBOUR].styles[CNB_TOWERS].count = 0, "\"towers\" is none");
    REFUSE(own.types[HARBOUR].pattern = CNB_PATTERN_MIXED, "\"pattern\"");
    params.catalogue = NULL;
    EXPECT_ERROR(cnb_params_check(&params, &error), CNB_BAD_INPUT, "no district type number 7");
    cnb_drawings_free(&params.drawings);
}

static bool reopen(const cnb_city *city, cnb_city **opened, cnb_error *error) {
    return cnb_city_save(city, "city.npz", 1, (cnb_progress){0}, error) && cnb_city_open("city.npz", opened, error) &&
           cnb_city_check_districts(*opened, 1, cnb_hash_bytes, error);
}

static cnb_city *harbour_city(void) {
    cnb_params params = scene(SKINS STYLES TYPES USES);
    cnb_city *city = city_from(&params);
    cnb_drawings_free(&params.drawings);
    return city;
}

static void a_city_outlives_its_scene_and_is_saved_with_its_entries(void **state) {
    cnb_city *city = harbour_city(), *opened;
    assert_non_null(memchr(city->tables.districts.type, HARBOUR, city->tables.districts.count));
    assert_non_null(memchr(city->tables.buildings.style, STORE, city->tables.buildings.count));
    EXPECT_OK(reopen(city, &opened, &error));
    expect_same(cnb_catalogue_of(&opened->params), cnb_catalogue_of(&city->params));
    cnb_params params = scene_from_json(cnb_scene_json(&opened->params));
    cnb_city *again = city_from(&params);
    assert_true(opened->digest == city->digest && again->digest == city->digest);
    cnb_drawings_free(&params.drawings);
    cnb_city_free(again);
    cnb_city_free(opened);
    cnb_city_free(city);
}

static void rows_beyond_the_catalogue_are_refused(void **state) {
    for (int i = 0; i < 2; i++) {
        cnb_city *city = harbour_city(), *opened = NULL;
        const cnb_tables rows = cnb_district_rows(&city->tables, 0);
        assert_true(rows.buildings.count > 0);
        *(i ? rows.buildings.style : city->tables.districts.type) = i ? STORE + 1 : HARBOUR + 1;
        city->tables.districts.hash[0] = cnb_district_hash(&rows, cnb_hash_bytes);
        city->digest = cnb_plan_digest(&city->tables);
        EXPECT_ERROR(reopen(city, &opened, &error), CNB_BAD_INPUT, i ? "buildings/style" : "districts/type");
        cnb_city_free(opened);
        cnb_city_free(city);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(entries_name_one_another_in_any_order),
        cmocka_unit_test(a_built_in_name_changes_that_entry_alone),
        cmocka_unit_test(a_type_may_differ_from_its_like_in_being_built),
        cmocka_unit_test(a_pick_is_kept_and_the_others_keep_their_order),
        cmocka_unit_test(the_built_in_entries_read_back_as_themselves),
        cmocka_unit_test(fields_leave_only_padding_out),
        cmocka_unit_test(faults_are_named_with_their_line),
        cmocka_unit_test(each_limit_can_be_reached_and_not_passed),
        cmocka_unit_test(a_mix_too_long_to_store_is_refused),
        cmocka_unit_test(a_callers_catalogue_is_checked),
        TEST_IN_FOLDER(a_city_outlives_its_scene_and_is_saved_with_its_entries),
        TEST_IN_FOLDER(rows_beyond_the_catalogue_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
