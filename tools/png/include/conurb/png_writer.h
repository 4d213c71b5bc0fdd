/* Pictures as PNG. */
#pragma once

#include <conurb/error.h>

#include <stddef.h>
#include <stdint.h>

/* Rows from the top with nothing between them, in sRGB. */
typedef struct {
    uint32_t width, height;
    uint32_t channels; /* 3, or 4 with alpha */
    const uint8_t *bytes;
} cnb_image;

/* The caller frees `*png`, even if this fails. */
bool cnb_png_encode(const cnb_image *image, uint8_t **png, size_t *size, cnb_error *error);
/* Replaces `path` whole or not at all. */
bool cnb_png_save(const cnb_image *image, const char *path, cnb_error *error);
