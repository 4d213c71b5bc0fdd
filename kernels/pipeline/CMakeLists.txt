conurb_add_kernel_sources(district.c extent.c generate.c growth.c outskirts.c prospect.c survey.c)
