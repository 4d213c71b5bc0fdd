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

/* `items` is the address of the array's pointer. False, with nothing changed, when out of memory. */
bool cnb_enlarge(void *items, size_t *capacity, size_t count, size_t item_bytes);

/* Makes room for `more` items beyond the count. */
#define CNB_MAKE_ROOM(list, more)                                                                                      \
    ((list).count + (more) <= (list).capacity ||                                                                       \
     cnb_enlarge(&(list).items, &(list).capacity, (list).count + (more), sizeof *(list).items))
