#pragma once

#include "trace_file.h"

#include <conurb/command_line.h>

extern const cnb_command cnb_generate_command, cnb_info_command, cnb_params_command, cnb_presets_command,
    cnb_map_command, cnb_export_command, cnb_validate_command, cnb_render_command, cnb_devices_command;

#define CNB_JSON_OPTION                                                                                                \
    { .name = "json", .help = "Prints one JSON object on stdout, and nothing else." }

/* The flags over the scene over the preset. With a city file as the input, a city parameter is an error.
 * The caller frees the drawings, even if this fails. */
bool cnb_resolve_params(const cnb_arguments *arguments, cnb_params *params, cnb_error *error);

/* Opens the input if it is a city file, and otherwise generates the city and fills `report`. */
bool cnb_obtain_city(const cnb_arguments *arguments, const cnb_params *params, cnb_tracer tracer, cnb_city **city,
                     cnb_generate_report *report, cnb_error *error);
