/* A skin in the words that conurb/facade.h reads. */
#pragma once

#include <conurb/skins.h>

typedef struct {
    uint32_t walls[CNB_SKIN_COLOURS]; /* its colours, repeated to fill them all */
    uint32_t kinds, sizes, glass, trim;
} cnb_skin_code;

cnb_skin_code cnb_code_skin(const cnb_skin *skin);
