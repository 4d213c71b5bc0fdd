/* What `params` prints of skins, styles and district types. */
#pragma once

#include <conurb/error.h>

/* The built-in entries, as a scene. */
bool cnb_print_built_in_entries(cnb_error *error);
/* Markdown tables of each kind's fields, and of the rules. */
void cnb_print_entry_reference(void);
