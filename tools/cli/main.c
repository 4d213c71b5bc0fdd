#include "commands.h"

#include <signal.h>
#include <string.h>

static const cnb_command *const commands[] = {&cnb_generate_command,
#ifdef CNB_WITH_RENDER
                                              &cnb_render_command,   &cnb_devices_command,
#endif
                                              &cnb_map_command,      &cnb_export_command,  &cnb_validate_command,
                                              &cnb_info_command,     &cnb_params_command,  &cnb_presets_command};

static void print_overview(FILE *stream) {
    fprintf(stream, "conurb generates cities, draws them, and measures both.\n\nUsage: conurb COMMAND [arguments]\n\n");
    for (size_t i = 0; i < CNB_COUNT_OF(commands); i++)
        fprintf(stream, "  %-10s %s\n", commands[i]->name, commands[i]->syntax.summary);
    fprintf(stream, "\n`conurb COMMAND --help` says more, and `conurb --version` gives the version.\n");
}

static bool find_command(const char *word, const cnb_command **command, cnb_error *error) {
#ifndef CNB_WITH_RENDER
    if (strcmp(word, "render") == 0 || strcmp(word, "devices") == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "this conurb was built without graphics; the release preset has %s",
                        word);
#endif
    const char *names[CNB_COUNT_OF(commands)];
    for (size_t i = 0; i < CNB_COUNT_OF(commands); i++)
        names[i] = commands[i]->name;
    int index;
    if (!cnb_names_choose((cnb_names)CNB_NAME_LIST(names), "command", word, &index, error))
        return false;
    *command = commands[index];
    return true;
}

static bool run(int argc, const char **argv, cnb_error *error) {
    if (strcmp(argv[0], "--version") == 0) {
        printf("conurb " CNB_VERSION "\n");
        return true;
    }
    const bool help = strcmp(argv[0], "help") == 0 || strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0;
    if (help && argc == 1) {
        print_overview(stdout);
        return true;
    }
    const cnb_command *command;
    if (!find_command(argv[help], &command, error))
        return false;
    return help ? cnb_run_command(command, 2, (const char *[]){argv[1], "--help"}, error)
                : cnb_run_command(command, argc, argv, error);
}

int main(int argc, const char **argv) {
    if (argc < 2) {
        print_overview(stderr);
        return CNB_BAD_INPUT;
    }
    signal(SIGXFSZ, SIG_IGN); /* so that a file-size limit is an error like a full disk, and the draft is removed */
    cnb_error error;
    return cnb_finish("conurb", run(argc - 1, argv + 1, &error), &error) ? 0 : (int)error.kind;
}
