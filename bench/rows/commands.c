/* The conurb command as a whole process, timed by hyperfine. */
#include "rows/benchmarks.h"
#include "workload.h"

#include <conurb/city_file.h>
#include <conurb/command_line.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_WORDS = 16 + CNB_MAX_PARAMS, MOST_RUNS = 200 };

typedef struct {
    cnb_path program, scene, city, picture;
    cnb_flag_list flags;
    size_t count;
    const char *words[MOST_WORDS];
} command;

/* Files go as flags instead, since a scene would look for them in its own folder. */
static bool write_scene(const cnb_params *params, const char *path, cnb_error *error) {
    json_t *scene = cnb_scene_json(params);
    for (size_t i = 0; i < cnb_param_count; i++)
        if (cnb_param_is_file(&cnb_param_table[i]))
            json_object_del(scene, cnb_param_table[i].name);
    return cnb_write_scene(scene, path, error);
}

static void list_flags(const cnb_settings *settings, bool draws, bool generates, cnb_flag_list *flags) {
    cnb_settings passed = *settings;
    for (size_t i = 0; i < cnb_param_count; i++) {
        const cnb_param *param = &cnb_param_table[i];
        passed.given[i] &= param->param_class == CNB_CITY_PARAM ? generates && cnb_param_is_file(param)
                                                                : draws || param->param_class == CNB_RUN_PARAM;
    }
    cnb_list_flags(&passed, CNB_ANY_PARAM, flags);
}

static bool save_city(const cnb_bench *bench, const char *path, cnb_error *error) {
    cnb_city *city;
    const bool done = cnb_bench_generate(bench, &(cnb_generate_options){0}, &city, error) &&
                      cnb_city_save(city, path, cnb_thread_count((int)bench->params.threads), (cnb_progress){0}, error);
    cnb_city_free(city);
    return done;
}

static bool build_command(cnb_bench *bench, command *made, cnb_error *error) {
    cnb_scratch_folder *folder = bench->folder;
    if (!cnb_sibling_program("conurb", &made->program, error) ||
        !cnb_scratch_path(folder, "scene.json", &made->scene, error) ||
        !cnb_scratch_path(folder, "city.npz", &made->city, error) ||
        !cnb_scratch_path(folder, "frame.png", &made->picture, error) ||
        !write_scene(&bench->params, made->scene.text, error))
        return false;
    const char *const *words = bench->detail;
    const bool draws = strcmp(words[0], "render") == 0, generates = strcmp(words[1], "SCENE") == 0;
    made->words[made->count++] = made->program.text;
    for (size_t i = 0; words[i]; i++) {
        const bool is_city = strcmp(words[i], "CITY") == 0;
        if (is_city && i == 1 && !save_city(bench, made->city.text, error))
            return false;
        made->words[made->count++] = is_city                            ? made->city.text
                                     : strcmp(words[i], "SCENE") == 0   ? made->scene.text
                                     : strcmp(words[i], "PICTURE") == 0 ? made->picture.text
                                                                        : words[i];
        cnb_bench_add_work(bench, words[i], strlen(words[i]));
    }
    if (draws) {
        cnb_bench_add_view(bench);
        cnb_bench_add_work(bench, &bench->params.frames, sizeof bench->params.frames);
    }
    list_flags(bench->settings, draws, generates, &made->flags);
    for (size_t i = 0; i < made->flags.count; i++)
        made->words[made->count++] = made->flags.words[i];
    made->words[made->count++] = "--json";
    return true;
}

/* One run outside hyperfine warms the caches, and its report has the counters. */
static bool run_once(cnb_bench *bench, const command *line, double *seconds, cnb_error *error) {
    static const char *const copied[] = {"triangles", "draw_calls", "instances", "peak_memory"};
    const double start = cnb_wall_seconds();
    json_t *report =
        cnb_run_program(line->words, 0, bench->folder, error) ? cnb_scratch_json(bench->folder, "stdout", error) : NULL;
    *seconds = cnb_wall_seconds() - start;
    for (size_t i = 0; i < CNB_COUNT_OF(copied); i++)
        json_object_set(bench->run, copied[i], json_object_get(report, copied[i]));
    json_decref(report);
    return report != NULL;
}

/* hyperfine splits its command as a shell would, even when it starts none. NULL when out of memory. */
static char *quote_words(const command *line) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    for (size_t i = 0; stream && i < line->count; i++) {
        fputs(" '", stream);
        for (const char *letter = line->words[i]; *letter; letter++)
            fputs(*letter == '\'' ? "'\\''" : (char[]){*letter, '\0'}, stream);
        fputc('\'', stream);
    }
    return stream && fclose(stream) == 0 ? text : NULL;
}

static bool run_hyperfine(cnb_bench *bench, const command *line, size_t runs, cnb_error *error) {
    cnb_path export;
    char count[32], *quoted = quote_words(line);
    snprintf(count, sizeof count, "%zu", runs);
    const char *const arguments[] = {"hyperfine",     "--shell=none", "--style=none", "--runs", count,
                                     "--export-json", export.text,    quoted,         NULL};
    cnb_scratch_folder *folder = bench->folder;
    const bool ran = (quoted || CNB_OUT_OF_MEMORY(error, "a command")) &&
                     cnb_scratch_path(folder, "hyperfine.json", &export, error) &&
                     cnb_run_program(arguments, 0, folder, error);
    free(quoted);
    json_t *document = ran ? cnb_scratch_json(bench->folder, "hyperfine.json", error) : NULL;
    if (!document)
        return false;
    double mean, user, system;
    const bool done =
        json_unpack(document, "{s[{sF sF sF}]}", "results", "mean", &mean, "user", &user, "system", &system) == 0;
    json_decref(document);
    if (done)
        cnb_bench_add_lap(bench, mean * (double)runs, (user + system) * (double)runs, runs);
    return done || CNB_FAIL(error, CNB_BAD_INPUT, "hyperfine's results are not as expected");
}

/* Counted with no rows kept, so that this process does not hold a city while the command is timed. */
static bool count_city(cnb_bench *bench, cnb_error *error) {
    cnb_city *city;
    if (!cnb_bench_generate(bench, &(cnb_generate_options){cnb_discard_rows}, &city, error))
        return false;
    cnb_bench_count_city(bench, city);
    cnb_city_free(city);
    return true;
}

bool cnb_measure_command(cnb_bench *bench, cnb_error *error) {
    command *line = calloc(1, sizeof *line);
    if (!line)
        return CNB_OUT_OF_MEMORY(error, "a command");
    double seconds = 0;
    bool done = count_city(bench, error) && build_command(bench, line, error);
    done = done && run_once(bench, line, &seconds, error);
    const size_t runs = done ? (size_t)fmin(fmax(ceil(bench->least.seconds / seconds), 1), MOST_RUNS) : 0;
    done = done && run_hyperfine(bench, line, bench->least.iterations ? bench->least.iterations : runs, error);
    free(line);
    return done;
}
