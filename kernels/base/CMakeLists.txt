conurb_add_kernel_sources(arena.c list.c sort.c)
