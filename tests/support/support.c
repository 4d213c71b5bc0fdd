#include "support/support.h"

#include "base/random.h"

#include <dirent.h>
#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <unistd.h>

uint64_t random_bits(test_random *random) {
    return cnb_draw(0x7e57, random->state++);
}

double random_between(test_random *random, double least, double most) {
    return least + (most - least) * (double)(random_bits(random) >> 11) * 0x1p-53;
}

cnb_params params_from(const char *words) {
    char copy[1024], *rest;
    snprintf(copy, sizeof copy, "%s", words);
    cnb_settings settings = {0};
    for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
        char *equals = strchr(word, '=');
        REQUIRE(equals, "%s has no value", word);
        *equals = '\0';
        EXPECT_OK(cnb_settings_set(&settings, word, equals + 1, &error));
    }
    return cnb_settings_resolve(&settings);
}

/* The land's parameters come last in cnb_params. */
static void draw_reals(test_random *random, bool of_land, cnb_params *params) {
    for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
        if (param->param_class != CNB_CITY_PARAM || param->type != cnb_param_find("lot_width")->type ||
            of_land != (param->offset >= offsetof(cnb_params, terrain)))
            continue;
        const double choices[] = {param->least, param->most, random_between(random, param->least, param->most)};
        const uint64_t choice = random_bits(random) % (of_land ? 8 : 5);
        if (choice < CNB_COUNT_OF(choices))
            memcpy((char *)params + param->offset, &choices[choice], sizeof(double));
    }
}

void randomise_land(test_random *random, cnb_params *params) {
    draw_reals(random, true, params);
    params->terrain = (int)(random_bits(random) % CNB_TERRAIN_COUNT);
    params->coast = (int)(random_bits(random) % CNB_COAST_COUNT);
    params->wind_degrees = random_between(random, 0, 360);
    params->rivers = random_bits(random) % 30;
    params->sea_level_m = random_bits(random) % 4 ? NAN : random_between(random, -30, 60);
    params->ground_cell_m = random_bits(random) % 4 ? NAN : random_between(random, 6, 64);
}

cnb_params random_params(test_random *random) {
    cnb_params params = cnb_params_preset(random_bits(random) % CNB_PRESET_COUNT);
    params.seed = random_bits(random);
    params.land_cells = params.land_cells ? 192 : 0;
    draw_reals(random, false, &params);
    params.layout = random_bits(random) % 4 ? params.layout : CNB_LAYOUT_RADIAL;
    params.pattern = (int)(random_bits(random) % CNB_PATTERN_COUNT);
    params.route = (int)(random_bits(random) % CNB_ROUTE_COUNT);
    params.route_samples = 3 + random_bits(random) % 29;
    params.lots = (int)(random_bits(random) % CNB_LOT_METHOD_COUNT);
    double *const habits[] = {&params.segment_length_m, &params.deviation_degrees, &params.branching,
                              &params.snap_distance_m, &params.loops};
    for (size_t i = 0; i < CNB_COUNT_OF(habits); i++) {
        const cnb_param *param = cnb_param_find("segment_length") + i;
        const double choices[] = {NAN, NAN, param->least, param->most,
                                  random_between(random, param->least, param->most)};
        *habits[i] = choices[random_bits(random) % CNB_COUNT_OF(choices)];
    }
    for (int type = 0; type < CNB_DISTRICT_TYPE_COUNT; type++)
        params.mix[type] = random_bits(random) % 3 ? random_between(random, 0, 10) : 0;
    params.mix[random_bits(random) % CNB_PARK] += 3;
    return params;
}

cnb_city *city_from(const cnb_params *params) {
    cnb_city *city;
    EXPECT_OK(cnb_generate(params, &city, &error));
    return city;
}

cnb_city *city_if_it_fits(const cnb_params *params) {
    cnb_city *city;
    cnb_error error;
    REQUIRE(cnb_generate(params, &city, &error) ||
                (error.kind == CNB_BAD_INPUT && strstr(error.message, "on this land")),
            "%s", error.message);
    return city;
}

/* Anywhere; or on, or just off, a node or the middle of a road that is already drawn. */
static void pick_start(test_random *random, double reach_m, const cnb_drawings *drawings, double point_m[2]) {
    const cnb_drawing *road =
        drawings->count && random_bits(random) % 2 ? &drawings->items[random_bits(random) % drawings->count] : NULL;
    const size_t first = road ? random_bits(random) % (road->count - 1) : 0;
    const double share = random_bits(random) % 2 ? 0 : random_between(random, 0, 1);
    const double miss_m = random_bits(random) % 2 ? 0 : 50;
    for (int axis = 0; axis < 2; axis++)
        point_m[axis] = road ? (1 - share) * road->points_m[first][axis] + share * road->points_m[first + 1][axis] +
                                   random_between(random, -miss_m, miss_m)
                             : random_between(random, -reach_m, reach_m);
}

