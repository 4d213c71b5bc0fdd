#include "render/stage.h"

#include <math.h>

typedef struct {
    double x, y, z;
} place;

typedef struct {
    double red, green, blue;
} tint;

static place world_place(const cnb_mesh *mesh, const float at[3]) {
    return (place){0.001 * mesh->origin.x_mm + at[0], 0.001 * mesh->origin.y_mm + at[1],
                   0.001 * mesh->origin.z_mm + at[2]};
}

static place moved(place from, double east, double north, double up) {
    return (place){from.x + east, from.y + north, from.z + up};
}

/* The mean of the middle of a narrow view. */
static tint tint_seen(const stage *set, place eye, place look) {
    static shot taken;
    take(set, "frustum", (cnb_camera){{eye.x, eye.y, eye.z}, {look.x, look.y, look.z}, 0.3}, &taken);
    enum { SIDE = 10 };
    tint sum = {0};
    for (size_t i = 0; i < (size_t)SIDE * SIDE; i++) {
        const uint8_t *pixel = taken.pixels[((HEIGHT - SIDE) / 2 + i / SIDE) * WIDTH + (WIDTH - SIDE) / 2 + i % SIDE];
        sum = (tint){sum.red + pixel[0], sum.green + pixel[1], sum.blue + pixel[2]};
    }
    return (tint){sum.red / (SIDE * SIDE), sum.green / (SIDE * SIDE), sum.blue / (SIDE * SIDE)};
}

/* A level grid of low buildings, at a time of day, and its fullest district. */
static stage *set_street(void **state, const char *time, cnb_mesh *mesh) {
    stage *set = with_city(state, city_of("preset=manhattan mix=residential max_floors=2 size=600m land_cells=64"));
    set->params.time = params_from(time).time;
    const cnb_districts *districts = &set->city->tables.districts;
    size_t fullest = 0;
    for (size_t i = 0; i < districts->count; i++)
        fullest = districts->rows[CNB_BUILDINGS][i] > districts->rows[CNB_BUILDINGS][fullest] ? i : fullest;
    EXPECT_OK(cnb_mesh_district(set->city, fullest, CNB_DETAIL_FULL, mesh, &error));
    return set;
}

/* Of the sidewalk, a metre behind a place on the line of a lamp's post. */
static double brightness_behind(const stage *set, const cnb_lamp *lamp, place foot) {
    const place spot =
        moved(foot, -1.0 * lamp->heading[0] / CNB_HEADING_STEPS, -1.0 * lamp->heading[1] / CNB_HEADING_STEPS, 0);
    return tint_seen(set, moved(spot, 0, 0.01, 1), spot).green;
}

/* It takes lamps that follow each other along a kerb. On a street, the other side has one halfway between. */
static void pools_of_light_lie_under_lamps(void **state) {
    cnb_mesh mesh = {0};
    const stage *set = set_street(state, "time=0:00", &mesh);
    size_t tried[2] = {0};
    for (size_t i = 0; i + 1 < mesh.furniture.lamps.count; i++) {
        const cnb_lamp *lamp = &mesh.furniture.lamps.items[i];
        const place foot = world_place(&mesh, lamp->foot), next = world_place(&mesh, lamp[1].foot);
        const double apart_m = hypot(next.x - foot.x, next.y - foot.y);
        const bool is_street = apart_m > 42;
        if (memcmp(lamp->heading, lamp[1].heading, sizeof lamp->heading) != 0 || apart_m > 62 ||
            tried[is_street] == 3 || is_street == (lamp->height_dm > 80))
            continue;
        tried[is_street]++;
        const double under = brightness_behind(set, lamp, foot);
        for (int quarter = is_street ? 1 : 2; quarter <= 2; quarter++) {
            const place between = moved(foot, (next.x - foot.x) * quarter / 4, (next.y - foot.y) * quarter / 4, 0);
            const double away = brightness_behind(set, lamp, between);
            REQUIRE(under > 1.5 * away && away > 10, "lamp %zu gives %.0f, and %.0f beyond", i, under, away);
        }
    }
    assert_true(tried[0] == 3 && tried[1] == 3);
    cnb_mesh_free(&mesh);
}

static void a_lamp_glows_only_at_night(void **state) {
    cnb_mesh mesh = {0};
    for (int is_night = 1; is_night >= 0; is_night--) {
        const stage *set = set_street(state, is_night ? "time=0:00" : "time=12:00", &mesh);
        const place head = world_place(&mesh, mesh.furniture.lights.items[mesh.furniture.lights.count - 1].at);
        const double green = tint_seen(set, moved(head, 0, 0.01, 5), head).green;
        REQUIRE(is_night ? green > 240 : green < 160, "a lamp's head is %.0f", green);
    }
    cnb_mesh_free(&mesh);
}

/* A street's tree has paving under it and walls behind, so only its crown is green. */
static void a_crown_shows_from_the_side_and_from_straight_above(void **state) {
    cnb_mesh mesh = {0};
    const stage *set = set_street(state, "time=12:00", &mesh);
    const cnb_tree *tree = &mesh.furniture.trees.items[0];
    assert_int_equal(tree->lamplight, 255);
    const place crown = moved(world_place(&mesh, tree->foot), 0, 0, 0.1 * (tree->height_dm - tree->crown_radius_dm));
    const place eyes[] = {moved(crown, 0, 0, 30), moved(crown, 0.01, 0, 30), moved(crown, 15, 15, 25),
                          moved(crown, -4, 0, 0), moved(crown, 0, -4, -1)};
    for (size_t i = 0; i < CNB_COUNT_OF(eyes); i++) {
        const tint seen = tint_seen(set, eyes[i], crown);
        REQUIRE(seen.green > 1.15 * seen.red && seen.green > 1.3 * seen.blue, "view %zu is %.0f,%.0f,%.0f", i, seen.red,
                seen.green, seen.blue);
    }
    cnb_mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pools_of_light_lie_under_lamps),
        cmocka_unit_test(a_lamp_glows_only_at_night),
        cmocka_unit_test(a_crown_shows_from_the_side_and_from_straight_above),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_stage, NULL);
}
