conurb_add_kernel_sources(bake.c banks.simd.c climate.c confluence.c course.c drainage.c fields.c fractal.c ground.c
    ground.simd.c landscape.c octaves.simd.c real_ground.c relief.c resample.simd.c rivers.c shape.simd.c
    site.c streams.c subdivide.simd.c view.c waters.c weather.simd.c)
