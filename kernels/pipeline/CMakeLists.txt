conurb_add_kernel_sources(dead_ends.c district.c extent.c generate.c growth.c outskirts.c prospect.c survey.c)
