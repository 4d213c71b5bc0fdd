#include "scene_reader.h"

#include <errno.h>
#include <string.h>

static int read_bytes(void *context, unsigned char *buffer, size_t capacity, size_t *size) {
    cnb_scene_reader *reader = context;
    *size = fread(buffer, 1, capacity, reader->file);
    reader->bytes_read += *size;
    reader->read_error = ferror(reader->file) ? errno : 0;
    return !reader->read_error && reader->bytes_read <= CNB_SCENE_MAX_BYTES;
}

bool cnb_scene_start(cnb_scene_reader *reader) {
    if (!yaml_parser_initialize(&reader->parser))
        return false;
    yaml_parser_set_input(&reader->parser, read_bytes, reader);
    return true;
}

void cnb_scene_stop(cnb_scene_reader *reader) {
    yaml_event_delete(&reader->event);
    yaml_parser_delete(&reader->parser);
}

bool cnb_scene_advance(cnb_scene_reader *reader, cnb_error *error) {
    yaml_event_delete(&reader->event);
    if (yaml_parser_parse(&reader->parser, &reader->event)) {
        reader->line = reader->event.start_mark.line + 1;
        return true;
    }
    const yaml_parser_t *parser = &reader->parser;
    reader->line = parser->error == YAML_READER_ERROR ? 0 : parser->problem_mark.line + 1;
    if (reader->read_error)
        return CNB_FAIL(error, CNB_BAD_INPUT, "cannot read it: %s", strerror(reader->read_error));
    if (reader->bytes_read > CNB_SCENE_MAX_BYTES)
        return CNB_FAIL(error, CNB_BAD_INPUT, "a scene may be %d MiB at most", CNB_SCENE_MAX_BYTES >> 20);
    if (parser->error == YAML_MEMORY_ERROR)
        return CNB_OUT_OF_MEMORY(error, "the scene");
    if (parser->error == YAML_READER_ERROR)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it is not UTF-8 or UTF-16 text (%s at byte %zu)", parser->problem,
                        parser->problem_offset);
    if (parser->error == YAML_SCANNER_ERROR && *parser->buffer.pointer == '\t')
        return CNB_FAIL(error, CNB_BAD_INPUT, "YAML does not allow a tab here; indent with spaces");
    return CNB_FAIL(error, CNB_BAD_INPUT, "this is not valid YAML: %s", parser->problem);
}

bool cnb_scene_append(const cnb_scene_reader *reader, char separator, cnb_scene_text *value, cnb_error *error) {
    if (reader->event.type == YAML_ALIAS_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "aliases are not read; write the value out");
    if (reader->event.type != YAML_SCALAR_EVENT)
        return CNB_FAIL(error, CNB_BAD_INPUT, "expected a word or a number here, not a list or a mapping");
    const char *text = (const char *)reader->event.data.scalar.value;
    size_t length = reader->event.data.scalar.length, used = strlen(value->text);
    if (strlen(text) != length || used + length + 2 > sizeof value->text)
        return CNB_FAIL(error, CNB_BAD_INPUT, "this text is too long, or holds a zero byte");
    const size_t spaces = strspn(text, " \t");
    text += spaces;
    length -= spaces;
    while (length > 0 && strchr(" \t\n", text[length - 1]))
        length--;
    if (used > 0)
        value->text[used++] = separator;
    snprintf(value->text + used, sizeof value->text - used, "%.*s", (int)length, text);
    return true;
}
