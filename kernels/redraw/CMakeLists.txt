conurb_add_kernel_sources(choices.c corridors.c cuts.c faces.c islands.c network.c redraw.c settle.c sketch.c strokes.c
                          town_zones.c transcript.c)
