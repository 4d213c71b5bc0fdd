conurb_add_kernel_sources(border.c border_graph.c course.c embankments.c grain.c grid_pattern.c grown_pattern.c inside.simd.c
    nearness.c path.c patterns.c street_graph.c street_ground.c through_streets.c)
