conurb_add_kernel_sources(downtown.c measures.c primary_graph.c radial.c routes.c skyline.c template.c zoning.c)
