conurb_add_kernel_sources(bridges.c district_ground.c passage.c trace.c)
