/* A mesh in the form that the device holds: parts as words, grouped by shape into clusters with bounds. */
#pragma once

#include "shapes.h"

#include <conurb/mesh.h>

typedef struct {
    size_t words, clusters;
} cnb_page_size;

/* Zero-initialise one, and use it again for mesh after mesh. */
typedef struct {
    uint32_t *words;
    cnb_cluster *clusters; /* their first_word counts from the page's start */
    cnb_page_size size, capacity;
} cnb_page;

cnb_page_size cnb_likely_page_size(size_t mesh_bytes);

bool cnb_page_pack(const cnb_mesh *mesh, cnb_page *page, cnb_error *error);
void cnb_page_free(cnb_page *page);
