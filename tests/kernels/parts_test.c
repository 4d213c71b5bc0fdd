/* The geometry of buildings. */
#include "support/geometry.h"
#include "support/support.h"

#include <conurb/mesh.h>

#include <math.h>

/* One building's row and its parts. */
typedef struct {
    const cnb_tables *rows;
    size_t row;
    const cnb_mesh *mesh;
    const cnb_part *parts;
    size_t count;
} building;

static void visit_buildings(const cnb_city *city, cnb_detail detail, void (*visit)(const building *, void *),
                            void *context) {
    cnb_mesh mesh = {0};
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        EXPECT_OK(cnb_mesh_district(city, district, detail, &mesh, &error));
        const cnb_tables rows = cnb_district_rows(&city->tables, district);
        size_t next = 0;
        for (building found = {&rows, 0, &mesh}; found.row < rows.buildings.count; found.row++) {
            found.parts = mesh.parts.items + next;
            for (found.count = 0; next < mesh.parts.count && mesh.parts.items[next].base[0] == found.parts->base[0] &&
                                  mesh.parts.items[next].base[1] == found.parts->base[1];
                 next++)
                found.count++;
            assert_true(found.count > 0);
            visit(&found, context);
        }
        assert_int_equal(next, mesh.parts.count);
    }
    cnb_mesh_free(&mesh);
}

static double foot_m(const building *of, const cnb_part *part) {
    return part->base[2] + 0.001 * (of->mesh->origin.z_mm - of->rows->buildings.z_mm[of->row]);
}

static double top_m(const building *of, const cnb_part *part) {
    return foot_m(of, part) + CNB_HEIGHT_STEP_M * (double)part->height;
}

static quad part_quad(const cnb_part *part) {
    quad shape;
    for (int c = 0; c < 4; c++)
        shape.corners[c] = (point){0.01 * part->corners_cm[c][0], 0.01 * part->corners_cm[c][1]};
    return shape;
}

/* Each edge is run once each way. */
static void expect_closed(const cnb_part_surface *surface) {
    uint8_t runs[CNB_MOST_PART_VERTICES][CNB_MOST_PART_VERTICES] = {0};
    for (size_t i = 0; i < surface->index_count; i++)
        runs[surface->indices[i]][surface->indices[i - i % 3 + (i + 1) % 3]]++;
    for (size_t i = 0; i < surface->index_count; i++) {
        const size_t from = surface->indices[i], to = surface->indices[i - i % 3 + (i + 1) % 3];
        REQUIRE(from < surface->vertex_count && runs[from][to] == 1 && runs[to][from] == 1, "an edge is open");
    }
}

static bool is_underside(const cnb_part *part, const uint8_t *triangle) {
    bool is_low = part->solid >= CNB_SOLID_RIDGE;
    for (int i = 0; i < 3; i++)
        is_low &= triangle[i] < 4 || triangle[i] >= 10;
    return is_low;
}

/* Walls and gables face away from the middle, roofs face up, and their undersides down. */
static void expect_outward(const cnb_part *part, const cnb_part_surface *surface) {
    double middle[3] = {0}, volume = 0;
    for (size_t i = 0; i < 3 * surface->vertex_count; i++)
        middle[i % 3] += surface->vertices[i / 3][i % 3] / (double)surface->vertex_count;
    for (size_t i = 0; i < surface->index_count; i += 3) {
        point plan[3];
        double z[3], wedge = 0;
        for (size_t k = 0; k < 3; k++) {
            const float *at = surface->vertices[surface->indices[i + k]];
            plan[k] = (point){at[0] - middle[0], at[1] - middle[1]};
            z[k] = at[2] - middle[2];
        }
        for (size_t k = 0; k < 3; k++)
            wedge += z[k] * winding((point){0, 0}, plan[(k + 1) % 3], plan[(k + 2) % 3]);
        const double upward = winding(plan[0], plan[1], plan[2]) * (is_underside(part, surface->indices + i) ? -1 : 1);
        const bool is_sloping = part->solid >= CNB_SOLID_RIDGE && fabs(upward) > 0.02;
        REQUIRE(is_sloping ? upward > 0 : wedge > -0.02 || part->solid == CNB_SOLID_EAVES,
                "triangle %zu of solid %d faces inward", i / 3, part->solid);
        volume += wedge;
    }
    REQUIRE(volume > 0, "solid %d is inside out", part->solid);
}

