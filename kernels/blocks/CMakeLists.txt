conurb_add_kernel_sources(blocks.c inset.c)
