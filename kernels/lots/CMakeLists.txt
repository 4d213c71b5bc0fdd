conurb_add_kernel_sources(pack.simd.c slice.simd.c strips.c)
