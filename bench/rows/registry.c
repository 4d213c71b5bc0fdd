#include "rows/registry.h"

#include "rows/benchmarks.h"
#include "workload.h"

#ifdef CNB_WITH_RENDER
#include <conurb/render.h>
#endif

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *pattern; /* there is a row for each value of each {parameter} */
    cnb_benchmark_fn *measure;
    double usual_seconds;
    const char *quick; /* the sizes and cameras that a plain run has, each between spaces */
    const void *detail;
} benchmark;

/* Of the generator's presets, a plain run has these at every size, and the others at one. */
#define MAIN_PRESETS " metropolis manhattan "
#define OTHER_PRESETS_SIZE " 100k "
/* Likewise of the render paths. */
#define MAIN_PATHS " frustum "
#define OTHER_PATHS_SIZE " 10k "

#define KERNEL_SECONDS 0.01
#define LAND_KERNEL(name) {"kernel/" #name "/{isa}", cnb_measure_land_kernel, KERNEL_SECONDS, "", #name},
#define DISTRICT_KERNEL(name) {"kernel/" #name "/{isa}", cnb_measure_district_kernel, KERNEL_SECONDS, "", #name},
#define EXPORT(format) {"export/" format "/{buildings}", cnb_measure_export, 0.1, " 100k ", format},
#define SHADING(name, ...)                                                                                             \
    {"shading/" name "/{buildings}", cnb_measure_shading, 0.1, " 100k ", &(const cnb_shading_feature){__VA_ARGS__}},
#define COMMAND(name, quick, ...)                                                                                      \
    {                                                                                                                  \
        "cli/" name "/{buildings}", cnb_measure_command, 0.1, quick, (const char *const[]) {                           \
            __VA_ARGS__, NULL                                                                                          \
        }                                                                                                              \
    }

/* clang-format off */
static const benchmark benchmarks[] = {
    {"floor/fill/{buildings}", cnb_measure_floor, 0.1, " 10k 100k 1M 10M "},
    {"generate/{preset}/{buildings}", cnb_measure_generate, 0.15, " 10k 100k 1M 10M "},
    {"kernel/stb_perlin/scalar", cnb_measure_stb_perlin, KERNEL_SECONDS, ""},
    CNB_LAND_KERNELS(LAND_KERNEL)
    CNB_DISTRICT_KERNELS(DISTRICT_KERNEL)
    {"mesh/{detail}/{buildings}", cnb_measure_mesh, 0.1, " 100k "},
    EXPORT("geojson") EXPORT("osm") EXPORT("csv")
    COMMAND("generate", " 10k 1M ", "generate", "SCENE"),
    COMMAND("save", " 100k ", "generate", "SCENE", "-o", "CITY"),
    COMMAND("info", " 100k ", "info", "CITY"),
    COMMAND("map", " 100k ", "map", "CITY", "-o", "PICTURE"),
#ifdef CNB_WITH_RENDER
    COMMAND("render", " 10k ", "render", "SCENE", "-o", "PICTURE"),
    {"render/{path}/{camera}/{buildings}", cnb_measure_render, 0.1, " 10k 100k street oblique "},
    SHADING("plain", .redraws_maps = false)
    SHADING("facade_normal", {{"facade", "normal"}})
    SHADING("facade_relief", {{"facade", "relief"}})
    SHADING("shadows_kept", {{"shadows", "on"}})
    SHADING("shadows_redrawn", {{"shadows", "on"}}, true)
    SHADING("occlusion_kept", {{"ambient_occlusion", "on"}})
    SHADING("occlusion_redrawn", {{"ambient_occlusion", "on"}}, true)
    SHADING("antialias", {{"antialias", "on"}})
    SHADING("wireframe", {{"wireframe", "on"}})
    SHADING("overlay", {{"overlay", "skyline"}})
    SHADING("night", {{"time", "23:00"}})
    SHADING("night_bloom", {{"time", "23:00"}, {"bloom", "on"}})
    SHADING("detail_masses", {{"detail", "masses"}})
    SHADING("detail_full", {{"detail", "full"}})
#endif
};
/* clang-format on */

bool cnb_add_row(cnb_row_list *list, const cnb_row *row, cnb_error *error) {
    if (list->count == CNB_MAX_ROWS)
        return CNB_FAIL(error, CNB_BAD_INPUT, "that makes over %d rows; ask for fewer", CNB_MAX_ROWS);
    if (list->count == list->capacity) {
        cnb_row *grown = realloc(list->rows, (2 * list->capacity + 16) * sizeof *grown);
        if (!grown)
            return CNB_OUT_OF_MEMORY(error, "the rows");
        list->rows = grown;
        list->capacity = 2 * list->capacity + 16;
    }
    list->rows[list->count++] = *row;
    return true;
}

/* The values that the suite gives a parameter. */
static cnb_names values_of(const char *name, const char *storage[CNB_ISA_COUNT]) {
    static const char *const sizes[] = {"10k", "100k", "1M", "10M"};
    if (strcmp(name, "buildings") == 0)
        return (cnb_names)CNB_NAME_LIST(sizes);
#ifdef CNB_WITH_RENDER
    if (strcmp(name, "path") == 0)
        return cnb_render_path_names();
#endif
    if (strcmp(name, "isa") != 0)
        return cnb_param_find(name)->choices;
    size_t count = 0;
    for (int isa = 0; isa < CNB_ISA_COUNT; isa++)
        if (cnb_cpu_has(isa))
            storage[count++] = cnb_isa_name(isa);
    return (cnb_names){storage, count, sizeof *storage};
}

