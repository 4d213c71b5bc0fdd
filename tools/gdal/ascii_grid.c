/* GDAL reads a word in an Esri ASCII grid as 0, which would be sea, and a missing value shifts all that follow. */
#include "module.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum { WORD_CAPACITY = 128 };

typedef struct {
    FILE *file;
    long line;
    char word[WORD_CAPACITY];
} word_reader;

static bool next_word(word_reader *reader) {
    int letter = getc_unlocked(reader->file);
    for (; letter != EOF && letter <= ' '; letter = getc_unlocked(reader->file))
        reader->line += letter == '\n';
    size_t length = 0;
    for (; letter > ' ' && length < WORD_CAPACITY - 1; letter = getc_unlocked(reader->file))
        reader->word[length++] = (char)letter;
    ungetc(letter, reader->file);
    reader->word[length] = '\0';
    return length > 0;
}

static bool is_value(const char *word) {
    bool has_digit = false;
    const char *rest = word;
    for (; isdigit((unsigned char)*rest) || (*rest && strchr("+-.,eE", *rest)); rest++)
        has_digit |= isdigit((unsigned char)*rest) != 0;
    return (has_digit && !*rest) || strcmp(word, "nan") == 0 || strcmp(word, "NaN") == 0 || strcmp(word, "null") == 0;
}

static bool is_header_key(const char *word) {
    return isalpha((unsigned char)word[0]) && !is_value(word);
}

static bool check_values(word_reader *reader, const int64_t size[2], cnb_error *error) {
    bool has_word = next_word(reader);
    while (has_word && is_header_key(reader->word)) {
        next_word(reader);
        has_word = next_word(reader);
    }
    int64_t count = 0;
    for (; has_word; has_word = next_word(reader), count++)
        if (!is_value(reader->word))
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "line %ld has \"%.40s\"; it must have numbers between spaces, with NODATA_value for a void",
                            reader->line, reader->word);
    return count == size[0] * size[1] ||
           CNB_FAIL(error, CNB_BAD_INPUT, "it has %lld values, and its header says %lldx%lld", (long long)count,
                    (long long)size[0], (long long)size[1]);
}

bool cnb_gdal_check_ascii_grid(const char *path, const int64_t size[2], cnb_error *error) {
    word_reader reader = {fopen(path, "re"), 1};
    if (!reader.file)
        return CNB_FAIL(error, CNB_BAD_INPUT, "cannot read it: %s", strerror(errno));
    const bool ok = check_values(&reader, size, error);
    fclose(reader.file);
    return ok;
}