static bool is_held_up(const building *of, const cnb_part *part) {
    const quad own = part_quad(part);
    bool held = foot_m(of, part) < 0.01 || part->skins[CNB_MIDDLE_SKIN] == CNB_SKIN_SIGN;
    for (const cnb_part *other = of->parts; !held && other < of->parts + of->count; other++) {
        const quad under = part_quad(other);
        held = foot_m(of, other) < foot_m(of, part) && top_m(of, other) > foot_m(of, part) - 0.002 &&
               overlap_of_quads(&own, &under) > 0;
    }
    return held;
}

static void expect_sound(const building *of, void *context) {
    const quad lot = lot_quad(&of->rows->lots, of->rows->buildings.lot[of->row]);
    const quad footprint = building_quad(&of->rows->buildings, of->row);
    double tallest_m = 0;
    for (const cnb_part *part = of->parts; part < of->parts + of->count; part++) {
        cnb_part_surface surface;
        cnb_surface_of_part(part, &surface);
        expect_closed(&surface);
        expect_outward(part, &surface);
        for (size_t i = 0; i < surface.vertex_count; i++) {
            const point at = {0.001 * of->mesh->origin.x_mm + surface.vertices[i][0],
                              0.001 * of->mesh->origin.y_mm + surface.vertices[i][1]};
            REQUIRE(depth_in_quad(&lot, at) > -0.04 && depth_in_quad(&footprint, at) > -0.01,
                    "a part leaves its lot at %.1f,%.1f", at.x, at.y);
        }
        REQUIRE(is_held_up(of, part), "a part of style %d floats", of->rows->buildings.style[of->row]);
        tallest_m = fmax(tallest_m, top_m(of, part));
    }
    assert_true(tallest_m > 0.1 * of->rows->buildings.height_dm[of->row] - CNB_PARAPET_M - 0.01);
    assert_in_range(of->count, 1, 1000);
}

static void every_part_is_closed_outward_held_up_and_inside_its_lot(void **state) {
    for (int i = 0; i < case_count(CNB_PRESET_COUNT); i++) {
        cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.buildings = 2500;
        cnb_city *city = city_from(&params);
        for (int detail = 0; detail < CNB_DETAIL_COUNT; detail++)
            visit_buildings(city, detail, expect_sound, NULL);
        cnb_city_free(city);
    }
}

static cnb_rule random_rule(test_random *random) {
    cnb_rule rule = {random_bits(random) % CNB_RULE_KIND_COUNT,
                     .chance = (float)fmin(random_between(random, 0.2, 2), 1)};
    rule.way = (int)(random_bits(random) % cnb_rule_kinds[rule.kind].way_count);
    const cnb_rule_way *way = &cnb_rule_kinds[rule.kind].ways[rule.way];
    const float amounts[] = {way->least, way->usual[0], way->usual[1], way->most};
    const size_t first = random_bits(random) % 4;
    rule.amount[0] = amounts[first];
    rule.amount[1] = amounts[first + random_bits(random) % (4 - first)];
    return rule;
}

static void so_are_those_of_any_rules(void **state) {
    cnb_city *city = city_of("buildings=400 mix=financial,old-town,suburb,industrial");
    const cnb_catalogue *own = city->params.catalogue;
    cnb_style styles[CNB_STYLE_COUNT];
    cnb_catalogue catalogue = cnb_built_in_catalogue;
    catalogue.styles = memcpy(styles, cnb_styles, sizeof styles);
    city->params.catalogue = &catalogue;
    test_random random = {0};
    for (int i = 0; i < case_count(40); i++) {
        for (cnb_style *style = styles; style < styles + CNB_STYLE_COUNT; style++) {
            style->rule_count = random_bits(&random) % (CNB_MAX_RULES + 1);
            style->clutter = style->tanks = style->signs = 0.7f;
            for (size_t rule = 0; rule < style->rule_count; rule++)
                style->rules[rule] = random_rule(&random);
        }
        visit_buildings(city, CNB_DETAIL_FULL, expect_sound, NULL);
    }
    city->params.catalogue = own;
    cnb_city_free(city);
}

static void expect_box(const building *of, void *context) {
    const cnb_buildings *rows = &of->rows->buildings;
    assert_true(of->count == 1 && of->parts->solid == CNB_SOLID_PRISM && of->parts->floors == rows->floors[of->row]);
    assert_true(fabs(foot_m(of, of->parts)) < 0.002 &&
                fabs(top_m(of, of->parts) - 0.1 * rows->height_dm[of->row]) < 0.04);
    for (int c = 0; c < 4; c++) {
        const point corner = {0.001 * of->mesh->origin.x_mm + of->parts->base[0] + 0.01 * of->parts->corners_cm[c][0],
                              0.001 * of->mesh->origin.y_mm + of->parts->base[1] + 0.01 * of->parts->corners_cm[c][1]};
        assert_true(distance(corner, building_quad(rows, of->row).corners[c]) < 0.001);
    }
}

