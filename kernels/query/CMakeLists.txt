conurb_add_kernel_sources(box_index.c clashes.c faults.c footing.c indicators.c network.c plots.c shapes.c skyline.c validate.c)
