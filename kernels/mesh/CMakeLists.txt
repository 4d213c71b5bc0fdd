conurb_add_kernel_sources(country.c delaunay.c mesh.c rim.c terrain.c verges.c)