static void less_detail_leaves_out_clutter_and_then_all_but_a_box(void **state) {
    cnb_city *city = city_of("buildings=6k");
    visit_buildings(city, CNB_DETAIL_BOXES, expect_box, NULL);
    cnb_mesh full = {0}, masses = {0};
    size_t clutter = 0;
    for (size_t district = 0; district < city->tables.districts.count; district++) {
        EXPECT_OK(cnb_mesh_district(city, district, CNB_DETAIL_FULL, &full, &error) &&
                  cnb_mesh_district(city, district, CNB_DETAIL_MASSES, &masses, &error));
        size_t matched = 0;
        for (size_t i = 0; i < full.parts.count; i++)
            matched += matched < masses.parts.count &&
                       memcmp((const char *)&full.parts.items[i], (const char *)&masses.parts.items[matched],
                              sizeof(cnb_part)) == 0;
        assert_int_equal(matched, masses.parts.count);
        clutter += full.parts.count - matched;
    }
    assert_true(clutter > 3000);
    cnb_mesh_free(&full);
    cnb_mesh_free(&masses);
    cnb_city_free(city);
}

typedef struct {
    double buildings, true_to_form, chamfered, flattened;
} form_tally;

static void tally_form(const building *of, void *context) {
    const uint8_t form = of->rows->buildings.form[of->row];
    size_t solids[CNB_SOLIDS] = {0}, grounded = 0, tiers = 0, pointed = 0, flattened = 0;
    for (const cnb_part *part = of->parts; part < of->parts + of->count; part++) {
        solids[part->solid]++;
        grounded += foot_m(of, part) < 0.01;
        tiers += part->parapet_dm > 0 && foot_m(of, part) > 1;
        pointed += top_m(of, part) > 0.1 * of->rows->buildings.height_dm[of->row] + 1;
        flattened += part->solid == CNB_SOLID_DRUM && part->settings[0] > 0;
    }
    const bool is_true[CNB_FORM_COUNT] = {[CNB_FORM_BOX] = grounded == 1 && solids[CNB_SOLID_DRUM] + pointed == 0,
                                          [CNB_FORM_CYLINDER] = solids[CNB_SOLID_DRUM] > 0,
                                          [CNB_FORM_TIERED] = pointed > 0 && (tiers > 0 || of->count > 2),
                                          [CNB_FORM_COMBO] = grounded == 2 || grounded == 3,
                                          [CNB_FORM_HOUSE] = solids[CNB_SOLID_RIDGE] > 0,
                                          [CNB_FORM_TERRACE] = solids[CNB_SOLID_EAVES] > 0,
                                          [CNB_FORM_COURTYARD] = grounded == 4};
    form_tally *tally = (form_tally *)context + form;
    *tally = (form_tally){tally->buildings + 1, tally->true_to_form + is_true[form],
                          tally->chamfered + (solids[CNB_SOLID_OCTAGON] > 0), tally->flattened + (flattened > 0)};
}

static void each_form_has_its_shape(void **state) {
    static const struct {
        const char *city;
        cnb_form form;
        double least_share;
    } cases[] = {{"preset=cityscape", CNB_FORM_BOX, 1},       {"preset=cityscape", CNB_FORM_CYLINDER, 1},
                 {"preset=cityscape", CNB_FORM_TIERED, 0.99}, {"preset=cityscape", CNB_FORM_COMBO, 0.97},
                 {"mix=suburb", CNB_FORM_HOUSE, 0.9},         {"mix=chinatown", CNB_FORM_TERRACE, 0.4},
                 {"mix=financial", CNB_FORM_COURTYARD, 0.99}};
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++) {
        cnb_params params = params_from(cases[i].city);
        params.buildings = 2000;
        cnb_city *city = city_from(&params);
        form_tally tallies[CNB_FORM_COUNT] = {0};
        visit_buildings(city, CNB_DETAIL_MASSES, tally_form, tallies);
        const form_tally tally = tallies[cases[i].form];
        REQUIRE(tally.buildings > 40 && tally.true_to_form >= cases[i].least_share * tally.buildings, "%s: %g of %g",
                cnb_form_names[cases[i].form], tally.true_to_form, tally.buildings);
        const double some = cases[i].form == CNB_FORM_BOX ? tally.chamfered : tally.flattened;
        assert_true(cases[i].form > CNB_FORM_CYLINDER ||
                    (some > 0.15 * tally.buildings && some < 0.7 * tally.buildings));
        cnb_city_free(city);
    }
}

