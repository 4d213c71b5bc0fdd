/* What is to be measured: flags over a scene. */
#pragma once

#include <conurb/command_line.h>

/* `scene` may be NULL, and must not be a city. Free the workload even if this fails; its copies share its drawings. */
bool cnb_workload_read(const cnb_arguments *arguments, const char *scene, cnb_settings *workload, cnb_error *error);
void cnb_workload_free(cnb_settings *workload);
bool cnb_workload_check(const cnb_settings *workload, cnb_error *error);

/* Whether the land has an edge, so that only some counts of buildings fit on it. */
bool cnb_workload_is_bounded(const cnb_settings *workload);

/* These make scenes, for the caller to release; or NULL when out of memory. The first has just what was given,
 * and the second the drawings and the catalogue that comes with them. */
json_t *cnb_workload_json(const cnb_settings *workload);
json_t *cnb_drawings_json(const cnb_drawings *drawings);

/* Releases the scene. NULL counts as having run out of memory. */
bool cnb_write_scene(json_t *scene, const char *path, cnb_error *error);
