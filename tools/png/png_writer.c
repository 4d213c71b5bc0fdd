#include <conurb/output_file.h>
#include <conurb/png_writer.h>

#include <png.h>
#include <stdlib.h>

bool cnb_png_encode(const cnb_image *image, uint8_t **png, size_t *size, cnb_error *error) {
    png_image header = {.version = PNG_IMAGE_VERSION,
                        .width = image->width,
                        .height = image->height,
                        .format = image->channels == 4 ? PNG_FORMAT_RGBA : PNG_FORMAT_RGB,
                        .flags = PNG_IMAGE_FLAG_FAST};
    *size = PNG_IMAGE_PNG_SIZE_MAX(header);
    *png = malloc(*size);
    if (!*png)
        return CNB_OUT_OF_MEMORY(error, "the picture");
    return png_image_write_to_memory(&header, *png, size, 0, image->bytes, 0, NULL) ||
           CNB_FAIL(error, CNB_FAILED, "cannot encode the picture: %s", header.message);
}

bool cnb_png_save(const cnb_image *image, const char *path, cnb_error *error) {
    uint8_t *png;
    size_t size;
    const bool done = cnb_png_encode(image, &png, &size, error) && cnb_output_replace(path, png, size, error);
    free(png);
    return done;
}
