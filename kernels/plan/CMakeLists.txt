conurb_add_kernel_sources(measures.c primary_graph.c radial.c routes.c template.c zoning.c)
