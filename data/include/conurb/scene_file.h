/* Scene files: YAML whose keys are the parameters' names, lists of drawings, and lists of catalogue entries. */
#pragma once

#include <conurb/params.h>

enum { CNB_SCENE_MAX_BYTES = 16 << 20 };

#define CNB_GENERATED_RIVERS_KEY "generated_rivers"

/* Adds what the file names to `settings`. An error gives the file and the line. The caller frees the drawings in
 * the settings' values with cnb_drawings_free, and the scene's catalogue goes with them. */
bool cnb_scene_read(const char *path, cnb_settings *settings, cnb_error *error);
/* The same for a scene in memory, which is left as it is. */
bool cnb_scene_parse(char *text, cnb_settings *settings, cnb_error *error);
