#include "base/list.h"

#include <stdlib.h>

void *cnb_enlarged(void *items, size_t *capacity, size_t count, size_t item_bytes) {
    void *grown = realloc(items, (2 * count + 64) * item_bytes);
    if (!grown)
        return items;
    *capacity = 2 * count + 64;
    return grown;
}
