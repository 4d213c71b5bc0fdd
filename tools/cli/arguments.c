#include <conurb/command_line.h>

#include <popt.h>
#include <stdlib.h>
#include <string.h>

enum { HELP = CNB_MAX_OPTIONS, FIRST_PARAM, MOST_FLAGS = FIRST_PARAM + CNB_MAX_PARAMS };

/* popt's table. Each entry's value is one more than its number above. */
typedef struct {
    size_t count;
    struct poptOption entries[MOST_FLAGS + 1];
    char names[CNB_MAX_PARAMS][CNB_VALUE_CAPACITY];
    char switches[MOST_FLAGS][CNB_VALUE_CAPACITY];
} flag_table;

void cnb_flag_name(const cnb_param *param, char flag[CNB_VALUE_CAPACITY]) {
    snprintf(flag, CNB_VALUE_CAPACITY, "--%s", param->name);
    for (char *letter = strchr(flag, '_'); letter; letter = strchr(letter, '_'))
        *letter = '-';
}

void cnb_list_flags(const cnb_settings *settings, unsigned param_classes, cnb_flag_list *flags) {
    flags->count = 0;
    for (size_t i = 0; i < cnb_param_count; i++) {
        if (!settings->given[i] || !(cnb_param_table[i].param_class & param_classes))
            continue;
        char flag[CNB_VALUE_CAPACITY], value[CNB_VALUE_CAPACITY];
        cnb_flag_name(&cnb_param_table[i], flag);
        cnb_param_format(&cnb_param_table[i], &settings->values, value);
        snprintf(flags->words[flags->count++], sizeof flags->words[0], "%s=%s", flag, value);
    }
}

static void add_flag(flag_table *table, const char *name, char letter, unsigned kind, size_t number) {
    table->entries[table->count++] =
        (struct poptOption){.longName = name, .shortName = letter, .argInfo = kind, .val = (int)number + 1};
}

static void list_flags(const cnb_syntax *syntax, flag_table *table) {
    for (size_t i = 0; syntax->options[i].name; i++) {
        const cnb_option *option = &syntax->options[i];
        add_flag(table, option->name, option->letter, option->argument ? POPT_ARG_STRING : POPT_ARG_NONE, i);
    }
    add_flag(table, "help", 'h', POPT_ARG_NONE, HELP);
    for (size_t i = 0; i < cnb_param_count; i++) {
        if (cnb_param_table[i].param_class & syntax->param_classes) {
            cnb_flag_name(&cnb_param_table[i], table->names[i]);
            add_flag(table, table->names[i] + 2, 0, POPT_ARG_STRING, FIRST_PARAM + i);
        }
    }
}

