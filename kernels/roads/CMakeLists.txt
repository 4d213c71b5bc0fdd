conurb_add_kernel_sources(border.c border_graph.c grid_pattern.c grown_pattern.c inside.simd.c patterns.c
    street_graph.c street_ground.c)
