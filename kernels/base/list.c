#include "base/list.h"

#include <stdlib.h>
#include <string.h>

bool cnb_enlarge(void *items, size_t *capacity, size_t count, size_t item_bytes) {
    void *old;
    memcpy(&old, items, sizeof old);
    void *grown = realloc(old, (2 * count + 64) * item_bytes);
    if (!grown)
        return false;
    memcpy(items, &grown, sizeof grown);
    *capacity = 2 * count + 64;
    return true;
}