typedef struct {
    bool has_skin[CNB_SKIN_COUNT], has_bands[CNB_SKIN_COUNT][CNB_SKIN_COUNT][CNB_SKIN_COUNT];
    size_t glass_box_kinds, beacons, masts;
} skin_tally;

static void tally_skins(const building *of, void *context) {
    skin_tally *tally = context;
    const uint8_t *skins = of->parts->skins;
    bool *seen = &tally->has_bands[skins[CNB_BASE_SKIN]][skins[CNB_MIDDLE_SKIN]][skins[CNB_TOP_SKIN]];
    if (of->rows->buildings.style[of->row] == CNB_GLASS_BOX && of->rows->buildings.height_dm[of->row] > 750) {
        tally->glass_box_kinds += !*seen;
        *seen = true;
    }
    for (const cnb_part *part = of->parts; part < of->parts + of->count; part++) {
        tally->has_skin[part->skins[CNB_MIDDLE_SKIN]] = true;
        if (part->skins[CNB_MIDDLE_SKIN] != CNB_SKIN_MAST)
            continue;
        tally->masts++;
        for (size_t i = 0; i < of->mesh->furniture.lights.count; i++) {
            const float *at = of->mesh->furniture.lights.items[i].at;
            tally->beacons += hypotf(at[0] - part->base[0], at[1] - part->base[1]) < 20 &&
                              fabsf(at[2] - part->base[2] - CNB_HEIGHT_STEP_M * (float)part->height) < 0.05f;
        }
    }
}

static size_t count_distinct(const cnb_choices *choices) {
    size_t count = 0;
    for (size_t i = 0; i < choices->count; i++)
        count += !memchr(choices->ids, choices->ids[i], i);
    return count;
}

static void bands_are_chosen_apart_and_roofs_are_cluttered(void **state) {
    static skin_tally tally;
    cnb_city *city = city_of("preset=cityscape buildings=5k floors=20,70");
    visit_buildings(city, CNB_DETAIL_FULL, tally_skins, &tally);
    const cnb_style *style = &cnb_styles[CNB_GLASS_BOX];
    assert_int_equal(tally.glass_box_kinds,
                     count_distinct(&style->base) * count_distinct(&style->middle) * count_distinct(&style->top));
    assert_true(tally.has_skin[CNB_SKIN_COOLER] && tally.has_skin[CNB_SKIN_TANK] && tally.masts > 20);
    assert_true(tally.beacons >= tally.masts);
    cnb_city_free(city);
}

static void tally_party_walls(const building *of, void *context) {
    const size_t blank = of->parts->bands >> 4;
    assert_int_equal(blank & 5, 0);
    ((size_t *)context)[blank != 0]++;
}

static void only_walls_that_touch_a_neighbour_are_blank(void **state) {
    size_t terraces[2] = {0}, houses[2] = {0};
    cnb_city *town = city_of("buildings=2k mix=old-town"), *suburb = city_of("buildings=2k mix=suburb");
    visit_buildings(town, CNB_DETAIL_BOXES, tally_party_walls, terraces);
    visit_buildings(suburb, CNB_DETAIL_BOXES, tally_party_walls, houses);
    assert_true(terraces[1] > 3 * terraces[0] && houses[1] < houses[0] / 50);
    cnb_city_free(town);
    cnb_city_free(suburb);
}

static void tally_snow(const building *of, void *context) {
    ((size_t *)context)[of->parts->skins[CNB_ROOF_SKIN] == CNB_SKIN_SNOW]++;
}

static void roofs_have_snow_only_where_it_is_frozen(void **state) {
    size_t cold[2] = {0}, mild[2] = {0};
    cnb_city *arctic = city_of("preset=arctic buildings=1k"), *town = city_of("buildings=1k");
    visit_buildings(arctic, CNB_DETAIL_BOXES, tally_snow, cold);
    visit_buildings(town, CNB_DETAIL_BOXES, tally_snow, mild);
    assert_true(cold[1] > 4 * cold[0] && mild[1] == 0);
    cnb_city_free(arctic);
    cnb_city_free(town);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_part_is_closed_outward_held_up_and_inside_its_lot),
        cmocka_unit_test(so_are_those_of_any_rules),
        cmocka_unit_test(less_detail_leaves_out_clutter_and_then_all_but_a_box),
        cmocka_unit_test(each_form_has_its_shape),
        cmocka_unit_test(bands_are_chosen_apart_and_roofs_are_cluttered),
        cmocka_unit_test(only_walls_that_touch_a_neighbour_are_blank),
        cmocka_unit_test(roofs_have_snow_only_where_it_is_frozen),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