void draw_random_roads(test_random *random, double reach_m, cnb_params *params) {
    enum { MOST_POINTS = 13 };
    for (uint64_t left = 1 + random_bits(random) % 6; left > 0; left--) {
        double points_m[MOST_POINTS][2] = {0};
        const bool is_loop =
            random_bits(random) % 4 == 0 || (params->layout == CNB_LAYOUT_NONE && !params->drawings.count);
        const size_t count = is_loop ? 4 + random_bits(random) % (MOST_POINTS - 3) : 2 + random_bits(random) % 4;
        const double step_m = random_between(random, 80, is_loop ? 3 * reach_m / (double)count : reach_m);
        double bearing = random_between(random, 0, 2 * M_PI);
        pick_start(random, reach_m, &params->drawings, points_m[0]);
        for (size_t i = 1; i < count; i++) {
            points_m[i][0] = points_m[i - 1][0] + step_m * cos(bearing);
            points_m[i][1] = points_m[i - 1][1] + step_m * sin(bearing);
            bearing += is_loop ? 2 * M_PI / (double)(count - 1)
                               : random_between(random, -1.7, 1.7) * random_between(random, 0, 1.7);
        }
        for (size_t i = 0; i < 2 * count; i++)
            points_m[i / 2][i % 2] = round(points_m[i / 2][i % 2]);
        const double widths_m[] = {0, 0, CNB_LEAST_ROAD_WIDTH_M, CNB_MOST_ROAD_WIDTH_M,
                                   round(random_between(random, 6, 40))};
        const cnb_drawing road = {CNB_DRAWN_ROAD, widths_m[random_bits(random) % CNB_COUNT_OF(widths_m)], count,
                                  points_m};
        REQUIRE(cnb_drawings_add(&params->drawings, &road), "out of memory");
    }
}

cnb_city *city_with_random_roads(int index) {
    static const char *const refusals[] = {"on this land", "on top of",        "outside the land", "too short",
                                           "no part of",   "cannot be joined", "enclose no land"};
    test_random random = {(uint64_t)index << 32 | 77};
    cnb_params params = index % 3 ? cnb_params_preset(random_bits(&random) % CNB_PRESET_COUNT) : random_params(&random);
    params.seed = (uint64_t)index;
    params.layout = index % 2 ? params.layout : index / 2 % CNB_LAYOUT_COUNT;
    params.buildings = 3000;
    params.land_cells = 128;
    draw_random_roads(&random, index % 5 ? 800 : 1800, &params);
    cnb_city *city;
    cnb_error error;
    bool is_expected = cnb_generate(&params, &city, &error);
    for (size_t i = 0; !is_expected && i < CNB_COUNT_OF(refusals); i++)
        is_expected = error.kind == CNB_BAD_INPUT && strstr(error.message, refusals[i]);
    if (!is_expected)
        print_params(&params);
    cnb_drawings_free(&params.drawings);
    REQUIRE(is_expected, "case %d: %s", index, error.message);
    return city;
}

void print_params(const cnb_params *params) {
    for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
        char value[CNB_VALUE_CAPACITY];
        cnb_param_format(param, params, value);
        if (param->param_class == CNB_CITY_PARAM && strcmp(value, "none") != 0)
            print_error("%s: %s\n", param->name, value);
    }
    print_error("roads:\n");
    for (const cnb_drawing *road = params->drawings.items;
         road && road < params->drawings.items + params->drawings.count; road++) {
        for (size_t i = 0; road->kind == CNB_DRAWN_ROAD && i < road->count; i++)
            print_error("%s[%.17g, %.17g]", i ? ", " : "  - {points: [", road->points_m[i][0], road->points_m[i][1]);
        if (road->kind == CNB_DRAWN_ROAD)
            print_error("], width: %.17g}\n", road->width_m > 0 ? road->width_m : params->main_road_width_m);
    }
}

cnb_city *city_of(const char *words) {
    const cnb_params params = params_from(words);
    return city_from(&params);
}

int case_count(int usual) {
    const char *effort = getenv("CONURB_TEST_EFFORT");
    return effort ? usual * (int)strtol(effort, NULL, 10) : usual;
}

int enter_scratch_folder(void **state) {
    char folder[] = P_tmpdir "/conurb-test-XXXXXX";
    *state = mkdtemp(folder) ? strdup(folder) : NULL;
    return *state ? chdir(folder) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return remove(path);
}

int leave_scratch_folder(void **state) {
    const int result = chdir("/") || nftw(*state, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}

void write_file(const char *path, const void *bytes, size_t size) {
    remove(path); /* truncating in place makes some file systems flush */
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write %s", path);
}

char *read_file(const char *path, size_t *size) {
    cnb_mapping file;
    EXPECT_OK(cnb_map_file(path, &file, &error));
    char *bytes = calloc(file.size + 1, 1);
    REQUIRE(bytes, "out of memory");
    memcpy(bytes, file.bytes, file.size);
    *size = file.size;
    cnb_unmap(&file);
    return bytes;
}

size_t count_files(void) {
    DIR *folder = opendir(".");
    REQUIRE(folder, "cannot list the folder");
    size_t entries = 0;
    while (readdir(folder))
        entries++;
    closedir(folder);
    return entries - 2;
}
