conurb_add_kernel_sources(
    country.c delaunay.c ground_reader.c junctions.c mesh.c paving.c rim.c roadside.c structures.c terrain.c verges.c)