static bool reject_flag(const flag_table *table, const char *command, const char *typed, int code, cnb_error *error) {
    if (code != POPT_ERROR_BADOPT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: %s", typed, poptStrerror(code));
    char word[80];
    const char *bare = typed + strspn(typed, "-");
    snprintf(word, sizeof word, "%.*s", (int)strcspn(bare, "="), bare);
    const cnb_names names = {&table->entries[0].longName, table->count, sizeof table->entries[0]};
    if (cnb_param_find(word) && cnb_names_find(names, word) < 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "--%s does not apply to %s", word, command);
    const int shown = (int)strcspn(typed, "=");
    const char *nearest = cnb_names_nearest(names, word);
    if (nearest)
        return CNB_FAIL(error, CNB_BAD_INPUT, "unknown flag %.*s; did you mean --%s?", shown, typed, nearest);
    return CNB_FAIL(error, CNB_BAD_INPUT, "unknown flag %.*s; --help lists them", shown, typed);
}

/* As in most programs, a flag that is repeated takes its last value. */
static bool take_flag(const cnb_syntax *syntax, size_t number, const char *value, cnb_arguments *arguments,
                      cnb_error *error) {
    if (number == HELP) {
        arguments->wants_help = true;
        return true;
    }
    if (number >= FIRST_PARAM) {
        const cnb_param *param = &cnb_param_table[number - FIRST_PARAM];
        if (cnb_param_names_types(param)) {
            free(arguments->mix);
            arguments->mix = strdup(value ? value : "");
            arguments->flags.given[number - FIRST_PARAM] = true;
            return arguments->mix || CNB_OUT_OF_MEMORY(error, "the arguments");
        }
        char flag[CNB_VALUE_CAPACITY];
        cnb_flag_name(param, flag);
        return cnb_settings_set(&arguments->flags, param->name, value ? value : "", error) ||
               CNB_FAIL_IN(error, "%s", flag);
    }
    char *earlier = arguments->values[number], *all;
    const bool adds = earlier && syntax->options[number].repeats;
    if (asprintf(&all, "%s%s%s", adds ? earlier : "", adds ? "\n" : "", value ? value : "") < 0)
        return CNB_OUT_OF_MEMORY(error, "the arguments");
    free(earlier);
    arguments->values[number] = all;
    return true;
}

static bool take_inputs(const cnb_syntax *syntax, poptContext context, cnb_arguments *arguments, cnb_error *error) {
    for (const char *input; (input = poptGetArg(context));) {
        if (arguments->input_count == syntax->most_inputs)
            return CNB_FAIL(error, CNB_BAD_INPUT, "unexpected \"%s\"; usage: %s", input, syntax->usage);
        arguments->inputs[arguments->input_count] = strdup(input);
        if (!arguments->inputs[arguments->input_count++])
            return CNB_OUT_OF_MEMORY(error, "the arguments");
    }
    return true;
}

/* popt's own optional values would swallow the word after a bare switch. */
static const char *spell_out(const cnb_syntax *syntax, const char *word, const char *next, flag_table *table) {
    for (size_t i = 0; syntax->options[i].name; i++) {
        if (syntax->options[i].is_switch && strncmp(word, "--", 2) == 0 &&
            strcmp(word + 2, syntax->options[i].name) == 0) {
            snprintf(table->switches[i], sizeof table->switches[i], "%s=true", word);
            return table->switches[i];
        }
    }
    for (size_t i = 0; i < cnb_param_count; i++) {
        const cnb_param *param = &cnb_param_table[i];
        if (cnb_param_is_switch(param) && word[0] && strcmp(word, table->names[i]) == 0 &&
            !cnb_param_parse(param, next, &(cnb_params){0}, &(cnb_error){0})) {
            snprintf(table->switches[FIRST_PARAM + i], sizeof table->switches[i], "%s=on", word);
            return table->switches[FIRST_PARAM + i];
        }
    }
    return word;
}

static bool parse(const cnb_command *command, int argc, const char **words, cnb_arguments *arguments,
                  cnb_error *error) {
    const cnb_syntax *syntax = &command->syntax;
    flag_table table = {0};
    list_flags(syntax, &table);
    for (int i = 1; i < argc; i++)
        words[i] = spell_out(syntax, words[i], i + 1 < argc ? words[i + 1] : "", &table);
    poptContext context = poptGetContext(NULL, argc, words, table.entries, POPT_CONTEXT_NO_EXEC);
    if (!context)
        return CNB_OUT_OF_MEMORY(error, "the arguments");
    bool done = true;
    for (int code; done && (code = poptGetNextOpt(context)) != -1;) {
        char *value = poptGetOptArg(context);
        done = code > 0
                   ? take_flag(syntax, (size_t)code - 1, value, arguments, error)
                   : reject_flag(&table, command->name, poptBadOption(context, POPT_BADOPTION_NOALIAS), code, error);
        free(value);
    }
    done = done && take_inputs(syntax, context, arguments, error);
    poptFreeContext(context);
    return done;
}

const char *cnb_option_value(const cnb_arguments *arguments, const char *name) {
    for (size_t i = 0; arguments->syntax->options[i].name; i++)
        if (strcmp(arguments->syntax->options[i].name, name) == 0)
            return arguments->values[i];
    return NULL;
}

static void print_help(const cnb_syntax *syntax) {
    printf("Usage: %s\n\n%s\n\nOptions:\n", syntax->usage, syntax->summary);
    for (const cnb_option *option = syntax->options; option->name; option++) {
        const char letter[] = {'-', option->letter, ',', ' ', '\0'};
        printf("  %s--%s%s%s\n      %s\n", option->letter ? letter : "", option->name, option->argument ? "=" : "",
               option->argument ? option->argument : "", option->help);
    }
    printf("  -h, --help\n      Prints this.\n%s", syntax->param_classes ? "\nParameters:\n" : "");
    const cnb_params defaults = cnb_params_default();
    for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
        if (!(param->param_class & syntax->param_classes))
            continue;
        char flag[CNB_VALUE_CAPACITY], value[CNB_VALUE_CAPACITY], accepted[CNB_VALUE_CAPACITY];
        cnb_flag_name(param, flag);
        cnb_param_format(param, &defaults, value);
        cnb_param_describe(param, accepted);
        printf("  %s=%s\n      %s\n      Takes %s.\n", flag, value, param->help, accepted);
    }
}

bool cnb_run_command(const cnb_command *command, int argc, const char **argv, cnb_error *error) {
    const size_t bytes = (size_t)argc * sizeof *argv;
    const char **words = malloc(bytes);
    cnb_arguments arguments = {.syntax = &command->syntax, .inputs = calloc(1, bytes)};
    bool done = words && arguments.inputs ? parse(command, argc, memcpy(words, argv, bytes), &arguments, error)
                                          : CNB_OUT_OF_MEMORY(error, "the arguments");
    if (done && arguments.wants_help)
        print_help(&command->syntax);
    else if (done)
        done = command->run(&arguments, error);

    for (size_t i = 0; i < CNB_MAX_OPTIONS; i++)
        free(arguments.values[i]);
    for (size_t i = 0; i < arguments.input_count; i++)
        free(arguments.inputs[i]);
    free(arguments.inputs);
    free(arguments.mix);
    free(words);
    return done;
}
