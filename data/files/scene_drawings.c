/* The lists of rivers, lakes, areas to keep clear, roads and districts. */
#include "scene_reader.h"

#include <conurb/entries.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { POINTS, WIDTH, AT, RADIUS, TYPE, PATTERN, SEED, KEY_COUNT, CIRCLE_POINTS = 64, MOST_KEYS = 4 };

static const char *const key_names[KEY_COUNT] = {"points", "width", "at", "radius", "type", "pattern", "seed"};

#define LINE_EXAMPLE "{points: [[0, 0], [500, 200], [300, 600]]}"

static const struct {
    size_t key_count;
    int keys[MOST_KEYS];
    const char *example;
    double usual_width_m, least_width_m, most_width_m;
} forms[CNB_DRAWING_KIND_COUNT] = {
    [CNB_DRAWN_RIVER] = {2, {POINTS, WIDTH}, LINE_EXAMPLE, 40, CNB_LEAST_RIVER_WIDTH_M, CNB_MOST_RIVER_WIDTH_M},
    [CNB_DRAWN_LAKE] = {3, {POINTS, AT, RADIUS}, LINE_EXAMPLE},
    [CNB_DRAWN_CLEARING] = {3, {POINTS, AT, RADIUS}, LINE_EXAMPLE},
    [CNB_DRAWN_ROAD] = {2, {POINTS, WIDTH}, LINE_EXAMPLE, 0, CNB_LEAST_ROAD_WIDTH_M, CNB_MOST_ROAD_WIDTH_M},
    [CNB_DRAWN_DISTRICT] = {4, {AT, TYPE, PATTERN, SEED}, "{at: [-500, 600], type: chinatown}"}};

typedef struct {
    cnb_drawing drawing; /* with room for CNB_MAX_DRAWN_POINTS */
    bool has[KEY_COUNT];
    double at_m[2], radius_m;
} drawn_item;

/* A length is read as any parameter's is, so "1.5km" and "60" both work, whatever the locale. */
static bool read_length(const cnb_scene_reader *reader, const char *name, double least_m, double most_m,
                        double *length_m, cnb_error *error) {
    cnb_param like = *cnb_param_find("river_width");
    like.name = name;
    like.least = least_m;
    like.most = most_m;
    cnb_scene_text text = {0};
    cnb_params parsed;
    if (!cnb_scene_append(reader, 0, &text, error) || !cnb_param_parse(&like, text.text, &parsed, error))
        return false;
    *length_m = parsed.river_width_m;
    return true;
}

static bool read_point(cnb_scene_reader *reader, double point_m[2], cnb_error *error) {
    bool is_pair = reader->event.type == YAML_SEQUENCE_START_EVENT;
    for (int axis = 0; is_pair && axis <= 2; axis++) {
        if (!cnb_scene_advance(reader, error))
            return false;
        is_pair = reader->event.type == (axis < 2 ? YAML_SCALAR_EVENT : YAML_SEQUENCE_END_EVENT);
        if (is_pair && axis < 2 &&
            !read_length(reader, axis ? "y" : "x", -CNB_MAX_DRAWN_REACH_M, CNB_MAX_DRAWN_REACH_M, &point_m[axis],
                         error))
            return false;
    }
    return is_pair || CNB_FAIL(error, CNB_BAD_INPUT, "a point is two numbers in brackets, as in [300, -150]");
}

static bool has_room(const cnb_scene_reader *reader, size_t points, cnb_error *error) {
    return reader->drawn_points + points <= CNB_MAX_DRAWN_POINTS ||
           CNB_FAIL(error, CNB_BAD_INPUT, "a scene may draw %d points at most", CNB_MAX_DRAWN_POINTS);
}

static bool read_points(cnb_scene_reader *reader, cnb_drawing *drawing, cnb_error *error) {
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"points\" is a list, as in [[0, 0], [500, 200]]");
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_SEQUENCE_END_EVENT)
            return true;
        if (!has_room(reader, drawing->count + 1, error) ||
            !read_point(reader, drawing->points_m[drawing->count++], error))
            return false;
    }
    return false;
}

static bool note_type(cnb_scene_reader *reader, const cnb_scene_text *name, cnb_district_choice *choice,
                      cnb_error *error) {
    const char *const word[] = {name->text};
    size_t index = 0;
    while (index < reader->named_type_count &&
           cnb_names_find((cnb_names)CNB_NAME_LIST(word), reader->named_types[index].name.text) < 0)
        index++;
    if (index == CNB_MAX_DISTRICT_TYPES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "districts may name %d types at most", CNB_MAX_DISTRICT_TYPES);
    if (index == reader->named_type_count)
        reader->named_types[reader->named_type_count++] = (cnb_named_type){*name, reader->line};
    choice->type = (cnb_district_type_id)index;
    choice->has_type = true;
    return true;
}

bool cnb_scene_look_up_types(cnb_scene_reader *reader, const cnb_catalogue *catalogue, cnb_drawings *drawings,
                             cnb_error *error) {
    int types[CNB_MAX_DISTRICT_TYPES] = {0};
    for (size_t i = 0; i < reader->named_type_count; i++) {
        reader->line = reader->named_types[i].line;
        if (!cnb_names_choose(cnb_entry_names(catalogue, CNB_TYPE_ENTRY), "district type",
                              reader->named_types[i].name.text, &types[i], error))
            return false;
    }
    for (size_t i = 0; i < drawings->count; i++)
        if (drawings->items[i].choice.has_type)
            drawings->items[i].choice.type = (cnb_district_type_id)types[drawings->items[i].choice.type];
    return true;
}

