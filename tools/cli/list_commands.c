/* `params` and `presets`. */
#include "commands.h"
#include "entry_lists.h"

#include <conurb/city_file.h>

typedef struct {
    const cnb_param *param;
    const char *class_name;
    char flag[CNB_VALUE_CAPACITY], value[CNB_VALUE_CAPACITY], accepted[CNB_VALUE_CAPACITY];
} param_facts;

static param_facts facts_of(size_t index) {
    const cnb_params defaults = cnb_params_default();
    param_facts facts = {.param = &cnb_param_table[index],
                         .class_name = cnb_param_class_name(cnb_param_table[index].param_class)};
    cnb_flag_name(facts.param, facts.flag);
    cnb_param_format(facts.param, &defaults, facts.value);
    cnb_param_describe(facts.param, facts.accepted);
    return facts;
}

static bool print_params_json(cnb_error *error) {
    json_t *params = json_object();
    for (size_t i = 0; i < cnb_param_count; i++) {
        const param_facts facts = facts_of(i);
        json_object_set_new(params, facts.param->name,
                            json_pack("{ss ss ss ss ss}", "flag", facts.flag, "class", facts.class_name, "default",
                                      facts.value, "takes", facts.accepted, "help", facts.param->help));
    }
    return cnb_print_json(params, error);
}

static const struct {
    const char *help, *example;
} scene_lists[] = {
    {"Main roads, on top of the layout. Each point is a node, in metres east and north. The width may be left out.",
     "roads: [{points: [[-900, -900], [250, -100], [900, 800]], width: 22}]"},
    {"Districts to set, each by a point inside it. Give any of type, pattern and seed.",
     "districts: [{at: [-500, 600], type: chinatown, pattern: organic, seed: 9}]"},
    {"Skins of the scene's own, for walls and roofs. `conurb params --styles` prints the built-in ones to copy from.",
     "skins: [{name: dock-brick, walling: brick, colours: [\"#8f4a32\", \"#a0522d\"], window: arched}]"},
    {"Styles of its own, which shape a building by rules and clad it in skins.",
     "styles: [{name: store, like: warehouse, rules: [{repeat: along, amount: [9, 12]}, {cap: gable}]}]"},
    {"District types of its own, which `mix` and `districts` may name. A built-in name changes that type.",
     "district_types: [{name: harbour, like: industrial, floors: [2, 5], low: [works, tenement]}]"}};

static bool print_entries(bool json, bool markdown, cnb_error *error) {
    if (markdown)
        cnb_print_entry_reference();
    return markdown || (json ? cnb_print_json(cnb_catalogue_json(&cnb_built_in_catalogue, true), error)
                             : cnb_print_built_in_entries(error));
}

static bool run_params(const cnb_arguments *arguments, cnb_error *error) {
    const bool json = cnb_option_value(arguments, "json"), scene = cnb_option_value(arguments, "scene");
    const bool markdown = cnb_option_value(arguments, "markdown");
    if (json + scene + markdown > 1)
        return CNB_FAIL(error, CNB_BAD_INPUT, "give only one of --json, --scene and --markdown");
    if (cnb_option_value(arguments, "styles"))
        return print_entries(json, markdown, error);
    if (json)
        return print_params_json(error);
    if (scene)
        printf("# A conurb scene. Each key is shown with its default; take the # off those that you change.\n"
               "# Flags override the scene, and the scene overrides its preset.\n");
    if (markdown)
        printf("| flag | class | default | takes | |\n|---|---|---|---|---|\n");
    for (size_t i = 0; i < cnb_param_count; i++) {
        const param_facts facts = facts_of(i);
        if (scene)
            printf("\n## %s\n## Takes %s.\n%s%s: %s\n", facts.param->help, facts.accepted, i ? "#" : "",
                   facts.param->name, facts.value);
        else if (markdown)
            printf("| `%s` | %s | `%s` | %s | %s |\n", facts.flag, facts.class_name, facts.value, facts.accepted,
                   facts.param->help);
        else
            printf("%-18s %-5s %s\n    %s\n    Takes %s.\n", facts.flag, facts.class_name, facts.value,
                   facts.param->help, facts.accepted);
    }
    for (size_t i = 0; scene && i < CNB_COUNT_OF(scene_lists); i++)
        printf("\n## %s\n#%s\n", scene_lists[i].help, scene_lists[i].example);
    return true;
}

static bool run_presets(const cnb_arguments *arguments, cnb_error *error) {
    const bool json = cnb_option_value(arguments, "json");
    json_t *presets = json ? json_object() : NULL;
    for (const cnb_preset *preset = cnb_presets; preset < cnb_presets + CNB_PRESET_COUNT; preset++) {
        json_t *overrides = json_object();
        if (!json)
            printf("%-12s %s\n", preset->name, preset->help);
        for (const cnb_override *override = preset->overrides; override->name; override++) {
            json_object_set_new(overrides, override->name, json_string(override->value));
            if (!json)
                printf("%-12s   %s: %s\n", "", override->name, override->value);
        }
        json_object_set_new(presets, preset->name, json_pack("{ss so}", "help", preset->help, "overrides", overrides));
    }
    return !json || cnb_print_json(presets, error);
}

const cnb_command cnb_params_command = {
    "params",
    {.usage = "conurb params [--scene] [--styles]",
     .summary = "Lists every parameter with its class, default and range.",
     .options =
         {CNB_JSON_OPTION,
          {.name = "scene", .help = "Prints a commented scene to start from."},
          {.name = "styles",
           .help = "Prints the built-in skins, styles and district types as a scene; with --markdown, their fields."},
          {.name = "markdown", .help = "Prints the list as a Markdown table."}}},
    run_params};

const cnb_command cnb_presets_command = {
    "presets",
    {.usage = "conurb presets", .summary = "Lists the presets and what each sets.", .options = {CNB_JSON_OPTION}},
    run_presets};
