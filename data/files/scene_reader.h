/* A scene's YAML as a stream of events, and the parts of a scene that read from it. */
#pragma once

#include <conurb/scene_file.h>

#include <stdio.h>
#include <yaml.h>

typedef struct {
    char text[CNB_VALUE_CAPACITY];
} cnb_scene_text;

/* A district type that a drawing names, and that the scene may have yet to define. */
typedef struct {
    cnb_scene_text name;
    size_t line;
} cnb_named_type;

/* Events are read one by one, so that no nesting or alias can cost more than the file's length. */
typedef struct {
    FILE *file;
    size_t bytes_read;
    int read_error;
    yaml_parser_t parser;
    yaml_event_t event;
    size_t line;
    const char *path;
    bool has_list[CNB_DRAWING_KIND_COUNT];
    size_t drawn_points;
    size_t named_type_count;
    cnb_named_type named_types[CNB_MAX_DISTRICT_TYPES];
} cnb_scene_reader;

/* `reader` holds its file and is otherwise zeroed. False when out of memory; if true, stop it later. */
bool cnb_scene_start(cnb_scene_reader *reader);
void cnb_scene_stop(cnb_scene_reader *reader);

bool cnb_scene_advance(cnb_scene_reader *reader, cnb_error *error);
/* Adds the current event's text, after `separator` unless it is the first item. */
bool cnb_scene_append(const cnb_scene_reader *reader, char separator, cnb_scene_text *value, cnb_error *error);

/* Adds the list that the current event begins. */
bool cnb_scene_read_drawings(cnb_scene_reader *reader, cnb_drawing_kind kind, cnb_drawings *drawings, cnb_error *error);
/* Once the scene has ended. Until then, a drawn district's type is an index into `named_types`. */
bool cnb_scene_look_up_types(cnb_scene_reader *reader, const cnb_catalogue *catalogue, cnb_drawings *drawings,
                             cnb_error *error);
