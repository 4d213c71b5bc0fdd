/* Arrays that grow. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Zero-initialise one, and free its items. */
#define CNB_LIST(type)                                                                                                 \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

/* Returns the items in a larger array; or as they were, with the same capacity, when out of memory. */
void *cnb_enlarged(void *items, size_t *capacity, size_t count, size_t item_bytes);

/* Makes room for `more` items beyond the count. False when out of memory. */
#define CNB_MAKE_ROOM(list, more)                                                                                      \
    (((list).items && (list).count + (more) <= (list).capacity) ||                                                     \
     (((list).items = cnb_enlarged((list).items, &(list).capacity, (list).count + (more), sizeof *(list).items)) &&    \
      (list).count + (more) <= (list).capacity))
