/* City files: see docs/formats.md. */
#pragma once

#include <conurb/city.h>
#include <conurb/progress.h>

enum { CNB_CITY_FORMAT_VERSION = 1 };

/* Writes the rows in district order, so the same city always gives the same bytes. Replaces `path` whole or not at
 * all. */
bool cnb_city_save(const cnb_city *city, const char *path, int threads, cnb_progress progress, cnb_error *error);

/* Maps a city without copying it, and checks its manifest and plan. */
bool cnb_city_open(const char *path, cnb_city **city, cnb_error *error);

/* Whether a file is meant as a city and not as a scene: it ends in .npz or begins as a ZIP does. */
bool cnb_is_city_file(const char *path);

/* The city parameters as a Jansson object that is itself a scene. NULL when out of memory. */
struct json_t *cnb_scene_json(const cnb_params *params);
/* Likewise a scene of a catalogue's entries alone: all of them in full, or just how they differ from the built-in. */
struct json_t *cnb_catalogue_json(const cnb_catalogue *catalogue, bool in_full);