/* What the settings say for a parameter, or for the one that replaces it. False if they leave it open. Bounded land
 * settles the count, since the suite's own might not fit. */
static bool settled_value(const cnb_settings *settings, const char *name, char text[CNB_VALUE_CAPACITY]) {
    const cnb_params params = cnb_settings_resolve(settings);
    const cnb_param *param = cnb_param_find(name), *rival = param->replaces ? cnb_param_find(param->replaces) : NULL;
    if (rival) {
        cnb_param_format(rival, &params, text);
        if (strcmp(text, "none") != 0)
            return true;
    }
    cnb_param_format(param, &params, text);
    return cnb_settings_has(settings, name) || (strcmp(name, "buildings") == 0 && cnb_workload_is_bounded(settings));
}

static void name_row(const char *pattern, cnb_row *row) {
    row->name[0] = '\0';
    while (*pattern) {
        char part[CNB_VALUE_CAPACITY], name[64];
        const bool is_param = *pattern == '{';
        const size_t length = strcspn(pattern + is_param, "{}");
        snprintf(name, sizeof name, "%.*s", (int)length, pattern + is_param);
        if (is_param)
            settled_value(&row->settings, name, part);
        const size_t used = strlen(row->name);
        snprintf(row->name + used, sizeof row->name - used, "%.63s", is_param ? part : name);
        pattern += length + 2 * (size_t)is_param;
    }
}

/* Whether the suite varies a parameter, and this row's value is not among some words that stand between spaces. */
static bool varies_beyond(const cnb_settings *workload, const cnb_row *row, const char *name, const char *words) {
    char value[CNB_VALUE_CAPACITY], spaced[CNB_VALUE_CAPACITY + 2];
    if (cnb_settings_has(workload, name) || !cnb_settings_has(&row->settings, name))
        return false;
    cnb_param_format(cnb_param_find(name), &row->settings.values, value);
    snprintf(spaced, sizeof spaced, " %s ", value);
    return !strstr(words, spaced);
}

static bool is_quick(const benchmark *entry, const cnb_settings *workload, const cnb_row *row) {
    const char *sizes = varies_beyond(workload, row, "preset", MAIN_PRESETS) ? OTHER_PRESETS_SIZE : entry->quick;
    if (varies_beyond(workload, row, "path", MAIN_PATHS))
        sizes = OTHER_PATHS_SIZE;
    return !varies_beyond(workload, row, "buildings", sizes) && !varies_beyond(workload, row, "camera", entry->quick);
}

/* Varies the last open parameter slowest, so that rows which are worth comparing come together. */
static bool expand(const benchmark *entry, size_t pattern_length, cnb_row row, cnb_row_list *list, cnb_error *error) {
    const char *brace = memrchr(entry->pattern, '{', pattern_length);
    if (!brace) {
        name_row(entry->pattern, &row);
        return cnb_add_row(list, &row, error);
    }
    char name[64], settled[CNB_VALUE_CAPACITY];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(brace + 1, "}"), brace + 1);
    const size_t rest = (size_t)(brace - entry->pattern);
    if (settled_value(&row.settings, name, settled))
        return expand(entry, rest, row, list, error);

    const char *storage[CNB_ISA_COUNT];
    const cnb_names values = values_of(name, storage);
    for (size_t i = 0; i < values.count; i++) {
        if (!cnb_settings_set(&row.settings, name, cnb_name_at(values, i), error) ||
            !expand(entry, rest, row, list, error))
            return false;
    }
    return true;
}

static cnb_row start_row(const benchmark *entry, const cnb_settings *workload) {
    const bool draws = strstr(entry->pattern, "render/") || strstr(entry->pattern, "shading/");
    return (cnb_row){"", entry->measure, entry->detail, entry->usual_seconds, *workload, .draws = draws};
}

bool cnb_list_suite(const cnb_settings *workload, cnb_row_list *list, cnb_error *error) {
    const cnb_params params = cnb_settings_resolve(workload);
    for (const benchmark *entry = benchmarks; entry < benchmarks + CNB_COUNT_OF(benchmarks); entry++) {
        const size_t first = list->count;
        if (entry->measure == cnb_measure_floor && !cnb_has_count(&params))
            continue;
        if (!expand(entry, strlen(entry->pattern), start_row(entry, workload), list, error))
            return false;
        for (size_t i = first; i < list->count; i++)
            list->rows[i].is_quick = is_quick(entry, workload, &list->rows[i]);
    }
    return true;
}

bool cnb_row_for(const char *family, const cnb_settings *workload, cnb_row *row, cnb_error *error) {
    for (const benchmark *entry = benchmarks; entry < benchmarks + CNB_COUNT_OF(benchmarks); entry++) {
        if (strncmp(entry->pattern, family, strlen(family)) == 0) {
            *row = start_row(entry, workload);
            name_row(entry->pattern, row);
            return true;
        }
    }
    return CNB_FAIL(error, CNB_BAD_INPUT, "this conurb-bench was built without graphics, so it cannot %s", family);
}
