/* What conurb and conurb-bench share as programs: flags from the parameter table, an input file, and reporting. */
#pragma once

#include <conurb/generate.h>

#include <jansson.h>

/* A flag that is not a parameter. */
typedef struct {
    const char *name;
    char letter;
    const char *argument; /* its name in the help; NULL if it takes none */
    const char *help;
    bool is_switch; /* it may be given bare, which means "=true" */
    bool repeats;   /* its values add up, a line each */
} cnb_option;

enum { CNB_MAX_OPTIONS = 24 };

typedef struct {
    const char *usage, *summary;
    unsigned param_classes; /* that it takes as flags */
    size_t most_inputs;
    cnb_option options[CNB_MAX_OPTIONS]; /* ends at a NULL name */
} cnb_syntax;

typedef struct {
    const cnb_syntax *syntax;
    cnb_settings flags;
    char
        *mix; /* it may name a scene's types, so cnb_gather_settings reads it, and `flags` says only that it is given */
    char *values[CNB_MAX_OPTIONS];
    char **inputs; /* ends at a NULL */
    size_t input_count;
    bool wants_help;
} cnb_arguments;

/* NULL if the option was not given, and "" if it was and takes no argument. */
const char *cnb_option_value(const cnb_arguments *arguments, const char *name);

/* "--lot-width" for "lot_width". */
void cnb_flag_name(const cnb_param *param, char flag[CNB_VALUE_CAPACITY]);

/* Flags, such as "--seed=4", that would set the same parameters in another program. */
typedef struct {
    size_t count;
    char words[CNB_MAX_PARAMS][2 * CNB_VALUE_CAPACITY];
} cnb_flag_list;

void cnb_list_flags(const cnb_settings *settings, unsigned param_classes, cnb_flag_list *flags);

/* Fails if a flag asks for a feature that the settings leave no place for. */
bool cnb_refuse_idle_flags(const cnb_settings *flags, const cnb_settings *settings, cnb_error *error);

/* The flags, over the scene in a file unless that is NULL. */
bool cnb_gather_settings(const cnb_arguments *arguments, const char *scene, cnb_settings *settings, cnb_error *error);

/* Refuses an output that is one of the inputs, lacks the `ending` (if one is given), or cannot be written.
 * A NULL path passes. */
bool cnb_check_output(const cnb_arguments *arguments, const char *path, const char *ending, cnb_error *error);
bool cnb_has_ending(const char *path, const char *ending);

typedef struct {
    const char *name;
    cnb_syntax syntax;
    bool (*run)(const cnb_arguments *arguments, cnb_error *error);
} cnb_command;

/* Parses the arguments after argv[0], and runs the command or prints its help. */
bool cnb_run_command(const cnb_command *command, int argc, const char **argv, cnb_error *error);

/* A line on stderr that appears only on a terminal, and only once the work has taken a while. */
typedef struct {
    const char *doing;
    double due_seconds;
    bool shown;
} cnb_progress_line;

cnb_progress cnb_progress_begin(cnb_progress_line *line, const char *doing);
void cnb_progress_end(cnb_progress_line *line);

/* Adds the keys of `more`, and releases it. NULL, with both released, if either is NULL. */
json_t *cnb_json_with(json_t *object, json_t *more);
/* Prints an object and releases it. NULL counts as having run out of memory. */
bool cnb_print_json(json_t *object, cnb_error *error);

/* Flushes stdout, and prints any error after the program's name. Returns whether all went well. */
bool cnb_finish(const char *program, bool done, cnb_error *error);