static bool read_choice(cnb_scene_reader *reader, int key, cnb_district_choice *choice, cnb_error *error) {
    cnb_scene_text word = {0};
    if (!cnb_scene_append(reader, 0, &word, error))
        return false;
    if (key == TYPE)
        return note_type(reader, &word, choice, error);
    cnb_params parsed;
    if (!cnb_param_parse(cnb_param_find(key_names[key]), word.text, &parsed, error))
        return false;
    if (key == PATTERN)
        choice->pattern = (cnb_pattern)parsed.pattern;
    else
        choice->seed = parsed.seed;
    choice->has_pattern |= key == PATTERN;
    choice->has_seed |= key == SEED;
    return true;
}

static bool read_key(const cnb_scene_reader *reader, cnb_drawing_kind kind, int *key, cnb_error *error) {
    const char *names[MOST_KEYS] = {0};
    for (size_t i = 0; i < forms[kind].key_count; i++)
        names[i] = key_names[forms[kind].keys[i]];
    cnb_scene_text word = {0};
    if (!cnb_scene_append(reader, 0, &word, error) ||
        !cnb_names_choose((cnb_names){names, forms[kind].key_count, sizeof *names}, "key", word.text, key, error))
        return false;
    *key = forms[kind].keys[*key];
    return true;
}

static bool read_field(cnb_scene_reader *reader, drawn_item *item, cnb_error *error) {
    const cnb_drawing_kind kind = item->drawing.kind;
    int key;
    if (!read_key(reader, kind, &key, error))
        return false;
    if (item->has[key])
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is set twice; keep one", key_names[key]);
    item->has[key] = true;
    if (!cnb_scene_advance(reader, error))
        return false;
    switch (key) {
    case POINTS:
        return read_points(reader, &item->drawing, error);
    case WIDTH:
        return read_length(reader, "width", forms[kind].least_width_m, forms[kind].most_width_m, &item->drawing.width_m,
                           error);
    case AT:
        return read_point(reader, item->at_m, error);
    case RADIUS:
        return read_length(reader, "radius", 5, CNB_MAX_DRAWN_REACH_M, &item->radius_m, error);
    default:
        return read_choice(reader, key, &item->drawing.choice, error);
    }
}

/* Whole centimetres, so that the last bit of a sine cannot reach the city. */
static void draw_circle(drawn_item *item) {
    for (size_t i = 0; i < CIRCLE_POINTS; i++) {
        const double angle = 2 * M_PI * (double)i / CIRCLE_POINTS;
        item->drawing.points_m[i][0] = round(100 * (item->at_m[0] + item->radius_m * cos(angle))) / 100;
        item->drawing.points_m[i][1] = round(100 * (item->at_m[1] + item->radius_m * sin(angle))) / 100;
    }
    item->drawing.count = CIRCLE_POINTS;
}

static bool read_fields(cnb_scene_reader *reader, drawn_item *item, cnb_error *error) {
    if (reader->event.type == YAML_SEQUENCE_START_EVENT && item->drawing.kind != CNB_DRAWN_DISTRICT)
        return read_points(reader, &item->drawing, error);
    if (reader->event.type != YAML_MAPPING_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "each item is like %s", forms[item->drawing.kind].example);
    while (cnb_scene_advance(reader, error)) {
        if (reader->event.type == YAML_MAPPING_END_EVENT)
            return true;
        if (!read_field(reader, item, error))
            return false;
    }
    return false;
}

/* Gives an item that has "at" its points. */
static bool place_item(drawn_item *item, cnb_error *error) {
    if (item->drawing.kind == CNB_DRAWN_DISTRICT) {
        memcpy(item->drawing.points_m[0], item->at_m, sizeof item->at_m);
        item->drawing.count = item->has[AT];
        return true;
    }
    if (item->has[AT] != item->has[RADIUS] || (item->has[AT] && item->has[POINTS]))
        return CNB_FAIL(error, CNB_BAD_INPUT, "an area has either \"points\", or both \"at\" and \"radius\"");
    if (item->has[AT])
        draw_circle(item);
    return true;
}

static bool read_item(cnb_scene_reader *reader, drawn_item item, cnb_drawings *drawings, cnb_error *error) {
    item.drawing.line = reader->line;
    if (!read_fields(reader, &item, error))
        return false;
    reader->line = item.drawing.line;
    if (!place_item(&item, error) || !has_room(reader, item.drawing.count, error) ||
        !cnb_drawing_check(&item.drawing, error))
        return false;
    reader->drawn_points += item.drawing.count;
    if (!drawings->path)
        drawings->path = strdup(reader->path);
    return (drawings->path && cnb_drawings_add(drawings, &item.drawing)) || CNB_OUT_OF_MEMORY(error, "the scene");
}

bool cnb_scene_read_drawings(cnb_scene_reader *reader, cnb_drawing_kind kind, cnb_drawings *drawings,
                             cnb_error *error) {
    if (reader->event.type == YAML_SCALAR_EVENT && reader->event.data.scalar.length == 0)
        return true;
    if (reader->event.type != YAML_SEQUENCE_START_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"%s\" is a list, as in [%s]", cnb_drawing_keys[kind],
                        forms[kind].example);
    const drawn_item blank = {.drawing = {.kind = kind,
                                          .width_m = forms[kind].usual_width_m,
                                          .points_m = malloc(CNB_MAX_DRAWN_POINTS * sizeof(double[2]))}};
    bool done = blank.drawing.points_m || CNB_OUT_OF_MEMORY(error, "the scene");
    while (done && (done = cnb_scene_advance(reader, error)) && reader->event.type != YAML_SEQUENCE_END_EVENT)
        done = read_item(reader, blank, drawings, error);
    free(blank.drawing.points_m);
    return done;
}
